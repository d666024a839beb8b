"""A dry run: how many fits a plan needs, and roughly how long they will take."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from classeval_weka.measures.measure import Measure
from classeval_weka.running.isolation import Child
from classeval_weka.running.options import Options
from classeval_weka.running.plan import Job, Plan
from classeval_weka.running.store import Store
from classeval_weka.running.worker import Task, Terms
from classeval_weka.shortcuts.selection import shortened
from classeval_weka.support.parallel import worker_count

_SAMPLES = 12
_SECONDS_A_SAMPLE = 3.0
_SECONDS_IN_ALL = 8.0


@dataclass(frozen=True)
class Forecast:
    configurations: int
    fits: int
    """Distinct pairs of learner and split."""
    stored: int
    seconds: float
    at_least: bool
    """A sampled fit was stopped before it ended, so the time is a lower bound."""


def _networks_cut_to(task: Task, epochs: int) -> tuple[Task, int] | None:
    """The task with its networks cut short, and the epochs that it really has."""
    short, most = shortened(task.learners, epochs) or (None, 0)
    if short is None or most <= 200:
        return None
    return replace(task, learners=(short,)), most


def _time(child: Child, plan: Plan, task: Task) -> tuple[float, bool]:
    data, terms = plan.datasets[task.fingerprint], Terms(plan.versions, _SECONDS_A_SAMPLE)
    child.prepare(task, data, terms)
    started = time.perf_counter()
    done = child.run(task, data, terms)
    return time.perf_counter() - started, any(o.status == "timeout" for o in done.outcomes)


def _seconds(child: Child, plan: Plan, task: Task) -> tuple[float, bool]:
    brief, longer = _networks_cut_to(task, 1), _networks_cut_to(task, 201)
    # The first run of anything pays for Java's compiler.
    took, stopped = _time(child, plan, longer[0] if longer else task)
    if not brief or not longer:
        return (took, stopped) if took > 1 else _time(child, plan, task)
    fixed, (took, stopped) = _time(child, plan, brief[0])[0], _time(child, plan, longer[0])
    return fixed + max(0.0, took - fixed) * longer[1] / 200, stopped


def forecast(jobs: Sequence[Job], measures: Sequence[Measure], options: Options) -> Forecast:
    """Times a seeded sample of the tasks in a child process. Writes nothing."""
    has_store = options.store is not None and Path(options.store).exists()
    plan = Plan(
        jobs, measures, options, Store(options.store, create=False) if has_store else Store()
    )
    chance, sample, tasks = random.Random(1), list[Task](), 0
    for tasks, step in enumerate(plan.steps(write=False), 1):
        if len(sample) < _SAMPLES:
            sample.append(step.task)
        elif (place := chance.randrange(tasks)) < _SAMPLES:
            sample[place] = step.task
    chance.shuffle(sample)
    child = Child()
    timings, deadline = [], time.monotonic() + _SECONDS_IN_ALL
    try:
        for task in sample:
            timings.append(_seconds(child, plan, task))
            if time.monotonic() > deadline:
                break
    finally:
        child.close()
    mean = sum(seconds for seconds, _ in timings) / max(1, len(timings))
    seconds = mean * tasks / max(1, min(tasks, worker_count(options.jobs)))
    return Forecast(len(jobs), plan.fits, plan.skipped, seconds, any(cut for _, cut in timings))
