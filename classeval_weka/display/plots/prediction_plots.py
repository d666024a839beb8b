"""Plots of kept predictions.

Each takes an Evaluation or Predictions, which gives a line for each label, or a mapping of names
to them, which gives a line for each name. `label` picks one label; a mapping defaults to the first.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.measures import losses
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.ranking import ranking
from classeval_weka.support.arrays import Floats, ratios
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_Trace = tuple[Floats, Floats, str]
_MOST_POINTS = 2000


def _pooled(source: Any) -> Predictions:
    return source if isinstance(source, Predictions) else source.predictions


def _lines(
    source: Any,
    label: str | None,
    ax: Axes | None,
    texts: tuple[str, str, str],
    trace: Callable[[Predictions, int], _Trace],
    **look: Any,
) -> Axes:
    title, x_name, y_name = texts
    named = (
        {name: _pooled(entry) for name, entry in source.items()}
        if isinstance(source, Mapping)
        else {}
    )
    first = next(iter(named.values())) if named else _pooled(source)
    require(bool(first.labels), f"{title} plots need a nominal class.")
    present = [name for place, name in enumerate(first.labels) if place in first.actual]
    if named:
        label = label or present[0]
        series = [(name, pooled, pooled.position(label)) for name, pooled in named.items()]
    else:
        series = [(name, first, first.position(name)) for name in ([label] if label else present)]
    ax = style.prepared(ax, f"{title}: {label}" if named else title, x_name, y_name)
    handles, names = [], []
    for index, (name, pooled, place) in enumerate(series):
        x, y, remark = trace(pooled, place)
        kept = np.unique(np.linspace(0, len(x) - 1, min(len(x), _MOST_POINTS)).round().astype(int))
        marks: dict[str, Any] = (
            {"marker": style.marker(index), "markersize": 4} if look.get("marked") else {}
        )
        handles += ax.plot(
            x[kept],
            y[kept],
            drawstyle=look.get("drawstyle", "default"),
            **style.line(index),
            **marks,
        )
        names.append(name + remark)
    style.legend(ax, handles, names, loc=look.get("legend", "lower right"))
    ax.set_xlim(-0.02, 1.02)
    return ax


def _with_diagonal(ax: Axes) -> Axes:
    ax.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.8, zorder=1)
    ax.set_ylim(-0.02, 1.02)
    return ax


def roc(source: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    def trace(pooled: Predictions, place: int) -> _Trace:
        ranked = ranking(pooled, place)
        return (
            ranked.false_positive_rate,
            ranked.true_positive_rate,
            f" ({fixed(ranked.roc_area, 3, shortest=True)})",
        )

    return _with_diagonal(
        _lines(
            source,
            label,
            ax,
            ("ROC (and area)", "False positive rate", "True positive rate"),
            trace,
        )
    )


def precision_recall(source: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    def trace(pooled: Predictions, place: int) -> _Trace:
        ranked = ranking(pooled, place)
        precision = np.append(ranked.precision[:1], ranked.precision)
        return (
            ranked.true_positive_rate,
            precision,
            f" ({fixed(ranked.prc_area, 3, shortest=True)})",
        )

    texts = ("Precision-recall (and area)", "Recall", "Precision")
    ax = _lines(source, label, ax, texts, trace, drawstyle="steps-pre", legend="lower left")
    ax.set_ylim(-0.02, 1.02)
    return ax


def gain(source: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    def trace(pooled: Predictions, place: int) -> _Trace:
        ranked = ranking(pooled, place)
        return ranked.share_of_rows, ranked.true_positive_rate, ""

    texts = ("Cumulative gain", "Share of rows, most probable first", "Share of the label found")
    return _with_diagonal(_lines(source, label, ax, texts, trace))


def lift(source: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    def trace(pooled: Predictions, place: int) -> _Trace:
        ranked = ranking(pooled, place)
        return np.append(0, ranked.share_of_rows[1:]), np.append(ranked.lift[:1], ranked.lift), ""

    texts = ("Lift", "Share of rows, most probable first", "Times better than chance")
    ax = _lines(source, label, ax, texts, trace, legend="upper right")
    ax.axhline(1, color=style.GREY, linewidth=0.8, zorder=1)
    return ax


def reliability(source: Any, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    def trace(pooled: Predictions, place: int) -> _Trace:
        return *losses.reliability(pooled, place)[:2], ""

    texts = ("Reliability", "Predicted probability (10 bins)", "Observed share")
    return _with_diagonal(_lines(source, label, ax, texts, trace, marked=True, legend="best"))


def confusion(source: Any, *, title: str = "Confusion matrix", ax: Axes | None = None) -> Axes:
    """Shaded by each row's shares, and labelled with counts."""
    pooled = _pooled(source)
    require(bool(pooled.labels), "A confusion matrix needs a nominal class.")
    counts = pooled.confusion
    shares = np.nan_to_num(ratios(counts, counts.sum(axis=1, keepdims=True)))
    ax = style.prepared(ax, title, "Predicted", "Actual", grid=False)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    if len(counts) <= 30:
        style.name_ticks(ax, pooled.labels, "x")
        style.name_ticks(ax, pooled.labels, "y")
        for (row, column), count in np.ndenumerate(counts):
            ink = "white" if shares[row, column] > 0.55 else "#111111"
            if count or len(counts) <= 8:
                size = 10 if len(counts) <= 8 else 6
                ax.text(
                    column,
                    row,
                    trimmed(count, 2),
                    ha="center",
                    va="center",
                    color=ink,
                    fontsize=size,
                )
    return ax


def predicted_against_actual(source: Any, *, ax: Axes | None = None) -> Axes:
    scored = _pooled(source).scored
    ax = style.prepared(ax, "Predicted against actual", "Actual", "Predicted")
    ax.scatter(
        scored.actual, scored.predicted, s=14, color=style.colour(0), alpha=0.6, rasterized=True
    )
    ax.axline((scored.actual.mean(),) * 2, slope=1, color=style.GREY, linewidth=0.8)
    return ax
