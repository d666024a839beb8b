"""Tests keep their false-positive rate and intervals their coverage, or are refused."""

import pickle
import sqlite3
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from simulation import (
    DEFAULT_TESTS,
    KINDS,
    LEARNERS,
    SCENARIOS,
    SETTINGS,
    TEXTBOOK_INTERVALS,
    Neighbours,
    sample,
    simulate,
    simulate_across,
    simulate_curve,
    simulate_guessing,
    simulate_power,
    simulate_selection,
    with_groups,
)

import classeval_weka as cw
from classeval_weka.analysis.significance import paired
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.ranking import ranking
from classeval_weka.measures.thresholds import RATES, RATIOS
from classeval_weka.questions.sweep.selection_bias import corrected_best

RUNS = 25
"""Data sets for each design and scenario. The manual's tables have many more."""
MOST_ALARMS, LEAST_COVERAGE = 0.06, 0.92
RESAMPLED = {"per-repeat-t", "corrected-t", "paired-t", "bayesian"}
BY_ROWS = {"mcnemar", "delong"}
OF_ROC_AREAS = {"delong", "corrected-delong"}
ONCE = BY_ROWS | OF_ROC_AREAS
ACCEPTED = {
    "10-fold": RESAMPLED | ONCE,
    "10-fold, weights": RESAMPLED | OF_ROC_AREAS,
    "5 × 2-fold": RESAMPLED | {"5x2cv"},
    "One split": ONCE,
    "10 hold-outs": RESAMPLED,
    "Test set": ONCE,
    "Bootstrap": set(),
    "Groups, 10-fold": RESAMPLED,
    "Groups, 5 × 2-fold": RESAMPLED | {"5x2cv"},
    "Time order": RESAMPLED | ONCE,
}
GROUPED = cw.GroupedFolds("group", 10)


def most_errors(runs):
    """The rate that a true one of 5 % stays within 999 times in 1,000."""
    return stats.binom.ppf(0.999, runs, 0.05) / runs + 1e-9


def pooled(design, scenarios, runs=RUNS, **more):
    """The alarms and the coverage of several scenarios together, each on data sets of its own."""
    alarms, coverage = defaultdict(list), defaultdict(list)
    for place, (kind, problem) in enumerate(scenarios):
        found = simulate(SETTINGS[design], runs, kind, problem=problem, first=place * runs, **more)
        for ours, theirs in zip((alarms, coverage), found, strict=True):
            for name, each in theirs.items():
                ours[name] += each
    return alarms, coverage


def broken_promises(alarms, coverage):
    rates = {name: np.mean(each) for name, each in alarms.items()}
    shares = {name: np.mean(each) for name, each in coverage.items()}
    return {name: rate for name, rate in rates.items() if rate > MOST_ALARMS} | {
        name: share for name, share in shares.items() if share < LEAST_COVERAGE
    }


@pytest.mark.parametrize("design", SETTINGS)
@pytest.mark.slow
def test_every_default_keeps_its_promise(design):
    has_rule = SETTINGS[design].threshold != 0.5
    scenarios = [s for s in SCENARIOS if not (has_rule and s[1] == "numbers")]
    alarms, coverage = pooled(design, scenarios, others=False)
    assert bool(alarms) == (design != "Bootstrap")
    assert {"estimate", *RATES, *RATIOS} <= set(coverage)
    assert ("roc" in coverage) == (design != "Leave-one-out")
    # So few runs tell a rate to two or three points, so what one method gives is judged together.
    tests = {"default": [mark for name in DEFAULT_TESTS for mark in alarms[name]] or [False]}
    methods = defaultdict(list)
    for name in set(coverage) - set(TEXTBOOK_INTERVALS):
        methods[name.split()[0].removesuffix("_positive").removesuffix("_negative")] += coverage[
            name
        ]
    assert broken_promises(tests, methods) == {}


@pytest.mark.slow
def test_the_roc_areas_interval_holds_where_few_groups_have_the_rare_class():
    _, coverage = pooled("Groups, 10-fold", [("neighbours", "rare")], 100, others=False)
    assert np.mean(coverage["roc"]) >= LEAST_COVERAGE


