"""What a model says of new rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from classeval_weka.analysis.rows import Rows, predicted_rows
from classeval_weka.data.dataset import Dataset
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.questions.predict.document import predicted_document
from classeval_weka.support.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Predicted(Answer):
    """The result of `predict`: for each row a label and each label's probability, or a number."""

    scheme: str
    version: str = field(repr=False)
    data: Dataset
    probabilities: Floats = field(repr=False)
    cutoff: Cutoff | None = field(default=None, kw_only=True)
    """The threshold that decides. Without one, the most probable label is predicted."""
    keep: tuple[str, ...] = field(default=(), kw_only=True, repr=False)
    """The columns of the data that `rows` copies."""
    errors: bool = field(default=False, kw_only=True, repr=False)
    """Whether `rows` holds the wrong rows only."""

    @cached_property
    def rows(self) -> Rows:
        """A line for each row: its number in the file, the kept columns, and what was predicted."""
        rows = predicted_rows(self.data, self.probabilities, self.cutoff, errors=self.errors)
        return rows.keeping(self.keep)

    @property
    def values(self) -> list[str | float | None]:
        """Each row's label, None where the model declined; or each row's number."""
        return predicted_rows(self.data, self.probabilities, self.cutoff).columns["predicted"]

    def prediction_rows(self) -> tuple[list[str], list[list[Any]]]:
        """The header and the lines of `rows`."""
        return self.rows.header, self.rows.lines

    def _entries(self) -> Iterator[dict[str, Any]]:
        own = ("row", "actual", "predicted") if self.errors else ("row", "predicted")
        for line in self.rows.to_dicts():
            entry = {name: line.pop(name) for name in own}
            entry["probabilities"] = [line.pop(f"p({x})") for x in self.data.labels] or None
            yield entry | {"kept": line} if self.keep else entry

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        software, _, version = self.version.partition(" ")
        return {
            "scheme": self.scheme,
            "labels": list(self.data.labels) or None,
            "positive": self.cutoff and self.cutoff.positive,
            "threshold": self.cutoff and self.cutoff.threshold,
            "predictions": list(self._entries()),
            "weka_version": version if software == "WEKA" else None,
        }

    def to_frame(self) -> pd.DataFrame:
        """The `rows` as a data frame, under the index of the frame that was given."""
        return self.rows.to_frame()

    def document(self) -> Document:
        """The first rows, each with what the model says of it."""
        return predicted_document(self)
