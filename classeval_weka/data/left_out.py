"""The values of a column that was left out, which a table's reader keeps as bare text."""

from __future__ import annotations

import re

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.decoding import decoded
from classeval_weka.data.origin import Cells
from classeval_weka.data.readers.columns import TextColumn
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.errors import DataError
from classeval_weka.support.arrays import Floats

_PADDED_CODE = re.compile(r"0\d+")
_MOST_CODES = 30
"""Where types may have been declared, so few numbers are taken for labels."""


def _read(data: Dataset, name: str) -> tuple[Attribute, Floats] | None:
    """A left-out column as the reader would have made it; None if it is to stay as it is."""
    cells = data.as_read(name)
    is_settled = name in (*data.names, *data.roles.declared, *data.roles.identifying)
    if is_settled or cells.dtype != object:
        return None
    texts = ["" if cell is None else str(cell) for cell in cells.tolist()]
    if any(map(_PADDED_CODE.fullmatch, texts)):
        return None
    try:
        found = TextColumn(name, texts, str, ReadOptions(), []).read(None, data.decimal_mark or ".")
    except DataError:
        return None
    return found if data.roles.are_open or len(set(texts)) > _MOST_CODES else None


def typed_cells(data: Dataset, name: str) -> tuple[Cells, Cells]:
    """Any column's cells, with numbers as numbers, and the keys by which they sort."""
    if found := _read(data, name):
        cells = decoded(*found)
        return cells, found[1] if found[0].type == "date" else cells
    cells = data.as_read(name)
    if name in data.names and data.attributes[data.names.index(name)].type == "date":
        return cells, data.column(data.names.index(name))
    return cells, cells
