"""Takes a data set through its steps: checks each, makes its filter, and says what it changed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.filters import apply_filters, is_supervised
from classeval_weka.bridge.leaks import leaking_names
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.loading import load, load_as_written
from classeval_weka.data.reshape import without_identifiers
from classeval_weka.data.tracing import traced_to
from classeval_weka.display.document import plural
from classeval_weka.errors import CapabilityError, ClassevalError, UsageError, listing, require
from classeval_weka.learners.suitability import counts_columns
from classeval_weka.support.lists import as_list
from classeval_weka.web.preparation import REMOVE_ROWS, Step
from classeval_weka.web.ranges import range_text
from classeval_weka.web.step_changes import Change, Comparison
from classeval_weka.web.tasks.filter_columns import named_columns, with_numbers
from classeval_weka.web.tasks.scheme_forms import brief
from classeval_weka.web.tasks.step_filters import ONE_CLICK_FILTERS, column_numbers
from classeval_weka.web.tasks.terms import naming_files_in

_STAGES_KEPT = 6
_CHOOSE_COLUMNS = ("AttributeSelection", "NominalToBinary", "RemoveUseless", "StringToWordVector")
_NAME_ROWS = ("RemoveRange", "RemoveWithValues")
"""Inside the folds, the first would count other rows, and the second leave test rows uncalled."""
_NAME_LABELS = (
    "MakeIndicator",
    "MergeManyValues",
    "MergeTwoValues",
    "RemoveWithValues",
    "RenameNominalValues",
    "SubsetByExpression",
    "SwapValues",
)


class Misplaced(UsageError):
    """A step would mean something else in each training set than it does on the page."""


@dataclass(frozen=True)
class Start:
    """The data as the first step gets it."""

    data: Dataset
    added: dict[str, Any]
    """The settings under which a command's filters get that same data."""


@lru_cache(2)
def _start(path: Path, settings: str) -> Start:
    """The Start of a file.

    Under filters, a command guesses neither the class nor its labels, and counts the IDs.
    """
    reading = json.loads(settings)
    asked = reading.pop("class", None)
    written = load_as_written(path, **reading)
    if asked is not None and asked not in written.names:
        # A step is to make the class.
        data = load(written, class_attribute=written.class_attribute.name)
    else:
        data = load(written, class_attribute=asked)
    target = data.class_attribute.name
    added: dict[str, Any] = {"class": asked or target, "filters": []}
    if data.roles.class_was_numbers:
        reading["nominal"] = added["nominal"] = [*as_list(reading.get("nominal", ())), target]
        data = load(path, class_attribute=target, **reading)
    if ids := [name for name in data.names if name in data.roles.identifying]:
        added["filters"] = [f"Remove -R {range_text(column_numbers(ids, data))}"]
    return Start(without_identifiers(data), added)


@lru_cache(_STAGES_KEPT)
def _filtered(data: Dataset, text: str) -> Dataset:
    after, _ = apply_filters(data, [text])
    # Each stage would keep all those before it alive.
    return replace(after, origin=replace(after.origin, filters=(), unfiltered=None))


def filter_of(step: Step, data: Dataset) -> Step:
    """The step with its filter and its title, for the data that reaches it."""
    scheme, title = ONE_CLICK_FILTERS.get(step.kind, with_numbers)(step, data)
    text = brief(str(scheme), "filter")
    if step.kind == "filter" and (names := named_columns(step)):
        title += f": {listing(names, 5)}"
    return replace(step, filter=text, title=title)


def _attribute(data: Dataset, name: str) -> Attribute | None:
    return data.attributes[data.names.index(name)] if name in data.names else None


def _change_by(step: Step, data: Dataset) -> Change:
    try:
        return Change(data, _filtered(data, step.filter))
    except CapabilityError as error:
        unlabelled = int(np.isnan(data.y).sum())
        if unlabelled and is_supervised(expand(Scheme.parse(step.filter), FILTER)):
            rows = plural(unlabelled, "row")
            error.args = (f"{error} Take out the {rows} without a class first: “Remove rows”.",)
        raise


def _check_outcome(change: Change) -> None:
    target = change.before.class_attribute.name
    complaint = f"It would remove or rename the class, {target!r}. Choose another class first."
    require(target in change.after.names, complaint)
    require(len(change.after) > 0, "It would leave no rows.")
    require(len(change.after.attributes) > 1, "It would leave nothing but the class.")


def _check_class_stays(change: Change, target: str, first: Step) -> None:
    """An evaluation could only run the steps from the `first` on all rows, which leaks."""
    if _attribute(change.before, target) != _attribute(change.after, target):
        raise Misplaced(
            f"It makes or changes the class, {target!r}, which no step can from “{first.title}” "
            "on: those run inside each training set."
        )


