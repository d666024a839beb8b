"""Student's t distribution. SciPy's takes longer to import than a small evaluation takes to run."""

import math
from functools import lru_cache
from itertools import count
from statistics import NormalDist

_PRECISION = 1e-15
_SERIES_FROM = 50
"""The degrees of freedom from which a series is more exact than a difference of log-gammas."""


def _log_beta(freedom: float) -> float:
    """The logarithm of B(freedom / 2, 1 / 2)."""
    if freedom < _SERIES_FROM:
        return math.lgamma(freedom / 2) + math.lgamma(0.5) - math.lgamma((freedom + 1) / 2)
    series = 1 / 4 / freedom - 1 / 24 / freedom**3 + 1 / 20 / freedom**5 - 17 / 112 / freedom**7
    return math.log(2 * math.pi / freedom) / 2 + series


def _density(value: float, freedom: float) -> float:
    falling = (freedom + 1) / 2 * math.log1p(value * value / freedom)
    return math.exp(-falling - _log_beta(freedom)) / math.sqrt(freedom)


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function (DLMF 8.17.22), by Lentz's method."""
    upper, lower, fraction = math.inf, 1.0, 1.0
    for step in count(1):
        m = step // 2
        factor = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = factor * x / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        fraction *= upper * lower
        if step % 2 and abs(upper * lower - 1) < _PRECISION:
            break
    return fraction


def t_cdf(value: float, freedom: float) -> float:
    """The share of the distribution that lies below the value."""
    if math.isnan(value) or not freedom > 0:
        return math.nan
    square = value * value
    if math.isinf(square):
        return float(value > 0)
    scale, x = abs(value) * _density(value, freedom), freedom / (freedom + square)
    # Each fraction converges quickly on its own side.
    if square > 3:
        tail = scale / freedom * _beta_fraction(freedom / 2, 0.5, x)
    else:
        tail = 0.5 - scale * _beta_fraction(0.5, freedom / 2, square / (freedom + square))
    return tail if value < 0 else 1 - tail


@lru_cache(maxsize=256)
def t_quantile(level: float, freedom: float) -> float:
    """The t that has `level` of the distribution within plus and minus itself."""
    if not freedom > 0:
        return math.nan
    tail = (1 - level) / 2
    # The normal quantile is too small, and from there Newton's steps never overshoot.
    value, step = -NormalDist().inv_cdf(tail), math.inf
    while step > 1e-10 * value:
        step = (t_cdf(-value, freedom) - tail) / _density(value, freedom)
        value += step
    return value
