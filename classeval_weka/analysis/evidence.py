"""How much the splits of a design can tell about a learner: the basis of every interval.

Splits reuse their rows. A row that is tested again brings nothing new, and the rows that are tested
also train the other splits. docs/error-rates.md has the measured rates of what follows from that.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from classeval_weka.measures import intervals
from classeval_weka.measures.losses import r2
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.ranking import ranking
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Bools, Floats, Ints, ratio, ratios, sample_deviation

Interval: TypeAlias = tuple[float, float]
NO_INTERVAL: Interval = (math.nan, math.nan)
USUAL_FOLDS = 10
_MOST_WIDENING = 3.0
_MOST_FREEDOM = 20
_LUCK_OF_THE_FOLDS = 0.25
"""The share that one repeat's choice of folds adds to the variance, for an unstable learner."""
_FEWEST_BLOCKS = 5
_Z = intervals.normal_quantile(0.95)


@dataclass(frozen=True)
class Overlap:
    """How far the splits of a design reuse the same rows."""

    splits: int
    side_by_side: float
    """How many of its test sets the data holds at once: the folds of one repeat."""
    test_to_train: float
    widening: float = 1.0
    """Models that lack only a few rows each are nearly one model, and hide how the learner varies.
    So beyond ten folds the variance is raised, up to threefold from 30 folds on."""

    @classmethod
    def of(cls, splits: int, side_by_side: float, test_to_train: float) -> Overlap:
        """The overlap of so many splits, with the widening that their size calls for."""
        side_by_side = max(1.0, min(splits, side_by_side))
        widening = min(max(side_by_side / USUAL_FOLDS, 1.0), _MOST_WIDENING)
        return cls(splits, side_by_side, test_to_train, widening)

    @property
    def row_factor(self) -> float:
        """The factor on the variance that independent test rows would give: 2.1 for ten folds.

        As in Nadeau and Bengio's correction, 1 / training rows is added to 1 / tested rows. One
        split tells of one model, so there the training rows may at most double the variance.
        """
        factor = 1 + self.side_by_side * self.test_to_train
        return min(factor, 2.0) if self.splits == 1 else factor * self.widening

    def in_parts(self, parts: int) -> Overlap:
        """The overlap that is left once the splits of each repeat are merged into `parts`."""
        share = parts / self.side_by_side
        return replace(self, side_by_side=parts, test_to_train=self.test_to_train / share)

    def standard_error(self, scores: Floats) -> tuple[float, int]:
        """The standard error of the mean of the splits' scores, and its degrees of freedom.

        Repeats average out the choice of folds, but not the luck of the data set. So the scores
        count as those of one repeat, less the share that is NaN.
        """
        known = scores[~np.isnan(scores)]
        if len(known) < 2:
            return math.nan, 1
        counted = self.side_by_side * len(known) / len(scores)
        repeats = max(1.0, len(scores) / self.side_by_side)
        factor = self.row_factor * (1 + _LUCK_OF_THE_FOLDS / repeats)
        error = sample_deviation(known) * math.sqrt(factor / counted)
        return error, min(len(known) - 1, _MOST_FREEDOM)


def _blocks_in_time(test_sets: list[Ints]) -> Ints:
    """Each row's block of neighbours in time: its fold, or a part of it if the folds are few."""
    in_order = np.concatenate(test_sets)
    blocks = np.zeros(in_order.max(initial=0) + 1, np.int64)
    count = max(len(test_sets), _FEWEST_BLOCKS)
    blocks[in_order] = np.arange(len(in_order)) * count // len(in_order)
    return blocks


def _around(mean: float, reach: float, ends: Interval) -> Interval:
    """Near an end of its range a score is skewed, so the interval leans away from that end."""
    low, high = ends
    if not (reach > 1e-12 * abs(mean) and low < mean < high):
        return NO_INTERVAL
    if math.isfinite(high - low):
        share = (mean - low) / (high - low)
        rows = share * (1 - share) * (_Z * (high - low) / reach) ** 2
        least, most = intervals.wilson_interval(share, rows)
        return low + least * (high - low), low + most * (high - low)
    if math.isfinite(low):
        factor = math.exp(min(reach / (mean - low), 700))
        return low + (mean - low) / factor, low + (mean - low) * factor
    return mean - reach, min(mean + reach, high)


