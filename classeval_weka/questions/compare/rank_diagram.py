"""The critical-difference diagram, in the two-sided form of Demšar (2006)."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.analysis.significance.across import Across
from classeval_weka.display.escaping import plot_lines
from classeval_weka.display.plots import style
from classeval_weka.errors import UsageError
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.compare.result import Comparison

_INK = "#111111"
# Heights are in lines of text, and go down from the axis at 0.
_BAR_STEP, _ABOVE, _INCHES_A_LINE = 0.55, 3.2, 0.17


def cliques(across: Across) -> list[tuple[float, float]]:
    """The lowest and highest rank of each largest group within the critical difference."""
    ranks = sorted(across.ranks.values())
    lasts = np.searchsorted(ranks, np.add(ranks, across.critical_difference)) - 1
    return [
        (ranks[first], ranks[last])
        for first, last in enumerate(lasts)
        if last > first and (first == 0 or last > lasts[first - 1])
    ]


def _names(across: Across) -> list[tuple[str, float]]:
    """The schemes' whole names, in lines, with their ranks; the best first."""
    ranked = sorted(across.ranks.items(), key=lambda entry: entry[1])
    return [(plot_lines(name, 28), rank) for name, rank in ranked]


def _heights(across: Across) -> tuple[float, float, float]:
    """The height of the first name, the step between two names, and the lower edge."""
    step = 0.5 + max(name.count("\n") + 1 for name, _ in _names(across))
    first = -0.6 - _BAR_STEP * len(cliques(across)) - max(1.1, step / 2)
    return first, step, first - step * (math.ceil(len(across.ranks) / 2) - 0.5)


def diagram_size(across: Across) -> tuple[float, float]:
    """The width and height, in inches, that its names need."""
    longest = max(len(line) for name, _ in _names(across) for line in name.split("\n"))
    width = 3.4 + 0.06 * len(across.ranks) + 2 * 0.075 * longest
    return width, 0.45 + _INCHES_A_LINE * (_ABOVE - _heights(across)[2])


def _scale(ax: Axes, count: int, reach: float) -> None:
    ax.plot([1, count], [0, 0], color=_INK, linewidth=1)
    for rank in range(1, count + 1):
        ax.plot([rank, rank], [0, 0.35], color=_INK, linewidth=1)
        if (rank - 1) % math.ceil(count / 16) == 0:
            ax.text(rank, 0.5, str(rank), ha="center", va="bottom", fontsize=9)
    start = max(count, 1 + reach)
    ax.plot([start, start - reach], [2, 2], "|-", color=_INK, linewidth=1)
    ax.text(start - reach / 2, 2.2, f"CD = {fixed(reach, 2)}", ha="center", va="bottom", fontsize=9)


def critical_difference(comparison: Comparison, *, ax: Axes | None = None) -> Axes:
    """Mean ranks, best on the right. A bar joins schemes that Nemenyi's test cannot tell apart."""
    across = comparison.across
    if across is None or across.test != "friedman":
        raise UsageError("A critical-difference diagram needs three schemes on several data sets.")
    is_new = ax is None
    ax = style.prepared(ax, f"Mean rank over {across.data_sets} data sets", grid=False)
    if is_new and (figure := ax.get_figure(root=True)):
        figure.set_size_inches(diagram_size(across))
    count, reach = len(across.ranks), across.critical_difference
    _scale(ax, count, reach)
    margin = 0.15 * (max(count, 1 + reach) - 1)
    for level, (low, high) in enumerate(cliques(across)):
        ends = [low - margin / 10, high + margin / 10]
        ax.plot(ends, [-0.6 - _BAR_STEP * level] * 2, color=_INK, linewidth=3, gid=f"bar-{level}")
    first, step, bottom = _heights(across)
    left, right = max(count, 1 + reach) + margin, 1 - margin
    for place, (name, rank) in enumerate(_names(across)):
        is_right = place < count / 2
        height = first - step * (place if is_right else count - 1 - place)
        edge, outward = (right, 1) if is_right else (left, -1)
        ax.plot([rank, rank, edge], [0, height, height], color=_INK, linewidth=0.7)
        ax.annotate(
            name,
            (edge, height),
            (4 * outward, 0),
            textcoords="offset points",
            annotation_clip=False,
            ha="left" if is_right else "right",
            va="center",
            fontsize=9,
        )
        inward = "right" if is_right else "left"
        ax.text(edge, height + 0.08, fixed(rank, 2), ha=inward, va="bottom", fontsize=7.5)
    ax.set(xlim=(left, right), ylim=(bottom, _ABOVE))
    ax.set_axis_off()
    return ax
