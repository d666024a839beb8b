"""The form of a step, for the data that reaches it, and that form as a step again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from classeval_weka.bridge import catalogue
from classeval_weka.bridge.catalogue import SchemeEntry
from classeval_weka.bridge.description import SchemeOption
from classeval_weka.bridge.leaks import leaking_names
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.errors import listing, require
from classeval_weka.questions.schemes.question import schemes, with_properties
from classeval_weka.web.controls import Control, Form
from classeval_weka.web.preparation import KINDS, Step
from classeval_weka.web.tasks import filter_columns, step_filters
from classeval_weka.web.tasks.catalogue import judged
from classeval_weka.web.tasks.filter_columns import ALL, SINGLE, column_options, with_names
from classeval_weka.web.tasks.scheme_forms import Part, part_of, read_part
from classeval_weka.web.tasks.step_lists import Walk

_VALUES = ("value", "method", "test", "bins", "rows")
_MOST_LABELS = 500


@dataclass(frozen=True)
class Picker:
    """A box to tick for each of some columns."""

    name: str
    label: str
    names: Sequence[str]
    chosen: Sequence[str] | None
    """None stands for all columns, whichever there are."""
    hint: str = ""
    offers_all: bool = False


@dataclass(frozen=True)
class StepForm:
    """The controls of a Step."""

    step: Step
    about: str = ""
    controls: Sequence[Control | Picker] = ()
    refreshing: Sequence[str] = ()
    """The names of the controls that decide which others there are."""
    part: Part | None = None
    """The form of a WEKA filter."""
    by_name: dict[str, Control | Picker] = field(default_factory=dict)
    """The controls that stand in for some of the filter's options."""


def _picker(step: Step, attributes: Sequence[Attribute], *types: str) -> Picker:
    names = [each.name for each in attributes if not types or each.type in types]
    return Picker("columns", "Attributes", names, step.columns)


def _choice(step: Step, name: str, label: str, choices: dict[str, str]) -> Control:
    return Control(name, label, "choice", choices=choices, text=step.value(name))


def _one_column(step: Step, attributes: Sequence[Attribute]) -> tuple[Attribute, Control]:
    attribute = next((each for each in attributes if each.name in step.columns), attributes[0])
    choices = {each.name: each.name for each in attributes}
    return attribute, Control(
        "columns", "Attribute", "choice", choices=choices, text=attribute.name
    )


def _missing(step: Step, data: Dataset) -> StepForm:
    value = Control("value", "This value means missing", "verbatim", "A number, or a label.")
    return StepForm(
        step,
        "Some files write 0, -999 or “unknown” where nothing was measured.",
        [
            value.holding(step.value("value", "0")),
            _picker(step, data.features, "numeric", "nominal"),
        ],
    )


def _fill(step: Step, data: Dataset) -> StepForm:
    controls: list[Control | Picker] = [_choice(step, "method", "With", step_filters.FILLING)]
    about = "All attributes of numbers or labels are filled in, but for the class."
    if step.value("method") == "constant":
        about = "The attributes that you tick are filled in."
        controls.append(Control("value", "Value", text=step.value("value")))
        controls.append(_picker(step, data.features, "numeric", "nominal"))
    return StepForm(step, about, controls, ["method"])


def _condition(step: Step, data: Dataset) -> StepForm:
    attribute, chooser = _one_column(step, data.attributes)
    tests = {key: step_filters.COMPARISONS[key] for key in step_filters.comparisons_for(attribute)}
    values = {"test": step.value("test") if step.value("test") in tests else next(iter(tests))}
    value = Control("value", "Value", text=step.value("value"))
    if attribute.type == "nominal" and attribute.labels:
        label = value.text if value.text in attribute.labels else attribute.labels[0]
        value = replace(value, kind="choice", choices={x: x for x in attribute.labels}, text=label)
    step = replace(step, columns=[attribute.name], values=values | {"value": value.text})
    controls = [chooser, _choice(step, "test", "Condition", tests)]
    controls += [] if values["test"] == "missing" else [value]
    about = "The rows that meet the condition are removed. A missing value meets no comparison."
    return StepForm(step, about, controls, ["columns", "test"])


def _selection(step: Step, data: Dataset) -> StepForm:
    rows = Control("rows", "Rows", hint="Such as 3,17,40-45.", text=step.value("rows"))
    return StepForm(step, "Rows go by the numbers that the table of rows shows.", [rows])


def _discretise(step: Step, data: Dataset) -> StepForm:
    methods = {key: x for key, x in step_filters.BINNING.items() if data.labels or key != "class"}
    if not step.columns and not step.values:
        step = replace(step, columns=list(_picker(step, data.features, "numeric").names))
    controls: list[Control | Picker] = [_choice(step, "method", "Bins are cut by", methods)]
    if step.value("method") != "class":
        bins = step.value("bins", step_filters.USUAL_BINS)
        controls.append(Control("bins", "Bins", "integer", text=bins))
    controls.append(_picker(step, data.attributes, "numeric"))
    return StepForm(step, "Numbers become labels, one for each range.", controls, ["method"])


