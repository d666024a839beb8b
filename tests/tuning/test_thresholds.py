"""Thresholds: their counts against scikit-learn, where rules look, and what a model keeps."""

import pickle

import numpy as np
import pytest
from helpers import cli
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from simulation import LEARNERS, Neighbours, sample, with_groups
from sklearn import metrics

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.measures.predictions import Predictions
from classeval_weka.measures.thresholds import Rule, threshold_table

RARE, COSTS = "recurrence-events", np.array([[0.0, 1], [5, 0]])
FOLDS = cw.CrossValidation(3)


def drawn(seed, labels=2, rows=40):
    random = np.random.default_rng(seed)
    shares = random.dirichlet(np.ones(labels), rows).round(1)
    actual, weights = np.arange(rows) % float(labels), random.integers(1, 4, rows) / 3
    return Predictions(tuple("abc"[:labels]), np.arange(rows), actual, weights, shares, shares)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.sampled_from([2, 3]))
def test_every_threshold_against_scikit_learn(seed, labels):
    p = drawn(seed, labels)
    truth, scores, table = p.actual == 1, p.probabilities[:, 1], threshold_table(p, "b")
    weights = {"sample_weight": p.weights}
    false, true, _ = metrics.roc_curve(truth, scores, drop_intermediate=False, **weights)
    assert table.sensitivity[::-1] == pytest.approx(true)
    assert 1 - table.specificity[::-1] == pytest.approx(false)
    precision, _, _ = metrics.precision_recall_curve(truth, scores, **weights)
    assert table.ppv[:-1] == pytest.approx(precision[:-1])
    at = threshold_table(p, "b", at=0.3)
    counts = metrics.confusion_matrix(truth, scores >= 0.3, **weights).ravel()
    assert np.concatenate([at.tn, at.fp, at.fn, at.tp]) == pytest.approx(counts)


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_each_rule_finds_the_best_point_of_scikit_learns_roc_curve(seed):
    p = drawn(seed)
    table, truth = threshold_table(p, "b", COSTS), p.actual == 1
    false, true, _ = metrics.roc_curve(
        truth, p.probabilities[:, 1], sample_weight=p.weights, drop_intermediate=False
    )
    positives, negatives = p.weights[truth].sum(), p.weights[~truth].sum()
    tp, fp, fn = true * positives, false * negatives, (1 - true) * positives
    best = {
        "youden": ("youden", max(true - false)),
        "f_measure": ("f_measure", max(2 * tp / (2 * tp + fp + fn))),
        "cost": ("cost", min(fp + 5 * fn) / p.total),
        "sensitivity=0.8": ("specificity", 1 - min(false[true >= 0.8 - 1e-9])),
        "specificity=0.8": ("sensitivity", max(true[false <= 0.2 + 1e-9])),
    }
    for rule, (figure, value) in best.items():
        chosen = threshold_table(p, "b", COSTS, at=Rule.parse(rule).choose(table))
        assert getattr(chosen, figure) == pytest.approx([value])


@pytest.mark.parametrize(
    "given", [1.5, -0.1, "nan", True, None, "", "sensitivity", "sensitivity=95", "ppv=0.5", "=.5"]
)
def test_what_is_no_rule_is_refused(given):
    with pytest.raises(cw.UsageError, match="from 0 to 1"):
        Rule.parse(given)


def test_the_decision_is_scikit_learns_and_the_explorers_figures_stay():
    learner = cw.ThresholdLearner("NaiveBayes", "youden", positive=RARE)
    found = cw.evaluate("breast-cancer", learner, FOLDS, cost=COSTS)
    frame, decision = found.to_frame(), found.decision
    called = frame[f"p({RARE})"] >= np.array(decision.thresholds)[frame["fold"] - 1]
    truth = frame["actual"] == RARE
    tn, fp, fn, tp = metrics.confusion_matrix(truth, called).ravel()
    assert (decision.tn, decision.fp, decision.fn, decision.tp) == (tn, fp, fn, tp)
    assert called.equals(frame["predicted"] == RARE)
    assert (decision.lr_positive.value, decision.lr_negative.value) == pytest.approx(
        metrics.class_likelihood_ratios(truth, called)
    )
    overlap = 2 * (1 + 3 / 2)
    error = np.sqrt(overlap * (1 / tp - 1 / (tp + fn) + 1 / fp - 1 / (fp + tn)))
    logs = stats.norm.interval(0.95, np.log(decision.lr_positive.value), error)
    assert decision.lr_positive.interval == pytest.approx(np.exp(logs))
    assert found.score("sensitivity") == pytest.approx(tp / (tp + fn))
    assert found.score("cost") == decision.average_cost == pytest.approx((fp + 5 * fn) / 286)
    plain = cw.evaluate("breast-cancer", "NaiveBayes", FOLDS, cost=COSTS).to_dict()
    own = ("decision", "label", "estimate", "over_splits", "error_interval")
    accuracy = pytest.approx((tp + tn) / 286)
    assert found.estimate.value == found.score("accuracy") == accuracy != found.accuracy
    assert found.over_splits()["mean"] == pytest.approx((tp + tn) / 286, abs=1e-3)
    assert found.to_dict() | {key: plain[key] for key in own} == plain


