"""The Dataset: immutable rows and their schema."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from classeval_weka.data.attribute import ISO_DATE_FORMAT, Attribute, AttributeType, find_column
from classeval_weka.data.decoding import as_frame, decoded, plain_cell
from classeval_weka.data.origin import Cells, Origin
from classeval_weka.data.roles import Role, Roles
from classeval_weka.errors import DataError, listing
from classeval_weka.support import limits
from classeval_weka.support.arrays import Bools, Floats, Ints, floats

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

    Values: TypeAlias = Floats | csr_array[np.float64, tuple[int, int]]

__all__ = ["ISO_DATE_FORMAT", "Attribute", "AttributeType", "Dataset", "find_column"]

_MOST_REMEMBERED = 1000
"""The most columns that are remembered when left out at once.

More than that are words or genes that nobody asks back by name.
"""


def _frozen(value: Any) -> Any:
    """A read-only copy, unless nobody can write to the value already."""
    if isinstance(value, np.ndarray):
        base = value.base
        if value.flags.writeable or (isinstance(base, np.ndarray) and base.flags.writeable):
            value = value.copy()
            value.flags.writeable = False
    elif hasattr(value, "indptr") and value.data.flags.writeable:
        value = value.copy()
        value.data.flags.writeable = False
    return value


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Rows and their attributes, like WEKA's Instances. `load` makes one, and it never changes.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> weather = cw.load("weather")
    >>> len(weather), weather.labels, weather.X.shape
    (14, ('yes', 'no'), (14, 4))
    >>> weather.cells("outlook")[:3]
    ['sunny', 'sunny', 'overcast']
    """

    attributes: tuple[Attribute, ...]
    """The columns, the class included."""
    values: Values
    """A NumPy or SciPy sparse matrix with a column for each attribute. A missing value is NaN."""
    class_index: int = -1
    """The position of the class among the attributes, from 0."""
    weights: Floats = field(default_factory=lambda: np.empty(0))
    """How much each row counts. By default, 1."""
    name: str = "data"
    """What tables and messages call the data."""
    relation: str = ""
    """The name in an ARFF file's @relation line, to which WEKA's filters add theirs."""
    row_numbers: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    """Each row's place among the data rows of its file, from 1."""
    dense_rows: Bools | None = None
    """The rows of sparse data that WEKA holds densely; some schemes treat the two differently."""
    notes: tuple[str, ...] = ()
    """What was assumed while reading."""
    decimal_mark: str = ""
    """The decimal mark that the file showed. A test file that leaves it open is read with it."""
    origin: Origin = Origin()
    """What `index` and `cells` remember of the source."""
    files: tuple[Path, ...] = ()
    """The files that it was loaded from. No export of a result replaces one."""
    roles: Roles = Roles()
    """What `role` answers from."""

    def __post_init__(self) -> None:
        rows, width = self.values.shape
        if width != len(self.attributes) or not width:
            raise DataError(f"{len(self.attributes)} attributes do not describe {width} columns.")
        if len(set(self.names)) != width:
            twice = [name for name, count in Counter(self.names).items() if count > 1]
            raise DataError(f"More than one attribute is called {listing(twice)}.")
        if len(self.weights) not in (0, rows):
            raise DataError(f"{len(self.weights)} weights do not fit {rows} rows.")
        settled: dict[str, Any] = {
            "class_index": range(width)[self.class_index],
            "weights": floats(self.weights) if len(self.weights) else np.ones(rows),
            "row_numbers": self.row_numbers if len(self.row_numbers) else np.arange(1, rows + 1),
            "relation": self.relation or self.name,
            "values": floats(self.values) if isinstance(self.values, np.ndarray) else self.values,
        }
        for name, value in settled.items():
            object.__setattr__(self, name, _frozen(value))

    def __len__(self) -> int:
        return int(self.values.shape[0])

    def __repr__(self) -> str:
        shape = f"{len(self)} rows, {len(self.features)} attributes"
        return f"<Dataset {self.name!r}: {shape}, class {self.class_attribute.name!r}>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the attributes, the class included."""
        return tuple(attribute.name for attribute in self.attributes)

    @property
    def left_out(self) -> list[str]:
        """The names of the columns that are no attributes, but whose `cells` are remembered."""
        return [name for name in self.origin.columns if name not in self.names]

    @property
    def class_attribute(self) -> Attribute:
        """The attribute that is predicted."""
        return self.attributes[self.class_index]

    @property
    def labels(self) -> tuple[str, ...]:
        """The class labels; none if the class is a number."""
        return self.class_attribute.labels if self.class_attribute.type == "nominal" else ()

    @property
    def features(self) -> tuple[Attribute, ...]:
        """The attributes other than the class."""
        return self.attributes[: self.class_index] + self.attributes[self.class_index + 1 :]

    def role(self, column: str | int) -> Role:
        """What a column is for: input, class, id, group or text. No learner sees an id or group.

        The column is given by name, or by number from 1.
        """
        if (
            isinstance(column, str)
            and column in self.roles.identifying
            and column not in self.names
        ):
            return self.roles.assigned[column]
        index = find_column(self.names, column)
        attribute = self.attributes[index]
        if index == self.class_index:
            return "class"
        if attribute.name in self.roles.identifying:
            return self.roles.assigned[attribute.name]
        return "text" if attribute.type == "string" else "input"

    @property
    def is_sparse(self) -> bool:
        """Whether `values` stores only the cells that are not 0."""
        return not isinstance(self.values, np.ndarray)

    @cached_property
    def y(self) -> Floats:
        """The class of each row: its position in `labels`, or its number."""
        # Every split picks from it, which is slow across the rows of a wide matrix.
        side_by_side: Floats = _frozen(np.ascontiguousarray(self.column(self.class_index)))
        return side_by_side

    @property
    def X(self) -> Floats:
        """The rows without the class, as a dense matrix that a Model predicts."""
        return np.delete(self.dense(), self.class_index, axis=1)

    def column(self, index: int) -> Floats:
        """The stored numbers of the attribute at a position, from 0."""
        if isinstance(self.values, np.ndarray):
            return self.values[:, index]
        stored, column = self._by_column, np.zeros(len(self))
        span = slice(stored.indptr[index], stored.indptr[index + 1])
        column[stored.indices[span]] = stored.data[span]
        column.flags.writeable = False
        return column

    @property
    def index(self) -> pd.Index[Any] | None:
        """The index of the data frame that the rows came from, or None if it was no frame."""
        return self.origin.index

    def cells(self, name: str) -> list[str | float | None]:
        """A column of the source as it was read: text, numbers, and None where one is missing.

        A column that was dropped, or that a filter has changed since, can be had too.
        """
        known = list(dict.fromkeys([*self.names, *self.origin.columns]))
        return [
            plain_cell(cell)
            for cell in self.as_read(known[find_column(known, name, "keep")]).tolist()
        ]

    def as_read(self, name: str) -> Cells:
        """A column's `cells`, as an array. A column that the data never had is all missing."""
        if name in self.origin.columns:
            return self.origin.columns[name]
        if name not in self.names:
            return np.full(len(self), None)
        index = self.names.index(name)
        return decoded(self.attributes[index], self.column(index))

    def to_frame(self) -> pd.DataFrame:
        """A pandas frame with a column for each attribute, the class included, and no weights.

        Labels become categories in WEKA's order, and dates local times. `load` reads it back.
        """
        return as_frame(self)

    @cached_property
    def _by_column(self) -> Any:
        assert not isinstance(self.values, np.ndarray)
        return self.values.tocsc()

    def dense(self) -> Floats:
        """The `values` as a NumPy matrix, even if the data is sparse."""
        if isinstance(self.values, np.ndarray):
            return self.values
        if len(self) * len(self.attributes) > limits.DENSE_CELLS:
            raise DataError(
                f"This job needs the sparse data {self.name!r} laid out in full, which would pass "
                f"the limit of {limits.DENSE_CELLS:,} cells. Select attributes or rows first."
            )
        return floats(self.values.toarray())

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the attributes and the rows. The name of the file plays no part."""
        digest = hashlib.sha256(repr((self.attributes, self.class_index, len(self))).encode())
        stored = self.values if isinstance(self.values, np.ndarray) else self.values.data
        digest.update(np.where(np.isnan(stored), np.nan, stored).astype("<f8").tobytes())
        digest.update(self.weights.astype("<f8").tobytes())
        if not isinstance(self.values, np.ndarray):
            for part in (self.values.indptr, self.values.indices, np.flatnonzero(self.held_dense)):
                digest.update(part.astype("<i8").tobytes())
        return digest.hexdigest()

    @property
    def held_dense(self) -> Bools:
        """Whether WEKA holds all the values of each row, zeros included."""
        if self.dense_rows is None:
            return np.full(len(self), not self.is_sparse)
        return self.dense_rows

    def with_class(self, attribute: str | int) -> Dataset:
        """A copy of the data with another class, given by name or by number from 1."""
        return replace(self, class_index=find_column(self.names, attribute, "class_attribute"))

    def take(self, rows: Ints) -> Dataset:
        """The rows at these positions, from 0, in this order."""
        return replace(
            self,
            values=self.values[rows],
            weights=self.weights[rows],
            row_numbers=self.row_numbers[rows],
            dense_rows=None if self.dense_rows is None else self.dense_rows[rows],
            origin=self.origin.take(rows),
        )

    def remembering(self, names: Sequence[str]) -> Dataset:
        """A copy of the data whose `cells` go on giving these columns as they are now."""
        if len(names) > _MOST_REMEMBERED:
            return self
        return replace(self, origin=self.origin.keeping({n: self.as_read(n) for n in names}))

    def with_rows_of(self, source: Dataset) -> Dataset:
        """A copy of the data with the row numbers, `index` and `cells` of `source`.

        The data must have been made from `source` row by row.
        """
        origin = source.remembering(source.names).origin
        return replace(self, row_numbers=source.row_numbers, origin=origin)

    def without(self, *attributes: str | int) -> Dataset:
        """A copy of the data without some attributes, given by name or by number from 1."""
        dropped = {find_column(self.names, attribute) for attribute in attributes}
        if self.class_index in dropped:
            raise DataError(
                f"The class, {self.class_attribute.name!r}, cannot be left out.", parameter="drop"
            )
        kept = [index for index in range(len(self.attributes)) if index not in dropped]
        return replace(
            self.remembering([self.names[index] for index in sorted(dropped)]),
            attributes=tuple(self.attributes[index] for index in kept),
            values=self.values[:, kept],
            class_index=kept.index(self.class_index),
        )

    def with_column(self, index: int, attribute: Attribute, column: Floats) -> Dataset:
        """A copy of the data with another attribute in place of that at a position, from 0."""
        attributes = (*self.attributes[:index], attribute, *self.attributes[index + 1 :])
        if isinstance(self.values, np.ndarray):
            values = self.values.copy()
            values[:, index] = column
            return replace(self, attributes=attributes, values=values)
        from scipy import sparse

        parts = [self.values[:, :index], sparse.csr_array(column[:, None])]
        joined = sparse.hstack([*parts, self.values[:, index + 1 :]], format="csr")
        return replace(self, attributes=attributes, values=joined)

    def followed_by(self, other: Dataset) -> Dataset:
        """The data's rows, then the other's. The other's schema holds: it may know more texts."""
        if isinstance(self.values, np.ndarray) and isinstance(other.values, np.ndarray):
            values: Values = np.vstack([self.values, other.values])
            dense_rows = None
        else:
            from scipy import sparse

            parts = [sparse.csr_array(self.values), sparse.csr_array(other.values)]
            values = sparse.vstack(parts, format="csr")
            dense_rows = np.concatenate([self.held_dense, other.held_dense])
        return replace(
            self,
            attributes=other.attributes,
            values=values,
            weights=np.concatenate([self.weights, other.weights]),
            row_numbers=np.concatenate([self.row_numbers, other.row_numbers]),
            dense_rows=dense_rows,
            origin=self._origin_with(other),
        )

    def _origin_with(self, other: Dataset) -> Origin:
        columns = {
            name: np.concatenate([self.as_read(name), other.as_read(name)])
            for name in self.origin.columns | other.origin.columns
        }
        if self.index is None and other.index is None:
            return Origin(None, columns)
        import pandas as pd

        first, second = (
            pd.Index(part.row_numbers) if part.index is None else part.index
            for part in (self, other)
        )
        return Origin(first.append(second), columns)
