"""The forest plot of an evaluation's subgroups."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from classeval_weka.analysis.subgroups import Subgroup, figures_of
from classeval_weka.display.escaping import plot_names
from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.evaluate.result import Evaluation

TITLES = {
    "auc": "ROC area",
    "observed_expected": "Observed/expected",
    "slope": "Calibration slope",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "accuracy": "Accuracy",
    "rmse": "Root mean squared error",
}
_AIM_AT_1 = ("observed_expected", "slope")
_MOST_GROUPS = 30


def shown_groups(groups: Sequence[Subgroup]) -> list[Subgroup]:
    """The groups that there is room for, which are the largest, in their own order."""
    by_size = sorted(range(len(groups)), key=lambda at: (groups[at].too_small, -groups[at].rows))
    return [groups[place] for place in sorted(by_size[:_MOST_GROUPS])]


def drawn_figures(groups: Sequence[Subgroup]) -> list[str]:
    """The measures that get a column of the plot."""
    names = [name for name in TITLES if name in groups[0].measures]
    known = [n for n in names if not all(math.isnan(each.measures[n].value) for each in groups)]
    return [name for name in known or names if name != "accuracy"] or names


def size_for(groups: Sequence[Subgroup]) -> tuple[float, float]:
    """The inches that the plot of these groups needs."""
    return 3.2 + 1.2 * max(2, len(drawn_figures(groups))), 1.3 + 0.3 * len(shown_groups(groups))


def _column(ax: Axes, groups: Sequence[Subgroup], name: str, overall: float) -> None:
    style.prepared(ax, "", grid=False)
    ax.set_xlabel(TITLES[name], fontsize=9)
    if name in _AIM_AT_1:
        ax.axvline(1, color=style.PALE, linewidth=1.2)
    if math.isfinite(overall):
        ax.axvline(overall, color="#333333", linewidth=0.8, linestyle="--")
    for place, group in enumerate(groups):
        estimate = group.measures[name]
        ax.plot(estimate.interval, [place, place], color=style.colour(0), linewidth=1.6)
        ax.plot(estimate.value, place, "s", color=style.colour(0), markersize=5)
    ax.set_ylim(len(groups) - 0.5, -0.5)
    ax.set_yticks([])
    ax.spines["left"].set_visible(False)
    ax.locator_params(axis="x", nbins=3)
    ax.tick_params(labelsize=8)


def _name(group: Subgroup, label: str) -> str:
    counts = f"{group.rows:,}" if group.events is None else f"{group.events:,} of {group.rows:,}"
    return f"{label} ({counts}{', too small' if group.too_small else ''})"


def subgroups(evaluation: Evaluation, *, column: str | None = None, ax: Axes | None = None) -> Axes:
    """Each group's figures with their intervals, for one column of `by`: by default the first."""
    require(bool(evaluation.subgroups), f"This plot needs an evaluation with {spell('by')}.", "by")
    columns = list(dict.fromkeys(group.column for group in evaluation.subgroups))
    column = style.one_of(column, columns, "column")
    groups = shown_groups([group for group in evaluation.subgroups if group.column == column])
    judged, names = evaluation.judged, drawn_figures(groups)
    overall = figures_of(judged.decided.labelled, evaluation.positive_label, judged.evidence)
    counted = "rows" if groups[0].events is None else "events of rows"
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=size_for(groups), layout="constrained").add_subplot()
    style.prepared(ax, f"By {column} ({counted})", grid=False)
    labels = plot_names([group.label for group in groups], 24)
    ax.set_yticks(range(len(groups)), list(map(_name, groups, labels)))
    ax.set_ylim(len(groups) - 0.5, -0.5)
    ax.set_xticks([])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for place, name in enumerate(names):
        room = ((place + 0.06) / len(names), 0, 0.86 / len(names), 1)
        _column(ax.inset_axes(room), groups, name, overall[name].value)
    return ax
