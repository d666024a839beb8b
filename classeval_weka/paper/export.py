"""`export`: results as a table in a file, in the form that its ending asks for."""

from collections.abc import Sequence
from pathlib import Path

from classeval_weka.display import escaping
from classeval_weka.display.answer import Answer
from classeval_weka.display.writers.exports import csv_text, json_text, markdown_text, write_table
from classeval_weka.display.writers.latex import latex_text, slugs
from classeval_weka.errors import UsageError, listing, require
from classeval_weka.questions.answers import answers_in
from classeval_weka.study.inputs import inputs_of
from classeval_weka.support.output_files import check_ending, check_writable
from classeval_weka.support.overwriting import check_output
from classeval_weka.support.spelling import check_parameter

FORMATS = {".csv": "csv", ".md": "markdown", ".tex": "latex", ".json": "json"}


def _csv(answers: Sequence[Answer]) -> str:
    import pandas as pd

    frames = [answer.to_frame() for answer in answers]
    if len(answers) > 1:
        measures = [answer.measure_name for answer in answers]
        are_alike = len({type(answer) for answer in answers}) == 1 and all(measures)
        require(are_alike, "One CSV holds results of one kind. Export each alone.")
        frames = [frame.assign(measure=name) for frame, name in zip(frames, measures, strict=True)]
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


def check_export_path(path: Path | str, kind: type[Answer]) -> None:
    """Raises unless the kind of result has a form with the path's ending, and it can be written."""
    endings = [*FORMATS, *kind.own_endings]
    complaint = f"writes {listing(endings)}, not {Path(path).name}."
    check_parameter("export", Path(path).suffix.lower() in endings, complaint)
    check_writable(path)


def export(result: object, path: Path | str) -> None:
    """Write a result, or a list such as one Comparison for each measure, as a table.

    The path's ending chooses the form. `.csv` has every score unrounded. `.md` and `.tex` have the
    result's main table as it is printed. `.json` has `to_dict()`. `.arff` has a comparison's
    splits, for WEKA's Experimenter.
    """
    answers, ending = answers_in(result), Path(path).suffix.lower()
    require(bool(answers), "The list of results is empty, so there is nothing to export.")
    check_output(path, "export()", inputs_of(result))
    kinds = {type(answer) for answer in answers}
    kind = kinds.pop() if len(kinds) == 1 else Answer
    if kind.is_csv_by_default and ending not in FORMATS:
        check_ending(path, "CSV")
        ending = ".csv"
    else:
        check_export_path(path, kind)
    if ending in kind.own_endings:
        answers[0].write_own_form(path)
    else:
        write_table(path, export_text(answers, FORMATS[ending]))
