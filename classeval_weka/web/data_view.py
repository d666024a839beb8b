"""What the page of a data set shows of its attributes: one at length, and a card for each."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classeval_weka.data.arff_syntax import spell_number
from classeval_weka.questions.inspect.histograms import Layers, histogram
from classeval_weka.questions.inspect.result import ColumnSummary, Inspection
from classeval_weka.web.charts import Chart

_CARDS_A_PAGE = 24
_STAND_IN = re.compile(r"0|-1|-?99+|-9")
"""The numbers that people write where they have none."""


@dataclass(frozen=True)
class Card:
    """One column."""

    column: ColumnSummary
    is_class: bool
    chart: Chart | None


@dataclass(frozen=True)
class DataView:
    """One page of the columns whose names hold the text that is searched for."""

    inspection: Inspection
    search: str
    asked_page: int
    asked_column: str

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

    @cached_property
    def layers(self) -> Layers:
        """The classes that colour the bars."""
        return Layers.of(self.inspection.data)

    def _card(self, column: ColumnSummary) -> Card:
        data, index = self.inspection.data, column.index - 1
        found = histogram(data, index, self.layers)
        chart = Chart.of(found, self.layers, data.attributes[index]) if found else None
        return Card(column, index == data.class_index, chart)

    @cached_property
    def cards(self) -> list[Card]:
        """The cards of this page."""
        columns = self.matching[(self.page - 1) * _CARDS_A_PAGE :][:_CARDS_A_PAGE]
        return [self._card(column) for column in columns]

    @cached_property
    def chosen(self) -> Card | None:
        """The column that was asked for, or else the page's first that learners see."""
        asked = [each for each in self.inspection.columns if each.name == self.asked_column]
        seen = [card for card in self.cards if card.column.role not in ("id", "group")]
        return self._card(asked[0]) if asked else next(iter(seen or self.cards), None)

    def stand_ins(self, column: ColumnSummary) -> dict[str, int]:
        """The column's extremes that may stand for a missing value, each with its rows."""
        if column.min is None or column.max is None or column.distinct < 3:
            return {}
        values = self.inspection.data.column(column.index - 1)
        return {
            spell_number(end): int(np.count_nonzero(values == end))
            for end in (column.min, column.max)
            if _STAND_IN.fullmatch(spell_number(end))
        }
