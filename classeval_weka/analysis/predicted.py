"""What a model says of new rows."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import most_probable
from classeval_weka.support.arrays import Floats
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Predicted:
    """The result of `predict`: for each row a label and each label's probability, or a number."""

    scheme: str
    version: str = field(repr=False)
    data: Dataset
    probabilities: Floats = field(repr=False)

    @property
    def values(self) -> list[str | float | None]:
        """Each row's label, None where the model declined; or each row's number."""
        labels = self.data.labels
        if not labels:
            return list(self.probabilities[:, 0].tolist())
        return [None if place < 0 else labels[place] for place in most_probable(self.probabilities)]

    def prediction_rows(self) -> tuple[list[str], list[list[Any]]]:
        """A header, and for each row its number in the file, its prediction and probabilities."""
        labels = self.data.labels
        columns = (self.data.row_numbers.tolist(), self.values, self.probabilities.tolist())
        rows = [
            [number, value, *shares[: len(labels)]]
            for number, value, shares in zip(*columns, strict=True)
        ]
        return ["row", "predicted", *(f"p({label})" for label in labels)], rows

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        _, rows = self.prediction_rows()
        software, _, version = self.version.partition(" ")
        return {
            "scheme": self.scheme,
            "labels": list(self.data.labels) or None,
            "predictions": strict(
                [{"row": r[0], "predicted": r[1], "probabilities": r[2:] or None} for r in rows]
            ),
            "weka_version": version if software == "WEKA" else None,
        }

    def to_frame(self) -> pd.DataFrame:
        """The rows of `prediction_rows`, under the index of the frame that was given."""
        import pandas as pd

        header, rows = self.prediction_rows()
        return pd.DataFrame(rows, columns=header, index=self.data.index)
