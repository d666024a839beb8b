"""A score means what its name says: its class, its undefined splits, and what it can judge."""

import numpy as np
import pytest
from helpers import FIXTURES, cli, data_path, labelled
from hypothesis import given
from hypothesis import strategies as st
from simulation import LEARNERS, Neighbours, sample
from sklearn import metrics
from sklearn.svm import LinearSVC

import classeval_weka as cw

DIABETES, RARE = data_path("diabetes"), "recurrence-events"
SHY = Neighbours([0], k=25)
"""On a rare class it calls that class in some folds only."""


def conclusion(result):
    return " ".join(result.document().conclusion)


def by_scikit_learn(trial, function, **options):
    parts = [record.predictions for record in trial.records()]
    return np.array([function(part.actual, part.predicted, **options) for part in parts])


def test_a_split_that_the_learner_leaves_undefined_is_no_skill():
    data = sample(1, problem="rare")
    found = cw.compare(data, [SHY, LEARNERS[0]], 10, measure="mcc")
    score = found.table[data.name][0]
    assert 0 < score.without_skill < 10
    assert score.folds == pytest.approx(by_scikit_learn(score.trial, metrics.matthews_corrcoef))
    theirs = cw.compare(found.results, measure="mcc", stat="corrected-t").table[data.name][0]
    assert theirs.mean == found.to_dict()["scores"][0]["experimenter_mean"] > score.mean
    (point,) = cw.curve(data, SHY, points=[1], measure="mcc").lines[0].points
    assert point.mean == pytest.approx(score.mean)


@given(st.integers(0, 999), st.sampled_from(["precision", "f_measure"]))
def test_a_label_that_is_never_called_spoils_only_its_share_of_an_average(seed, name):
    random = np.random.default_rng(seed)
    actual, called = np.arange(30) % 3.0, np.eye(3)[random.integers(2, size=30)]
    entries = cw.Predictions(tuple("abc"), np.arange(30), actual, np.ones(30), called, called)
    oracle = metrics.precision_score if name == "precision" else metrics.f1_score
    expected = oracle(actual, entries.predicted, average="weighted", zero_division=0)
    assert np.isnan(cw.measure(name).function(entries))
    assert cw.measure(name).score(entries) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["mcc", "kappa", "balanced_accuracy", "auc", "precision:b"])
def test_a_split_that_the_data_leaves_undefined_is_left_out_for_all_and_counted(name):
    y = (np.arange(60) < 6).astype(float)
    data = labelled(np.random.default_rng(1).normal(size=(60, 2)) + y[:, None], y)
    found = cw.compare(data, [Neighbours([0], 1), Neighbours([1], 30)], 10, measure=name)
    assert [(s["splits"], s["left_out"]) for s in found.to_dict()["scores"]] == [(6, 4)] * 2
    assert "4 of 10 splits" in found.document().tables[0].caption
    assert found.guesses[data.name].score == (0.5 if name in ("auc", "balanced_accuracy") else 0)


def test_an_own_measure_that_the_learner_leaves_undefined_counts_as_its_worst():
    def precision(entries):
        called = entries.predicted == 1
        return entries.actual[called].mean() if called.any() else np.nan

    own = cw.Measure(name="own", function=precision, range=(0, 1))
    found = cw.compare(sample(1, problem="rare"), SHY, 10, measure=own)
    built_in = cw.compare(found.results, measure="precision:b")
    assert next(iter(found.table.values()))[0].without_skill > 0
    assert found.to_frame()["mean"].tolist() == built_in.to_frame()["mean"].tolist()


def test_sweeps_and_tuning_count_a_learner_that_never_calls_the_class():
    (row,) = cw.sweep("breast-cancer", cw.Grid.of(["ZeroR", "NaiveBayes"]), 3, measure="mcc").rows
    assert row.scores[0] == 0
    assert row.metrics.p1 == pytest.approx(row.scores[1] / 2)
    tuned = cw.TunedLearner(["ZeroR", "ZeroR -batch-size 1"], measure="mcc")
    assert cw.fit("breast-cancer", tuned).chosen["inner_score"] == 0


def test_rows_that_are_left_out_one_by_one_are_scored_in_parts():
    found = cw.compare(sample(1), LEARNERS, cw.LeaveOneOut(), measure="auc")
    for score in next(iter(found.table.values())):
        assert score.mean == pytest.approx(score.trial.score("auc"), abs=0.05)


