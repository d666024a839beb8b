"""The first page, and the pages of data sets."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from starlette.responses import Response

from classeval_weka.data.readers.text import open_text
from classeval_weka.errors import ClassevalError, require
from classeval_weka.questions.inspect.result import Inspection
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.web import uploads
from classeval_weka.web.activities import activities
from classeval_weka.web.controls import Control, filled_with, read_controls
from classeval_weka.web.data_history import History
from classeval_weka.web.data_view import DataView
from classeval_weka.web.entries import DataEntry
from classeval_weka.web.fields import COLUMN_LISTS, READING
from classeval_weka.web.page_controls import CLASS
from classeval_weka.web.pages.steps import go_back, new_key
from classeval_weka.web.pages.visits import Routes, Visit, address
from classeval_weka.web.preparation import KINDS, Step
from classeval_weka.web.remarks import ONE_CLICK
from classeval_weka.web.row_view import COLUMNS_A_PAGE, RowView
from classeval_weka.web.workbench import bundled_entry

routes = Routes()
_SETTINGS = (*READING, *COLUMN_LISTS)
_RECENT_RUNS, _FIRST_LINES, _LINES_AROUND, _LONGEST_LINE = 5, 6, 2, 300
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


def _lines(visit: Visit, entry: DataEntry, faulty: int | None) -> dict[int, str]:
    """A file's first lines and those around a faulty one, by number. None if it is not text."""
    last = max(_FIRST_LINES, (faulty or 0) + _LINES_AROUND)
    encoding, file = entry.settings.get("encoding"), visit.bench.file_of(entry)
    with suppress(ClassevalError), open_text(file, encoding, []) as text:
        lines = {
            number: line.rstrip("\n")[:_LONGEST_LINE]
            for number, line in enumerate(islice(text, last), 1)
            if number <= _FIRST_LINES or abs(number - (faulty or 0)) <= _LINES_AROUND
        }
        return {} if any("\0" in line for line in lines.values()) else lines
    return {}


def show_data(visit: Visit, number: int, template: str, **content: Any) -> Response:
    """One of the tabs of a data set; or, if it cannot be read, why not."""
    bench = visit.bench
    reading = bench.reading(bench.data.get(number))
    entry = bench.data.get(number)
    if reading.inspection is None:
        template = "data_refused.html"
        content = {"lines": _lines(visit, entry, reading.faulty_line)}
    return visit.show(
        template,
        entry=entry,
        reading=reading,
        back=address(visit.request.url.path, visit.form.multi_items()),
        controls={each.name: each for each in filled_with(entry.settings, _SETTINGS)},
        target_control=CLASS.holding(entry.settings.get("class")),
        learners=bench.learners.all(),
        activities=activities(),
        kinds=KINDS,
        **content,
    )


def inspection_of(visit: Visit, number: int) -> Inspection | None:
    """What a data set holds after its steps, if it can be read."""
    return visit.bench.reading(visit.bench.data.get(number)).inspection


@routes.get("/data/{number:int}")
def data_page(visit: Visit, number: int) -> Response:
    """The attributes."""
    found, form = inspection_of(visit, number), visit.form
    view = found and DataView(
        found, form.get("search", ""), visit.page_number, form.get("attribute", "")
    )
    return show_data(visit, number, "data.html", view=view)


@routes.get("/data/{number:int}/rows")
def rows_page(visit: Visit, number: int) -> Response:
    """The rows."""
    found, form = inspection_of(visit, number), visit.form
    first = form.get("from", "")
    view = found and RowView(
        found.data,
        search=form.get("search", ""),
        within=form.get("within", ""),
        sort=form.get("sort", ""),
        is_falling="falling" in form,
        asked_page=visit.page_number,
        first_column=int(first) if first.isdecimal() and len(first) < 9 else 0,
    )
    return show_data(visit, number, "data_rows.html", view=view, width=COLUMNS_A_PAGE)


@routes.post("/data/{number:int}/reading")
def change_reading(visit: Visit, number: int) -> Response:
    """The whole form of reading options."""
    settings = read_controls(visit.form, (*_SETTINGS, CLASS))
    with History.changing(visit.bench, number) as history:
        history.change(settings=settings, may_be_unreadable=True)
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


def _with_setting(settings: dict[str, Any], control: Control, text: str) -> dict[str, Any]:
    """The settings with a value that a message proposed. A list gets one more."""
    if control.kind == "lines":
        return settings | {control.name: [*settings.get(control.name, ()), text]}
    return settings | {control.name: control.read({control.name: text})}


@routes.post("/data/{number:int}/column")
def change_column(visit: Visit, number: int) -> Response:
    """One column's type, whether it is used, that it is the class, or one reading option.

    A change that would make readable data unreadable is refused, and nothing is lost.
    """
    change, column = visit.form.get("change", ""), visit.form.get("column", "")
    options = {control.name: control for control in READING}
    require(change in (*ONE_CLICK, "keep", *options), "There is no such change.")
    with History.changing(visit.bench, number) as history:
        entry = history.entry
        is_refused = inspection_of(visit, number) is None
        if change == "drop" and entry.steps:
            # A step may have made the column, or need it.
            history.change(step=Step("drop", [column], key=new_key()))
        elif change in options:
            settings = _with_setting(entry.settings, options[change], column)
            history.change(settings=settings, may_be_unreadable=is_refused)
        else:
            settings = _with_column(entry.settings, change, column)
            history.change(settings=settings, may_be_unreadable=is_refused)
    return go_back(visit, number)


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
