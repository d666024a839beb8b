"""Keeps the rows of one subject on one side, whichever way of splitting was chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.errors import listing
from classeval_weka.resampling.base import Resampling, Seeded, Split, subjects_of
from classeval_weka.resampling.bootstrap import Bootstrap
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.dependent import (
    GroupedFolds,
    TimeOrderedFolds,
    group_numbers,
    without_column,
)
from classeval_weka.resampling.folds import grouped_folds
from classeval_weka.resampling.holdout import HoldOut, PercentageSplit
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.resampling.scikit import SklearnSplits
from classeval_weka.support.arrays import Ints


@dataclass(frozen=True)
class ByGroup(Resampling):
    """Splits whole groups as `base` splits rows. Data without groups is split by `base` itself."""

    base: Seeded
    described: str
    """What the rows are grouped by, in words."""
    group: str | None = None
    """The column that the user named. By default, each data set's own."""

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.base.kind

    @property
    def repeats(self) -> int:
        """How often the rows are gone through."""
        return self.base.repeats

    @property
    def first_seed(self) -> int | None:
        return self.base.first_seed

    def reseeded(self, steps: int) -> Self:
        return replace(self, base=self.base.reseeded(steps))

    def groups(self, data: Dataset) -> Ints | None:
        return subjects_of(data) if self.group is None else group_numbers(data, self.group)

    def inner(self, data: Dataset) -> InnerDesign:
        return self.base.inner(data) if self.groups(data) is None else super().inner(data)

    def prepare(self, data: Dataset) -> Dataset:
        return without_column(data, self.group)

    def count(self, data: Dataset) -> int:
        groups = self.groups(data)
        return self.base.count(data if groups is None else _one_of_each(data, groups))

    def splits(self, data: Dataset) -> Iterator[Split]:
        groups = self.groups(data)
        if groups is None:
            return self.base.splits(data)
        if isinstance(self.base, CrossValidation):
            return _dealt(self.base, groups)
        order = np.argsort(groups, kind="stable")
        members = np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)

        def rows(chosen: Ints) -> Ints:
            return np.concatenate([members[group] for group in chosen])

        return (
            replace(split, train=rows(split.train), test=rows(split.test))
            for split in self.base.splits(_one_of_each(data, groups))
        )

    def __str__(self) -> str:
        design, comma, seeds = str(self.base).rpartition(", ")
        return f"{design} grouped by {self.described}{comma}{seeds}"


def _one_of_each(data: Dataset, groups: Ints) -> Dataset:
    return data.take(np.unique(groups, return_index=True)[1])


def _dealt(base: CrossValidation, groups: Ints) -> Iterator[Split]:
    """The folds of `GroupedFolds`, so that naming the column changes nothing."""
    for repeat in range(base.repeats):
        folds = grouped_folds(groups, base.folds, base.seed + repeat)
        for fold, (train, test) in enumerate(folds, 1):
            yield Split(train, test, repeat + 1, fold)


def _by_name(resampling: Resampling, data: Dataset) -> Resampling:
    """The resampling with its column named.

    A column given by number is counted in the file, before any ID is left out.
    """

    def name(column: str) -> str:
        return (
            column if column in data.origin.columns else data.names[find_column(data.names, column)]
        )

    if isinstance(resampling, ByGroup) and resampling.group:
        return ByGroup(resampling.base, name(resampling.group), name(resampling.group))
    if isinstance(resampling, GroupedFolds | SklearnSplits) and resampling.group:
        return replace(resampling, group=name(resampling.group))
    if isinstance(resampling, TimeOrderedFolds) and resampling.time:
        return replace(resampling, time=name(resampling.time))
    return resampling


def keeping_subjects(resampling: Resampling, datasets: Sequence[Dataset]) -> Resampling:
    """The resampling, made to keep each subject on one side if it shuffles single rows.

    Splits in time, and those of the user's own making, stay as they are. `flaws` speaks of them.
    """
    if len(datasets) == 1 and datasets[0].roles.identifying:
        resampling = _by_name(resampling, datasets[0])
    counts = {data: int(s.max()) + 1 for data in datasets if (s := subjects_of(data)) is not None}
    shuffling = (CrossValidation, LeaveOneOut, PercentageSplit, HoldOut, Bootstrap)
    if not counts or type(resampling) not in shuffling or resampling.first_seed is None:
        return resampling
    assert isinstance(resampling, Seeded)
    if isinstance(resampling, CrossValidation):
        resampling = replace(resampling, folds=min(resampling.folds, *counts.values()))
    if len(datasets) == 1:
        return ByGroup(resampling, str(datasets[0].roles.group))
    return ByGroup(resampling, listing(f"{data.roles.group} in {data.name}" for data in counts))
