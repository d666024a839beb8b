"""The box plot of a comparison."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.plots import style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.compare.result import Comparison


def comparison_boxes(
    comparison: Comparison, *, data: str | None = None, ax: Axes | None = None
) -> Axes:
    """The scores of each scheme's splits on one data set, by default the first."""
    data = style.one_of(data, list(comparison.table), "data set")
    scores = comparison.table[data]
    measure = scores[0].trial.title(comparison.measure)
    ax = style.prepared(ax, f"{data}: each split", x=measure)
    return style.boxes(ax, [score.folds for score in scores], comparison.labels, upright=False)
