"""How a training set is split again, by a learner that tunes itself."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import Literal

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.resampling.folds import grouped_folds, ordered_folds, weka_folds
from classeval_weka.support.arrays import Floats, Ints, floats

_SEED = 1


@dataclass(frozen=True, eq=False)
class InnerDesign:
    """What inner folds must respect. `Resampling.inner` gives one; the default respects nothing."""

    keeps: Literal["nothing", "groups", "order"] = "nothing"
    column: Floats | Ints | None = None
    """The group or the time of each row of the prepared data, which has lost that column."""

    @property
    def identity(self) -> str:
        """Differs between designs that could split differently; empty for the default."""
        if self.column is None:
            return ""
        content = np.asarray(self.column, "<f8").tobytes()
        return f"{self.keeps} {hashlib.sha256(content).hexdigest()[:32]}"

    def repeated(self, times: int) -> InnerDesign:
        """The design for data that holds its rows several times over."""
        if self.column is None:
            return self
        return InnerDesign(self.keeps, np.tile(floats(self.column), times))

    def folds(self, data: Dataset, rows: Ints, most: int) -> list[tuple[Ints, Ints]]:
        """The training and test places within `rows` of each fold."""
        if self.column is None:
            require(len(rows) > 1, "One training row cannot be split again.")
            return list(weka_folds(data.take(rows), min(most, len(rows)), _SEED))
        require(
            len(self.column) == len(data),
            f"These inner folds were made for {len(self.column)} rows, not {len(data)}.",
        )
        distinct, places = np.unique(self.column[rows], return_inverse=True)
        unit = "group" if self.keeps == "groups" else "point in time"
        require(len(distinct) > 1, f"A training set of one {unit} cannot be split again.")
        if self.keeps == "groups":
            return list(grouped_folds(places, min(most, len(distinct)), _SEED))
        return list(ordered_folds(places, min(most, len(distinct) - 1)))
