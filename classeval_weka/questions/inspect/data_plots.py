"""Attributes by class, as in the Explorer's Preprocess tab."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.loading import DataSource, as_dataset
from classeval_weka.data.separation import (
    best_separating,
    feature_columns,
)
from classeval_weka.display.escaping import plot_names, plot_text
from classeval_weka.display.plots import style
from classeval_weka.questions.inspect.histograms import MOST_BARS, Layers, histogram
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.lists import as_list

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ALL_UP_TO, _BEST_OF_MANY = 71, 35
_TITLE_CHARACTERS = 36
_CELL, _HEADING, _LEGEND_LINE = (2.9, 2.45), 0.75, 0.18
"""The sizes of a cell, the heading and a line of the legend, in inches."""


def _stack(ax: Axes, left: Floats, right: Floats, heights: Floats, colours: list[str]) -> None:
    """One collection for all bars: a patch for each would take seconds over many attributes."""
    from matplotlib.collections import PolyCollection

    tops = heights.cumsum(axis=1)
    bars, layers = np.nonzero(heights)
    top, bottom = tops[bars, layers], (tops - heights)[bars, layers]
    x = np.column_stack([left[bars], right[bars], right[bars], left[bars]])
    corners: Any = np.dstack([x, np.column_stack([bottom, bottom, top, top])])
    faces = [colours[layer] for layer in layers]
    ax.add_collection(PolyCollection(corners, facecolors=faces, edgecolors="white", linewidths=0.3))
    ax.set_ylim(0, 1.05 * (tops.max() or 1))


def _name_bars(ax: Axes, names: list[str], is_small: bool) -> None:
    if not is_small:
        style.name_ticks(ax, names, "x")
        return
    shown = plot_names(names, 14 if len(names) > 2 else 22)
    look: dict[str, Any] = {"fontsize": 7.5 if len(names) <= 10 else 6}
    if max(map(len, shown)) * len(shown) > 36:
        look |= {"rotation": 35 if len(names) <= 10 else 55, "ha": "right"}
    ax.set_xticks(range(len(shown)), shown, rotation_mode="anchor", **look)


def _histogram(ax: Axes, data: Dataset, index: int, groups: Layers, is_small: bool) -> None:
    attribute, column = data.attributes[index], data.column(index)
    found, values = histogram(data, index, groups), column[np.isfinite(column)]
    ax.grid(False, axis="x")
    if found is None:
        said = f"{len(np.unique(values)):,} different texts" if len(values) else "No values"
        ax.text(0.5, 0.5, said, ha="center", transform=ax.transAxes, color="#555555", fontsize=9)
        ax.set(xticks=[], yticks=[])
        return
    if found.edges is None:
        middles = floats(np.arange(len(found.names)))
        left, right = middles - 0.4, middles + 0.4
        _name_bars(ax, found.names, is_small)
    else:
        left, right = found.edges[:-1], found.edges[1:]
        ax.locator_params(axis="x", nbins=5, integer=bool((values % 1 == 0).all()))
    _stack(ax, left, right, found.heights, groups.colours)
    margin = 0.03 * (right[-1] - left[0])
    ax.set_xlim(left[0] - margin, right[-1] + margin)
    ax.locator_params(axis="y", nbins=4, integer=True)
    if attribute.type == "date":
        ends = np.unique([values.min(), values.max()])
        ax.set_xticks(ends, [plot_text(format_date(end, attribute.date_format)) for end in ends])
        for label, side in zip(ax.get_xticklabels(), ("left", "right"), strict=False):
            label.set(horizontalalignment=side, fontsize=7)


def _left_out(data: Dataset, index: int) -> str:
    """What has no bar, to follow the attribute's name."""
    attribute, column = data.attributes[index], data.column(index)
    counts = {"missing": np.isnan(column).sum(), "infinite": np.isinf(column).sum()}
    parts = [f"{count:,} {word}" for word, count in counts.items() if count]
    if attribute.type == "nominal" and len(attribute.labels) > MOST_BARS:
        parts.insert(0, f"top {MOST_BARS} of {len(attribute.labels):,}")
    return f" ({', '.join(parts)})" if parts else ""