def _check_steady(step: Step, data: Dataset, inside: Sequence[tuple[Step, Change]]) -> None:
    """Refuses a step that leans on what the steps `inside` the folds made of the whole file."""
    first, whole = inside[0][0], inside[0][1].before
    name, columns = Scheme.parse(step.filter).simple_name, named_columns(step)
    reshaped = data.names != whole.names or any(
        chooser in each.filter for each, _ in inside for chooser in _CHOOSE_COLUMNS
    )
    if step.kind in REMOVE_ROWS or name in _NAME_ROWS:
        differing = "rows"
    elif reshaped and (columns or counts_columns(step.filter)):
        differing = "attributes"
    elif (name in _NAME_LABELS or step.kind in ("missing", "labels")) and any(
        data.attributes[n - 1] != whole.attributes[n - 1] for n in column_numbers(columns, data)
    ):
        differing = "labels"
    else:
        return
    raise Misplaced(
        f"It cannot follow “{first.title}”, which runs inside each training set: the "
        f"{differing} that it names would not be the same in each."
    )


@dataclass(frozen=True)
class Walk:
    """A file, how it is read, and its steps. A worker keeps the last few stages of the data."""

    path: Path
    settings: dict[str, Any]
    steps: Sequence[Step] = ()

    @property
    def start(self) -> Start:
        """The data before all steps."""
        with naming_files_in(self.path.parent):
            return _start(self.path, json.dumps(self.settings, sort_keys=True))

    def data_at(self, place: int) -> Dataset:
        """The data that reaches a place in the list, from 0. The steps must have their filters."""
        data = self.start.data
        for step in self.steps[:place]:
            data = _filtered(data, step.filter)
        return data

    def place_for(self, step: Step) -> int:
        """Where a step stands, or where a new one would like to: rows go before the folds."""
        keys = [each.key for each in self.steps]
        if step.key in keys:
            return keys.index(step.key)
        return self._first_inside if step.kind in REMOVE_ROWS else len(self.steps)

    @property
    def _first_inside(self) -> int:
        return next((n for n, each in enumerate(self.steps) if each.is_inside), len(self.steps))

    def made(self, edited: str = "") -> list[Step]:
        """The steps with all that comes of them. An error names its step, unless it is `edited`."""
        data, made = self.start.data, []
        target = self.start.added["class"]
        inside: list[tuple[Step, Change]] = []
        for step in self.steps:
            try:
                step = filter_of(step, data)
                if inside:
                    _check_steady(step, data, inside)
                change = _change_by(step, data)
                _check_outcome(change)
                if is_inside := bool(inside or leaking_names([step.filter])):
                    _check_class_stays(change, target, inside[0][0] if inside else step)
            except ClassevalError as error:
                if step.key != edited:
                    error.args = (f"That would break the step “{step.title}”. {error}",)
                    error.parameter = None
                raise
            data = change.after
            made.append(replace(step, outcome=change.sentence, is_inside=is_inside))
            inside += [(made[-1], change)] if is_inside else []
        require(
            target in data.names, f"The class, {target!r}, would be gone. Choose another first."
        )
        return made

    def _with_new(self, step: Step, place: int) -> list[Step]:
        steps = [*self.steps[:place], step, *self.steps[place:]]
        return replace(self, steps=steps).made(step.key)

    def _check_row_numbers(self, place: int) -> None:
        """Rows are chosen among those at the end, whose numbers must be the same at `place`."""
        for later, step in enumerate(self.steps[place:], place):
            before, after = self.data_at(later), self.data_at(later + 1)
            has_new_rows = "MultiFilter" in step.filter or len(before) != len(after)
            if has_new_rows and traced_to(before, after) is None:
                raise Misplaced(f"Rows cannot be chosen among those that “{step.title}” makes.")

    def _means_the_same(self, step: Step, place: int, earlier: int) -> bool:
        """Whether a step finds its attributes at an earlier place as its form showed them."""
        shown, there = self.data_at(place), self.data_at(earlier)
        names = () if step.kind == "drop" else named_columns(step)
        return all(_attribute(shown, name) == _attribute(there, name) for name in names)

    def with_step(self, step: Step) -> list[Step]:
        """The list once a step is edited or added.

        A new step goes last, or if it cannot run inside the folds, before those that do.
        """
        if any(each.key == step.key for each in self.steps):
            steps = [step if each.key == step.key else each for each in self.steps]
            return replace(self, steps=steps).made(step.key)
        place = self.place_for(step)
        if step.kind == "selection":
            self._check_row_numbers(place)
        try:
            return self._with_new(step, place)
        except Misplaced as misplaced:
            if not self._means_the_same(step, place, self._first_inside):
                raise
            try:
                return self._with_new(step, self._first_inside)
            except ClassevalError:
                raise misplaced from None


def prepared(walk: Walk, step: Step | None = None) -> tuple[list[Step], dict[str, Any]]:
    """The steps, with one more or one edited if it is given, and what they add to the settings."""
    steps = walk.made() if step is None else walk.with_step(step)
    added = walk.start.added
    return steps, added | {"filters": [*added["filters"], *(each.filter for each in steps)]}


def tried(walk: Walk, step: Step) -> tuple[Step, int, Comparison]:
    """What would come of a step, its place in the list, and the data on either side of it."""
    walk = replace(walk, steps=walk.with_step(step))
    place = walk.place_for(step)
    change = Change(walk.data_at(place), walk.data_at(place + 1))
    return walk.steps[place], place, change.comparison(named_columns(step))
