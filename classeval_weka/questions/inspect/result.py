"""`inspect_data`: what was read, what was assumed, and what deserves a look."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from classeval_weka.data.dataset import AttributeType, Dataset
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.loading import DataSource
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.data.review import count_duplicates, review
from classeval_weka.data.roles import Role
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.errors import listing
from classeval_weka.questions.inspect.document import inspection_document
from classeval_weka.study.preparing import load
from classeval_weka.support.arrays import Floats
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class ColumnSummary:
    """One attribute in an `Inspection`."""

    index: int
    """The attribute's place among the attributes, from 1."""
    name: str
    type: AttributeType
    labels: list[str] | None
    """The column's labels, or None unless it is nominal."""
    missing: int
    """How many rows have no value."""
    distinct: int
    """How many different values occur."""
    values: str
    """The attribute's range, or its first few labels, to be read by a person."""
    role: Role = "input"
    """The column's role: input, class, id, group or text."""
    min: float | None = None
    """Like `max`, `mean` and `sd`, None unless the attribute is numeric and has values."""
    max: float | None = None
    mean: float | None = None
    """Rows count by their weights, as in the Explorer."""
    sd: float | None = None
    """The standard deviation of the sample."""


@dataclass(frozen=True)
class Inspection(Answer):
    """What `inspect_data` found."""

    data: Dataset
    """The data as it was read. Its `notes` say what was assumed."""
    columns: tuple[ColumnSummary, ...]
    """A summary of each attribute, the class included."""
    class_counts: dict[str, float]
    """The rows of each class label, counted by weight. Empty if the class is a number."""
    duplicates: int
    """How many rows repeat an earlier one."""
    warnings: tuple[str, ...]
    """What could make results mislead, such as an attribute that gives the class away."""

    @property
    def missing(self) -> int:
        """How many values are missing in all."""
        return sum(column.missing for column in self.columns)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, as the command prints it. `attributes` leaves out the class."""
        data, described = self.data, [asdict(column) for column in self.columns]
        content: dict[str, Any] = strict(
            {
                "data": data.name,
                "relation": data.relation,
                "fingerprint": data.fingerprint,
                "rows": len(data),
                "sparse": data.is_sparse,
                "class": data.class_attribute.name,
                "labels": data.labels or None,
                "class_counts": self.class_counts or None,
                "class_attribute": described.pop(data.class_index),
                "attributes": described,
                "missing": self.missing,
                "duplicates": self.duplicates,
                "notes": data.notes,
                "warnings": self.warnings,
            }
        )
        return content

    def to_frame(self) -> pd.DataFrame:
        """A row for each attribute, the class included."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.columns)).drop(columns="labels")

    def document(self) -> Document:
        """The attributes, the classes, the warnings and the plots."""
        return inspection_document(self)


def _statistics(column: Floats, weights: Floats) -> dict[str, Any]:
    is_known = ~np.isnan(column)
    values, weights = column[is_known], weights[is_known]
    if not weights.sum():
        return {}
    with np.errstate(all="ignore"):
        mean = float(np.average(values, weights=weights))
        variance = weights @ (values - mean) ** 2 / (weights.sum() - 1)
    sd = float(np.sqrt(variance)) if weights.sum() > 1 else None
    return {"min": float(values.min()), "max": float(values.max()), "mean": mean, "sd": sd}


def column_summary(data: Dataset, index: int) -> ColumnSummary:
    """The summary of the attribute at a position, from 0."""
    attribute, column = data.attributes[index], data.column(index)
    distinct = np.unique(column[~np.isnan(column)])
    ends = distinct[[0, -1]].tolist() if len(distinct) else []
    if attribute.type == "numeric":
        values = " to ".join(f"{end:g}" for end in ends)
    elif attribute.type == "date":
        values = " to ".join(format_date(end, attribute.date_format) for end in ends)
    else:
        values = listing(attribute.labels, 6)
    return ColumnSummary(
        index=index + 1,
        name=attribute.name,
        type=attribute.type,
        labels=list(attribute.labels) if attribute.type == "nominal" else None,
        missing=int(np.isnan(column).sum()),
        distinct=len(distinct),
        values=values,
        role=data.role(index + 1),
        **(_statistics(column, data.weights) if attribute.type == "numeric" else {}),
    )


def inspect_data(
    data: DataSource,
    *,
    class_attribute: str | int | None = None,
    filters: str | Sequence[str] = (),
    **options: Unpack[ReadKeywords],
) -> Inspection:
    """Look data over before training on it: types, missing values, class balance, warnings.

    Parameters
    ----------
    data
        Anything that `load` takes.
    class_attribute
        The class, by name or by number from 1. By default the last column.
    filters
        WEKA filters to apply first, in order, to see what they do.
    **options
        How to read the data: see `ReadOptions`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.inspect_data("labor")
    >>> found.class_counts, found.missing
    ({'bad': 20.0, 'good': 37.0}, 326)
    """
    dataset = load(data, class_attribute=class_attribute, filters=filters, **options)
    counts = {
        label: float(dataset.weights[dataset.y == position].sum())
        for position, label in enumerate(dataset.labels)
    }
    columns = tuple(column_summary(dataset, index) for index in range(len(dataset.attributes)))
    return Inspection(dataset, columns, counts, count_duplicates(dataset), tuple(review(dataset)))
