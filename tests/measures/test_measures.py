"""Measures and intervals against scikit-learn, SciPy, statsmodels and sums done by hand."""

import numpy as np
import pytest
from helpers import cli, labelled
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.proportion import proportion_confint

import classeval_weka as cw
from classeval_weka.measures import intervals, losses
from classeval_weka.measures.ranking import ranking


def predictions(actual, probabilities, weights=None):
    actual, probabilities = np.array(actual, float), np.array(probabilities, float)
    labels = tuple("abcd"[: probabilities.shape[1]])
    weights = np.ones(len(actual)) if weights is None else weights
    uniform = np.full(probabilities.shape, 1 / len(labels))
    return cw.Predictions(labels, np.arange(len(actual)), actual, weights, probabilities, uniform)


def drawn(seed, classes, weighted):
    random = np.random.default_rng(seed)
    counts = random.integers(1, 6, (80, classes))
    counts[:classes] = 1 + 5 * np.eye(classes)
    weights = random.uniform(0.2, 3, 80) if weighted else None
    return predictions(np.arange(80) % classes, counts / counts.sum(axis=1, keepdims=True), weights)


def score(name, pooled, **settings):
    return cw.measure(name, **settings).function(pooled)


@given(st.integers(0, 999), st.integers(2, 4), st.booleans())
def test_against_scikit_learn(seed, classes, weighted):
    p = drawn(seed, classes, weighted)
    pair, by = (p.actual, p.predicted), {"sample_weight": p.weights}
    one = (p.actual == 1, p.probabilities[:, 1])
    expected = {
        "accuracy": metrics.accuracy_score(*pair, **by),
        "balanced_accuracy": metrics.balanced_accuracy_score(*pair, **by),
        "kappa": metrics.cohen_kappa_score(*pair, **by),
        "mcc": metrics.matthews_corrcoef(*pair, **by),
        "mcc:b": metrics.matthews_corrcoef(p.actual == 1, p.predicted == 1, **by),
        "precision": metrics.precision_score(*pair, average="weighted", **by),
        "f_measure": metrics.f1_score(*pair, average="weighted", **by),
        "sensitivity:b": metrics.recall_score(*pair, average=None, **by)[1],
        "specificity:b": metrics.recall_score(p.actual != 1, p.predicted != 1, **by),
        "auc:b": metrics.roc_auc_score(*one, **by),
        "prc_area:b": metrics.average_precision_score(*one, **by),
        "log_loss": metrics.log_loss(p.actual, p.probabilities, **by),
        "brier": metrics.brier_score_loss(*one, **by)
        if classes == 2
        else classes * metrics.mean_squared_error(p.targets, p.probabilities, **by),
        "mae": metrics.mean_absolute_error(p.targets, p.probabilities, **by),
    }
    assert {name: score(name, p) for name in expected} == pytest.approx(expected)
    false, true, _ = metrics.roc_curve(*one, drop_intermediate=False, **by)
    np.testing.assert_allclose(
        [ranking(p, 1).false_positive_rate, ranking(p, 1).true_positive_rate], [false, true]
    )


@given(st.integers(0, 999))
def test_hand_and_till_and_reliability(seed):
    p = drawn(seed, 4, weighted=False)
    assert score("hand_till_auc", p) == pytest.approx(
        metrics.roc_auc_score(p.actual, p.probabilities, multi_class="ovo")
    )
    observed, claimed = calibration_curve(p.actual == 0, p.probabilities[:, 0], n_bins=10)
    np.testing.assert_allclose(losses.reliability(p, 0)[:2], [claimed, observed])


def test_sums_done_by_hand():
    p = predictions([0, 0, 1, 1], [[1, 0], [0.25, 0.75], [0.25, 0.75], [0.25, 0.75]])
    assert score("margin", p) == pytest.approx((1 - 0.5 + 0.5 + 0.5) / 4)
    assert score("calibration_error", p) == pytest.approx(0.75 * (0.75 - 2 / 3))
    assert score("information_score", p) == pytest.approx((1 + np.log2(1.5)) / 4)
    assert score("cost", p, matrix="[0 6; 1 0]") == 1.5
    assert ranking(p, 0).lift.tolist() == [2, 1]


