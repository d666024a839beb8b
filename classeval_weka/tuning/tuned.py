"""A Learner that tunes itself, so that evaluating it is nested cross-validation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.running.plan import Job
from classeval_weka.running.records import digest
from classeval_weka.running.runner import inner_run
from classeval_weka.support.arrays import Ints, floats
from classeval_weka.tuning.conversion import as_learner


class TunedLearner(Learner):
    """Picks a candidate by cross-validation on its training rows alone; a tie goes to the first."""

    def __init__(
        self,
        candidates: Sequence[Any],
        *,
        folds: int = 5,
        measure: str | Measure = "accuracy",
        plain_weka: bool = False,
    ) -> None:
        self.candidates = list(dict.fromkeys(map(as_learner, candidates)))
        require(bool(self.candidates), "A self-tuning learner needs at least one candidate.")
        self.folds, self.measure, self.plain_weka = folds, by_name.measure(measure), plain_weka
        settings = digest(str(by_name.describe(self.measure)), *(c.name for c in self.candidates))
        self.name = f"{self.label} #{settings[:12]}"

    @property
    def label(self) -> str:
        return f"best of {len(self.candidates)} by {self.folds}-fold {self.measure.name}"

    @property
    def version(self) -> str:
        return ", ".join(sorted({candidate.version for candidate in self.candidates}))

    def needs_labels(self) -> bool:
        return any(candidate.needs_labels() for candidate in self.candidates)

    def reads_text(self) -> bool:
        return all(candidate.reads_text() for candidate in self.candidates)

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        train = data if rows is None else data.take(rows)
        inner = CrossValidation(min(self.folds, len(train)))
        jobs = [Job(train, candidate, inner) for candidate in self.candidates]
        results = inner_run(jobs, [self.measure], plain_weka=self.plain_weka)
        scores = floats([self.measure.better(trial.score(self.measure)) for trial in results])
        if np.isnan(scores).all():
            raise FitError(f"No candidate could be scored: {results.trials[0].error}")
        return self.candidates[int(np.nanargmax(scores))].fit(data, rows)
