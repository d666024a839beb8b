"""What a sweep can say only after further fits."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from classeval_weka.learners.labels import differing_params
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.sweep.result import SweepRow
from classeval_weka.questions.sweep.selection_bias import INNER_FOLDS
from classeval_weka.running.options import RunOptions
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Floats, floats, ratio, sample_deviation
from classeval_weka.tuning.tuned import TunedLearner

NOISE_CONFIGURATIONS, NOISE_SEEDS = 5, 10


def _scores(
    planned: Sequence[Pairing], measure: Measure, runner: Runner, **changes: Unpack[RunOptions]
) -> Floats:
    return floats([trial.score(measure) for trial in runner.fit(planned, [measure], **changes)])


def _noise_floor(pairings: Sequence[Pairing], measure: Measure, runner: Runner) -> float:
    """The mean variance over seeds of a few configurations, spread evenly through the grid."""
    if pairings[0].resampling.first_seed is None:
        return math.nan
    places = np.unique(np.linspace(0, len(pairings) - 1, NOISE_CONFIGURATIONS).round().astype(int))
    reseeded = [
        replace(pairings[place], resampling=pairings[0].resampling.reseeded(step))
        for place in places
        for step in range(NOISE_SEEDS)
    ]
    scores = _scores(reseeded, measure, runner).reshape(len(places), NOISE_SEEDS)
    return float(np.mean([sample_deviation(row) ** 2 for row in scores]))


def analyse_row(row: SweepRow, pairings: Sequence[Pairing], runner: Runner) -> dict[str, float]:
    """The noise floor, the default's score and the nested score of one grid on one data set."""
    working = [
        pairing for pairing, score in zip(pairings, row.scores, strict=True) if not np.isnan(score)
    ]
    if not working or not row.winners:
        return {}
    measure, first, best = row.measure, working[0], pairings[row.best]
    noise = _noise_floor(working, measure, runner)
    candidates = [pairing.learner for pairing in working]
    varied = sorted({name for params in differing_params(candidates) for name in params})
    (default,) = _scores([replace(best, learner=best.learner.default(varied))], measure, runner)
    tuned = TunedLearner(candidates, folds=INNER_FOLDS, measure=measure)
    # One fit of the self-tuning learner is many fits of its candidates.
    timeout = runner.options.timeout
    limit = timeout and min(1e9, timeout * (INNER_FOLDS * len(candidates) + 1))
    (nested,) = _scores([replace(first, learner=tuned)], measure, runner, timeout=limit)
    found = {
        "noise_floor": noise,
        "noise_share": ratio(noise, row.metrics.s1) if row.metrics.s2 > 1e-12 else math.nan,
        "default_score": float(default),
        "gain_over_default": measure.better(row.best_score - float(default)),
        "nested_score": float(nested),
    }
    if not measure.counts_hits:
        found["p2_corrected"] = row.bias_corrected()
    return found
