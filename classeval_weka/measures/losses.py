"""Measures of predicted probabilities and numbers."""

import math
from collections.abc import Callable

import numpy as np

from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Floats, blocks, floats, ratio, ratios, running_sum

_TINY = float(np.nextafter(0, 1))
BINS = 10


def _mean(predictions: Predictions, each: Floats) -> float:
    scored = predictions.scored
    return ratio(running_sum(scored.weights * each), scored.total)


def _error_sum(scored: Predictions, guess: Callable[[Predictions], Floats], power: int) -> float:
    sums = np.empty(len(scored.rows))
    for block in blocks(scored.probabilities):
        part = scored.take(block)
        sums[block] = np.cumsum(np.abs(guess(part) - part.targets) ** power, axis=1)[:, -1]
    return running_sum(scored.weights * sums / scored.probabilities.shape[1])


def _mean_error(predictions: Predictions, power: int) -> float:
    scored = predictions.scored
    return ratio(_error_sum(scored, lambda part: part.probabilities, power), scored.total)


def _baseline_error(predictions: Predictions, power: int) -> float:
    # WEKA sums over the classified rows and divides by all of them.
    total = _error_sum(predictions.scored, lambda part: part.baselines, power)
    return ratio(total, predictions.total)


def mae(predictions: Predictions) -> float:
    """The mean absolute error, over rows and labels."""
    return _mean_error(predictions, 1)


def mse(predictions: Predictions) -> float:
    """The mean squared error, over rows and labels."""
    return _mean_error(predictions, 2)


def rmse(predictions: Predictions) -> float:
    """The root of the mean squared error."""
    return float(np.sqrt(mse(predictions)))


def rae(predictions: Predictions) -> float:
    """The mean absolute error, in percent of the baseline's."""
    return ratio(100 * mae(predictions), _baseline_error(predictions, 1))


def rrse(predictions: Predictions) -> float:
    """The root mean squared error, in percent of the baseline's."""
    return ratio(100 * rmse(predictions), np.sqrt(_baseline_error(predictions, 2)))


def correlation(predictions: Predictions) -> float:
    """The correlation of the actual and the predicted values.

    It is in WEKA's own arithmetic, which gives 0 where either side is constant.
    """
    scored = predictions.scored
    weights, actual, predicted = scored.weights, scored.actual, scored.predicted

    def spread(first: Floats, second: Floats) -> float:
        cross = running_sum(weights * first) * running_sum(weights * second)
        return running_sum(weights * first * second) - ratio(cross, scored.total)

    product = spread(actual, actual) * spread(predicted, predicted)
    return 0.0 if product <= 0 else ratio(spread(actual, predicted), np.sqrt(product))


def r2(predictions: Predictions) -> float:
    """The share of the actual values' variance that the predictions explain."""
    # Counted from one of them, equal values deviate by exactly 0.
    shifted = predictions.scored.actual - predictions.scored.actual[:1]
    variance = _mean(predictions, (shifted - _mean(predictions, shifted)) ** 2)
    return 1 - mse(predictions) / variance if variance > 0 else math.nan


def brier(predictions: Predictions) -> float:
    """The squared error of one label's probability; of more than two labels, their sum."""
    labels = len(predictions.labels)
    return mse(predictions) * (1 if labels == 2 else labels)


def log_loss(predictions: Predictions) -> float:
    """The mean of -ln of the actual label's probability."""
    scored = predictions.scored
    given = np.maximum(scored.of_actual(scored.probabilities), np.finfo(float).eps)
    return _mean(predictions, -np.log(given))


def information_score(predictions: Predictions) -> float:
    """Kononenko and Bratko's mean gain over the baseline, in bits."""
    scored = predictions.scored
    given = np.maximum(scored.of_actual(scored.probabilities), _TINY)
    prior = np.maximum(scored.of_actual(scored.baselines), _TINY)
    with np.errstate(divide="ignore", invalid="ignore"):
        gain, loss = np.log2(given) - np.log2(prior), np.log2(1 - prior) - np.log2(1 - given)
    return _mean(predictions, np.where(given >= prior, gain, loss))


def margins(predictions: Predictions) -> Floats:
    """The margin of each scored entry: its actual label's probability less the highest other."""
    scored = predictions.scored
    others = np.where(scored.targets > 0, 0, scored.probabilities)
    return floats(scored.of_actual(scored.probabilities) - others.max(axis=1))


def margin(predictions: Predictions) -> float:
    """The mean of `margins`."""
    return _mean(predictions, margins(predictions))


def reliability(
    predictions: Predictions, label: int | None = None
) -> tuple[Floats, Floats, Floats]:
    """Mean probability, observed rate and weight in each used bin, of one label or the chosen."""
    scored = predictions.scored
    claims_of = scored.predicted.astype(int) if label is None else label
    claimed = scored.probabilities[np.arange(len(scored.rows)), claims_of]
    came_true = scored.actual == claims_of
    bins = np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], claimed)
    weight, claims, truths = (
        floats(np.bincount(bins, scored.weights * factor, BINS))
        for factor in (1, claimed, came_true)
    )
    used = weight > 0
    return ratios(claims, weight)[used], ratios(truths, weight)[used], weight[used]


def calibration_error(predictions: Predictions) -> float:
    """The mean gap between the chosen label's probability and how often it is right."""
    claimed, observed, weight = reliability(predictions)
    return ratio(weight @ np.abs(claimed - observed), weight.sum())
