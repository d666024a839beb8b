"""Kept predictions, from which most measures are computed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classeval_weka.errors import UsageError, listing, suggestion
from classeval_weka.learners.base import most_probable
from classeval_weka.support.arrays import Floats, Ints, floats, ratios, running_sum


def baseline(y: Floats, weights: Floats, labels: int) -> Floats:
    """What WEKA's relative errors compare with: smoothed class shares, or the mean."""
    y, weights = y[~np.isnan(y)], weights[~np.isnan(y)]
    if not labels:
        return ratios([running_sum(y * weights)], running_sum(weights))
    counts = np.ones(labels)
    np.add.at(counts, y.astype(int), weights)
    return ratios(counts, running_sum(np.concatenate([[labels], weights])))


@dataclass(frozen=True, eq=False)
class Predictions:
    """One entry for each time a row was tested. A numeric class has no labels and one column."""

    labels: tuple[str, ...]
    rows: Ints
    actual: Floats
    weights: Floats
    probabilities: Floats
    baselines: Floats
    """For each entry, the baseline of the training set behind it."""

    @classmethod
    def pooled(cls, parts: Sequence[Predictions]) -> Predictions:
        names = ("rows", "actual", "weights", "probabilities", "baselines")
        arrays = (np.concatenate([getattr(part, name) for part in parts]) for name in names)
        return cls(parts[0].labels, *arrays)

    @cached_property
    def predicted(self) -> Floats:
        """A label's position or a number; NaN where the model declined."""
        if not self.labels:
            return self.probabilities[:, 0]
        chosen = most_probable(self.probabilities)
        return np.where(chosen < 0, np.nan, chosen)

    @cached_property
    def total(self) -> float:
        """The weight of the entries that have a class."""
        return running_sum(self.weights[~np.isnan(self.actual)])

    @property
    def correct(self) -> float:
        return running_sum(self.weights[self.actual == self.predicted])

    @cached_property
    def scored(self) -> Predictions:
        """The entries that have both a class and a prediction."""
        keep = ~np.isnan(self.actual) & ~np.isnan(self.predicted)
        if keep.all():
            return self
        arrays = (self.actual, self.weights, self.probabilities, self.baselines)
        return Predictions(self.labels, self.rows[keep], *(array[keep] for array in arrays))

    @cached_property
    def confusion(self) -> Floats:
        """Sums of weights: a row for each actual label, a column for each predicted one."""
        scored, size = self.scored, len(self.labels)
        cells = (scored.actual * size + scored.predicted).astype(int)
        return floats(np.bincount(cells, scored.weights, size * size)).reshape(size, size)

    @property
    def targets(self) -> Floats:
        """What perfect probabilities would be."""
        column = self.actual[:, None]
        return floats(column == np.arange(len(self.labels))) if self.labels else column

    def of_actual(self, matrix: Floats) -> Floats:
        return floats(matrix[np.arange(len(self.actual)), self.actual.astype(int)])

    def position(self, label: str) -> int:
        return label_position(self.labels, label)


def label_position(labels: Sequence[str], label: str) -> int:
    """The label's place among the labels, or a UsageError that lists them."""
    if label not in labels:
        hint = suggestion(label, labels)
        raise UsageError(f"The class has no label {label!r}.{hint} It has: {listing(labels)}.")
    return labels.index(label)
