"""Draws a decision tree. Each subtree has a strip of its own, so nothing can overlap."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from classeval_weka.display.plots import boxes, style
from classeval_weka.display.plots.boxes import Box
from classeval_weka.support.graphs import Node, Tree
from classeval_weka.support.rounding import trimmed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WIDEST_UPRIGHT = 13 * 72
_GAP, _STUB, _LABEL_HEIGHT = 6.0, 10.0, 13.0


def leaf_detail(node: Node) -> str:
    """A leaf's rows and errors, in words."""
    parts = [f"{node.hidden_leaves:,} leaves"] if node.hidden_leaves else []
    if node.rows is not None:
        parts.append(f"{trimmed(node.rows, 2)} row{'' if node.rows == 1 else 's'}")
    if node.errors is not None and node.rows:
        parts.append(f"{trimmed(node.errors, 2)} wrong")
    return ", ".join(filter(None, [*parts, node.remark]))


def _box(node: Node, is_leaf: bool, labels: Sequence[str], is_one_line: bool) -> Box:
    if not is_leaf:
        return Box(node.label, is_round=True)
    detail = leaf_detail(node)
    if node.hidden_leaves:
        return Box(node.label, detail, is_round=True, is_dashed=True, is_one_line=is_one_line)
    title = node.label
    # With more classes than colours, a colour would stand for several.
    has_colour = title in labels and len(labels) <= len(style.COLOURS)
    edge = style.colour(labels.index(title) if has_colour else 0)
    if node.rows == 0:
        return Box(title, detail, edge=style.PALE, is_one_line=is_one_line)
    return Box(title, detail, style.tint(edge, 0.2), edge, is_one_line=is_one_line)


def _centres(tree: Tree, extents: Sequence[float]) -> tuple[list[float], float]:
    """Each node's centre across the tree, midway between its outer children, and the total."""
    count = len(extents)
    spans, centres, offsets = list(extents), [extent / 2 for extent in extents], [0.0] * count
    for place in reversed(range(count)):
        if below := tree.children[place]:
            used = 0.0
            for child in below:
                offsets[child], used = used, used + spans[child]
            middle = sum(offsets[child] + centres[child] for child in (below[0], below[-1])) / 2
            shift = max(0.0, extents[place] / 2 - middle)
            for child in below:
                offsets[child] += shift
            centres[place] = middle + shift
            spans[place] = max(used + shift, centres[place] + extents[place] / 2)
    for place, node in enumerate(tree.nodes):
        offsets[place] += 0 if node.parent is None else offsets[node.parent]
    return [offset + centre for offset, centre in zip(offsets, centres, strict=True)], spans[0]


@dataclass(frozen=True)
class TreeLayout:
    """Where each node's box has its centre, in points from the top left."""

    tree: Tree
    boxes: list[Box]
    x: list[float]
    y: list[float]
    width: float
    height: float
    is_upright: bool

    @property
    def size(self) -> tuple[float, float]:
        """The figure that it needs, in inches."""
        return boxes.figure_size(self.width, self.height)


def _boxes(tree: Tree, labels: Sequence[str], is_one_line: bool) -> list[Box]:
    pairs = zip(tree.nodes, tree.children, strict=True)
    return [_box(node, not below, labels, is_one_line) for node, below in pairs]


def _branch_width(node: Node) -> float:
    return boxes.text_width(node.branch or "", boxes.SMALL)


def _upright(tree: Tree, labels: Sequence[str]) -> TreeLayout:
    made = _boxes(tree, labels, is_one_line=False)
    widths = [max(box.width, _branch_width(n)) for box, n in zip(made, tree.nodes, strict=True)]
    x, width = _centres(tree, [each + 2 * _GAP for each in widths])
    level = made[0].height + 3 * _STUB + _LABEL_HEIGHT
    y = [depth * level + box.height / 2 for depth, box in zip(tree.depths, made, strict=True)]
    height = max(centre + box.height / 2 for centre, box in zip(y, made, strict=True))
    return TreeLayout(tree, made, x, y, width, height, is_upright=True)


def _sideways(tree: Tree, labels: Sequence[str]) -> TreeLayout:
    made = _boxes(tree, labels, is_one_line=True)
    y, height = _centres(tree, [box.height + _GAP / 2 for box in made])
    x = [made[0].width / 2] * len(made)
    for place, below in enumerate(tree.children):
        longest = max((_branch_width(tree.nodes[child]) for child in below), default=0)
        for child in below:
            left = x[place] + made[place].width / 2 + longest + 2 * _STUB
            x[child] = left + made[child].width / 2
    width = max(centre + box.width / 2 for centre, box in zip(x, made, strict=True))
    return TreeLayout(tree, made, x, y, width, height, is_upright=False)


def _with_short_texts(tree: Tree, labels: Sequence[str]) -> tuple[Tree, list[str]]:
    titles = [node.label if node.prediction is None else node.prediction for node in tree.nodes]
    short = boxes.shortened([*labels, *titles, *(node.branch or "" for node in tree.nodes)])
    nodes = [
        replace(node, label=short[title], branch=short[node.branch or ""])
        for node, title in zip(tree.nodes, titles, strict=True)
    ]
    return Tree(tuple(nodes)), [short[label] for label in labels]


def tree_layout(tree: Tree, labels: Sequence[str] = ()) -> TreeLayout:
    """A tree's layout: from the top if that is narrow enough, or else from the left."""
    tree, labels = _with_short_texts(tree, labels)
    upright = _upright(tree, labels)
    return upright if upright.width <= _WIDEST_UPRIGHT else _sideways(tree, labels)


_Line = list[tuple[float, float]]


def _branch(ax: Axes, layout: TreeLayout, parent: int, child: int) -> list[_Line]:
    """Writes the branch's label, and gives its lines."""
    x, y, text = layout.x[child], layout.y[child], layout.tree.nodes[child].branch or ""
    from_x, from_y = layout.x[parent], layout.y[parent]
    if layout.is_upright:
        fork = from_y + layout.boxes[parent].height / 2 + _STUB
        above, below = fork + _STUB, fork + _STUB + _LABEL_HEIGHT
        boxes.write(ax, x, (above + below) / 2, text, boxes.SMALL, boxes.SOFT)
        return [[(from_x, from_y), (from_x, fork), (x, fork), (x, above)], [(x, below), (x, y)]]
    fork = from_x + layout.boxes[parent].width / 2 + _STUB
    boxes.write(ax, fork + _STUB / 2, y - _LABEL_HEIGHT / 2, text, boxes.SMALL, boxes.SOFT, "left")
    return [[(from_x, from_y), (fork, from_y), (fork, y), (x, y)]]


def draw_tree(layout: TreeLayout, title: str, *, ax: Axes | None = None) -> Axes:
    """Draws a tree. Tests are round, leaves are square, and a folded subtree is dashed."""
    from matplotlib.collections import LineCollection

    ax = boxes.canvas(ax, title, layout.width, layout.height)
    lines: list[_Line] = []
    for place, node in enumerate(layout.tree.nodes):
        boxes.draw_box(ax, layout.boxes[place], layout.x[place], layout.y[place])
        if node.parent is not None:
            lines += _branch(ax, layout, node.parent, place)
    ax.add_collection(LineCollection(lines, colors=boxes.RULE, linewidths=0.8), autolim=False)
    return ax
