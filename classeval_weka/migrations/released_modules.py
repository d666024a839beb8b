"""Stand-ins for the modules that the pickles of a release name, and that are gone."""

import sys
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "classeval_weka"
GONE = {
    "analysis.attribute_selection": ["AttributeSelection", "Merit", "OverFolds"],
    "analysis.comparison.across": ["Across", "Pair"],
    "analysis.comparison.design": ["Design", "Testing"],
    "analysis.comparison.paired": ["Verdict"],
    "analysis.comparison.summary": ["Comparison", "Score", "Test"],
    "analysis.curves": ["Curves", "Line", "Point"],
    "analysis.evaluation": ["Evaluation"],
    "analysis.importance": ["Drop", "Importance", "Shuffling"],
    "analysis.mdmf_ranking": ["MdmfStudy", "Measured", "WholeModelMdmf"],
    "analysis.model_view": ["ModelView"],
    "analysis.predicted": ["Predicted"],
    "analysis.selection.contests": ["Contest", "Cost"],
    "analysis.selection.summary": ["Choice", "CriterionStudy"],
    "analysis.selection.weight_fitting": ["WeightFitting"],
    "analysis.sweeps.ahp": ["Choice"],
    "analysis.sweeps.metrics": ["Metrics"],
    "analysis.sweeps.sampling": ["SampleEstimate"],
    "analysis.sweeps.summary": ["Sweep", "SweepRow"],
    "analysis.theory.dimensions": ["Dimension"],
    "analysis.theory.mdl": ["DescriptionLength", "DescriptionLengths"],
    "analysis.theory.mistakes": ["HypothesisSpace", "Mistakes"],
    "analysis.theory.risk": ["Bound", "RiskBounds"],
    "comparison.across": ["Across", "Pair"],
    "comparison.design": ["Testing"],
    "comparison.paired": ["Verdict"],
    "comparison.summary": ["Score", "Test"],
    "curves": ["Line", "Point"],
    "data.inspection": ["ColumnSummary", "Inspection"],
    "data.options": ["ReadOptions"],
    "learners.selecting": ["SelectingLearner"],
    "measure_function.as_measure": ["MdmfMeasure"],
    "measure_function.components": ["Components"],
    "measure_function.settings": ["Detail", "Weights"],
    "measure_function.study": ["MdmfStudy", "Measured"],
    "method": ["Method"],
    "scheme": ["Scheme"],
    "sensitivity.grid": ["Configuration"],
    "sensitivity.metrics": ["Metrics"],
    "sensitivity.tuned": ["TunedLearner"],
    "study.attribute_weighing": ["AttributesQuestion"],
    "study.bounding": ["MdlQuestion", "SrmQuestion", "VcQuestion"],
    "study.checkup": ["Check", "Checkup"],
    "study.comparing": ["CompareQuestion"],
    "study.curve_tracing": ["CurveQuestion"],
    "study.evaluating": ["EvaluateQuestion", "_OnGivenRows"],
    "study.judging": ["CriteriaQuestion"],
    "study.kept_evaluation": ["_KeptLearner", "_KeptResampling"],
    "study.measuring": ["MdmfQuestion"],
    "study.showing": ["ShowQuestion"],
    "study.sweeping": ["SweepQuestion"],
    "theory.dimensions": ["Dimension"],
    "theory.mdl": ["DescriptionLength"],
    "theory.risk": ["Bound", "RiskBounds"],
}
"""The classes that pickles took from each module. All have a lasting name in `names.PLACES`."""
MOVED_OUT = {
    "bridge.catalogue": ["SchemeList"],
    "bridge.description": ["SchemeDescription"],
    "bridge.packages": ["Packages"],
}
"""The classes that pickles took from modules that are still there, and have since lost them."""
_EMPTIED_PACKAGES = [
    "analysis.comparison",
    "analysis.selection",
    "analysis.sweeps",
    "analysis.theory",
    "comparison",
    "measure_function",
    "sensitivity",
    "theory",
]
_RENAMED = {"analysis.sweeps.ahp.Choice": "AhpChoice"}


def released(module: str, name: str) -> type:
    """A class by the module and name that it was released under. It is loaded only now.

    A module that stays, but has lost such a class, takes this as its `__getattr__`.
    """
    place = module.removeprefix(f"{_PACKAGE}.")
    if name not in GONE.get(place, ()) and name not in MOVED_OUT.get(place, ()):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    from classeval_weka.migrations.older_fields import released_class

    return released_class(_RENAMED.get(f"{place}.{name}", name.lstrip("_")))


def add_stand_ins() -> None:
    """Lists the stand-ins among the loaded modules, where `pickle.load` looks first."""
    for place in (*_EMPTIED_PACKAGES, *GONE):
        name = f"{_PACKAGE}.{place}"
        sys.modules[name] = stand_in = ModuleType(name)
        vars(stand_in).update(__spec__=ModuleSpec(name, None), __getattr__=partial(released, name))
