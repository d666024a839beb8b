"""What a model predicts over two attributes."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.separation import feature_columns, plotted_axes, thinned
from classeval_weka.display.escaping import plot_text, short_names
from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.learners.base import Model
from classeval_weka.learners.cutoff import most_probable
from classeval_weka.support.arrays import Floats, Ints, floats, ratios

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FINE, _COARSER, _COARSEST = 200, (100, 50), 24
"""Pixels along an axis."""
_MOST_SECONDS = 15
_LEGEND_CHARACTERS = 56
_CELLS_AT_ONCE = 2_000_000
_NAMED_SHARE, _MOST_NAMED_TICKS = 0.012, 30
_PALEST, _DEEPEST, _FLAT = 0.04, 0.5, 0.28


def _typical(attribute: Attribute, column: Floats) -> float:
    known = column[np.isfinite(column)]
    if not len(known):
        return np.nan
    if attribute.is_number:
        return float(np.median(known))
    return float(np.bincount(known.astype(int)).argmax())


def _ticks(attribute: Attribute, column: Floats, pixels: int) -> Floats:
    if not attribute.is_number:
        return np.arange(max(1, len(attribute.labels)), dtype=np.float64)
    known = column[np.isfinite(column)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    margin = 0.05 * (high - low or 1)
    return floats(np.linspace(low - margin, high + margin, pixels))


@dataclass(frozen=True)
class _Slice:
    """A grid over one or two attributes, with the others held at their typical values."""

    data: Dataset
    axes: list[int]
    typical: Floats
    pixels: int = _FINE

    @classmethod
    def of(cls, data: Dataset, attributes: Sequence[str] | None) -> _Slice:
        axes, places = plotted_axes(data, attributes), feature_columns(data)
        sample = thinned(data)
        typical = floats([_typical(data.attributes[p], sample.column(p)) for p in places])
        return cls(data, axes, typical)

    def as_fine_as_affordable(self, model: Model) -> _Slice:
        """A model such as KStar would take minutes over the finest grid, so a few are timed."""
        trial, start = replace(self, pixels=_COARSEST // 2), time.thread_time()
        count = len(trial.probabilities(model))
        seconds_each = (time.thread_time() - start) / count
        for pixels in (_FINE, *_COARSER):
            if (finer := replace(self, pixels=pixels)).grid[0].size * seconds_each <= _MOST_SECONDS:
                return finer
        return replace(self, pixels=_COARSEST)

    @cached_property
    def ticks(self) -> list[Floats]:
        data, places = self.data, feature_columns(self.data)
        found = [_ticks(data.features[a], data.column(places[a]), self.pixels) for a in self.axes]
        return [*found, np.zeros(1)][:2]

    @property
    def grid(self) -> Sequence[Floats]:
        return np.meshgrid(*self.ticks)

    @property
    def extent(self) -> tuple[float, float, float, float]:
        x, y = self.ticks
        dx, dy = ((t[1] - t[0]) / 2 if len(t) > 1 else 0.5 for t in self.ticks)
        return x[0] - dx, x[-1] + dx, y[0] - dy, y[-1] + dy

    def probabilities(self, model: Model) -> Floats:
        """A row for each pixel."""
        points = np.column_stack([side.ravel() for side in self.grid])[:, : len(self.axes)]
        parts = []
        for block in np.array_split(points, 1 + points.size * len(self.typical) // _CELLS_AT_ONCE):
            probes = np.tile(self.typical, (len(block), 1))
            probes[:, self.axes] = block
            parts.append(model.probabilities(probes))
        return np.concatenate(parts)

    def positions(self, rows: Dataset) -> Floats:
        """Where rows are drawn. Those with the same label are scattered, to be seen."""
        shown, places = np.zeros((len(rows), 2)), feature_columns(rows)
        for side, axis in enumerate(self.axes):
            shown[:, side] = rows.column(places[axis])
        for side in range(2):
            if side >= len(self.axes) or not rows.features[self.axes[side]].is_number:
                shown[:, side] += np.random.default_rng(side).uniform(-0.33, 0.33, len(rows))
        return shown


def _paint(ax: Axes, space: _Slice, image: Floats, **look: Any) -> Any:
    return ax.imshow(
        image, origin="lower", extent=space.extent, aspect="auto", interpolation="nearest", **look
    )


def _recalls(model: Model, rows: Dataset) -> Floats:
    is_right, labels = model.predict(rows) == rows.y, range(len(rows.labels))
    hits = floats([rows.weights[is_right & (rows.y == label)].sum() for label in labels])
    return ratios(hits, floats([rows.weights[rows.y == label].sum() for label in labels]))


def _enlarged(space: _Slice, winners: Ints) -> tuple[Floats, Floats, Ints]:
    """The x, the y and the winners of a grid in which a label's one cell has become many."""
    for axis, count in enumerate(winners.shape):
        winners = winners.repeat(math.ceil(_FINE / count), axis)
    left, right, bottom, top = space.extent
    x = np.linspace(left, right, 2 * winners.shape[1] + 1)[1::2]
    y = np.linspace(bottom, top, 2 * winners.shape[0] + 1)[1::2]
    return floats(x), floats(y), winners


