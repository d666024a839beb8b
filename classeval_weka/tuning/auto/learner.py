"""Auto: `choose` as a Learner, so that it can be compared and nested like any other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.steps import FittedSteps
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, FitError, SchemeError, listing
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.steps import SteppedLearner
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import rarer_label
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.resampling.nested import InnerFolds
from classeval_weka.running.runner import Runner
from classeval_weka.running.worker import terms_in_force
from classeval_weka.support import events
from classeval_weka.support.arrays import Ints
from classeval_weka.tuning.auto.clock import Clock
from classeval_weka.tuning.auto.course import Course
from classeval_weka.tuning.auto.last_fit import run_to_its_winner
from classeval_weka.tuning.auto.lineup import SearchingLineup, portfolio_digest, portfolio_for
from classeval_weka.tuning.auto.race import Race
from classeval_weka.tuning.auto.shape import Shape
from classeval_weka.tuning.auto.text import NAME, AutoSettings

_STAND_IN = "REPTree"


class AutoLearner(Learner):
    """Chooses among WEKA's schemes on its training rows alone, as `choose` does.

    It races the first `batches` of the portfolio in `folds` inner folds, with no clock, so that a
    fit is the same on any machine. With a `budget` in seconds, each fit is the whole search of
    `choose` on one core, and depends on the machine's speed. `Model.chosen` names the winner.

    >>> AutoLearner(batches=4).label
    'Auto batches=4'
    """

    splits_again = True
    steps: tuple[str | Scheme, ...] = ()
    inner = InnerDesign()
    may_weigh_costs = True
    """Whether the winner may be made cost-sensitive, which costs it its probabilities."""
    word_step: str | None = None
    """The step that turns text into words, for the candidates that cannot take it."""

    def __init__(
        self,
        *,
        batches: int | None = None,
        folds: int | None = None,
        budget: float | None = None,
        measure: str | Measure | None = None,
    ) -> None:
        given: dict[str, Any] = {"batches": batches, "folds": folds, "budget": budget}
        self.settings = AutoSettings(**given)
        self.measure = None if measure is None else by_name.measure(measure)
        self._rarer: str | None = None
        self._name_it()

    def _name_it(self) -> None:
        by = "" if self.measure is None else f" by {self.measure.name}"
        self.name = " | ".join([*map(str, self.steps), f"{self.settings.text}{by}"])

    def _changed(self, **attributes: Any) -> Self:
        twin = copy(self)
        vars(twin).pop("params", None)
        vars(twin).update(attributes)
        twin._name_it()
        return twin

    @property
    def short_name(self) -> str:
        return self.settings.text + self._stand_in.label.removeprefix(_STAND_IN)

    @property
    def _stand_in(self) -> Learner:
        """A candidate that takes labels and numbers alike, to ask about the steps."""
        return WekaLearner(_STAND_IN).with_steps(self.steps)

    @property
    def stem(self) -> str:
        return NAME

    @property
    def version(self) -> str:
        return f"WEKA {jvm.weka_version()}"

    def ingredients(self) -> tuple[object, ...]:
        terms = (self.inner.identity, self._rarer, self.word_step, portfolio_digest())
        return (self._stand_in, self.measure, self.may_weigh_costs, *terms)

    def needs_labels(self) -> bool:
        return self.measure is not None and self.measure.needs in ("labels", "probabilities")

    def reads_text(self) -> bool:
        return True

    def keeps_text(self, data: Dataset) -> bool:
        return self.word_step is not None or self._stand_in.keeps_text(data)

    def with_words(self, step: str, data: Dataset) -> Learner:
        return self._changed(word_step=step)

    def check(self, data: Dataset) -> None:
        self.measure_for(data).check(data)
        try:
            self._dressed(data, WekaLearner(_STAND_IN)).check(data)
        except CapabilityError as error:
            raise CapabilityError(
                str(error).replace(_STAND_IN, NAME), parameter=error.parameter
            ) from None

    def _params(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in ("batches", "folds", "budget")}

    def varied(self, params: Mapping[str, Any]) -> Learner:
        if strays := [name for name in params if not self.has_param(name)]:
            raise SchemeError(
                f"{NAME} has no {listing(strays)}. It has: {listing(self._params())}."
            )
        return self._changed(settings=replace(self.settings, **params), title=None)

    def default(self, varied: Sequence[str] = ()) -> Learner:
        return self._changed(settings=AutoSettings(), title=None)

    def with_steps(self, steps: Sequence[str | Scheme]) -> Learner:
        """A copy with steps in each candidate, so that they are fitted anew in each inner fold."""
        steps = [steps] if isinstance(steps, str) else steps
        return self._changed(steps=(*steps, *self.steps))

    def with_positive(self, label: str | None) -> Learner:
        told = self.measure and self.measure.with_positive(label)
        return self if told is self.measure else self._changed(measure=told)

    def for_probabilities(self) -> Learner:
        return self._changed(may_weigh_costs=False)

    def recipe_fields(self) -> dict[str, Any] | None:
        if self.measure is not None:
            return None
        return {"scheme": self.settings.text, "steps": list(map(str, self.steps))}

    def bound(self, resampling: Resampling, data: Dataset) -> Self:
        return self._changed(inner=resampling.inner(data), _rarer=rarer_label(data))

    def measure_for(self, data: Dataset) -> Measure:
        """The measure that chooses on this data."""
        measure = by_name.chosen_measure(self.measure, data)
        return measure.bound(data.labels, self._rarer or rarer_label(data))

    def _dressed(self, data: Dataset, candidate: Learner) -> Learner:
        stepped = candidate.with_steps(self.steps)
        return stepped if self.word_step is None else stepped.with_words(self.word_step, data)

    def _shape_behind_steps(self, data: Dataset, rows: Ints) -> Shape:
        """Steps that fail here fail in each candidate too, whose rows then say why."""
        if isinstance(stepped := self._stand_in, SteppedLearner) and self.word_step is None:
            with suppress(FitError):
                return Shape.of(FittedSteps.fit(stepped.steps, data, rows)[1])
        return Shape.of(data)

    def course(self, data: Dataset, splits: Sequence[Split], rows: Ints) -> Course:
        """The course of a race on these splits of the prepared data."""
        shape = replace(self._shape_behind_steps(data, splits[0].train), rows=len(rows))
        dress = partial(self._dressed, data)
        return Course(
            data, splits, rows, self.measure_for(data), dress, shape, self.may_weigh_costs
        )

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        settings, outer = self.settings, terms_in_force.get()
        clock = Clock(settings.budget, workers=1)
        rows = np.arange(len(data)) if rows is None else rows
        splits = list(InnerFolds(self.inner, rows, settings.folds).splits(data))
        course = self.course(data, splits, rows)
        portfolio = portfolio_for(course.shape)
        if not clock.is_limited:
            portfolio = [batch for batch in portfolio if not batch.objection(course.shape)]
            portfolio = portfolio[: settings.batches]
        lineup = SearchingLineup(course, portfolio, refines=clock.is_limited)
        is_plain = outer is not None and outer.plain_weka
        with Runner(jobs=1, plain_weka=is_plain) as runner, events.track("Choosing", 1):
            race = Race(lineup, runner, clock)
            winner = run_to_its_winner(race)
        model = winner.model()
        model.chosen = {
            "scheme": model.name,
            "winner": winner.pick.description,
            "inner_score": race.jury.score(winner.pick),
        }
        return model
