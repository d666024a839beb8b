"""Test-then-train, dressed as a Learner so that the engine can run it."""

from __future__ import annotations

import numpy as np

from classeval_weka.bridge.classes import is_a
from classeval_weka.bridge.classifier import test_then_train
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, UsageError
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.wrapper import WrappingLearner
from classeval_weka.support.arrays import Floats, Ints


class _LearningModel(Model):
    def __init__(self, data: Dataset, scheme: Scheme) -> None:
        super().__init__(data, str(scheme))
        self.scheme = scheme

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        return test_then_train(self.scheme, data, np.arange(len(data)) if rows is None else rows)

    def _probabilities(self, points: Floats) -> Floats:
        raise UsageError("A model that learns as it goes needs rows with their classes.")

    def copy(self, *, frozen: bool = False) -> _LearningModel:
        return self


class IncrementalLearner(WrappingLearner):
    """Predicts each test row, and then learns from it."""

    def __init__(self, learner: Learner) -> None:
        scheme = learner.weka_scheme()
        if scheme is None or not is_a(scheme.name, "weka.classifiers.UpdateableClassifier"):
            raise CapabilityError(
                f"{learner.label} cannot learn one row at a time. WEKA's NaiveBayesUpdateable, "
                "HoeffdingTree, IBk, KStar and SGD can."
            )
        super().__init__(learner, f"incremental {learner.name}")
        self._scheme = scheme

    def around(self, learner: Learner) -> IncrementalLearner:
        return IncrementalLearner(learner)

    def fit(self, data: Dataset, rows: Ints | None = None) -> Model:
        return _LearningModel(data, self._scheme)
