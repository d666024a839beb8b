"""An Evaluation from a store, which holds its predictions but neither its data nor its learner."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.errors import StoreError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures import by_name
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Ints, floats
from classeval_weka.support.events import note

LEAKS = "leaks"
"""The tag of a trial on data that a filter has seen whole."""


def results_inside_folds(results: Results) -> Results:
    """Of an evaluation behind a filter that leaks, the part with that filter inside the folds."""
    about = {k: v for k, v in results.about.items() if k not in ("inside_folds", "leaking")}
    trials = [trial for trial in results if LEAKS not in trial.tags]
    return replace(results, trials=trials, about=about | results.about["inside_folds"])


def outline(pairing: Pairing) -> dict[str, Any]:
    """What an Evaluation needs beyond the predictions, as plain data for the store."""
    numbers = pairing.resampling.prepare(pairing.data).row_numbers
    groups, plain = pairing.resampling.groups(pairing.data), pairing.learner.without_threshold()
    is_in_order = np.array_equal(numbers, np.arange(1, len(pairing.data) + 1))
    return {
        "scheme": plain.name,
        "label": plain.label,
        "row_numbers": None if is_in_order else numbers.tolist(),
        "groups": None if groups is None else groups.tolist(),
    }


def _not_kept(what: str) -> StoreError:
    return StoreError(f"A store keeps predictions, but no {what}. Evaluate again for that.")


class _KeptLearner(Learner):
    def __init__(self, name: str, label: str, plain: Learner | None = None) -> None:
        self.name, self.title, self._plain = name, label, plain

    def without_threshold(self) -> Learner:
        return self._plain or self

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        raise _not_kept("model")


class _KeptResampling(Resampling):
    def __init__(self, trial: Trial, kept: dict[str, Any]) -> None:
        self._trial, self._kept = trial, kept
        vars(self).update(kind=trial.kind, is_time_ordered=trial.is_time_ordered)

    def groups(self, data: Dataset) -> Ints | None:
        groups = self._kept.get("groups")
        return None if groups is None else np.array(groups)

    def prepare(self, data: Dataset) -> Dataset:
        numbers = self._kept.get("row_numbers")
        if numbers is None:
            return data
        unknown = np.full((len(numbers), 1), np.nan)
        return Dataset(data.attributes, unknown, name=data.name, row_numbers=np.array(numbers))

    def splits(self, data: Dataset) -> Iterator[Split]:
        raise _not_kept("training sets")

    def count(self, data: Dataset) -> int:
        return len(self._trial.chosen)

    @property
    def first_seed(self) -> int | None:
        return self._trial.seed

    def __str__(self) -> str:
        return self._trial.resampling


def reopened(results: Results) -> Evaluation:
    """Its `data` has the name, the length and the class attribute of the real one, and no more."""
    about, trial = results.about, results.trials[0]
    kept, (summary,) = about.get("outline", {}), about["data"]
    target = Attribute(summary["class"], "nominal" if trial.labels else "numeric", trial.labels)
    data = Dataset((target,), np.full((summary["rows"], 1), np.nan), name=trial.data)
    plain = _KeptLearner(kept.get("scheme", trial.scheme), kept.get("label", trial.label))
    measures = []
    for described in about["measures"]:
        if measure := by_name.restore(described):
            measures.append(measure)
        else:
            note(f"A store cannot hold your own measure {described['name']!r}, so it is left out.")
    return Evaluation(
        data,
        _KeptLearner(trial.scheme, trial.label, plain),
        _KeptResampling(trial, kept),
        results,
        None if about["cost"] is None else floats(about["cost"]),
        measures,
        positive=about["positive"],
        errors=about.get("errors", False),
        is_reopened=True,
        inside_folds=reopened(results_inside_folds(results)) if "inside_folds" in about else None,
    )
