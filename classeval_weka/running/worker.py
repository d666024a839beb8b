"""The functions that fit and test, wherever they run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

from classeval_weka.bridge import jvm
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import Cancelled, ClassevalError, HeapError, SetupError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Split
from classeval_weka.running.equipment import Equipment
from classeval_weka.running.records import CPU_SECONDS, Outcome
from classeval_weka.shortcuts.selection import Shortcuts
from classeval_weka.support.arrays import Floats
from classeval_weka.support.events import keeping_notes, setting
from classeval_weka.support.foreign_text import text_of
from classeval_weka.support.spelling import Spelling, current_spelling, spelled_by


@dataclass(frozen=True, eq=False)
class Task:
    """Learners that share work, on one split."""

    fingerprint: str
    split: Split
    learners: tuple[Learner, ...]
    measures: tuple[Measure, ...]
    """The measures that need the Model."""
    plain: bool
    keeps_model: bool = False
    """Whether the one learner's model is wanted, and no test."""


@dataclass(frozen=True)
class Terms:
    """What holds for every task of a run, and travels with it to another process."""

    versions: frozenset[str] = frozenset()
    timeout: float | None = None
    plain_weka: bool = False
    spelling: Spelling = field(default_factory=current_spelling)
    equipment: Equipment | None = None
    """The equipment to match, if fits may use Java and are kept in a file or made elsewhere."""

    @property
    def origin(self) -> dict[str, str]:
        """What an outcome records of the equipment."""
        return self.equipment.origin if self.equipment else {}


@dataclass
class Done:
    """What comes back from a task: an outcome for each learner, in order."""

    outcomes: list[Outcome]
    shortcuts: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    model: Model | None = None


terms_in_force: ContextVar[Terms | None] = ContextVar("terms_in_force", default=None)
"""Set while a task runs, for a learner that fits others."""


def _train(learner: Learner, task: Task, data: Dataset, shortcuts: Shortcuts | None) -> Model:
    rows = task.split.train
    return shortcuts.fit(learner, data, rows) if shortcuts else learner.fit(data, rows)


def _attempt(learner: Learner, task: Task, data: Dataset, shortcuts: Shortcuts | None) -> Outcome:
    started = time.perf_counter()
    model = _train(learner, task, data, shortcuts)
    scores = {"train_seconds": time.perf_counter() - started}
    for measure in task.measures:
        scores |= measure.collect_on(model, data, task.split)
    started = time.perf_counter()
    probabilities = model.probabilities(data, task.split.test)
    scores["test_seconds"] = time.perf_counter() - started
    if shortcuts and shortcuts.used:
        del scores["train_seconds"], scores["test_seconds"]
    return Outcome(scores=scores, probabilities=probabilities, chosen=getattr(model, "chosen", {}))


def _failure(error: Exception) -> Outcome:
    """The record of a learner's fault. What is not the learner's fault is raised again."""
    if isinstance(error, HeapError):
        return Outcome("failed", str(error), heap_megabytes=jvm.heap_megabytes())
    if isinstance(error, SetupError | Cancelled):
        raise error
    if isinstance(error, ClassevalError):
        return Outcome("failed", str(error))
    return Outcome("failed", f"{type(error).__name__}: {text_of(error, str)}")


def _outcomes(task: Task, data: Dataset, shortcuts: Shortcuts) -> Iterator[Outcome]:
    shared: list[Floats | None] = [None] * len(task.learners)
    if not task.plain and not task.measures:
        try:
            shared = shortcuts.test_all(task.learners, data, task.split)
        except ClassevalError as error:
            _failure(error)  # Plain WEKA runs next, and reports the failure in its own words.
    for_models = shortcuts if task.measures and not task.plain else None
    for learner, probabilities in zip(task.learners, shared, strict=True):
        if probabilities is not None:
            yield Outcome(probabilities=probabilities, chosen=shortcuts.chosen)
            continue
        try:
            yield _attempt(learner, task, data, for_models)
        except Exception as error:
            yield _failure(error)


@contextmanager
def _under(terms: Terms) -> Iterator[list[str]]:
    with (
        setting(terms_in_force, terms),
        spelled_by(terms.spelling),
        keeping_notes(aloud=False) as notes,
    ):
        yield notes


def run_task(task: Task, data: Dataset, terms: Terms) -> Done:
    """A learner that fails gives a record, unless its model is wanted. A broken set-up raises."""
    shortcuts, model = Shortcuts(), None
    with _under(terms) as notes:
        if task.keeps_model:
            model = _train(task.learners[0], task, data, None if task.plain else shortcuts)
            outcomes = [Outcome()]
        else:
            started = time.thread_time()
            outcomes = list(_outcomes(task, data, shortcuts))
            share = (time.thread_time() - started) / len(outcomes)
            outcomes = [
                replace(o, scores=o.scores | {CPU_SECONDS: share}, origin=terms.origin)
                for o in outcomes
            ]
    return Done(outcomes, shortcuts.used, [*notes, *sorted(shortcuts.notes)], model)
