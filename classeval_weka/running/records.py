"""What is kept of one split, and of one fit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.measures.predictions import Predictions, baseline
from classeval_weka.resampling.base import Split
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.content import digest

Status: TypeAlias = Literal["ok", "failed", "timeout", "missing"]
TIME_LIMIT = "time_limit"
"""The score in which a record that timed out keeps the limit it had."""
FITS_AT_ONCE = "fits_at_once"
"""The score in which a record that ran out of heap keeps how many fits shared that heap."""
CPU_SECONDS = "cpu_seconds"
"""The score that holds all that a record cost. Fits that shared work have equal shares of it."""


def split_key(data: Dataset, split: Split) -> str:
    """A digest of the data, and of the training and test rows in their order."""
    rows = (part.astype("<i4").tobytes() for part in (split.train, split.test))
    return digest(data.fingerprint, *rows)


@dataclass(frozen=True, eq=False)
class Fold:
    """The side of a split that scoring needs, so that a store is whole without its data."""

    key: str
    repeat: int
    fold: int
    train_size: float
    test_size: float
    rows: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    actual: Floats = field(default_factory=lambda: np.empty(0))
    weights: Floats = field(default_factory=lambda: np.empty(0))
    baseline: Floats = field(default_factory=lambda: np.empty(0))

    @classmethod
    def of(cls, data: Dataset, split: Split) -> Fold:
        """The test rows' classes and weights, and the training rows' baseline."""
        train, test = split.train, split.test
        shares = baseline(data.y[train], data.weights[train], len(data.labels))
        place = (split_key(data, split), split.repeat, split.fold)
        return cls(*place, len(train), len(test), test, data.y[test], data.weights[test], shares)

    def predictions(self, labels: tuple[str, ...], probabilities: Floats) -> Predictions:
        """A fit's output, beside the truth."""
        matrix = probabilities.reshape(-1, len(self.baseline))
        baselines = np.broadcast_to(self.baseline, matrix.shape)
        return Predictions(labels, self.rows, self.actual, self.weights, matrix, baselines)


@dataclass(frozen=True, eq=False)
class Outcome:
    """How one fit ended, as a worker reports it and a store keeps it."""

    status: Status = "ok"
    error: str | None = None
    scores: dict[str, float] = field(default_factory=dict)
    probabilities: Floats | None = None
    chosen: dict[str, Any] = field(default_factory=dict)
    """What the fit chose for itself, such as a winner, attributes or a threshold, as plain data."""
    heap_megabytes: int | None = None
    """The limit of Java's heap, if the fit failed for lack of it."""
    origin: dict[str, str] = field(default_factory=dict)
    """The jars, packages and arithmetic behind the fit, if Java made it and a file keeps it."""


@dataclass(frozen=True, eq=False)
class Record:
    """One learner on one split. Imported results have scores but no predictions."""

    split: str
    """The split's key, which two records share exactly if they had the same data and rows."""
    repeat: int
    fold: int
    train_size: float
    test_size: float
    status: Status
    error: str | None
    scores: dict[str, float]
    predictions: Predictions | None
    chosen: dict[str, Any] = field(default_factory=dict)
    """What the fit chose for itself, such as a winner, attributes or a threshold."""
    collected: dict[str, str] = field(default_factory=dict)
    """The settings of each of the user's measures that gave `scores`, by its name."""
    origin: dict[str, str] = field(default_factory=dict)
    """The jars, packages and arithmetic that computed it, where a store has recorded them."""
