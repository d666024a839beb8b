"""Every plot. Each takes an optional matplotlib `ax`, and returns the axes that it drew on."""

from classeval_weka.display.plots.mdmf_plots import decision_space, mdmf_components
from classeval_weka.display.plots.prediction_plots import (
    confusion,
    gain,
    lift,
    precision_recall,
    predicted_against_actual,
    reliability,
    roc,
)
from classeval_weka.display.plots.rank_diagram import critical_difference
from classeval_weka.display.plots.score_plots import (
    comparison_boxes,
    curves,
    heat_map,
    parameter_effect,
    risk_bounds,
    sweep_boxes,
)

__all__ = [
    "comparison_boxes",
    "confusion",
    "critical_difference",
    "curves",
    "decision_space",
    "gain",
    "heat_map",
    "lift",
    "mdmf_components",
    "parameter_effect",
    "precision_recall",
    "predicted_against_actual",
    "reliability",
    "risk_bounds",
    "roc",
    "sweep_boxes",
]
