"""`fit`: one model of all the rows."""

from typing import Any

from classeval_weka.data.loading import as_dataset
from classeval_weka.learners.base import Model
from classeval_weka.learners.suiting import suit
from classeval_weka.tuning.conversion import as_learner


def fit(data: Any, scheme: Any) -> Model:
    """Train a scheme, a Learner or a scikit-learn classifier on all of the data."""
    learner = as_learner(scheme)
    (suited,) = suit(as_dataset(data), [learner])
    learner.check(suited)
    return learner.fit(suited)