def _name_regions(ax: Axes, x: Floats, y: Floats, winners: Ints, labels: Sequence[str]) -> None:
    """Names each large region, at the point that lies farthest from its border."""
    from scipy import ndimage

    backing = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1}
    for label in np.unique(winners[winners >= 0]):
        regions, _ = ndimage.label(np.pad(winners == label, 1))
        sizes = np.bincount(np.ravel(regions))[1:]
        for region in 1 + np.flatnonzero(sizes >= _NAMED_SHARE * winners.size):
            # Text is wider than high, so it needs more room sideways.
            room = np.asarray(ndimage.distance_transform_edt(regions == region, (2, 1)))[1:-1, 1:-1]
            rows, columns = np.nonzero(room >= 0.95 * room.max())
            middle = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
            place, name = (x[columns[middle]], y[rows[middle]]), plot_text(labels[label], 20)
            ax.text(*place, name, fontsize=6.5, ha="center", va="center", bbox=backing)


def _regions(ax: Axes, space: _Slice, model: Model, inks: list[str], shaded: bool) -> None:
    from matplotlib.colors import to_rgb

    labels, shape = space.data.labels, space.grid[0].shape
    probabilities, cutoff = space.probabilities(model), model.cutoff
    chosen = cutoff.decide(probabilities, labels) if cutoff else most_probable(probabilities)
    # Under a threshold, a label can win while it is the less probable.
    chance = 0 if cutoff else 1 / max(2, len(labels))
    share = np.nan_to_num(probabilities)[np.arange(len(chosen)), chosen]
    sureness = np.clip((share - chance) / (1 - chance), 0, 1).reshape(*shape, 1)
    depth = _PALEST + (_DEEPEST - _PALEST) * sureness if shaded else _FLAT
    # The last colour, white, is for pixels that the model leaves unclassified.
    colours = floats([*map(to_rgb, inks), (1, 1, 1)])[chosen.reshape(shape)]
    _paint(ax, space, 1 - depth * (1 - colours))
    x, y, winners = _enlarged(space, chosen.reshape(shape))
    # Between the thin stripes of very many labels, lines would cover all colour.
    if all(len(space.data.features[axis].labels) <= _MOST_NAMED_TICKS for axis in space.axes):
        for label in np.unique(winners)[1:]:
            ax.contour(x, y, winners == label, [0.5], colors="#555555", linewidths=0.6, zorder=0.5)
    if style.is_crowded(len(labels)):
        _name_regions(ax, x, y, winners, labels)


