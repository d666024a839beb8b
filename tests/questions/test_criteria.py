"""Which criterion picks the best classifier."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from helpers import ROOT, cli
from scipy import stats

import classeval_weka as cw
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.questions.criteria.contests import Contest
from classeval_weka.questions.criteria.weight_fitting import WeightFitting
from classeval_weka.resampling.nested import NestedBootstrap, NestedFolds, OnTrainingParts
from classeval_weka.tuning.grid_parts import as_narrowed_grid

POOL = ["J48", "IBk", "NaiveBayes", "OneR"]
OUTER = cw.CrossValidation(2)
QUICK = {"inner_cv": 3, "inner_bootstrap": 4, "rough": True}


@pytest.fixture(scope="module")
def study():
    return cw.criteria(["iris", "labor"], POOL, OUTER, **QUICK)


def test_each_value_is_what_the_other_functions_give_for_the_training_part(study):
    data = cw.load("labor")
    split = list(OUTER.splits(data))[1]
    part, contest = data.take(split.train), study.contests[3]
    for place, scheme in enumerate(POOL):
        folds = cw.evaluate(part, scheme, 3)
        expected = {
            "cv": folds.score("accuracy"),
            "auc": folds.score("auc"),
            "training": cw.evaluate(part, scheme, cw.TrainingSet()).score("accuracy"),
            "bootstrap": cw.evaluate(part, scheme, cw.Bootstrap(4)).bootstrap.point632_plus,
            "mdmf": cw.mdmf(part, scheme, rough=True).scores[0],
        }
        assert {name: contest.values[name][place] for name in expected} == pytest.approx(expected)
        predicted = cw.fit(part, scheme).predict(data.take(split.test))
        assert contest.accuracy[place] == pytest.approx(np.mean(predicted == data.y[split.test]))


@pytest.mark.filterwarnings("ignore:An input array is constant")
def test_the_summary_follows_from_the_splits(study):
    found = json.loads(json.dumps(pickle.loads(pickle.dumps(study)).to_dict(), allow_nan=False))
    summaries = {row["criterion"]: row for row in found["criteria"]}
    regrets, correlations = [], []
    for split in found["splits"]:
        values, accuracy = np.array(split["values"]["mdmf"]), np.array(split["test_accuracy"])
        regrets.append(accuracy.max() - accuracy[values.argmax()])
        correlations.append(stats.spearmanr(values, accuracy.round(12)).statistic)
    assert summaries["mdmf"]["regret"] == pytest.approx(np.mean(regrets))
    by_data = np.nanmean(np.reshape(correlations, (2, 2)), axis=1)
    assert summaries["mdmf"]["rank_correlation"] == pytest.approx(by_data.mean())
    blind = [max(s["test_accuracy"]) - np.mean(s["test_accuracy"]) for s in found["splits"]]
    assert summaries["random"]["regret"] == pytest.approx(np.mean(blind))
    fits = {name: row["cost"]["fits"] for name, row in summaries.items()}
    assert [fits[name] for name in ("cv", "training", "bootstrap", "mdmf")] == [12, 4, 20, 4]
    assert all(summaries[name]["cost"]["cpu_seconds"] > 0 for name in ("cv", "mdmf"))
    assert (found["test"]["test"], len(study.to_frame())) == ("friedman", 4 * 8)


@pytest.mark.parametrize(
    "outer", [cw.CrossValidation(3), cw.Bootstrap(3), cw.GroupedFolds("outlook", 3)], ids=str
)
def test_no_criterion_sees_a_test_row(outer):
    data = cw.load("weather")
    splits, groups = list(outer.splits(data)), outer.groups(data)
    units = np.arange(len(data)) if groups is None else groups
    for design in (OnTrainingParts(outer), NestedFolds(outer, 3), NestedBootstrap(outer, 5)):
        inner = list(design.splits(data))
        assert {split.repeat for split in inner} == {1, 2, 3}
        for split in inner:
            assert {*split.train, *split.test} <= set(splits[split.repeat - 1].train)
            if not isinstance(design, OnTrainingParts):
                assert not set(units[split.train]) & set(units[split.test])


def contest(data, accuracy, simplicity, test_rows=(0,)):
    """Two learners, of which the first fits better."""
    parts = [Components(fit, 0, 0, s) for fit, s in zip((1.0, 0.9), simplicity, strict=True)]
    return Contest(data, 1, 1, 9, np.array(test_rows), "ab", np.array(accuracy), {}, {}, parts)


def test_learners_that_tie_count_by_their_mean():
    tied = contest("d", [0.9, 0.7], [0, 0])
    assert tied.regret(np.array([0.3, 0.1 + 0.2])) == pytest.approx(0.1)
    assert tied.regret(np.array([np.nan, 0.0])) == pytest.approx(0.2)
    assert np.isnan(tied.correlation(np.array([0.5, 0.5])))


def test_weights_are_fitted_without_the_rows_that_judge_them():
    fit_pays, simple_pays = contest("d", [0.9, 0.5], [4, 1]), contest("e", [0.5, 0.6], [4, 1])
    fitting = WeightFitting([fit_pays, simple_pays], cw.Weights())
    assert fitting.from_other_data(fit_pays) == cw.Weights()
    assert fitting.from_other_data(simple_pays).a2 < 0.1 / 3

    apart, overlapping = (replace(fit_pays, test_rows=np.array(rows)) for rows in ([1], [0, 2]))
    assert WeightFitting([fit_pays, apart], cw.Weights()).from_other_splits(fit_pays).a2 < 0.1 / 3
    assert WeightFitting([fit_pays, overlapping], cw.Weights()).from_other_splits(fit_pays) is None


def test_the_command_its_study_file_and_its_store_agree(tmp_path):
    saved, store = tmp_path / "s.toml", tmp_path / "s.sqlite"
    words = ["criteria", "weather", "-c", "ZeroR", "--grid", "knn k=1,3 weighting=equal", "--cv", 2]
    words += ["--inner-bootstrap", 3, "--rough", "--a2", 0.2, "--store", store]
    first = cli(*words, "--save-study", saved, "--json").json
    assert first["splits"][0]["learners"] == ["ZeroR", "IBk", "IBk -K 3"]
    assert (first["test"]["test"], first["weights"]["a2"]) == ("per-repeat-t", 0.2)
    again = cli("run", saved, "--json").json
    assert (again["criteria"], again["computed"]) == ([first], 0)
    assert cw.reopen(cw.open_results(store))[0].to_dict() == first
    command = cw.Study.from_file(saved).to_command()[1:]
    assert cli(*command, "--store", store, "--json").json == first
    shown = cli(*words, "--report", tmp_path / "r.html").out
    assert "MDMF, fitted on other splits" in shown
    assert "fitted on other data" not in shown


def test_a_learner_that_fails_leaves_the_pool_of_that_data_set():
    found = cw.criteria(
        ["weather", "contact-lenses"], ["J48", "OneR", "J48 -R -N 9"], 2, criterion="training"
    )
    assert [len(each.learners) for each in found.contests] == [2, 2, 3, 3]
    assert (found.test.test, found.to_dict()["failed"]) == ("wilcoxon", 2)


def test_the_kept_study_is_the_manuals_and_a_part_of_it_comes_out_again():
    folder = ROOT / "docs" / "studies"
    (kept,) = json.loads((folder / "criteria.json").read_text())["criteria"]
    manual = (ROOT / "docs" / "mdmf.md").read_text()
    for row in kept["criteria"]:
        assert f"| {100 * row['regret']:.2f} |" in manual
    whole = cw.Study.from_file(folder / "criteria.toml")
    part = replace(whole.questions[0], data="contact-lenses", criterion=("training", "mdmf"))
    (again,) = replace(whole, questions=part).run(store=None).answers
    splits = [split for split in kept["splits"] if split["data"] == "contact-lenses"]
    for fresh, split in zip(again.contests, splits, strict=True):
        assert fresh.accuracy == pytest.approx(split["test_accuracy"])
        assert fresh.values["mdmf"] == pytest.approx(split["values"]["mdmf"])


def test_a_narrowed_grid_is_part_of_the_whole():
    data = cw.load("iris")
    whole, part = (
        [c.scheme for c in as_narrowed_grid(text).configurations(data)]
        for text in ("bp", "bp epochs=500 depth=1")
    )
    assert part == [scheme for scheme in whole if " 500 " in scheme and "," not in scheme] != []


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("-c J48", "at least two different learners"),
        ("-c J48 -c IBk --train", "tested on other rows"),
        ("-c J48 -c IBk --criterion aic", "must be one of cv"),
        ("-c J48 -c IBk --criterion cv --a2 1", "--a2 has no effect"),
        ("-c J48 -c IBk --sample 3", "no effect without --grid"),
        ("-c IBk -c ZeroR --class petalwidth", "numeric class"),
    ],
)
def test_bad_input(words, complaint):
    ran = cli("criteria", "iris", *words.split())
    assert (ran.code, complaint in ran.err) == (2, True), ran.err
