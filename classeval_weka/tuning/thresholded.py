"""A Learner that calls a row positive from a threshold on, and can choose that threshold."""

from __future__ import annotations

from copy import copy
from dataclasses import asdict
from typing import Any, Self

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.learners.wrapper import WrappingLearner
from classeval_weka.measures.cost_matrix import CostLike, read_cost_matrix
from classeval_weka.measures.positive import rarer_label, required_positive
from classeval_weka.measures.thresholds import Rule, fixed_threshold, threshold_table
from classeval_weka.resampling.base import Resampling, require_whole
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import inner_fit, inner_run
from classeval_weka.support.arrays import Ints
from classeval_weka.support.spelling import spell
from classeval_weka.tuning.conversion import LearnerSource, as_learner


class ThresholdLearner(WrappingLearner):
    """Calls a row `positive` if that label's probability is at least a threshold.

    `threshold` is a number, or a rule that chooses one: "youden", "f_measure", "cost" (under the
    matrix `cost`), or such as "sensitivity=0.95" or "specificity=0.9". A rule sees the training
    rows alone, predicted in `folds` inner folds that keep the outer ones' groups or time order.
    `positive` is by default the rarer of two labels. `Model.cutoff` holds what was chosen.

    >>> ThresholdLearner("Logistic", "sensitivity=0.95", positive="bad").label
    'Logistic at sensitivity=0.95'
    """

    splits_again = True
    _rarer: str | None = None
    """The positive class of the data that it is bound to, where none was named."""
    _rarer_is_second = False

    def __init__(
        self,
        learner: LearnerSource,
        threshold: float | str,
        *,
        positive: str | None = None,
        cost: CostLike | None = None,
        folds: int = 5,
    ) -> None:
        self.rule = Rule.parse(threshold)
        require_whole("folds", folds, 2)
        require(
            self.rule.kind != "cost" or cost is not None,
            f"{spell('threshold', 'cost')} needs a cost matrix ({spell('cost')}).",
            parameter="cost",
        )
        self.positive = None if positive is None else str(positive)
        self.cost = None if cost is None or self.rule.kind != "cost" else read_cost_matrix(cost)
        self.folds = folds
        self.inner = InnerDesign()
        wrapped = as_learner(learner).without_threshold().with_positive(self.positive)
        wrapped = wrapped.for_probabilities()
        super().__init__(wrapped, f"{wrapped.name} {self._settings()}")

    def _settings(self) -> str:
        settings = [f"threshold {self.rule}"]
        if self.positive is not None:
            settings.append(f"positive {self.positive!r}")
        if self.cost is not None:
            settings.append(f"cost {self.cost.tolist()}")
        if not self.rule.is_fixed:
            settings.append(f"{self.folds} inner folds")
        return f"[{', '.join(settings)}]"

    @property
    def short_name(self) -> str:
        return f"{self.learner.label} at {self.rule}"

    @property
    def stem(self) -> str:
        return f"{self.learner.stem} at {self.rule}"

    def around(self, learner: Learner) -> ThresholdLearner:
        return ThresholdLearner(
            learner, str(self.rule), positive=self.positive, cost=self.cost, folds=self.folds
        )

    def with_positive(self, label: str | None) -> Learner:
        if self.positive is not None or label is None:
            return self
        return ThresholdLearner(
            self.learner, str(self.rule), positive=label, cost=self.cost, folds=self.folds
        ).named(self.title)

    def without_threshold(self) -> Learner:
        return self.learner.named(self.title)

    def recipe_fields(self) -> dict[str, Any] | None:
        """The learner as a study file has it.

        None if it has a label or a matrix of its own, since a file gives those to the study.
        """
        fields = self.learner.recipe_fields()
        if fields is None or self.positive is not None or self.cost is not None:
            return None
        if self.rule.is_fixed:
            return fields | {"threshold": self.rule.value}
        if fields.get("inner_cv", self.folds) != self.folds:
            return None
        return fields | {"threshold": str(self.rule), "inner_cv": self.folds}

    def ingredients(self) -> tuple[object, ...]:
        return (self.learner, self.inner.identity, *(["second"] if self._rarer_is_second else []))

    def needs_labels(self) -> bool:
        return True

    def _positive_in(self, data: Dataset) -> str:
        return required_positive(data.labels, self.positive or self._rarer or rarer_label(data))

    def check(self, data: Dataset) -> None:
        self._positive_in(data)
        if self.cost is not None:
            read_cost_matrix(self.cost, data.labels)
        self.learner.check(data)

    def bound(self, resampling: Resampling, data: Dataset) -> Self:
        twin = super().bound(resampling, data)
        if not self.rule.is_fixed:
            twin.inner = resampling.inner(data)
        if self.positive is None:
            twin._rarer = self._rarer or rarer_label(data)
            twin._rarer_is_second = data.labels[1:] == (twin._rarer,)
        return twin

    def _choose(self, data: Dataset, rows: Ints, positive: str) -> float:
        if self.rule.is_fixed:
            return self.rule.value
        from classeval_weka.resampling.nested import InnerFolds

        pairing = Pairing(data, self.learner, InnerFolds(self.inner, rows, self.folds))
        (trial,) = inner_run([pairing], [])
        if trial.status != "ok":
            raise FitError(f"No threshold can be chosen, as an inner fit failed: {trial.error}")
        return self.rule.choose(threshold_table(trial.predictions(), positive, self.cost))

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        positive = self._positive_in(data)
        threshold = self._choose(data, np.arange(len(data)) if rows is None else rows, positive)
        model = inner_fit(self.learner, data, rows)
        decision = {"positive": positive, "threshold": threshold, "threshold_rule": str(self.rule)}
        model.chosen = model.chosen | decision
        return model


def deciding(
    learner: Learner, threshold: float | str | None, positive: str | None, cost: CostLike | None
) -> Learner:
    """The learner with a study's threshold and positive class, unless it has its own."""
    if threshold is not None and learner.without_threshold() is learner:
        learner = ThresholdLearner(learner, threshold, cost=cost)
    return learner.with_positive(positive)


def with_threshold(model: Model, threshold: float | str, positive: str | None = None) -> Model:
    """A copy of a trained model that follows a fixed threshold, in place of any that it had."""
    if positive is None and model.cutoff:
        positive = model.cutoff.positive
    cutoff = Cutoff(required_positive(model.labels, positive), fixed_threshold(threshold))
    twin = copy(model.copy())
    twin.chosen = model.chosen | asdict(cutoff) | {"threshold_rule": repr(cutoff.threshold)}
    return twin
