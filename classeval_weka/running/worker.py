"""The one function that fits and tests, wherever it runs."""

import time
from dataclasses import dataclass, field

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import ClassevalError, HeapError, SetupError
from classeval_weka.learners.base import Learner
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Split
from classeval_weka.running.records import Outcome
from classeval_weka.shortcuts.selection import Shortcuts
from classeval_weka.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class Task:
    """Learners that share work, on one split."""

    fingerprint: str
    split: Split
    learners: tuple[Learner, ...]
    measures: tuple[Measure, ...]
    """Those that need the Model."""
    plain: bool


@dataclass
class Done:
    outcomes: list[Outcome]
    shortcuts: Shortcuts = field(default_factory=Shortcuts)


def _attempt(learner: Learner, task: Task, data: Dataset, shortcuts: Shortcuts | None) -> Outcome:
    started = time.perf_counter()
    rows = task.split.train
    model = shortcuts.fit(learner, data, rows) if shortcuts else learner.fit(data, rows)
    scores = {"train_seconds": time.perf_counter() - started}
    for measure in task.measures:
        scores |= measure.collect(model, data, rows)
    started = time.perf_counter()
    probabilities = model.probabilities(data, task.split.test)
    scores["test_seconds"] = time.perf_counter() - started
    if shortcuts and shortcuts.used:
        del scores["train_seconds"], scores["test_seconds"]
    return Outcome(scores=scores, probabilities=probabilities)


def _cause(error: Exception) -> str:
    if isinstance(error, SetupError) and not isinstance(error, HeapError):
        raise error
    return str(error) if isinstance(error, ClassevalError) else f"{type(error).__name__}: {error}"


def run_task(task: Task, data: Dataset) -> Done:
    """A learner that fails gives a record; only a broken set-up raises."""
    done = Done([])
    shared: list[Floats | None] = [None] * len(task.learners)
    if not task.plain and not task.measures:
        try:
            shared = done.shortcuts.test_all(task.learners, data, task.split)
        except ClassevalError as error:
            _cause(error)  # Plain WEKA runs next, and reports the failure in its own words.
    for learner, probabilities in zip(task.learners, shared, strict=True):
        shortcuts = done.shortcuts if task.measures and not task.plain else None
        try:
            if probabilities is None:
                done.outcomes.append(_attempt(learner, task, data, shortcuts))
            else:
                done.outcomes.append(Outcome(probabilities=probabilities))
        except Exception as error:
            done.outcomes.append(Outcome("failed", _cause(error)))
    return done
