"""Fits a recalibration to predictions of rows that the model has not seen."""

import numpy as np

from classeval_weka.learners.recalibration import IsotonicCurve, LogisticCurve, Recalibration
from classeval_weka.measures.positive import rarer_place
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Bools, Floats
from classeval_weka.support.logistic import bound_of, logistic_fit, logit

_LEAST_BOUND = 1e-12


def logistic_curve(given: Floats, is_event: Bools, weights: Floats) -> LogisticCurve:
    """Logistic regression on the logit, with Platt's (1999) targets, which keep it finite.

    The curve is level where it would fall, since that would turn the model's ranking round.
    """
    events, others = weights[is_event].sum(), weights[~is_event].sum()
    targets = np.where(is_event, (events + 1) / (events + 2), 1 / (others + 2))
    bound = bound_of(given, _LEAST_BOUND)
    logits = logit(np.clip(given, bound, 1 - bound))
    if np.ptp(logits) > 0:
        columns = np.column_stack([np.ones(len(given)), logits])
        intercept, slope = logistic_fit(columns, targets, weights).tolist()
        if slope > 0:
            return LogisticCurve(intercept, slope, bound)
    return LogisticCurve(float(logit(weights @ targets / weights.sum())), 0.0, bound)


def isotonic_curve(given: Floats, is_event: Bools, weights: Floats) -> IsotonicCurve:
    """Isotonic regression. No risk is 0 or 1: such a step gets half a row of the other label."""
    from scipy.optimize import isotonic_regression

    points, places = np.unique(given, return_inverse=True)
    totals = np.bincount(places, weights)
    shares = isotonic_regression(np.bincount(places, weights * is_event) / totals, weights=totals).x
    never, always = shares <= 0, shares >= 1
    between = shares[~never & ~always]
    shares[never] = min(0.5 / (totals[never].sum() + 1), between.min(initial=0.5))
    shares[always] = max(1 - 0.5 / (totals[always].sum() + 1), between.max(initial=0.5))
    rises = np.diff(shares) > 0
    is_corner = np.append(True, rises) | np.append(rises, True)
    return IsotonicCurve(tuple(points[is_corner].tolist()), tuple(shares[is_corner].tolist()))


def fitted_recalibration(held_out: Predictions, method: str) -> Recalibration:
    """The curves of that method. There must be an entry with a class, a weight and a prediction."""
    entries = held_out.scored.take(held_out.scored.weights > 0)
    labels, weights = entries.labels, entries.weights / entries.weights.mean()
    places = [rarer_place(entries.class_weights)] if len(labels) == 2 else range(len(labels))
    fit = logistic_curve if method == "logistic" else isotonic_curve
    curves = {
        labels[place]: fit(entries.probabilities[:, place], entries.actual == place, weights)
        for place in places
    }
    return Recalibration(method, curves)
