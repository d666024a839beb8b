"""Whatever a user passes for a learner becomes a Learner."""

from typing import Any, Protocol, TypeAlias

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError, shorten
from classeval_weka.learners.base import Learner
from classeval_weka.learners.scikit import SklearnLearner
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.measures.measure import Measure
from classeval_weka.tuning.recipe import Recipe


class Estimator(Protocol):
    """A scikit-learn classifier."""

    def get_params(self, deep: bool = ...) -> dict[str, Any]:
        """The estimator's settings."""


class WrapperClassifier(Protocol):
    """A `Classifier` of python-weka-wrapper3."""

    def to_commandline(self) -> str:
        """The classifier's class and options."""


LearnerSource: TypeAlias = str | Scheme | Recipe | Learner | Estimator | WrapperClassifier


def as_learner(
    source: LearnerSource, measure: str | Measure | None = None, *, lenient: bool = False
) -> Learner:
    """The Learner that a source stands for.

    `measure` is what a recipe tunes by. With `lenient`, a bad option fails only in the fit.
    """
    if isinstance(source, Learner):
        return source
    if isinstance(source, str):
        source = Recipe.parse(source)
    if isinstance(source, Recipe):
        return source.build(measure, lenient=lenient)
    if isinstance(source, Scheme):
        return WekaLearner(source, lenient=lenient)
    if hasattr(source, "to_commandline") and not isinstance(source, type):
        return WekaLearner(source.to_commandline(), lenient=lenient)
    if hasattr(source, "get_params"):
        return SklearnLearner(source)
    raise SchemeError(
        f"{shorten(repr(source))} is not a scheme, a Learner or a scikit-learn classifier."
    )
