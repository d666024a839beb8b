"""Tables of the rows that went wrong."""

from collections.abc import Collection, Mapping
from typing import Any

from classeval_weka.analysis.rows import Rows
from classeval_weka.display.document import Document, Table, plural
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.predict.result import Predicted
from classeval_weka.support.rounding import fixed

_MOST_LINES = 25


def _text(cell: Any) -> str:
    """A cell of the user's data stays as it was, since an ID must not be rounded."""
    if cell is None:
        return "?"
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def rows_table(
    title: str, columns: Mapping[str, list[Any]], rounded: Collection[str] = (), caption: str = ""
) -> Table:
    """Columns of cells, by name. Those that are `rounded` hold figures, and not the user's data."""
    shown = [
        [fixed(cell, 3) if name in rounded else _text(cell) for cell in cells]
        for name, cells in columns.items()
    ]
    texts = [
        place
        for place, cells in enumerate(columns.values())
        if any(isinstance(cell, str) for cell in cells)
    ]
    return Table(title, list(columns), list(zip(*shown, strict=True)), texts, caption)


def _table(title: str, rows: Rows, figures: dict[str, list[Any]], caption: str) -> Table:
    """The first lines of `rows`, followed by the rounded columns of `figures`."""
    if len(rows) > _MOST_LINES:
        caption += f" These are the first {_MOST_LINES} of {len(rows):,}; the JSON holds all."
    first = {name: cells[:_MOST_LINES] for name, cells in (rows.columns | figures).items()}
    return rows_table(title, first, figures, caption)


def wrong_rows_table(evaluation: Evaluation) -> Table | str:
    """The wrong predictions, each with the probability that was given to it."""
    rows = evaluation.rows(keep=evaluation.keep, errors=True)
    if not rows:
        return "No prediction is wrong."
    labels, predicted = evaluation.data.labels, rows.columns["predicted"]
    hidden = ["weight", "threshold", *(f"p({label})" for label in labels)]
    if len(set(rows.columns["repeat"])) == 1:
        hidden.append("repeat")
    if not labels:
        figures = {name: rows.columns[name] for name in ("actual", "predicted")}
        shown = rows.without([*hidden, *figures])
        return _table("The largest errors", shown, figures, "The furthest off comes first.")
    confidence = [
        None if label is None else rows.columns[f"p({label})"][line]
        for line, label in enumerate(predicted)
    ]
    title = "Wrong predictions, at the threshold" if evaluation.decision else "Wrong predictions"
    caption = "The most confident comes first."
    return _table(title, rows.without(hidden), {"p(predicted)": confidence}, caption)


def predicted_document(predicted: Predicted) -> Document:
    """The first rows, each with what the model says of it."""
    rows, labels = predicted.rows, predicted.data.labels
    rounded = [f"p({label})" for label in labels] or ["predicted"]
    figures = {name: rows.columns[name] for name in rounded}
    table = _table(plural(len(rows), "prediction"), rows.without(rounded), figures, "")
    return Document(f"Predictions for {predicted.data.name}", [predicted.scheme], blocks=[table])


def hard_rows_tables(comparison: Comparison) -> list[Table | str]:
    """For each data set, the rows that every learner gets wrong, if they were asked for."""
    blocks: list[Table | str] = []
    for data, rows in comparison.listed_rows.items():
        if not rows:
            blocks.append(f"No row of {data} is wrong under every scheme each time.")
            continue
        title = f"Rows of {data} that every scheme gets wrong each time"
        figures = {"mean p(actual)": rows.columns["mean p(actual)"]}
        caption = "Such a row may have a wrong label. The most confidently wrong comes first."
        blocks.append(_table(title, rows.without(list(figures)), figures, caption))
    return blocks
