"""The plots of a sweep."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.escaping import plot_names
from classeval_weka.display.plots import style
from classeval_weka.errors import UsageError
from classeval_weka.questions.sweep import metrics
from classeval_weka.support.arrays import floats, ratios

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.sweep.result import Sweep, SweepRow


def sweep_boxes(sweep: Sweep, *, data: str | None = None, ax: Axes | None = None) -> Axes:
    """The scores of each grid on one data set, as in Figures 4.1 to 4.8."""
    data = style.one_of(data, list(dict.fromkeys(row.data for row in sweep.rows)), "data set")
    rows = [row for row in sweep.rows if row.data == data]
    ax = style.prepared(ax, f"{data}: all configurations", y=sweep.measure.name)
    return style.boxes(ax, [row.scores for row in rows], [row.grid for row in rows])


def _level_name(level: object) -> str:
    if isinstance(level, bool):
        return str(level).lower()
    return f"{level:g}" if metrics.is_quantity(level) else str(level)


def parameter_effect(
    row: SweepRow, *, parameter: str | None = None, ax: Axes | None = None
) -> Axes:
    """Each configuration's score, and the mean, against one parameter."""
    levels = metrics.levels(row.parameters)
    parameter = style.one_of(parameter, list(row.variance_explained or levels), "varying parameter")
    groups = metrics.scores_by_level(row.parameters, row.scores, parameter)
    values = [level for level in levels[parameter] if level in groups]
    is_scale = all(map(metrics.is_quantity, values))
    places = floats(values if is_scale else range(len(values)))
    ax = style.prepared(ax, f"{row.grid} on {row.data}: {parameter}", parameter, row.measure.name)
    scores = [groups[level] for level in values]
    x = np.repeat(places, [len(group) for group in scores])
    dots = ax.scatter(
        x,
        np.concatenate([[], *scores]),
        s=12,
        color=style.colour(5),
        alpha=0.5,
        linewidths=0,
        rasterized=len(x) > 1000,
    )
    means = ax.plot(
        places,
        [g.mean() for g in scores],
        "o-" if is_scale else "D",
        color=style.colour(0),
        markersize=4,
    )
    style.legend(ax, [dots, *means], ["a configuration", "mean"], loc="best")
    if not is_scale:
        style.name_ticks(ax, list(map(_level_name, values)), "x")
        ax.margins(x=0.25)
    elif len(places) > 2 and places[0] > 0 and np.median(places) < 0.15 * places[-1]:
        ax.set_xscale("log")
    elif all(place.is_integer() for place in places):
        ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    return ax


def crossed_parameters(row: SweepRow) -> tuple[str, str] | None:
    """The two weightiest parameters that vary together."""
    names = list(row.variance_explained or metrics.levels(row.parameters))
    for place, first in enumerate(names):
        for second in names[place + 1 :]:
            both = [setting for setting in row.parameters if first in setting and second in setting]
            if {first, second} <= metrics.levels(both).keys():
                return first, second
    return None


def heat_map(
    row: SweepRow, *, parameters: tuple[str, str] | None = None, ax: Axes | None = None
) -> Axes:
    """The mean score over two parameters."""
    pair = parameters or crossed_parameters(row)
    if pair is None:
        raise UsageError("A heat map needs two parameters that vary together.")
    cells = [
        (s, v)
        for s, v in zip(row.parameters, row.scores, strict=True)
        if set(pair) <= set(s) and not math.isnan(v)
    ]
    levels = metrics.levels([setting for setting, _ in cells])
    across, up = (levels[style.one_of(name, list(levels), "varying parameter")] for name in pair)
    places = [{level: place for place, level in enumerate(values)} for values in (across, up)]
    total, count = np.zeros((2, len(up), len(across)))
    for setting, score in cells:
        cell = places[1][setting[pair[1]]], places[0][setting[pair[0]]]
        total[cell], count[cell] = total[cell] + score, count[cell] + 1
    ax = style.prepared(ax, f"{row.grid} on {row.data}: mean {row.measure.name}", *pair, grid=False)
    image = ax.imshow(
        ratios(total, count), origin="lower", aspect="auto", cmap="viridis", interpolation="nearest"
    )
    for axis, values in ((ax.xaxis, across), (ax.yaxis, up)):
        step = math.ceil(len(values) / 7)
        names = plot_names([_level_name(level) for level in values], 14)
        axis.set_ticks(range(0, len(values), step), names[::step])
    ax.figure.colorbar(image, ax=ax).ax.tick_params(labelsize=9)
    return ax
