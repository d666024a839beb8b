"""Counts an attribute's rows into bars, stacked by class. It draws nothing."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.separation import class_groups, quartile_edges
from classeval_weka.display.plots import style
from classeval_weka.support.arrays import Floats, Ints, floats

MOST_BARS = 20
_QUARTERS = ("#c6dbef", "#6baed6", "#2171b5", "#08306b")


@dataclass(frozen=True)
class Layers:
    """The layers of every bar, and the layer of each row."""

    of_row: Ints
    names: list[str]
    colours: list[str]

    @classmethod
    def of(cls, data: Dataset) -> Layers:
        """The classes, of which the rarer share a layer; of a numeric class, its quarters."""
        y = class_groups(data)
        known = np.nan_to_num(y).astype(np.int64)
        if data.labels:
            sizes = np.bincount(known, data.weights * ~np.isnan(y), len(data.labels))
            named = style.named_first(-floats(sizes))
            layer = np.full(len(data.labels), len(named))
            layer[named] = range(len(named))
            known, names = layer[known], [data.labels[label] for label in named]
            colours = [style.colour(rank) for rank in range(len(named))]
            if len(named) < len(data.labels):
                names.append(f"{len(data.labels) - len(named)} rarer classes")
                colours.append(style.PALE)
        else:
            names = _quarter_names(quartile_edges(data.y))
            colours = list(_QUARTERS[: len(names)])
        if np.isnan(y).any():
            known = np.where(np.isnan(y), len(names), known)
            names, colours = [*names, "no class"], [*colours, "#5c5346"]
        return cls(known, names, colours)


def _quarter_names(edges: Floats) -> list[str]:
    if not len(edges):
        return []
    between = [f"{low:.4g} to {high:.4g}" for low, high in pairwise(edges)]
    return [f"up to {edges[0]:.4g}", *between, f"over {edges[-1]:.4g}"]


def _bin_edges(values: Floats) -> Floats:
    """Whole numbers get bins of a whole width, or the bars would seem to rise and fall."""
    low, high = float(values.min()), float(values.max())
    if low == high:
        return floats([low - max(0.5, abs(low) * 1e-6), high + max(0.5, abs(low) * 1e-6)])
    count = min(40, max(8, round(2 * len(values) ** (1 / 3))))
    if max(abs(low), abs(high)) < 1e12 and (values % 1 == 0).all():
        step = 1 if high - low < MOST_BARS else math.ceil((high - low + 1) / count)
        return floats(np.arange(low, high + step + 1, step) - 0.5)
    return floats(np.linspace(low, high, count + 1))


def _label_bars(attribute: Attribute, values: Floats) -> tuple[Ints, list[str]]:
    """Each value's bar, and the bars' names. Of many labels, the rarer have the bar -1: none."""
    places, labels = values.astype(np.int64), attribute.labels
    if len(labels) <= MOST_BARS:
        return places, list(labels)
    kept = np.argsort(-np.bincount(places, minlength=len(labels)), kind="stable")[:MOST_BARS]
    bar = np.full(len(labels), -1)
    bar[kept] = range(len(kept))
    return bar[places], [labels[place] for place in kept]


@dataclass(frozen=True)
class Histogram:
    """The bars of one attribute."""

    heights: Floats
    """Sums of weights, with a row for each bar and a column for each layer."""
    names: list[str]
    """Each bar's label, or its range."""
    edges: Floats | None = None
    """Where the bars of a number or a date meet."""


def _range_names(attribute: Attribute, edges: Floats) -> list[str]:
    is_date = attribute.type == "date"
    ends = [
        format_date(e, attribute.date_format) if is_date else f"{e:.4g}" for e in edges.tolist()
    ]
    return [f"{low} to {high}" for low, high in pairwise(ends)]


def histogram(
    data: Dataset, index: int, layers: Layers, bins: Floats | None = None
) -> Histogram | None:
    """The histogram of the attribute at a position, from 0. None for text or an empty column.

    `bins` are the edges of another histogram, to be used for this one too.
    """
    attribute, column = data.attributes[index], data.column(index)
    known = np.isfinite(column)
    values, edges = column[known], None
    if not len(values) or attribute.type in ("string", "relational"):
        return None
    bars: Ints
    if attribute.is_number:
        edges = _bin_edges(values) if bins is None else bins
        bars = np.clip(np.searchsorted(edges, values, "right") - 1, 0, len(edges) - 2)
        names = _range_names(attribute, edges)
    else:
        bars, names = _label_bars(attribute, values)
    depth = len(layers.names)
    places = bars * depth + layers.of_row[known]
    cells = np.bincount(places[bars >= 0], data.weights[known][bars >= 0], len(names) * depth)
    return Histogram(floats(cells).reshape(-1, depth), names, edges)
