"""What one step did to the data: in a sentence, and column by column."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.display.document import plural
from classeval_weka.errors import listing
from classeval_weka.questions.inspect.histograms import Histogram, Layers, histogram
from classeval_weka.questions.inspect.result import ColumnSummary, column_summary
from classeval_weka.web.charts import Chart

_MOST_PAIRS, _MOST_NAMED = 8, 3
_SHARE_OF_AN_AXIS = 0.25
"""Values that fill less of their old axis than this have been rescaled, and get a new one."""


@dataclass(frozen=True)
class Side:
    """A column before a step, or after it."""

    column: ColumnSummary
    chart: Chart | None


def _side(
    data: Dataset, index: int | None, found: Histogram | None, layers: Layers, top: float
) -> Side | None:
    if index is None:
        return None
    chart = Chart.of(found, layers, data.attributes[index], top) if found else None
    return Side(column_summary(data, index), chart)


@dataclass(frozen=True)
class Comparison:
    """What a page shows of a Change."""

    pairs: dict[str, tuple[Side | None, Side | None]]
    """Both sides of each column, by its name. A column that is added has no side before."""
    unshown: int
    layers: list[tuple[str, str]]
    """The name and the colour of each class, after the step."""


@dataclass(frozen=True)
class Change:
    """The data on either side of a step."""

    before: Dataset
    after: Dataset

    @cached_property
    def _places(self) -> tuple[dict[str, int], dict[str, int]]:
        old, new = (
            {name: place for place, name in enumerate(data.names)}
            for data in (self.before, self.after)
        )
        return old, new

    @property
    def added(self) -> list[str]:
        """The names of the new columns."""
        return [name for name in self.after.names if name not in self._places[0]]

    @property
    def removed(self) -> list[str]:
        """The names of the columns that are gone."""
        return [name for name in self.before.names if name not in self._places[1]]

    @cached_property
    def keeps_rows(self) -> bool:
        """Whether the same rows stand in the same order."""
        return np.array_equal(self.before.row_numbers, self.after.row_numbers)

    @property
    def _reweighs(self) -> bool:
        return self.keeps_rows and not np.array_equal(self.before.weights, self.after.weights)

    @cached_property
    def changed(self) -> list[str]:
        """The columns that have another type, other labels, or in the same rows other values."""
        old, new = self._places

        def differs(name: str) -> bool:
            was, now = self.before.attributes[old[name]], self.after.attributes[new[name]]
            if was.type == now.type == "string":
                # The labels of a text are only the texts of the rows that are there.
                return self.keeps_rows and self.before.cells(name) != self.after.cells(name)
            if was != now:
                return True
            columns = self.before.column(old[name]), self.after.column(new[name])
            return self.keeps_rows and not np.array_equal(*columns, equal_nan=True)

        return [name for name in new if name in old and differs(name)]

    def _gaps(self) -> Iterator[str]:
        old, new = self._places
        made = filled = 0
        for name in self.changed if self.keeps_rows else ():
            was, now = (
                np.isnan(self.before.column(old[name])),
                np.isnan(self.after.column(new[name])),
            )
            made, filled = made + int((now & ~was).sum()), filled + int((was & ~now).sum())
        if made:
            yield f"makes {plural(made, 'value')} missing"
        if filled:
            yield f"fills in {plural(filled, 'value')}"

    def _clauses(self) -> Iterator[str]:
        if len(self.before) != len(self.after):
            yield f"turns {plural(len(self.before), 'row')} into {len(self.after):,}"
        elif not self.keeps_rows:
            is_same = set(self.before.row_numbers) == set(self.after.row_numbers)
            yield "reorders the rows" if is_same else "draws other rows"
        if self._reweighs:
            yield "gives the rows other weights"
        fates = {"removes": self.removed, "adds": self.added, "changes": self.changed}
        for verb, names in fates.items():
            if names:
                are_many = len(names) > _MOST_NAMED
                yield f"{verb} {plural(len(names), 'attribute') if are_many else listing(names)}"
        yield from self._gaps()
        if not self.added and not self.removed and self.before.names != self.after.names:
            yield "reorders the attributes"

    @property
    def sentence(self) -> str:
        """All that differs, in short."""
        text = "; ".join(self._clauses()) or "changes no value"
        return f"{text[0].upper()}{text[1:]}."

    def _pair(self, name: str, layers: tuple[Layers, Layers]) -> tuple[Side | None, Side | None]:
        """Both sides have the same axes, if the values still fit them."""
        old, new = (places.get(name) for places in self._places)
        was = None if old is None else histogram(self.before, old, layers[0])
        now = None if new is None else histogram(self.after, new, layers[1])
        if was and now and new is not None and was.edges is not None and now.edges is not None:
            low, high = np.nanmin(self.after.column(new)), np.nanmax(self.after.column(new))
            fits = was.edges[0] <= low and high <= was.edges[-1]
            if fits and high - low >= _SHARE_OF_AN_AXIS * np.ptp(was.edges):
                now = histogram(self.after, new, layers[1], was.edges)
        top = max((each.heights.sum(axis=1).max() for each in (was, now) if each), default=0)
        return _side(self.before, old, was, layers[0], top), _side(
            self.after, new, now, layers[1], top
        )

    def comparison(self, first: list[str]) -> Comparison:
        """The columns that differ. If rows do, all differ, and the `first` and the class lead."""
        names = [*self.changed, *self.added[: _MOST_PAIRS // 2], *self.removed, *self.added]
        if not self.keeps_rows or self._reweighs:
            names = [*names, *first, self.after.class_attribute.name, *self.after.names]
        names = list(dict.fromkeys(names))
        layers = Layers.of(self.before), Layers.of(self.after)
        return Comparison(
            {name: self._pair(name, layers) for name in names[:_MOST_PAIRS]},
            len(names[_MOST_PAIRS:]),
            list(zip(layers[1].names, layers[1].colours, strict=True)),
        )
