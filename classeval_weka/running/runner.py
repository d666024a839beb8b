"""Runs a plan, writing each fit to the store as it finishes."""

import platform
import queue
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from datetime import datetime
from itertools import chain, islice
from typing import Any

from classeval_weka import __version__
from classeval_weka.measures.measure import Measure
from classeval_weka.running.executors import Workers, open_workers
from classeval_weka.running.options import Options
from classeval_weka.running.plan import Job, Plan, Step, learner_key
from classeval_weka.running.results import Results
from classeval_weka.running.store import Store
from classeval_weka.running.worker import Done
from classeval_weka.support import events
from classeval_weka.support.events import note

_GATHERING_SECONDS = 0.02


def describe_run(versions: frozenset[str], command: str | None) -> dict[str, Any]:
    software = dict(version.rsplit(" ", 1) for version in sorted(versions) if " " in version)
    return {
        "command": command,
        "date": datetime.now().astimezone().isoformat(timespec="seconds"),
        "versions": {
            "classeval-weka": __version__,
            **software,
            "Python": platform.python_version(),
        },
    }


def keep_study(study: dict[str, Any], results: Results) -> None:
    store = results.trials[0].store
    store.add_study(study, results.about, [trial.about() for trial in results])
    store.settle()


def _result(step: Step, future: Future[Done], on_cluster: bool) -> Done:
    if on_cluster and (error := future.exception()):
        from classeval_weka.running.cluster import lost_outcome

        if outcome := lost_outcome(error):
            return Done([outcome] * len(step.task.learners))
    return future.result()


def _finished(
    steps: Iterator[Step], workers: Workers, on_cluster: bool
) -> Iterator[list[tuple[Step, Done]]]:
    """Batches of finished steps, in whatever order they end."""
    ended: queue.SimpleQueue[Future[Done]] = queue.SimpleQueue()
    pending: dict[Future[Done], Step] = {}
    while True:
        for step in islice(steps, workers.window - len(pending)):
            future = workers.executor.submit(workers.run, step.task)
            pending[future] = step
            future.add_done_callback(ended.put)
        if not pending:
            return
        batch = [ended.get()]
        if len(pending) > workers.window / 2:
            # The workers have plenty to do, and one commit for several quick fits costs less.
            time.sleep(_GATHERING_SECONDS)
        while not ended.empty():
            batch.append(ended.get())
        yield [(pending[f], _result(pending.pop(f), f, on_cluster)) for f in batch]


def run(
    jobs: Sequence[Job],
    measures: Sequence[Measure],
    options: Options,
    study: dict[str, Any] | None = None,
    *,
    stop_at_failure: bool = False,
) -> Results:
    """`study` is its kind and settings, under which the store lists it for `report`."""
    plan = Plan(jobs, measures, options, Store(options.store))
    about = (study or {}) | describe_run(plan.versions, options.command)
    if study:
        keep_study(study, Results(plan.trials, about))
    computed: set[tuple[str, str]] = set()
    shortcuts: set[str] = set()
    notes: set[str] = set()
    steps = plan.steps()
    if first := next(steps, None):
        with (
            open_workers(options, plan.datasets, plan.versions, first.task) as workers,
            events.track("Fitting", plan.fits) as advance,
        ):
            for batch in _finished(chain([first], steps), workers, bool(options.scheduler)):
                written, plain_fits = [], []
                for step, done in batch:
                    for learner, outcome in zip(step.task.learners, done.outcomes, strict=True):
                        key = plan.key(learner)
                        written.append((key, step.split, outcome))
                        computed.add((key, step.design))
                        if plan.wanted_scores and outcome.status == "ok":
                            plain_fits.append((learner_key(learner), step.split, outcome))
                    shortcuts |= done.shortcuts.used
                    notes |= done.shortcuts.notes
                plan.store.add_outcomes(written + plain_fits)
                advance(len(written) + plan.skipped)
                plan.skipped = 0
                if stop_at_failure and any(outcome.status != "ok" for *_, outcome in written):
                    break
    plan.store.settle()
    for text in sorted(notes):
        note(text)
    fresh = sum((trial.learner, trial.design) in computed for trial in plan.trials)
    return Results(plan.trials, about, fresh, len(jobs) - fresh, tuple(sorted(shortcuts)))
