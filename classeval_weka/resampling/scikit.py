"""scikit-learn's splitters as Resamplings."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError, require
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.resampling.dependent import group_numbers, without_column
from classeval_weka.support.arrays import Ints


@runtime_checkable
class Splitter(Protocol):
    """One of scikit-learn's cross-validators, such as `StratifiedKFold(5)`."""

    def split(self, X: Any, y: Any = ..., groups: Any = ...) -> Iterable[tuple[Any, Any]]:
        """The training and test rows of each split."""

    def get_n_splits(self, X: Any = ..., y: Any = ..., groups: Any = ...) -> int:
        """How many splits there are."""


def _is_a(splitter: Splitter, *names: str) -> bool:
    return any(kind.__name__ in names for kind in type(splitter).__mro__)


@dataclass(frozen=True)
class SklearnSplits(Resampling):
    """The splits of a scikit-learn splitter. Most can be passed as they are, without this class.

    One that needs groups, such as `GroupKFold`, gets them from the column `group`, which the
    learner then does not see. A `random_state` left at None is set to 1, so that every learner
    meets the same splits.
    """

    splitter: Splitter
    group: str | None = None

    def __post_init__(self) -> None:
        require(isinstance(self.splitter, Splitter), f"{self.splitter!r} is not a splitter.")
        name, needs_groups = (
            type(self.splitter).__name__,
            _is_a(self.splitter, "GroupsConsumerMixin"),
        )
        require(
            self.group is not None or not needs_groups,
            f'{name} needs groups. Name their column: SklearnSplits({name}(...), group="patient").',
            parameter="resampling",
        )
        own: Any = deepcopy(self.splitter)
        if getattr(own, "random_state", 0) is None and getattr(own, "shuffle", True):
            own.random_state = 1
        object.__setattr__(self, "splitter", own)

    @property
    def kind(self) -> str:  # type: ignore[override]
        if _is_a(self.splitter, "BaseShuffleSplit"):
            return "holdout"
        folds = ("_BaseKFold", "_RepeatedSplits", "LeaveOneOut", "LeaveOneGroupOut")
        return "cv" if _is_a(self.splitter, *folds) else "other"

    @property
    def is_time_ordered(self) -> bool:  # type: ignore[override]
        return _is_a(self.splitter, "TimeSeriesSplit")

    @property
    def repeats(self) -> int:
        """How often the rows are gone through: each shuffled split is a repeat of its own."""
        return int(getattr(self.splitter, "n_splits" if self.kind == "holdout" else "n_repeats", 1))

    @property
    def first_seed(self) -> int | None:
        seed = getattr(self.splitter, "random_state", None)
        return int(seed) if isinstance(seed, Integral) else None

    def reseeded(self, steps: int) -> Self:
        if self.first_seed is None:
            return self
        other: Any = deepcopy(self.splitter)
        other.random_state = self.first_seed + steps
        return replace(self, splitter=other)

    def groups(self, data: Dataset) -> Ints | None:
        return None if self.group is None else group_numbers(data, self.group)

    def prepare(self, data: Dataset) -> Dataset:
        return without_column(data, self.group)

    def _arguments(self, data: Dataset) -> tuple[Any, ...]:
        """The arguments of the splitter's `split`.

        Rows without a class are a class of their own, as in WEKA's folds.
        """
        y = np.nan_to_num(data.y, nan=-1).astype(int) if data.labels else data.y
        X = self.prepare(data).X
        return (X, y) if self.group is None else (X, y, self.groups(data))

    def _refusal(self, data: Dataset, error: Exception) -> UsageError:
        name = type(self.splitter).__name__
        return UsageError(f"{name} cannot split {data.name}: {error}", parameter="resampling")

    def count(self, data: Dataset) -> int:
        try:
            return int(self.splitter.get_n_splits(*self._arguments(data)))
        except ValueError as error:
            raise self._refusal(data, error) from None

    def splits(self, data: Dataset) -> Iterator[Split]:
        folds, groups = max(1, self.count(data) // self.repeats), self.groups(data)
        # A generator as random_state moves on with use, and every call must give the same splits.
        made = deepcopy(self.splitter).split(*self._arguments(data))
        try:
            for place, sides in enumerate(made):
                train, test = (np.arange(len(data))[side] for side in sides)
                if not len(train) or not len(test):
                    raise ValueError("a split has no training rows or no test rows.")
                if groups is not None and np.isin(groups[test], groups[train]).any():
                    raise ValueError(f"it puts rows of one {self.group} on both sides of a split.")
                yield Split(train, test, place // folds + 1, place % folds + 1)
        except (ValueError, IndexError) as error:
            raise self._refusal(data, error) from None

    def __str__(self) -> str:
        text = " ".join(repr(self.splitter).split())
        if " at 0x" in text:
            text = type(self.splitter).__name__
        return text if self.group is None else f"{text} grouped by {self.group}"
