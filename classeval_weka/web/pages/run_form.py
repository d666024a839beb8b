"""The Run form."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from starlette.datastructures import ImmutableMultiDict
from starlette.responses import JSONResponse, Response

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import ClassevalError, UsageError
from classeval_weka.learners.suitability import with_likely_labels
from classeval_weka.measures.by_name import NAMES
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.tuning.thesis_grids import THESIS_GRIDS
from classeval_weka.web.activities import Activity, activities
from classeval_weka.web.controls import Among, Control, Form
from classeval_weka.web.deletions import Deletions, deletions_since
from classeval_weka.web.page_controls import OF_EVERY_RUN, RUN_NAME
from classeval_weka.web.pages.runs import form_address, started
from classeval_weka.web.pages.visits import Routes, Visit, address
from classeval_weka.web.repeat_texts import repetition
from classeval_weka.web.row_view import shown_names
from classeval_weka.web.study_form import StudyForm, values_name
from classeval_weka.web.tasks import learner_forms
from classeval_weka.web.tasks.scheme_forms import Part, part_of
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import Missing

routes = Routes()
_TITLES = {"evaluator": "Attribute evaluator", "search": "Search method"}
_OF_A_MODEL = ("model", "timing")
_NOT_KEPT = ("from", "name", "offered")
"""What a run does not hand on to the form that changes it."""


def _with_first_choices(bench: Workbench, form: Form) -> Form:
    """A form that is opened blank can be run as it is. A list that the user emptied stays so."""
    pairs = form.multi_items()
    if "data" not in form and "data" not in form.getlist("offered"):
        newest = bench.data_choices()[0]
        pairs.append(("data", newest.key if newest.number else "iris"))
    if "learners" not in form and "learners" not in form.getlist("offered"):
        pairs += [("learners", str(entry.number)) for entry in bench.learners.all()[:1]]
    return ImmutableMultiDict(pairs)


def _measures(data: Dataset | None, activity: Activity) -> dict[str, str]:
    """The measures that suit the class and the activity, each with its formula."""
    suited = {}
    for name in NAMES:
        is_of_model = name == "mdmf" or (name in MEASURES and MEASURES[name].needs in _OF_A_MODEL)
        if is_of_model and activity.judges_a_column:
            continue
        with suppress(UsageError):
            if data is not None and name in MEASURES:
                MEASURES[name].check(data)
            suited[name] = MEASURES[name].formula if name in MEASURES else ""
    return suited


def _offers(bench: Workbench, data: Dataset | None) -> dict[Among, dict[str, str]]:
    """The choices of the controls that choose among a page's own things."""
    return {
        "columns": {name: name for name in (shown_names(data) if data is not None else ())},
        "labels": {label: label for label in (data.labels if data is not None else ())},
        "data sets": {entry.key: entry.title for entry in bench.data_choices()},
    }


def _splitting(asked: StudyForm) -> list[Control]:
    """The controls of the chosen test option. What a blank one means is up to the question."""
    defaults = asked.question.defaults
    usual = {"cv": defaults.folds, "repeats": defaults.repeats}
    return [
        replace(control, usual=str(usual.get(control.name, control.usual)))
        for control in asked.modes[asked.mode].controls
    ]


def _axes(asked: StudyForm) -> list[tuple[Control, str | None]]:
    """The controls of the values that a sweep tries, each with the option's present value."""
    if asked.activity.extra != "values" or not asked.learners:
        return []
    learner = asked.learners[0]
    controls = asked.bench.ask(learner_forms.learner_form, learner.named_recipe())
    values = asked.sweep_values(learner)

    def axis(path: str) -> Control:
        return Control(values_name(learner, path), path, text=values.get(path, ""))

    axes: list[tuple[Control, str | None]] = [(axis(path), None) for path in controls.others]
    for option in controls.tunable:
        example, hint = option.all_values or option.example, option.described.description
        control = replace(axis(option.path or ""), example=example, hint=hint)
        axes.append((control, option.control.text))
    return axes


