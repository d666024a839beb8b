"""Tables as CSV, Markdown and LaTeX, and results as strict JSON."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from classeval_weka.display import escaping
from classeval_weka.display.document import Table
from classeval_weka.support.plain_data import strict


def json_text(content: dict[str, Any]) -> str:
    return json.dumps(strict(content), indent=2, allow_nan=False) + "\n"


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def cell(value: Any) -> Any:
        return escaping.spreadsheet(value) if isinstance(value, str) else strict(value)

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(cell, row) for row in (header, *rows))
    return text.getvalue()


def markdown_text(table: Table) -> str:
    rule = [":--" if column in table.text_columns else "--:" for column in range(len(table.header))]
    lines = [[escaping.markdown(cell) for cell in row] for row in (table.header, *table.rows)]
    body = "".join(f"| {' | '.join(row)} |\n" for row in (lines[0], rule, *lines[1:]))
    return body + (f"\n{escaping.markdown(table.caption)}\n" if table.caption else "")


def latex_text(table: Table) -> str:
    layout = "".join("l" if c in table.text_columns else "r" for c in range(len(table.header)))
    head, *body = (
        " & ".join(map(escaping.latex, row)) + r" \\" for row in (table.header, *table.rows)
    )
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escaping.latex(f'{table.title}. {table.caption}'.strip())}}}",
        rf"\begin{{tabular}}{{{layout}}}",
        *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
