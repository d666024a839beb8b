"""Finds the few attributes of a wide table that a model looks at, so that only they are probed.

Two points that agree on the attributes found so far, and get different probabilities, betray one
more. Halving the attributes in which they differ finds it in a logarithmic number of probes.
"""

from __future__ import annotations

import copy

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.probing import Prober, in_pieces
from classeval_weka.measures.measure_function.space import Space
from classeval_weka.support.arrays import Bools, Floats, Ints

_NARROW = 40
"""The most attributes at which all are probed."""
_MOST_FOUND = 256
_PAIRS, _CLEAN_ROUNDS = 128, 32
"""The search ends once so many rounds in a row, each of so many pairs, have betrayed nothing."""
_TRACED = 32
"""The pairs of a round that are followed up."""


class NarrowedModel(Model):
    """A model of some attributes alone. The others keep the values that `filler` has."""

    def __init__(self, model: Model, data: Dataset, axes: Ints, filler: Floats) -> None:
        super().__init__(data, model.label)
        self._model, self._axes, self._filler = model, axes, filler

    def _widened(self, points: Floats) -> Floats:
        wide = np.tile(self._filler, (len(points), 1))
        wide[:, self._axes] = points
        return wide

    def classify(self, points: Floats) -> Ints:
        pieces = in_pieces(points, len(self._filler))
        return np.concatenate([self._model.classify(self._widened(piece)) for piece in pieces])

    def _probabilities(self, points: Floats) -> Floats:
        pieces = in_pieces(points, len(self._filler))
        return np.concatenate([self._model._probabilities(self._widened(p)) for p in pieces])

    def copy(self, *, frozen: bool = False) -> NarrowedModel:
        twin = copy.copy(self)
        twin._model = self._model.copy(frozen=frozen)
        return twin


class _Screening:
    def __init__(self, prober: Prober, space: Space, points: Floats) -> None:
        self.prober, self.space, self.points = prober, space, points
        self.found = np.zeros(space.width, bool)
        self.random = np.random.default_rng(1)

    def differ(self, probes: Floats, expected: Floats) -> Bools:
        answers = self.prober.probabilities(probes)
        return np.logical_not(np.isclose(answers, expected, 0, 1e-9, equal_nan=True).all(axis=1))

    def trace(self, firsts: Floats, seconds: Floats) -> bool:
        """Marks an attribute for some of the pairs that differ. False if none does."""
        seconds = np.where(self.found, firsts, seconds)
        expected = self.prober.probabilities(firsts)
        pairs = np.flatnonzero(self.differ(seconds, expected))[:_TRACED]
        if not len(pairs):
            return False
        firsts, seconds, expected = firsts[pairs], seconds[pairs], expected[pairs]
        width = self.space.width
        # Each pair starts from another attribute, so that they do not all find the same.
        starts = self.random.integers(width, size=len(pairs))
        turns = (np.arange(width) - starts[:, None]) % width
        low, high = np.zeros(len(pairs), int), np.full(len(pairs), width)
        while (high - low > 1).any():
            middle = (low + high) // 2
            changed = self.differ(np.where(turns < middle[:, None], seconds, firsts), expected)
            low, high = np.where(changed, low, middle), np.where(changed, middle, high)
        axes = (low + starts) % width
        # Only a model that answers one point in two ways can betray an attribute twice.
        self.found[slice(None) if self.found[axes].all() else axes] = True
        return True

    def drawn(self, at_corners: bool) -> Floats:
        unit = self.random.random((_PAIRS, self.space.width))
        return self.space.from_unit_cube(np.where(unit < 0.5, 0, 1 - 1e-12) if at_corners else unit)

    def one_round(self, number: int) -> bool:
        """Rows reach the small regions, and the box's corners pass every threshold."""
        if number % 2:
            firsts = self.drawn(at_corners=False)
        else:
            firsts = self.points[self.random.integers(len(self.points), size=_PAIRS)]
        return self.trace(firsts, self.drawn(at_corners=number % 4 < 3))

    def rows_need_more(self) -> bool:
        """Whether some row's probabilities change when the first row fills the other attributes."""
        pieces = in_pieces(self.points, self.space.width)
        return any(self.trace(piece, self.points[:1]) for piece in pieces)

    def run(self) -> Ints | None:
        number = clean = 0
        while self.found.sum() <= min(_MOST_FOUND, self.space.width // 2):
            if clean == _CLEAN_ROUNDS and not self.rows_need_more():
                return np.flatnonzero(self.found)
            clean = 0 if clean == _CLEAN_ROUNDS or self.one_round(number) else clean + 1
            number += 1
        return None


def narrowed(model: Model, data: Dataset) -> tuple[Model, Dataset, int]:
    """The model and the data without the attributes that it ignores, and the number of probes."""
    if len(data.features) <= _NARROW:
        return model, data, 0
    prober, points = Prober(model.copy(frozen=True)), data.X
    axes = _Screening(prober, Space(data), points).run()
    if axes is None:
        return model, data, prober.queries
    axes = axes if len(axes) else np.arange(1)
    features = data.features
    attributes = (*(features[axis] for axis in axes), data.class_attribute)
    slim = Dataset(attributes, np.column_stack([points[:, axes], data.y]))
    return NarrowedModel(model, slim, axes, points[0]), slim, prober.queries
