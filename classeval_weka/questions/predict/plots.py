"""Plots of why a model predicts what it does."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.decoding import decoded
from classeval_weka.display.document import plural
from classeval_weka.display.escaping import plot_text
from classeval_weka.display.plots import style
from classeval_weka.errors import UsageError, require, shorten
from classeval_weka.support.arrays import Floats
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.predict.dependence import Dependence
    from classeval_weka.questions.predict.explanation import Explanation
    from classeval_weka.questions.predict.result import Predicted

WIDE = (5.8, 4.5)
_MOST_BARS, _MOST_CURVES, _MOST_DOTS = 12, 50, 1000
_RAISES, _LOWERS, _INK = style.colour(4), style.colour(0), "#333333"


def _explanation(predicted: Predicted) -> Explanation:
    if predicted.explanation is None:
        raise UsageError(f"These predictions were made without {spell('explain', True)}.")
    require(len(predicted.rows) > 0, "There is no row to draw.")
    return predicted.explanation


def decimals_for(effects: Floats) -> int:
    """The decimals that give the largest of some effects about three digits."""
    largest = float(np.abs(np.nan_to_num(effects)).max(initial=0))
    return max(0, 2 - math.floor(math.log10(largest))) if 0 < largest < math.inf else 3


def value_text(cell: str | float | None) -> str:
    """A cell of the data, short enough to stand beside its attribute's name."""
    if cell is None:
        return "?"
    return shorten(cell, 24) if isinstance(cell, str) else f"{cell:.6g}"


def row_effects(predicted: Predicted, row: int | None = None, *, ax: Axes | None = None) -> Axes:
    """How each attribute moves one row's prediction, from the base to what the model says.

    `row` is its number in the file. By default it is the first that is listed.
    """
    found, numbers = _explanation(predicted), predicted.rows.columns["row"]
    require(row is None or row in numbers, f"Row {row} is not among those explained.", "row")
    line = 0 if row is None else numbers.index(row)
    shown = predicted.reasons(line)[:_MOST_BARS]
    names = [f"{shorten(name, 28)} = {value_text(cell)}" for name, cell, _ in shown]
    effects = [effect for *_, effect in shown]
    base, end = float(found.base[line]), float(found.explained[line])
    if others := len(found.attributes) - len(shown):
        names.append(plural(others, "other attribute"))
        effects.append(end - base - sum(effects))
    decimals = min(decimals_for(np.array(effects)), 4 if predicted.data.labels else 12)
    quantity = predicted.quantity(line)
    title = f"Row {numbers[line]}: {quantity} is {fixed(end, decimals)}"
    ax = style.prepared(ax, title, quantity)
    stops = base + np.cumsum([0, *effects])
    colours = [_RAISES if effect > 0 else _LOWERS for effect in effects]
    bars = ax.barh(range(len(effects)), effects, 0.62, stops[:-1], color=colours)
    signed = [("+" if effect > 0 else "") + fixed(effect, decimals) for effect in effects]
    ax.bar_label(bars, signed, padding=3, fontsize=8, bbox={"color": "white", "pad": 0.5})
    ax.vlines(
        stops[1:-1], np.arange(len(effects) - 1), np.arange(1, len(effects)), style.GREY, lw=0.7
    )
    marks = [
        ax.axvline(base, color=style.GREY, linestyle="--", linewidth=1, zorder=0.8),
        ax.axvline(end, color=_INK, linewidth=1, zorder=0.8),
    ]
    ax.set_yticks(range(len(names)), [plot_text(name) for name in names], fontsize=8.5)
    ax.use_sticky_edges = False
    ax.margins(x=0.2)
    ax.set_ylim(len(names) - 0.4, -0.6)
    if predicted.data.labels:
        low, high = ax.get_xlim()
        ax.set_xticks([x for x in ax.get_xticks() if max(low, -1e-9) <= x <= min(high, 1 + 1e-9)])
    ax.grid(False, axis="y")
    ends = [f"base, {fixed(base, decimals)}", f"this row, {fixed(end, decimals)}"]
    style.legend(ax, marks, ends, ncols=2, **style.below(ax))
    return ax


