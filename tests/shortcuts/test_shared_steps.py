"""Steps that run once for each split leave every classifier behind them what WEKA leaves it."""

from dataclasses import replace

import numpy as np
import pytest
from both_ways import assert_every_fit_shared, assert_same_both_ways, half_the_examples, tables
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.shortcuts import selection
from classeval_weka.shortcuts.forest import RankedForest

STEPS = [
    ["Standardize"],
    ["ReplaceMissingValues", "unsupervised.attribute.NominalToBinary", "Normalize"],
    ["supervised.attribute.Discretize"],
    ["unsupervised.instance.Resample -Z 80"],
    ["RandomSubset -N 1"],
    ["ClassBalancer"],
    ["NonSparseToSparse"],
]
CLASSIFIERS = ["IBk", "IBk -K 3 -I", "NaiveBayes", "REPTree", "RandomForest -I 2", "J48"]


def behind(steps, classifiers):
    return [cw.WekaLearner(scheme).with_steps(steps).name for scheme in classifiers]


@half_the_examples
@given(tables(most_rows=60), st.sampled_from(STEPS))
def test_classifiers_behind_steps(data, steps):
    assert_every_fit_shared(data, behind(steps, CLASSIFIERS), "shared steps")


@pytest.mark.parametrize("steps", [*STEPS, ["AttributeSelection"]], ids=lambda steps: steps[0])
def test_each_kind_of_step_on_real_data(steps):
    assert_every_fit_shared("labor", behind(steps, ["IBk", "RandomTree"]), "shared steps")


def test_the_classifiers_take_their_own_shortcuts_after_one_self_check(monkeypatch):
    monkeypatch.setattr(selection, "_verdicts", {})
    classifiers = ["IBk", "SMO -C 1", "SMO -C 2", "MultilayerPerceptron -N 3", "RandomForest -I 2"]
    results = assert_same_both_ways("iris", behind(["Standardize"], classifiers), "shared steps")
    taken = {"shared neighbours", "flat solver", "flat network", "ranked forest", "shared steps"}
    assert set(results.shortcuts) == taken
    assert len(selection._verdicts) == len(taken)


def test_one_classifier_keeps_its_shortcut_behind_steps():
    assert_every_fit_shared("iris", behind(["Center"], ["IBk"]), "shared neighbours")
    assert not assert_same_both_ways("iris", behind(["Center"], ["OneR"]), None).shortcuts


def test_what_a_selection_kept_is_recorded():
    schemes = behind(["AttributeSelection"], ["J48", "OneR"])
    for trial in assert_same_both_ways("iris", schemes, "shared steps"):
        assert all("petalwidth" in chosen["attributes"] for chosen in trial.chosen)


def test_words_are_counted_once():
    random = np.random.default_rng(1)
    texts = tuple(" ".join(random.choice(list("abcdefghij"), 4 + i % 2)) for i in range(40))
    columns = (cw.Attribute("text", "string", texts), cw.Attribute("class", "nominal", ("x", "y")))
    data = cw.Dataset(columns, np.column_stack([np.arange(40), np.arange(40) % 2]).astype(float))
    schemes = behind(["StringToWordVector"], ["NaiveBayesMultinomial", "SMO", "RandomTree"])
    assert_every_fit_shared(data, schemes, "shared steps")


def test_classifiers_that_weka_treats_in_another_way():
    """Rows are resampled for OneR, attributes for J48, and LogitBoost predicts in batches."""
    iris = cw.load("iris")
    weighted = replace(iris, weights=np.arange(150) % 3 + 0.5)
    heavy = replace(iris, attributes=(replace(iris.attributes[0], weight=3), *iris.attributes[1:]))
    schemes = behind(["Center"], ["OneR", "LogitBoost -I 2", "NaiveBayes", "J48", "KStar"])
    for data in (weighted, heavy):
        assert_same_both_ways(data, schemes, "shared steps")


def test_a_classifier_that_fails_behind_steps_fails_alone():
    schemes = behind(["Center"], ["J48", "NaiveBayesMultinomial", "IBk"])
    results = assert_same_both_ways("iris", schemes, "shared steps")
    assert [trial.status for trial in results] == ["ok", "failed", "ok"]


def test_a_step_that_drops_test_rows_is_left_to_weka():
    schemes = behind(["RemoveWithValues -C 1 -S 5"], ["J48", "IBk"])
    assert not assert_same_both_ways("iris", schemes, None).shortcuts


@pytest.mark.parametrize(
    ("keywords", "forests"), [({}, 6), ({"plain_weka": True}, 0), ({"measure": "train_seconds"}, 0)]
)
def test_a_tuned_learner_takes_shortcuts_up_to_its_last_fit(monkeypatch, keywords, forests):
    learner = cw.TunedLearner(cw.Grid.over("RandomForest", {"I": "1,3"}), folds=2)
    sizes, train, test_all = [], RankedForest.train, RankedForest.test_all

    def counting(self, scheme, data, rows):
        sizes.append(len(rows))
        return train(self, scheme, data, rows)

    def counting_tests(self, schemes, data, split):
        sizes.append(len(split.train))
        return test_all(self, schemes, data, split)

    monkeypatch.setattr(RankedForest, "train", counting)
    monkeypatch.setattr(RankedForest, "test_all", counting_tests)
    monkeypatch.setattr(selection.Shortcuts, "_passes", lambda *arguments: True)
    cw.compare("iris", [learner], cw.CrossValidation(2), **keywords)
    assert (len(sizes), sizes.count(75)) == (forests, forests // 3)
