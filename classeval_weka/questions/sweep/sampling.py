"""What a random sample of a grid's configurations tells about the whole grid."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from classeval_weka.measures.intervals import normal_quantile, t_quantile
from classeval_weka.support.arrays import Floats

FEWEST = 5
"""The smallest sample that gets intervals."""
_UNDEFINED = (math.nan, math.nan)


def _says_nothing(scores: Floats) -> bool:
    """Whether the scores are too few or too alike for an interval.

    Equal scores would give an interval of no width, though the rest of the grid may differ.
    """
    return len(scores) < FEWEST or bool(np.ptp(scores) < 1e-12)


def mean_interval(scores: Floats, unseen: float) -> tuple[float, float]:
    """Student's 95 % interval, where the share `unseen` of the grid was not drawn.

    Scores are often skewed, as a few configurations are far worse than the rest. So the interval is
    stretched on the side of the tail, by the first term of the Cornish-Fisher expansion.
    """
    if _says_nothing(scores):
        return _UNDEFINED
    count, mean = len(scores), float(scores.mean())
    t, error = t_quantile(0.95, count - 1), math.sqrt(scores.var(ddof=1) / count * unseen)
    skew = float(np.mean((scores - mean) ** 3) / scores.std() ** 3)
    stretch = skew * (1 + 2 * t * t) / (6 * math.sqrt(count))
    return mean - (t - min(stretch, 0)) * error, mean + (t + max(stretch, 0)) * error


def variance_interval(scores: Floats, unseen: float) -> tuple[float, float]:
    """Bonett's (2006) 95 % interval, which allows for heavy tails, narrowed for a finite grid.

    A small sample mostly misses the tails, so they are taken to be at least a normal curve's.
    """
    if _says_nothing(scores):
        return _UNDEFINED
    count, variance, z = len(scores), float(scores.var(ddof=1)), normal_quantile(0.95)
    cut = int(count / (2 * math.sqrt(count - 4)))
    centre = np.sort(scores)[cut : count - cut].mean()
    kurtosis = max(3.0, count * np.sum((scores - centre) ** 4) / ((count - 1) * variance) ** 2)
    factor = count / (count - z)
    error = factor * math.sqrt((kurtosis - (count - 3) / count) / (count - 1) * unseen)
    middle = variance * factor**unseen
    return middle * math.exp(-z * error), middle * math.exp(z * error)


@dataclass(frozen=True)
class SampleEstimate:
    """How far the whole grid's p1 and s1 may lie from a sample's. NaN where that is unknown.

    A sample can only miss the best and the worst, so p2 and s2 have no interval.
    """

    drawn: int
    grid_size: int
    p1_interval: tuple[float, float]
    s1_interval: tuple[float, float]
    best_among: float
    """The largest share of the grid that beats the sample's best, with 95 % confidence."""

    @classmethod
    def of(cls, scores: Floats, grid_size: int, possible: tuple[float, float]) -> SampleEstimate:
        """The estimate from the drawn scores, NaN where one failed, and their measure's range."""
        known, unseen = scores[~np.isnan(scores)], 1 - len(scores) / grid_size
        low, high = np.clip(mean_interval(known, unseen), *possible).tolist()
        best_among = min(unseen, 1 - 0.05 ** (1 / len(known))) if len(known) else math.nan
        return cls(
            len(scores), grid_size, (low, high), variance_interval(known, unseen), best_among
        )

    def margin_at(self, count: int) -> float:
        """The rough half-width that p1's interval would have with `count` configurations."""
        low, high = self.p1_interval
        now, then = (1 / n - 1 / self.grid_size for n in (self.drawn, count))
        return (high - low) / 2 * math.sqrt(then / now)