def class_legend(ax: Axes, data: Dataset, groups: Layers, **placement: Any) -> None:
    """Says which colour stands for which class."""
    from matplotlib.patches import Patch

    handles = [Patch(facecolor=colour) for colour in groups.colours]
    style.legend(ax, handles, groups.names, title=data.class_attribute.name, **placement)


def attribute_by_class(data: DataSource, attribute: str | int, *, ax: Axes | None = None) -> Axes:
    """One attribute's rows as bars, stacked by class. It is given by name, or by number from 1.

    Rows count by their weights. A numeric class is cut at its quartiles.
    """
    dataset = as_dataset(data)
    index, groups = find_column(dataset.names, attribute, "attribute"), Layers.of(dataset)
    ax = style.prepared(ax, dataset.names[index] + _left_out(dataset, index), y="Rows")
    _histogram(ax, dataset, index, groups, is_small=False)
    class_legend(ax, dataset, groups, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def _count_shown(data: Dataset, attributes: Sequence[str | int] | None) -> int:
    if attributes:
        return len(as_list(attributes))
    return 1 + (len(data.features) if len(data.features) <= _ALL_UP_TO else _BEST_OF_MANY)


def _shown(data: Dataset, attributes: Sequence[str | int] | None) -> list[int]:
    if attributes:
        return [find_column(data.names, one, "attributes") for one in as_list(attributes)]
    places = feature_columns(data)
    if len(places) > _ALL_UP_TO:
        places = [places[place] for place in best_separating(data, _BEST_OF_MANY)]
    return [*places, data.class_index]


def _shape(count: int) -> tuple[int, int]:
    columns = min(6, max(3, math.ceil(math.sqrt(count))))
    return math.ceil(count / columns), columns


def _legend_columns(names: Sequence[str], inches: float) -> int:
    longest = min(44, max(map(len, names), default=0))
    return max(2, int(inches * 13 / (longest + 7)))


def overview_size(
    data: Dataset, attributes: Sequence[str | int] | None = None
) -> tuple[float, float]:
    """The inches that `attributes_by_class` needs."""
    rows, columns = _shape(_count_shown(data, attributes))
    width, names = columns * _CELL[0], Layers.of(data).names
    legend = _LEGEND_LINE * math.ceil(len(names) / _legend_columns(names, width))
    return width, rows * _CELL[1] + _HEADING + legend


def attributes_by_class(
    data: DataSource, attributes: Sequence[str | int] | None = None, *, ax: Axes | None = None
) -> Axes:
    """A small `attribute_by_class` for each attribute, or for those given.

    Of more than 71 attributes, it draws the 35 that separate the classes best.
    """
    dataset = as_dataset(data)
    shown, groups = _shown(dataset, attributes), Layers.of(dataset)
    (rows, columns), size = _shape(len(shown)), overview_size(dataset, attributes)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=size, layout="constrained").add_subplot()
    title = f"{plot_text(dataset.name, 30)}: rows by attribute and class"
    if not attributes and len(shown) < len(dataset.attributes):
        title += f"\nThe {len(shown) - 1} of {len(dataset.features):,} that part the classes best"
    style.titled(ax, title).set_axis_off()
    # The legend takes the top of the axes, and the cells share the rest.
    width, height = 1 / columns, _CELL[1] / (size[1] - 0.35)
    names = plot_names([dataset.names[index] for index in shown], _TITLE_CHARACTERS)
    for place, index in enumerate(shown):
        row, column = divmod(place, columns)
        corner = ((column + 0.17) * width, (rows - 1 - row + 0.3) * height)
        cell = style.prepared(ax.inset_axes((*corner, 0.8 * width, 0.56 * height)), "")
        cell.set_in_layout(False)
        cell.tick_params(labelsize=7.5)
        cell.xaxis.get_offset_text().set_fontsize(7.5)
        name, left_out = names[place], _left_out(dataset, index)
        fits = len(name + left_out) <= _TITLE_CHARACTERS
        title = name + left_out if fits else f"{name}\n{left_out.strip()}".strip()
        cell.set_title(title, loc="left", fontsize=8.5, y=1, pad=4)
        _histogram(cell, dataset, index, groups, is_small=True)
    across = _legend_columns(groups.names, size[0])
    class_legend(
        ax, dataset, groups, loc="upper left", ncols=across, frameon=False, alignment="left"
    )
    return ax
