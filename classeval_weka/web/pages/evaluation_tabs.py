"""The further tabs of an evaluation: a cell's rows, the threshold, the model, and predicting."""

from functools import partial
from pathlib import Path
from typing import Any

from starlette.responses import Response

from classeval_weka.display.writers.figures import file_name
from classeval_weka.errors import require
from classeval_weka.web import uploads
from classeval_weka.web.controls import Control, Form, filled_with, read_controls
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.fields import READING
from classeval_weka.web.page_controls import EXPLAIN, KEEP
from classeval_weka.web.pages.runs import attachment, awaited, finished, order_of, show_run, started
from classeval_weka.web.pages.visits import Routes, Visit
from classeval_weka.web.repeat_texts import MODEL_FILE
from classeval_weka.web.run_folder import EXPLORER_TEXT, Shown
from classeval_weka.web.tasks import evaluation_tabs
from classeval_weka.web.tasks.models import lacks_its_filters
from classeval_weka.web.workspace import INPUTS, Missing, link_or_copy

routes = Routes()
_THRESHOLD = Control("threshold", "Threshold", "number")


def _classified(visit: Visit, number: int) -> tuple[RunEntry, Shown]:
    run = finished(visit, number)
    shown = visit.bench.run_folder(run).shown()
    if not shown.labels:
        raise Missing("Only an evaluation of a nominal class has a confusion matrix.")
    return run, shown


def _with_model(visit: Visit, number: int) -> RunEntry:
    run = finished(visit, number)
    if visit.bench.run_folder(run).shown().model is None:
        raise Missing("This run has no model.")
    return run


def _label(shown: Shown, place: str) -> str:
    """Addresses name a label by its place, from 0."""
    by_place = {str(number): label for number, label in enumerate(shown.labels)}
    if place not in by_place:
        raise Missing("The class has no such label.")
    return by_place[place]


def _cell(form: Form, shown: Shown) -> evaluation_tabs.Cell:
    """Beside a threshold, `rest` stands for all labels but the positive."""
    threshold = _THRESHOLD.read(form)
    positive = None if threshold is None else _label(shown, form.get("positive", ""))
    actual, predicted = (
        [label for label in shown.labels if label != positive]
        if form.get(side) == "rest"
        else [_label(shown, form.get(side, ""))]
        for side in ("actual", "predicted")
    )
    return evaluation_tabs.Cell(actual, predicted, threshold, positive)


@routes.get("/runs/{number:int}/rows")
def cell_page(visit: Visit, number: int) -> Response:
    """The rows of a cell."""
    run, shown = _classified(visit, number)
    folder, cell = visit.bench.run_folder(run), _cell(visit.form, shown)
    listed = visit.bench.ask(evaluation_tabs.cell_rows, folder, run, cell, order_of(visit))
    return show_run(visit, "rows.html", run, listed=listed)


@routes.get("/runs/{number:int}/rows.csv")
def cell_file(visit: Visit, number: int) -> Response:
    """The rows of a cell, for a spreadsheet."""
    run, shown = _classified(visit, number)
    folder, cell = visit.bench.run_folder(run), _cell(visit.form, shown)
    text = visit.bench.ask(evaluation_tabs.cell_csv, folder, run, cell, order_of(visit))
    headers = attachment(f"{file_name(run.title)}-rows.csv")
    return Response(text.encode(errors="replace"), 200, headers, "text/csv")


@routes.get("/runs/{number:int}/threshold")
def threshold_page(visit: Visit, number: int) -> Response:
    """The page of the threshold.

    Every step's figures come with the page, so the slider answers at once.
    """
    run, shown = _classified(visit, number)
    usual = shown.labels.index(shown.positive) if shown.positive else 0
    positive = _label(shown, visit.form.get("positive", str(usual)))
    folder = visit.bench.run_folder(run)
    figures = visit.bench.ask(evaluation_tabs.threshold_figures, folder, run, positive)
    return show_run(visit, "threshold.html", run, positive=positive, figures=figures)


@routes.get("/runs/{number:int}/model")
def model_page(visit: Visit, number: int) -> Response:
    """The model of all the rows."""
    return show_run(visit, "model.html", _with_model(visit, number))


@routes.get("/runs/{number:int}/text")
def text_page(visit: Visit, number: int) -> Response:
    """What the Explorer would have printed."""
    run = finished(visit, number)
    path = awaited(visit.bench, number, visit.bench.run_folder(run).outputs / EXPLORER_TEXT)
    return show_run(visit, "text.html", run, text=path.read_text("utf-8"))


def _source(run: RunEntry) -> dict[str, Any]:
    """How an evaluation read its data."""
    (source,) = run.request["data"]
    return source if isinstance(source, dict) else {}


@routes.get("/runs/{number:int}/predict")
def predict_page(visit: Visit, number: int) -> Response:
    """Where new rows come in. They are read as the training file was, unless the user says."""
    run = _with_model(visit, number)
    reading = filled_with(_source(run), READING)
    return show_run(visit, "predict.html", run, reading=reading, keep=KEEP, explain=EXPLAIN)


@routes.post("/runs/{number:int}/predict")
def predict_rows(visit: Visit, number: int) -> Response:
    """Starts a prediction, which is a run of its own with a copy of the model."""
    run = _with_model(visit, number)
    model = visit.bench.run_folder(run).outputs / MODEL_FILE
    require(
        "filters" not in _source(run) or not visit.bench.ask(lacks_its_filters, model),
        "This model was saved without its filters, and would misread new rows. Run it again.",
    )
    groups = uploads.data_sets(visit.files)
    require(len(groups) == 1, "Choose one file.", "files")
    uploads.refuse_models(visit.files)
    settings = read_controls(visit.form, (KEEP, EXPLAIN, *READING))
    if "as_trained" in visit.form:
        source = _source(run)
        settings = {each.name: source[each.name] for each in READING if each.name in source}

    def copy_model(folder: Path) -> None:
        link_or_copy(model, folder / INPUTS / MODEL_FILE)

    prediction = RunEntry(
        name=f"{uploads.given_name(groups[0][0])} by {run.title}",
        kind="predict",
        request={"file": uploads.safe_name(groups[0][0]), **settings},
        form=f"/runs/{number}/predict",
    )
    return started(visit, prediction, partial(uploads.keep, groups[0]), copy_model)
