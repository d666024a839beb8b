"""The store's contract: what it keeps, and when it may hand a fit back."""

import numpy as np
import pytest

from classeval_weka.running.records import Fold, Outcome
from classeval_weka.running.store import Store


@pytest.fixture(params=["memory", "file"])
def store(request, tmp_path):
    made = Store(tmp_path / "s" if request.param == "file" else None)
    made.add_folds("design", [Fold("a", 1, 1, 9, 1), Fold("b", 1, 2, 9, 1)])
    return made


def outcomes(store):
    return [outcome for _, outcome in store.read("learner", "design")]


def test_choices_and_heap_limits_are_kept_apart_from_scores(store):
    chosen = {"attributes": ["x", "y"], "threshold": np.float32(0.5)}
    fitted = Outcome(scores={"chosen": 1.0}, chosen=chosen)
    starved = Outcome("failed", "no heap", heap_megabytes=64)
    store.add_outcomes([("learner", "a", fitted), ("learner", "b", starved)])
    store.close()
    assert [(o.scores, o.chosen, o.heap_megabytes) for o in outcomes(store)] == [
        ({"chosen": 1.0}, chosen, None),
        ({}, {}, 64),
    ]
