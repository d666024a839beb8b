"""Whatever a user passes for a learner becomes a Learner."""

from typing import Any

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError
from classeval_weka.learners.base import Learner
from classeval_weka.learners.scikit import SklearnLearner
from classeval_weka.learners.weka import WekaLearner


def as_learner(source: Any, *, lenient: bool = False) -> Learner:
    if isinstance(source, Learner):
        return source
    if isinstance(source, str | Scheme):
        return WekaLearner(source, lenient=lenient)
    if hasattr(source, "get_params"):
        return SklearnLearner(source)
    raise SchemeError(f"{source!r} is not a scheme, a Learner or a scikit-learn classifier.")
