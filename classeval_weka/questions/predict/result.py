"""What a model says of new rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY, asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.rows import Rows, predicted_rows
from classeval_weka.analysis.shifts import Shift
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.decoding import plain_cell
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.errors import UsageError
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.questions.predict.dependence import Dependence
from classeval_weka.questions.predict.document import predicted_document
from classeval_weka.questions.predict.explanation import Explanation
from classeval_weka.support.arrays import Floats
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Predicted(Answer):
    """The result of `predict`: for each row a label and each label's probability, or a number."""

    scheme: str
    version: str = field(repr=False)
    data: Dataset
    probabilities: Floats = field(repr=False)
    _: KW_ONLY
    cutoff: Cutoff | None = None
    """The threshold that decides. Without one, the most probable label is predicted."""
    keep: tuple[str, ...] = field(default=(), repr=False)
    """The columns of the data that `rows` copies. By default, its IDs."""
    errors: bool = field(default=False, repr=False)
    """Whether `rows` holds the wrong rows only."""
    only: tuple[int, ...] = field(default=(), repr=False)
    """The numbers of the rows that `rows` is limited to, if it is."""
    shifts: tuple[Shift, ...] | None = field(default=None, repr=False)
    """The columns that are unlike the training data. None if the model has no summary of that."""
    explanation: Explanation | None = field(default=None, repr=False)
    """The Shapley values of `rows`, if they were asked for."""
    dependence: tuple[Dependence, ...] = field(default=(), repr=False)
    """How the predictions move with each attribute that was named."""

    @cached_property
    def _unexplained(self) -> Rows:
        rows = predicted_rows(self.data, self.probabilities, self.cutoff, errors=self.errors)
        if absent := sorted(set(self.only) - set(self.data.row_numbers.tolist())):
            raise UsageError(
                f"{self.data.name} has no row {absent[0]}: it has {len(self.data):,}.",
                parameter="row",
            )
        if self.only:
            return rows.take(np.flatnonzero(np.isin(rows.columns["row"], self.only)))
        return rows

    @cached_property
    def rows(self) -> Rows:
        """A line for each row: its number in the file, the kept columns, and what was predicted.

        An explanation adds `base`, `effect_NAME` for each attribute, and their sum, `explained`.
        """
        rows = self._unexplained
        if self.explanation:
            rows = replace(rows, columns=rows.columns | self.explanation.columns())
        return rows.keeping(self.keep)

    @property
    def values(self) -> list[str | float | None]:
        """Each row's label, None where the model declined; or each row's number."""
        return predicted_rows(self.data, self.probabilities, self.cutoff).columns["predicted"]

    def quantity(self, line: int | None = None) -> str:
        """What the effects add up to, in one line of `rows` or in all."""
        assert self.explanation is not None
        if not self.data.labels:
            return "the prediction"
        label = self.explanation.label
        if label is None and line is not None:
            label = self._unexplained.columns["predicted"][line] or self.data.labels[0]
        return "the probability of the predicted label" if label is None else f"p({label})"

    @property
    def about_effects(self) -> str:
        """What the effects and their base are, in two sentences."""
        found = self.explanation
        assert found is not None
        how = "Shapley values" if found.is_exact else "Shapley values, estimated by sampling"
        return (
            f"The effects are {how}, and add up with the base to {self.quantity()}. The base is "
            f"{found.background}."
        )

    def reasons(self, line: int) -> list[tuple[str, str | float | None, float]]:
        """Each attribute's name, value and effect in one line of `rows`, the largest first."""
        assert self.explanation is not None
        effects, row = self.explanation.effects[line], self.data.take(self.rows.positions[[line]])
        names = self.explanation.attributes
        return [
            (names[place], plain_cell(row.as_read(names[place]).tolist()[0]), float(effects[place]))
            for place in np.argsort(-np.abs(effects), kind="stable")
        ]

    def prediction_rows(self) -> tuple[list[str], list[list[Any]]]:
        """The header and the lines of `rows`."""
        return self.rows.header, self.rows.lines

    def _entries(self) -> Iterator[dict[str, Any]]:
        own = ("row", "actual", "predicted") if self.errors else ("row", "predicted")
        effects = list(self.explanation.columns()) if self.explanation else []
        for line in self.rows.to_dicts():
            entry = {name: line.pop(name) for name in own}
            entry["probabilities"] = [line.pop(f"p({x})") for x in self.data.labels] or None
            entry |= {name: line.pop(name) for name in effects}
            yield entry | {"kept": line} if line else entry

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        software, _, version = self.version.partition(" ")
        found = self.explanation
        return {
            "scheme": self.scheme,
            "labels": list(self.data.labels) or None,
            "positive": self.cutoff and self.cutoff.positive,
            "threshold": self.cutoff and self.cutoff.threshold,
            "predictions": list(self._entries()),
            "explanation": found
            and {"label": found.label, "base": found.background, "exact": found.is_exact},
            "dependence": strict([each.to_dict() for each in self.dependence]),
            "shifts": None if self.shifts is None else [asdict(each) for each in self.shifts],
            "weka_version": version if software == "WEKA" else None,
        }

    def to_frame(self) -> pd.DataFrame:
        """The `rows` as a data frame, under the index of the frame that was given."""
        return self.rows.to_frame()

    def document(self) -> Document:
        """The first rows, each with what the model says of it, and any explanation."""
        return predicted_document(self)
