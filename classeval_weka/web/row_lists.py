"""A long list of rows on a page: sorted as a whole, then cut into pages."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from classeval_weka.display.document import Table
from classeval_weka.display.documents.rows import rows_table
from classeval_weka.display.writers.exports import csv_text

_ROWS_A_PAGE = 50


def _sort_key(cell: Any) -> tuple[float, str]:
    """Numbers go by size, even if they are written as text. Words follow, whatever their case."""
    try:
        number = float(cell)
    except ValueError:
        number = math.nan
    return (math.inf, str(cell).casefold()) if math.isnan(number) else (number, "")


@dataclass(frozen=True)
class Order:
    """How a visitor wants a list. Without a column to sort by, it stays as it comes."""

    sort: str = ""
    is_falling: bool = False
    page: int = 1

    def lines(self, columns: Mapping[str, list[Any]]) -> list[int]:
        """The places of all the lines. Those with nothing to sort by come last either way."""
        if self.sort not in columns:
            return list(range(len(next(iter(columns.values())))))
        cells = columns[self.sort]
        known = [line for line, cell in enumerate(cells) if cell is not None]
        known.sort(key=lambda line: _sort_key(cells[line]), reverse=self.is_falling)
        return [*known, *(line for line, cell in enumerate(cells) if cell is None)]


@dataclass(frozen=True)
class RowPage:
    """One page of a list."""

    table: Table
    order: Order
    pages: int


def row_page(
    title: str,
    columns: Mapping[str, list[Any]],
    rounded: Collection[str],
    order: Order,
    caption: str = "",
) -> RowPage:
    """The page that `order` asks for. The columns that are `rounded` hold figures."""
    lines = order.lines(columns)
    shown = lines[(order.page - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
    part = {name: [cells[line] for line in shown] for name, cells in columns.items()}
    pages = math.ceil(len(lines) / _ROWS_A_PAGE)
    return RowPage(rows_table(title, part, rounded, caption), order, pages)


def rows_csv(columns: Mapping[str, list[Any]], order: Order) -> str:
    """All the lines, in the order of the pages."""
    lines = [[cells[line] for cells in columns.values()] for line in order.lines(columns)]
    return csv_text(list(columns), lines)
