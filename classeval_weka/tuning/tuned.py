"""A Learner that tunes itself, so that evaluating it is nested cross-validation."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, Self

import numpy as np

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, FitError, SchemeError, require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.labels import differing_params, spelled_params
from classeval_weka.measures import by_name
from classeval_weka.measures.bare_labels import BareLabels
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import rarer_label
from classeval_weka.migrations.older_fields import Upgraded
from classeval_weka.resampling.base import Resampling, require_whole
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.resampling.nested import InnerFolds
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Trial
from classeval_weka.running.runner import inner_fit, inner_run
from classeval_weka.support.arrays import Ints, floats
from classeval_weka.support.content import digest
from classeval_weka.support.events import note
from classeval_weka.support.settings import settings_of
from classeval_weka.tuning.conversion import LearnerSource, as_learner
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_files import as_grid
from classeval_weka.tuning.recipe import Recipe


def _candidates_of(grid: Grid) -> dict[Learner, str]:
    """Each distinct learner of the grid, and what sets it apart, in the grid's own words."""
    found: dict[Learner, str] = {}
    for configuration in grid.configurations():
        learner = as_learner(configuration.scheme, lenient=True)
        found.setdefault(learner, spelled_params(configuration.parameters) or learner.label)
    return found


class TunedLearner(Learner, Upgraded):
    """Picks one of several candidates by cross-validation on its training rows alone.

    `candidates` is a Grid, the name or file of one, or a list of learners. The one with the best
    `measure` over `folds` inner folds is then trained on all the training rows; a tie goes to the
    first. The measure is accuracy unless given, or rmse for a numeric class. The inner folds keep
    the groups or the time order of the outer ones. `Model.chosen` names the winner.

    A measure of probabilities chooses only among candidates that give some. If none does,
    accuracy chooses.

    With a `budget`, a fit tries the candidates in a random order for about so many seconds, and
    so depends on the machine's speed. `Model.chosen` then says how many it `tried`.

    >>> TunedLearner(Grid.over("IBk", {"K": "1:15"})).label
    'IBk, tuned K'
    """

    splits_again = True
    grid: Grid | None = None
    budget: float | None = None
    inner = InnerDesign()
    _bound_measure: Measure | None = None
    _terms: tuple[str, ...] = ()

    def __init__(
        self,
        candidates: Grid | str | Iterable[LearnerSource],
        *,
        folds: int = 5,
        measure: str | Measure | None = None,
        plain_weka: bool = False,
        budget: float | None = None,
    ) -> None:
        self.budget = settings_of(Recipe)["budget"].checked(budget)
        require_whole("folds", folds, 2)
        if isinstance(candidates, Iterable) and not isinstance(candidates, str):
            described = {learner: learner.label for learner in map(as_learner, candidates)}
            require(bool(described), "A self-tuning learner needs at least one candidate.")
        else:
            self.grid = as_grid(candidates)
            described = _candidates_of(self.grid)
        self.candidates = list(described)
        self._descriptions = tuple(described.values())
        self.folds = folds
        self.measure = by_name.measure(measure or "accuracy")
        self._follows_class = measure is None
        self.plain_weka = plain_weka
        self._refuse_problems()
        if self.measure.needs == "probabilities":
            self._give_way_to_accuracy()
        settings = digest(str(by_name.describe(self.measure)), *(c.name for c in self.candidates))
        self.name = f"{self._choice()} #{settings[:12]}"

    def _refuse_problems(self) -> None:
        problems = [candidate.problem for candidate in self.candidates if candidate.problem]
        if len(problems) == len(self.candidates):
            raise SchemeError(problems[0])
        if problems:
            count = f"{len(problems)} of {len(self.candidates)}"
            note(f"{count} candidates cannot run, and so cannot win. The first: {problems[0]}")

    def _give_way_to_accuracy(self) -> None:
        bare = [BareLabels.declared(candidate.name) for candidate in self._sound()]
        if all(bare) and bare[0]:
            note(
                f"{self.candidates[0].stem} gives labels and no probabilities, so it is tuned by "
                f"accuracy, and not by {self.measure.name}. {bare[0].advice}"
            )
            self.measure = by_name.measure("accuracy")

    def _choice(self) -> str:
        within = "" if self.budget is None else f" within {self.budget:g} s"
        return f"best of {len(self.candidates)} by {self.folds}-fold {self.measure.name}{within}"

    @property
    def short_name(self) -> str:
        if self.grid is None:
            return self._choice()
        return f"{self.grid.name}, tuned {' '.join(self.grid.parameter_names)}".rstrip()

    @property
    def stem(self) -> str:
        return "best" if self.grid is None else f"{self.candidates[0].stem}, tuned"

    @property
    def version(self) -> str:
        return ", ".join(sorted({candidate.version for candidate in self.candidates}))

    def ingredients(self) -> tuple[object, ...]:
        # The words go into `Model.chosen`, which a store keeps.
        usual = (*self.candidates, self.measure, self.inner.identity, self._descriptions)
        return (*usual, *self._terms)

    def needs_labels(self) -> bool:
        return any(candidate.needs_labels() for candidate in self._sound())

    def reads_text(self) -> bool:
        return all(candidate.reads_text() for candidate in self._sound())

    def keeps_text(self, data: Dataset) -> bool:
        return all(candidate.keeps_text(data) for candidate in self._sound())

    def _sound(self) -> list[Learner]:
        return [candidate for candidate in self.candidates if not candidate.problem]

    def check(self, data: Dataset) -> None:
        self._measure_for(data).check(data)
        refusals = []
        for candidate in self._sound():
            try:
                return candidate.check(data)
            except CapabilityError as error:
                refusals.append(error)
        raise refusals[0]

    def _params(self) -> dict[str, Any]:
        own = {"folds": self.folds, "measure": self.measure.name}
        return own if self.grid is None else own | dict(self.grid.parameters)

    def _rebuilt(self, candidates: Grid | list[Learner], **changes: Any) -> TunedLearner:
        measure = None if self._follows_class else self.measure
        return TunedLearner(
            candidates,
            folds=changes.get("folds", self.folds),
            measure=changes.get("measure", measure),
            plain_weka=self.plain_weka,
            budget=self.budget,
        )

    def varied(self, params: Mapping[str, Any]) -> TunedLearner:
        """A copy with other parameters.

        `folds` and `measure` are its own; any other parameter is set in every candidate.
        """
        own = {name: params[name] for name in ("folds", "measure") if name in params}
        others = {name: value for name, value in params.items() if name not in own}
        if self.grid is not None and self.grid.base is not None:
            return self._rebuilt(self.grid.with_params(others), **own)
        return self._rebuilt([candidate.varied(others) for candidate in self.candidates], **own)

    def default(self, varied: Sequence[str] = ()) -> Learner:
        """The first candidate, untuned and at its defaults."""
        return self.candidates[0].default(list(differing_params(self.candidates)[0]))

    def with_steps(self, steps: Sequence[str | Scheme]) -> Learner:
        """A copy with steps in each candidate, so that they are fitted anew in each inner fold."""
        if self.grid is None:
            return self._rebuilt([c.with_steps(steps) for c in self.candidates]).named(self.title)
        return self._rebuilt(self.grid.with_steps(steps)).named(self.title)

    def with_words(self, step: str, data: Dataset) -> Learner:
        """A copy in which only the candidates that cannot take the text get its words."""
        if not any(candidate.keeps_text(data) for candidate in self._sound()):
            return self.with_steps([step])
        return self._rebuilt([c.with_words(step, data) for c in self.candidates]).named(self.title)

    def with_positive(self, label: str | None) -> Learner:
        measure = self.measure.with_positive(label)
        if measure is self.measure:
            return self
        if measure == self.measure:
            twin = copy(self)
            twin.measure = measure
            return twin
        return self._rebuilt(self.grid or self.candidates, measure=measure).named(self.title)

    def recipe_fields(self) -> dict[str, Any] | None:
        grid = self.grid
        if grid is None or grid.base is None:
            return None
        own = as_learner(grid.base).recipe_fields()
        measure = self.measure.name
        described = by_name.describe(self.measure)
        is_plain = not described["settings"] and by_name.restore(described) == self.measure
        if own is None or "tune" in own or not is_plain:
            return None
        return own | {
            "tune": {
                name: values if isinstance(values, str) else list(values)
                for name, values in grid.parameters.items()
            },
            "cases": grid.cases,
            "budget": self.budget,
            "inner_cv": self.folds,
            "sample": grid.sample,
            "sample_seed": grid.seed,
            "tune_by": None if self._follows_class else measure,
        }

    def bound(self, resampling: Resampling, data: Dataset) -> Self:
        twin = copy(self)
        twin.inner = resampling.inner(data)
        twin.candidates = [candidate.bound(resampling, data) for candidate in self.candidates]
        twin._bound_measure = self._measure_for(data)
        twin._terms = twin._terms_on(data)
        return twin

    def _measure_for(self, data: Dataset) -> Measure:
        if self._follows_class:
            return by_name.chosen_measure(None, data)
        return self._bound_measure or self.measure.bound(data.labels, rarer_label(data))

    def _terms_on(self, data: Dataset) -> tuple[str, ...]:
        """What decides the choice on this data, although the name does not say it."""
        measure, terms = self._measure_for(data), []
        label = measure.label_among(data.labels)
        if measure != self.measure and label and (len(data.labels) > 2 or label != data.labels[0]):
            terms.append(f"of {label}")
        if measure.no_skill is not None:
            terms.append("undefined is no skill")
        is_any_bare = any(BareLabels.declared(candidate.name) for candidate in self.candidates)
        if is_any_bare and measure.judges_probabilities(data.labels):
            terms.append("no bare labels")
        return tuple(terms)

    def _trials(self, pairings: Sequence[Pairing], measure: Measure) -> dict[int, Trial]:
        """The trial of each candidate that was tried, by its place."""
        if self.budget is None:
            return dict(enumerate(inner_run(pairings, [measure], plain_weka=self.plain_weka)))
        seed = self.grid.seed if self.grid else 1
        waiting = np.random.default_rng(seed).permutation(len(pairings)).tolist()
        started, count, trials = time.monotonic(), 1, dict[int, Trial]()
        while waiting and count:
            places, waiting = waiting[:count], waiting[count:]
            found = inner_run([pairings[p] for p in places], [measure], plain_weka=self.plain_weka)
            trials.update(zip(places, found, strict=True))
            spent = time.monotonic() - started
            affordable = int(max(0.0, self.budget / max(spent, 1e-6) - 1) * len(trials))
            # Several at once can share work. A failure leaves nothing to choose, so on it goes.
            is_empty = all(trial.status != "ok" for trial in trials.values())
            count = max(is_empty, min(len(trials), affordable))
        return dict(sorted(trials.items()))

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        measure = self._measure_for(data)
        inner = InnerFolds(self.inner, np.arange(len(data)) if rows is None else rows, self.folds)
        pairings = [Pairing(data, candidate, inner) for candidate in self.candidates]
        trials = self._trials(pairings, measure)
        results = list(trials.values())
        working = [trial for trial in results if trial.status == "ok"]
        if working and all(trial.is_misjudged_by(measure) for trial in working):
            measure = by_name.measure("accuracy")
        scores = floats(
            [np.nan if t.is_misjudged_by(measure) else t.score(measure) for t in results]
        )
        if np.isnan(scores).all():
            reason = results[0].error or f"{measure.name} is undefined in the inner folds"
            raise FitError(f"No candidate could be scored: {reason}")
        best = int(np.nanargmax([measure.better(score) for score in scores]))
        place = list(trials)[best]
        winner = self.candidates[place]
        model = inner_fit(winner, data, rows, plain_weka=self.plain_weka)
        model.chosen = model.chosen | {
            "scheme": winner.name,
            "winner": self._descriptions[place],
            "inner_score": float(scores[best]),
        }
        if self.budget is not None:
            model.chosen["tried"] = len(trials)
        return model
