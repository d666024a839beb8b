"""The table of an evaluation's wrong predictions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.document import Table
from classeval_weka.display.documents.rows import first_rows_table

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation


def wrong_rows_table(evaluation: Evaluation) -> Table | str:
    """The wrong predictions, each with the probability that was given to it."""
    rows = evaluation.rows(keep=evaluation.keep, errors=True)
    if not rows:
        return "No prediction is wrong."
    labels, predicted = evaluation.labels, rows.columns["predicted"]
    hidden = ["weight", "threshold", *(f"p({label})" for label in labels)]
    if len(set(rows.columns["repeat"])) == 1:
        hidden.append("repeat")
    if not labels:
        figures = {name: rows.columns[name] for name in ("actual", "predicted")}
        shown = rows.without([*hidden, *figures])
        return first_rows_table(
            "The largest errors", shown, figures, "The furthest off comes first."
        )
    confidence = [
        None if label is None else rows.columns[f"p({label})"][line]
        for line, label in enumerate(predicted)
    ]
    title = "Wrong predictions, at the threshold" if evaluation.decision else "Wrong predictions"
    caption = "The most confident comes first."
    return first_rows_table(title, rows.without(hidden), {"p(predicted)": confidence}, caption)
