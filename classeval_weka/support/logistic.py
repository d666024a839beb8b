"""Logistic regression on a few columns, by Newton's method."""

import numpy as np

from classeval_weka.support.arrays import Floats, floats

_MOST_STEPS, _MOST_HALVINGS = 100, 60
_SETTLED = 1e-9


def logit(risks: Floats) -> Floats:
    """The log of the odds. It is infinite at 0 and 1."""
    with np.errstate(divide="ignore"):
        return floats(np.log(risks) - np.log1p(-risks))


def expit(logits: Floats) -> Floats:
    """The risks that have these logits."""
    return floats(np.exp(-np.logaddexp(0, -logits)))


def information(columns: Floats, risks: Floats, weights: Floats) -> Floats:
    """Fisher's information on the coefficients, where the fit gives these risks."""
    return floats(columns.T @ (columns * (weights * risks * (1 - risks))[:, None]))


@np.errstate(over="ignore", invalid="ignore")
def logistic_fit(
    columns: Floats, targets: Floats, weights: Floats, offset: Floats | float = 0.0
) -> Floats:
    """The likeliest coefficients, or NaNs if there are none, as when a column parts the labels.

    A target may lie anywhere from 0 to 1.
    """
    weights = weights / weights.sum()

    def loss(coefficients: Floats) -> float:
        logits = columns @ coefficients + offset
        return float(weights @ (np.logaddexp(0, logits) - targets * logits))

    found = np.zeros(columns.shape[1])
    lowest = loss(found)
    for _ in range(_MOST_STEPS):
        risks = expit(columns @ found + offset)
        slopes = columns.T @ (weights * (targets - risks))
        try:
            step = np.linalg.solve(information(columns, risks, weights), slopes)
        except np.linalg.LinAlgError:
            break
        if (np.abs(step) <= _SETTLED * (1 + np.abs(found))).all():
            return floats(found + step)
        # Where risks are nearly 0 or 1, a whole step overshoots.
        for _ in range(_MOST_HALVINGS):
            if (tried := loss(found + step)) <= lowest + 1e-14:
                break
            step = step / 2
        else:
            break
        found, lowest = found + step, tried
    return np.full(columns.shape[1], np.nan)


def bound_of(risks: Floats, least: float) -> float:
    """How near to 0 and 1 a risk may count, so that each has a logit.

    That is half as far as the most extreme risk that is not certain, and at least `least`.
    """
    distances = np.minimum(risks, 1 - risks)
    return max(float(distances[distances > 0].min(initial=0.5)) / 2, least)