def test_undefined_is_nan_with_a_reason():
    p = predictions([0, 1], [[1, 0], [1, 0]])
    assert np.isnan([score("precision:b", p), score("mcc", p)]).all()
    ran = cli("evaluate", "iris", "-c", "ZeroR", "--measure", "precision", "--measure", "leaves")
    assert "undefined: a label is never predicted" in ran.out
    assert "undefined: the model has none" in ran.out


def test_delongs_error_by_its_definition():
    p = drawn(1, 2, weighted=False)
    scores = p.probabilities[:, 0]
    beats = np.heaviside(np.subtract.outer(scores[p.actual == 0], scores[p.actual == 1]), 0.5)
    error = np.sqrt(sum(beats.mean(axis=axis).var(ddof=1) / 40 for axis in (0, 1)))
    ranked = ranking(p, 0)
    assert (ranked.roc_area, ranked.delong_error(ranked.influences)) == pytest.approx(
        (beats.mean(), error)
    )


@given(st.integers(0, 50), st.integers(1, 100_000), st.sampled_from([0.8, 0.95, 0.99]))
def test_intervals(wrong, freedom, level):
    for ours, method in ((cw.normal_interval, "normal"), (cw.wilson_interval, "wilson")):
        assert ours(wrong / 50, 50, level) == pytest.approx(
            proportion_confint(wrong, 50, 1 - level, method), abs=1e-12
        )
    for count in (freedom, wrong + 1):
        assert intervals.t_quantile(level, count) == pytest.approx(
            stats.t.ppf((1 + level) / 2, count)
        )


def test_632_plus_sees_through_a_memoriser():
    """Efron and Tibshirani's example: 1-NN on noise has a true accuracy of one half."""
    random = np.random.default_rng(0)
    found = cw.evaluate(
        labelled(random.random((400, 3)), np.arange(400) % 2), "IBk", cw.Bootstrap(40)
    ).bootstrap
    held_out = 1 - found.out_of_bag
    overfit = min(held_out, 0.5) / 0.5
    plus = 0.632 * held_out + min(held_out, 0.5) * 0.368 * 0.632 * overfit / (1 - 0.368 * overfit)
    assert (found.point632, found.point632_plus) == pytest.approx((1 - 0.632 * held_out, 1 - plus))
    assert (found.out_of_bag, found.point632_plus) == pytest.approx((0.5, 0.5), abs=0.06)
    assert set(
        cli("evaluate", "iris", "-c", "J48", "--bootstrap", 5, "--json").json["bootstrap"]
    ) == {"out_of_bag", "point632", "point632_plus"}


@pytest.mark.parametrize(
    ("scheme", "sizes"),
    [
        ("J48", {"leaves": 5, "nodes": 9, "rules": 5}),
        ("REPTree -P -L 2", {"leaves": 3, "nodes": 5}),
        ("MultilayerPerceptron -H 3 -N 1", {"weights": 5 * 3 + 4 * 3}),
        ("Logistic", {"weights": 10}),
        ("SMO", {"weights": 15}),
        ("NaiveBayes", {}),
    ],
)
def test_model_sizes(scheme, sizes):
    assert cw.fit("iris", scheme).size() == sizes


@pytest.mark.parametrize(
    "text", ["% WEKA's\n2 2\n0 1\n5 0\n", "0,1\r\n5,0\r\n", "0;1,0\n5;0", "[0 1; 5 0]"]
)
def test_cost_files(text, write):
    assert (
        cli(
            "evaluate", "breast-cancer", "-c", "J48", "--cost", write("c.cost", text), "--json"
        ).json["total_cost"]
        == 318
    )
