"""Turns the numbers that a Dataset stores back into labels, text and dates."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.java_dates import format_date, local_time
from classeval_weka.data.origin import Cells
from classeval_weka.support.arrays import Floats, Ints

if TYPE_CHECKING:
    import pandas as pd

    from classeval_weka.data.dataset import Attribute, Dataset


def _positions(column: Floats) -> Ints:
    return np.nan_to_num(column, nan=-1).astype(np.int64)


def decoded(attribute: Attribute, column: Floats) -> Cells:
    """A column's cells: numbers as they are, and all else as the text that a file would hold."""
    if attribute.type == "numeric":
        return column
    if attribute.type == "date":
        pattern = attribute.date_format
        texts = [None if math.isnan(v) else format_date(v, pattern) for v in column.tolist()]
        return np.array(texts, dtype=object)
    return np.array([*attribute.labels, None], dtype=object)[_positions(column)]


def plain_cell(value: str | float | None) -> str | float | None:
    """A cell for output: None for a gap, and a whole number as an int.

    An ID is then not written as 17.0.
    """
    if not isinstance(value, float):
        return value
    if math.isnan(value):
        return None
    return int(value) if value.is_integer() and abs(value) <= 2**53 else value


def _frame_column(attribute: Attribute, column: Floats) -> Any:
    import pandas as pd

    if attribute.type == "nominal":
        return pd.Categorical.from_codes(_positions(column), pd.Index(attribute.labels))
    if attribute.type == "date":
        moments = [None if math.isnan(value) else local_time(value) for value in column.tolist()]
        return np.array(moments, dtype="datetime64[ms]")
    return decoded(attribute, column)


def as_frame(data: Dataset) -> pd.DataFrame:
    """The data as a pandas DataFrame, for `Dataset.to_frame`."""
    import pandas as pd

    columns = {
        attribute.name: _frame_column(attribute, column)
        for attribute, column in zip(data.attributes, data.dense().T, strict=True)
    }
    return pd.DataFrame(columns, index=data.index)