@pytest.mark.slow
def test_the_same_check_fails_the_experimenters_test_and_the_textbooks_intervals():
    alarms, coverage = pooled("10 × 10-fold", [("stump", "even")], 60, others=True)
    broken = broken_promises(alarms, coverage)
    assert {"corrected-t", "paired-t", *TEXTBOOK_INTERVALS} <= set(broken)
    assert "estimate" not in broken


@pytest.mark.slow
def test_the_default_has_the_power_of_one_10_fold_run():
    default, once = simulate_power(60)
    assert default >= once > 0.2


@pytest.mark.parametrize("design", ["10-fold", "One split"])
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_on_noise_hardly_a_learner_is_said_to_beat_guessing(design, kind):
    assert np.mean(simulate_guessing(SETTINGS[design], 50, kind)) <= MOST_ALARMS


@pytest.mark.parametrize("curve", ["learning", "class-noise"])
@pytest.mark.slow
def test_the_band_of_a_curve_holds(curve):
    assert np.mean(simulate_curve(curve, 50)) >= LEAST_COVERAGE


@pytest.mark.parametrize("design", ACCEPTED)
def test_a_test_is_made_only_on_a_design_that_it_fits(design):
    alarms, _ = simulate(SETTINGS[design], 1)
    assert set(alarms) - set(DEFAULT_TESTS) == ACCEPTED[design]


@pytest.mark.slow
def test_rows_that_are_alike_are_covered_where_independent_ones_would_not_be():
    unaware = replace(SETTINGS["10-fold"], alike=True)
    _, over_rows = simulate(unaware, 40, others=False, signal=0)
    assert np.mean(over_rows["wilson"]) < LEAST_COVERAGE
    for design in ("Groups, 10-fold", "Time order, rows alike"):
        _, aware = simulate(SETTINGS[design], 40, others=False, signal=0)
        assert np.mean(aware["estimate"] + aware["roc"]) >= LEAST_COVERAGE


@pytest.mark.parametrize("schemes", [2, 4])
def test_tests_across_data_sets_keep_their_level(schemes):
    assert max(simulate_across(RUNS // 2, schemes).values()) <= most_errors(RUNS // 2)


@pytest.mark.parametrize("stat", sorted(BY_ROWS))
def test_tests_of_rows_refuse_groups_even_in_a_store_of_the_first_release(stat, tmp_path):
    data, store = with_groups(sample(1, alike=True)), tmp_path / "groups.sqlite"
    with pytest.raises(cw.UsageError, match=r"independent rows.*per-repeat-t"):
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
        unnamed = cw.evaluate(rows, "NaiveBayes", cw.TrainingSet(), measures=["sensitivity"])
        assert unnamed.to_dict()["positive"] == "recurrence-events"
        assert unnamed.to_dict()["measures"]["sensitivity"] == found.score("sensitivity")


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
def test_the_scale_of_the_weights_does_not_move_the_roc_interval(weights, groups):
    small, large = (ranking(scored(1, weights * scale), 1) for scale in (0.01, 100))
    assert 10 < small.independent_rows(groups=groups) < 120
    assert large.independent_rows(groups=groups) == pytest.approx(small.independent_rows(1, groups))


def test_copies_within_a_group_bring_no_evidence():
    once, groups = ranking(scored(1), 1), np.arange(60)
    copied = ranking(scored(1).take(groups.repeat(7)), 1).independent_rows(1, groups.repeat(7))
    by_delong = once.roc_area * (1 - once.roc_area) / once.delong_error(once.influences) ** 2
    rarer = min(np.count_nonzero(side) for side in (once.is_positive, ~once.is_positive))
    few_groups = (stats.norm.ppf(0.975) / stats.t.ppf(0.975, rarer - 1)) ** 2
    assert copied == pytest.approx(by_delong * few_groups, rel=0.05)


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
    over = evaluation.over_splits()
    reach = stats.t.ppf(0.975, 4) * over["sd"] * np.sqrt((1 / 5 + 1 / 4) * 1.25)
    expected = pytest.approx([100 * (over["mean"] - reach), 100 * (over["mean"] + reach)])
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
