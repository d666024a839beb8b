"""A Learner that corrects its probabilities by how often they came true in inner folds."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, listing, require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.calibrated import recalibrated
from classeval_weka.learners.recalibration import METHODS
from classeval_weka.learners.wrapper import WrappingLearner
from classeval_weka.measures.recalibrating import fitted_recalibration
from classeval_weka.resampling.base import Resampling, require_whole
from classeval_weka.resampling.inner import InnerDesign
from classeval_weka.running.plan import Pairing
from classeval_weka.running.runner import inner_fit, inner_run
from classeval_weka.support.arrays import Ints
from classeval_weka.support.spelling import check_parameter
from classeval_weka.tuning.conversion import LearnerSource, as_learner


class CalibratedLearner(WrappingLearner):
    """Recalibrates a learner's probabilities, by the method "logistic" or "isotonic".

    The curve is fitted to the training rows alone, predicted in `folds` inner folds that keep the
    outer ones' groups or time order. The model itself learns from all the training rows.

    >>> CalibratedLearner("NaiveBayes", "isotonic").label
    'NaiveBayes + isotonic calibration'
    """

    splits_again = True

    def __init__(self, learner: LearnerSource, method: str = "logistic", *, folds: int = 5) -> None:
        check_parameter("method", method in METHODS, f"must be one of {listing(METHODS)}.")
        require_whole("folds", folds, 2)
        wrapped = as_learner(learner).for_probabilities()
        require(
            wrapped.without_threshold() is wrapped,
            "A threshold applies to the calibrated risks, so put it around the calibration.",
            parameter="threshold",
        )
        self.method, self.folds, self.inner = method, folds, InnerDesign()
        super().__init__(wrapped, f"{wrapped.name} [{method} calibration, {folds} inner folds]")

    @property
    def short_name(self) -> str:
        return f"{self.learner.label} + {self.method} calibration"

    @property
    def stem(self) -> str:
        return f"{self.learner.stem} + {self.method} calibration"

    def around(self, learner: Learner) -> CalibratedLearner:
        return CalibratedLearner(learner, self.method, folds=self.folds)

    def recipe_fields(self) -> dict[str, Any] | None:
        fields = self.learner.recipe_fields()
        if fields is None or "calibrate" in fields:
            return None
        if "tune" in fields and fields.get("inner_cv", 5) != self.folds:
            return None
        return fields | {"calibrate": self.method, "inner_cv": self.folds}

    def ingredients(self) -> tuple[object, ...]:
        return (self.learner, self.inner.identity)

    def needs_labels(self) -> bool:
        return True

    def check(self, data: Dataset) -> None:
        complaint = f"needs a class with labels, and {data.class_attribute.name!r} has no two."
        check_parameter("calibrate", len(data.labels) > 1, complaint)
        self.learner.check(data)

    def bound(self, resampling: Resampling, data: Dataset) -> Self:
        twin = super().bound(resampling, data)
        twin.inner = resampling.inner(data)
        return twin

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        from classeval_weka.resampling.nested import InnerFolds

        training = np.arange(len(data)) if rows is None else rows
        # Models of few rows overfit more than the whole one, and would flatten its curve.
        folds = InnerFolds(self.inner, training, self.folds, only_late=True)
        (trial,) = inner_run([Pairing(data, self.learner, folds)], [])
        if trial.status != "ok":
            raise FitError(f"Nothing can be calibrated, as an inner fit failed: {trial.error}")
        held_out = trial.predictions()
        if not held_out.scored.total > 0:
            raise FitError("Nothing can be calibrated, as no inner fold has a row to score.")
        recalibration = fitted_recalibration(held_out, self.method)
        return recalibrated(inner_fit(self.learner, data, rows), recalibration)


def calibrating(learner: Learner, method: str | None) -> Learner:
    """The learner with a study's calibration below any threshold, unless it has its own."""
    if method is None or isinstance(learner.without_threshold(), CalibratedLearner):
        return learner
    if isinstance(learner, WrappingLearner) and learner.without_threshold() is not learner:
        return learner.around(CalibratedLearner(learner.learner, method)).named(learner.title)
    return CalibratedLearner(learner, method)
