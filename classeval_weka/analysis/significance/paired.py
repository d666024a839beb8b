"""Tests on one data set. Differences are signed so that a positive one favours the challenger."""

import math
from dataclasses import dataclass

import numpy as np

from classeval_weka.analysis.evidence import Overlap
from classeval_weka.analysis.scores import Score, Scoring
from classeval_weka.analysis.significance.design import DEFAULT_TEST, ROC_TESTS
from classeval_weka.measures.intervals import corrected_standard_error
from classeval_weka.measures.ranking import Ranking, ranking
from classeval_weka.measures.student import t_cdf
from classeval_weka.support.arrays import Bools, Floats, floats


@dataclass(frozen=True)
class Verdict:
    """The outcome of one test; NaN where it could not be made."""

    statistic: float = math.nan
    p: float = math.nan
    posterior: dict[str, float] | None = None
    """The Bayesian test's probabilities of worse, equivalent and better."""
    areas: tuple[float, float] | None = None
    """The two ROC areas that DeLong's test compared, the baseline's first."""


def _in_errors(mean: float, error: float) -> float:
    # Rounding can leave a spread of 1e-17 where there is none.
    if error <= 1e-12 * abs(mean) or error == 0:
        return math.copysign(math.inf, mean) if mean else 0.0
    return mean / error


def _two_sided(mean: float, error: float, freedom: int) -> Verdict:
    statistic = _in_errors(mean, error)
    return Verdict(statistic, 2 * t_cdf(-abs(statistic), freedom))


def corrected_t(differences: Floats, test_to_train: float) -> Verdict:
    """Nadeau and Bengio's, as in the Experimenter. With a ratio of 0, the plain paired t-test."""
    if len(differences) < 2:
        return Verdict()
    error = corrected_standard_error(differences, test_to_train)
    return _two_sided(float(differences.mean()), error, len(differences) - 1)


def per_repeat_t(differences: Floats, overlap: Overlap) -> Verdict:
    """Our variant of Nadeau and Bengio's test, in which the scores count as one repeat's.

    NaN stands for a split that is left out.
    """
    error, freedom = overlap.standard_error(differences)
    if math.isnan(error):
        return Verdict()
    return _two_sided(round(float(np.nanmean(differences)), 14), error, freedom)


def five_by_two(differences: Floats) -> Verdict:
    """Dietterich's t, from five repeats of two folds in order."""
    if len(differences) != 10:
        return Verdict()
    variance = differences.reshape(5, 2).var(axis=1, ddof=1).mean()
    return _two_sided(float(differences[0]), math.sqrt(variance), 5)


def mcnemar(baseline_right: Bools, challenger_right: Bools) -> Verdict:
    """The exact binomial test of the rows on which the two disagree; the statistic is its z."""
    from scipy.special import bdtr

    wins = int((challenger_right & ~baseline_right).sum())
    losses = int((baseline_right & ~challenger_right).sum())
    if wins + losses == 0:
        return Verdict(0.0, 1.0)
    p = min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
    return Verdict((wins - losses) / math.sqrt(wins + losses), p)


def delong(baseline: Ranking, challenger: Ranking) -> Verdict:
    """DeLong, DeLong and Clarke-Pearson's z for two ROC areas on the same rows, two-sided."""
    error = baseline.delong_error(challenger.influences - baseline.influences)
    if math.isnan(error):
        return Verdict()
    # Equal areas can differ in their last digit, as they are summed in another order.
    z = _in_errors(round(challenger.roc_area - baseline.roc_area, 14), error)
    p = math.erfc(abs(z) / math.sqrt(2))
    return Verdict(z, p, areas=(baseline.roc_area, challenger.roc_area))


def corrected_delong(baseline: Ranking, challenger: Ranking, overlap: Overlap) -> Verdict:
    """Our variant of DeLong's test, which allows for the training rows and for a small class."""
    plain = delong(baseline, challenger)
    if math.isnan(plain.statistic):
        return plain
    fewer = min(np.count_nonzero(side) for side in (baseline.is_positive, ~baseline.is_positive))
    statistic = plain.statistic / math.sqrt(overlap.row_factor)
    return Verdict(statistic, 2 * t_cdf(-abs(statistic), int(fewer) - 1), areas=plain.areas)


def bayesian_t(differences: Floats, test_to_train: float, rope: float) -> Verdict:
    """Corani and Benavoli's posterior, split at the region of practical equivalence."""
    if len(differences) < 2:
        return Verdict()
    mean, error = float(differences.mean()), corrected_standard_error(differences, test_to_train)
    worse, not_better = (
        t_cdf(_in_errors(edge - mean, error), len(differences) - 1) for edge in (-rope, rope)
    )
    posterior = {"worse": worse, "equivalent": not_better - worse, "better": 1 - not_better}
    return Verdict(_in_errors(mean, error), posterior=posterior)


def _right(score: Score) -> Bools:
    pooled = score.pooled()
    return np.equal(pooled.actual, pooled.predicted)


def _ranking(score: Score, scoring: Scoring) -> Ranking:
    pooled = score.pooled().labelled
    label = scoring.measure.label_among(pooled.labels) or pooled.labels[0]
    return ranking(pooled, pooled.position(label))


def verdict_of(
    test: str, baseline: Score, challenger: Score, scoring: Scoring, rope: float = 0.0
) -> Verdict:
    """The named test of two learners that met the same splits."""
    if baseline.trial.status != "ok" or challenger.trial.status != "ok":
        return Verdict()
    overlap = scoring.evidence.overlap
    if test == "mcnemar":
        return mcnemar(_right(baseline), _right(challenger))
    if test in ROC_TESTS:
        pair = _ranking(baseline, scoring), _ranking(challenger, scoring)
        return delong(*pair) if test == "delong" else corrected_delong(*pair, overlap)
    gaps = (challenger.folds - baseline.folds) * scoring.measure.better(1.0)
    if test == DEFAULT_TEST:
        return per_repeat_t(gaps, overlap)
    gaps = gaps[~np.isnan(gaps)]
    if test == "5x2cv":
        return five_by_two(gaps)
    if test == "bayesian":
        return bayesian_t(gaps, baseline.test_to_train, rope)
    return corrected_t(gaps, 0.0 if test == "paired-t" else baseline.test_to_train)


def holm(p_values: Floats) -> Floats:
    """Adjusted over the defined ones."""
    adjusted = np.full(len(p_values), np.nan)
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    scaled = p_values[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.minimum(1, np.maximum.accumulate(scaled))
    return floats(adjusted)
