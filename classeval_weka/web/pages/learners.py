"""The workspace's learners, WEKA's catalogue, and the form of one learner."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain, count
from typing import Any

from starlette.responses import JSONResponse, Response

from classeval_weka.errors import UsageError, require
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.web.controls import filled_with, read_controls
from classeval_weka.web.entries import LearnerEntry
from classeval_weka.web.page_controls import TUNING
from classeval_weka.web.pages.visits import Routes, Visit, address
from classeval_weka.web.tasks import learner_forms
from classeval_weka.web.tasks.catalogue import classifiers

routes = Routes()


@routes.get("/learners")
def learners_page(visit: Visit) -> Response:
    """The catalogue follows, since it may have to wait for Java."""
    choices = visit.bench.data_choices()
    newest = choices[0].key if choices[0].number else ""
    return visit.show(
        "learners.html",
        learners=visit.bench.learners.all(),
        choices=choices,
        chosen=visit.form.get("data", newest),
    )


@routes.get("/learners/catalogue")
def catalogue(visit: Visit) -> Response:
    """The classifiers that a search finds, each with its objection to the chosen data."""
    bench, key = visit.bench, visit.form.get("data", "none")
    entry = None if key in ("", "none") else bench.data_entry(key)
    return visit.show(
        "catalogue.html",
        entries=bench.ask(classifiers, visit.form.get("search", "")),
        data=entry,
        objections=bench.reading(entry).objections if entry else {},
    )


def _form_address(target: str, recipe: Recipe) -> str:
    """Holds the unsaved form, so that reloading it, or coming back to it, loses nothing."""
    return address(f"/learners/{target}", draft=json.dumps(recipe.to_dict(), separators=(",", ":")))


def _draft(text: str) -> Recipe:
    try:
        settings: dict[str, Any] = json.loads(text)
        return Recipe(**settings)
    except (ValueError, TypeError, RecursionError):
        raise UsageError("This address does not hold a learner.") from None


@routes.post("/learners/paste")
def paste(visit: Visit) -> Response:
    """Opens the form of a scheme that was copied from the GUI."""
    recipe = visit.bench.ask(learner_forms.pasted_recipe, visit.form.get("pasted", ""))
    return visit.go(_form_address("new", recipe))


@routes.get("/learners/{target}")
def learner_page(visit: Visit, target: str) -> Response:
    """The form of a learner. The target is a learner's number, or the word new."""
    entry = None if target == "new" else visit.bench.learners.get(target)
    if draft := visit.form.get("draft"):
        recipe = _draft(draft)
    else:
        recipe = entry.named_recipe() if entry else Recipe(visit.form.get("scheme") or "J48")
    return visit.show(
        "learner.html",
        target=target,
        entry=entry,
        name=learner_forms.NAME.holding(recipe.name),
        controls=visit.bench.ask(learner_forms.learner_form, recipe),
        whole=visit.bench.ask(learner_forms.scheme_line, recipe),
        tuning=filled_with(recipe.to_dict(), TUNING),
    )


def _recipe(visit: Visit) -> Recipe:
    tuning = read_controls(visit.form, TUNING)
    return visit.bench.ask(learner_forms.read_recipe, dict(visit.form), tuning)


@routes.post("/learners/{target}/preview")
def preview(visit: Visit, target: str) -> Response:
    """The scheme that the form says so far, and the address that holds it."""
    recipe = _recipe(visit)
    number = "new" if target == "new" else str(visit.bench.learners.get(target).number)
    whole = visit.bench.ask(learner_forms.scheme_line, recipe)
    return JSONResponse({"address": _form_address(number, recipe), **asdict(whole)})


def _under_own_title(
    entry: LearnerEntry, others: Sequence[LearnerEntry], is_copy: bool
) -> LearnerEntry:
    """A name that is taken is refused. A copy, or a learner without a name, gets a number."""
    taken = {other.title.casefold() for other in others}
    titles = chain([entry.title], (f"{entry.title} ({number})" for number in count(2)))
    free = next(title for title in titles if title.casefold() not in taken)
    if not entry.name:
        return replace(entry, label=free)
    complaint = f"Another learner is called {entry.name}. Give this one a name of its own."
    require(is_copy or free == entry.name, complaint, "name")
    return replace(entry, name=free)


@routes.post("/learners/{target}")
def save_learner(visit: Visit, target: str) -> Response:
    """A new learner, a copy, or a change to one. Earlier runs stay as they were."""
    shelf = visit.bench.learners
    entry = visit.bench.ask(learner_forms.learner_entry, _recipe(visit))
    is_copy = "copy" in visit.form
    if target == "new" or is_copy:
        entry = shelf.add(_under_own_title(entry, shelf.all(), is_copy))
    else:
        number = shelf.get(target).number
        others = [other for other in shelf.all() if other.number != number]
        entry = _under_own_title(entry, others, is_copy)
        changes = {key: getattr(entry, key) for key in ("name", "recipe", "label", "class_name")}
        entry = shelf.change(number, **changes)
    if "run" in visit.form:
        return visit.go(address("/new", learners=entry.number))
    return visit.go(f"/learners#learner-{entry.number}")


@routes.post("/learners/{number:int}/delete")
def delete_learner(visit: Visit, number: int) -> Response:
    """The learner's runs stay."""
    visit.bench.learners.remove(number)
    return visit.go("/learners")
