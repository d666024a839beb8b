"""Every plot. Each takes an optional matplotlib `ax`, and returns the axes that it drew on."""

from classeval_weka.display.plots.space_plots import decision_space
from classeval_weka.questions.attributes.importance_plots import (
    attribute_importance,
    attribute_merits,
    attribute_stability,
)
from classeval_weka.questions.choose.plots import choice_gains, choice_over_time
from classeval_weka.questions.compare.plots import comparison_boxes
from classeval_weka.questions.compare.rank_diagram import critical_difference
from classeval_weka.questions.criteria.criterion_plots import regrets
from classeval_weka.questions.curve.plots import curves, mistakes
from classeval_weka.questions.evaluate.forest_plot import subgroups
from classeval_weka.questions.evaluate.prediction_plots import (
    confusion,
    gain,
    lift,
    precision_recall,
    predicted_against_actual,
    reliability,
    residuals,
    roc,
)
from classeval_weka.questions.evaluate.risk_plots import calibration, decision_curve
from classeval_weka.questions.evaluate.threshold_plots import (
    expected_cost,
    likelihood_ratios,
    thresholds,
)
from classeval_weka.questions.inspect.data_plots import attribute_by_class, attributes_by_class
from classeval_weka.questions.inspect.scatter_plots import scatter
from classeval_weka.questions.mdmf.mdmf_plots import mdmf_components
from classeval_weka.questions.predict.plots import dependence, effect_summary, row_effects
from classeval_weka.questions.show.picture import model_picture
from classeval_weka.questions.sweep.plots import heat_map, parameter_effect, sweep_boxes
from classeval_weka.questions.theory.plots import risk_bounds

__all__ = [
    "attribute_by_class",
    "attribute_importance",
    "attribute_merits",
    "attribute_stability",
    "attributes_by_class",
    "calibration",
    "choice_gains",
    "choice_over_time",
    "comparison_boxes",
    "confusion",
    "critical_difference",
    "curves",
    "decision_curve",
    "decision_space",
    "dependence",
    "effect_summary",
    "expected_cost",
    "gain",
    "heat_map",
    "lift",
    "likelihood_ratios",
    "mdmf_components",
    "mistakes",
    "model_picture",
    "parameter_effect",
    "precision_recall",
    "predicted_against_actual",
    "regrets",
    "reliability",
    "residuals",
    "risk_bounds",
    "roc",
    "row_effects",
    "scatter",
    "subgroups",
    "sweep_boxes",
    "thresholds",
]
