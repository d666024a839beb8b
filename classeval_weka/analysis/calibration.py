"""Whether risks come true as often as they say."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from classeval_weka.analysis.decision import Estimate
from classeval_weka.analysis.evidence import NO_INTERVAL
from classeval_weka.analysis.risks import UNDEFINED, Risks
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.logistic import bound_of, expit, information, logistic_fit, logit

_KNOTS = {0: (0.1, 0.5, 0.9), 100: (0.05, 0.35, 0.65, 0.95), 500: (0.05, 0.275, 0.5, 0.725, 0.95)}
"""Harrell's quantiles for a spline's knots, by the least number of rows on the rarer side."""


def _variances(risks: Risks, columns: Floats, fitted: Floats, contrasts: Floats) -> Floats:
    """The variance of each row of `contrasts` times the coefficients of a logistic fit.

    The sandwich allows for groups and for a wrong curve, but runs low with few events. So the
    variance is at least what the curve itself implies.
    """
    leverage = contrasts @ np.linalg.pinv(information(columns, fitted, risks.weights))
    seen = risks.spread(columns * (risks.is_event - fitted)[:, None])
    implied = information(columns, fitted, risks.squared_weights)
    return floats(np.max([((leverage @ m) * leverage).sum(axis=1) for m in (seen, implied)], 0))


def _last_coefficient(risks: Risks, columns: Floats, offset: Floats | float = 0.0) -> Estimate:
    found = logistic_fit(columns, floats(risks.is_event), risks.weights, offset)
    if np.isnan(found).any():
        return UNDEFINED
    last = np.eye(len(found))[-1:]
    variance = _variances(risks, columns, expit(columns @ found + offset), last)
    value, reach = float(found[-1]), float(risks.reach(variance)[0])
    return Estimate(value, (value - reach, value + reach))


def _observed_expected(risks: Risks) -> Estimate:
    observed, expected = risks.observed, risks.expected
    if not expected > 0:
        return UNDEFINED
    scaled = risks.values * observed / expected
    implied = float(risks.squared_weights @ (scaled * np.maximum(1 - scaled, 0)))
    low, high = risks.around_share(observed, risks.is_event - scaled, implied)
    return Estimate(observed / expected, (low / expected, high / expected))


def _intercept(risks: Risks) -> Estimate:
    if risks.is_event.all() or not risks.is_event.any():
        return UNDEFINED
    return _last_coefficient(risks, np.ones((len(risks), 1)), risks.logits)


def _slope(risks: Risks) -> Estimate:
    """The slope is undefined unless the risks of the events and of the others overlap."""
    events, others = risks.logits[risks.is_event], risks.logits[~risks.is_event]
    if not (len(events) and len(others)):
        return UNDEFINED
    if events.min() >= others.max() or others.min() >= events.max():
        return UNDEFINED
    found = _last_coefficient(risks, np.column_stack([np.ones(len(risks)), risks.logits]))
    return Estimate(found.value, NO_INTERVAL) if risks.evidence.pools_too_many_models else found


@dataclass(frozen=True)
class Calibration:
    """How far the risks of the positive class are right, each figure with its interval.

    `observed_expected` is the events over the sum of the risks, and should be 1. `intercept` is
    what the logits of the risks lack on average, and should be 0. `slope` is that of the outcome
    on those logits, and should be 1. A risk of exactly 0 or 1 has no logit, so the last two leave
    it out.
    """

    observed_expected: Estimate
    intercept: Estimate
    slope: Estimate

    @classmethod
    def of(cls, risks: Risks) -> Calibration:
        """The calibration of some risks."""
        has_logit = np.isfinite(risks.logits)
        uncertain = risks if has_logit.all() else risks.take(has_logit)
        return cls(_observed_expected(risks), _intercept(uncertain), _slope(uncertain))


def certain_rows(risks: Risks) -> tuple[int, int]:
    """How many rows got a risk of exactly 0 or 1, and how many of them went the other way."""
    is_certain = np.isinf(risks.logits)
    return risks.count(is_certain), risks.count(is_certain & ((risks.logits > 0) != risks.is_event))


def _knots(risks: Risks, logits: Floats) -> Floats:
    rarer = min(risks.count(risks.is_event), risks.count(~risks.is_event))
    shares = _KNOTS[max(least for least in _KNOTS if least <= rarer)]
    knots = np.unique(np.quantile(logits, shares, method="nearest"))
    if len(knots) < 3:
        # Most rows share a few risks.
        knots = np.unique(np.quantile(np.unique(logits), shares, method="nearest"))
    return floats(knots)


def _spline(x: Floats, knots: Floats) -> Floats:
    """The columns of a restricted cubic spline. Two knots give a line, and one a constant."""

    def bend(knot: float) -> Floats:
        cubes = np.maximum(x - knot, 0) ** 3 - np.maximum(x - knots[-1], 0) ** 3
        return floats(cubes / (knots[-1] - knot) / np.ptp(knots))

    bends = [bend(knot) - bend(knots[-2]) for knot in knots[:-2]]
    return np.column_stack([np.ones(len(x)), x, *bends][: len(knots)])


def calibration_curve(risks: Risks, at: Floats) -> tuple[Floats, Floats, Floats]:
    """The share of events at some risks, smoothed, and the ends of its interval at each.

    The curve is a logistic regression on a spline of the logit.
    """
    # So many rows cannot tell smaller risks apart.
    bound = bound_of(risks.values, 0.5 / (risks.count() + 1))
    logits, wanted = (logit(np.clip(each, bound, 1 - bound)) for each in (risks.values, at))
    knots = _knots(risks, logits)
    columns, contrasts = _spline(logits, knots), _spline(wanted, knots)
    # Half a row of each outcome, spread over all, keeps the curve finite where there is no event.
    targets = (risks.is_event * risks.count() + 0.5) / (risks.count() + 1)
    found = logistic_fit(columns, targets, risks.weights)
    if np.isnan(found).any():
        return at * np.nan, at * np.nan, at * np.nan
    reach = risks.reach(_variances(risks, columns, expit(columns @ found), contrasts))
    middle = contrasts @ found
    if risks.evidence.pools_too_many_models or np.isnan(reach).any():
        return expit(middle), at * np.nan, at * np.nan
    return expit(middle), expit(middle - reach), expit(middle + reach)
