"""Turns the Run form into a Study. Only keys that the form offers get in, and no path does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from classeval_weka.display.document import joined
from classeval_weka.errors import ClassevalError, require
from classeval_weka.study.definition import Study
from classeval_weka.study.question import Question
from classeval_weka.study.repeat_texts import values_text
from classeval_weka.study.sources import own_test_reading
from classeval_weka.study.splitting import Splitting
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.thesis_grids import THESIS_GRIDS
from classeval_weka.web.activities import activities
from classeval_weka.web.controls import Control, Form, read_controls
from classeval_weka.web.entries import DataEntry, Entry, LearnerEntry, RunEntry
from classeval_weka.web.inputs import Inputs
from classeval_weka.web.modes import modes_for
from classeval_weka.web.page_controls import FILTERS, RUN_NAME, TIMEOUT
from classeval_weka.web.workbench import Workbench

_MOST = {"none": 0, "one": 1, "several": None}
_MOST_NAMED = 3
_SELECTOR = {"evaluator": "CfsSubsetEval", "search": "BestFirst"}


def _in_short(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return joined(names)


def values_name(learner: LearnerEntry, path: str = "") -> str:
    """The control for the values that a sweep gives one option of a learner."""
    return f"values:{learner.number}:{path}"


class StudyForm:
    """What the form says, whether or not that is yet enough for a Study."""

    def __init__(self, bench: Workbench, form: Form) -> None:
        self.bench, self.form, self.inputs = bench, form, Inputs(bench)
        offered = activities()
        self.activity = offered.get(form.get("activity", "")) or next(iter(offered.values()))
        self.question = self._question_so_far()
        self.modes = modes_for(self.question, judges_a_column=self.activity.judges_a_column)
        mode = form.get("mode", "")
        self.mode = mode if mode in self.modes else next(iter(self.modes))

    def _question_so_far(self) -> Question:
        """The question with its `deciding` choices, on which the rest of the form depends."""
        names = {each.key: name for name, each in self.activity.question.own_settings().items()}
        with suppress(ClassevalError):
            chosen = read_controls(self.form, self.deciding)
            return self.activity.question(**{names[key]: value for key, value in chosen.items()})
        return self.activity.question()

    @property
    def deciding(self) -> list[Control]:
        """The choices in sight among the question's own words, such as the kind of curve."""
        return [each for each in self.activity.shown if each.kind == "choice" and not each.among]

    @property
    def data(self) -> list[DataEntry]:
        """The chosen data sets that still exist."""
        known = {entry.key: entry for entry in self.bench.data_choices()}
        known = {entry.file: entry for entry in known.values() if entry.is_bundled} | known
        chosen = [known[key] for key in self.form.getlist("data") if key in known]
        return chosen if self.question.takes_several_data_sets else chosen[:1]

    @property
    def grid(self) -> str | None:
        """The grid of the thesis that a sweep takes in place of a learner."""
        chosen = self.form.get("learners") if self.activity.extra == "values" else None
        return chosen if chosen in THESIS_GRIDS else None

    @property
    def learners(self) -> list[LearnerEntry]:
        """The chosen learners that still exist, the baseline first."""
        known = {str(entry.number): entry for entry in self.bench.learners.all()}
        keys = [key for key in self.form.getlist("learners") if key in known]
        keys.sort(key=lambda key: key != self.form.get("baseline"))
        most = _MOST[self.activity.learners]
        return [known[key] for key in keys[:most]]

    @property
    def selector(self) -> dict[str, str]:
        """The evaluator and the search that select attributes."""
        return {kind: self.form.get(kind) or usual for kind, usual in _SELECTOR.items()}

    def sweep_values(self, learner: LearnerEntry) -> dict[str, str]:
        """The values to try, by option. Until the user types any, those that the learner tunes."""
        prefix = values_name(learner)
        typed = {k: text.strip() for k, text in self.form.items() if k.startswith(prefix)}
        values = {name.removeprefix(prefix): text for name, text in typed.items() if text}
        return values or {k: values_text(v) for k, v in learner.named_recipe().tune.items()}

    def _read(self, controls: Sequence[Control]) -> dict[str, Any]:
        """A data set that is chosen becomes one of the run's own files."""
        settings = read_controls(self.form, controls)
        for control in controls:
            if control.among == "data sets" and control.name in settings:
                entry = self.bench.data_entry(settings[control.name])
                require(
                    entry.added.get("filters") in (None, self.data[0].added.get("filters")),
                    f"The rows of {entry.name} pass through the steps of {self.data[0].name}, so "
                    "its own would be ignored. Remove them, or save it and bring the saved file.",
                    control.name,
                )
                settings[control.name] = self.inputs.path(entry)
        return settings

    def _resampling(self) -> dict[str, Any]:
        mode = self.modes[self.mode]
        settings = {**mode.usual, **self._read(mode.controls)}
        for control in mode.controls:
            is_lacking = control.name == mode.needs and control.name not in settings
            require(not is_lacking, f"Fill in “{control.label}”.", control.name)
        if self.activity.extra == "selector" and self.mode == "cv":
            # Unlike the other questions, it splits only if it is told to.
            settings.setdefault("cv", self.question.defaults.folds)
        if "time" in settings:
            del settings["time_ordered"]
        if "test" in settings and (own := self._test_reading()) is not None:
            settings["test_reading"] = own
        return settings

    def _test_reading(self) -> dict[str, Any] | None:
        """The test set is read as its own page shows it."""
        of_data, own = self.data[0].reading, self.bench.data_entry(self.form["test"]).reading
        if "missing" in of_data:
            # A word that stands for a gap in the training rows is no measurement in the test rows.
            own.setdefault("missing", of_data["missing"])
        return own_test_reading(own, of_data)

    def _shared(self) -> dict[str, Any]:
        settings = self._read(self.activity.scoring)
        most = _MOST[self.activity.measures]
        if measures := [name for name in self.form.getlist("measures") if name][:most]:
            settings["measures"] = measures
        return settings

    def _learners_and_section(self) -> tuple[list[Recipe], dict[str, Any]]:
        section = self._read((*self.activity.shown, *self.activity.further))
        if self.activity.extra == "selector":
            return [], self.selector
        for control in self.activity.shown:
            is_lacking = control.name == self.activity.needs and control.name not in section
            require(not is_lacking, f"Fill in “{control.label}”.", control.name)
        if self.activity.learners == "none":
            return [], section
        if self.grid:
            return [], section | {"grid": [self.grid]}
        require(bool(self.learners), "Choose a learner.", "learners")
        recipes = [entry.named_recipe() for entry in self.learners]
        if self.activity.extra == "values":
            section["parameters"] = self.sweep_values(self.learners[0])
            complaint = "Under “Values to try”, fill in at least one option."
            require(bool(section["parameters"]), complaint, "parameters")
            recipes = [Recipe(each.scheme, each.name, each.steps) for each in recipes]
        return recipes, section

    def _check(self, section: dict[str, Any], resampling: dict[str, Any]) -> None:
        """Refuses a bad setting by its control's label. The reader of studies would name a key."""
        names = {each.key: name for name, each in self.question.own_settings().items()}
        self.activity.question(**{names[key]: value for key, value in section.items()})
        Splitting(**resampling)

    def _refuse_deleted(self) -> None:
        """A form that was open meanwhile must not run on less than it shows."""
        shelves: dict[str, Sequence[Entry]] = {"data": self.bench.data.all()}
        if self.activity.learners != "none":
            shelves["learners"] = self.bench.learners.all()
        for control, entries in shelves.items():
            chosen = {key for key in self.form.getlist(control) if key.isdecimal()}
            complaint = f"Some of the chosen {control} have been deleted. Reload, and choose again."
            require(chosen <= {str(entry.number) for entry in entries}, complaint, control)

    def study(self) -> Study:
        """The Study that the form describes.

        Raises a UsageError, with the control at fault, if the form does not say enough.
        """
        self._refuse_deleted()
        require(bool(self.data), "Choose a data set.", "data")
        recipes, section = self._learners_and_section()
        filters = self._read([FILTERS])
        table = {
            "data": [self.inputs.source(entry, **filters) for entry in self.data],
            **self._shared(),
            "compare": False,
            self.question.key: section,
        }
        if self.question.resamples and (resampling := self._resampling()):
            table["resampling"] = resampling
        self._check(section, table.get("resampling", {}))
        return replace(Study.from_dict(table), learners=tuple(recipes))

    def _subjects(self) -> list[str]:
        """What the run is named after, beside its data."""
        if self.activity.extra == "selector":
            return self.selector["evaluator"].split()[:1]
        if self.grid:
            return [self.grid]
        return [entry.title for entry in self.learners] or [self.activity.title]

    def run(self, address: str) -> RunEntry:
        """The run that the form asks for. `address` shows the form again."""
        request = self.study().to_dict()
        names = (_in_short(self._subjects()), _in_short([entry.title for entry in self.data]))
        return RunEntry(
            name=RUN_NAME.read(self.form) or " on ".join(names),
            kind=self.activity.key,
            request=request,
            timeout=TIMEOUT.read(self.form),
            form=address,
        )
