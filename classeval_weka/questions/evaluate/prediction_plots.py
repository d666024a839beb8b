"""Plots of kept predictions.

Each takes an Evaluation or Predictions, which gives a line for each label, or a mapping of names
to them, which gives a line for each name. `label` picks one label. By default that is an
Evaluation's positive class, if it has one, and for a mapping the rarest label otherwise.

Of more than eight labels the weakest are named and coloured, and the rest are grey. Of more than
eight names, it is the best.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

import numpy as np

from classeval_weka.display.escaping import plot_names
from classeval_weka.display.plots import style
from classeval_weka.errors import UsageError, require
from classeval_weka.measures import losses
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.ranking import ranking
from classeval_weka.support.arrays import Floats, floats, ratio, ratios
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.evaluate.result import Evaluation

Source: TypeAlias = "Evaluation | Predictions"
Sources: TypeAlias = "Source | Mapping[str, Source]"
_MOST_POINTS = 2000
_MOST_NAMED_CELLS = 30


@dataclass(frozen=True)
class _Curve:
    x: Floats
    y: Floats
    merit: float
    """The curve's merit. Higher is better."""


@dataclass(frozen=True)
class _Kind:
    """What sets one kind of curve apart."""

    title: str
    x_name: str
    y_name: str
    merit_name: str
    legend: str = "lower right"
    shows_merit: bool = False
    drawstyle: str = "default"
    is_marked: bool = False
    has_free_corner: bool = False
    """Whether a legend fits inside even when there are many lines."""


@runtime_checkable
class _Evaluated(Protocol):
    """What these plots read of an Evaluation."""

    @property
    def judged(self) -> Evaluation: ...

    @property
    def positive_label(self) -> str | None: ...


def _pooled(source: Source) -> Predictions:
    if isinstance(source, _Evaluated):
        return source.judged.decided
    if not isinstance(source, Predictions):
        raise UsageError(
            f"This plot needs an Evaluation or Predictions, not {type(source).__name__}."
        )
    return source


def _series(source: Sources, label: str | None, title: str) -> tuple[str | None, dict[str, Any]]:
    """The one label that is spoken of, if any; and by name, each line's predictions and label."""
    sources = list(source.values()) if isinstance(source, Mapping) else [source]
    require(bool(sources), f"{title} plots need at least one Evaluation.")
    first = _pooled(sources[0])
    require(bool(first.labels), f"{title} plots need a nominal class.")
    if label is None and isinstance(sources[0], _Evaluated):
        label = sources[0].positive_label
    present = [name for place, name in enumerate(first.labels) if place in first.actual]
    if isinstance(source, Mapping):
        if label is None:
            weights = first.class_weights
            label = min(present or first.labels, key=lambda name: weights[first.position(name)])
        pooled = {str(name): _pooled(entry) for name, entry in source.items()}
        return label, {name: (one, one.position(label)) for name, one in pooled.items()}
    names = present if label is None else [label]
    return label, {name: (first, first.position(name)) for name in names}


def _plot(ax: Axes, curve: _Curve, kind: _Kind, **look: Any) -> Any:
    count = len(curve.x)
    kept = np.unique(np.linspace(0, count - 1, min(count, _MOST_POINTS)).round().astype(int))
    return ax.plot(curve.x[kept], curve.y[kept], drawstyle=kind.drawstyle, **look)[0]


def _merit_text(kind: _Kind, merits: Floats) -> str:
    known = merits[~np.isnan(merits)]
    ends = (known.min(), known.max()) if len(known) else (np.nan,)
    texts = dict.fromkeys(fixed(end, 3, shortest=True) for end in ends)
    return f" ({' to '.join(texts)})" if kind.shows_merit else ""


