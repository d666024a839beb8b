"""Draws a Bayesian network, a line for each variable, with arrows that pass beside the boxes.

Most networks here have the class as a parent of everything, so in rows of nodes its arrows would
run through the boxes between. In a column, with the arrows bent out to the side, none can.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from classeval_weka.display.plots import boxes, style
from classeval_weka.display.plots.boxes import Box
from classeval_weka.support.graphs import Network

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROW, _FAN, _HEAD = 27.0, 70.0, 6.0
_Point = tuple[float, float]


@dataclass(frozen=True)
class NetworkLayout:
    """Each box with its centre, and each arrow as the four points of a curve, in points."""

    boxes: list[tuple[Box, _Point]]
    arrows: list[list[_Point]]
    width: float
    height: float

    @property
    def size(self) -> tuple[float, float]:
        """The figure that it needs, in inches."""
        return boxes.figure_size(self.width, self.height)


def _parents_first(network: Network, without: int | None) -> list[int]:
    """The variables in an order with parents first.

    Children follow their parents closely, which keeps the arrows short.
    """
    parents = [{p for p in variable.parents if p != without} for variable in network.variables]
    children: list[list[int]] = [[] for _ in parents]
    for place, own in enumerate(parents):
        for parent in own:
            children[parent].append(place)
    waiting = [place for place, own in enumerate(parents) if not own and place != without][::-1]
    order = []
    while waiting:
        order.append(waiting.pop())
        for child in reversed(children[order[-1]]):
            parents[child].discard(order[-1])
            if not parents[child]:
                waiting.append(child)
    return order


def _bulge(distance: float) -> float:
    return 14 + 5 * math.sqrt(distance)


def network_layout(network: Network, class_name: str) -> NetworkLayout:
    """The class stands on the left, and the attributes in a column."""
    variables = network.variables
    target = next((p for p, one in enumerate(variables) if one.label == class_name), None)
    order = _parents_first(network, target)
    short = boxes.shortened(one.label for one in variables)
    made = [Box(short[one.label], is_round=True) for one in variables]
    height = _ROW * max(1, len(order))
    y = {place: _ROW * (row + 0.5) for row, place in enumerate(order)}
    placed, left, hub = [], 0.0, (0.0, height / 2)
    if target is not None:
        box = Box(short[class_name], fill=style.tint(style.colour(0), 0.2), edge=style.colour(0))
        placed.append((box, (box.width / 2, height / 2)))
        left, hub = box.width + _FAN + height / 8, (box.width, height / 2)
    placed += [(made[place], (left + made[place].width / 2, y[place])) for place in order]
    right = left + max((made[place].width for place in order), default=0)
    arrows, width, middle = [], right, (hub[0] + left) / 2
    for child, variable in enumerate(variables):
        for parent in variable.parents:
            if target in (parent, child):
                row = y[child if parent == target else parent]
                curve = [hub, (middle, hub[1]), (middle, row), (left, row)]
                arrows.append(curve if parent == target else curve[::-1])
                continue
            # Arrows leave below a box's middle and arrive above it.
            start, end = y[parent] + 4, y[child] - 4
            out = right + _bulge(end - start)
            ends = [(left + made[parent].width, start), (left + made[child].width, end)]
            arrows.append(
                [ends[0], (right, start), (out, start), (out, end), (right, end), ends[1]]
            )
            width = max(width, out)
    return NetworkLayout(placed, arrows, width, height)


def draw_network(layout: NetworkLayout, title: str, *, ax: Axes | None = None) -> Axes:
    """An arrow leads from a parent to the variable that depends on it."""
    from matplotlib.collections import PathCollection, PolyCollection
    from matplotlib.path import Path

    ax = boxes.canvas(ax, title, layout.width, layout.height)
    for box, centre in layout.boxes:
        boxes.draw_box(ax, box, *centre)
    curve = [Path.CURVE4] * 3
    paths, heads = [], []
    for points in layout.arrows:
        steps = curve if len(points) == 4 else [Path.LINETO, *curve, Path.LINETO]
        paths.append(Path(points, [Path.MOVETO, *steps]))
        x, y = points[-1]
        back = x + math.copysign(_HEAD, points[2][0] - x)
        heads.append([(x, y), (back, y - _HEAD / 2.4), (back, y + _HEAD / 2.4)])
    lines = PathCollection(paths, facecolors="none", edgecolors=boxes.RULE, linewidths=0.8)
    lines.set_transform(ax.transData)
    ax.add_collection(lines, autolim=False)
    ax.add_collection(PolyCollection(heads, facecolors=boxes.SOFT, linewidths=0), autolim=False)
    return ax
