"""The splits that a resampling makes of one data set: made once, checked, and known by content."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import UsageError
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.running.records import Fold, split_key
from classeval_weka.support import events, limits
from classeval_weka.support.arrays import Ints
from classeval_weka.support.content import digest
from classeval_weka.support.spelling import spell

_BYTES_A_RECORD = 200
_BYTES_A_TESTED_ROW = 20
"""The bytes of a tested row: its number, class and weight."""


def _row_numbers(given: ArrayLike, data: Dataset, resampling: Resampling) -> Ints:
    """A copy, as a resampling may fill the same array again for its next split."""
    rows = np.array(given)
    if rows.dtype == bool and rows.shape == (len(data),):
        return np.flatnonzero(rows)
    is_sound = rows.ndim == 1 and (
        not len(rows) or (rows.dtype.kind in "iu" and rows.min() >= 0 and rows.max() < len(data))
    )
    if not is_sound:
        raise UsageError(
            f"A split of {type(resampling).__name__} must list row numbers of {data.name}: whole "
            f"numbers from 0 to {len(data) - 1}.",
            parameter="resampling",
        )
    return rows.astype(np.int64, copy=False)


def _with_type(split: Split, kind: type[np.integer]) -> Split:
    return Split(split.train.astype(kind), split.test.astype(kind), split.repeat, split.fold)


def _size(count: float) -> str:
    return f"{count / 1024**3:,.1f} GB"


@dataclass(eq=False)
class Layout:
    """The splits of one design. The size is known at once, the folds and the key after `make`."""

    given: Dataset
    prepared: Dataset
    resampling: Resampling
    count: int = 0
    tested_rows: int = 0
    """The number of rows tested over all splits.

    Until they are made, the first stands for the rest.
    """
    key: str = ""
    folds: list[Fold] = field(default_factory=list)
    _kept: list[Split] | None = None

    def __post_init__(self) -> None:
        self.count = self.resampling.count(self.given)
        self._check_size()
        first = next(self._generated(), None)
        if first is None:
            message = f"{type(self.resampling).__name__} makes no split of {self.given.name}."
            raise UsageError(message, parameter="resampling")
        self.tested_rows = self.count * len(first.test)
        self._check_size()

    @property
    def row_numbers(self) -> int:
        """The rough number of row numbers that all the splits list."""
        return self.count * len(self.prepared)

    @property
    def trial_bytes(self) -> int:
        """What one learner's records take."""
        columns = max(1, len(self.prepared.labels))
        return self.tested_rows * columns * 8 + self.count * _BYTES_A_RECORD

    @property
    def fold_bytes(self) -> int:
        """What the folds take, however many learners meet them."""
        return self.tested_rows * _BYTES_A_TESTED_ROW + self.count * _BYTES_A_RECORD

    def _check_size(self) -> None:
        asked = f"{self.count:,} splits of the {len(self.given):,} rows of {self.given.name}"
        if self.count > limits.SPLITS:
            problem = f"{asked} pass the limit of {limits.SPLITS:,} splits"
        elif self.row_numbers > limits.SPLIT_ROWS:
            problem = f"{asked} pass the limit of {limits.SPLIT_ROWS:,} for splits times rows"
        elif (size := self.trial_bytes + self.fold_bytes) > limits.TRIAL_BYTES:
            problem = (
                f"{asked} give {_size(size)} of predictions for each learner, and the limit is "
                f"{_size(limits.TRIAL_BYTES)}"
            )
        else:
            return
        raise UsageError(f"{problem}. Use fewer folds, repeats or samples.", parameter="resampling")

    def _generated(self) -> Iterator[Split]:
        for split in self.resampling.splits(self.given):
            events.check_cancelled()
            train, test = (
                _row_numbers(rows, self.prepared, self.resampling)
                for rows in (split.train, split.test)
            )
            yield Split(train, test, int(split.repeat), int(split.fold))

    def make(self, *, keeps_splits: bool) -> None:
        """Splits that are not kept are made again for each learner."""
        kept = []
        self.count = self.tested_rows = 0
        for split in self._generated():
            # Counted anew, since a resampling of the user's may make more than it announces.
            self.count += 1
            self.tested_rows += len(split.test)
            self._check_size()
            self.folds.append(Fold.of(self.prepared, split))
            if keeps_splits:
                kept.append(_with_type(split, np.int32))
        self._kept = kept if keeps_splits else None
        self.key = digest(*(f"{fold.key} {fold.repeat} {fold.fold}" for fold in self.folds))

    def splits(self) -> Iterator[tuple[Split, str]]:
        """Each split and its key."""
        if self._kept is not None:
            for kept, fold in zip(self._kept, self.folds, strict=True):
                yield _with_type(kept, np.int64), fold.key
            return
        again = self._generated()
        for fold in self.folds:
            split = next(again, None)
            if split is None or split_key(self.prepared, split) != fold.key:
                raise UsageError(
                    f"{type(self.resampling).__name__} makes other splits each time it is asked. "
                    "Give it a seed.",
                    parameter="resampling",
                )
            yield split, fold.key


def check_room(fits: int, records: int, folds: int, store: Path | None) -> None:
    """Refuses a plan whose records and folds, in bytes, the memory or the disk cannot hold."""
    asked = f"{fits:,} fits give {_size(records + folds)} of predictions"
    fewer = "Use fewer learners, folds, repeats or samples"
    if folds > limits.MEMORY_BYTES:
        message = f"{asked}, too many to lay out. {fewer}."
        raise UsageError(message, parameter="resampling")
    if store is None:
        if records + folds > limits.MEMORY_BYTES:
            raise UsageError(
                f"{asked}, and the limit in memory is {_size(limits.MEMORY_BYTES)}. {fewer}, or "
                f"keep them in a file with {spell('store')}.",
                parameter="store",
            )
    elif store.parent.is_dir():
        # What the store holds already may be this plan's.
        room = shutil.disk_usage(store.parent).free + (store.is_file() and store.stat().st_size)
        if records + folds > room:
            raise UsageError(
                f"{asked}, and the store's disk has room for {_size(room)}. {fewer}, or name a "
                f"file on a larger disk with {spell('store')}.",
                parameter="store",
            )
