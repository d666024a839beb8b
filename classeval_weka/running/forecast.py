"""A dry run: how many fits a plan needs, and roughly how long they will take."""

import random
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from classeval_weka.bridge.settings import declared_version
from classeval_weka.measures.measure import Measure
from classeval_weka.running.isolation import Child
from classeval_weka.running.options import Options
from classeval_weka.running.plan import Pairing, Plan
from classeval_weka.running.store import Store
from classeval_weka.running.worker import Task, Terms
from classeval_weka.shortcuts.selection import shortened
from classeval_weka.support.parallel import worker_count

_SAMPLES = 12
_SECONDS_A_SAMPLE = 3.0
_SECONDS_IN_ALL = 8.0


@dataclass(frozen=True)
class Forecast:
    """What a dry run found: `configurations` pairs of data and learner need `fits` fits."""

    configurations: int
    fits: int
    """Distinct pairs of learner and split."""
    stored: int
    seconds: float
    at_least: bool
    """Whether the time is a lower bound, as a sampled fit was stopped before it ended."""

    def to_dict(self) -> dict[str, Any]:
        """The JSON that a dry run prints."""
        return asdict(self) | {"weka_version": declared_version()}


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


def _sampled(plans: Sequence[Plan]) -> tuple[list[tuple[Plan, Task]], int]:
    """A seeded sample of the tasks that are still to do, and how many of them there are."""
    chance, sample, count = random.Random(1), list[tuple[Plan, Task]](), 0
    for plan in plans:
        for step in plan.steps(write=False):
            count += 1
            if len(sample) < _SAMPLES:
                sample.append((plan, step.task))
            elif (place := chance.randrange(count)) < _SAMPLES:
                sample[place] = (plan, step.task)
    chance.shuffle(sample)
    return sample, count


def forecast(
    works: Sequence[tuple[Sequence[Pairing], Sequence[Measure]]], options: Options
) -> Forecast:
    """Times a seeded sample of the tasks in a child process. Writes nothing."""
    has_store = options.store is not None and Path(options.store).exists()
    with closing(Store(options.store, create=False) if has_store else Store()) as store:
        plans = [Plan(pairings, measures, options, store) for pairings, measures in works]
        sample, tasks = _sampled(plans)
    timings, deadline = [], time.monotonic() + _SECONDS_IN_ALL
    with closing(Child()) as child:
        for plan, task in sample:
            timings.append(_seconds(child, plan, task))
            if time.monotonic() > deadline:
                break
    mean = sum(seconds for seconds, _ in timings) / max(1, len(timings))
    return Forecast(
        configurations=sum(len(plan.trials) for plan in plans),
        fits=sum(plan.fits for plan in plans),
        stored=sum(plan.skipped for plan in plans),
        seconds=mean * tasks / max(1, min(tasks, worker_count(options.jobs))),
        at_least=any(was_cut for _, was_cut in timings),
    )
