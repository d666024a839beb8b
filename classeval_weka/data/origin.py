"""What a Dataset remembers of its source for the user's sake. No learner sees any of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.typing import NDArray

from classeval_weka.support.arrays import Ints

if TYPE_CHECKING:
    import pandas as pd

    from classeval_weka.bridge.fitted_filters import FittedFilter
    from classeval_weka.data.dataset import Dataset

Cells: TypeAlias = NDArray[Any]
"""A column: floats with NaN for a gap, or else text with None."""


@dataclass(frozen=True, eq=False)
class Origin:
    """Has an entry for each row of its Dataset, in the same order."""

    index: pd.Index[Any] | None = None
    """The index of the data frame that the rows came from."""
    columns: dict[str, Cells] = field(default_factory=dict)
    """Columns as they were read, before they were left out or changed."""
    filters: tuple[FittedFilter, ...] = ()
    """The filters that made these rows, as they were fitted, for a model to keep."""
    unfiltered: Dataset | None = None
    """The whole data that went into those filters."""

    def take(self, rows: Ints) -> Origin:
        """The origin of some rows."""
        index = None if self.index is None else self.index[rows]
        columns = {name: cells[rows] for name, cells in self.columns.items()}
        return replace(self, index=index, columns=columns)

    def keeping(self, columns: dict[str, Cells]) -> Origin:
        """A copy of the origin with more columns.

        One that is kept already stays, as it is nearer to the source.
        """
        return replace(self, columns=columns | self.columns)
