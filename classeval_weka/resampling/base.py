"""What every Resampling has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Integral
from typing import ClassVar, Self

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.role_rules import numbered
from classeval_weka.errors import require
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.support import limits
from classeval_weka.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Split:
    """Row numbers from 0. Their order matters to many schemes."""

    train: Ints
    test: Ints
    repeat: int = 1
    fold: int = 1


class Resampling(ABC):
    """Turns a Dataset into splits. Subclasses are frozen dataclasses."""

    kind: ClassVar[str] = "other"
    """The kind of design, which decides the tests: cv, holdout, bootstrap, test, train or other."""
    is_time_ordered: ClassVar[bool] = False

    def groups(self, data: Dataset) -> Ints | None:
        """Each row's group, from 0, if rows belong together. Takes the data as given.

        Tests and intervals then count the groups as their evidence, and not the rows.
        """
        return None

    def inner(self, data: Dataset) -> InnerDesign:
        """How a training set is split again, with groups or order kept. Takes the data as given."""
        groups = self.groups(data)
        if groups is not None:
            return InnerDesign("groups", groups)
        times = self.times(data)
        if times is not None:
            return InnerDesign("order", times)
        subjects = subjects_of(self.prepare(data)) if data.roles.group else None
        return InnerDesign() if subjects is None else InnerDesign("groups", subjects)

    def times(self, data: Dataset) -> Floats | None:
        """Each row's place in time, if no row may be predicted from a later one."""
        return np.arange(len(data), dtype=np.float64) if self.is_time_ordered else None

    def prepare(self, data: Dataset) -> Dataset:
        """The data set whose rows the splits count."""
        return data

    def visible(self, data: Dataset) -> Dataset:
        """The data's own rows, with the columns that a learner gets to see."""
        return data if self.kind == "test" else self.prepare(data)

    @abstractmethod
    def splits(self, data: Dataset) -> Iterator[Split]:
        """Takes the data as given, not as prepared. Raises UsageError at once if it cannot."""

    @abstractmethod
    def count(self, data: Dataset) -> int:
        """How many splits there are."""

    @property
    def first_seed(self) -> int | None:
        """The seed of the first repeat, or None if no chance is involved."""
        return None

    def reseeded(self, steps: int) -> Self:
        """A copy of the design with seeds that it has not used: `steps` whole runs further on."""
        return self


@dataclass(frozen=True, kw_only=True)
class Seeded(Resampling):
    """Repeat r uses seed + r - 1, so that from seed 1 the repeats are the Experimenter's runs."""

    repeats: int = 1
    seed: int = 1

    def __post_init__(self) -> None:
        require_whole("repeats", self.repeats, 1)
        fits = isinstance(self.seed, Integral) and -(2**63) <= self.seed < 2**63
        require(fits, f"The seed must be a whole number of at most 64 bits, not {self.seed!r}.")

    @abstractmethod
    def one_repeat(self, data: Dataset, seed: int) -> Iterator[tuple[Ints, Ints]]:
        """The training and test rows of each split of one repeat."""

    def folds_in(self, data: Dataset) -> int:
        """How many splits one repeat has."""
        return 1

    def splits(self, data: Dataset) -> Iterator[Split]:
        for repeat in range(self.repeats):
            for fold, (train, test) in enumerate(self.one_repeat(data, self.seed + repeat), 1):
                yield Split(train, test, repeat + 1, fold)

    def count(self, data: Dataset) -> int:
        return self.repeats * self.folds_in(data)

    @property
    def first_seed(self) -> int | None:
        return self.seed

    def reseeded(self, steps: int) -> Self:
        return replace(self, seed=self.seed + steps * self.repeats)

    def _described(self, design: str) -> str:
        if self.repeats == 1:
            return f"{design}, seed {self.seed}"
        return f"{self.repeats} x {design}, seeds {self.seed} to {self.seed + self.repeats - 1}"


def subjects_of(data: Dataset) -> Ints | None:
    """Each row's subject, from 0, if the data has a group. A row that names none is its own."""
    if data.roles.group is None:
        return None
    subjects = numbered(data.as_read(data.roles.group))
    unknown = subjects < 0
    subjects[unknown] = subjects.max(initial=-1) + 1 + np.arange(unknown.sum())
    return subjects


def require_whole(name: str, value: int, least: int) -> None:
    """Raises a UsageError unless the value could be a count of splits."""
    require(
        isinstance(value, Integral) and least <= value <= limits.SPLITS,
        f"{name} must be a whole number from {least} to {limits.SPLITS:,}, not {value!r}.",
        parameter=name,
    )
