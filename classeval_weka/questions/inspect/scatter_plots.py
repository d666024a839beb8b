"""Rows as points, coloured by class, as in the Explorer's Visualize tab."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.loading import DataSource, as_dataset
from classeval_weka.display.escaping import plot_names, plot_text
from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.questions.inspect.data_plots import class_legend
from classeval_weka.questions.inspect.histograms import MOST_BARS, Layers
from classeval_weka.support.arrays import Floats
from classeval_weka.support.lists import as_list

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_MOST_COLUMNS = 8
_FEW_VALUES = 25
_CELL_INCHES = 2.3


def _columns(data: Dataset, attributes: Sequence[str | int]) -> list[int]:
    """The attributes' positions. A single one is set against the class."""
    named = [find_column(data.names, one, "scatter") for one in as_list(attributes)]
    columns = list(dict.fromkeys(named))
    columns += [data.class_index] if len(columns) == 1 and columns != [data.class_index] else []
    needed = f"A scatter plot takes 2 to {_MOST_COLUMNS} attributes, or one against the class."
    require(2 <= len(columns) <= _MOST_COLUMNS, needed, "scatter")
    for attribute in (data.attributes[index] for index in columns):
        is_text = attribute.type == "string"
        require(not is_text, f"{attribute.name!r} is text, which has no axis.", "scatter")
    return columns


def _jittered(data: Dataset, index: int) -> Floats:
    """Labels, and numbers with few values, are shaken so that no row hides behind another."""
    column = data.column(index)
    distinct = np.unique(column[np.isfinite(column)])
    is_labels = data.attributes[index].type == "nominal"
    if not is_labels and not 1 < len(distinct) <= _FEW_VALUES:
        return column
    gap = 1.0 if is_labels else np.diff(distinct).min()
    shaken: Floats = column + gap * np.random.default_rng(index).uniform(-0.3, 0.3, len(column))
    return shaken


def _mark_values(axis: Axis, data: Dataset, index: int) -> None:
    attribute, column = data.attributes[index], data.column(index)
    known = column[np.isfinite(column)]
    if attribute.type == "nominal":
        places = range(0, len(attribute.labels), 1 + (len(attribute.labels) - 1) // MOST_BARS)
        names = plot_names([attribute.labels[place] for place in places], 16)
        is_slanted = axis.axis_name == "x" and sum(map(len, names)) > 20  # type: ignore[attr-defined]
        slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
        axis.set_ticks(list(places), names, **slant)  # type: ignore[arg-type]
    elif attribute.type == "date" and len(known):
        ends = np.unique([known.min(), known.max()])
        axis.set_ticks(ends, [plot_text(format_date(end, attribute.date_format)) for end in ends])


def _ends(values: Floats) -> list[float]:
    known = values[np.isfinite(values)]
    return [known.min(), known.max()] if len(known) else []


def _points(ax: Axes, data: Dataset, across: int, up: int, classes: Layers, area: float) -> int:
    """Draws the rows that have both values, and gives the number of the others."""
    x, y = _jittered(data, across), _jittered(data, up)
    # In a shuffled order, or the file's last class would cover the others.
    order = np.random.default_rng(0).permutation(np.flatnonzero(np.isfinite(x) & np.isfinite(y)))
    crowding = max(1.0, len(order) / 500) ** 0.5
    ax.scatter(
        x[order],
        y[order],
        s=max(1.0, area / crowding),
        c=_inks(classes)[classes.of_row[order]],
        alpha=0.75,
        linewidths=0,
        rasterized=len(order) > 2000,
    )
    _mark_values(ax.xaxis, data, across)
    _mark_values(ax.yaxis, data, up)
    # All of a column's values set its axis, so that the cells of a matrix can share their marks.
    ax.update_datalim([(value, 0) for value in _ends(x)], updatey=False)
    ax.update_datalim([(0, value) for value in _ends(y)], updatex=False)
    ax.autoscale_view()
    return len(data) - len(order)


def _inks(classes: Layers) -> Floats:
    from matplotlib.colors import to_rgba_array

    return np.asarray(to_rgba_array(classes.colours or [style.GREY]), dtype=float)


def scatter_size(data: Dataset, attributes: Sequence[str | int]) -> tuple[float, float]:
    """The inches that `scatter` needs."""
    cells = len(_columns(data, attributes)) - 1
    return (6.8, 4.8) if cells == 1 else (cells * _CELL_INCHES + 1.4, cells * _CELL_INCHES + 1)


def _matrix(ax: Axes, data: Dataset, columns: Sequence[int], classes: Layers) -> None:
    cells, names = len(columns) - 1, plot_names([data.names[index] for index in columns], 26)
    side, margin = 0.88 / cells, 0.12
    for across, up in combinations(range(len(columns)), 2):
        corner = (margin + across * side, margin + (cells - up) * side)
        cell = style.prepared(ax.inset_axes((*corner, 0.92 * side, 0.92 * side)), "")
        # Only the outer cells have names and marks, for which the layout must leave room.
        cell.set_in_layout(across == 0 or up == cells)
        _points(cell, data, columns[across], columns[up], classes, 12)
        cell.tick_params(labelsize=7.5, labelbottom=up == cells, labelleft=across == 0)
        cell.set_xlabel(names[across] if up == cells else "", fontsize=9)
        cell.set_ylabel(names[up] if across == 0 else "", fontsize=9)


def scatter(data: DataSource, attributes: Sequence[str | int], *, ax: Axes | None = None) -> Axes:
    """Each row as a point, coloured by class: of two attributes, or of each pair among more.

    One attribute is set against the class. Labels, and numbers that take few values, are jittered.
    A row that lacks one of two values has no point there.
    """
    dataset = as_dataset(data)
    columns, classes = _columns(dataset, attributes), Layers.of(dataset)
    if ax is None:
        from matplotlib import pyplot

        size = scatter_size(dataset, attributes)
        ax = pyplot.figure(figsize=size, layout="constrained").add_subplot()
    title = f"{plot_text(dataset.name, 30)}: rows by class"
    if len(columns) > 2:
        style.titled(ax, title).set_axis_off()
        _matrix(ax, dataset, columns, classes)
        class_legend(ax, dataset, classes, loc="upper right", frameon=False)
        return ax
    across, up = columns
    style.prepared(ax, title, dataset.names[across], dataset.names[up])
    if unseen := _points(ax, dataset, across, up, classes, 24):
        style.titled(ax, f"{title} ({unseen:,} lack a value)")
    class_legend(ax, dataset, classes, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax
