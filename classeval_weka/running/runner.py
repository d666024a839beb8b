"""The Runner: the one thing that fits. It writes each fit to the store as it finishes."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any, Protocol, Self, TypeVar, Unpack

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.turns import may_share_state
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, missing_extra
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Split
from classeval_weka.running.about import RunRecord, describe_run
from classeval_weka.running.equipment import Equipment
from classeval_weka.running.executors import Workers, open_processes, open_threads
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.running.plan import Pairing, Plan, Step
from classeval_weka.running.pool import Pool
from classeval_weka.running.results import Results
from classeval_weka.running.store import Store
from classeval_weka.running.worker import Done, Task, Terms, terms_in_force
from classeval_weka.shortcuts.selection import Shortcuts
from classeval_weka.support import events
from classeval_weka.support.arrays import Ints
from classeval_weka.support.parallel import worker_count
from classeval_weka.support.spelling import check_keywords, spell

Found_co = TypeVar("Found_co", covariant=True)


class Runnable(Protocol[Found_co]):
    """Work that hands its fits to a Runner, such as a Study."""

    def run(self, *, runner: Runner) -> Found_co:
        """Does the work with that Runner."""


@dataclass
class Trained:
    """Models in the order asked for, and the shortcuts that trained them."""

    models: list[Model] = field(default_factory=list)
    shortcuts: set[str] = field(default_factory=set)


def _in_turn(options: Options, learners: Sequence[Learner]) -> Options:
    """The options, with one job at a time where fits on threads could share state.

    The bridge's lock covers one call at a time, so on threads whole fits take turns too.
    """
    on_threads = not options.in_processes and not options.scheduler
    if on_threads and any(may_share_state(learner.name) for learner in learners):
        return replace(options, jobs=1)
    return options


class Runner:
    """Runs studies, and keeps its workers and its store from one to the next.

    Every function that trains makes a Runner of its own from the same keywords, or takes yours
    as `runner=`. Several threads may use one Runner at once. No setting changes a result.

    Parameters
    ----------
    on_event
        Called with each `Noted` and `Progress`, on the thread that runs the study. Without it,
        notes are warnings of the category `Note`.
    jobs
        How many fits run at once. By default, one on each core.
    store
        A SQLite file that keeps every fit, so that none is made twice. By default fits are kept
        in memory, for as long as the Runner or its results live.
    timeout
        The seconds after which a fit is stopped, and recorded as timed out.
    isolate
        Fit in worker processes, so that a fit that crashes Java costs only itself.
    scheduler
        The address of a Dask scheduler whose workers fit.
    plain_weka
        Take none of the shortcuts that give WEKA's very probabilities sooner.
    retry_failed
        Fit again what the store holds as failed.
    command
        A text for reports and the store, to say how the study can be repeated.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> with cw.Runner(jobs=2) as runner:
    ...     first = cw.compare("iris", ["J48", "OneR"], 10, runner=runner)
    ...     second = cw.compare("iris", ["J48", "OneR", "IBk"], 10, runner=runner)
    >>> second.results.computed, second.results.reused
    (1, 2)
    """

    def __init__(
        self, *, on_event: events.Listener | None = None, **options: Unpack[RunOptions]
    ) -> None:
        check_keywords(options, [*RunOptions.__annotations__, "on_event"])
        self.options = Options(**options)
        self._on_event = on_event
        self._store: Store | None = None
        self._pool = Pool()
        self._is_closed = False
        self._stops: set[threading.Event] = set()
        self._lock = threading.Lock()
        weakref.finalize(self, self._pool.end_idle)

    def run(self, study: Runnable[Found_co]) -> Found_co:
        """Answers each question of the study. Raises `Cancelled` if `cancel` is called."""
        return study.run(runner=self)

    def cancel(self) -> None:
        """Stops the studies that are running now; call it from another thread or `on_event`.

        Finished fits stay in the store. A fit in a worker process is killed. One on a thread
        cannot be, and runs to its end in the background.
        """
        with self._lock:
            for stop in self._stops:
                stop.set()

    def close(self) -> None:
        """Ends the worker processes and lets go of the store's file. Results stay readable."""
        self._is_closed = True
        self._pool.end_idle()
        if self._store is not None:
            self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Runner, **asdict(self.options)), ()

    @property
    def store(self) -> Store:
        """The store, which is opened, and made if need be, on first use."""
        with self._lock:
            if self._store is None:
                self._store = Store(self.options.store)
            return self._store

    @contextmanager
    def working(self) -> Iterator[None]:
        """A block that `on_event` hears and that `cancel` stops: the whole of one study."""
        stop = threading.Event()
        with ExitStack() as stack:
            stack.enter_context(events.stopped_by(stop))
            if self._on_event is not None:
                stack.enter_context(events.listening(self._on_event))
            with self._lock:
                self._stops.add(stop)
            try:
                yield
            finally:
                with self._lock:
                    self._stops.discard(stop)
                if self._is_closed:
                    # A result that trains its model late must leave no worker behind.
                    self._pool.end_idle()

    def fit(
        self,
        planned: Sequence[Pairing],
        measures: Sequence[Measure],
        about: Mapping[str, Any] | None = None,
        *,
        stop_at_failure: bool = False,
        **changes: Unpack[RunOptions],
    ) -> Results:
        """The level below `run`: fits and tests whatever of the pairings the store lacks.

        With `about`, whose "kind" says what was asked, the store lists the results for reopening.
        `changes` override the Runner's settings for this call.
        """
        options = _in_turn(
            replace(self.options, **changes), [pairing.learner for pairing in planned]
        )
        plan = Plan(planned, measures, options, self.store)
        record = RunRecord.read(about or {}).changed(**describe_run(plan.versions, options.command))
        results = Results(plan.trials, record)
        if about:
            results.keep()
        computed, shortcuts = set[tuple[str, str]](), set[str]()
        # A timing wants plain WEKA, also of the fits that a learner makes for itself.
        options = replace(options, plain_weka=plan.plain)
        batches = self._finish(plan.steps(), plan.datasets, plan.versions, options, plan.equipment)
        with events.track("Fitting", plan.fits) as advance, closing(batches):
            for batch in batches:
                plan.keep((step, done.outcomes) for step, done in batch)
                for step, done in batch:
                    computed.update((plan.key(x), step.design) for x in step.task.learners)
                    shortcuts |= done.shortcuts
                outcomes = [outcome for _, done in batch for outcome in done.outcomes]
                advance(len(outcomes) + plan.skipped)
                plan.skipped = 0
                if stop_at_failure and any(outcome.status != "ok" for outcome in outcomes):
                    break
        self.store.settle()
        if computed and plan.has_unknown_origins:
            events.note(
                "Some reused fits are from an earlier release, which did not record the processor. "
                "If that was of another kind, their numbers can differ from this one's; a new "
                "store computes them again."
            )
        fresh = sum((trial.learner, trial.design) in computed for trial in plan.trials)
        used = tuple(sorted(shortcuts))
        return replace(results, computed=fresh, reused=len(planned) - fresh, shortcuts=used)

    def train(
        self, pairs: Sequence[tuple[Learner, Dataset]], **changes: Unpack[RunOptions]
    ) -> Trained:
        """A Model of all the rows for each pair. A failure is raised, and nothing is stored."""
        # A model is wanted here, and would lose its shortcut on the way back from a cluster.
        options = replace(replace(self.options, **changes), scheduler=None)
        steps = []
        for learner, data in pairs:
            split = Split(np.arange(len(data)), np.arange(0))
            task = Task(data.fingerprint, split, (learner,), (), options.plain_weka, True)
            steps.append(Step(task, "", ""))
        datasets = {data.fingerprint: data for _, data in pairs}
        versions = frozenset(learner.version for learner, _ in pairs)
        finished: dict[Step, Done] = {}
        batches = self._finish(iter(steps), datasets, versions, options)
        with events.track("Training", len(steps)) as advance, closing(batches):
            for batch in batches:
                finished.update(batch)
                advance(len(batch))
        trained = Trained()
        for step, (learner, data) in zip(steps, pairs, strict=True):
            done = finished[step]
            if done.model is None:
                raise FitError(f"{learner.label} failed on {data.name}: {done.outcomes[0].error}")
            trained.models.append(done.model)
            trained.shortcuts |= done.shortcuts
        return trained

    def _finish(
        self,
        steps: Iterator[Step],
        datasets: Mapping[str, Dataset],
        versions: frozenset[str],
        options: Options,
        equipment: Equipment | None = None,
    ) -> Generator[list[tuple[Step, Done]]]:
        """Carries out the steps. No worker starts unless there is something to do."""
        first = next(steps, None)
        if first is None:
            return
        terms = Terms(versions, options.timeout, options.plain_weka, equipment=equipment)
        said = set[str]()
        with self._workers(options, datasets, terms, first.task) as workers:
            for batch in workers.finish(chain([first], steps)):
                for text in (text for _, done in batch for text in done.notes):
                    if text not in said:
                        said.add(text)
                        events.note(text)
                yield batch

    def _workers(
        self, options: Options, datasets: Mapping[str, Dataset], terms: Terms, first: Task
    ) -> AbstractContextManager[Workers]:
        if options.scheduler:
            try:
                from classeval_weka.running.cluster import open_cluster
            except ImportError:
                raise missing_extra(spell("scheduler"), "cluster") from None
            return open_cluster(options.scheduler, datasets, terms, first)
        count = worker_count(options.jobs)
        if options.in_processes:
            return open_processes(count, datasets, terms, self._pool)
        return open_threads(count, datasets, terms)


def inner_run(
    planned: Sequence[Pairing], measures: Sequence[Measure], *, plain_weka: bool = False
) -> Results:
    """The fits that a learner makes for itself: one at a time, on plain WEKA if the outer run is.

    If none works and one lacked heap, so does the outer fit, which a larger heap then tries again.
    """
    outer = terms_in_force.get()
    is_plain = plain_weka or (outer is not None and outer.plain_weka)
    results = Runner(jobs=1, plain_weka=is_plain).fit(planned, measures)
    if len(results.failures) == len(results):
        outcomes = (o for t in results for o in t.store.outcomes(t.learner, t.design))
        if any(outcome.heap_megabytes for outcome in outcomes):
            raise jvm.heap_error()
    return results


def inner_fit(
    learner: Learner, data: Dataset, rows: Ints | None, *, plain_weka: bool = False
) -> Model:
    """The last fit of such a learner, by a shortcut if it is part of a run that takes them."""
    outer = terms_in_force.get()
    if plain_weka or outer is None or outer.plain_weka:
        return learner.fit(data, rows)
    return Shortcuts().fit(learner, data, np.arange(len(data)) if rows is None else rows)
