"""Tests keep their false-positive rate and intervals their coverage, or are refused."""

import pickle
import sqlite3
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from simulation import (
    LEARNERS,
    SETTINGS,
    Neighbours,
    sample,
    simulate,
    simulate_across,
    simulate_selection,
    with_groups,
)

import classeval_weka as cw
from classeval_weka.analysis.comparison import paired
from classeval_weka.analysis.sweeps.selection_bias import corrected_best
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.ranking import ranking

RUNS = 40
RESAMPLED = {"corrected-t", "paired-t", "bayesian"}
BY_ROWS = {"mcnemar", "delong"}
ACCEPTED = {
    "10-fold": RESAMPLED | BY_ROWS,
    "10-fold, weights": RESAMPLED | {"delong"},
    "5 × 2-fold": RESAMPLED | {"5x2cv"},
    "One split": BY_ROWS,
    "10 hold-outs": RESAMPLED,
    "Test set": BY_ROWS,
    "Bootstrap": set(),
    "Groups, 10-fold": RESAMPLED,
    "Groups, 5 × 2-fold": RESAMPLED | {"5x2cv"},
    "Time order": RESAMPLED | BY_ROWS,
}
BLIND_TO_OVERLAP = {"paired-t", "5x2cv", "wilson", "normal", "roc"} | BY_ROWS
"""These take no account of training sets that overlap, and the manual gives their real rates."""
GROUPED = cw.GroupedFolds("group", 10)


def most_errors(runs):
    """The rate that a true one of 5 % stays within 999 times in 1,000."""
    return stats.binom.ppf(0.999, runs, 0.05) / runs + 1e-9


@pytest.mark.parametrize("design", ACCEPTED)
def test_errors_are_about_as_rare_as_promised(design):
    alarms, coverage = simulate(SETTINGS[design], RUNS)
    assert set(alarms) == ACCEPTED[design]
    errors = alarms | {name: 1 - share for name, share in coverage.items()}
    too_many = {name for name, rate in errors.items() if rate > most_errors(RUNS)}
    assert too_many <= (set() if design in ("One split", "Test set") else BLIND_TO_OVERLAP)


def test_groups_without_signal_are_covered_where_rows_would_not_be():
    _, over_groups = simulate(SETTINGS["Groups, 10-fold"], RUNS, signal=0)
    _, over_rows = simulate(SETTINGS["Time order, rows alike"], RUNS, signal=0)
    assert min(over_groups.values()) >= 0.8
    assert over_rows["wilson"] < 0.8


