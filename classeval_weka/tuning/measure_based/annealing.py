"""Simulated annealing over trees of planes (Kirkpatrick, Gelatt and Vecchi 1983)."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from classeval_weka.support import events
from classeval_weka.tuning.measure_based.cells import Cell
from classeval_weka.tuning.measure_based.ground import Ground
from classeval_weka.tuning.measure_based.partition import Fork, Leaf, Part, grafted, parted
from classeval_weka.tuning.measure_based.proposals import Proposer

_HOTTEST, _COLDEST = 0.01, 0.0002
"""The first and last temperature.

A loss of this share of the score's scale is accepted about one time in three.
"""
_ROUNDS = 4
"""Each round begins from the best tree so far, and the cooling goes on through all."""
_DEEPEST = 30
_TIE_BREAK = 1e-4
"""The price of each attribute in a plane. Of two trees that all but tie, the shorter wins."""


class Annealing:
    """A search by simulated annealing.

    `score` is what to maximise, and `scale` roughly how much it can vary.
    """

    def __init__(
        self,
        ground: Ground,
        score: Callable[[Part], float],
        *,
        scale: float,
        random: np.random.Generator,
        oblique: bool,
        max_planes: int,
    ) -> None:
        self.ground, self.score, self.scale = ground, score, scale
        self.random, self.max_planes = random, max_planes
        self.proposer = Proposer(ground, random, oblique)

    def run(self, iterations: int) -> Part:
        """The best tree that was met. The first is the simplest: one class everywhere."""
        best: Part = Leaf(Cell.whole(self.ground))
        best_value = self._value(best)
        if not self.proposer.axes:
            return best
        for stretch in np.array_split(np.arange(iterations), _ROUNDS):
            tree, value = best, best_value
            for step in stretch.tolist():
                events.check_cancelled()
                temperature = self.scale * _HOTTEST * (_COLDEST / _HOTTEST) ** (step / iterations)
                candidate = grafted(tree, self._moved(tree))
                new_value = self._value(candidate)
                if new_value - value >= temperature * math.log(1 - self.random.random()):
                    tree, value = candidate, new_value
                    if value > best_value:
                        best, best_value = tree, value
        return best

    def _value(self, tree: Part) -> float:
        is_too_deep = any(len(leaf.cell.path) > _DEEPEST for leaf in tree.leaves)
        if is_too_deep or len(tree.forks) > self.max_planes:
            return -math.inf
        terms = sum(len(fork.plane.axes) for fork in tree.forks)
        return self.score(tree) - _TIE_BREAK * self.scale * terms

    def _moved(self, tree: Part) -> Part:
        """A new part for one of the tree's cells."""
        chance = self.random.random()
        if isinstance(tree, Leaf) or chance < 0.25:
            return self._grown(self._impure_leaf(tree).cell, self._depth())
        fork = tree.forks[self.random.integers(len(tree.forks))]
        if chance < 0.65:
            return self._with_plane_changed(fork)
        if chance < 0.8:
            return self._without_plane(fork)
        if chance < 0.95:
            return self._with_new_plane(fork)
        return self._grown(fork.cell, self._depth())

    def _depth(self) -> int:
        """One plane often loses what two or three together would gain."""
        return int(self.random.choice([1, 1, 1, 2, 2, 3]))

    def _impure_leaf(self, tree: Part) -> Leaf:
        """A random leaf, each as likely as it has errors."""
        errors = np.array([x.cell.counts.sum() - x.cell.counts[x.label] for x in tree.leaves])
        chances = errors / errors.sum() if errors.sum() > 0 else None
        return tree.leaves[self.random.choice(len(errors), p=chances)]

    def _grown(self, cell: Cell, depth: int) -> Part:
        is_mixed = np.count_nonzero(cell.counts) > 1
        plane = self.proposer.new_plane(cell) if depth and is_mixed else None
        further = partial(self._grown, depth=depth - 1)
        return Leaf(cell) if plane is None else parted(cell, plane, further, further)

    def _with_plane_changed(self, fork: Fork) -> Part:
        plane, is_reversed = self.proposer.changed(fork.cell, fork.plane)
        yes, no = (fork.no, fork.yes) if is_reversed else (fork.yes, fork.no)
        return parted(fork.cell, plane, yes.moved_to, no.moved_to)

    def _without_plane(self, fork: Fork) -> Part:
        """The planes of one side take over the whole cell."""
        return (fork.yes if self.random.random() < 0.5 else fork.no).moved_to(fork.cell)

    def _with_new_plane(self, fork: Fork) -> Part:
        """A fork with a new plane in place of its own, or above it to cut a new leaf off."""
        plane = self.proposer.new_plane(fork.cell)
        if plane is None:
            return fork
        is_above = self.random.random() < 0.4
        fillers = [fork.moved_to, Leaf] if is_above else [fork.yes.moved_to, fork.no.moved_to]
        first = int(self.random.integers(2))
        return parted(fork.cell, plane, fillers[first], fillers[1 - first])
