"""Checks WEKA's output, and the tables of the thesis."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from starlette.datastructures import UploadFile
from starlette.responses import Response

from classeval_weka.errors import require
from classeval_weka.support.output_files import write_text
from classeval_weka.thesis.outcomes import VERDICTS, read_outcomes
from classeval_weka.web import uploads
from classeval_weka.web.controls import Control, read_controls
from classeval_weka.web.entries import DataEntry, RunEntry
from classeval_weka.web.inputs import Inputs
from classeval_weka.web.page_controls import CHECKING
from classeval_weka.web.pages.runs import started
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.workspace import INPUTS, Missing

routes = Routes()
_START_BYTES = 1 << 20
_LONGEST_ENDING = 10
_PASTED = "pasted-output.txt"
_RECORDED, _DECLARED = "4.6", "2.2"
_TABLES = {
    "2.1": "Sample error against cross-validation, for a network on iris",
    "2.2": "The evaluation methods, by type, target and metric; nothing is measured",
    "3.2": "Cross-validation against MDMF, for two trees",
    "3.3": "The components of MDMF, for two trees",
    "3.4": "MDMF of ten classifiers, with weights to move",
    "3.5": "The time that MDMF takes",
    "4.5": "The eight data sets",
    "4.6": "How four algorithms depend on their options, from the recorded runs",
    "lecture": "The worked examples of the lecture",
}


@routes.get("/check")
def check_page(visit: Visit) -> Response:
    """Where WEKA's output is pasted or dropped."""
    bench = visit.bench
    choices = {entry.key: entry.title for entry in bench.data_choices()}
    controls = [
        Control("data", "Data", "choice", usual="Find it among my data", choices=choices),
        *(replace(each, choices=choices) if each.among else each for each in CHECKING),
    ]
    return visit.show("check.html", controls=controls, runs=bench.newest_runs(["check"])[:5])


def _relations(visit: Visit) -> set[str]:
    """The names of the data that the texts speak of, without those of any filters."""
    starts = (upload.file.read(_START_BYTES).decode(errors="replace") for upload in visit.files)
    text = "\n".join([visit.form.get("text", ""), *starts])
    return set(re.findall(r"(?m)^Relation: *(.{0,200}?)(?:-weka\.filters\..*)?\r?$", text))


def _likely_data(visit: Visit) -> list[DataEntry]:
    """The data sets with the texts' relations, if each has some; or else all readable ones."""
    bench, wanted = visit.bench, _relations(visit)
    relations = {
        entry.key: found.data.relation.partition("-weka.filters.")[0]
        for entry in bench.data_choices()
        if (found := bench.read(entry, entry.settings).inspection)
    }
    named = [key for key, relation in relations.items() if relation in wanted]
    are_all_named = wanted and wanted <= set(relations.values())
    return [bench.data_entry(key) for key in (named if are_all_named else relations)]


def _source(entry: DataEntry, inputs: Inputs) -> str | dict[str, Any]:
    """The file, with its reading settings if it has any. The class is the text's to say."""
    path = inputs.path(entry)
    return {"path": path, **entry.reading} if entry.reading else path


def _name_apart(files: Sequence[UploadFile], others: Sequence[str]) -> None:
    """Numbers the files that share a name, as those of a whole class often do."""
    taken = {name.casefold() for name in others}
    for upload in files:
        name, numbers = PurePosixPath(uploads.safe_name(upload)), count(2)
        while uploads.safe_name(upload).casefold() in taken:
            upload.filename = f"{name.stem} ({next(numbers)}){name.suffix[:_LONGEST_ENDING]}"
        taken.add(uploads.safe_name(upload).casefold())


@routes.post("/check")
def check(visit: Visit) -> Response:
    """Runs what the text describes, and compares every figure."""
    bench, form, inputs = visit.bench, visit.form, Inputs(visit.bench)
    text = form.get("text", "")
    require(bool(text.strip() or visit.files), "Paste WEKA's output, or choose a file.", "text")
    uploads.refuse_models(visit.files)
    data = [bench.data_entry(form["data"])] if form.get("data") else _likely_data(visit)
    request = read_controls(form, CHECKING)
    if "scheme" in request:
        # The form remembers it, and it must not overrule the next text's own.
        request["default_scheme"] = request.pop("scheme")
    if "seeds" in request:
        request["seeds"] = [request["seeds"]]
    request["data"] = [_source(entry, inputs) for entry in data]
    if "test" in request:
        request["test"] = _source(bench.data_entry(request["test"]), inputs)
    _name_apart(visit.files, [_PASTED, *inputs.names])
    buffers = [*([_PASTED] if text.strip() else []), *map(uploads.safe_name, visit.files)]

    def keep_text(folder: Path) -> None:
        if text.strip():
            write_text(folder / INPUTS / _PASTED, text.replace("\r\n", "\n"))

    run = RunEntry(
        name=f"WEKA's output on {data[0].title}" if len(data) == 1 else "WEKA's output",
        kind="check",
        request={"buffers": buffers, **request},
        form="/check",
    )
    return started(visit, run, inputs.fill, keep_text, partial(uploads.keep, visit.files))


def _thesis_runs(visit: Visit) -> dict[str, RunEntry]:
    return {run.request["table"]: run for run in visit.bench.runs.all() if run.kind == "thesis"}


@routes.get("/thesis")
def thesis_page(visit: Visit) -> Response:
    """Each table, with the verdicts that its cells are expected to get."""
    tallies = {table: Counter[str]() for table in _TABLES}
    for place, outcome in read_outcomes().items():
        if not place.variant:
            # The claims of section 4.4 are judged with Table 4.6.
            tallies.get(place.table, tallies[_RECORDED])[outcome.verdict] += 1
    return visit.show(
        "thesis.html",
        tables=_TABLES,
        tallies=tallies,
        verdicts=VERDICTS,
        declared=_DECLARED,
        runs=_thesis_runs(visit),
    )


@routes.post("/thesis")
def reproduce_table(visit: Visit) -> Response:
    """Recomputes one table."""
    table = visit.form.get("table", "")
    if table not in _TABLES:
        raise Missing("The thesis has no such table.")
    name = "The lecture's figures" if table == "lecture" else f"Table {table} of the thesis"
    request = {"table": table, "recorded": table == _RECORDED}
    return started(visit, RunEntry(name=name, kind="thesis", request=request))
