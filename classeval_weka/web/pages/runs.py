"""The list of runs, and the page of each: its progress, and then its result."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from markupsafe import Markup
from starlette.responses import FileResponse, Response

from classeval_weka.display.document import Document, Table
from classeval_weka.display.writers.pages import document_html
from classeval_weka.errors import ClassevalError
from classeval_weka.web.activities import activities
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.fields import COLUMN_LISTS, READING
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.remarks import Remark
from classeval_weka.web.repeat_texts import repetition
from classeval_weka.web.row_lists import Order, row_page
from classeval_weka.web.run_folder import ALL_ROWS, EXPLORER_TEXT
from classeval_weka.web.so_far import Interim
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing, read_json

routes = Routes()
_RUNS_A_PAGE = 50
_LOOK_EVERY_SECONDS = 0.05
_PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
PICTURE_HEADERS = {"Content-Security-Policy": _PICTURE_POLICY}


def started(visit: Visit, run: RunEntry, *fills: Callable[[Path], None]) -> Response:
    """Starts a run and goes to it. One that is refused at once stays on its form instead."""
    run = visit.bench.start(run, *fills)
    if run.status == "failed" and visit.wants_json:
        visit.bench.runs.remove(run.number)
        raise ClassevalError(run.outcome, parameter=run.parameter)
    return visit.go(f"/runs/{run.number}")


def finished(visit: Visit, number: int) -> RunEntry:
    """The run, which must have a result."""
    run = visit.bench.runs.get(number)
    if not run.has_result:
        raise Missing("This run has no result yet.")
    return run


def awaited(bench: Workbench, number: int, path: Path) -> Path:
    """One of a run's outputs, once its worker has written it."""
    while not path.exists() and bench.runs.get(number).is_active:
        time.sleep(_LOOK_EVERY_SECONDS)
    if not path.exists():
        raise Missing("This run has no such file.")
    return path


def attachment(name: str) -> dict[str, str]:
    """The headers of a download that is saved under this name."""
    return {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}


def order_of(visit: Visit) -> Order:
    """The order and the page of a list of rows that the address asks for."""
    return Order(visit.form.get("sort", ""), "falling" in visit.form, visit.page_number)


def show_run(visit: Visit, template: str, run: RunEntry, **content: Any) -> Response:
    """One of the tabs of a run."""
    folder = visit.bench.run_folder(run)
    shown = folder.shown() if run.has_result else None
    content["has_text"] = (folder.outputs / EXPLORER_TEXT).exists()

    def html(document: Document, heading: bool = False) -> Markup:
        assert shown is not None
        return Markup(
            document_html(
                document,
                image_address=lambda panel: f"/runs/{run.number}/pictures/{shown.number_of(panel)}",
                heading=heading,
            )
        )

    return visit.show(template, run=run, shown=shown, html=html, again=form_address(run), **content)


def form_address(run: RunEntry) -> str:
    """The address of the run's form. A Study's names the run, to tell what is gone since."""
    return f"{run.form}&from={run.number}" if run.kind in activities() else run.form


def _way_out(bench: Workbench, run: RunEntry, remark: Remark) -> tuple[str, str] | None:
    """The text and the address of a link to the control that a note names."""
    activity = activities().get(run.kind)
    if activity is None or not remark.ways:
        return None
    control, value = remark.ways[0]
    if control in ("class", *(each.name for each in (*READING, *COLUMN_LISTS))):
        keys = parse_qs(urlsplit(run.form).query).get("data", [])
        own = [entry for entry in bench.data.all() if [entry.key] == keys]
        return ("Go to the data", f"/data/{own[0].number}") if own else None
    if control == "steps":
        return "Go to the learners", "/learners"
    if value is not None and control in (each.name for each in activity.controls):
        return "Change that", f"{form_address(run)}&{urlencode({control: value})}"
    return None


@routes.get("/runs")
def runs_page(visit: Visit) -> Response:
    """The list of runs, the newest first."""
    runs, page = visit.bench.newest_runs(), visit.page_number
    return visit.show(
        "runs.html",
        runs=runs[(page - 1) * _RUNS_A_PAGE :][:_RUNS_A_PAGE],
        page=page,
        pages=math.ceil(len(runs) / _RUNS_A_PAGE),
    )


