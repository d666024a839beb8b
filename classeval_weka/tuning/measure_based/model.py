"""The trained classifier: it predicts, prints as rules, and draws as a tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.support.graphs import Node, Tree
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.tuning.measure_based.partition import Leaf, Part
from classeval_weka.tuning.measure_based.planes import Plane


@dataclass(frozen=True)
class _Test:
    """A plane and what follows on each side: another test, or a leaf's weight of each class."""

    plane: Plane
    yes: _Test | Floats
    no: _Test | Floats
    met_missing: bool
    """Whether the training rows lack one of its attributes anywhere."""


def _column(points: Floats, rows: Ints, axis: int) -> Floats:
    return floats(points[rows, axis])


def _kept(part: Part) -> _Test | Floats:
    """The tree without its rows."""
    if isinstance(part, Leaf):
        return part.cell.counts
    plane = part.plane
    met_missing = bool(part.cell.ground.has_missing[list(plane.axes)].any())
    if not met_missing:
        is_heavier = part.yes.cell.counts.sum() >= part.no.cell.counts.sum()
        plane = replace(plane, takes_missing=bool(is_heavier))
    return _Test(plane, _kept(part.yes), _kept(part.no), met_missing)


class MeasureBasedModel(Model):
    """A tree of decision planes. `str` gives its rules, and `components` what the search saw."""

    def __init__(self, data: Dataset, learner: Learner, tree: Part, method: str) -> None:
        super().__init__(data, learner.name)
        self._label = learner.short_name
        self.method = method
        self.components: Components | None = None
        """MDMF's components on the training rows, worked out from the planes by `method`."""
        self.mdmf: float | None = None
        self._features = data.features
        self._root = _kept(tree)
        self._prior = float(data.weights.mean()) / len(data.labels)
        """One row's weight, shared among the classes, keeps a probability from 0 and 1."""

    @property
    def label(self) -> str:
        """The model's name, with the settings that are not at their defaults."""
        return self._label

    def _probabilities(self, points: Floats) -> Floats:
        found = np.empty((len(points), len(self.labels)))
        waiting: list[tuple[_Test | Floats, Ints]] = [(self._root, np.arange(len(points)))]
        while waiting:
            node, rows = waiting.pop()
            if isinstance(node, _Test):
                holds = node.plane.holds(partial(_column, points, rows))
                waiting += [(node.yes, rows[holds]), (node.no, rows[~holds])]
            else:
                found[rows] = (node + self._prior) / (node + self._prior).sum()
        return found

    def copy(self, *, frozen: bool = False) -> MeasureBasedModel:
        """The model itself, since predicting does not change it."""
        return self

    def _nodes(self, node: _Test | Floats, place: int) -> Iterator[Node]:
        """The nodes of a subtree, in preorder. `place` is the number of the nodes before them."""
        if not isinstance(node, _Test):
            label, rows = self.labels[int(node.argmax())], float(node.sum())
            errors = rows - float(node.max())
            counts = trimmed(rows, 2) + (f"/{trimmed(errors, 2)}" if errors > 1e-9 else "")
            yield Node(f"{label} ({counts})", prediction=label, rows=rows, errors=errors)
            return
        yield Node(node.plane.subject(self._features))
        count = 1
        for side, child in ((True, node.yes), (False, node.no)):
            branch = node.plane.outcome(self._features, side)
            if node.met_missing and node.plane.takes_missing == side and branch != "is missing":
                branch += " or missing"
            first, *others = self._nodes(child, place + count)
            yield from (replace(first, parent=place, branch=branch), *others)
            count += 1 + len(others)

    def graph(self) -> Tree:
        """The model as a tree, in which each plane is a test with two branches."""
        return Tree(tuple(self._nodes(self._root, 0)))

    def size(self) -> dict[str, float]:
        """The numbers of leaves, nodes and rules. Each leaf is one rule."""
        tree = self.graph()
        leaves = float(len(tree.leaves))
        return {"leaves": leaves, "nodes": float(len(tree.nodes)), "rules": leaves}

    @property
    def rules(self) -> list[str]:
        """A rule for each leaf. Every point meets exactly one, so their order does not matter."""
        tree, rules = self.graph(), []
        for leaf in tree.leaves:
            conditions: list[str] = []
            node = leaf
            while node.parent is not None:
                conditions.insert(0, f"({tree.nodes[node.parent].label} {node.branch})")
                node = tree.nodes[node.parent]
            rules.append(f"{' and '.join(conditions) or 'Always'} => {leaf.label}")
        return rules

    def __str__(self) -> str:
        rules = self.rules
        lines = [f"{self.label} rules", "", *rules, "", f"Number of planes: {len(rules) - 1}"]
        if (found := self.components) and self.mdmf is not None:
            lines.append(
                f"MDMF by the {self.method} method: {fixed(self.mdmf, 3)} (subset fit "
                f"{fixed(found.subset_fit, 3)}, similarity {fixed(found.similarity, 3)}, "
                f"simplicity {fixed(found.simplicity, 3)})"
            )
        return "\n".join([*lines, ""])
