"""Training the pick on all the rows, within the time that is left."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from classeval_weka.bridge import votes
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, HeapError
from classeval_weka.learners.weka import WekaModel
from classeval_weka.running.runner import Runner
from classeval_weka.tuning.auto.course import Course
from classeval_weka.tuning.auto.entrants import Entrant, Pick
from classeval_weka.tuning.auto.jobs import Jobs
from classeval_weka.tuning.auto.race import Race

_GRACE = 0.04
"""The share of the budget by which the last fit may pass it, sooner than lose the best model."""
_QUICK = 0.005
"""The share of the budget up to which a fit is not worth giving up."""


@dataclass(frozen=True)
class Winner:
    """A pick, and the model of each of its members."""

    pick: Pick
    members: Sequence[WekaModel]

    def model(self, *, to_test: bool = False) -> WekaModel:
        """The one WEKA model. IBk changes as it predicts, so a model `to_test` has copies of it."""
        members = [m.copy() if to_test and ".IBk" in m.name else m for m in self.members]
        scheme = self.pick.learner().scheme
        trained = [member.classifier for member in members]
        whole = votes.around(scheme, trained, is_cost_sensitive=self.pick.costs is not None)
        return WekaModel(members[0].header, scheme, whole)


def _trained(runner: Runner, entrant: Entrant, rows: Dataset) -> WekaModel | str:
    """The model, or why there is none."""
    try:
        (model,) = runner.train([(entrant.learner, rows)], jobs=1).models
    except (FitError, HeapError) as error:
        return str(error)
    assert isinstance(model, WekaModel)
    return model


def _rows_for(pick: Pick, course: Course) -> Dataset:
    """WEKA's wrappers keep rows without a class from their members."""
    rows = course.rows
    return course.data.take(rows[~np.isnan(course.data.y[rows])] if pick.is_wrapped else rows)


def _train(race: Race, rows: Dataset, limits: dict[Entrant, float]) -> None:
    """Trains each entrant within its seconds. One that gets no model is out of the race."""
    with Jobs[Entrant, WekaModel | str](race.clock) as jobs:
        for entrant in sorted(limits, key=lambda each: -each.last_fit_seconds):
            jobs.start(entrant, partial(_trained, race.runner, entrant, rows), limits[entrant])
        while jobs:
            for entrant, made, _ in jobs.ended():
                if isinstance(made, WekaModel):
                    entrant.models[len(rows)] = made
                elif entrant is race.guess:
                    raise FitError(str(made))
                elif made is None:
                    entrant.status, entrant.reason = "timeout", "its fit on all rows was stopped"
                else:
                    entrant.status, entrant.reason = "failed", made


def _quick_ones(race: Race) -> list[Entrant]:
    """The finalists that are trained however late it is: a moment more beats a worthless model."""
    learners = [each for each in race.finalists if each is not race.guess]
    quickest = min((each.last_fit_seconds for each in learners), default=0.0)
    most = max(quickest, _QUICK * race.clock.budget)
    return [each for each in race.finalists if each.last_fit_seconds <= most]


def winner_of(race: Race) -> Winner:
    """The pick among the finalists, trained.

    One that cannot be trained is no finalist, so the finalists alone always decide the winner.
    """
    while True:
        pick = race.jury.pick(race.finalists)
        rows = _rows_for(pick, race.course)
        waiting = [member for member in pick.members if len(rows) not in member.models]
        if not waiting:
            return Winner(pick, [member.models[len(rows)] for member in pick.members])
        quick, grace = _quick_ones(race), _GRACE * race.clock.budget
        dear = [member for member in waiting if member not in quick]
        # One model is tried if it might be ready. A vote can be made smaller instead.
        spare = race.pace.spare(waiting) if dear[1:] else race.pace.spare_at_best(waiting)
        if not dear or spare + grace >= 0:
            seconds = race.pace.spare([]) + grace
            _train(race, rows, {each: seconds if each in dear else math.inf for each in waiting})
            continue
        untrained = (e for e in race.finalists if len(rows) not in e.models and e not in quick)
        hopeless = [each for each in untrained if race.pace.spare_at_best([each]) + grace < 0]
        # A vote's last member adds least to it.
        for entrant in hopeless or dear[-1:]:
            entrant.status, entrant.reason = "timeout", "no time was left to fit it on all rows"


def _train_the_leader_early(race: Race) -> None:
    """Keeps a model of the leader's kind ready, from half time on.

    This Java has trained nothing while the workers raced, so its first fit can take far longer than
    theirs. At the very end, that would cost the best model.
    """
    leader, clock = race.pick.members[0], race.clock
    if not race.needs_a_process(leader) or clock.spent < clock.budget / 2 or leader is race.guess:
        return
    ready = {each.candidate.kind for each in race.finalists if each.models}
    if leader.status == "ok" and leader.candidate.kind not in ready:
        seconds = race.pace.spare([]) + _GRACE * clock.budget
        _train(race, _rows_for(race.pick, race.course), {leader: seconds})


def run_to_its_winner(race: Race, goes_on: Callable[[], bool] = lambda: True) -> Winner:
    """Runs the race while `goes_on` says so, and trains what it picks."""

    def in_between() -> bool:
        _train_the_leader_early(race)
        return goes_on()

    race.run(in_between)
    return winner_of(race)