def effect_summary(predicted: Predicted, *, ax: Axes | None = None) -> Axes:
    """Each row's effect of each attribute, with those that matter most at the top."""
    found = _explanation(predicted)
    order = np.argsort(-np.abs(found.effects).mean(axis=0), kind="stable")[:_MOST_BARS]
    count = len(found.effects)
    title = f"Effects in {f'{_MOST_DOTS:,} of ' * (count > _MOST_DOTS)}{plural(count, 'row')}"
    if len(order) < len(found.attributes):
        title += f"\nThe largest {len(order)} of {len(found.attributes):,} attributes"
    ax = style.prepared(ax, title, f"effect on {predicted.quantity()}")
    random = np.random.default_rng(1)
    lines = random.permutation(count)[:_MOST_DOTS]
    rows, dots = predicted.data.take(predicted.rows.positions[lines]), None
    for height, place in enumerate(order.tolist()):
        attribute = rows.features[place]
        column = rows.column(rows.names.index(attribute.name))
        is_ranked = ~np.isnan(column) & attribute.is_number
        across, up = found.effects[lines, place], height + random.uniform(-0.3, 0.3, len(lines))
        ax.scatter(across[~is_ranked], up[~is_ranked], 9, style.GREY, linewidths=0, alpha=0.7)
        if is_ranked.any():
            known = column[is_ranked]
            ranks = ((known[:, None] > known).mean(1) + (known[:, None] >= known).mean(1)) / 2
            look: dict[str, Any] = {"cmap": "viridis", "vmin": 0, "vmax": 1, "linewidths": 0}
            dots = ax.scatter(across[is_ranked], up[is_ranked], 9, ranks, **look)
    if dots is not None:
        bar = ax.figure.colorbar(dots, ax=ax, aspect=35, pad=0.02)
        bar.set_ticks([0, 1], labels=["low", "high"], fontsize=8)
        bar.set_label("the row's value (grey: a label, or missing)", fontsize=8)
    ax.axvline(0, color=_INK, linewidth=0.8)
    style.name_ticks(ax, [found.attributes[place] for place in order], "y")
    ax.set_ylim(len(order) - 0.4, -0.6)
    ax.grid(False, axis="y")
    return ax


def _name_values(ax: Axes, found: Dependence) -> None:
    """Writes labels and dates along the axis. Numbers need nothing."""
    if found.attribute.type == "nominal":
        style.name_ticks(ax, decoded(found.attribute, found.values).tolist(), "x")
    elif found.attribute.type == "date":
        ticks = np.linspace(ax.dataLim.x0, ax.dataLim.x1, 4)
        dates = [plot_text(text) for text in decoded(found.attribute, ticks)]
        ax.set_xticks(ticks, dates, rotation=20, ha="right", fontsize=8)


def dependence(predicted: Predicted, column: str | None = None, *, ax: Axes | None = None) -> Axes:
    """How the prediction moves with one attribute: each row's curve, and their mean."""
    by_name = {each.attribute.name: each for each in predicted.dependence}
    require(bool(by_name), f"These predictions were made without {spell('dependence')}.")
    name = style.one_of(column, list(by_name), "dependence on")
    found = by_name[name]
    count, is_number = len(found.curves), found.attribute.is_number
    quantity = f"p({found.labels[0]})" if len(found.labels) == 1 else "each probability"
    quantity = quantity if found.labels else "the prediction"
    ax = style.prepared(ax, f"How {quantity} moves with {name}", name, quantity)
    across = found.values if is_number else np.arange(len(found.values))
    # Labels have no order, so nothing lies between two of them.
    look: dict[str, Any] = {} if is_number else {"marker": "o", "linestyle": "none"}
    named = style.named_first(-np.ptp(found.means, axis=0))
    handles = [
        ax.plot(across, found.means[:, output], zorder=3, **style.line(place) | look)[0]
        for place, output in enumerate(named)
    ]
    whose = f"mean of {count:,} rows" if count > 1 else f"row {predicted.rows.columns['row'][0]}"
    names = [found.labels[output] for output in named] if len(named) > 1 else [whose]
    if len(named) == 1 and count > 1:
        thin: dict[str, Any] = look | {"color": style.PALE, "linewidth": 0.7, "markersize": 3}
        handles.append(ax.plot(across, found.curves[:_MOST_CURVES, :, 0].T, **thin)[0])
        names.append("single rows")
    own = found.own[~np.isnan(found.own)]
    if is_number and len(own):
        rug: dict[str, Any] = {"transform": ax.get_xaxis_transform(), "markersize": 7}
        mark = "|" if count > 1 else "v"
        handles += ax.plot(own, np.full(len(own), 0.015), mark, color=_INK, **rug)
        names.append("the rows' own values" if count > 1 else "its own value")
    if found.labels:
        ax.set_ylim(-0.03, 1.03)
    if not is_number:
        ax.set_xlim(-0.5, len(across) - 0.5)
    _name_values(ax, found)
    title = whose.capitalize() if len(named) > 1 else None
    style.legend(ax, handles, names, ncols=min(3, len(names)), title=title, **style.below(ax))
    return ax
