"""The thesis's four metrics, and what else a sweep's scores and predictions can tell."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from classeval_weka.support.arrays import Floats, Ints, floats, ratio, ratios, sample_deviation

BOOTSTRAPS = 1000


@dataclass(frozen=True)
class Metrics:
    """Equations 4.2, 4.4, 4.6 and 4.8: mean, best, sample variance and span."""

    p1: float
    p2: float
    s1: float
    s2: float

    @classmethod
    def of(cls, scores: Floats, higher_is_better: bool = True) -> "Metrics":
        """The metrics of the configurations' scores, without those that are NaN."""
        known = scores[~np.isnan(scores)]
        if not len(known):
            return cls(math.nan, math.nan, math.nan, math.nan)
        best = known.max() if higher_is_better else known.min()
        return cls(
            float(known.mean()), float(best), sample_deviation(known) ** 2, float(np.ptp(known))
        )


def levels(parameters: Sequence[dict[str, Any]]) -> dict[str, list[Any]]:
    """The values of each parameter that varies: numbers in rising order, others as they come."""
    seen: dict[str, dict[Any, None]] = defaultdict(dict)
    for setting in parameters:
        for name, value in setting.items():
            seen[name][value] = None
    return {
        name: sorted(values) if all(map(is_quantity, values)) else list(values)
        for name, values in seen.items()
        if len(values) > 1
    }


def is_quantity(value: Any) -> bool:
    """Whether a parameter's value is a number, and not a switch or a name."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def scores_by_level(
    parameters: Sequence[dict[str, Any]], scores: Floats, name: str
) -> dict[Any, Floats]:
    """The defined scores of the configurations with each value of one parameter."""
    groups = defaultdict(list)
    for setting, score in zip(parameters, scores, strict=True):
        if name in setting and not np.isnan(score):
            groups[setting[name]].append(score)
    return {level: floats(group) for level, group in groups.items()}


def adjacent_difference(parameters: Sequence[dict[str, Any]], scores: Floats) -> float:
    """The mean absolute difference between configurations one step apart in one parameter."""
    following = {name: dict(pairwise(values)) for name, values in levels(parameters).items()}
    known = {
        frozenset(setting.items()): score
        for setting, score in zip(parameters, scores, strict=True)
        if not np.isnan(score)
    }
    gaps = []
    for setting, score in known.items():
        for name, value in setting:
            if value in following.get(name, {}):
                neighbour = setting - {(name, value)} | {(name, following[name][value])}
                if neighbour in known:
                    gaps.append(abs(known[neighbour] - score))
    return ratio(math.fsum(gaps), len(gaps))


def best_out_of_bag(
    units: int, scores: Callable[[Ints], Floats], score_of: Callable[[int, Ints], float], draws: int
) -> float:
    """The mean score, on the units left out of a bootstrap sample, of that sample's winner.

    Both functions take a count for each unit, and more is better in what they return.
    """
    random, kept = np.random.default_rng(1), []
    for _ in range(draws):
        counts = np.bincount(random.integers(units, size=units), minlength=units)
        in_bag = scores(counts)
        if not counts.all() and not np.isnan(in_bag).all():
            kept.append(score_of(int(np.nanargmax(in_bag)), (counts == 0).astype(np.int64)))
    known = [score for score in kept if not math.isnan(score)]
    return ratio(math.fsum(known), len(known))


def corrected_best_accuracy(right: Floats, tested: Floats) -> float:
    """The best configuration's accuracy, without the bias of having chosen it.

    `right` and `tested` are each configuration's weight of right, and of all, predictions in each
    unit.
    """
    # Configurations often agree on every row, and need comparing only once.
    first = np.sort(np.unique(np.hstack([right, tested]), axis=0, return_index=True)[1])
    right, tested = right[first], tested[first]
    return best_out_of_bag(
        right.shape[1],
        lambda counts: ratios(right @ counts, tested @ counts),
        lambda best, counts: ratio(right[best] @ counts, tested[best] @ counts),
        int(np.clip(2e9 / right.size, 100, BOOTSTRAPS)),
    )
