"""The steps of a data set: adding, editing and moving them, undoing, and saving what they make."""

import re
import secrets
from dataclasses import replace
from urllib.parse import quote

from starlette.responses import JSONResponse, Response

from classeval_weka.display.writers.figures import file_name
from classeval_weka.errors import ClassevalError
from classeval_weka.web.data_history import History
from classeval_weka.web.entries import DataEntry
from classeval_weka.web.pages.visits import Routes, Visit, address
from classeval_weka.web.preparation import KINDS, Step
from classeval_weka.web.tasks import data_sets, step_forms, step_lists
from classeval_weka.web.workspace import Missing

routes = Routes()
_NEW = "new"


def go_back(visit: Visit, number: int) -> Response:
    """Goes to the tab of the data set that the form came from."""
    back = visit.form.get("back", "")
    is_own = re.fullmatch(rf"/data/{number}(/rows|/plot)?(\?[!-~]*)?", back)
    return visit.go(back if is_own else f"/data/{number}")


def new_key() -> str:
    """What a new step is known by."""
    return secrets.token_hex(4)


def _place(entry: DataEntry, key: str) -> int:
    keys = [step.key for step in entry.step_list]
    if key not in keys:
        raise Missing("There is no such step. It may have been removed.")
    return keys.index(key)


def _asked(visit: Visit, entry: DataEntry, key: str) -> Step:
    """The step that an address holds, or else the one in the list, or else a blank one."""
    form = visit.form
    kept = None if key == _NEW else entry.step_list[_place(entry, key)]
    if "draft" in form:
        return replace(Step.from_draft(form["draft"]), key=key)
    if kept:
        return kept
    if form.get("kind") not in KINDS:
        raise Missing("There is no such kind of step.")
    values = {"scheme": form.get("scheme", "")} if form["kind"] == "filter" else {}
    return Step(form["kind"], form.getlist("columns"), values, key=key)


@routes.get("/data/{number:int}/filters")
def catalogue(visit: Visit, number: int) -> Response:
    """WEKA's filters, to choose one from."""
    history = History(visit.bench, number)
    found = visit.bench.ask(step_forms.filters, history.walk())
    return visit.show("filters.html", entry=history.entry, filters=found)


@routes.get("/data/{number:int}/steps/{key}")
def step_page(visit: Visit, number: int, key: str) -> Response:
    """The form of a step. The key is that of one in the list, or the word new."""
    history = History(visit.bench, number)
    step = _asked(visit, history.entry, key)
    controls = visit.bench.ask(step_forms.step_form, history.walk(), step)
    return visit.show("step.html", entry=history.entry, key=key, controls=controls, kinds=KINDS)


@routes.get("/data/{number:int}/steps/{key}/outcome")
def outcome(visit: Visit, number: int, key: str) -> Response:
    """Before beside after, for the step as its form stands. Nothing is changed."""
    bench, history = visit.bench, History(visit.bench, number)
    entry, walk = history.entry, history.walk()
    try:
        asked = bench.ask(step_forms.step_form, walk, _asked(visit, entry, key)).step
        step, place, comparison = bench.ask(step_lists.tried, walk, asked)
    except ClassevalError as error:
        return visit.show("step_outcome.html", lack=str(error))
    follower = entry.step_list[place:][:1] if key == _NEW else []
    return visit.show("step_outcome.html", step=step, comparison=comparison, follower=follower)


@routes.post("/data/{number:int}/steps/{key}/preview")
def preview(visit: Visit, number: int, key: str) -> Response:
    """What the form says so far, and the address that holds it."""
    walk = History(visit.bench, number).walk()
    step = visit.bench.ask(step_forms.read_step, walk, visit.form, key)
    held = address(
        f"/data/{number}/steps/{quote(key)}", draft=step.draft, back=visit.form.get("back")
    )
    return JSONResponse({"address": held, "line": step.draft})


@routes.post("/data/{number:int}/steps/{key}")
def apply_step(visit: Visit, number: int, key: str) -> Response:
    """Adds a step, or changes one. One that fails, or breaks a later one, is refused."""
    with History.changing(visit.bench, number) as history:
        if key != _NEW:
            _place(history.entry, key)
        own_key = new_key() if key == _NEW else key
        history.change(
            step=visit.bench.ask(step_forms.read_step, history.walk(), visit.form, own_key)
        )
    return go_back(visit, number)


@routes.post("/data/{number:int}/steps/{key}/place")
def move_step(visit: Visit, number: int, key: str) -> Response:
    """Moves a step up or down by one, or removes it."""
    with History.changing(visit.bench, number) as history:
        steps, place = history.entry.step_list, _place(history.entry, key)
        step, move = steps.pop(place), visit.form.get("move")
        if move != "remove":
            steps.insert(max(0, place - 1) if move == "up" else place + 1, step)
        history.change(steps=steps)
    return go_back(visit, number)


@routes.post("/data/{number:int}/history")
def undo_or_redo(visit: Visit, number: int) -> Response:
    """Takes back the last change to the steps or to how the file is read, or makes it again."""
    with History.changing(visit.bench, number) as history:
        if visit.form.get("move") == "redo":
            history.redo()
        else:
            history.undo()
    return go_back(visit, number)


@routes.get("/data/{number:int}/saved.{ending}")
def save(visit: Visit, number: int, ending: str) -> Response:
    """The data as its steps leave it, as a file."""
    if ending not in ("arff", "csv"):
        raise Missing("Data is saved as ARFF or CSV.")
    entry = visit.bench.data.get(number)
    content = visit.bench.ask(data_sets.saved, visit.bench.file_of(entry), entry.source, ending)
    name = f"{file_name(entry.name)}{'-prepared' if entry.steps else ''}.{ending}"
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(content, 200, headers, "application/octet-stream")
