"""What users may pass for a resampling."""

import numpy as np
import pytest
from sklearn import model_selection as selection
from sklearn.naive_bayes import GaussianNB

import classeval_weka as cw
from classeval_weka.resampling.conversion import as_resampling


@pytest.mark.parametrize(
    ("splitter", "kind", "last"),
    [
        (selection.StratifiedKFold(3), "cv", (1, 3)),
        (selection.RepeatedKFold(n_splits=3, n_repeats=2, random_state=4), "cv", (2, 3)),
        (selection.ShuffleSplit(4, random_state=0), "holdout", (4, 1)),
        (selection.PredefinedSplit(np.arange(150) % 3 - 1), "other", (1, 2)),
    ],
)
def test_a_splitter_gives_the_scores_of_scikit_learn(splitter, kind, last):
    iris, resampling = cw.load("iris"), as_resampling(splitter)
    trial = cw.evaluate(iris, GaussianNB(), resampling).trial
    expected = selection.cross_val_score(GaussianNB(), iris.X, iris.y, cv=splitter)
    assert trial.fold_scores(cw.measure("accuracy")) == pytest.approx(expected)
    assert (trial.kind, (trial.records()[-1].repeat, trial.records()[-1].fold)) == (kind, last)


@pytest.mark.parametrize("state", [None, np.random.RandomState(1)])
def test_an_unseeded_splitter_gives_every_learner_the_same_splits(state):
    iris = cw.load("iris")
    resampling = as_resampling(selection.KFold(3, shuffle=True, random_state=state))
    first, second = ([split.test.tolist() for split in resampling.splits(iris)] for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (cw.CrossValidation, r"is a class.*CrossValidation\(\.\.\.\)"),
        (selection.KFold, "is a class"),
        (selection.GroupKFold(), "needs groups"),
        (selection.KFold(151), "KFold cannot split iris"),
        ("cv", "a number of folds"),
        (0.66, "PercentageSplit"),
        (1, "from 2"),
    ],
)
def test_a_slip_is_explained(source, words):
    with pytest.raises(cw.UsageError, match=words):
        next(as_resampling(source).splits(cw.load("iris")))


def test_a_splitter_that_ignores_its_groups_is_refused():
    with pytest.raises(cw.UsageError, match="on both sides"):
        list(cw.SklearnSplits(selection.KFold(3), group="sepalwidth").splits(cw.load("iris")))


def test_a_number_is_folds_and_a_test_set_may_be_a_name():
    assert as_resampling(np.int64(5)) == cw.CrossValidation(5)
    assert cw.evaluate("iris", "J48", cw.SuppliedTestSet("iris")).accuracy == 0.98