def _labels(step: Step, data: Dataset) -> StepForm:
    nominal = [each for each in data.attributes if each.type == "nominal"]
    require(bool(nominal), "No attribute has labels.")
    attribute, chooser = _one_column(step, nominal)
    names = {step_filters.label_control(attribute.name, x): x for x in attribute.labels}
    boxes = [Control(name, x, usual=x, text=step.value(name)) for name, x in names.items()]
    about = "Give labels new names. Those that end with the same name are merged."
    if boxes[_MOST_LABELS:]:
        about += f" These are the first {_MOST_LABELS} of {len(boxes):,}."
    step = replace(step, columns=[attribute.name])
    return StepForm(step, about, [chooser, *boxes[:_MOST_LABELS]], ["columns"])


def _drop(step: Step, data: Dataset) -> StepForm:
    return StepForm(
        step, "No later step, and no learner, sees them.", [_picker(step, data.features)]
    )


def _by_name(step: Step, key: str, option: SchemeOption, data: Dataset) -> Control | Picker:
    name, chosen, hint = f"pick:{key}", step.picked.get(key), "Which attributes, by name."
    if key in SINGLE:
        labels = [each.labels for each in data.attributes if [each.name] == chosen]
        if labels and labels[0]:
            hint = f"Its labels: {listing((f'{n} {x}' for n, x in enumerate(labels[0], 1)), 30)}."
        choices = {each: each for each in data.names}
        return Control(name, key, "choice", hint, choices=choices).holding(chosen)
    if Scheme.parse(step.value("scheme")).simple_name == "Reorder":
        hint = "The attributes in their new order, one on each line."
        return Control(name, key, "lines", hint).holding(chosen or data.names)
    return Picker(
        name,
        key,
        data.names,
        chosen,
        "" if key == "attributeIndices" else option.description.partition(". ")[0],
        True,
    )


def _filter(step: Step, data: Dataset) -> StepForm:
    step = with_names(step, data)
    scheme = step.value("scheme")
    part = part_of(scheme, "filter", "scheme", "Filter", None)
    about = part.described.entry.summary + "."
    if filter_columns.has_formula(scheme):
        about += f" In the expression, name an attribute in braces: {{{data.names[0]}}}."
    by_name = {key: _by_name(step, key, each, data) for key, each in column_options(scheme).items()}
    return StepForm(step, about, (), [f"pick:{key}" for key in SINGLE], part, by_name)


_FORMS: dict[str, Callable[[Step, Dataset], StepForm]] = {
    "missing": _missing,
    "fill": _fill,
    "condition": _condition,
    "selection": _selection,
    "discretise": _discretise,
    "labels": _labels,
    "drop": _drop,
    "filter": _filter,
}


def step_form(walk: Walk, step: Step) -> StepForm:
    """The form, filled in. Its `step` has what the form chooses where nothing was asked."""
    return _FORMS[step.kind](step, walk.data_at(walk.place_for(step)))


def _read_filter(form: Form, step: Step, data: Dataset) -> Step:
    scheme, picked = read_part(form, "scheme", "filter").scheme, {}
    for key in column_options(scheme):
        if f"pick:{key}:all" in form:
            scheme = with_properties(scheme, {key: ALL}, kind="filter")
        else:
            texts = form.getlist(f"pick:{key}")
            picked[key] = [name for text in texts for name in text.splitlines() if name]
    return with_names(replace(step, values={"scheme": scheme}, picked=picked), data)


def read_step(walk: Walk, form: Form, key: str) -> Step:
    """What a form asks, whether or not that is yet enough for a filter."""
    require(form.get("kind") in KINDS, "There is no such kind of step.")
    step = Step(form["kind"], key=key)
    if step.kind == "filter":
        return _read_filter(form, step, walk.data_at(walk.place_for(step)))
    columns = form.getlist("columns")
    of_labels = step_filters.label_control(columns[0] if columns else "")
    values = {k: v for k, v in form.items() if k in _VALUES or (k.startswith(of_labels) and v)}
    if "rows" in values:
        # A table sends a field for each row that is ticked.
        values["rows"] = ",".join(form.getlist("rows"))
    return replace(step, columns=columns, values=values)


def filters(walk: Walk) -> list[tuple[SchemeEntry, bool]]:
    """WEKA's filters with their objections to the data, and whether each runs inside the folds."""
    entries = [judged(entry) for entry in schemes(kind="filter")]
    admitted = [entry for entry in entries if not entry.objection]
    suited = {
        each.class_name: each for each in catalogue.judged(admitted, walk.data_at(len(walk.steps)))
    }
    inside = {name for name in suited if leaking_names([name])}
    return [(suited.get(each.class_name, each), each.class_name in inside) for each in entries]
