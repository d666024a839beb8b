"""A tree of planes laid over the training rows, and its MDMF worked out from its geometry.

A tree never changes. A move builds a new one that shares all untouched parts, and with them
whatever those have worked out.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from classeval_weka.measures.measure_function.components import Components
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.tuning.measure_based.cells import Cell
from classeval_weka.tuning.measure_based.faces import Face, Sample
from classeval_weka.tuning.measure_based.planes import Plane


@dataclass(frozen=True, eq=False)
class Leaf:
    """A cell that predicts its commonest class."""

    cell: Cell
    simplicity = 0.0

    @cached_property
    def label(self) -> int:
        return int(self.cell.counts.argmax())

    @property
    def leaves(self) -> tuple[Leaf, ...]:
        return (self,)

    @property
    def forks(self) -> tuple[Fork, ...]:
        return ()

    def labels(self, points: Sample) -> Ints | int:
        return self.label

    def moved_to(self, cell: Cell) -> Part:
        return Leaf(cell)


@dataclass(frozen=True, eq=False)
class Fork:
    """A cell that a plane parts in two."""

    cell: Cell
    plane: Plane
    face: Face
    yes: Part
    no: Part

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        return self.yes.leaves + self.no.leaves

    @cached_property
    def forks(self) -> tuple[Fork, ...]:
        return (self, *self.yes.forks, *self.no.forks)

    def labels(self, points: Sample) -> Ints | int:
        """The class of each of some points within the cell."""
        if self not in points.labels:
            holds = self.plane.holds(points.column)
            points.labels[self] = np.where(holds, self.yes.labels(points), self.no.labels(points))
        return points.labels[self]

    @cached_property
    def simplicity(self) -> float:
        """The fork's share of MDMF's simplicity.

        A plane is a border only where the classes on its two sides differ.
        """
        differ = self.yes.labels(self.face.yes) != self.no.labels(self.face.no)
        return float((self.face.weights * differ).sum()) + self.yes.simplicity + self.no.simplicity

    def moved_to(self, cell: Cell) -> Part:
        """The fork's planes in another cell."""
        return parted(cell, self.plane, self.yes.moved_to, self.no.moved_to)


Part: TypeAlias = Leaf | Fork
Filler: TypeAlias = Callable[[Cell], Part]


def _are_alike(yes: Part, no: Part) -> bool:
    return isinstance(yes, Leaf) and isinstance(no, Leaf) and yes.label == no.label


def parted(cell: Cell, plane: Plane, fill_yes: Filler = Leaf, fill_no: Filler = Leaf) -> Part:
    """A cell parted by a plane.

    The plane is left out if one side has no row, or if it parts a class from itself.
    """
    holds = plane.holds(cell.column)
    if holds.all() or not holds.any():
        return fill_yes(cell) if holds.any() else fill_no(cell)
    yes = fill_yes(cell.side(plane, True, cell.rows[holds]))
    no = fill_no(cell.side(plane, False, cell.rows[~holds]))
    return Leaf(cell) if _are_alike(yes, no) else Fork(cell, plane, Face(cell, plane), yes, no)


def grafted(tree: Part, part: Part) -> Part:
    """The tree with `part` in the place of the one that has its cell."""
    depth = len(tree.cell.path)
    if isinstance(tree, Leaf) or depth == len(part.cell.path):
        return part
    if part.cell.path[depth]:
        fork = replace(tree, yes=grafted(tree.yes, part))
    else:
        fork = replace(tree, no=grafted(tree.no, part))
    return Leaf(tree.cell) if _are_alike(fork.yes, fork.no) else fork


def border_distances(tree: Part, predicted: Ints) -> Floats:
    """The distance from each row to the nearest leaf of another class."""
    distances = floats([leaf.cell.distances for leaf in tree.leaves])
    distances[np.array([leaf.label for leaf in tree.leaves])[:, None] == predicted] = np.inf
    return floats(distances.min(axis=0))


def components_of(tree: Part) -> Components:
    """What probing the tree would find, without one probe."""
    ground = tree.cell.ground
    predicted = np.empty_like(ground.y)
    for leaf in tree.leaves:
        predicted[leaf.cell.rows] = leaf.label
    right = predicted == ground.y
    earned = ground.shares * ground.earned(border_distances(tree, predicted))
    return Components(
        subset_fit=float(ground.weights[right].sum() / ground.weights.sum()),
        simi1=float(earned[right].sum()),
        simi2=0.0 - float(earned[~right].sum()),
        simplicity=tree.simplicity,
    )
