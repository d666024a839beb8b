"""An ensemble with fewer rounds is the start of one with more."""

import pytest
from both_ways import assert_every_fit_shared, assert_same_both_ways, half_the_examples, tables
from helpers import FIXTURES
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw

ENSEMBLES = [
    "Bagging -I {}",
    "Bagging -I {} -O -P 70 -W J48",
    "Bagging -I {} -represent-copies-using-weights -W NaiveBayes",
    "RandomForest -I {} -U -N 3",
    "RandomCommittee -I {}",
    "RandomSubSpace -I {} -S 4",
    "AdaBoostM1 -I {}",
    "AdaBoostM1 -I {} -P 90 -W REPTree",
    "AdaBoostM1 -I {} -Q -W OneR",
    "LogitBoost -I {} -W REPTree",
    "LogitBoost -I {} -Q -H 0.5 -L 0.05",
]


def with_rounds(ensemble):
    return [ensemble.format(rounds) for rounds in (4, 1, 7, 2)]


@half_the_examples
@given(tables(most_rows=60), st.sampled_from(ENSEMBLES))
def test_ensembles(data, ensemble):
    assert_every_fit_shared(data, with_rounds(ensemble), "shared rounds")


@pytest.mark.parametrize("ensemble", ENSEMBLES)
def test_each_ensemble_on_real_data(ensemble):
    assert_every_fit_shared("labor", with_rounds(ensemble), "shared rounds")


@pytest.mark.parametrize(
    "ensemble",
    ["AdditiveRegression -I {} -S 0.5 -W REPTree", "Bagging -I {} -W M5P", "RandomForest -I {}"],
)
def test_a_numeric_class(ensemble):
    data = cw.load(FIXTURES / "data" / "cpu.arff")
    assert_every_fit_shared(data, with_rounds(ensemble), "shared rounds")


@pytest.mark.parametrize("ensemble", ["Bagging -I {} -W IBk", "Bagging -I {} -num-slots 2"])
def test_members_that_change_as_they_predict_or_train_on_threads_are_not_shared(ensemble):
    assert not assert_same_both_ways("iris", with_rounds(ensemble), None).shortcuts
