"""How the values of each column are spread, in a few counts that hold no row."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.support.arrays import Floats, floats

MOST_COLUMNS = 5000
"""Data with more columns than this has words or genes for them, and gets no profiles."""
_BINS = 20


@dataclass(frozen=True)
class Profile:
    """The rows of one column, counted by label or in about 20 bins of equal size."""

    name: str
    missing: int
    counts: tuple[int, ...]
    edges: tuple[float, ...] = ()
    """The lowest number, and then the highest of each bin. A nominal column has none."""
    means: tuple[float, ...] = ()
    """The mean of each bin."""

    def counted(self, column: Floats) -> Floats:
        """The counts of other rows in the same bins. The outer bins reach as far as needed."""
        known = column[np.isfinite(column)]
        places = np.searchsorted(self.edges[1:-1], known) if self.edges else known.astype(int)
        return floats(np.bincount(places, minlength=len(self.counts)))

    def typical(self, count: int) -> Floats:
        """So many values that are spread as the column is. Numbers keep the column's mean."""
        gaps = round(count * self.missing / max(1, self.missing + sum(self.counts)))
        if gaps == count or not any(self.counts):
            return np.full(count, np.nan)
        ends = np.cumsum([0, *self.counts])
        cuts = np.linspace(0, ends[-1], count - gaps + 1)
        first = np.searchsorted(ends, cuts[:-1], "right") - 1
        if not self.edges:
            values = floats(np.searchsorted(ends, (cuts[:-1] + cuts[1:]) / 2, "right") - 1)
        else:
            means = floats(self.means)
            sums = np.interp(cuts, ends, np.cumsum([0, *(means * self.counts)]))
            # A slice within one bin takes its mean as it is, so that a code stays a whole number.
            is_within = cuts[1:] <= ends[first + 1]
            values = np.where(is_within, means[first], np.diff(sums) / np.diff(cuts))
        return np.concatenate([values, np.full(gaps, np.nan)])


def _profile(attribute: Attribute, column: Floats) -> Profile:
    known = np.sort(column[np.isfinite(column)])
    missing = len(column) - len(known)
    if not attribute.is_number:
        counts = np.bincount(known.astype(int), minlength=len(attribute.labels))
        return Profile(attribute.name, missing, tuple(counts.tolist()))
    if not len(known):
        return Profile(attribute.name, missing, ())
    tops = np.unique(known)
    if len(tops) > _BINS:
        tops = np.unique(known[(np.arange(1, _BINS + 1) * len(known) - 1) // _BINS])
    ends = np.searchsorted(known, tops, "right")
    starts = np.concatenate([[0], ends[:-1]])
    means = np.clip(np.add.reduceat(known, starts) / (ends - starts), known[starts], tops)
    edges = (float(known[0]), *tops.tolist())
    return Profile(
        attribute.name, missing, tuple((ends - starts).tolist()), edges, tuple(means.tolist())
    )


def profiles_of(data: Dataset, names: Collection[str]) -> tuple[Profile, ...]:
    """The profile of each named column that holds numbers, dates or labels, but for IDs."""
    if len(names) > MOST_COLUMNS:
        return ()
    wanted = set(names) - set(data.roles.identifying)
    return tuple(
        _profile(attribute, data.column(index))
        for index, attribute in enumerate(data.attributes)
        if attribute.name in wanted and (attribute.is_number or attribute.type == "nominal")
    )
