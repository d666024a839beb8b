"""Folds for rows that are not independent: grouped, or ordered in time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.data.role_rules import numbered
from classeval_weka.errors import UsageError, require
from classeval_weka.resampling.base import Resampling, Seeded, Split, require_whole
from classeval_weka.resampling.folds import grouped_folds, ordered_folds
from classeval_weka.support.arrays import Floats, Ints


def _is_left_out(data: Dataset, name: str) -> bool:
    return name not in data.names and name in data.origin.columns


def without_column(data: Dataset, name: str | None) -> Dataset:
    """The data without the column that it is split by, which as an ID is gone already."""
    return data if name is None or _is_left_out(data, name) else data.without(name)


def _complete_column(data: Dataset, name: str) -> Floats:
    if _is_left_out(data, name):
        codes = numbered(data.as_read(name))
        column = np.where(codes < 0, np.nan, codes)
    else:
        column = data.column(find_column(data.names, name))
    gaps = np.flatnonzero(np.isnan(column))
    if len(gaps):
        raise UsageError(
            f"Row {data.row_numbers[gaps[0]]} of {data.name} has no value of {name!r}."
        )
    return column


def group_numbers(data: Dataset, name: str) -> Ints:
    """Each row's group, from 0, by its value in the named column."""
    return np.unique(_complete_column(data, name), return_inverse=True)[1]


@dataclass(frozen=True)
class GroupedFolds(Seeded):
    """Keeps rows that share a value of `group` in one fold. The learner does not see it."""

    kind = "cv"
    group: str
    folds: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("folds", self.folds, 2)

    def prepare(self, data: Dataset) -> Dataset:
        return without_column(data, self.group)

    def groups(self, data: Dataset) -> Ints:
        return group_numbers(data, self.group)

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        group_of = self.groups(data)
        count = len(np.unique(group_of))
        require(
            self.folds <= count,
            f"{self.group!r} has {count} groups, too few for {self.folds} folds.",
        )
        return grouped_folds(group_of, self.folds, seed)

    def folds_in(self, data: Dataset) -> int:
        return self.folds

    def __str__(self) -> str:
        return self._described(f"{self.folds}-fold cross-validation grouped by {self.group}")


@dataclass(frozen=True)
class TimeOrderedFolds(Resampling):
    """Cuts the rows into folds + 1 blocks, and tests each but the first on all before it.

    The order is the file's, or that of `time`, which the learner then does not see. Rows with one
    time stay in one block.
    """

    kind = "cv"
    is_time_ordered = True
    folds: int = 10
    time: str | None = None

    def __post_init__(self) -> None:
        require_whole("folds", self.folds, 1)

    def prepare(self, data: Dataset) -> Dataset:
        return without_column(data, self.time)

    def times(self, data: Dataset) -> Floats:
        if self.time is None:
            return np.arange(len(data), dtype=np.float64)
        if _is_left_out(data, self.time):
            is_number = data.as_read(self.time).dtype != object
        else:
            is_number = data.attributes[find_column(data.names, self.time)].is_number
        require(is_number, f"{self.time!r} must be a number or a date.")
        return _complete_column(data, self.time)

    def splits(self, data: Dataset) -> Iterator[Split]:
        for fold, (train, test) in enumerate(ordered_folds(self.times(data), self.folds), 1):
            yield Split(train, test, 1, fold)

    def count(self, data: Dataset) -> int:
        return self.folds

    def __str__(self) -> str:
        return f"{self.folds} folds in the order of {self.time or 'the file'}"
