"""The form of a learner: its scheme, its steps, and what to tune."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import ClassevalError, SchemeError
from classeval_weka.learners.selector import Selector
from classeval_weka.learners.steps import step_keys
from classeval_weka.questions.schemes.question import describe_scheme
from classeval_weka.study.file_writer import recipe_of
from classeval_weka.study.repeat_texts import learner_words, values_text
from classeval_weka.support.shell import shell_line
from classeval_weka.support.toml_text import toml_value
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.web.controls import Control
from classeval_weka.web.entries import LearnerEntry
from classeval_weka.web.tasks.scheme_forms import (
    Option,
    Part,
    adder,
    brief,
    part_of,
    read_list,
    read_part,
    read_scheme,
)

_OTHER = "also:"
NAME = Control("name", "Name", usual="What tables call it. By default, its scheme.")


@dataclass(frozen=True)
class SchemeLine:
    """The one line that gives the learner's result elsewhere, and where it does."""

    line: str
    use: str


def scheme_line(recipe: Recipe) -> SchemeLine:
    """WEKA's own line, steps and all; or ours, for a learner that WEKA does not have."""
    unnamed = replace(recipe, name=None)
    try:
        scheme = None if recipe.tune else unnamed.build().weka_scheme()
    except ClassevalError as error:
        return SchemeLine("", str(error))
    if scheme is not None:
        return SchemeLine(str(scheme), "For WEKA: right-click its classifier, Enter configuration.")
    lack = f"No line of WEKA's {'tunes' if recipe.tune else 'learns'} in this way."
    if words := learner_words(unnamed):
        return SchemeLine(shell_line(words), f"{lack} These flags are for classeval.")
    line = f"learners = {toml_value([unnamed.to_dict()])}"
    return SchemeLine(line, f"{lack} This line is for a study file.")


@dataclass(frozen=True)
class LearnerForm:
    """The controls of a Recipe."""

    scheme: Part
    steps: list[Part]
    adder: Control
    """The control that adds a step."""
    tune: dict[str, str]
    """The values to try, by path."""

    @property
    def tunable(self) -> list[Option]:
        """The options that can be tuned: of the scheme, of those within it, and of the steps."""
        parts = (self.scheme, *self.steps)
        return [option for part in parts for option in part.all_options() if option.path]

    @property
    def others(self) -> dict[str, Control]:
        """The controls, by path, of what is tuned under another name, such as a pasted flag."""
        paths = {option.path for option in self.tunable}
        return {
            path: Control(_OTHER + path, f"Values of {path} to try", text=values)
            for path, values in self.tune.items()
            if path not in paths
        }


def _keys(steps: list[str]) -> list[str]:
    return step_keys([Scheme.parse(step) for step in steps])


def learner_form(recipe: Recipe) -> LearnerForm:
    """The form, filled in."""
    steps = list(recipe.steps)
    parts = [
        part_of(step, "filter", f"steps/{place}", f"Step {place + 1}", f"{key}.")
        for place, (step, key) in enumerate(zip(steps, _keys(steps), strict=True))
    ]
    tune = {name: values_text(values) for name, values in recipe.tune.items()}
    scheme = part_of(recipe.scheme, "classifier", "scheme", "Classifier")
    return LearnerForm(scheme, parts, adder("steps", "Add a step", "filter"), tune)


def pasted_recipe(text: str) -> Recipe:
    """The Recipe of a scheme as the GUI copies it or the command line takes it."""
    try:
        given = Recipe.parse(" ".join(text.splitlines()))
        return replace(recipe_of(given.build()), name=given.name)
    except ClassevalError as error:
        error.parameter = "pasted"
        raise


def read_recipe(form: Mapping[str, str], tuning: Mapping[str, Any]) -> Recipe:
    """What the form says. `tuning` holds the Recipe's settings that count only if it tunes."""
    scheme, steps = read_part(form, "scheme", "classifier"), read_list(form, "steps", "filter")
    tune = dict(scheme.tune)
    for key, step in zip(_keys([step.scheme for step in steps]), steps, strict=True):
        tune |= {f"{key}.{path}": values for path, values in step.tune.items()}
    for name, values in form.items():
        if name.startswith(_OTHER) and values.strip():
            tune[name.removeprefix(_OTHER)] = values.strip()
    return Recipe(
        brief(scheme.scheme, "classifier"),
        NAME.read(form),
        [brief(step.scheme, "filter") for step in steps],
        tune,
        **(tuning if tune else {}),
    )


def learner_entry(recipe: Recipe) -> LearnerEntry:
    """Builds the learner, so that only one that can run is kept."""
    unnamed = replace(recipe, name=None)
    return LearnerEntry(
        name=recipe.name or "",
        recipe=unnamed.to_dict(),
        label=unnamed.build().label,
        class_name=describe_scheme(recipe.scheme, kind="classifier").entry.class_name,
    )


def read_selector(form: Mapping[str, str]) -> dict[str, str]:
    """An evaluator and a search. A new evaluator gets a search that suits it."""
    evaluator, search = (read_scheme(form, kind, kind) for kind in ("evaluator", "search"))
    try:
        Selector(evaluator, search)
    except SchemeError:
        if form.get("evaluator", "").split()[:1] == [form["evaluator:class"]]:
            raise
        search = brief(str(Selector(evaluator).search), "search")
    return {"evaluator": evaluator, "search": search}
