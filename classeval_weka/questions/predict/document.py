"""The Document of `predict`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.document import Document, plural
from classeval_weka.display.documents.rows import first_rows_table

if TYPE_CHECKING:
    from classeval_weka.questions.predict.result import Predicted


def predicted_document(predicted: Predicted) -> Document:
    """The first rows, each with what the model says of it."""
    rows, labels = predicted.rows, predicted.data.labels
    rounded = [f"p({label})" for label in labels] or ["predicted"]
    figures = {name: rows.columns[name] for name in rounded}
    table = first_rows_table(plural(len(rows), "prediction"), rows.without(rounded), figures, "")
    return Document(f"Predictions for {predicted.data.name}", [predicted.scheme], blocks=[table])
