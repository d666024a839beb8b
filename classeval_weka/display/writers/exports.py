"""Tables as CSV and Markdown, results as strict JSON, and `export`, which chooses among them."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from classeval_weka.display import escaping
from classeval_weka.display.document import Table
from classeval_weka.display.writers.latex import latex_text as latex_text
from classeval_weka.display.writers.latex import slugs
from classeval_weka.errors import UsageError, listing, require
from classeval_weka.questions.answers import answers_in
from classeval_weka.study.inputs import inputs_of
from classeval_weka.support.output_files import check_ending, check_writable, is_stream, write_text
from classeval_weka.support.overwriting import check_output
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import check_parameter

FORMATS = {".csv": "csv", ".md": "markdown", ".tex": "latex", ".json": "json"}
_EXPERIMENTER = ".arff"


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


def _csv(results: list[Any]) -> str:
    import pandas as pd

    are_alike = len({type(result) for result in results}) == 1 and hasattr(results[0], "measure")
    require(len(results) == 1 or are_alike, "One CSV holds results of one kind. Export each alone.")
    frames = [result.to_frame() for result in results]
    if len(results) > 1:
        frames = [f.assign(measure=r.measure.name) for f, r in zip(frames, results, strict=True)]
    frame = pd.concat(frames)
    return csv_text(list(frame.columns), frame.to_numpy(dtype=object).tolist())


def export_text(result: object, format: str) -> str:
    """What `export` would write, as text. The format is csv, markdown, latex or json."""
    complaint = f"must be one of {listing(FORMATS.values())}, not {format!r}."
    check_parameter("format", format in FORMATS.values(), complaint)
    results = answers_in(result)
    require(bool(results), "The list of results is empty, so there is nothing to export.")
    if format == "csv":
        return _csv(results)
    if format == "json":
        if len(results) > 1:
            raise UsageError("JSON holds one result, such as a Comparison.")
        return json_text(results[0].to_dict())
    tables = [entry.main_table() for entry in results]
    if format == "latex":
        labels = [f"tab:{slug}" for slug in slugs([table.title for table in tables])]
        return "\n".join(map(latex_text, tables, labels))
    if len(tables) == 1:
        return markdown_text(tables[0])
    return "\n".join(f"## {escaping.markdown(t.title)}\n\n{markdown_text(t)}" for t in tables)


def check_export_path(path: Path | str) -> None:
    """Before any work: `export` knows the file's ending, and the file can be written."""
    endings = [*FORMATS, _EXPERIMENTER]
    complaint = f"writes {listing(endings)}, not {Path(path).name}."
    check_parameter("export", Path(path).suffix.lower() in endings, complaint)
    check_writable(path)


def _save_experiment(results: list[Any], path: Path | str) -> None:
    from classeval_weka.questions.compare.experimenter import save_experiment
    from classeval_weka.questions.compare.result import Comparison

    is_comparison = bool(results) and all(isinstance(result, Comparison) for result in results)
    require(is_comparison, "Only a comparison can be exported for the Experimenter.", "export")
    save_experiment(results[0].results, path, results[0].measure)


def export(result: object, path: Path | str) -> None:
    """Write a result, or a list such as one Comparison for each measure, as a table.

    The path's ending chooses the form. `.csv` has every score unrounded. `.md` and `.tex` have the
    result's main table as it is printed. `.json` has `to_dict()`. `.arff` has a comparison's
    splits, for WEKA's Experimenter.
    """
    from classeval_weka.questions.sweep.result import Sweep

    ending = Path(path).suffix.lower()
    check_output(path, "export()", inputs_of(result))
    # A sweep's scores can also go to a name that promises no format, such as /dev/stdout.
    if isinstance(result, Sweep) and ending not in FORMATS:
        check_ending(path, "CSV")
        ending = ".csv"
    else:
        check_export_path(path)
    if ending == _EXPERIMENTER:
        _save_experiment(answers_in(result), path)
    else:
        write_table(path, export_text(result, FORMATS[ending]))


def write_table(path: Path | str, text: str) -> None:
    """A file keeps every character of a label. A terminal is not given any to obey."""
    write_text(path, escaping.visible(text, keep="\n\t") if is_stream(path) else text)