def _all_rows(visit: Visit, run: RunEntry) -> dict[str, Any]:
    """A page of all the run's rows, if it kept them, and its result without the first rows."""
    folder = visit.bench.run_folder(run)
    if not (folder.outputs / ALL_ROWS).exists():
        return {}
    kept, document = read_json(folder.outputs / ALL_ROWS), folder.shown().documents[0]
    first, *others = document.blocks
    assert isinstance(first, Table)
    columns = {name: kept["columns"][name] for name in first.header}
    listed = row_page(first.title, columns, kept["rounded"], order_of(visit))
    return {"listed": listed, "rest": replace(document, blocks=others)}


@routes.get("/runs/{number:int}")
def run_page(visit: Visit, number: int) -> Response:
    """The page of a run, which has one address while it waits, runs, is stopped and is done."""
    run = visit.bench.runs.get(number)
    if run.has_result:
        way_out = partial(_way_out, visit.bench, run)
        return show_run(visit, "result.html", run, way_out=way_out, **_all_rows(visit, run))
    folder = visit.bench.run_folder(run)
    return show_run(
        visit,
        "progress.html",
        run,
        standing=folder.standing(),
        command=repetition(run).command,
        so_far=_so_far(run, Interim(folder)),
        is_wrapping_up=Interim(folder).is_wrapping_up,
    )


def _so_far(run: RunEntry, interim: Interim) -> Markup | None:
    found = interim.read() if run.status == "running" else None
    if found is None:
        return None
    address = f"/runs/{run.number}/so-far?at={found[1]}"
    return Markup(document_html(found[0], image_address=lambda panel: address, heading=False))


@routes.get("/runs/{number:int}/so-far")
def picture_so_far(visit: Visit, number: int) -> Response:
    """The picture of what a running search has found."""
    path = Interim(visit.bench.run_folder(visit.bench.runs.get(number))).picture
    if not path.exists():
        raise Missing("This run has nothing to show yet.")
    headers = {"Content-Security-Policy": _PICTURE_POLICY}
    return Response(path.read_bytes(), 200, headers, "image/svg+xml")


@routes.post("/runs/{number:int}/wrap-up")
def wrap_up_run(visit: Visit, number: int) -> Response:
    """Ends a search with its best so far."""
    Interim(visit.bench.run_folder(visit.bench.runs.get(number))).plead()
    return visit.go(f"/runs/{number}")


@routes.get("/runs/{number:int}/pictures/{picture:int}")
def picture(visit: Visit, number: int, picture: int) -> Response:
    """A picture, which can run no script even if it is opened by itself."""
    path = visit.bench.run_folder(finished(visit, number)).picture(picture)
    return FileResponse(awaited(visit.bench, number, path), 200, PICTURE_HEADERS, "image/svg+xml")


@routes.post("/runs/{number:int}/cancel")
def cancel_run(visit: Visit, number: int) -> Response:
    """A run that got its result just now keeps it."""
    if not visit.bench.runs.get(number).has_result:
        visit.bench.scheduler.cancel(number)
    return visit.go(f"/runs/{number}")


@routes.post("/runs/{number:int}/resume")
def resume_run(visit: Visit, number: int) -> Response:
    """Makes the fits that are missing, and tries the failed ones again.

    A run that is still drawing ends first, so that there is a whole result to fall back on.
    """
    while visit.bench.runs.get(number).status == "drawing":
        time.sleep(_LOOK_EVERY_SECONDS)
    visit.bench.resume(visit.bench.runs.get(number))
    return visit.go(f"/runs/{number}")


@routes.post("/runs/{number:int}/rename")
def rename_run(visit: Visit, number: int) -> Response:
    """The run's address stays."""
    visit.bench.runs.change(number, name=visit.new_name())
    return visit.go(f"/runs/{number}")


@routes.post("/runs/{number:int}/delete")
def delete_run(visit: Visit, number: int) -> Response:
    """The run is stopped first."""
    visit.bench.scheduler.cancel(number)
    visit.bench.runs.remove(number)
    return visit.go("/runs")
