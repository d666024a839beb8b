"""What a result ends on: always guessing, one interval, the threshold, and filters that leak."""

import re

import numpy as np
import pytest
from helpers import FIXTURES, cli, data_path, labelled
from matplotlib.figure import Figure
from simulation import LEARNERS, sample

import classeval_weka as cw

GLASS, DIABETES = data_path("glass"), data_path("diabetes")
DISCRETIZE = "weka.filters.supervised.attribute.Discretize"


def conclusion(result):
    return " ".join(result.document().conclusion)


@pytest.mark.parametrize("data", ["breast-cancer", "iris", data_path("cpu")])
@pytest.mark.parametrize("design", [cw.CrossValidation(7), cw.PercentageSplit(), cw.Bootstrap(3)])
def test_the_baseline_is_wekas_zero_r_on_the_same_splits(data, design):
    ((name, value),) = cw.evaluate(data, "DecisionStump", design).to_dict()["baseline"].items()
    assert value == pytest.approx(cw.evaluate(data, "ZeroR", design).score(name), rel=1e-12)


@pytest.mark.parametrize(
    "ask",
    [
        lambda data: cw.evaluate(data, "J48"),
        lambda data: cw.compare(data, ["J48", "OneR"], 10),
        lambda data: cw.curve(data, "J48", points=[0.5, 1]),
        lambda data: cw.attribute_importance(data, "J48"),
    ],
)
def test_every_conclusion_says_how_the_learner_stands_against_guessing(ask):
    assert re.search(
        r"guessing \(ZeroR\) gives (33\.33|0\.3333).* beats? that", conclusion(ask("iris"))
    )
    assert "not shown to beat that" in conclusion(ask("weather"))


def test_a_sweep_says_when_nothing_beats_guessing():
    grid = cw.Grid.of(LEARNERS)
    assert "the best is not shown to beat that" in conclusion(
        cw.sweep(sample(1, signal=0, problem="rare"), grid)
    )
    assert "the best beats that" in conclusion(cw.sweep(sample(1), grid))


def test_leaving_one_out_does_not_make_guessing_easy_to_beat():
    noise = labelled(np.random.default_rng(1).normal(size=(120, 4)), np.arange(120) % 2)
    found = cw.evaluate(noise, LEARNERS[0], cw.LeaveOneOut())
    assert (found.guess.score, found.guess.fixed_score) == (0, 0.5)
    assert "not shown to beat" in conclusion(found)


def test_each_figure_has_one_interval_and_the_thesiss_is_a_detail():
    words = ["evaluate", DIABETES, "-c", "NaiveBayes"]
    figures, text = cli(*words, "--json").json, cli(*words).out
    assert figures["over_splits"]["interval"] == figures["estimate"]["interval"]
    given = [figures["estimate"]["interval"], figures["per_class"][1]["roc_interval"]]
    assert re.findall(r"0\.\d{4} to 0\.\d{4}", text) == [f"{a:.4f} to {b:.4f}" for a, b in given]
    assert "0.2069 to 0.2671" in cli(*words, "--details").out


def test_a_perfect_score_still_has_an_interval_and_the_training_set_has_none():
    data = sample(1, signal=20)
    found = cw.evaluate(data, LEARNERS[0]).to_dict()
    assert found["accuracy"] == 1
    assert 0.9 < found["estimate"]["interval"][0] < 0.97
    assert 0.8 < found["per_class"][0]["roc_interval"][0] < 0.99
    trained = cw.evaluate(data, LEARNERS[0], cw.TrainingSet())
    assert trained.to_dict()["estimate"]["interval"] == [None, None]
    assert any("There is no interval" in table.caption for table in trained.document().tables)


def test_the_conclusion_and_the_picture_follow_the_threshold():
    found = cw.evaluate("breast-cancer", "NaiveBayes", threshold=0.2)
    decision = found.decision
    assert f"classifies {100 * (decision.tp + decision.tn) / 286:.2f} %" in conclusion(found)
    assert f"{100 * found.accuracy:.2f}" not in conclusion(found)
    drawn = cw.plots.confusion(found, ax=Figure().add_subplot()).texts
    cells = [decision.tn, decision.fp, decision.fn, decision.tp]
    assert [float(text.get_text()) for text in drawn] == cells


def test_a_filter_that_learns_from_the_class_is_concluded_from_inside_the_folds(tmp_path):
    store = tmp_path / "s.sqlite"
    found = cw.evaluate(GLASS, "NaiveBayes", filters=[DISCRETIZE], store=store)
    (reopened,) = cw.reopen(cw.open_results(store))
    for each in (found, reopened):
        figures = each.to_dict()
        assert (figures["correct"], figures["inside_folds"]["correct"]) == (159, 151)
        assert figures["estimate"]["value"] == figures["inside_folds"]["accuracy"] == 151 / 214
        assert conclusion(each).startswith("NaiveBayes classifies 70.56 %")
        assert "lets Discretize see the test rows, and gives 74.30 %" in conclusion(each)


