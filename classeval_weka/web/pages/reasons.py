"""The page that says why a predicted row got its answer."""

from functools import lru_cache

from starlette.responses import Response

from classeval_weka.web.controls import Control
from classeval_weka.web.pages.runs import PICTURE_HEADERS, finished, show_run
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.tasks.reasons import Reasons, reasons
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing

routes = Routes()
_ROW = Control("row", "Row", "integer")


@lru_cache(8)
def _worked_out(
    bench: Workbench, number: int, created: str, row: int | None, column: str | None
) -> Reasons:
    """A worker's answer, which the page and its pictures share. `created` tells runs apart."""
    run = bench.runs.get(number)
    return bench.ask(reasons, bench.run_folder(run), run, row, column)


def _asked(visit: Visit, number: int) -> Reasons:
    run = finished(visit, number)
    if run.kind != "predict":
        raise Missing("Only a prediction has rows to explain.")
    row, column = _ROW.read(visit.form), visit.form.get("column") or None
    return _worked_out(visit.bench, number, run.created, row, column)


@routes.get("/runs/{number:int}/why")
def reasons_page(visit: Visit, number: int) -> Response:
    """One row's effects, and how the prediction moves with one attribute."""
    return show_run(visit, "reasons.html", finished(visit, number), found=_asked(visit, number))


@routes.get("/runs/{number:int}/why/{picture:int}")
def reasons_picture(visit: Visit, number: int, picture: int) -> Response:
    """One of the pictures of that page."""
    pictures = list(_asked(visit, number).pictures.values())
    if picture >= len(pictures):
        raise Missing("There is no such picture.")
    return Response(pictures[picture], 200, PICTURE_HEADERS, "image/svg+xml")
