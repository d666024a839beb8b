"""Steps: WEKA filters that run inside each training set, before a learner."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from classeval_weka.bridge import resolution
from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.parameters import flatten, has_parameter, with_others_kept
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.steps import FittedSteps, filtered
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, SchemeError, listing
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.step_checks import check_behind_steps, steps_need_text
from classeval_weka.learners.suitability import advice_on_unlabelled_rows
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.learners.wrapper import WrappingLearner
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.graphs import Graph


def _resolved(step: str | Scheme) -> resolution.Resolved:
    if not isinstance(step, str | Scheme):
        raise SchemeError(
            f'A step is a WEKA filter as text, such as "Standardize", not {step!r}.',
            parameter="steps",
        )
    return resolution.resolve(Scheme.parse(step) if isinstance(step, str) else step, FILTER)


def step_keys(steps: Sequence[Scheme]) -> list[str]:
    """What a parameter's path calls each step: its class, numbered if that recurs."""
    names = [step.simple_name for step in steps]
    return [
        f"{name}{names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


class SteppedLearner(WrappingLearner):
    """A learner behind WEKA filters, which are fitted to each training set and to nothing else.

    With a WEKA classifier this is the FilteredClassifier that `name` spells out. A step's options
    are parameters too, such as `Discretize.B`. `Learner.with_steps` makes one.
    """

    def __init__(
        self, learner: Learner, steps: Sequence[str | Scheme], *, lenient: bool = False
    ) -> None:
        resolved = [_resolved(step) for step in steps]
        problem = next((step.problem for step in resolved if step.problem), None)
        if problem and not lenient:
            raise SchemeError(problem, parameter="steps")
        self.steps = tuple(step.scheme for step in resolved)
        self._in_weka: WekaLearner | None = None
        if scheme := learner.weka_scheme():
            self._in_weka = WekaLearner(filtered(self.steps, scheme), lenient=True)
            name = self._in_weka.name
        else:
            name = " | ".join([*map(str, self.steps), learner.name])
        super().__init__(learner, name)
        self.problem = problem or learner.problem

    def around(self, learner: Learner) -> SteppedLearner:
        return SteppedLearner(learner, self.steps, lenient=True)

    def _brief_steps(self) -> list[str]:
        return [str(resolution.brief(step, FILTER)) for step in self.steps]

    @property
    def short_name(self) -> str:
        return " + ".join([self.learner.label, *self._brief_steps()])

    @property
    def stem(self) -> str:
        return " + ".join([self.learner.stem, *(step.simple_name for step in self.steps)])

    def ingredients(self) -> tuple[object, ...]:
        return (self.learner, *self.steps)

    def weka_scheme(self) -> Scheme | None:
        return self._in_weka.scheme if self._in_weka else None

    def recipe_fields(self) -> dict[str, Any] | None:
        own = self.learner.recipe_fields()
        return None if own is None else own | {"steps": self._brief_steps()}

    def with_steps(self, steps: Sequence[str | Scheme]) -> Learner:
        """A copy of the learner with more steps, before those that it has."""
        steps = [steps] if isinstance(steps, str) else steps
        return self.learner.with_steps([*steps, *self.steps]).named(self.title)

    # The words come before the steps, which may not take text either.
    with_words = Learner.with_words

    def _params(self) -> dict[str, Any]:
        found = self.learner._params()
        for key, step in zip(step_keys(self.steps), self.steps, strict=True):
            found |= flatten(step, f"{key}.")
        return found

    def _step_of(self, name: str) -> tuple[int, str] | None:
        """The step that a parameter belongs to and its name there; None if it is the learner's."""
        keys = step_keys(self.steps)
        head, _, rest = name.partition(".")
        if rest and head in keys:
            return keys.index(head), rest
        if self.learner.has_param(name):
            return None
        places = [place for place, step in enumerate(self.steps) if has_parameter(step, name)]
        if len(places) > 1:
            choices = " or ".join(f"{keys[place]}.{name}" for place in places)
            raise SchemeError(f"The parameter {name} could be {choices}; give its path.")
        if rest and not places:
            raise SchemeError(
                f"{self.stem} has no parameter {name}. The path of a step's option starts with "
                f"{listing(keys)}."
            )
        return (places[0], name) if places else None

    def has_param(self, name: str) -> bool:
        try:
            return self._step_of(name) is not None or self.learner.has_param(name)
        except SchemeError:
            return False

    def varied(self, params: Mapping[str, Any]) -> SteppedLearner:
        own: dict[str, Any] = {}
        of_steps: list[dict[str, Any]] = [{} for _ in self.steps]
        for name, value in params.items():
            if found := self._step_of(name):
                of_steps[found[0]][found[1]] = value
            else:
                own[name] = value
        steps = [
            with_others_kept(step, changes, FILTER) if changes else step
            for step, changes in zip(self.steps, of_steps, strict=True)
        ]
        try:
            return SteppedLearner(self.learner.varied(own), steps, lenient=True)
        except SchemeError as error:
            if all(map(self.learner.has_param, own)):
                raise
            example = f"{step_keys(self.steps)[0]}.NAME"
            raise SchemeError(f"{error}\nAn option of a step is written {example}.") from None

    def default(self, varied: Sequence[str] = ()) -> SteppedLearner:
        """The learner as it comes, behind its steps.

        The steps stay, as they may say what the data is; varied ones lose their options.
        """
        changed = {name.partition(".")[0] for name in varied}
        steps = [
            Scheme(step.name) if key in changed else step
            for key, step in zip(step_keys(self.steps), self.steps, strict=True)
        ]
        return SteppedLearner(self.learner.default(varied), steps, lenient=True)

    def reads_text(self) -> bool:
        return self._in_weka.reads_text() if self._in_weka else True

    def keeps_text(self, data: Dataset) -> bool:
        return steps_need_text(self.steps, self.learner, data)

    def check(self, data: Dataset) -> None:
        if self._in_weka:
            self._in_weka.check(data)
        elif self.needs_labels() and not data.labels:
            self.learner.check(data)
        else:
            check_behind_steps(self.steps, self.learner, data)

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        if self.problem:
            raise SchemeError(self.problem)
        if self._in_weka:
            return self._in_weka.fit(data, rows)
        with advice_on_unlabelled_rows():
            fitted, train = FittedSteps.fit(self.steps, data, rows)
        if train.labels != data.labels:
            raise FitError(f"A step changed the class, {data.class_attribute.name!r}.")
        self.learner.check(train)
        return _SteppedModel(data, self.short_name, fitted, self.learner.fit(train))


class _SteppedModel(Model):
    """Steps before a model that is not WEKA's, and so cannot go into a FilteredClassifier."""

    def __init__(self, data: Dataset, name: str, steps: FittedSteps, model: Model) -> None:
        super().__init__(data, name)
        self._steps = steps
        self._model = model
        self.chosen = model.chosen

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        count = len(data) if rows is None else len(rows)
        passed = self._steps.apply(data, rows)
        if len(passed) != count:
            raise FitError("A step removed rows that were to be predicted.")
        return self._model.probabilities(passed)

    def _probabilities(self, points: Floats) -> Floats:
        values = np.insert(points, self.class_index, np.nan, axis=1)
        return self._test(Dataset(self.attributes, values, self.class_index), None)

    def size(self) -> dict[str, float]:
        return self._model.size()

    def graph(self) -> Graph | None:
        return self._model.graph()

    def copy(self, *, frozen: bool = False) -> _SteppedModel:
        twin = copy.copy(self)
        twin._steps = copy.copy(self._steps)
        twin._model = self._model.copy(frozen=frozen)
        return twin

    def __str__(self) -> str:
        return f"{self.name}\n\n{self._model}"