@pytest.fixture(scope="module")
def by_area():
    return cw.compare([DIABETES, "labor"], ["Logistic", "SMO", "SMO -M"], 10, measure="auc")


def test_bare_labels_keep_wekas_figure_and_get_no_mark_or_rank(by_area):
    figures = by_area.to_dict()
    assert [score["ranked"] for score in figures["scores"][:3]] == [True, False, True]
    assert figures["scores"][1]["mean"] == pytest.approx(0.72, abs=0.005)
    assert (figures["tests"][0]["mark"], figures["tests"][0]["experimenter_mark"]) == ("", "*")
    assert list(by_area.across.ranks) == ["Logistic", "SMO -M"]
    assert "SMO -M (buildCalibrationModels) gives them" in conclusion(by_area)
    assert cw.compare(by_area.results, stat="corrected-t").tests[0].mark == "*"
    assert all(
        s["ranked"] for s in cw.compare(by_area.results, measure="kappa").to_dict()["scores"]
    )


@pytest.mark.parametrize(
    ("learner", "is_bare"),
    [
        ("FilteredClassifier -F Standardize -W SMO", True),
        ("OneR", True),
        ("RandomTree", True),
        ("IBk", True),
        (LinearSVC(), True),
        ("Bagging -I 5 -W SMO", False),
        ("IBk -K 5", False),
        ("DecisionStump", False),
        ("J48", False),
        ("ZeroR", False),
    ],
    ids=str,
)
def test_which_learners_give_no_probabilities(learner, is_bare):
    assert (cw.evaluate("iris", learner, 3).trial.bare_labels is not None) == is_bare


def test_no_tuning_choice_is_drawn_from_bare_labels():
    with pytest.warns(cw.Note, match="tuned by accuracy.*SMO -M"):
        tuned = cw.TunedLearner(cw.Grid.over("SMO", {"C": [0.1, 1]}), measure="auc")
    assert "accuracy" in tuned.name
    mixed = cw.TunedLearner(["SMO", "ZeroR"], measure="auc")
    assert cw.fit("labor", mixed).chosen["winner"] == "ZeroR"
    swept = cw.sweep("labor", cw.Grid.over("SMO", {"C": [0.1, 1]}), 3, measure="auc")
    assert swept.to_dict()["rows"][0]["best"] is None
    assert "SMO -M" in conclusion(swept)


@pytest.mark.parametrize("name", ["recall", "precision", "f_measure", "prc_area", "auc"])
def test_a_measure_by_class_follows_the_positive_class_or_says_that_it_averages(name):
    label = "Iris-versicolor"
    named = cw.evaluate("iris", "NaiveBayes", 3, positive=label)
    assert named.score(name) == named.score(f"{name}:{label}")
    compared = cw.compare(named.results, measure=name)
    assert compared.measure_title == f"{name} of {label}"
    assert compared.to_frame()["mean"][0] == pytest.approx(
        named.trial.fold_scores(f"{name}:{label}").mean()
    )
    plain = cw.compare("iris", "NaiveBayes", 3, measure=name)
    assert plain.measure_title == f"weighted average {name}"
    assert plain.to_frame()["mean"][0] != compared.to_frame()["mean"][0]


def test_zero_r_has_no_recall_of_a_class_that_it_never_calls():
    words = [FIXTURES / "faults" / "positive-f-a.csv", "-c", "ZeroR", "--measure", "recall"]
    assert cli("evaluate", *words, "--positive", "ill", "--json").json["measures"] == {"recall": 0}
    assert "weighted average recall" in cli("evaluate", *words).out


def test_the_positive_class_is_each_data_sets_rarer_one_also_from_a_store(tmp_path):
    store = tmp_path / "s.sqlite"
    found = cw.compare([DIABETES, "labor"], "ZeroR", 2, measure="sensitivity", store=store)
    for comparison in (found, cw.compare(store)):
        scores = comparison.to_dict()["scores"]
        assert [(s["positive"], s["mean"]) for s in scores] == [("tested_positive", 0), ("bad", 0)]
    assert cw.fit("breast-cancer", "NaiveBayes", threshold=0.2).cutoff.positive == RARE


def test_a_threshold_on_a_model_without_rows_needs_its_label():
    with pytest.raises(cw.UsageError, match="name it with `positive`"):
        cw.evaluate("labor", cw.fit("labor", "NaiveBayes"), threshold=0.2)