def test_for_a_given_model_the_intervals_are_wilsons_and_repeats_do_not_narrow_them():
    def decided(resampling):
        return cw.evaluate(sample(1), LEARNERS[0], resampling, positive="b", threshold=0.3).decision

    found = cw.evaluate(sample(2), cw.fit(sample(1), LEARNERS[0]), positive="b", threshold=0.3)
    found = found.decision
    tp, fp, fn, tn = (int(count) for count in (found.tp, found.fp, found.fn, found.tn))
    cells = {"sensitivity": (tp, fn), "specificity": (tn, fp), "ppv": (tp, fp), "npv": (tn, fn)}
    for name, (hits, misses) in cells.items():
        wilson = stats.binomtest(hits, hits + misses).proportion_ci(method="wilson")
        assert getattr(found, name).interval == pytest.approx(tuple(wilson))
    once, often = (decided(cw.CrossValidation(5, repeats=n)).specificity.interval for n in (1, 8))
    assert np.ptp(often) == pytest.approx(np.ptp(once), rel=0.1)


class Watched(Neighbours):
    seen = []  # noqa: RUF012

    def fit(self, data, rows=None):
        self.seen.append(set(rows.tolist()))
        return super().fit(data, rows)


def test_a_rule_never_sees_a_test_row_and_keeps_groups_whole():
    data, folds = with_groups(sample(1, alike=True)), cw.GroupedFolds("group", 2)
    cw.evaluate(data, cw.ThresholdLearner(Watched([0]), "youden", positive="b"), folds, jobs=1)
    outer = [set(split.train.tolist()) for split in folds.splits(data)]
    assert len(Watched.seen) == 2 * (5 + 1)
    for rows in Watched.seen:
        assert any(rows <= train for train in outer)
        assert len(rows) == 6 * len({row // 6 for row in rows})


def test_a_comparison_scores_the_decisions_also_from_a_store(tmp_path):
    low = cw.ThresholdLearner(LEARNERS[0], 0.1, positive="b")
    store = tmp_path / "thresholds.sqlite"
    cw.compare(sample(1), [LEARNERS[0], low], FOLDS, measure="recall:b", store=store)
    plain, lowered = cw.compare(cw.open_results(store)).to_dict()["scores"]
    assert lowered["mean"] > plain["mean"] + 0.1
    assert lowered["thresholds"] == [0.1] * 3
    assert "thresholds" not in plain


def test_among_many_classes_the_rest_keep_their_order():
    learner = cw.ThresholdLearner("NaiveBayes", 0.999, positive="Iris-versicolor")
    model, iris = cw.fit("iris", learner), cw.load("iris")
    shares = model.probabilities(iris)
    expected = np.where(shares[:, 1] >= 0.999, 1, np.where(shares[:, 0] >= shares[:, 2], 0, 2))
    assert (expected != shares.argmax(axis=1)).any()
    assert (model.predict(iris) == expected).all()
    assert (model.predict(iris.X) == expected).all()
    with pytest.raises(cw.UsageError, match="one label against the rest"):
        cw.evaluate(iris, cw.ThresholdLearner("NaiveBayes", 0.5))


def test_a_model_keeps_its_threshold_and_is_plain_to_weka(tmp_path):
    data, path = cw.load("breast-cancer"), tmp_path / "screen.model"
    model = cw.fit(data, cw.ThresholdLearner("NaiveBayes", "sensitivity=0.9", positive=RARE))
    expected = model.probabilities(data)[:, 1] >= model.cutoff.threshold
    with pytest.warns(cw.Note, match="keeps its threshold"):
        model.save(path)
    loaded = cw.load_model(path, trust=True)
    for twin in (loaded, loaded.copy(), pickle.loads(pickle.dumps(loaded))):
        assert twin.cutoff == model.cutoff
        assert (twin.predict(data) == expected).all()
    classifier, _ = jvm.java("weka.core.SerializationHelper").readAll(str(path))
    assert classifier.getClass().getName() == "weka.classifiers.bayes.NaiveBayes"
    assert cw.evaluate(data, loaded).decision.thresholds == [model.cutoff.threshold]


def test_the_flag_the_keyword_and_the_study_file_agree(tmp_path):
    path = tmp_path / "screen.toml"
    words = ["breast-cancer", "-c", "NaiveBayes", "--cv", 3, "--positive", RARE, "--json"]
    ran = cli("evaluate", *words, "--threshold", "sensitivity=0.9", "--save-study", path)
    decision = ran.json["decision"]
    assert len(decision["thresholds"]) == 3
    assert decision["sensitivity"]["value"] == pytest.approx(decision["tp"] / 85)
    found = cw.evaluate("breast-cancer", "NaiveBayes", 3, positive=RARE, threshold="sensitivity=.9")
    assert found.to_dict()["decision"] == decision
    study = cw.Study.from_file(path)
    assert study.run().answers[0].to_dict()["decision"] == decision
    assert "sensitivity=0.9" in study.to_command()
    assert "threshold='sensitivity=0.9'" in study.to_python()


def test_a_learners_own_threshold_goes_before_the_studys():
    table = {"data": "breast-cancer", "positive": RARE, "threshold": 0.4, "cost": COSTS.tolist()}
    own = {"scheme": "NaiveBayes", "threshold": "cost", "inner_cv": 2}
    table |= {"learners": ["NaiveBayes", own], "resampling": {"cv": 2, "repeats": 1}}
    study = cw.Study.from_dict(table | {"measures": "sensitivity"})
    fixed, cheapest = study.run().to_dict()["comparisons"][0]["scores"]
    assert fixed["thresholds"] == [0.4, 0.4]
    assert max(cheapest["thresholds"]) < 0.4
    assert cheapest["mean"] > fixed["mean"]
    assert study.to_dict()["learners"][1] == own


def test_a_papers_methods_say_where_each_threshold_came_from(tmp_path):
    learners = {
        "Low": cw.ThresholdLearner(LEARNERS[0], 0.1),
        "Chosen": cw.ThresholdLearner(LEARNERS[0], "youden"),
    }
    cw.write_paper(cw.compare(sample(1), learners, 2, positive="b"), tmp_path)
    methods = (tmp_path / "methods.md").read_text()
    assert "Low predicted b where its probability reached 0.1." in methods
    assert "chosen for Youden's index within each training set" in methods


def test_a_sweep_follows_the_threshold():
    grid, settings = cw.Grid.over("IBk", {"K": [9, 15]}), {"positive": RARE, "threshold": 0.2}
    (row,) = cw.sweep("breast-cancer", grid, 3, measure="sensitivity", **settings).rows
    alone = cw.evaluate("breast-cancer", "IBk -K 15", 3, **settings)
    assert row.scores[1] == alone.decision.sensitivity.value > alone.by_class["recall"][1]


@pytest.mark.parametrize(("command", "more"), [("evaluate", []), ("compare", ["-c", "Logistic"])])
def test_votes_in_place_of_probabilities_are_pointed_out(command, more):
    words = [command, "labor", *more, "--cv", 2, "--repeats", 1, "--threshold", 0.3]
    assert "gives labels and no probabilities" in (said := cli(*words, "-c", "SMO").err)
    assert "SMO -M" in said
    calibrated = cli(*words, "-c", "SMO -M")
    assert (calibrated.code, "threshold has little" in calibrated.err) == (0, False)


def test_predict_follows_the_saved_threshold_unless_given_another(tmp_path):
    path, on = tmp_path / "screen.model", ["breast-cancer", "--positive", RARE]
    cli("evaluate", *on, "-c", "NaiveBayes", "--cv", 2, "--threshold", 0.1, "--save-model", path)
    using = ["--model", path, "--trust-model", "--json"]
    for flags, threshold in (([], 0.1), (["--threshold", 0.8], 0.8)):
        found = cli("predict", "breast-cancer", *using, *flags).json
        assert (found["positive"], found["threshold"]) == (RARE, threshold)
        called = [line["predicted"] == RARE for line in found["predictions"]]
        assert called == [line["probabilities"][1] >= threshold for line in found["predictions"]]
        decision = cli("evaluate", *on, *using, *flags).json["decision"]
        assert decision["tp"] + decision["fp"] == sum(called)
    refused = cli("predict", *on, *using, "--threshold", "youden")
    assert refused.code == 2
    assert "must be a number here" in refused.err


@pytest.mark.parametrize("threshold", ["5e-08", "0.9999999"])
def test_an_extreme_threshold_is_not_rounded_away(threshold):
    words = ["evaluate", "iris", "-c", "Logistic", "--cv", 2, "--positive", "Iris-virginica"]
    ran = cli(*words, "--threshold", threshold)
    assert f"At a threshold of {threshold}," in ran.out
    assert "-R 1" in ran.err
