"""The plots of curves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.plots import style
from classeval_weka.errors import UsageError
from classeval_weka.support.arrays import floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.curve.result import Curves


def curves(found: Curves, *, ax: Axes | None = None) -> Axes:
    """Plots the curves' means, with their 95 % bands."""
    title = f"{found.results.trials[0].data}: {found.kind} curve, 95 % bands"
    ax = style.prepared(ax, title, found.x_name, found.results.trials[0].title(found.measure))
    handles = []
    for index, line in enumerate(found.lines):
        x, mean, low, high = floats([(p.x, p.mean, p.low, p.high) for p in line.points]).T
        handles += ax.plot(x, mean, marker=style.marker(index), markersize=4, **style.line(index))
        ax.fill_between(x, low, high, color=style.colour(index), alpha=0.14, linewidth=0)
    style.legend(ax, handles, [line.label for line in found.lines], loc="best")
    return ax


def mistakes(found: Curves, *, ax: Axes | None = None) -> Axes:
    """The mistakes of an incremental curve as they add up, and their bounds in grey."""
    counts = found.mistakes
    if counts is None:
        raise UsageError("Only an incremental curve of a nominal class counts mistakes.")
    ax = style.prepared(ax, f"{found.results.trials[0].data}: mistakes", "rows seen", "mistakes")
    x = [point.x for point in found.lines[0].points]
    made = [(line.label, each) for line, each in zip(found.lines, counts.made, strict=True)]
    bounds = [("Halving bound", counts.halving_bound, "--")]
    if counts.weighted_majority and counts.weighted_majority_bound:
        made.append(("Weighted majority", counts.weighted_majority))
        bounds.append(("Weighted majority's bound", counts.weighted_majority_bound, ":"))
    handles = []
    for index, (_, each) in enumerate(made):
        handles += ax.plot(x, each, marker=style.marker(index), markersize=4, **style.line(index))
    for _, each, dashes in bounds:
        handles += ax.plot(x, each, color=style.GREY, linestyle=dashes)
    names = [name for name, _ in made] + [name for name, _, _ in bounds]
    style.legend(ax, handles, names, loc="best")
    ax.set_ylim(bottom=0)
    return ax
