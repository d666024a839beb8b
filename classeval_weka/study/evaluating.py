"""`evaluate`: one learner on one data set, with the Explorer's numbers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.filters import apply_filters, leak_warning
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import as_dataset
from classeval_weka.data.reshape import align
from classeval_weka.errors import DataError, FitError, listing, require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.suiting import suit
from classeval_weka.measures import by_name
from classeval_weka.measures.cost_matrix import read_cost_matrix
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.holdout import SuppliedTestSet, TrainingSet
from classeval_weka.running.plan import Job
from classeval_weka.running.runner import Runner
from classeval_weka.support.events import note
from classeval_weka.tuning.conversion import as_learner

if TYPE_CHECKING:
    pass


class _Fitted(Learner):
    """A model that is already trained, so that it can be tested like any other."""

    def __init__(self, model: Model) -> None:
        self.model, self.name = model, model.name

    @property
    def label(self) -> str:
        return self.model.label

    @property
    def version(self) -> str:
        return self.model.version

    def fit(self, data: Dataset, rows: Any = None) -> Model:
        return self.model.copy()


def filtered(
    data: Dataset, filters: Sequence[str], class_attribute: str | int | None, test: Dataset | None
) -> tuple[Dataset, Dataset | None]:
    """Filters the whole file, then picks the class among what is left."""
    if isinstance(class_attribute, str) and class_attribute in data.names:
        data = data.with_class(class_attribute)
    if filters:
        before = data.class_attribute.name
        was_last = data.class_index == len(data.attributes) - 1
        data, test = apply_filters(data, filters, test)
        if class_attribute is None and was_last and data.names[-1] != before:
            class_attribute = len(data.attributes)
            note(
                f"After filtering, the last attribute, and so the class, is {data.names[-1]!r}, "
                f"not {before!r}. Choose the class with --class."
            )
    return (data if class_attribute is None else data.with_class(class_attribute)), test


def evaluate(
    data: Any,
    scheme: Any,
    resampling: Resampling | None = None,
    *,
    class_attribute: str | int | None = None,
    filters: Sequence[str] = (),
    cost: Any = None,
    measures: Sequence[str | Measure] = (),
    jobs: int | None = None,
) -> Evaluation:
    """Evaluate on plain WEKA, by default with 10-fold cross-validation and seed 1.

    A fitted Model is not trained again: it is tested on all of the data.
    """
    test = resampling.test if isinstance(resampling, SuppliedTestSet) else None
    filters = [filters] if isinstance(filters, str) else filters
    data, test = filtered(as_dataset(data), filters, class_attribute, test)
    if isinstance(scheme, Model):
        require(resampling is None, "A model that is already trained is tested on all the data.")
        data = align(data, scheme.header)
        note("Relative errors compare with the class shares of the test data, not the training's.")
        learner: Learner = _Fitted(scheme)
        resampling = _OnGivenRows()
        if np.isnan(data.y).all():
            raise DataError(
                f"{data.name} has no row with a class; `classeval predict` labels rows."
            )
    else:
        learner = as_learner(scheme)
        (data,) = suit(data, [learner])
        resampling = (resampling or CrossValidation()) if test is None else SuppliedTestSet(test)
        learner.check(resampling.prepare(data) if test is None else data)
    leak = leak_warning([expand(Scheme.parse(text), FILTER) for text in filters])
    if leak and resampling.kind not in ("train", "test"):
        note(leak)
    matrix = None if cost is None else read_cost_matrix(cost, data.labels)
    chosen = [
        by_name.measure(m, matrix=matrix) if m == "cost" else by_name.measure(m) for m in measures
    ]
    plan = [Job(data, learner, resampling)]
    if resampling.kind == "bootstrap" and data.labels:
        plan.append(Job(data, learner, TrainingSet()))
    results = Runner(jobs=jobs, plain_weka=True).fit(plan, chosen, stop_at_failure=True)
    for trial in results.failures:
        if "ran out of heap" in (trial.error or ""):
            raise jvm.heap_error()
        raise FitError(f"{learner.label} failed on {data.name}: {trial.error}")
    evaluation = Evaluation(data, learner, resampling, results, matrix, chosen)
    never = [
        label for c, label in enumerate(data.labels) if c not in evaluation.predictions.predicted
    ]
    if never:
        note(f"{learner.label} never predicts {listing(never)}, so precision is undefined there.")
    return evaluation


@dataclass(frozen=True)
class _OnGivenRows(TrainingSet):
    kind = "test"

    def __str__(self) -> str:
        return "a saved model on all rows"
