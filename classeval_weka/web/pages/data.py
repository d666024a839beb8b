"""The first page, and the pages of data sets."""

import threading
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.responses import Response

from classeval_weka.data.readers.text import first_text
from classeval_weka.errors import ClassevalError, require
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.web import uploads
from classeval_weka.web.controls import filled_with, read_controls
from classeval_weka.web.data_view import DataView
from classeval_weka.web.entries import DataEntry
from classeval_weka.web.fields import COLUMN_LISTS, READING
from classeval_weka.web.page_controls import CLASS
from classeval_weka.web.pages.visits import Routes, Visit, address
from classeval_weka.web.remarks import ONE_CLICK
from classeval_weka.web.workbench import bundled_entry

routes = Routes()
_SETTINGS = (*READING, *COLUMN_LISTS)
_changing = threading.Lock()
"""Held from reading a data set's settings to changing them, which two tabs may do at once."""
_RECENT_RUNS, _FIRST_LINES, _LONGEST_LINE = 5, 12, 300
_BUNDLED = {
    "iris": "Three species of flower, by four measurements",
    "weather": "Whether to play, on 14 days",
    "contact-lenses": "Which lenses to prescribe",
    "labor": "Wage agreements, with many gaps",
    "breast-cancer": "Whether a tumour comes back",
    "lymph": "Findings in lymph nodes",
    "soybean": "19 diseases of a crop",
    "zoo": "Animals, by their traits",
}


@routes.get("/")
@routes.get("/data")
def first_page(visit: Visit) -> Response:
    """Where data comes in."""
    bench = visit.bench
    return visit.show(
        "home.html",
        entries=bench.data.all()[::-1],
        bundled=_BUNDLED,
        runs=bench.newest_runs()[:_RECENT_RUNS],
    )


@routes.post("/data")
def add_data(visit: Visit) -> Response:
    """Files that were dropped, or a bundled set. A file is kept even if it cannot be read yet."""
    shelf, name = visit.bench.data, visit.form.get("bundled")
    if name in DATA_SETS:
        same = [entry for entry in shelf.all() if entry.is_bundled and entry.file == name]
        return visit.go(f"/data/{(same[0] if same else shelf.add(bundled_entry(name))).number}")
    require(bool(visit.files), "Choose a file.", "files")
    uploads.refuse_models(visit.files)
    added = []
    for files in uploads.data_sets(visit.files):
        name = uploads.stem(uploads.given_name(files[0])) or "data"
        entry = DataEntry(name=name, file=uploads.safe_name(files[0]))
        added.append(shelf.add(entry, partial(uploads.keep, files)))
    return visit.go(f"/data/{added[0].number}" if len(added) == 1 else "/")


def _first_lines(visit: Visit, entry: DataEntry) -> str:
    """The first lines of a file, so that the user sees what the reader saw.

    Empty if it is not text.
    """
    with suppress(ClassevalError):
        text = first_text(visit.bench.file_of(entry), entry.settings.get("encoding"))
        lines = text.split("\n", _FIRST_LINES)[:_FIRST_LINES]
        return "" if "\0" in text else "\n".join(line[:_LONGEST_LINE] for line in lines)
    return ""


@routes.get("/data/{number:int}")
def data_page(visit: Visit, number: int) -> Response:
    """What was read, or why nothing was."""
    bench = visit.bench
    reading = bench.reading(bench.data.get(number))
    entry = bench.data.get(number)
    search = visit.form.get("search", "")
    return visit.show(
        "data.html",
        entry=entry,
        reading=reading,
        view=reading.inspection and DataView(reading.inspection, search, visit.page_number),
        first_lines="" if reading.inspection else _first_lines(visit, entry),
        controls={each.name: each for each in filled_with(entry.settings, _SETTINGS)},
        target_control=CLASS.holding(entry.settings.get("class")),
        learners=bench.learners.all(),
    )


@routes.post("/data/{number:int}/reading")
def change_reading(visit: Visit, number: int) -> Response:
    """The whole form of reading options."""
    settings = read_controls(visit.form, (*_SETTINGS, CLASS))
    visit.bench.data.change(number, settings=settings)
    return visit.go(f"/data/{number}")


def _with_column(settings: dict[str, Any], change: str, column: str) -> dict[str, Any]:
    """The settings with one column changed.

    A column is dropped or kept, and has one type at most.
    """
    changed = dict(settings)
    undone = ("drop",) if change in ("drop", "keep", "class") else ("nominal", "numeric", "string")
    for key in undone:
        changed[key] = [name for name in changed.get(key, ()) if name != column]
    if change == "class":
        changed["class"] = column
    elif change in ONE_CLICK:
        changed[change] = [*changed[change], column]
    if change == "drop" and changed.get("class") == column:
        del changed["class"]
    return {key: value for key, value in changed.items() if value != []}


@routes.post("/data/{number:int}/column")
def change_column(visit: Visit, number: int) -> Response:
    """One column's type, whether it is used, or that it is the class.

    A change that would make readable data unreadable is refused, and nothing is lost.
    """
    bench, form = visit.bench, visit.form
    change = form.get("change", "")
    require(change in (*ONE_CLICK, "keep"), "There is no such change.")
    with _changing:
        entry = bench.data.get(number)
        settings = _with_column(entry.settings, change, form.get("column", ""))
        if bench.reading(entry).inspection and (refusal := bench.read(entry, settings).refusal):
            raise ClassevalError(refusal.text)
        bench.data.change(number, settings=settings)
    return visit.go(address(f"/data/{number}", search=form.get("search"), page=form.get("page")))


@routes.post("/data/{number:int}/rename")
def rename_data(visit: Visit, number: int) -> Response:
    """Renames a data set. Later runs use the new name."""
    visit.bench.data.change(number, name=visit.new_name())
    return visit.go(f"/data/{number}")


@routes.post("/data/{number:int}/delete")
def delete_data(visit: Visit, number: int) -> Response:
    """The data set's runs stay, as each has its own copy."""
    visit.bench.data.remove(number)
    return visit.go("/")
