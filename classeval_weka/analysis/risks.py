"""One label's probabilities beside what happened, and how much they can tell."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classeval_weka.analysis.decision import Estimate
from classeval_weka.analysis.evidence import NO_INTERVAL, Evidence, Interval
from classeval_weka.measures import intervals
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratio, ratios

UNDEFINED = Estimate(math.nan, NO_INTERVAL)
_FEWEST_GROUPS = 5


def _numbered(values: Ints) -> Ints:
    return (np.cumsum(np.bincount(values) > 0) - 1)[values]


@dataclass(frozen=True, eq=False)
class Risks:
    """The predictions of one label. A row of that label is an *event*.

    A *unit* is what varies independently: a row with all its repeats, a group, or a block in time.
    """

    label: str
    entries: Predictions
    evidence: Evidence

    @classmethod
    def of(cls, entries: Predictions, label: str, evidence: Evidence) -> Risks:
        """The risks of the entries that have a class, a prediction and a weight."""
        scored = entries.scored
        has_weight = scored.weights > 0
        return cls(label, scored if has_weight.all() else scored.take(has_weight), evidence)

    def take(self, chosen: Bools | Ints) -> Risks:
        """Some of the entries."""
        return Risks(self.label, self.entries.take(chosen), self.evidence)

    def __len__(self) -> int:
        return len(self.entries.rows)

    @cached_property
    def values(self) -> Floats:
        """The risk of each entry."""
        return np.clip(self.entries.probabilities[:, self.entries.position(self.label)], 0, 1)

    @cached_property
    def logits(self) -> Floats:
        """The logit of each risk. Where a risk rounds to 1, the other labels may still tell it."""
        rest = np.delete(self.entries.probabilities, self.entries.position(self.label), axis=1)
        with np.errstate(divide="ignore"):
            return floats(np.log(self.values) - np.log(np.maximum(rest.sum(axis=1), 0)))

    @cached_property
    def is_event(self) -> Bools:
        """Whether each entry has the label."""
        return np.asarray(self.entries.actual == self.entries.position(self.label))

    @cached_property
    def weights(self) -> Floats:
        """The entries' weights, which add up to 1."""
        return ratios(self.entries.weights, self.entries.weights.sum())

    @property
    def observed(self) -> float:
        """The share of events."""
        return min(ratio(self.weights[self.is_event].sum(), self.weights.sum()), 1.0)

    @property
    def expected(self) -> float:
        """The mean risk."""
        return ratio(self.weights @ self.values, self.weights.sum())

    def count(self, among: Bools | slice = slice(None)) -> int:
        """The number of distinct rows behind some of the entries, or all."""
        return int(np.count_nonzero(np.bincount(self.entries.rows[among])))

    @cached_property
    def _rows(self) -> Ints:
        return _numbered(self.entries.rows)

    @cached_property
    def _units(self) -> Ints:
        units = self.evidence.units
        return self._rows if units is None else _numbered(units[self.entries.rows])

    @cached_property
    def _unit_weights(self) -> Floats:
        return floats(np.bincount(self._units, self.weights))

    @cached_property
    def squared_weights(self) -> Floats:
        """What each entry's variance adds to that of a mean, if only a row's repeats are alike."""
        return floats(self.weights * np.bincount(self._rows, self.weights)[self._rows])

    @property
    def has_intervals(self) -> bool:
        """Whether any interval can hold."""
        return not self.evidence.obstacle and len(self._unit_weights) > 1

    def spread(self, pulls: Floats) -> Floats:
        """The covariance of a weighted mean over units, from a row of deviations for each entry."""
        sums = np.array([np.bincount(self._units, self.weights * each) for each in pulls.T])
        count = sums.shape[1]
        return floats(sums @ sums.T * count / max(count - 1, 1))

    @cached_property
    def _rarer_units(self) -> int:
        """The units with an event, or those with another row if they are fewer."""
        sides = (self.is_event, ~self.is_event)
        return min(int(np.count_nonzero(np.bincount(self._units[side]))) for side in sides)

    def reach(self, variance: Floats) -> Floats:
        """How far an interval reaches either way, from the variance that one fixed model has.

        Student's t allows for few units with events, or few without.
        """
        if not self.has_intervals or self._rarer_units < 2:
            return variance * math.nan
        t = intervals.t_quantile(0.95, self._rarer_units - 1)
        return floats(t * np.sqrt(variance * self.evidence.overlap.row_factor))

    @cached_property
    def _discount(self) -> float:
        """The factor on a count of rows, for the overlap of the splits and for few units."""
        units = len(self._unit_weights)
        if self.evidence.units is not None:
            # How much groups differ rests on those of the rarer side.
            units = min(units, max(self._rarer_units, _FEWEST_GROUPS))
        t = intervals.t_quantile(0.95, units - 1)
        return (intervals.normal_quantile(0.95) / t) ** 2 / self.evidence.overlap.row_factor

    def _variance(self, each: Floats) -> float:
        return float(self.spread((each - self.weights @ each)[:, None])[0, 0])

    def rows_worth(self, each: Floats) -> float:
        """How many independent rows would tell as much about the mean of a value of each entry."""
        if not self.has_intervals:
            return math.nan
        rows = 1 / self.squared_weights.sum()
        if self.evidence.units is not None:
            among_rows = float(self.weights @ (each - self.weights @ each) ** 2)
            # Where nothing shows how alike the rows of a unit are, each unit counts once.
            once = intervals.effective_size(self._unit_weights)
            rows = min(rows, ratio(among_rows, self._variance(each))) if np.ptp(each) else once
        return float(rows * self._discount)

    def around_share(self, share: float, each: Floats, least_variance: float = 0.0) -> Interval:
        """Wilson's interval for a share that is as uncertain as the mean of `each`."""
        if not self.has_intervals:
            return NO_INTERVAL
        variance = max(self._variance(each), least_variance)
        rows = intervals.effective_size(self._unit_weights)
        if 0 < share < 1 and variance > 1e-20:
            rows = share * (1 - share) / variance
        return intervals.wilson_interval(share, rows * self._discount)

    @property
    def brier(self) -> Estimate:
        """The mean of (risk - outcome)²."""
        squares = (self.values - self.is_event) ** 2
        value = min(float(self.weights @ squares), 1.0)
        return Estimate(value, self.around_share(value, squares)) if len(self) else UNDEFINED