@pytest.mark.parametrize(
    "leaking", [DISCRETIZE, "weka.filters.unsupervised.instance.Resample -Z 300"]
)
def test_tests_sweeps_and_curves_have_such_a_filter_inside_the_folds(leaking):
    first = "Remove -R 1"
    ways = [{"filters": [first, leaking]}, {"filters": [first], "steps": [leaking]}]
    asked = [
        lambda way: cw.compare(GLASS, ["IBk", "OneR"], 3, **way).to_frame()["mean"].tolist(),
        lambda way: cw.sweep(GLASS, cw.Grid.over("IBk", {"K": [1, 3]}), 3, **way).rows[0].scores,
        lambda way: cw.curve(GLASS, "IBk", 3, points=[1], **way).to_frame()["mean"].tolist(),
        lambda way: cw.fit(GLASS, "IBk K=1,3", **way).chosen["inner_score"],
    ]
    for ask in asked:
        assert ask(ways[0]) == pytest.approx(ask(ways[1]))


def test_one_data_set_of_a_comparison_may_have_such_a_filter(tmp_path):
    data = [cw.Source(GLASS, filters=(DISCRETIZE,)), "iris"]
    found = cw.compare(data, ["NaiveBayes", "OneR"], 10)
    assert found.table["glass"][0].trial.score("accuracy") == 151 / 214
    cw.write_paper(found, tmp_path)
    assert "Discretize ran inside each training set" in (tmp_path / "methods.md").read_text()


def test_a_file_that_was_saved_behind_such_a_filter_is_not_trusted(tmp_path):
    cw.save_arff(cw.evaluate(GLASS, "ZeroR", 2, filters=[DISCRETIZE]).data, tmp_path / "g.arff")
    assert "Do not trust" in conclusion(cw.evaluate(tmp_path / "g.arff", "NaiveBayes", 2))
    assert "Do not trust" not in conclusion(cw.evaluate(GLASS, "NaiveBayes", 2))


def test_a_learner_must_beat_the_best_single_answer_too():
    noise = sample(3, signal=0)
    rarer = noise.labels[np.bincount(noise.y.astype(int)).argmin()]
    by_f = cw.compare(noise, LEARNERS, 10, measure="f_measure", positive=rarer)
    assert by_f.guesses["data"].fixed_answer == rarer
    assert "v" not in by_f.guesses["data"].marks.values()
    costly = cw.evaluate(DIABETES, "NaiveBayes", cost="[0 1; 20 0]")
    assert costly.cost_guess.fixed_score == pytest.approx(500 / 768)
    assert "always answering tested_positive gives a cost of 0.6510" in conclusion(costly)
    assert "beats that" not in conclusion(costly)
    cheap = cw.evaluate(DIABETES, "NaiveBayes", cost="[0 1; 3 0]", threshold="cost")
    assert "NaiveBayes at cost beats that." in conclusion(cheap)


def test_copies_of_training_rows_are_not_taken_for_new_rows():
    noise = sample(1, signal=0)
    thrice = noise.take(np.tile(np.arange(len(noise)), 3))
    for found in (
        cw.evaluate(noise, "IBk", cw.SuppliedTestSet(noise)),
        cw.evaluate("weather", "IBk", cw.SuppliedTestSet("weather")),
        cw.compare(thrice, ["ZeroR", "IBk"], 3),
        cw.sweep(noise, cw.Grid.of(LEARNERS), cw.TrainingSet()),
    ):
        assert re.search("are copies of training rows|rows it learned from", conclusion(found))
        assert "beats that" not in conclusion(found)
    for name in ("iris", "soybean", "zoo", "breast-cancer", data_path("segment-challenge")):
        assert cw.evaluate(name, "ZeroR", 2).results.flaws == []


def test_rows_without_a_class_are_negatives_in_wekas_roc_area_only():
    data = sample(1, signal=20)
    half = data.with_column(4, data.class_attribute, np.where(np.arange(120) % 2, data.y, np.nan))
    figures = cw.evaluate(half, "Logistic", 3).to_dict()["per_class"][0]
    assert figures["roc_area"] < 0.95
    assert figures["roc_interval"][1] == 1
    assert cw.compare(half, "Logistic", 3, measure="auc").to_frame()["mean"][0] == 1


def test_leaving_one_out_gives_no_interval_of_the_roc_area():
    found = cw.evaluate("labor", "ZeroR", cw.LeaveOneOut())
    assert found.to_dict()["per_class"][0]["roc_interval"] == [None, None]


def test_subjects_are_found_in_a_column_that_was_dropped(tmp_path):
    visits = cw.load(FIXTURES / "faults" / "visits.csv", reader="weka")
    cw.save_arff(visits, tmp_path / "visits.arff")
    for way in ({"drop": "patient_id"}, {"filters": ["Remove -R 1"]}):
        found = cw.evaluate(tmp_path / "visits.arff", "IBk", 3, **way)
        assert "Do not trust this result for new subjects" in conclusion(found)
