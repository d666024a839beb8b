"""Kept predictions, from which most measures are computed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from classeval_weka.errors import UsageError, listing, suggestion
from classeval_weka.learners.cutoff import Cutoff, most_probable
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratio, ratios, running_sum

_ARRAYS = ("rows", "actual", "weights", "probabilities", "baselines")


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
    """What a Measure scores: arrays with one entry for each time a row was tested.

    `rows` counts the data's rows from 0. `actual` is a position in `labels`, or NaN for a row
    without a class, and `probabilities` has a column for each label. A numeric class has no labels,
    and its one column holds the predicted numbers.
    """

    labels: tuple[str, ...]
    rows: Ints
    actual: Floats
    weights: Floats
    probabilities: Floats
    baselines: Floats
    """For each entry, the baseline of the training set behind it."""
    decided: Floats | None = None
    """Each entry's label by a threshold, where the learner has one."""

    @classmethod
    def pooled(cls, parts: Sequence[Predictions]) -> Predictions:
        """The entries of all the parts, in their order."""
        arrays = (np.concatenate([getattr(part, name) for part in parts]) for name in _ARRAYS)
        if all(part.decided is None for part in parts):
            return cls(parts[0].labels, *arrays)
        decided = np.concatenate([part.predicted for part in parts])
        return replace(cls(parts[0].labels, *arrays), decided=decided)

    def under(self, cutoff: Cutoff | None) -> Predictions:
        """The same probabilities, decided by that threshold; by the most probable label if None."""
        if cutoff is None:
            return self if self.decided is None else replace(self, decided=None)
        chosen = cutoff.decide(self.probabilities, self.labels)
        return replace(self, decided=np.where(chosen < 0, np.nan, chosen))

    def take(self, entries: Ints | Bools | slice) -> Predictions:
        """Some of the entries, chosen as from a NumPy array."""
        taken = {name: getattr(self, name)[entries] for name in _ARRAYS}
        decided = None if self.decided is None else self.decided[entries]
        return Predictions(self.labels, **taken, decided=decided)

    @cached_property
    def labelled(self) -> Predictions:
        """The entries that have a class."""
        keep = ~np.isnan(self.actual)
        return self if keep.all() else self.take(keep)

    @property
    def repeats(self) -> float:
        """How often a tested row was tested, on average."""
        return ratio(len(self.rows), len(np.unique(self.rows)))

    @cached_property
    def predicted(self) -> Floats:
        """A label's position or a number; NaN where the model declined."""
        if self.decided is not None:
            return self.decided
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
        """The weight of the entries that are predicted rightly."""
        return running_sum(self.weights[self.actual == self.predicted])

    @cached_property
    def scored(self) -> Predictions:
        """The entries that have both a class and a prediction."""
        keep = ~np.isnan(self.actual) & ~np.isnan(self.predicted)
        return self if keep.all() else self.take(keep)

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
        """From each row of the matrix, the column of that entry's actual label."""
        return floats(matrix[np.arange(len(self.actual)), self.actual.astype(int)])

    def position(self, label: str) -> int:
        """The label's column in `probabilities`."""
        return label_position(self.labels, label)


def label_position(labels: Sequence[str], label: str) -> int:
    """The label's place among the labels, or a UsageError that lists them."""
    if label not in labels:
        hint = suggestion(label, labels)
        raise UsageError(f"The class has no label {label!r}.{hint} It has: {listing(labels)}.")
    return labels.index(label)
