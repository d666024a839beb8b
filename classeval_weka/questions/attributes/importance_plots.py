"""Plots of which attributes matter: a bar for each, the largest at the top."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from classeval_weka.display.plots import style
from classeval_weka.errors import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.attributes.importance import Importance
    from classeval_weka.questions.attributes.selection import AttributeSelection

MOST_BARS = 25


def _bars(
    ax: Axes | None,
    title: str,
    quantity: str,
    bars: Sequence[tuple[str, float]],
    deviations: Sequence[float] | None = None,
) -> Axes:
    if len(bars) > MOST_BARS:
        title += f"\nThe first {MOST_BARS} of {len(bars):,}"
    names, values = zip(*bars[:MOST_BARS], strict=True)
    ax = style.prepared(ax, title, quantity)
    ax.barh(
        range(len(names)),
        values,
        height=0.7,
        color=style.colour(0),
        xerr=deviations and deviations[:MOST_BARS],
        error_kw={"ecolor": "#333333", "elinewidth": 1, "capsize": 2},
    )
    ax.axvline(0, color="#333333", linewidth=0.8)
    style.name_ticks(ax, names, "y")
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.grid(False, axis="y")
    return ax


def attribute_merits(selection: AttributeSelection, *, ax: Axes | None = None) -> Axes:
    """Each attribute's merit on all rows. Those that were not selected are hollow.

    A search among subsets gives an attribute no merit of its own, so then all bars are alike.
    """
    if selection.ranking:
        bars = [(entry.attribute, entry.merit) for entry in selection.ranking]
        ax = _bars(ax, f"{selection.data}: merit on all rows", str(selection.ranked_by), bars)
    else:
        names = dict.fromkeys([*selection.selected, *selection.features])
        bars = [(name, 1.0) for name in names]
        ax = _bars(ax, f"{selection.data}: selected on all rows", "", bars)
        ax.set(xticks=[], xlim=(0, 2))
    by_kind = {}
    for (name, _), bar in zip(bars, ax.patches, strict=False):
        is_selected = name in selection.selected
        if not is_selected:
            bar.set(facecolor="white", edgecolor=style.GREY)
        by_kind["selected" if is_selected else "not selected"] = bar
    if len(by_kind) > 1:
        style.legend(ax, list(by_kind.values()), list(by_kind), loc="lower right")
    return ax


def attribute_stability(selection: AttributeSelection, *, ax: Axes | None = None) -> Axes:
    """Plots how often each attribute was selected in the training sets, or its mean merit."""
    require(bool(selection.folds), "These attributes were selected on all rows only.")
    entries, splits = selection.best_over_folds, selection.splits
    title = f"{selection.data}: over {splits:,} training sets"
    if selection.is_ranked_in_folds:
        bars = [(entry.attribute, entry.merit) for entry in entries]
        quantity = "merit (mean and deviation)"
        return _bars(ax, title, quantity, bars, [entry.merit_sd for entry in entries])
    counts = [(entry.attribute, entry.selected_in) for entry in entries]
    ax = _bars(ax, title, "training sets in which it was selected", counts)
    ax.set_xlim(0, splits)
    ax.locator_params(axis="x", integer=True)
    return ax


def attribute_importance(found: Importance, *, ax: Axes | None = None) -> Axes:
    """How much worse the score gets when each attribute is shuffled, with the deviation."""
    return _bars(
        ax,
        f"{found.trial.label} on {found.trial.data}: importance",
        f"worsening of {found.title} (mean and deviation)",
        [(drop.attribute, drop.mean) for drop in found.importance],
        [drop.sd for drop in found.importance],
    )
