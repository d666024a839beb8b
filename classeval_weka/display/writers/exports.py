"""Tables as CSV and Markdown, and figures as strict JSON."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from classeval_weka.display import escaping
from classeval_weka.display.document import Table
from classeval_weka.display.writers.latex import latex_text as latex_text
from classeval_weka.support.output_files import is_stream, write_text
from classeval_weka.support.plain_data import strict


def json_text(content: dict[str, Any]) -> str:
    """Strict JSON: what is undefined or infinite is null."""
    return json.dumps(strict(content), indent=2, allow_nan=False) + "\n"


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """CSV in which no cell is a spreadsheet's formula."""

    def cell(value: Any) -> Any:
        return escaping.spreadsheet(value) if isinstance(value, str) else strict(value)

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(cell, row) for row in (header, *rows))
    return text.getvalue()


def _markdown_cell(table: Table, row: int, column: int) -> str:
    text, place = escaping.markdown(table.rows[row][column]), (row, column)
    if place in table.best:
        text = f"**{text}**"
    if place in table.deviations:
        text += f" ({table.deviations[place]})"
    if place in table.marks:
        text += f" {escaping.markdown(table.marks[place])}"
    return text


def markdown_text(table: Table) -> str:
    """The table with its caption, the best cells in bold."""
    columns = range(len(table.header))
    lines = [
        [escaping.markdown(name) for name in table.header],
        [":--" if column in table.text_columns else "--:" for column in columns],
        *([_markdown_cell(table, row, c) for c in columns] for row in range(len(table.rows))),
    ]
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return body + (f"\n{escaping.markdown(table.caption)}\n" if table.caption else "")


def table_csv(table: Table) -> str:
    """The table as it is printed, but deviations and marks have columns of their own."""
    return csv_text(*table.flattened())


def write_table(path: Path | str, text: str) -> None:
    """Writes a table's text.

    A file keeps every character of a label. A terminal is not given any to obey.
    """
    write_text(path, escaping.visible(text, keep="\n\t") if is_stream(path) else text)