def _lines(
    source: Sources,
    label: str | None,
    ax: Axes | None,
    kind: _Kind,
    trace: Callable[[Predictions, int], _Curve],
) -> Axes:
    label, series = _series(source, label, kind.title)
    title = kind.title if label is None else f"{kind.title}: {label}"
    ax = style.prepared(ax, title, kind.x_name, kind.y_name)
    curves = [trace(*one) for one in series.values()]
    merits, are_learners = floats([curve.merit for curve in curves]), isinstance(source, Mapping)
    named = style.named_first(-merits if are_learners else merits)
    handles, names, all_names = [], [], list(series)
    for rank, place in enumerate(named):
        marks = {"marker": style.marker(rank), "markersize": 4} if kind.is_marked else {}
        handles.append(_plot(ax, curves[place], kind, **style.line(rank), **marks))
        names.append(all_names[place] + _merit_text(kind, merits[[place]]))
    placement: dict[str, Any] = {"loc": kind.legend}
    if rest := [place for place in range(len(curves)) if place not in named]:
        faint = {"color": style.PALE, "linewidth": 0.9, "zorder": 1.5}
        grey = [_plot(ax, curves[place], kind, **faint) for place in rest]
        handles.append(grey[0])
        names.append(f"{len(rest)} others{_merit_text(kind, merits[rest])}")
        placement["title"] = f"{'Best' if are_learners else 'Weakest'} by {kind.merit_name}"
        if not kind.has_free_corner:
            placement |= {**style.below(ax), "ncols": 2, "fontsize": 7}
    style.legend(ax, handles, names, **placement)
    ax.set_xlim(-0.02, 1.02)
    return ax


def _with_diagonal(ax: Axes) -> Axes:
    ax.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.8, zorder=1)
    ax.set_ylim(-0.02, 1.02)
    return ax


_SHARE = "Share of rows, most probable first"
_ROC = _Kind(
    "ROC (and area)",
    "False positive rate",
    "True positive rate",
    "area",
    shows_merit=True,
    has_free_corner=True,
)
_PRECISION = _Kind(
    "Precision-recall (and area)", "Recall", "Precision", "area", "lower left", True, "steps-pre"
)
_GAIN = _Kind(
    "Cumulative gain", _SHARE, "Share of the label found", "ROC area", has_free_corner=True
)
_LIFT = _Kind("Lift", _SHARE, "Times better than chance", "ROC area", "upper right")
_RELIABILITY = _Kind(
    "Reliability",
    "Predicted probability (10 bins)",
    "Observed share",
    "calibration",
    "best",
    is_marked=True,
)


