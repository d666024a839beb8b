"""Plots of sweeps, comparisons and curves."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.escaping import plot_names
from classeval_weka.display.plots import style
from classeval_weka.errors import UsageError, listing, require
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.curve.result import Curves
from classeval_weka.questions.sweep import metrics
from classeval_weka.questions.sweep.result import Sweep, SweepRow
from classeval_weka.questions.theory.risk import RiskBounds
from classeval_weka.support.arrays import floats, ratios

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _one_of(given: str | None, known: list[str], what: str) -> str:
    require(
        bool(known) and given in (None, *known),
        f"There is no {what} {given!r}. There are: {listing(known)}.",
    )
    return given or known[0]


def sweep_boxes(sweep: Sweep, *, data: str | None = None, ax: Axes | None = None) -> Axes:
    """The scores of each grid on one data set, as in Figures 4.1 to 4.8."""
    data = _one_of(data, list(dict.fromkeys(row.data for row in sweep.rows)), "data set")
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
    parameter = _one_of(parameter, list(row.variance_explained or levels), "varying parameter")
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
    across, up = (levels[_one_of(name, list(levels), "varying parameter")] for name in pair)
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


def comparison_boxes(
    comparison: Comparison, *, data: str | None = None, ax: Axes | None = None
) -> Axes:
    """The scores of each scheme's splits on one data set, by default the first."""
    data = _one_of(data, list(comparison.table), "data set")
    scores = comparison.table[data]
    measure = scores[0].trial.title(comparison.measure)
    ax = style.prepared(ax, f"{data}: each split", x=measure)
    return style.boxes(ax, [score.folds for score in scores], comparison.labels, upright=False)


def curves(found: Curves, *, ax: Axes | None = None) -> Axes:
    """Means, with their 95 % bands."""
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
