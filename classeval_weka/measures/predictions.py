"""The predictions that are kept, from which most measures are computed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from classeval_weka.errors import UsageError, listing, suggestion
from classeval_weka.learners.cutoff import Cutoff, most_probable
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratio, ratios, running_sum


def baseline(y: Floats, weights: Floats, labels: int) -> Floats:
    """What WEKA's relative errors compare with: smoothed class shares, or the mean."""
    if (is_missing := np.isnan(y)).any():
        y, weights = y[~is_missing], weights[~is_missing]
    if not labels:
        return ratios([running_sum(y * weights)], running_sum(weights))
    if (weights == 1).all():
        return ratios(np.bincount(y.astype(int), minlength=labels) + 1, labels + len(y))
    counts = np.ones(labels)
    np.add.at(counts, y.astype(int), weights)
    return ratios(counts, running_sum(np.concatenate([[labels], weights])))


@dataclass(frozen=True, eq=False)
class _Repeated:
    """A matrix whose rows are all among a few: those of `table`, at `places`."""

    table: Floats
    places: Ints

    @classmethod
    def of(cls, matrix: Floats | _Repeated) -> _Repeated:
        if isinstance(matrix, _Repeated):
            return matrix
        if matrix.strides[0] == 0:
            return cls(matrix[:1], np.zeros(len(matrix), np.int32))
        return cls(matrix, np.arange(len(matrix), dtype=np.int32))

    @classmethod
    def joined(cls, parts: Sequence[_Repeated]) -> _Repeated:
        starts = accumulate((len(part.table) for part in parts), initial=0)
        places = [part.places + start for part, start in zip(parts, starts, strict=False)]
        return cls(np.concatenate([part.table for part in parts]), np.concatenate(places))

    def __getitem__(self, entries: Ints | Bools | slice) -> _Repeated:
        return _Repeated(self.table, self.places[entries])


class _Baselines:
    """The field `baselines`. Pooled, it keeps one row a split, and writes them out when read."""

    def __get__(self, owner: Predictions | None, kind: type) -> Floats:
        if owner is None:
            raise AttributeError("The field has no default.")
        kept: Floats | _Repeated = vars(owner)["baselines"]
        return kept.table[kept.places] if isinstance(kept, _Repeated) else kept

    def __set__(self, owner: Predictions, value: Floats | _Repeated) -> None:
        vars(owner)["baselines"] = value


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
    baselines: _Baselines = _Baselines()
    """The baseline of the training set behind each entry."""
    decided: Floats | None = None
    """Each entry's label by a threshold, where the learner has one."""

    @classmethod
    def pooled(cls, parts: Iterable[Predictions]) -> Predictions:
        """The entries of all the parts, in their order. There must be one part or more."""
        # The parts may come one by one, and a bytearray grows without a second copy of them all.
        stream, entries, baselines, decided = bytearray(), [], [], []
        for part in parts:
            stream += floats(part.probabilities).tobytes()
            entries.append((part.rows, part.actual, part.weights))
            baselines.append(_Repeated.of(part._kept_baselines))
            decided.append(part.decided)
        rows, actual, weights = map(np.concatenate, zip(*entries, strict=True))
        probabilities = np.frombuffer(stream).reshape(-1, part.probabilities.shape[1])
        whole = cls(part.labels, rows, actual, weights, probabilities, _Repeated.joined(baselines))
        if all(labels is None for labels in decided):
            return whole
        ends = np.cumsum([len(entry[0]) for entry in entries])
        pairs = zip(decided, np.split(whole.predicted, ends[:-1]), strict=True)
        return whole._with(np.concatenate([plain if own is None else own for own, plain in pairs]))

    @property
    def _kept_baselines(self) -> Floats | _Repeated:
        kept: Floats | _Repeated = vars(self)["baselines"]
        return kept

    def _with(self, decided: Floats | None) -> Predictions:
        return replace(self, baselines=self._kept_baselines, decided=decided)

    def under(self, cutoff: Cutoff | None) -> Predictions:
        """The predictions as `cutoff` decides them; by the most probable label if None."""
        if cutoff is None:
            return self if self.decided is None else self._with(None)
        chosen = cutoff.decide(self.probabilities, self.labels)
        return self._with(np.where(chosen < 0, np.nan, chosen))

    def _predicting(self, probabilities: Floats) -> Predictions:
        kept = self._kept_baselines
        return replace(self, probabilities=probabilities, baselines=kept, decided=None)

    @property
    def guessed(self) -> Predictions:
        """What ZeroR predicts for the same entries: its training set's class shares, or mean."""
        return self._predicting(self.baselines)

    @property
    def perfect(self) -> Predictions:
        """A copy in which each entry is predicted rightly and with certainty."""
        return self._predicting(self.targets)

    def always(self, output: Floats) -> Predictions:
        """A copy in which every entry is given one row of probabilities, or one number."""
        return self._predicting(np.broadcast_to(output, self.probabilities.shape))

    def take(self, entries: Ints | Bools | slice) -> Predictions:
        """Some of the entries, chosen as from a NumPy array."""
        return Predictions(
            self.labels,
            self.rows[entries],
            self.actual[entries],
            self.weights[entries],
            self.probabilities[entries],
            self._kept_baselines[entries],
            None if self.decided is None else self.decided[entries],
        )

    @cached_property
    def labelled(self) -> Predictions:
        """The entries that have a class."""
        keep = ~np.isnan(self.actual)
        return self if keep.all() else self.take(keep)

    @cached_property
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
    def class_weights(self) -> Floats:
        """The weight of each actual label's entries."""
        known = self.labelled
        return floats(np.bincount(known.actual.astype(int), known.weights, len(self.labels)))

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
        """The cell in each row of the matrix that stands under that entry's actual label."""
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
