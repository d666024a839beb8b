"""The race: candidates meet the splits stage by stage, and those that fall behind leave it.

A heat that is under way goes before a new one, so the best so far has always met every split.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from classeval_weka.running.options import RunOptions
from classeval_weka.running.records import CPU_SECONDS, Record
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.tuning.auto.algorithms import algorithms_for
from classeval_weka.tuning.auto.candidates import Batch
from classeval_weka.tuning.auto.clock import Clock
from classeval_weka.tuning.auto.course import Course, Stage
from classeval_weka.tuning.auto.entrants import Entrant, Pick, Status
from classeval_weka.tuning.auto.jobs import Jobs
from classeval_weka.tuning.auto.jury import Jury, jury_for
from classeval_weka.tuning.auto.lineup import Lineup
from classeval_weka.tuning.auto.pace import WARMING_SECONDS, Pace
from classeval_weka.tuning.auto.shape import Shape

_MOST_WORK_ON_THREADS = 200_000
"""The rows times columns times labels up to which no fit is long enough to need stopping."""
_MOST_KERNEL_ROWS_ON_THREADS = 1500
"""A kernel's fit on more can take minutes, and on a thread it runs on when it is given up."""
_MOST_PICKS = 12
"""The estimate picks anew for each of ten parts of the rows, and the leaderboard is scored."""
_LEADERS = 3
_TOO_MANY_ROWS = "too slow on so many rows"


@dataclass(eq=False)
class _Heat:
    """Entrants that share their work, and the stages that they have yet to start."""

    entrants: list[Entrant]
    stages: list[Stage]
    under_way: int = 0
    stage_seconds: float | None = None
    """The CPU time of one whole stage, once one has shown it."""
    was_stored: bool = False
    done: set[int] = field(default_factory=set)

    @property
    def alive(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.status == "running"]

    @property
    def can_start(self) -> bool:
        """The first stage decides whether there are more, so it runs alone."""
        return bool(self.alive and self.stages) and (bool(self.done) or not self.under_way)

    def shares_of(self, results: Results) -> dict[Entrant, float]:
        """The share of a stage's time that each entrant that is alive would take alone."""
        fitted = {trial.scheme for trial in results}
        lengths = {e: e.candidate.length for e in self.entrants if e.learner.name in fitted}
        return {each: lengths[each] / max(lengths.values()) for each in self.alive}


def _cpu_seconds(records: Sequence[Record]) -> float:
    return sum(record.scores.get(CPU_SECONDS, 0.0) for record in records)


