"""A data frame as the rows that a model is asked about."""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.typing import ArrayLike

from classeval_weka.data.cells import is_number
from classeval_weka.data.column_notes import merged
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.readers.frames import frame_to_dataset
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.reshape import align
from classeval_weka.errors import DataError, listing
from classeval_weka.support.arrays import floats
from classeval_weka.support.events import note

if TYPE_CHECKING:
    import pandas as pd

Points: TypeAlias = "ArrayLike | Dataset | pd.DataFrame"


def _is_frame(points: object) -> bool:
    return "pandas" in sys.modules and isinstance(points, sys.modules["pandas"].DataFrame)


def _note_order(frame: Any, wanted: list[str]) -> None:
    was_matrix = all(name.removeprefix("att").isdecimal() for name in wanted)
    if not was_matrix and any(isinstance(name, str) for name in frame.columns):
        note(
            f"No column of the frame has a name that the model knows, so {listing(frame.columns)} "
            f"are taken for {listing(wanted)}, in this order."
        )


def _holds_positions(column: Any, attribute: Attribute) -> bool:
    """Whether a column gives labels by their positions.

    Numbers can be nothing else where no label is a number, as in a frame made of `data.X`.
    """
    has_words = attribute.type == "nominal" and not any(map(is_number, attribute.labels))
    return has_words and column.ndim == 1 and column.dtype.kind in "iuf"


def _as_labels(positions: Any, attribute: Attribute) -> Any:
    labels = positions.map(dict(enumerate(attribute.labels)))
    if (labels.isna() & positions.notna()).any():
        raise DataError(
            f"Column {attribute.name!r} must hold its labels ({listing(attribute.labels)}), or "
            f"their positions from 0 to {len(attribute.labels) - 1}."
        )
    return labels.astype("category")


def _by_name(frame: Any, header: Dataset) -> Dataset:
    frame = frame.drop(columns=header.class_attribute.name, errors="ignore")
    for attribute in header.features:
        if attribute.name in frame and _holds_positions(frame[attribute.name], attribute):
            frame[attribute.name] = _as_labels(frame[attribute.name], attribute)
    notes: list[str] = []
    data = frame_to_dataset(frame, ReadOptions(), notes, header)
    for text in merged(notes):
        note(text)
    return align(data, header)


def matched(points: Points, header: Dataset) -> ArrayLike | Dataset:
    """A data frame becomes a Dataset like `header`, by column and label names. The rest stays."""
    if not _is_frame(points):
        return points
    frame: Any = points
    wanted = [attribute.name for attribute in header.features]
    given = [str(name) for name in frame.columns]
    if len(given) != len(wanted) or not set(wanted).isdisjoint(given):
        return _by_name(frame.set_axis(given, axis=1), header)
    _note_order(frame, wanted)
    if all(dtype.kind in "iuf" for dtype in frame.dtypes):
        return floats(frame.to_numpy(dtype=float, na_value=math.nan))
    return _by_name(frame.set_axis(wanted, axis=1), header)