def _baseline(asked: StudyForm) -> Control | None:
    if asked.activity.extra != "baseline" or len(asked.learners) < 2:
        return None
    choices = {str(learner.number): learner.title for learner in asked.learners}
    label = "Baseline, which the others are tested against"
    return Control("baseline", label, "choice", choices=choices)


def _one_measure(asked: StudyForm, measures: Iterable[str]) -> list[Control]:
    if asked.activity.measures != "one":
        return []
    choices = {name: name for name in measures}
    control = Control("measures", "Measure", "choice", usual="Accuracy, or rmse", choices=choices)
    return [control.holding(asked.form.getlist("measures")[:1])]


def _selector_parts(asked: StudyForm) -> list[Part]:
    if asked.activity.extra != "selector":
        return []
    ask = asked.bench.ask
    return [
        ask(part_of, scheme, kind, kind, _TITLES[kind], None)
        for kind, scheme in asked.selector.items()
    ]


def _condensed(visit: Visit) -> Form:
    """The form, with the many controls of an evaluator and a search turned into two schemes."""
    if "evaluator:class" not in visit.form:
        return visit.form
    selector = visit.bench.ask(learner_forms.read_selector, dict(visit.form))
    others = [pair for pair in visit.form.multi_items() if not pair[0].startswith(tuple(selector))]
    return ImmutableMultiDict([*others, *selector.items()])


def _line(asked: StudyForm) -> str:
    """The command that the form stands for, or else what it still lacks."""
    try:
        return repetition(asked.run("")).command
    except ClassevalError as error:
        return str(error)


def _deletions(bench: Workbench, number: int | str) -> Deletions | None:
    """What is gone of the run that the form changes, if it changes one."""
    with suppress(Missing):
        run = bench.runs.get(number)
        return deletions_since(bench, run) if run.kind in activities() else None
    return None


@routes.post("/runs/{number:int}/bring-back")
def bring_back(visit: Visit, number: int) -> Response:
    """Makes the run's deleted data sets and learners again, and shows its form whole."""
    if deletions := _deletions(visit.bench, number):
        deletions.undo(visit.bench)
    return visit.go(form_address(visit.bench.runs.get(number)))


@routes.get("/new")
def run_form(visit: Visit) -> Response:
    """The form's address holds all that the form says."""
    bench = visit.bench
    asked = StudyForm(bench, _with_first_choices(bench, visit.form))
    reading = bench.reading(asked.data[0]) if asked.data else None
    data = reading.inspection.data if reading and reading.inspection else None
    labelled = with_likely_labels(data) if data is not None else None
    offers, activity = _offers(bench, labelled), asked.activity
    measures = _measures(labelled, activity)

    def drawn(controls: Iterable[Control]) -> list[Control]:
        sent = (control.sent(asked.form) for control in controls)
        return [replace(each, choices=offers[each.among]) if each.among else each for each in sent]

    further = drawn((RUN_NAME, *activity.scoring, *activity.further, *OF_EVERY_RUN))
    return visit.show(
        "new.html",
        form=asked.form,
        asked=asked,
        deletions=_deletions(bench, visit.form.get("from", "")),
        activities=activities(),
        choices=bench.data_choices(),
        learners=bench.learners.all(),
        grids=THESIS_GRIDS,
        objections=reading.objections if reading else {},
        measures=measures,
        sweep=_axes(asked),
        selector=_selector_parts(asked),
        baseline=_baseline(asked),
        splitting=drawn(_splitting(asked)),
        shown=drawn(activity.shown),
        further=[*_one_measure(asked, measures), *further],
        line=_line(asked),
    )


@routes.post("/new/preview")
def preview(visit: Visit) -> Response:
    """The command so far, and the address that holds the form."""
    form = _condensed(visit)
    line = _line(StudyForm(visit.bench, form))
    return JSONResponse({"address": address("/new", form.multi_items()), "line": line})


@routes.post("/new")
def start_run(visit: Visit) -> Response:
    """What is refused at once stays on the form, and leaves no run behind."""
    asked = StudyForm(visit.bench, _condensed(visit))
    kept = [(key, value) for key, value in asked.form.multi_items() if key not in _NOT_KEPT]
    return started(visit, asked.run(address("/new", kept)), asked.inputs.fill)
