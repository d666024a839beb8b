"""Permutation importance skips only what cannot change a probability."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import labelled
from scipy import sparse

import classeval_weka as cw
from classeval_weka.bridge import reliance
from classeval_weka.questions.attributes import shuffled

REGRESSORS = ("trees.M5P", "functions.LinearRegression", "functions.SimpleLinearRegression")
SCHEMES = [
    *(f"weka.classifiers.{name}" for name in reliance.STEADY),
    *("J48 -U -M 1", "J48 -B -A", "J48 -R", "NaiveBayes -D", "NaiveBayes -K", "SMO -M"),
    *("SMO -M -K RBFKernel", "SMO -M -K Puk", "SMO -M -K NormalizedPolyKernel"),
    *("AdaBoostM1", "Bagging -W J48", "RandomCommittee", "IBk", "Bagging -W IBk -I 2"),
]


def counts(is_sparse, is_regression=False):
    """Word counts with gaps. The class comes first, and some sparse rows are held densely."""
    random = np.random.default_rng(1)
    words = random.poisson(0.6, (90, 7)).astype(float)
    y = words[:, 0] + words[:, 3] + random.random(90) > 1.6
    words[random.random(words.shape) < 0.05] = np.nan
    data = labelled(words, y)
    target = cw.Attribute("y") if is_regression else data.class_attribute
    data = cw.Dataset((target, *data.features), np.roll(data.values, 1, axis=1), 0)
    if is_sparse:
        return replace(data, values=sparse.csr_array(data.values), dense_rows=np.arange(90) % 9 < 1)
    return data


@pytest.mark.parametrize("is_sparse", [False, True])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_outputs_are_those_of_shuffling_whole_columns(scheme, is_sparse, monkeypatch):
    monkeypatch.setattr(shuffled, "_CELLS_AT_ONCE", 500)
    data = counts(is_sparse, scheme.endswith(REGRESSORS))
    if scheme.endswith(("Multinomial", "SimpleLinearRegression")):
        known = np.nan_to_num(data.dense())
        data = replace(data, values=sparse.csr_array(known) if is_sparse else known)
    model, test = cw.WekaLearner(scheme).fit(data, np.arange(60)), data.take(np.arange(60, 90))
    orders = [np.random.default_rng(seed).permutation(30) for seed in range(2)]
    twin = model.copy()
    intact, _ = model.probabilities(test), twin.probabilities(test)
    found = {(c, s): out for c, s, out in shuffled.shuffled_outputs(model, test, orders, intact)}
    assert found or scheme.endswith("ZeroR")
    for index in range(1, 8):
        for shuffle, order in enumerate(orders):
            whole = test.with_column(index, test.attributes[index], test.column(index)[order])
            expected = twin.probabilities(whole)
            assert found.get((index, shuffle), intact).tobytes() == expected.tobytes()


def test_a_tree_is_asked_only_about_changed_rows_of_the_attributes_that_it_tests(monkeypatch):
    data = counts(is_sparse=True)
    model, order = cw.WekaLearner("J48").fit(data), np.roll(np.arange(90), 1)
    tested = [index for index, name in enumerate(data.names) if f"{name} <=" in str(model)]
    assert 0 < len(tested) < 7
    assert reliance.attributes_read(model.classifier) == set(tested)
    intact, asked, ask = model.probabilities(data), [], model.probabilities
    monkeypatch.setattr(model, "probabilities", lambda rows: asked.append(len(rows)) or ask(rows))
    list(shuffled.shuffled_outputs(model, data, [order], intact))
    cells = np.nan_to_num(data.dense()[:, tested], nan=-1)
    assert asked == [(cells != cells[order]).sum()]


@pytest.mark.parametrize(
    "scheme", ["IBk", "Bagging -W IBk", "FilteredClassifier", "SMO -calibrator IBk"]
)
def test_a_scheme_with_a_part_that_may_learn_from_test_rows_is_not_steady(scheme):
    assert not reliance.is_steady(cw.WekaLearner(scheme).scheme)
