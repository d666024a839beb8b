"""`fit`: one model of all the rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from classeval_weka.analysis.whole_model import whole_model
from classeval_weka.learners.base import Model
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    OneData,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup
from classeval_weka.support.spelling import check_parameter
from classeval_weka.tuning.conversion import LearnerSource


@dataclass(frozen=True, kw_only=True)
class _FitQuestion(Question):
    key = "fit"
    answers_key = "models"
    resamples = False

    def plan(self, setup: Setup) -> Iterator[Work]:
        pairings = setup.pairings(TrainingSet())
        check_parameter("scheme", len(pairings) == 1, f"must be one learner, not {len(pairings)}.")

        def train(runner: Runner) -> list[Any]:
            learner, data = pairings[0].learner, pairings[0].data
            (model,) = runner.train([(learner, data)], plain_weka=True).models
            return [whole_model(model, data, setup.study.positive)]

        yield Work(pairings, [], train)


@with_keywords_of(_FitQuestion)
def fit(data: OneData, scheme: LearnerSource, **options: object) -> Model:
    """Train one learner on all of the data, to predict with. The model holds its `filters`.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    scheme
        A WEKA scheme such as "J48 -C 0.1", a Learner, or a scikit-learn classifier.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> model = cw.fit("iris", "J48")
    >>> model.labels[model.predict([[5.1, 3.5, 1.4, 0.2]])[0]]
    'Iris-setosa'
    """
    models: list[Model] = answers_to(_FitQuestion, data, options, learners=scheme)
    return models[0]
