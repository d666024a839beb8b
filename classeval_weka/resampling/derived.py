"""The designs behind curves: fewer training rows, spoiled data, and a stream."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.resampling.base import Resampling, Seeded, Split
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.support.arrays import Floats, Ints

SPOILINGS = {
    "class-noise": "share of training labels changed",
    "attribute-noise": "share of values replaced",
    "missing": "share of values removed",
}


@dataclass(frozen=True)
class _Derived(Resampling):
    base: Resampling

    def count(self, data: Dataset) -> int:
        return self.base.count(data)

    def inner(self, data: Dataset) -> InnerDesign:
        return self.base.inner(data)

    def visible(self, data: Dataset) -> Dataset:
        return self.base.visible(data)

    @property
    def first_seed(self) -> int | None:
        return self.base.first_seed


@dataclass(frozen=True)
class Subsample(_Derived):
    """A random share of each training set, in its order. A larger share holds the smaller."""

    share: float

    def prepare(self, data: Dataset) -> Dataset:
        return self.base.prepare(data)

    def splits(self, data: Dataset) -> Iterator[Split]:
        random = JavaRandom(self.first_seed or 1)
        for split in self.base.splits(data):
            count = max(1, round(self.share * len(split.train)))
            kept = np.sort(random.shuffled(np.arange(len(split.train)))[:count])
            yield replace(split, train=split.train[kept])

    def __str__(self) -> str:
        return f"{self.base}, {self.share:.0%} of the training rows"


@dataclass(frozen=True)
class Staged(_Derived):
    """Each split's test rows once for each stage of a learner that is trained in stages."""

    stages: int

    def prepare(self, data: Dataset) -> Dataset:
        return self.base.prepare(data)

    def splits(self, data: Dataset) -> Iterator[Split]:
        for split in self.base.splits(data):
            yield replace(split, test=np.tile(split.test, self.stages))

    def __str__(self) -> str:
        return f"{self.base}, in {self.stages} stages"


@dataclass(frozen=True)
class Spoiled(_Derived):
    """Class noise spoils training rows only; the other kinds spoil test rows too.

    A value is replaced by that of a random row, and a label by another label. What is spoiled at
    one level stays spoiled at higher ones.
    """

    spoiling: str
    level: float

    def _spoil(self, data: Dataset) -> Floats:
        random = np.random.default_rng(abs(self.first_seed or 1))
        values = data.dense().copy()
        hit = (random.random(values.shape) < self.level) & ~np.isnan(values)
        is_class = np.arange(values.shape[1]) == data.class_index
        if self.spoiling == "class-noise":
            require(len(data.labels) > 1, "Class noise needs a nominal class.")
            others = (values + random.integers(1, len(data.labels), values.shape)) % len(
                data.labels
            )
            return np.where(hit & is_class, others, values)
        others = np.take_along_axis(values, random.integers(len(data), size=values.shape), axis=0)
        return np.where(hit & ~is_class, np.nan if self.spoiling == "missing" else others, values)

    def prepare(self, data: Dataset) -> Dataset:
        clean = self.base.prepare(data)
        return clean.followed_by(replace(clean, values=self._spoil(clean), dense_rows=None))

    def inner(self, data: Dataset) -> InnerDesign:
        return self.base.inner(data).repeated(2)

    def splits(self, data: Dataset) -> Iterator[Split]:
        offset = len(self.base.prepare(data))
        for split in self.base.splits(data):
            test = split.test if self.spoiling == "class-noise" else split.test + offset
            yield replace(split, train=split.train + offset, test=test)

    def __str__(self) -> str:
        return f"{self.base}, {self.spoiling} {self.level:.0%}"


@dataclass(frozen=True)
class Stream(Seeded):
    """One shuffled split of test rows alone, for a learner that learns as it goes."""

    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        yield np.empty(0, np.int64), JavaRandom(seed).shuffled(np.arange(len(data)))

    def __str__(self) -> str:
        return self._described("test-then-train")
