"""Recalibration in each training set, against scikit-learn and statsmodels, and in plain WEKA."""

import pickle

import numpy as np
import pytest
import statsmodels.api as sm
from helpers import FIXTURES, cli
from hypothesis import given, settings
from hypothesis import strategies as st
from simulation import LEARNERS, Neighbours, sample, with_groups
from sklearn.isotonic import IsotonicRegression

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import to_instances
from classeval_weka.measures.recalibrating import isotonic_curve, logistic_curve
from classeval_weka.support.logistic import expit, logit

COHORT = FIXTURES / "faults" / "cohort.csv"


def too_extreme(rows=400):
    random = np.random.default_rng(1)
    truth = random.normal(-1, 1, rows)
    return expit(2 * truth + 1), random.random(rows) < expit(truth), random.uniform(0.5, 1.5, rows)


def test_the_logistic_curve_is_statsmodels_on_platts_targets():
    risks, is_event, weights = too_extreme()
    events, others = weights[is_event].sum(), weights[~is_event].sum()
    targets = np.where(is_event, (events + 1) / (events + 2), 1 / (others + 2))
    columns = sm.add_constant(logit(risks))
    oracle = sm.GLM(targets, columns, sm.families.Binomial(), var_weights=weights).fit()
    assert logistic_curve(risks, is_event, weights)(risks) == pytest.approx(oracle.predict())


def test_the_isotonic_curve_is_scikit_learns_but_never_certain():
    risks, is_event, weights = too_extreme()
    oracle = IsotonicRegression(out_of_bounds="clip").fit(risks, is_event, weights).predict(risks)
    ours, is_open = isotonic_curve(risks, is_event, weights)(risks), (oracle > 0) & (oracle < 1)
    assert not is_open.all()
    assert ours[is_open] == pytest.approx(oracle[is_open])
    assert 0 < ours.min() <= ours.max() < 1


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0, 1), st.booleans()), min_size=1, max_size=20),
    st.sampled_from([logistic_curve, isotonic_curve]),
)
def test_no_curve_falls_or_leaves_the_range_of_a_risk(rows, fit):
    risks, is_event = map(np.array, zip(*rows, strict=True))
    drawn = fit(risks, is_event, np.ones(len(rows)))(np.linspace(0, 1, 21))
    assert (np.diff(drawn) >= -1e-12).all()
    assert 0 <= drawn[0] <= drawn[-1] <= 1


@pytest.mark.parametrize("method", ["logistic", "isotonic"])
def test_calibrating_cures_the_risks_that_balancing_inflates(method):
    def mean_risk(**options):
        found = cw.evaluate(COHORT, "Logistic", 5, steps="ClassBalancer", **options)
        return found.predictions.probabilities[:, found.labels.index("1")].mean()

    assert mean_risk() > 0.33
    assert mean_risk(calibrate=method) == pytest.approx(47 / 300, abs=0.02)


class Watched(Neighbours):
    """Keeps the training and the test rows of each fit."""

    seen = []  # noqa: RUF012

    def fit(self, data, rows=None):
        model = super().fit(data, rows)
        plain = model._test
        model._test = lambda d, test: self.seen.append((rows, test)) or plain(d, test)
        return model


@pytest.mark.parametrize("resampling", [cw.GroupedFolds("group", 3), cw.TimeOrderedFolds(3)])
def test_the_curve_sees_no_test_row_and_keeps_groups_and_time(resampling):
    Watched.seen.clear()
    cw.evaluate(with_groups(sample(1)), Watched([0]), resampling, calibrate="logistic", jobs=1)
    fits = 4 if resampling.is_time_ordered else 6
    assert len(Watched.seen) == 3 * fits
    for start in range(0, 3 * fits, fits):
        *inner, (outer, _) = Watched.seen[start : start + fits]
        for train, test in inner:
            assert {*train, *test} <= set(outer)
            if resampling.is_time_ordered:
                assert train.max() < test.min()
                assert len(train) >= len(outer) / 2
            else:
                assert set(train // 6).isdisjoint(test // 6)


@pytest.mark.parametrize(
    ("data", "scheme", "options"),
    [
        (COHORT, "Logistic", {"calibrate": "logistic", "steps": "ClassBalancer"}),
        (COHORT, "J48", {"calibrate": "logistic", "threshold": 0.2}),
        (COHORT, "IBk K=5,15", {"calibrate": "isotonic", "filters": "Normalize"}),
        ("iris", "NaiveBayes", {"calibrate": "isotonic"}),
        ("iris", "NaiveBayes", {"calibrate": "logistic"}),
    ],
)
def test_the_saved_model_is_plain_weka_and_gives_the_same_risks(tmp_path, data, scheme, options):
    model, rows, path = cw.fit(data, scheme, **options), cw.load(data), tmp_path / "m.model"
    model.save(path)
    risks, loaded = model.probabilities(rows), cw.load_model(path, trust=True)
    for twin in (loaded, model.copy(), pickle.loads(pickle.dumps(model))):
        assert np.array_equal(twin.probabilities(rows), risks)
        assert (twin.cutoff, str(twin)) == (model.cutoff, str(model))
    assert "recalibration" in str(model)
    assert b"classeval." not in path.read_bytes()
    plain = jvm.java("weka.core.SerializationHelper").read(str(path))
    in_weka = [list(plain.distributionForInstance(row)) for row in to_instances(rows)]
    assert in_weka == pytest.approx(risks, abs=1e-12)


def test_a_threshold_is_chosen_on_the_calibrated_risks():
    both = {"calibrate": "logistic", "threshold": "youden", "steps": "ClassBalancer"}
    model = cw.fit(COHORT, "Logistic", **both)
    assert model.label == "Logistic + ClassBalancer + logistic calibration"
    assert (
        model.cutoff.threshold
        < 0.3
        < cw.fit(COHORT, "Logistic", **both | {"calibrate": None}).cutoff.threshold
    )


def test_a_study_file_calibrates_all_learners_or_one(tmp_path):
    path = tmp_path / "study.toml"
    learners = {"Plain": "NaiveBayes", "Own": cw.CalibratedLearner("NaiveBayes", "isotonic")}
    cw.Study(data="iris", learners=learners, calibrate="logistic", resampling=2).save(path)
    plain, own = cw.Study.from_file(path).run().comparisons[0].results
    assert (plain.chosen[0], own.chosen[0]) == (
        {"calibration": "logistic"},
        {"calibration": "isotonic"},
    )


def test_what_cannot_be_calibrated_is_refused():
    with pytest.raises(cw.UsageError, match="needs a class with labels"):
        cw.evaluate(sample(1, problem="numbers"), LEARNERS[0], calibrate="logistic")
    with pytest.raises(cw.UsageError, match="trained already"):
        cw.evaluate("iris", cw.fit("iris", "ZeroR"), calibrate="logistic")
    ran = cli("evaluate", "iris", "-c", "J48", "--calibrate", "platt")
    assert (ran.code, "isotonic" in ran.err) == (2, True)
