"""The best score of many, without the luck of having been chosen (Tsamardinos et al. 2018).

The winner is chosen on a bootstrap sample of the kept predictions, and scored on the rest. What is
drawn is a unit: a row, or where rows belong together, a block of whole groups.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.questions.sweep.metrics import best_out_of_bag, corrected_best_accuracy
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Floats, Ints, floats

INNER_FOLDS = 5
"""The folds of the self-tuning learner behind a nested score."""

SLOW_DRAWS = 200
_MOST_CELLS = 30_000_000
"""Configurations times units, beyond which the correction is left out to keep memory flat."""


def _units(trials: Sequence[Trial]) -> Ints:
    """Each row's unit, from 0; -1 for a row that was never tested.

    A block is the rows that were always tested together. No group is split between two blocks, so
    a store need not know the groups themselves.
    """
    designs = {trial.design: trial for trial in trials}.values()
    test_sets = [r.predictions.rows for t in designs for r in t.records() if r.predictions]
    is_tested = np.zeros(1 + max(rows.max(initial=0) for rows in test_sets), bool)
    for rows in test_sets:
        is_tested[rows] = True
    names = np.arange(len(is_tested))
    if trials[0].is_grouped:
        names[:] = 0
        for rows in test_sets:
            names[rows] = names.max() + 1 + np.unique(names[rows], return_inverse=True)[1]
    units = np.full(len(is_tested), -1)
    units[is_tested] = np.unique(names[is_tested], return_inverse=True)[1]
    return units


def _corrected_accuracy(trials: Sequence[Trial], units: Ints) -> float:
    count = int(units.max()) + 1
    if len(trials) * count > _MOST_CELLS:
        return math.nan
    right, tested = np.zeros((2, len(trials), count))
    for place, trial in enumerate(trials):
        pooled = trial.predictions().labelled
        is_right = pooled.actual == pooled.predicted
        right[place] = np.bincount(units[pooled.rows], pooled.weights * is_right, count)
        tested[place] = np.bincount(units[pooled.rows], pooled.weights, count)
    return corrected_best_accuracy(right, tested)


def _corrected_score(
    trials: Sequence[Trial], units: Ints, function: Callable[[Predictions], float], sign: float
) -> float:
    pooled = [trial.predictions() for trial in trials]

    def score_of(place: int, counts: Ints) -> float:
        # Entries are repeated, not weighted: a user's own measure may ignore weights.
        times = counts[units[pooled[place].rows]]
        drawn = np.repeat(np.arange(len(times)), times)
        return sign * function(pooled[place].take(drawn)) if len(drawn) else math.nan

    def scores(counts: Ints) -> Floats:
        return floats([score_of(place, counts) for place in range(len(pooled))])

    return sign * best_out_of_bag(int(units.max()) + 1, scores, score_of, SLOW_DRAWS)


def corrected_best(trials: Sequence[Trial], measure: Measure) -> float:
    """The best trial's score, without the bias of having chosen it.

    NaN unless the measure is one of predictions that were held out.
    """
    working = [trial for trial in trials if trial.status == "ok"]
    working = [trial for trial in working if not trial.is_misjudged_by(measure)]
    if not working or measure.function is None or working[0].kind == "train":
        return math.nan
    units = _units(working)
    if measure.counts_hits:
        accuracy = _corrected_accuracy(working, units)
        return accuracy if measure.higher_is_better else 1 - accuracy
    return _corrected_score(working, units, working[0].bound(measure).score, measure.better(1.0))
