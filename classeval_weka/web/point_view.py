"""Rows as the points of a scatter plot. The page fetches the columns that it draws."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.reshape import without_identifiers
from classeval_weka.data.separation import best_separating, has_space
from classeval_weka.questions.inspect.histograms import Layers
from classeval_weka.support.arrays import Bools
from classeval_weka.web.row_view import cell_texts, shown_names
from classeval_weka.web.workspace import Missing

_MOST_VALUES, _IN_MATRIX = 60, 8


@dataclass(frozen=True, eq=False)
class PointView:
    """A data set's rows, or an evaluation's tested rows with what became of each."""

    data: Dataset
    is_wrong: Bools | None = None
    verdicts: list[str] | None = None

    @cached_property
    def _layers(self) -> Layers:
        return Layers.of(self.data)

    @cached_property
    def description(self) -> dict[str, Any]:
        """What the script needs before it asks for columns. Text has no axis."""
        data, layers = self.data, self._layers
        seen = without_identifiers(data)
        best = best_separating(seen, _IN_MATRIX) if has_space(seen) else []
        return {
            "version": data.fingerprint,
            "axes": [
                {"key": str(index), "name": a.name, "type": a.type, "labels": list(a.labels)}
                for index, a in enumerate(data.attributes)
                if a.type in ("numeric", "date", "nominal") and a.name not in data.roles.identifying
            ],
            "pair": [seen.features[n].name for n in (best_separating(seen, 2) if best else ())],
            "matrix": [seen.features[n].name for n in best],
            "target": data.class_attribute.name,
            "classes": layers.names,
            "colours": layers.colours,
            "isJudged": self.is_wrong is not None,
        }

    def check(self, version: str) -> None:
        """Refuses a page that was drawn before the data changed."""
        if version != self.data.fingerprint:
            raise Missing("The data has changed since this plot was drawn. Reload the page.")

    def column(self, key: str) -> bytes:
        """An axis, or each row's `class`, `number` or whether it is `wrong`, as doubles."""
        others: dict[str, Any] = {
            "class": self._layers.of_row,
            "number": self.data.row_numbers,
            "wrong": np.zeros(len(self.data)) if self.is_wrong is None else self.is_wrong,
        }
        if key not in others and key not in map(str, range(len(self.data.attributes))):
            raise Missing("The data has no such column.")
        values = others[key] if key in others else self.data.column(int(key))
        return np.asarray(values, "<f8").tobytes()

    def row(self, place: str, first: list[str]) -> dict[str, Any]:
        """One row by its position, from 0. Of many columns, the `first` are sure to be there."""
        if not (place.isdecimal() and len(place) < 12 and int(place) < len(self.data)):
            raise Missing("The data has no such row.")
        row, names = self.data.take(np.array([int(place)])), shown_names(self.data)
        wanted = {*names[:_MOST_VALUES], *first, row.class_attribute.name}
        return {
            "number": int(row.row_numbers[0]),
            "values": [(name, cell_texts(row, name)[0]) for name in names if name in wanted],
            "verdict": self.verdicts[int(place)] if self.verdicts else "",
        }
