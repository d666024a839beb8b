"""Measures of the confusion matrix. Those for each class return an array, one entry a label."""

import numpy as np

from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Floats, Ints, floats, ratio, ratios, running_sum


def accuracy(predictions: Predictions) -> float:
    """The share of rows that are right."""
    return ratio(predictions.correct, predictions.total)


def error(predictions: Predictions) -> float:
    """The share of rows that are wrong or left unclassified."""
    return 1 - accuracy(predictions)


def _quadrants(predictions: Predictions) -> tuple[Floats, Floats, Floats, Floats]:
    """The true and false positives, false and true negatives of each class against the rest."""
    confusion = predictions.confusion
    hits = floats(np.diag(confusion))
    misses = confusion - np.diag(hits)
    # Summed, not subtracted from the total: with weights, a difference is never exactly 0.
    others = 1 - np.eye(len(hits))
    rejections = np.einsum("ij,ij->i", others @ confusion, others)
    return hits, misses.sum(axis=0), misses.sum(axis=1), rejections


def recall(predictions: Predictions) -> Floats:
    """The share of each label's rows that is found."""
    hits, _, missed, _ = _quadrants(predictions)
    return ratios(hits, hits + missed)


def false_positive_rate(predictions: Predictions) -> Floats:
    """The share of the other labels' rows that is taken for each label."""
    _, alarms, _, rejections = _quadrants(predictions)
    return ratios(alarms, alarms + rejections)


def specificity(predictions: Predictions) -> Floats:
    """The share of the other labels' rows that is not taken for each label."""
    return 1 - false_positive_rate(predictions)


def precision(predictions: Predictions) -> Floats:
    """The share of the rows taken for each label that have it."""
    hits, alarms, _, _ = _quadrants(predictions)
    return ratios(hits, hits + alarms)


def f_measure(predictions: Predictions) -> Floats:
    """The harmonic mean of precision and recall."""
    exact, complete = precision(predictions), recall(predictions)
    return np.where(exact + complete == 0, 0, ratios(2 * exact * complete, exact + complete))


def class_mcc(predictions: Predictions) -> Floats:
    """Matthews's correlation of each label against the rest."""
    tp, fp, fn, tn = _quadrants(predictions)
    with np.errstate(invalid="ignore"):
        return ratios(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


def weighted_average(predictions: Predictions, by_class: Floats) -> float:
    """WEKA's: by class size, and undefined if it is for any class that occurs."""
    sizes = predictions.confusion.sum(axis=1)
    return ratio(running_sum((by_class * sizes)[sizes > 0]), predictions.scored.total)


def balanced_accuracy(predictions: Predictions) -> float:
    """The plain mean of the recalls of the labels that occur."""
    recalls = recall(predictions)
    return ratio(np.nansum(recalls), np.count_nonzero(~np.isnan(recalls)))


def kappa(predictions: Predictions) -> float:
    """Cohen's: the agreement beyond chance, as a share of what was possible."""
    confusion = predictions.confusion
    total = running_sum(confusion.ravel())
    if total == 0:
        return float("nan")
    chance = running_sum(confusion.sum(axis=0) * confusion.sum(axis=1)) / (total * total)
    agreement = running_sum(np.diag(confusion)) / total
    return (agreement - chance) / (1 - chance) if chance < 1 else 1.0


def mcc(predictions: Predictions) -> float:
    """Gorodkin's form, which for two classes is Matthews's."""
    confusion = predictions.confusion
    actual, predicted, total = confusion.sum(axis=1), confusion.sum(axis=0), confusion.sum()
    if min(np.count_nonzero(actual), np.count_nonzero(predicted)) < 2:
        return float("nan")
    spread = (total**2 - actual @ actual) * (total**2 - predicted @ predicted)
    return ratio(np.trace(confusion) * total - actual @ predicted, np.sqrt(spread))


def costs_of(entries: Predictions, chosen: Ints, cost: Floats) -> Floats:
    """What choosing these labels costs. As in WEKA, choosing none (-1) costs the most it can."""
    with_worst = np.column_stack([cost, cost.max(axis=1)])
    return floats(entries.weights * with_worst[entries.actual.astype(int), chosen])


def total_cost(predictions: Predictions, cost: Floats) -> float:
    """The sum of the predictions' costs.

    The matrix has a row for each actual label and a column for each predicted one.
    """
    entries = predictions.labelled
    chosen = np.nan_to_num(entries.predicted, nan=-1).astype(int)
    return running_sum(costs_of(entries, chosen, cost))
