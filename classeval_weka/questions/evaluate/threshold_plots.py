"""Plots over all thresholds. Each takes an Evaluation, and `label` overrides its positive class."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.measures.thresholds import ThresholdTable
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.evaluate.result import Evaluation

_STEPS = np.linspace(0, 1, 1001)


def _draw(
    evaluation: Evaluation,
    table: ThresholdTable,
    figures: Mapping[str, str],
    title: str,
    y_name: str,
    ax: Axes | None,
) -> Axes:
    x_name = f"Threshold on p({table.positive})"
    ax = style.prepared(ax, f"{title}: {table.positive}", x_name, y_name)
    handles, names = [], list(figures.values())
    for index, key in enumerate(figures):
        values = getattr(table, key)
        shown = np.where(np.isfinite(values), values, np.nan)
        handles += ax.plot(table.threshold, shown, **style.line(index))
    decision = evaluation.decision
    if decision and decision.positive == table.positive:
        low, middle, high = np.percentile(decision.thresholds, [0, 50, 100]).tolist()
        handles.append(ax.axvline(middle, color="#333333", linewidth=1))
        names.append("Threshold used" if low == high else "Thresholds chosen")
        ax.axvspan(low, high, color=style.GREY, alpha=0.18, linewidth=0)
    style.legend(ax, handles, names, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2)
    ax.set_xlim(-0.02, 1.02)
    return ax


def thresholds(evaluation: Evaluation, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Plots sensitivity, specificity and both predictive values over all thresholds."""
    figures = {
        "sensitivity": "Sensitivity",
        "specificity": "Specificity",
        "ppv": "Positive predictive value",
        "npv": "Negative predictive value",
    }
    table = evaluation.thresholds(label, at=_STEPS)
    ax = _draw(evaluation, table, figures, "Thresholds", "Share of rows", ax)
    ax.set_ylim(-0.02, 1.02)
    return ax


def likelihood_ratios(
    evaluation: Evaluation, *, label: str | None = None, ax: Axes | None = None
) -> Axes:
    """Plots both likelihood ratios over all thresholds, on a log scale.

    At 1, a call tells nothing.
    """
    figures = {"lr_positive": "After a positive call", "lr_negative": "After a negative call"}
    table = evaluation.thresholds(label, at=_STEPS)
    ax = _draw(evaluation, table, figures, "Likelihood ratios", "Factor on the odds", ax)
    ax.axhline(1, color=style.GREY, linewidth=0.8, zorder=1)
    ax.set_yscale("log", nonpositive="mask")
    ax.yaxis.set_major_formatter("{x:g}")
    ax.tick_params(axis="y", which="minor", labelleft=False)
    return ax


def expected_cost(
    evaluation: Evaluation, *, label: str | None = None, ax: Axes | None = None
) -> Axes:
    """The average cost of a row over all thresholds, under the evaluation's cost matrix."""
    complaint = f"This plot needs an evaluation with a cost matrix ({spell('cost')})."
    require(evaluation.cost is not None, complaint, parameter="cost")
    table = evaluation.thresholds(label, at=_STEPS)
    return _draw(evaluation, table, {"cost": "Average cost"}, "Expected cost", "Cost of a row", ax)
