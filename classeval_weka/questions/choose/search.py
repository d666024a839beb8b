"""Runs one choice from its start to its Answer, and tells how it stands on the way."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from classeval_weka.analysis.whole_model import whole_model
from classeval_weka.bridge.turns import may_share_state
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.questions.choose.document import interim_document
from classeval_weka.questions.choose.estimate import estimated_trials, trial_like
from classeval_weka.questions.choose.record import TEST
from classeval_weka.questions.choose.result import Choice
from classeval_weka.questions.choose.standings import Standings
from classeval_weka.resampling.base import Split
from classeval_weka.running.about import RunRecord, describe_run
from classeval_weka.running.plan import Pairing
from classeval_weka.running.records import Outcome
from classeval_weka.running.results import Results, Trial
from classeval_weka.running.runner import Runner
from classeval_weka.support import events
from classeval_weka.support.parallel import worker_count
from classeval_weka.support.wrapping_up import willing_to_wrap_up
from classeval_weka.tuning.auto.candidates import Candidate
from classeval_weka.tuning.auto.clock import Clock
from classeval_weka.tuning.auto.course import Course
from classeval_weka.tuning.auto.last_fit import Winner, run_to_its_winner
from classeval_weka.tuning.auto.learner import AutoLearner
from classeval_weka.tuning.auto.lineup import Lineup, NamedLineup, SearchingLineup, portfolio_for
from classeval_weka.tuning.auto.race import Race

_MOST_WORKERS = 8
"""Each worker is a process with a Java of its own, and more would seldom find a heat to join."""


@dataclass(frozen=True)
class Search:
    """A choice that has been checked. `pairing` is Auto on the data, and `test` on a test file."""

    pairing: Pairing
    test: Pairing | None
    about: RunRecord
    candidates: Sequence[Candidate]
    budget: float | None
    spent: float = 0.0
    """The seconds of the budget that are gone before the search starts."""
    kept: float = 0.0
    """The seconds of the budget that the caller needs."""

    def guessing(self, pairing: Pairing) -> Pairing:
        """ZeroR on the pairing's splits."""
        return Pairing(pairing.data, WekaLearner("ZeroR"), pairing.resampling)

    def _course(self) -> Course:
        data, auto, resampling = self.pairing.data, self.pairing.learner, self.pairing.resampling
        assert isinstance(auto, AutoLearner)
        return auto.course(
            resampling.prepare(data), list(resampling.splits(data)), np.arange(len(data))
        )

    @cached_property
    def _test_split(self) -> Split:
        assert self.test is not None
        return next(self.test.resampling.splits(self.test.data))

    def _lineup(self, course: Course) -> Lineup:
        if self.candidates:
            return NamedLineup(course, self.candidates)
        return SearchingLineup(course, portfolio_for(course.shape))

    def _workers(self, runner: Runner) -> int:
        learners = [self.pairing.learner, *(candidate.learner for candidate in self.candidates)]
        if any(may_share_state(learner.name) for learner in learners):
            return 1
        return runner.options.jobs or min(worker_count(None), _MOST_WORKERS)

    def _raced(self, runner: Runner) -> tuple[Race, Standings, Winner]:
        clock = Clock(self.budget, self._workers(runner), self.spent, self.kept)
        total = math.ceil(clock.budget) if clock.is_limited else len(self.candidates)
        with events.track("Choosing", total) as advance, willing_to_wrap_up() as asked:
            race = Race(self._lineup(self._course()), runner, clock, drops=clock.is_limited)
            race.pace.test_rows = len(self._test_split.test) if self.test else 0
            standings, told, shown = Standings(race), 0, 0

            def goes_on() -> bool:
                nonlocal told, shown
                ended = sum(each.status != "running" for each in race.lineup.entrants)
                done = min(total, int(clock.spent) if clock.is_limited else ended)
                so_far = partial(interim_document, standings, race) if ended != shown else None
                advance(done - told, so_far)
                told, shown = done, ended
                return not asked.is_set()

            return race, standings, run_to_its_winner(race, goes_on)

    def _tested(self, test: Pairing, winner: Winner, runner: Runner) -> Trial:
        (guessing,) = runner.fit([self.guessing(test)], [])
        rows = test.resampling.prepare(test.data)
        probabilities = winner.model(to_test=True).probabilities(rows, self._test_split.test)
        return trial_like(guessing, TEST, [Outcome(probabilities=probabilities)])

    def run(self, runner: Runner) -> list[Choice]:
        """Races, trains the winner, and estimates its worth."""
        race, standings, winner = self._raced(runner)
        data, measure = self.pairing.data, race.course.measure
        (guessing,) = runner.fit([self.guessing(self.pairing)], [measure])
        groups = self.pairing.resampling.groups(data)
        trials = list(estimated_trials(race, guessing, groups))
        if self.test:
            trials.append(self._tested(self.test, winner, runner))
        model = whole_model(winner.model(), race.course.data, self.about.positive, groups)
        circumstances = describe_run(
            frozenset([self.pairing.learner.version]), runner.options.command
        )
        about = self.about.changed(standings.record(winner.pick), **circumstances)
        met = sum(bool(entrant.records) for entrant in race.lineup.entrants)
        computed = sum(bool(entrant.records) for entrant in race.computed)
        results = Results(trials, about, computed, met - computed, tuple(sorted(race.shortcuts)))
        results.keep()
        return [Choice(results, measure, model)]