class Race:
    """Runs a Lineup on a Course. With `drops` false, every entrant meets every split."""

    def __init__(self, lineup: Lineup, runner: Runner, clock: Clock, *, drops: bool = True) -> None:
        self.course: Course = lineup.course
        self.lineup, self.runner, self._drops = lineup, runner, drops
        self.computed: set[Entrant] = set()
        """The entrants of which the store lacked a fit."""
        self.shortcuts: set[str] = set()
        self.ending = "budget"
        """Why the race ended: done, budget or stopped."""
        self._heats: list[_Heat] = []
        self.pace = Pace(self.course, clock)
        self._first_scoring_seconds, self._one_score_seconds = 0.0, math.inf
        shape = Shape.of(self.course.data)
        is_small = shape.rows * shape.columns * max(2, shape.labels) <= _MOST_WORK_ON_THREADS
        # Only a process can be stopped in the middle of a fit, but it takes seconds to start.
        may_need_stopping = clock.is_limited and not (is_small and lineup.has_bounded_fits)
        self.in_processes = runner.options.in_processes or may_need_stopping
        self.guess = self._guessing()
        self.jury = jury_for(self.guess.records, self.course)
        self.pick = Pick((self.guess,))
        """The best so far."""

    def _guessing(self) -> Entrant:
        """ZeroR, which runs here and first, so that there is always an answer."""
        shape, every = self.course.shape, Stage(tuple(range(len(self.course.splits))))
        (candidate,) = Batch(algorithms_for(shape)["guess"], {}).candidates(shape)
        guess = self.lineup.enter_as_is(candidate)
        (trial,) = self.runner.fit(
            self.course.pairings([guess.learner], every), [self.course.measure]
        )
        trial.predictions()
        guess.records = dict(enumerate(trial.records()))
        self._settle(guess, "ok")
        return guess

    @property
    def clock(self) -> Clock:
        """What counts down the budget."""
        return self.pace.clock

    @property
    def finalists(self) -> list[Entrant]:
        """The entrants that have met every split, in the order of their entry."""
        return [entrant for entrant in self.lineup.entrants if entrant.status == "ok"]

    def run(self, goes_on: Callable[[], bool]) -> None:
        """Races until nobody is left, the time is up, or `goes_on` says no. It is asked often."""
        try:
            with Jobs[tuple[_Heat, Stage], Results](self.clock) as jobs:
                while self.pace.to_search(self.pick.members) > 0:
                    if not goes_on():
                        self.ending = "stopped"
                        break
                    while jobs.has_room and (heat := self._next_heat()):
                        self._start(heat, jobs)
                    if not jobs:
                        self.ending = "done"
                        break
                    for (heat, stage), results, seconds in jobs.ended():
                        self._take(heat, stage, results, seconds)
        except KeyboardInterrupt:
            if not self.clock.is_limited:
                raise
            self.ending = "stopped"
        reason = "the search was stopped" if self.ending == "stopped" else "the budget ran out"
        for entrant in self.lineup.entrants:
            if entrant.status == "running":
                self._settle(entrant, "timeout", reason)

    def _settle(self, entrant: Entrant, status: Status, reason: str = "") -> None:
        entrant.status, entrant.reason, entrant.ended_at = status, reason, self.clock.spent

    def _end(self, heat: _Heat, status: Status, reason: str) -> None:
        for entrant in heat.alive:
            self._settle(entrant, status, reason)

    def _leaders(self, single: Pick) -> list[Entrant]:
        """The best entrant of each of the best algorithms."""
        leaders: dict[str, Entrant] = {}
        first, *others = self.jury.ranked(self.finalists)
        for entrant in (first, *single.members, *others):
            leaders.setdefault(entrant.candidate.algorithm.key, entrant)
        return list(leaders.values())[:_LEADERS]

    def _new_heat(self) -> _Heat | None:
        measure, single = self.course.measure, self.jury.best_single(self.finalists)
        can_gain = self.jury.score(single) != measure.range[1 if measure.higher_is_better else 0]
        trial_runs = self.course.trial_runs if self.clock.is_limited else []
        while entrants := self.lineup.next_heat(self._leaders(single), can_gain):
            heat = _Heat(entrants, [*trial_runs, *self.course.stages])
            if (
                self.pace.least_for_a_stage(entrants[0])
                <= self._stage_limit(heat) + WARMING_SECONDS
            ):
                return heat
            self._end(heat, "timeout", _TOO_MANY_ROWS)
        return None

    def _next_heat(self) -> _Heat | None:
        self._heats = [heat for heat in self._heats if heat.alive]
        for heat in self._heats:
            if heat.can_start:
                return heat
        if new := self._new_heat():
            self._heats.append(new)
        return new

    def _stage_limit(self, heat: _Heat) -> float:
        """The default tree gets longer, and so does any heat while none has finished."""
        is_favoured = len(self.finalists) == 1 or any(e.candidate.is_anchor for e in heat.entrants)
        return self.pace.stage_limit(self.pick.members, is_favoured)

    def needs_a_process(self, entrant: Entrant) -> bool:
        """Whether the entrant's fits run where they can be stopped."""
        is_long = self.course.shape.rows > _MOST_KERNEL_ROWS_ON_THREADS
        may_need_stopping = is_long and entrant.candidate.algorithm.has_kernel
        return self.in_processes or (self.clock.is_limited and may_need_stopping)

    def _start(self, heat: _Heat, jobs: Jobs[tuple[_Heat, Stage], Results]) -> None:
        stage = heat.stages.pop(0)
        heat.under_way += 1
        # Even a trial run gets that long, as stopping it would cost a worker.
        seconds = self._stage_limit(heat)
        if heat.done and heat.stage_seconds is not None:
            seconds = max(seconds, 3 * self.clock.wall(heat.stage_seconds))
        in_process = self.needs_a_process(heat.entrants[0])
        options: RunOptions = {"jobs": 1, "isolate": in_process}
        pairings = self.course.pairings([entrant.learner for entrant in heat.alive], stage)
        work = partial(self.runner.fit, pairings, [self.course.measure], **options)
        seconds += self.clock.wall(WARMING_SECONDS)
        is_local = in_process and not self.runner.options.scheduler
        jobs.start((heat, stage), work, seconds, in_process=is_local)

    def _take(self, heat: _Heat, stage: Stage, results: Results | None, seconds: float) -> None:
        heat.under_way -= 1
        if results is None:
            self.in_processes = True
            self._end(heat, "timeout", f"a fit was stopped after {seconds:.0f} s")
            return
        cpu_seconds = self._record(heat, stage, results)
        heat.was_stored = not results.computed
        if not heat.was_stored:
            self.clock.learn(cpu_seconds, seconds)
        shares = heat.shares_of(results)
        if stage.is_trial_run:
            when_warm = max(cpu_seconds - WARMING_SECONDS / 2, cpu_seconds / 3)
            self._drop_the_slow(heat, stage, {each: when_warm * shares[each] for each in shares})
        elif shares:
            heat.done.update(stage.places)
            heat.stage_seconds = heat.stage_seconds or cpu_seconds
            self._drop_the_late(heat, stage, {each: cpu_seconds * shares[each] for each in shares})
            if len(heat.done) < len(self.course.splits):
                self._drop_the_beaten(heat)
            elif heat.alive:
                self._end(heat, "ok", "")
                self._pick_anew()

    def _drop_the_slow(self, heat: _Heat, trial_run: Stage, costs: dict[Entrant, float]) -> None:
        """Looks only as far as the next stage, which is a few times as large and will tell more."""
        stride = heat.stages[0].stride
        for entrant, cpu_seconds in costs.items():
            expected = self.pace.after_trial_run(entrant, cpu_seconds, trial_run.stride / stride)
            if expected > self._stage_limit(heat) / stride + 1:
                self._settle(entrant, "timeout", _TOO_MANY_ROWS)

    def _drop_the_late(self, heat: _Heat, stage: Stage, costs: dict[Entrant, float]) -> None:
        """An entrant that could not be trained in the end must not put others out of the race."""
        for entrant, cpu_seconds in costs.items():
            # The first stage has Java's compiler in it.
            last_fit = self.pace.last_fit(entrant, stage, cpu_seconds)
            entrant.last_fit_seconds = min(last_fit, entrant.last_fit_seconds or math.inf)
            ahead = 0.0 if heat.was_stored else len(heat.stages) * self.clock.wall(cpu_seconds)
            is_late = ahead / self.clock.workers > self.pace.spare_at_best([entrant])
            # The first to finish is kept in any case, as a late model beats a worthless one.
            if is_late and (heat.stages or len(self.finalists) > 1):
                self._settle(entrant, "timeout", "too slow for the time that was left")

    def _record(self, heat: _Heat, stage: Stage, results: Results) -> float:
        """Hands each entrant its records, and returns the CPU time of them all."""
        self.shortcuts.update(results.shortcuts)
        trials, total = {trial.scheme: trial for trial in results}, 0.0
        for entrant in heat.entrants:
            if (trial := trials.get(entrant.learner.name)) is None:
                continue
            records = trial.records()
            entrant.seconds += _cpu_seconds(records)
            total += _cpu_seconds(records)
            if results.computed:
                self.computed.add(entrant)
            if entrant.status != "running":
                continue
            if trial.status != "ok":
                status: Status = "timeout" if trial.status == "timeout" else "failed"
                self._settle(entrant, status, trial.error or "")
            elif not np.isfinite(trial.predictions().probabilities).all():
                self._settle(entrant, "failed", "it left some rows without a prediction")
            elif not stage.is_trial_run:
                entrant.records.update(zip(stage.places, records, strict=True))
        return total

    def _pick_anew(self) -> None:
        """Picks, and times what the estimate will have to do again with juries of its own."""
        started = time.thread_time()
        self.jury.best_single(self.finalists)
        scored = time.thread_time()
        self.pick = self.jury.pick(self.finalists)
        picked = time.thread_time()
        self.jury.score(self.pick)
        self._one_score_seconds = min(self._one_score_seconds, time.thread_time() - picked)
        self._first_scoring_seconds += scored - started
        picks = min(_MOST_PICKS, max(len(self.course.splits), 4) + 3)
        picking = picks * (self._first_scoring_seconds + picked - scored)
        scorings = self.jury.scorings_for_luck(self.finalists) if self.course.splits[1:] else 0
        self.pace.concluding = picking + 3 * scorings * self._one_score_seconds

    def jury_of(self, places: Sequence[int]) -> Jury:
        """A jury that sees only these splits."""
        guesses = {place: self.guess.records[place] for place in sorted(places)}
        return jury_for(guesses, self.course)

    def _drop_the_beaten(self, heat: _Heat) -> None:
        """Defaults stay, since what tuning has gained is counted from them."""
        if not self._drops:
            return
        jury, finalists = self.jury_of(list(heat.done)), self.finalists
        for entrant in (each for each in heat.alive if not each.candidate.is_default):
            if jury.is_beaten(entrant, finalists, self.pick.members):
                splits = f"{len(heat.done)} of {len(self.course.splits)}"
                self._settle(entrant, "dropped", f"clearly behind after {splits} splits")
