"""The plot of VC bounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.plots import style
from classeval_weka.support.arrays import floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.theory.risk import RiskBounds


def risk_bounds(found: RiskBounds, *, ax: Axes | None = None) -> Axes:
    """Training error, VC confidence and their sum along a family."""
    ax = style.prepared(ax, f"{found.data}: structural risk", "VC dimension", "Error")
    finite = sorted((b.vc_dimension, b.training_error, b.confidence, b.bound) for b in found.bounds)
    x, *series = floats(finite).T
    handles = [
        ax.plot(x, y, marker=style.marker(i), markersize=4, **style.line(i))[0]
        for i, y in enumerate(series)
    ]
    handles.append(ax.axhline(1, color=style.GREY, linewidth=0.8))
    style.legend(
        ax, handles, ["training error", "VC confidence", "bound", "vacuous from here"], loc="best"
    )
    return ax