def roc(source: Sources, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Plots true against false positives as the threshold falls. The legend gives the areas."""

    def trace(pooled: Predictions, place: int) -> _Curve:
        ranked = ranking(pooled, place)
        return _Curve(ranked.false_positive_rate, ranked.true_positive_rate, ranked.roc_area)

    return _with_diagonal(_lines(source, label, ax, _ROC, trace))


def precision_recall(source: Sources, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Precision against recall as the threshold falls. The legend gives the areas."""

    def trace(pooled: Predictions, place: int) -> _Curve:
        ranked = ranking(pooled, place)
        precision = np.append(ranked.precision[:1], ranked.precision)
        return _Curve(ranked.true_positive_rate, precision, ranked.prc_area)

    ax = _lines(source, label, ax, _PRECISION, trace)
    ax.set_ylim(-0.02, 1.02)
    return ax


def gain(source: Sources, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """How much of a label is found among the rows that are most probably it."""

    def trace(pooled: Predictions, place: int) -> _Curve:
        ranked = ranking(pooled, place)
        return _Curve(ranked.share_of_rows, ranked.true_positive_rate, ranked.roc_area)

    return _with_diagonal(_lines(source, label, ax, _GAIN, trace))


def lift(source: Sources, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """How many times commoner a label is among the rows that are most probably it."""

    def trace(pooled: Predictions, place: int) -> _Curve:
        ranked = ranking(pooled, place)
        # Across tied rows the gain is a straight line, and so the lift is not.
        shares = np.union1d(ranked.share_of_rows, np.linspace(0, 1, 201))[1:]
        lifts = np.interp(shares, ranked.share_of_rows, ranked.true_positive_rate) / shares
        return _Curve(np.append(0, shares), np.append(lifts[0], lifts), ranked.roc_area)

    ax = _lines(source, label, ax, _LIFT, trace)
    ax.axhline(1, color=style.GREY, linewidth=0.8, zorder=1)
    return ax


def reliability(source: Sources, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """How often a label came true, against the probability that it was given."""

    def trace(pooled: Predictions, place: int) -> _Curve:
        claimed, observed, weight = losses.reliability(pooled, place)
        return _Curve(claimed, observed, -ratio(weight @ np.abs(claimed - observed), weight.sum()))

    return _with_diagonal(_lines(source, label, ax, _RELIABILITY, trace))


def _name_weakest(ax: Axes, labels: tuple[str, ...], recalls: Floats) -> None:
    """Points at the rows of the weakest labels, where there is no room for every name."""
    weakest = sorted(style.named_first(recalls))
    names = plot_names([labels[place] for place in weakest], 20)
    ax.set_yticks(weakest, [""] * len(weakest))
    ax.set_xticks([])
    ax.set_ylabel(f"Actual: the weakest of {len(labels)} are named")
    for rank, (place, name) in enumerate(zip(weakest, names, strict=True)):
        ax.annotate(
            name,
            (-0.5, place),
            (-0.08, 1 - (rank + 0.5) / len(weakest)),
            textcoords="axes fraction",
            ha="right",
            va="center",
            fontsize=8,
            arrowprops={"arrowstyle": "-", "color": style.GREY, "relpos": (1, 0.5)},
        )
    ax.yaxis.set_label_position("right")


def confusion(source: Source, *, title: str = "Confusion matrix", ax: Axes | None = None) -> Axes:
    """Shaded by each row's shares, and labelled with counts."""
    pooled = _pooled(source)
    require(bool(pooled.labels), "A confusion matrix needs a nominal class.")
    counts = pooled.confusion
    shares = ratios(counts, counts.sum(axis=1, keepdims=True))
    ax = style.prepared(ax, title, "Predicted", "Actual", grid=False)
    shades = np.nan_to_num(shares)
    ax.imshow(shades, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    if len(counts) > _MOST_NAMED_CELLS:
        _name_weakest(ax, pooled.labels, shares.diagonal())
        return ax
    style.name_ticks(ax, pooled.labels, "x")
    style.name_ticks(ax, pooled.labels, "y")
    is_crowded = style.is_crowded(len(counts))
    look: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 6 if is_crowded else 10}
    for (row, column), count in np.ndenumerate(counts):
        if count or not is_crowded:
            ink = "white" if shades[row, column] > 0.55 else "#111111"
            ax.text(column, row, trimmed(count, 2), color=ink, **look)
    return ax


def predicted_against_actual(source: Source, *, ax: Axes | None = None) -> Axes:
    """Plots each prediction of a numeric class, and the line on which it would be right."""
    scored = _pooled(source).scored
    ax = style.prepared(ax, "Predicted against actual", "Actual", "Predicted")
    ax.scatter(
        scored.actual, scored.predicted, s=14, color=style.colour(0), alpha=0.6, rasterized=True
    )
    ax.axline((scored.actual.mean(),) * 2, slope=1, color=style.GREY, linewidth=0.8)
    return ax


def residuals(source: Source, *, ax: Axes | None = None) -> Axes:
    """Plots how far each prediction of a numeric class fell short, against the prediction."""
    scored = _pooled(source).scored
    require(not scored.labels, "A plot of residuals needs a numeric class.")
    ax = style.prepared(ax, "Residuals", "Predicted", "Actual less predicted")
    short = scored.actual - scored.predicted
    ax.scatter(scored.predicted, short, s=14, color=style.colour(0), alpha=0.6, rasterized=True)
    ax.axhline(0, color=style.GREY, linewidth=0.8)
    return ax
