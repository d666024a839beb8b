"""Designs within the training part of each split of another, which never touch its test rows."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.resampling.bootstrap import Bootstrap
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.support.arrays import Ints


@dataclass(frozen=True)
class _Nested(Resampling):
    """Splits within outer splits.

    A split's `repeat` is the number, from 1, of the outer split that it lies in.
    """

    outer: Resampling

    @abstractmethod
    def within(self, design: InnerDesign, data: Dataset, rows: Ints) -> Iterable[tuple[Ints, Ints]]:
        """The training and test places among these rows of the prepared data."""

    def prepare(self, data: Dataset) -> Dataset:
        return self.outer.prepare(data)

    def inner(self, data: Dataset) -> InnerDesign:
        return self.outer.inner(data)

    def splits(self, data: Dataset) -> Iterator[Split]:
        design, prepared = self.outer.inner(data), self.prepare(data)
        for number, split in enumerate(self.outer.splits(data), 1):
            rows = split.train
            for fold, (train, test) in enumerate(self.within(design, prepared, rows), 1):
                yield Split(rows[train], rows[test], number, fold)

    def count(self, data: Dataset) -> int:
        return sum(1 for _ in self.splits(data))


@dataclass(frozen=True)
class OnTrainingParts(_Nested):
    """Each training part tests itself."""

    def within(self, design: InnerDesign, data: Dataset, rows: Ints) -> Iterable[tuple[Ints, Ints]]:
        return [(np.arange(len(rows)), np.arange(len(rows)))]

    def __str__(self) -> str:
        return "each training part on itself"


@dataclass(frozen=True)
class NestedFolds(_Nested):
    """Cross-validation of each training part, which keeps the outer design's groups or order."""

    folds: int

    def within(self, design: InnerDesign, data: Dataset, rows: Ints) -> Iterable[tuple[Ints, Ints]]:
        return design.folds(data, rows, self.folds)

    def __str__(self) -> str:
        return f"{self.folds} folds of each training part"


@dataclass(frozen=True)
class NestedBootstrap(_Nested):
    """Bootstrap samples of each training part. Where rows come in groups, groups are drawn."""

    samples: int

    def within(self, design: InnerDesign, data: Dataset, rows: Ints) -> Iterable[tuple[Ints, Ints]]:
        is_grouped = design.keeps == "groups" and design.column is not None
        units = np.asarray(design.column)[rows] if is_grouped else np.arange(len(rows))
        order = np.argsort(units, kind="stable")
        members = np.split(order, np.flatnonzero(np.diff(units[order])) + 1)
        one_of_each = data.take(rows[[places[0] for places in members]])
        for drawn in Bootstrap(self.samples).splits(one_of_each):
            yield (
                np.concatenate([members[unit] for unit in drawn.train]),
                np.concatenate([members[unit] for unit in drawn.test]),
            )

    def inner(self, data: Dataset) -> InnerDesign:
        """Inner folds that keep the copies of a row together, as a group's rows are already."""
        design = self.outer.inner(data)
        if design.column is not None:
            return design
        return InnerDesign("groups", np.arange(len(self.prepare(data))))

    def __str__(self) -> str:
        return f"{self.samples} bootstrap samples of each training part"


@dataclass(frozen=True, eq=False)
class InnerFolds(Resampling):
    """Folds of some rows of the prepared data: `most` of them, or as many as the rows allow.

    The splits count the rows of the whole data, so learners can nest to any depth.
    """

    kind = "cv"
    design: InnerDesign
    rows: Ints
    most: int
    only_late: bool = False
    """Whether time order leaves out the earlier half of its folds, which train on few rows."""

    def _folds(self, data: Dataset) -> list[tuple[Ints, Ints]]:
        folds = self.design.folds(data, self.rows, self.most)
        is_cut = self.only_late and self.design.keeps == "order"
        return folds[len(folds) // 2 :] if is_cut else folds

    def splits(self, data: Dataset) -> Iterator[Split]:
        for fold, (train, test) in enumerate(self._folds(data), 1):
            yield Split(self.rows[train], self.rows[test], 1, fold)

    def count(self, data: Dataset) -> int:
        return len(self._folds(data))

    def inner(self, data: Dataset) -> InnerDesign:
        return self.design

    def __str__(self) -> str:
        return f"{self.most} inner folds"