def _classes(ax: Axes, space: _Slice, model: Model, shaded: bool) -> None:
    labels, rows = space.data.labels, thinned(space.data)
    is_crowded = style.is_crowded(len(labels))
    named = style.named_first(_recalls(model, rows) if is_crowded else np.zeros(len(labels)))
    inks = style.inks(len(labels), named)
    _regions(ax, space, model, inks, shaded)
    shown = space.positions(rows)
    look: dict[str, Any] = {"s": 20, "edgecolors": "white", "linewidths": 0.4}
    look["rasterized"] = len(rows) > 2000
    handles, names = [], [labels[label] for label in named]
    for rank, label in enumerate(named):
        x, y = shown[rows.y == label].T
        handles.append(ax.scatter(x, y, color=inks[label], marker=style.marker(rank), **look))
    title = None
    if is_crowded:
        x, y = shown[~np.isin(rows.y, named)].T
        handles.append(ax.scatter(x, y, color="#555555", marker=".", zorder=0.9, **look))
        names.append(f"{len(labels) - len(named)} others")
        title = "Lowest recall on these rows"
    columns = min(3, max(1, _LEGEND_CHARACTERS // max(1, *map(len, names))))
    style.legend(ax, handles, names, title=title, ncols=columns, **style.below(ax))


def _numbers(ax: Axes, space: _Slice, model: Model) -> None:
    from matplotlib.colors import Normalize

    rows = thinned(space.data)
    predicted = space.probabilities(model).reshape(space.grid[0].shape)
    scale = Normalize()
    scale.autoscale(np.ma.masked_invalid(np.append(predicted, rows.y)))
    image = _paint(ax, space, predicted, cmap="viridis", norm=scale)
    x, y = space.positions(rows).T
    ax.scatter(x, y, 18, rows.y, cmap="viridis", norm=scale, edgecolors="white", linewidths=0.5)
    bar = ax.figure.colorbar(image, ax=ax)
    bar.set_label(plot_text(rows.class_attribute.name), fontsize=10)
    bar.ax.tick_params(labelsize=9)


def _mark_axis(ax: Axes, attribute: Attribute, side: str) -> None:
    axis = ax.xaxis if side == "x" else ax.yaxis
    if attribute.type == "date":
        axis.set_major_formatter(lambda at, _: plot_text(format_date(at, attribute.date_format)))
        ax.locator_params(side, nbins=3)  # type: ignore[arg-type]
    elif len(attribute.labels) > _MOST_NAMED_TICKS:
        axis.set_ticks([])
        axis.set_label_text(f"{plot_text(attribute.name, 40)} ({len(attribute.labels):,} labels)")
    elif not attribute.is_number:
        style.name_ticks(ax, attribute.labels, side)


def decision_space(
    model: Model,
    data: Dataset,
    *,
    attributes: Sequence[str] | None = None,
    title: str | None = None,
    shaded: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """The model's classes over two attributes, with the others at their medians or modes.

    `attributes` names the two; by default they are those that separate the classes best. With
    `shaded`, a colour is deeper where its class is more probable. The rows are drawn on top, at
    most 5,000 of them. For a numeric class, the colour is the predicted number. A model that is
    slow to predict gets a coarser grid.
    """
    model, data = model.meeting(data)
    require(bool(data.features), "A decision space needs an attribute besides the class.")
    probed = model.copy(frozen=True)
    space = _Slice.of(data, attributes).as_fine_as_affordable(probed)
    features = [data.features[axis] for axis in space.axes]
    names = short_names([attribute.name for attribute in features], 40)
    ax = style.prepared(ax, title or model.label, *names, grid=False)
    if len(features) == 1:
        ax.set_yticks([])
    for attribute, side in zip(features, "xy", strict=False):
        _mark_axis(ax, attribute, side)
    if data.labels:
        _classes(ax, space, probed, shaded)
    else:
        _numbers(ax, space, probed)
    ax.axis(space.extent)
    remarks = ["Deeper colour is more probable"] if shaded and data.labels else []
    if len(data.features) > 2:
        typical = "medians" if all(a.is_number for a in data.features) else "medians or modes"
        remarks.append(f"A slice, with the other attributes at their {typical}")
    if remarks:
        style.titled(ax, title or model.label, pad=6 + 11 * len(remarks))
        ax.text(0, 1.02, "\n".join(remarks), transform=ax.transAxes, fontsize=8.5, color="#555555")
    return ax
