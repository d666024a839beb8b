"""Confidence intervals, and the bootstrap's estimates of accuracy."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from classeval_weka.errors import require
from classeval_weka.measures.counts import accuracy
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.student import t_quantile as t_quantile
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratio, sample_deviation
from classeval_weka.support.declaration import THESIS, Method

SAMPLE_ERROR = Method(
    name="Sample Error",
    abbreviation="SE",
    type="T, E",
    target="C",
    metric="A",
    formula="e = wrong / n, with the interval e ± z sqrt(e (1 - e) / n), or Wilson's",
    range="0 to 1",
    undefined="no row with a class",
    source=f"{THESIS}, section 2.3.4",
    usage="evaluate --train, --test FILE",
)


def normal_quantile(level: float) -> float:
    """The z that has `level` of the normal distribution within plus and minus itself."""
    require(0 < level < 1, f"The confidence level must be between 0 and 1, not {level}.", "level")
    return NormalDist().inv_cdf((1 + level) / 2)


def _check_rate(rate: float, rows: float) -> None:
    require(not (rate < 0 or rate > 1 or rows < 0), f"{rate} of {rows} rows is not a rate.")


def normal_interval(rate: float, rows: float, level: float = 0.95) -> tuple[float, float]:
    """The thesis's interval for a rate, from 0 to 1, that was seen in so many independent rows.

    It has no width at a rate of 0 or 1, and is too narrow near them.
    """
    _check_rate(rate, rows)
    reach = normal_quantile(level) * math.sqrt(ratio(rate * (1 - rate), rows))
    return max(rate - reach, 0.0), min(rate + reach, 1.0)


def wilson_interval(rate: float, rows: float, level: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for a rate, from 0 to 1, that was seen in so many independent rows.

    >>> [round(end, 3) for end in wilson_interval(6 / 150, 150)]
    [0.018, 0.085]
    """
    _check_rate(rate, rows)
    z = normal_quantile(level)
    centre = (rate * rows + z * z / 2) / (rows + z * z)
    reach = z * math.sqrt(rows * rate * (1 - rate) + z * z / 4) / (rows + z * z)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def effective_size(weights: Floats) -> float:
    """Kish's: the number of equal weights that tell as much. Their scale does not matter."""
    return ratio(weights.sum() ** 2, weights @ weights) if weights.any() else 0.0


def sums_by_group(values: Floats, groups: Ints) -> Floats:
    """A sum for each group that occurs, in the order of their numbers."""
    return floats(np.bincount(np.unique(groups, return_inverse=True)[1], values))


def independent_rows(entries: Predictions, is_hit: Bools, groups: Ints | None = None) -> float:
    """How many independent rows would tell as much about the share of hits, for a 95 % interval.

    A row that is tested again brings no new evidence. With `groups`, one for each row of the data,
    the count follows from how much the groups differ (Korn and Graubard 1998).
    """
    counted = entries.weights > 0
    rows, weights, is_hit = entries.rows[counted], entries.weights[counted], is_hit[counted]
    distinct = effective_size(weights[np.unique(rows, return_index=True)[1]])
    if groups is None:
        return distinct
    sizes = sums_by_group(weights, groups[rows])
    if len(sizes) < 2:
        return math.nan
    if is_hit.all() or not is_hit.any():
        # Nothing shows how alike the rows of a group are, so each group counts once.
        return effective_size(sizes)
    rate = weights @ is_hit / weights.sum()
    surprises = sums_by_group(weights * (is_hit - rate), groups[rows]) / weights.sum()
    variance = surprises @ surprises * len(sizes) / (len(sizes) - 1)
    few_groups = (normal_quantile(0.95) / t_quantile(0.95, len(sizes) - 1)) ** 2
    return min(distinct, ratio(rate * (1 - rate), variance)) * few_groups


def corrected_standard_error(scores: Floats, test_to_train: float) -> float:
    """Nadeau and Bengio's, which allows for training sets that overlap."""
    return sample_deviation(scores) * math.sqrt(1 / max(1, len(scores)) + test_to_train)


@dataclass(frozen=True)
class BootstrapEstimates:
    """Bootstrap estimates of accuracy, after Efron and Tibshirani (1997)."""

    out_of_bag: float
    point632: float
    point632_plus: float


def bootstrap_estimates(
    samples: Iterable[Predictions], on_training: Predictions
) -> BootstrapEstimates:
    """The out-of-bag, .632 and .632+ estimates.

    The out-of-bag error is averaged for each row first, then over the rows.
    """
    tested, wrong = np.zeros((2, len(on_training.rows)))
    for sample in samples:
        tested[sample.rows] += ~np.isnan(sample.actual)
        wrong[sample.rows] += ~np.isnan(sample.actual) & (sample.actual != sample.predicted)
    weights = on_training.weights[tested > 0]
    held_out = ratio(weights @ (wrong[tested > 0] / tested[tested > 0]), weights.sum())
    apparent = 1 - accuracy(on_training)
    known = ~np.isnan(on_training.actual)
    shares = on_training.weights[known] @ on_training.targets[known]
    uninformed = 1 - ratio(shares @ on_training.confusion.sum(axis=0), on_training.total**2)
    point632 = 0.368 * apparent + 0.632 * held_out
    capped = min(held_out, uninformed)
    overfit = (capped - apparent) / (uninformed - apparent) if capped > apparent else 0.0
    plus = point632 + (capped - apparent) * 0.368 * 0.632 * overfit / (1 - 0.368 * overfit)
    return BootstrapEstimates(1 - held_out, 1 - point632, 1 - plus)
