"""The kinds of question, by their keys. A new kind needs a line here."""

from importlib import import_module

from classeval_weka.study.question import Question

# Named, not imported, so that a command loads only the kind that it asks.
_KINDS = {
    "compare": "comparing.CompareQuestion",
    "evaluate": "evaluating.EvaluateQuestion",
    "sweep": "sweeping.SweepQuestion",
    "curve": "curve_tracing.CurveQuestion",
    "show": "showing.ShowQuestion",
    "attributes": "attribute_weighing.AttributesQuestion",
    "mdmf": "measuring.MdmfQuestion",
    "criteria": "judging.CriteriaQuestion",
    "vc": "bounding.VcQuestion",
    "srm": "bounding.SrmQuestion",
    "mdl": "bounding.MdlQuestion",
}
KEYS = tuple(_KINDS)


def question_kind(key: str) -> type[Question]:
    """The class of the questions with that key."""
    module, name = _KINDS[key].split(".")
    kind: type[Question] = getattr(import_module(f"{__package__}.{module}"), name)
    return kind
