"""Shapley values: what each column adds to a prediction, averaged over the orders of the columns.

A column that is not yet known takes its value from a row of the background.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from classeval_weka.questions.predict.background import Background
from classeval_weka.support.arrays import Floats, Ints, floats

Function: TypeAlias = Callable[[Floats], Floats]
"""Gives one number for each point."""
_CALL_CELLS = 100_000
"""The values in one call of the model. Larger arrays swell Java's heap."""
_EXACT_POINTS_A_SAMPLE = 64


class Shapley(ABC):
    """A way to share out the difference between a point's prediction and the background's."""

    def __init__(self, background: Background) -> None:
        self.background = background
        self.width = background.points.shape[1]

    def _in_pieces(
        self, function: Function, count: int, points: Callable[[Ints], Floats]
    ) -> Floats:
        size = max(1, _CALL_CELLS // self.width)
        pieces = (np.arange(start, min(start + size, count)) for start in range(0, count, size))
        return np.concatenate([np.empty(0), *(function(points(piece)) for piece in pieces)])

    @abstractmethod
    def effects(self, function: Function, point: Floats, starts: Floats) -> Floats:
        """Each column's value. `starts` holds the function of each background point."""


class Enumerated(Shapley):
    """The exact values, from every subset of the columns."""

    def __init__(self, background: Background) -> None:
        super().__init__(background)
        self._subsets = np.arange(2**self.width)
        self._is_known = (self._subsets[:, None] >> np.arange(self.width) & 1).astype(bool)
        sizes = range(self.width)
        self._shares = floats([1 / self.width / math.comb(self.width - 1, n) for n in sizes])

    def effects(self, function: Function, point: Floats, starts: Floats) -> Floats:
        others = self.background.points

        def points(places: Ints) -> Floats:
            subsets, rows = np.divmod(places, len(others))
            return np.where(self._is_known[subsets], point, others[rows])

        values = self._in_pieces(function, len(self._subsets) * len(others), points)
        values = values.reshape(len(self._subsets), len(others))
        effects = np.empty(self.width)
        for column in range(self.width):
            without = self._subsets[~self._is_known[:, column]]
            gains = (values[without + 2**column] - values[without]) @ self.background.weights
            effects[column] = gains @ self._shares[self._is_known[without].sum(axis=1)]
        return effects


class Sampled(Shapley):
    """Estimates from random orders, each taken forwards and backwards.

    A walk leads from a background point to the row, a column at a time, so its gains add up. The
    two directions together are exact wherever no more than two columns act jointly.
    """

    def __init__(self, background: Background, samples: int, seed: int) -> None:
        super().__init__(background)
        counts = np.ceil(background.weights * samples - 1e-9).astype(int).clip(1)
        rows = np.repeat(np.arange(len(counts)), counts)
        columns = np.tile(np.arange(self.width), (len(rows), 1))
        orders = np.random.default_rng([seed, 1]).permuted(columns, axis=1)
        self._rows = np.tile(rows, 2)
        self._orders = np.vstack([orders, orders[:, ::-1]])
        self._ranks = self._orders.argsort(axis=1)
        self._weights = (background.weights / counts / 2)[self._rows]

    def effects(self, function: Function, point: Floats, starts: Floats) -> Floats:
        others = self.background.points[self._rows]
        differs = (others != point) & ~(np.isnan(others) & np.isnan(point))
        # A step to the value that the point has already needs no prediction.
        walks, steps = np.nonzero(np.take_along_axis(differs, self._orders, axis=1))

        def points(places: Ints) -> Floats:
            own = walks[places]
            return np.where(self._ranks[own] <= steps[places, None], point, others[own])

        after = self._in_pieces(function, len(walks), points)
        is_first = np.diff(walks, prepend=-1) > 0
        before = np.where(is_first, starts[self._rows[walks]], np.roll(after, 1))
        gains = (after - before) * self._weights[walks]
        return floats(np.bincount(self._orders[walks, steps], gains, self.width))


def shapley_for(background: Background, samples: int, seed: int) -> Shapley:
    """The exact way if the columns are few, and otherwise the sampled one."""
    count, width = background.points.shape
    if 2**width * count <= _EXACT_POINTS_A_SAMPLE * samples:
        return Enumerated(background)
    return Sampled(background, samples, seed)
