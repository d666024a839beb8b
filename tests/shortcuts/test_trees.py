"""J48 and RandomForest over ranked columns grow the very trees that WEKA grows."""

import pickle

import numpy as np
import pytest
from both_ways import (
    assert_every_fit_shared,
    assert_same_both_ways,
    flags,
    half_the_examples,
    tables,
)
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.shortcuts import tree
from classeval_weka.shortcuts.selection import Shortcuts

GROWING = flags("-O", "-J", "-M 1", "-doNotMakeSplitPointActualValue")


@pytest.fixture
def any_size(monkeypatch):
    monkeypatch.setattr(tree, "LEAST_NUMBERS", 1)


def fitted_both_ways(data, scheme, shortcut):
    learner, rows, shortcuts = cw.WekaLearner(scheme), np.arange(len(data)), Shortcuts()
    fast = shortcuts.fit(learner, data, rows)
    assert shortcuts.used == {shortcut}
    return fast, learner.fit(data, rows)


@given(tables(), flags("-P 60", "-K 1", "-M 3", "-S -7", "-B", "-depth 3"))
def test_forests(data, options):
    schemes = [f"RandomForest -I {trees} {options}" for trees in (3, 1, 8)]
    assert_every_fit_shared(data, schemes, "ranked forest")


@half_the_examples
@given(tables(), flags("-K 99", "-M 0.2", "-S 2147483647"))
def test_a_forest_has_wekas_trees(data, options):
    models = fitted_both_ways(data, f"RandomForest -I 4 {options}", "ranked forest")
    for model in models:
        model.classifier.model.setPrintClassifiers(True)
    assert str(models[0]) == str(models[1])


@given(
    data=tables(whole=True, most_rows=400),
    growing=GROWING,
    pruning=st.sampled_from(["", "-U", "-R", "-R -N 4 -Q 5", "-C 0.5 -S", "-A"]),
)
def test_j48(any_size, data, growing, pruning):
    fast, plain = fitted_both_ways(data, f"J48 {growing} {pruning}", "ranked tree")
    assert str(fast) == str(plain)
    assert_every_fit_shared(data, [f"J48 {growing} {pruning}"], "ranked tree")


@half_the_examples
@given(data=tables(whole=True), growing=GROWING)
def test_a_ranked_tree_is_shared_among_confidences(any_size, data, growing):
    schemes = [f"J48 {growing} {pruning}" for pruning in ("-C 0.5", "-C 0.01", "-C 0.3 -S")]
    assert_every_fit_shared(data, schemes, "shared tree")


@pytest.mark.parametrize("scheme", ["J48", "J48 -M 40", "RandomForest -I 2"])
def test_thousands_of_distinct_values(scheme):
    random = np.random.default_rng(1)
    values = random.normal(size=(4500, 3))
    values[:, 2] = (values[:, :2].sum(axis=1) + values[:, 2] / 2 > 0) * 1
    columns = (cw.Attribute("a"), cw.Attribute("b"), cw.Attribute("c", "nominal", ("no", "yes")))
    shortcut = "ranked tree" if "J48" in scheme else "ranked forest"
    assert_every_fit_shared(cw.Dataset(columns, values), [scheme], shortcut)


def test_long_ties_among_rows_that_lack_values():
    """The order that a sort leaves them in decides how their fractions of weight add up."""
    random = np.random.default_rng(1)
    values = random.normal(size=(5000, 4)).round()
    values[:, 3] = values.sum(axis=1) > 0
    values[:, :3][random.random((5000, 3)) < [0.1, 0.5, 1]] = np.nan
    columns = (*map(cw.Attribute, "abc"), cw.Attribute("class", "nominal", ("no", "yes")))
    assert_every_fit_shared(cw.Dataset(columns, values), ["RandomForest -I 3"], "ranked forest")


@pytest.mark.parametrize("scale", [5e-7, -1e-7, 0.1000005, 1e6 / 3, 1e8 + 5e-7])
def test_the_numbers_that_seed_a_tree_are_rounded_as_weka_writes_them(scale):
    iris = cw.load("iris")
    values = np.column_stack([(iris.X * 10 - 30).round() * scale, iris.y])
    data = cw.Dataset(iris.attributes, values)
    assert_every_fit_shared(data, ["RandomForest -I 20"], "ranked forest")


@pytest.mark.parametrize("data", ["soybean", "labor"])
def test_forests_on_real_data_with_missing_values(data):
    assert_every_fit_shared(data, ["RandomForest -I 5"], "ranked forest")


@pytest.mark.parametrize(
    ("scheme", "shortcut"), [("J48", "ranked tree"), ("RandomForest -I 3", "ranked forest")]
)
def test_the_models_hold_only_wekas_classes(any_size, scheme, shortcut, tmp_path):
    iris = cw.load("iris")
    fast, plain = fitted_both_ways(iris, scheme, shortcut)
    fast.save(tmp_path / "fast.model")
    assert b"classeval" not in (tmp_path / "fast.model").read_bytes()
    again = pickle.loads(pickle.dumps(fast))
    assert (str(again), again.size()) == (str(plain), plain.size())
    np.testing.assert_array_equal(again.probabilities(iris), plain.probabilities(iris))


def test_other_trees_and_forests_go_to_plain_weka(any_size):
    forests = [f"RandomForest -I 2 {option}" for option in ("-U", "-N 2", "-O", "-num-slots 2")]
    assert not assert_same_both_ways("iris", [*forests, "J48 -B", "J48 -L"], None).shortcuts
    assert not assert_same_both_ways("labor", ["J48"], None).shortcuts


def test_a_bag_without_a_class_fails_as_in_weka():
    iris = cw.load("iris")
    values = iris.values.copy()
    values[np.arange(150) % 25 > 0, 4] = np.nan
    results = assert_same_both_ways(
        cw.Dataset(iris.attributes, values), ["RandomForest -P 5"], None
    )
    assert results.trials[0].status == "failed"


def test_threads_do_not_spoil_the_dates_that_seed_a_tree():
    random = np.random.default_rng(1)
    dates = [cw.Attribute(f"day{index}", "date", date_format="yyyy-MM-dd") for index in range(30)]
    target = cw.Attribute("class", "nominal", ("no", "yes"))
    values = np.column_stack([random.integers(20_000, size=(12, 30)) * 864e5, np.arange(12) % 2])
    data = cw.Dataset((*dates, target), values)
    runs = [
        cw.compare(data, ["RandomForest -I 60"], 6, jobs=jobs, plain_weka=plain).results.trials[0]
        for jobs, plain in ((1, True), (4, True), (4, False))
    ]
    assert len({trial.predictions().probabilities.tobytes() for trial in runs}) == 1
