"""The scatter plots: of a data set, and of an evaluation's rows with the wrong ones marked."""

from functools import lru_cache

from starlette.responses import JSONResponse, Response

from classeval_weka.questions.inspect.result import Inspection
from classeval_weka.web.pages.data import inspection_of, show_data
from classeval_weka.web.pages.runs import finished, show_run
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.point_view import PointView
from classeval_weka.web.tasks.judged_points import judged_points
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing

routes = Routes()
_RUNS_KEPT = 3


def _of_data(found: Inspection | None) -> PointView:
    if found is None:
        raise Missing("This data set cannot be read.")
    return PointView(found.data)


@lru_cache(_RUNS_KEPT)
def _judged(bench: Workbench, number: int) -> PointView:
    run = bench.runs.get(number)
    return bench.ask(judged_points, bench.run_folder(run), run)


def _of_run(visit: Visit, number: int) -> PointView:
    if not visit.bench.run_folder(finished(visit, number)).shown().labels:
        raise Missing("Only in an evaluation of a nominal class is a row right or wrong.")
    return _judged(visit.bench, number)


def _points(visit: Visit, view: PointView) -> Response:
    form = visit.form
    view.check(form.get("version", ""))
    if "row" in form:
        return JSONResponse(view.row(form["row"], form.getlist("axis")))
    return Response(view.column(form.get("column", "")), media_type="application/octet-stream")


@routes.get("/data/{number:int}/plot")
def data_plot(visit: Visit, number: int) -> Response:
    """The rows of a data set, as its steps leave them."""
    found = inspection_of(visit, number)
    return show_data(visit, number, "data_plot.html", view=found and _of_data(found))


@routes.get("/data/{number:int}/points")
def data_points(visit: Visit, number: int) -> Response:
    """A column or a row of that plot."""
    return _points(visit, _of_data(inspection_of(visit, number)))


@routes.get("/runs/{number:int}/plot")
def run_plot(visit: Visit, number: int) -> Response:
    """The rows that an evaluation tested."""
    view = _of_run(visit, number)
    return show_run(visit, "run_plot.html", finished(visit, number), view=view)


@routes.get("/runs/{number:int}/points")
def run_points(visit: Visit, number: int) -> Response:
    """A column or a row of that plot."""
    return _points(visit, _of_run(visit, number))
