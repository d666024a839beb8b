"""Tests across data sets, after Demšar (2006). A row of `means` is a data set; more is better."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from classeval_weka.analysis.significance.paired import holm
from classeval_weka.support.arrays import Floats, floats

_DECIMALS = 12
"""Means that agree to this many places are ties."""


@dataclass(frozen=True)
class Pair:
    """Two schemes, compared over all data sets. A positive statistic favours `scheme`."""

    baseline: str
    scheme: str
    statistic: float
    p: float
    p_adjusted: float


@dataclass(frozen=True)
class Across:
    """Wilcoxon's tests, or Friedman's test with the pairwise tests that follow it."""

    test: str
    data_sets: int
    ranks: dict[str, float]
    """Mean ranks; 1 is best."""
    pairs: list[Pair]
    statistic: float = math.nan
    p: float = math.nan
    post_hoc: str = "holm"
    critical_difference: float = math.nan


def _mean_ranks(means: Floats) -> Floats:
    from scipy import stats

    return floats(stats.rankdata(-means.round(_DECIMALS), axis=1).mean(axis=0))


def wilcoxon(means: Floats, names: Sequence[str]) -> Across:
    """Each scheme against the first, two-sided. The statistic is R+ less R-.

    A data set on which the two tie is left out.
    """
    from scipy import stats

    statistics, p_values = [], []
    for column in means.T[1:]:
        gaps = (column - means[:, 0]).round(_DECIMALS)
        gaps = gaps[gaps != 0]
        statistics.append(float(np.sign(gaps) @ stats.rankdata(np.abs(gaps))))
        p_values.append(float(stats.wilcoxon(gaps).pvalue) if len(gaps) else 1.0)
    tested = zip(names[1:], statistics, p_values, holm(floats(p_values)).tolist(), strict=True)
    ranks = dict(zip(names, _mean_ranks(means).tolist(), strict=True))
    return Across("wilcoxon", len(means), ranks, [Pair(names[0], *entry) for entry in tested])


def friedman(means: Floats, names: Sequence[str], post_hoc: str, alpha: float) -> Across:
    """Friedman's test, then Nemenyi's of all pairs or Holm's procedure against the first scheme."""
    from scipy import stats

    sets, schemes = means.shape
    ranks, rounded = _mean_ranks(means), means.round(_DECIMALS)
    all_tied = not np.ptp(rounded, axis=1).any()
    statistic, p = (0.0, 1.0) if all_tied else stats.friedmanchisquare(*rounded.T)
    error = math.sqrt(schemes * (schemes + 1) / (6 * sets))
    compared = [
        pair for pair in combinations(range(schemes), 2) if post_hoc == "nemenyi" or pair[0] == 0
    ]
    z = floats([(ranks[first] - ranks[second]) / error for first, second in compared])
    raw = floats(2 * stats.norm.sf(np.abs(z)))
    spread = stats.studentized_range(schemes, np.inf)
    adjusted = floats(spread.sf(np.abs(z) * math.sqrt(2))) if post_hoc == "nemenyi" else holm(raw)
    pairs = [
        Pair(names[first], names[second], *values)
        for (first, second), values in zip(
            compared, np.column_stack([z, raw, adjusted]).tolist(), strict=True
        )
    ]
    critical = float(spread.ppf(1 - alpha)) / math.sqrt(2) * error
    by_name = dict(zip(names, ranks.tolist(), strict=True))
    return Across("friedman", sets, by_name, pairs, float(statistic), float(p), post_hoc, critical)
