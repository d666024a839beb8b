"""Tables of the rows of a data set."""

from collections.abc import Collection, Mapping
from typing import Any

from classeval_weka.analysis.rows import Rows
from classeval_weka.display.document import Table
from classeval_weka.support.rounding import fixed

_MOST_LINES = 25


def _text(cell: Any) -> str:
    """A cell of the user's data as text, as it was, since an ID must not be rounded."""
    if cell is None:
        return "?"
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def rows_table(
    title: str, columns: Mapping[str, list[Any]], rounded: Collection[str] = (), caption: str = ""
) -> Table:
    """Columns of cells, by name. Those that are `rounded` hold figures, and not the user's data."""
    shown = [
        [fixed(cell, 3) if name in rounded else _text(cell) for cell in cells]
        for name, cells in columns.items()
    ]
    texts = [
        place
        for place, cells in enumerate(columns.values())
        if any(isinstance(cell, str) for cell in cells)
    ]
    return Table(title, list(columns), list(zip(*shown, strict=True)), texts, caption)


def first_rows_table(title: str, rows: Rows, figures: dict[str, list[Any]], caption: str) -> Table:
    """The first lines of `rows`, followed by the rounded columns of `figures`."""
    if len(rows) > _MOST_LINES:
        caption += f" These are the first {_MOST_LINES} of {len(rows):,}; the JSON holds all."
    first = {name: cells[:_MOST_LINES] for name, cells in (rows.columns | figures).items()}
    return rows_table(title, first, figures, caption)
