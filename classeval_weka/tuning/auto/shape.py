"""What a data set looks like to the portfolio: enough to scale settings and to rule schemes out."""

from __future__ import annotations

from dataclasses import dataclass

from classeval_weka.data.dataset import Dataset

_WORDS_OF_A_TEXT = 1000
"""StringToWordVector keeps about so many."""


@dataclass(frozen=True)
class Shape:
    """The size and kind of a data set."""

    rows: int
    attributes: int
    columns: int
    """The attributes once each label has a column of its own, as SMO and Logistic see them."""
    labels: int
    """The labels of the class; 0 if it is a number."""
    has_text: bool = False
    is_sparse: bool = False

    @classmethod
    def of(cls, data: Dataset) -> Shape:
        """The shape of a data set as learners get it."""
        texts = sum(attribute.type == "string" for attribute in data.features)
        others = [attribute for attribute in data.features if attribute.type != "string"]
        columns = sum(len(each.labels) if len(each.labels) > 2 else 1 for each in others)
        words = texts * _WORDS_OF_A_TEXT
        return cls(
            rows=len(data),
            attributes=max(1, len(others) + words),
            columns=max(1, columns + words),
            labels=len(data.labels),
            has_text=texts > 0,
            is_sparse=data.is_sparse or texts > 0,
        )
