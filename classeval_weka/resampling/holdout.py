"""One training set and one test set, perhaps repeated."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Self

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, as_dataset, load_as_written
from classeval_weka.data.reshape import align
from classeval_weka.data.review import unlabelled_rows
from classeval_weka.errors import DataError, require
from classeval_weka.resampling.base import Resampling, Seeded, Split
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.declaration import LECTURE, Method
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell, spell_command

METHOD = Method(
    name="Repeated hold-out",
    abbreviation="HO",
    type="E",
    target="A",
    metric="A",
    formula="train on a share of each class, test on the rest, and average over repeats",
    range="that of the measure",
    undefined="no training row or no test row",
    source=LECTURE,
    usage="evaluate --holdout PERCENT --repeats R",
)


@dataclass(frozen=True)
class _ByPercent(Seeded):
    kind = "holdout"
    percent: float = 66.0

    def __post_init__(self) -> None:
        super().__post_init__()
        is_share = isinstance(self.percent, Real) and 0 < self.percent < 100
        require(is_share, f"percent must be between 0 and 100, not {self.percent!r}.")
        object.__setattr__(self, "percent", float(self.percent))

    def _both_sides(self, data: Dataset, train: Ints, test: Ints) -> tuple[Ints, Ints]:
        side = "test" if len(train) else "training"
        message = f"{self.percent:g} percent of {len(data)} rows leaves no {side} rows."
        require(len(train) > 0 and len(test) > 0, message)
        return train, test


@dataclass(frozen=True)
class PercentageSplit(_ByPercent):
    """The Explorer's: one shuffle, no stratification, and `percent` of the rows train."""

    _: KW_ONLY
    preserve_order: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require(
            not self.preserve_order or self.repeats == 1,
            f"With {spell('preserve_order', True)} every repeat is the same; leave out "
            f"{spell('repeats')}.",
            parameter="repeats",
        )

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        rows = np.arange(len(data))
        order = rows if self.preserve_order else JavaRandom(seed).shuffled(rows)
        size = math.floor(len(data) * self.percent / 100 + 0.5)
        yield self._both_sides(data, order[:size], order[size:])

    def times(self, data: Dataset) -> Floats | None:
        return np.arange(len(data), dtype=np.float64) if self.preserve_order else None

    @property
    def first_seed(self) -> int | None:
        return None if self.preserve_order else self.seed

    def reseeded(self, steps: int) -> Self:
        return self if self.preserve_order else super().reseeded(steps)

    def __str__(self) -> str:
        design = f"{self.percent:g} % split"
        return f"{design}, order preserved" if self.preserve_order else self._described(design)


@dataclass(frozen=True)
class HoldOut(_ByPercent):
    """The Experimenter's random split: stratified, with each class's share rounded by chance."""

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        random = JavaRandom(seed)
        order = random.shuffled(np.arange(len(data)))
        classes = np.nan_to_num(data.y[order], nan=len(data.labels))
        strata = (
            [order[classes == c] for c in range(len(data.labels) + 1)] if data.labels else [order]
        )
        shares = [len(stratum) * self.percent / 100 for stratum in strata]
        sizes = [math.floor(share) + (random.uniform() < share % 1) for share in shares]
        train = np.concatenate([rows[:size] for rows, size in zip(strata, sizes, strict=True)])
        test = np.concatenate([rows[size:] for rows, size in zip(strata, sizes, strict=True)])
        if data.labels:
            train, test = random.shuffled(train), random.shuffled(test)
        yield self._both_sides(data, train, test)

    def __str__(self) -> str:
        return self._described(f"stratified {self.percent:g} % hold-out")


@dataclass(frozen=True)
class TrainingSet(Resampling):
    """Tests on the rows that trained, which flatters the model."""

    kind = "train"

    def splits(self, data: Dataset) -> Iterator[Split]:
        yield Split(np.arange(len(data)), np.arange(len(data)))

    def count(self, data: Dataset) -> int:
        return 1

    def __str__(self) -> str:
        return "the training set"


@dataclass(frozen=True, init=False)
class SuppliedTestSet(Resampling):
    """Trains on all the data and tests on another set, matched by column and label names.

    `test` is anything that `load` takes.
    """

    kind = "test"
    test: Dataset

    def __init__(self, test: DataSource) -> None:
        # The training data decides what the columns are for.
        read = as_dataset(test) if isinstance(test, Mapping) else load_as_written(test)
        object.__setattr__(self, "test", read)

    def prepare(self, data: Dataset) -> Dataset:
        test = align(self.test, data)
        unlabelled = int(np.isnan(test.y).sum())
        if unlabelled == len(test):
            raise DataError(
                f"{test.name} has no row with a value of {data.class_attribute.name!r}, so "
                f"nothing can be scored. {spell_command('predict')} labels new rows."
            )
        if unlabelled:
            note(unlabelled_rows(f"{test.name}: {unlabelled} test rows", test))
        return data.followed_by(test)

    def splits(self, data: Dataset) -> Iterator[Split]:
        yield Split(np.arange(len(data)), len(data) + np.arange(len(self.test)))

    def count(self, data: Dataset) -> int:
        return 1

    def __str__(self) -> str:
        return f"the test set {self.test.name}"
