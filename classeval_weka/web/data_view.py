"""What the page of a data set shows of it: a card for each of some columns, and the first rows."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classeval_weka.display.document import Table
from classeval_weka.display.documents.rows import rows_table
from classeval_weka.questions.inspect.histograms import Histogram, Layers, histogram
from classeval_weka.questions.inspect.result import ColumnSummary, Inspection
from classeval_weka.support.rounding import trimmed

_CARDS_A_PAGE, _FIRST_ROWS = 24, 8


@dataclass(frozen=True)
class Box:
    """One class within one bar, in a chart that is 100 wide and 100 high."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    meaning: str


@dataclass(frozen=True)
class Card:
    """One column."""

    column: ColumnSummary
    is_class: bool
    boxes: list[Box]


def _boxes(found: Histogram, layers: Layers) -> list[Box]:
    tops = found.heights.cumsum(axis=1)
    scale, step = 100 / (tops.max() or 1), 100 / len(tops)
    gap = step * (0.08 if found.edges is not None else 0.25)
    return [
        Box(
            round(bar * step + gap / 2, 2),
            round(100 - scale * tops[bar, layer], 2),
            round(step - gap, 2),
            round(scale * found.heights[bar, layer], 2),
            layers.colours[layer],
            f"{found.names[bar]}: {trimmed(found.heights[bar, layer], 2)} × {layers.names[layer]}",
        )
        for bar, layer in np.argwhere(found.heights).tolist()
    ]


@dataclass(frozen=True)
class DataView:
    """One page of the columns whose names hold the text that is searched for."""

    inspection: Inspection
    search: str
    asked_page: int

    @cached_property
    def matching(self) -> list[ColumnSummary]:
        """The columns that match the search, on all pages."""
        wanted = self.search.strip().casefold()
        return [each for each in self.inspection.columns if wanted in each.name.casefold()]

    @property
    def pages(self) -> int:
        """How many there are."""
        return max(1, math.ceil(len(self.matching) / _CARDS_A_PAGE))

    @property
    def page(self) -> int:
        """The number of the page that is shown, from 1."""
        return min(self.asked_page, self.pages)

    @property
    def _columns(self) -> list[ColumnSummary]:
        return self.matching[(self.page - 1) * _CARDS_A_PAGE :][:_CARDS_A_PAGE]

    @cached_property
    def layers(self) -> Layers:
        """The classes that colour the bars."""
        return Layers.of(self.inspection.data)

    @property
    def cards(self) -> list[Card]:
        """The cards of this page."""
        data, cards = self.inspection.data, []
        for column in self._columns:
            found = histogram(data, column.index - 1, self.layers)
            boxes = [] if found is None else _boxes(found, self.layers)
            cards.append(Card(column, column.index - 1 == data.class_index, boxes))
        return cards

    @property
    def first_rows(self) -> Table:
        """The first rows, in the columns of this page."""
        data = self.inspection.data
        first = data.take(np.arange(min(len(data), _FIRST_ROWS)))
        columns = {each.name: first.cells(each.name) for each in self._columns}
        return rows_table(
            "The first rows, as they were read", {"": first.row_numbers.tolist()} | columns
        )