@dataclass(frozen=True, eq=False)
class Evidence:
    """The 95 % intervals that one trial's splits allow. NaN stands where none can hold."""

    overlap: Overlap
    units: Ints | None = None
    """Each row's group, or its block in time, where the rows are not independent."""
    obstacle: str | None = None
    """Why no interval can hold, as a sentence."""
    knows_units: bool = True
    """Whether the results say which rows belong together.

    If not, only the splits' own scores can show it.
    """

    @classmethod
    def of(
        cls, trial: Trial, groups: Ints | None = None, test_to_train: float | None = None
    ) -> Evidence:
        """The evidence of a trial. `groups` has an entry for each row of the data."""
        trial.hold_records()
        sizes, test_sets, repeats = [], [], set()
        for record in trial.each_record():
            sizes.append((record.test_size, record.train_size))
            repeats.add(record.repeat)
            if record.predictions:
                test_sets.append(record.predictions.rows)
        tested, trained = np.sum(sizes, axis=0).tolist()
        if test_to_train is None:
            # A saved model meets all the rows, where a supplied test set follows the training rows.
            is_given = trial.kind == "test" and any(0 in rows for rows in test_sets)
            test_to_train = 0.0 if is_given else ratio(tested, trained)
        if len(test_sets) == len(sizes):
            distinct = len(np.unique(np.concatenate(test_sets)))
            side_by_side = ratio(
                distinct * len(sizes), sum(len(set(r.tolist())) for r in test_sets)
            )
        elif trial.kind == "cv":
            side_by_side = len(sizes) / len(repeats)
        else:
            side_by_side = 1 + ratio(trained, tested)
        overlap = Overlap.of(len(sizes), side_by_side, test_to_train)
        if trial.kind == "train":
            return cls(overlap, obstacle="The training rows say nothing about new rows.")
        if trial.is_grouped and groups is None and len(sizes) == 1:
            return cls(overlap, obstacle="One split does not show how much the groups differ.")
        if trial.is_time_ordered and test_sets:
            return cls(overlap, _blocks_in_time(test_sets))
        may_hide_groups = trial.is_grouped or trial.kind == "other"
        return cls(overlap, groups, knows_units=groups is not None or not may_hide_groups)

    @property
    def pools_too_many_models(self) -> bool:
        """Whether the folds are so many that a pooled ROC area is biased: each model leans away
        from its own few test rows, and these are ranked against those of the other models."""
        return self.overlap.widening >= 2

    def rows_worth(self, entries: Predictions, is_hit: Bools) -> float:
        """How many independent rows would tell as much about the share of hits."""
        if self.obstacle:
            return math.nan
        return intervals.independent_rows(entries, is_hit, self.units) / self.overlap.row_factor

    def _rows_by_spread(self, share: float, of_splits: Floats) -> float:
        """The number of independent rows that the spread of the splits' own shares implies.

        Infinite if they tell nothing.
        """
        error, freedom = self.overlap.standard_error(of_splits)
        if not error > 1e-12:
            return math.inf
        return share * (1 - share) * (_Z / (intervals.t_quantile(0.95, freedom) * error)) ** 2

    def of_mean(self, scores: Floats, measure: Measure, entries: Predictions | None) -> Interval:
        """The interval of a measure, from its score on each split.

        Stratified folds hide the luck of the class shares, and an easy problem shows no spread at
        all. So accuracy and error take their interval from the pooled `entries`.
        """
        if self.obstacle or np.isnan(scores).all():
            return NO_INTERVAL
        if measure.counts_hits and entries is not None:
            entries = entries.labelled
            share = float(np.clip(measure.score(entries), 0, 1))
            rows = self.rows_worth(entries, entries.actual == entries.predicted)
            if not self.knows_units:
                rows = min(rows, self._rows_by_spread(share, scores))
            return intervals.wilson_interval(share, rows)
        error, freedom = self.overlap.standard_error(scores)
        reach = intervals.t_quantile(0.95, freedom) * error
        return _around(float(np.nanmean(scores)), reach, measure.range)

    def of_roc_area(self, entries: Predictions, label: int) -> Interval:
        """The interval of the pooled ROC area of one label against the rest."""
        entries = entries.labelled
        ranked = ranking(entries, label)
        units = None if self.units is None else self.units[entries.rows]
        rows = ranked.independent_rows(entries.repeats, units) / self.overlap.row_factor
        if self.obstacle or self.pools_too_many_models or math.isnan(rows):
            return NO_INTERVAL
        return intervals.wilson_interval(float(np.clip(ranked.roc_area, 0, 1)), rows)

    def of_rmse(self, entries: Predictions) -> Interval:
        """The interval of a numeric class's pooled root mean squared error."""
        scored = entries.scored
        units = scored.rows if self.units is None else self.units[scored.rows]
        count = len(np.unique(units))
        if self.obstacle or count < 2:
            return NO_INTERVAL
        squares = (scored.predicted - scored.actual) ** 2
        mse = ratio(scored.weights @ squares, scored.total)
        pulls = intervals.sums_by_group(scored.weights * (squares - mse), units) / scored.total
        variance = pulls @ pulls * count / (count - 1) * self.overlap.row_factor
        reach = intervals.t_quantile(0.95, min(count - 1, _MOST_FREEDOM)) * math.sqrt(variance)
        low, high = _around(mse, reach, (0, math.inf))
        return math.sqrt(low), math.sqrt(high)

    def of_r2(self, entries: Predictions) -> Interval:
        """The interval of a numeric class's pooled r2, by the jackknife on the log of 1 - r2.

        A few rows can hold most of the variance, and leaving each out shows how much rests on them.
        """
        scored = entries.scored
        if self.obstacle or not r2(scored) < 1:
            return NO_INTERVAL
        units = scored.rows if self.units is None else self.units[scored.rows]
        deviations = scored.actual - ratio(scored.weights @ scored.actual, scored.total)
        each = (1.0, deviations, deviations**2, (scored.predicted - scored.actual) ** 2)
        sums = [intervals.sums_by_group(scored.weights * values, units) for values in each]
        weight, shift, squares, errors = (own.sum() - own for own in sums)
        unexplained = ratios(errors, squares - ratios(shift**2, weight))
        if len(weight) < 3 or not (np.isfinite(unexplained) & (unexplained > 0)).all():
            return NO_INTERVAL
        value, moves = 1 - r2(scored), (np.log(unexplained) - np.log(unexplained).mean()) ** 2
        error = math.sqrt((len(moves) - 1) * moves.mean() * self.overlap.row_factor)
        # Satterthwaite's count: where a few units hold most of this variance, it is unsure too.
        telling = 2 * moves.sum() ** 2 / max(moves @ moves, 1e-300)
        freedom = max(1, min(len(moves) - 1, int(telling), _MOST_FREEDOM))
        reach = intervals.t_quantile(0.95, freedom) * error
        low, high = _around(value, reach * value, (0, math.inf))
        return 1 - high, 1 - low
