"""The rows of a data set, a page at a time. Sorting and searching go over all of them."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.decoding import decoded, plain_cell
from classeval_weka.data.origin import Cells
from classeval_weka.errors import shorten
from classeval_weka.support.arrays import Bools, Floats, Ints

_ROWS_A_PAGE, COLUMNS_A_PAGE, _LONGEST_CELL = 50, 40, 300


def shown_names(data: Dataset) -> list[str]:
    """The IDs that are no attributes, and then the attributes."""
    return [*(name for name in data.roles.identifying if name in data.left_out), *data.names]


def _cells(data: Dataset, name: str) -> Cells:
    """A column as it is now. An ID is as it was written."""
    if name in data.roles.identifying:
        return data.as_read(name)
    index = data.names.index(name)
    return decoded(data.attributes[index], data.column(index))


def cell_texts(data: Dataset, name: str) -> list[str | None]:
    """A column's values as a page shows them, with None for a missing one."""
    cells = map(plain_cell, _cells(data, name).tolist())
    return [None if cell is None else shorten(str(cell), _LONGEST_CELL) for cell in cells]


def _holds(data: Dataset, name: str, wanted: str) -> Bools:
    cells = _cells(data, name)
    if cells.dtype == object:
        texts = cells.tolist()
        if wanted == "?":
            return np.array([text is None for text in texts])
        found = {text for text in set(texts) if text is not None and wanted in text.casefold()}
        return np.array([text in found for text in texts])
    with suppress(ValueError):
        is_equal: Bools = np.isnan(cells) if wanted == "?" else cells == float(wanted)
        return is_equal
    return np.zeros(len(data), bool)


def _sort_keys(data: Dataset, name: str) -> Floats:
    """Numbers and dates go by size, labels in their declared order, and text by the alphabet."""
    if name in data.names and data.attributes[data.names.index(name)].type != "string":
        return data.column(data.names.index(name))
    cells = _cells(data, name)
    if cells.dtype != object:
        return cells
    texts = sorted(set(cells.tolist()) - {None}, key=lambda text: (text.casefold(), text))
    ranks = {text: float(rank) for rank, text in enumerate(texts)}
    return np.array([ranks.get(cell, np.nan) for cell in cells.tolist()])


@dataclass(frozen=True)
class RowView:
    """One page of the rows that a search finds, in some of their columns."""

    data: Dataset
    search: str = ""
    within: str = ""
    """The column to search in. By default, all."""
    sort: str = ""
    is_falling: bool = False
    asked_page: int = 1
    first_column: int = 0

    @cached_property
    def all_names(self) -> list[str]:
        """The columns on all pages."""
        return shown_names(self.data)

    @property
    def names(self) -> list[str]:
        """The columns of this page."""
        return self.all_names[self.first_column :][:COLUMNS_A_PAGE]

    @cached_property
    def matching(self) -> Ints:
        """The positions of the rows that are found, in order. Missing values come last."""
        rows = np.arange(len(self.data))
        if wanted := self.search.strip().casefold():
            is_found = np.zeros(len(rows), bool)
            for name in [self.within] if self.within in self.all_names else self.all_names:
                is_found |= _holds(self.data, name, wanted)
            rows = rows[is_found]
        if self.sort not in self.all_names:
            return rows
        keys = _sort_keys(self.data, self.sort)[rows]
        return rows[np.argsort(-keys if self.is_falling else keys, kind="stable")]

    @property
    def pages(self) -> int:
        """How many there are."""
        return max(1, math.ceil(len(self.matching) / _ROWS_A_PAGE))

    @property
    def page(self) -> int:
        """The number of the page that is shown, from 1."""
        return min(self.asked_page, self.pages)

    @cached_property
    def numeric(self) -> set[str]:
        """The names of the columns of numbers."""
        return {each.name for each in self.data.attributes if each.type == "numeric"}

    @property
    def lines(self) -> list[tuple[int, tuple[str | None, ...]]]:
        """The page's rows, each as its number in the file and its cells."""
        positions = self.matching[(self.page - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE]
        if not len(positions) or not self.names:
            return []
        part = self.data.take(positions)
        cells = zip(*(cell_texts(part, name) for name in self.names), strict=True)
        return list(zip(part.row_numbers.tolist(), cells, strict=True))