@pytest.mark.parametrize("schemes", [2, 4])
def test_tests_across_data_sets_keep_their_level(schemes):
    assert max(simulate_across(RUNS // 2, schemes).values()) <= most_errors(RUNS // 2)


@pytest.mark.parametrize("stat", sorted(BY_ROWS))
def test_tests_of_rows_refuse_groups_even_in_a_store_of_the_first_release(stat, tmp_path):
    data, store = with_groups(sample(1, alike=True)), tmp_path / "groups.sqlite"
    with pytest.raises(cw.UsageError, match=r"independent rows.*corrected-t"):
        cw.compare(data, LEARNERS, GROUPED, stat=stat)
    cw.compare(data, LEARNERS, GROUPED, store=store)
    database = sqlite3.connect(store)
    database.execute("UPDATE trials SET about = json_remove(about, '$.is_grouped')")
    database.commit()
    database.close()
    measure = "auc" if stat == "delong" else "accuracy"
    with pytest.raises(cw.UsageError, match="independent rows"):
        cw.compare(cw.open_results(store), stat=stat, measure=measure)


@pytest.mark.parametrize("stat", sorted(BY_ROWS))
def test_tests_of_rows_warn_under_cross_validation(stat):
    with pytest.warns(cw.Note, match="made for one test set"):
        cw.compare(sample(1), LEARNERS, 3, stat=stat)


@pytest.mark.parametrize("keyword", [{"threshold": 0}, {"jobs": 2}, {"resampling": 5}])
def test_existing_results_refuse_a_keyword_that_they_cannot_use(keyword):
    with pytest.raises(cw.UsageError, match="would have no effect"):
        cw.compare(cw.compare(sample(1), LEARNERS, 2).results, **keyword)


def test_the_positive_class_is_named_and_does_not_follow_the_order_of_the_rows():
    frame = cw.load("breast-cancer").to_frame().astype(object)
    for label in ("recurrence-events", "no-recurrence-events"):
        rows = frame.sort_values("Class", ascending=label.startswith("no"))
        found = cw.evaluate(rows, "NaiveBayes", cw.TrainingSet(), positive="recurrence-events")
        assert found.data.labels[0] == label
        assert found.score("sensitivity") == found.score("recall:recurrence-events") < 0.6
    with pytest.warns(cw.Note, match="'no-recurrence-events', the first label.*commoner"):
        found = cw.evaluate(rows, "NaiveBayes", 2, measures=["sensitivity"])
    assert found.to_dict()["positive"] == "no-recurrence-events"


def test_a_test_of_rows_in_time_order_says_what_it_assumes():
    with pytest.warns(cw.Note, match="close in time"):
        cw.compare(sample(1), LEARNERS, cw.TimeOrderedFolds(3), stat="mcnemar")


def test_the_bias_correction_removes_more_when_it_keeps_groups_whole():
    best, by_rows, by_groups = simulate_selection(8)
    assert by_groups + 0.02 < by_rows < best


def test_the_bias_correction_works_for_a_measure_that_ignores_weights():
    own = cw.Measure(name="hits", function=lambda p: np.mean(p.actual == p.predicted))
    learners = [Neighbours([column], k) for column in range(4) for k in (1, 3)]
    trials = cw.compare(sample(2, signal=0), learners, cw.CrossValidation(2)).results.trials
    expected = corrected_best(trials, replace(cw.measure("accuracy"), counts_hits=False))
    assert corrected_best(trials, own) == pytest.approx(expected)


def scored(seed, weights=1.0, rows=60):
    actual = np.arange(rows) % 2.0
    second = stats.norm.cdf(actual + np.random.default_rng(seed).normal(size=rows)).round(1)
    matrix = np.column_stack([1 - second, second])
    return Predictions(("a", "b"), np.arange(rows), actual, np.ones(rows) * weights, matrix, matrix)


@pytest.mark.parametrize("weights", [1.0, np.random.default_rng(1).random(60)])
@pytest.mark.parametrize("groups", [None, np.arange(60) // 3])
def test_the_scale_of_the_weights_does_not_move_delongs_interval(weights, groups):
    small, large = (ranking(scored(1, weights * scale), 1) for scale in (0.01, 100))
    low, high = small.roc_interval(groups=groups)
    assert high - low > 0.1
    assert large.roc_interval(groups=groups) == pytest.approx((low, high))


def test_copies_within_a_group_bring_no_evidence():
    once, groups = scored(1), np.arange(60)
    copied = ranking(once.take(groups.repeat(7)), 1).roc_interval(groups=groups.repeat(7))
    assert copied == pytest.approx(ranking(once, 1).roc_interval(), abs=0.005)


def test_delongs_test_by_its_definition():
    pair = scored(1), scored(2)
    scores = [(p.probabilities[p.actual == 1, 1], p.probabilities[p.actual == 0, 1]) for p in pair]
    beats = np.array([np.heaviside(np.subtract.outer(*sides), 0.5) for sides in scores])
    covariance = sum(np.cov(beats.mean(axis=axis)) / 30 for axis in (1, 2))
    contrast = np.array([-1, 1])
    z = contrast @ beats.mean(axis=(1, 2)) / np.sqrt(contrast @ covariance @ contrast)
    verdict = paired.delong(*(ranking(p, 1) for p in pair))
    assert (verdict.statistic, verdict.p) == pytest.approx((z, 2 * stats.norm.sf(abs(z))))
    assert paired.delong(ranking(pair[0], 1), ranking(pair[0], 1)).p == 1


def test_delongs_test_finds_a_better_ranking_and_says_what_it_needs():
    data = sample(1, signal=np.array([2, 2, 0, 0]))
    (test,) = cw.compare(data, LEARNERS, cw.PercentageSplit(50), stat="delong").tests
    assert test.mark == "*"
    assert test.verdict.areas == pytest.approx((test.baseline.mean, test.challenger.mean))
    with pytest.raises(cw.UsageError, match="one prediction of each test row"):
        cw.compare(data, LEARNERS, cw.CrossValidation(2, repeats=2), stat="delong")
    with pytest.raises(cw.UsageError, match="auc:LABEL"):
        cw.compare("iris", LEARNERS, stat="delong")


def test_the_interval_of_a_users_own_measure_is_not_clipped():
    own = cw.Measure(name="percent", function=lambda p: 100 * p.correct / p.total)
    data, folds = sample(1), cw.CrossValidation(5)
    evaluation = cw.evaluate(data, LEARNERS[0], folds)
    expected = pytest.approx(100 * np.array(evaluation.over_splits()["interval"]))
    assert evaluation.over_splits(own)["interval"] == expected
    compared = cw.compare(data, LEARNERS, folds, measure=own)
    assert compared.to_dict()["scores"][0]["interval"] == expected
    last = (
        cw.curve(data, LEARNERS[:1], resampling=folds, points=[1.0], measure=own)
        .lines[0]
        .points[-1]
    )
    assert [last.low, last.high] == expected


def test_built_in_measures_pickle():
    predictions = scored(1)
    made = [cw.measure("recall:b"), cw.measure("cost", matrix="[0 1; 5 0]")]
    made += [cw.measure(name, positive="b") for name in cw.measures.catalogue.MEASURES]
    for measure in made:
        copy = pickle.loads(pickle.dumps(measure))
        assert copy == measure
        if measure.function:
            assert copy.function(predictions) == measure.function(predictions)
