"""Logistic's odds ratios against statsmodels, and the fits that allow no interval."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import cli
from model_simulation import ODDS_DESIGNS, odds_covered
from scipy import stats

import classeval_weka as cw
from classeval_weka.bridge import jvm

CHANGES = ["per 1", "yes against no", "a against b", "c against b"]


def cohort(count=600):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "age": random.normal(60, 10, count),
            "smokes": random.choice(["yes", "no"], count, p=[0.3, 0.7]),
            "ward": random.choice(["a", "b", "c"], count, p=[0.25, 0.5, 0.25]),
        }
    )
    log_odds = design(frame) @ [-4, 0.05, 1, 0.5, -0.5]
    return frame.assign(ill=np.where(random.logistic(size=count) < log_odds, "yes", "no"))


def design(frame):
    wards = [frame["ward"] == label for label in "ac"]
    return np.column_stack([np.ones(len(frame)), frame["age"], frame["smokes"] == "yes", *wards])


def oracle(frame):
    fit = sm.Logit((frame["ill"] == "yes") * 1.0, design(frame)).fit(disp=0)
    return np.exp(np.column_stack([fit.params, fit.conf_int()]))[1:]


def figures(found, changes=CHANGES):
    by_change = {ratio.change: [ratio.value, *ratio.interval] for ratio in found.ratios}
    return np.array([by_change[change] for change in changes])


@pytest.mark.parametrize("first", ["yes", "no"])
@pytest.mark.parametrize(
    "options", [{}, {"steps": ["Normalize", "ReplaceMissingValues"]}, {"filters": "Standardize"}]
)
def test_the_ratios_are_those_of_statsmodels_in_the_files_units(first, options):
    frame = cohort().sort_values("ill", ascending=first == "no")
    found = cw.show(frame, "Logistic", **options).odds_ratios
    assert {(ratio.label, ratio.other) for ratio in found.ratios} == {("yes", "no")}
    assert figures(found) == pytest.approx(oracle(frame), rel=1e-4)


@pytest.mark.parametrize("options", [{}, {"steps": "Normalize"}, {"filters": "Standardize"}])
def test_a_dates_ratio_is_by_the_day_behind_any_rescaling(options):
    frame = cohort().round()
    dated = frame.assign(age=pd.Timestamp("2020-01-01") + pd.to_timedelta(frame["age"], "D"))
    found = cw.show(dated, "Logistic", **options).odds_ratios
    assert figures(found, ["per day"])[0] == pytest.approx(oracle(frame)[0], rel=1e-4)


def test_three_labels_are_those_of_statsmodels():
    frame = cohort()
    frame.loc[frame.index % 3 == 0, "ill"] = "maybe"
    codes = frame["ill"].map({"no": 0, "yes": 1, "maybe": 2}).to_numpy()
    fit = sm.MNLogit(codes, design(frame)).fit(disp=0)
    wanted = np.exp(np.column_stack([fit.params[:, 0], fit.conf_int()[0]]))[1:]
    found = cw.show(frame, "Logistic", positive="yes").odds_ratios
    against_no = replace(found, ratios=[ratio for ratio in found.ratios if ratio.other == "no"])
    assert figures(against_no) == pytest.approx(wanted, rel=1e-4)


def test_the_rows_of_one_subject_count_together():
    subjects = np.repeat(np.arange(150), 4)
    frame = cohort(150).iloc[subjects].reset_index(drop=True)
    frame["age"] += np.tile([0, 1, 2, 3], 150)
    gee = sm.GEE(
        (frame["ill"] == "yes") * 1.0, design(frame), subjects, family=sm.families.Binomial()
    )
    fit = gee.fit(cov_type="bias_reduced")
    margins = np.outer(fit.bse * stats.t.ppf(0.975, 149), [0, -1, 1])
    wanted = np.exp(np.c_[fit.params] + margins)[1:]
    frame.insert(0, "patient_id", [f"P{number}" for number in subjects])
    assert figures(cw.show(frame, "Logistic").odds_ratios) == pytest.approx(wanted, rel=1e-3)
    named = frame.assign(patient_id=subjects * 1.5).rename(columns={"patient_id": "x"})
    model = cw.evaluate(named, "Logistic", cv=2, group="x", numeric=["x"]).model
    assert figures(model.training.odds_ratios) == pytest.approx(wanted, rel=1e-3)


@pytest.mark.parametrize(
    "options", [{}, {"steps": "ReplaceMissingValues"}, {"filters": "ReplaceMissingValues"}]
)
def test_filled_in_values_widen_an_interval_to_that_of_the_complete_rows(options):
    frame = cohort()
    frame.loc[frame.index % 4 == 0, "age"] = np.nan
    filled, complete = oracle(frame.fillna({"age": frame["age"].mean()})), oracle(frame.dropna())
    wanted = [filled[:, 0], np.minimum(filled, complete)[:, 1], np.maximum(filled, complete)[:, 2]]
    found = cw.show(frame, "Logistic", **options).odds_ratios
    assert figures(found) == pytest.approx(np.column_stack(wanted), rel=1e-4)


def test_a_label_without_events_has_no_ratio_and_spoils_no_other():
    frame = cohort()
    frame.loc[frame["ward"] == "c", "ill"] = "no"
    found, rest = cw.show(frame, "Logistic").odds_ratios, frame[frame["ward"] != "c"]
    fit = sm.Logit((rest["ill"] == "yes") * 1.0, design(rest)[:, :-1]).fit(disp=0)
    assert figures(found)[:3, 1:] == pytest.approx(np.exp(fit.conf_int())[1:].to_numpy(), rel=1e-3)
    assert np.isnan(figures(found)[3]).all()


def test_columns_that_follow_from_each_other_have_none():
    frame = cohort()
    frame.insert(0, "months", frame["age"] * 12)
    found = cw.show(frame, "Logistic").odds_ratios
    assert [ratio.attribute for ratio in found.ratios if np.isnan(ratio.value)] == ["months", "age"]
    assert figures(found, CHANGES[1:]) == pytest.approx(oracle(frame)[1:], rel=1e-3)


@pytest.mark.parametrize(
    ("scheme", "options", "reason"),
    [
        ("Logistic -R 30", {}, "a ridge"),
        ("Logistic -M 1", {}, "iterations"),
        ("Logistic", {"steps": "ClassBalancer"}, "ClassBalancer"),
        ("Logistic", {"filters": "supervised.instance.Resample"}, "Resample"),
        ("Logistic", {"steps": "supervised.attribute.Discretize"}, "Discretize"),
        ("AttributeSelectedClassifier -W weka.classifiers.functions.Logistic", {}, "Selected"),
        ("Logistic", {"steps": "RemovePercentage"}, "a step"),
    ],
)
def test_a_fit_that_would_make_an_interval_false_has_none(scheme, options, reason):
    found = cw.show(cohort(), scheme, **options).odds_ratios
    assert all(ratio.value > 0 and np.isnan(ratio.interval).all() for ratio in found.ratios)
    assert reason in found.remarks[0]


def test_weights_and_few_events_allow_none():
    weighed = replace(cw.load(cohort()), weights=np.arange(600) % 3 + 1.0)
    assert "weights" in cw.show(weighed, "Logistic").odds_ratios.remarks[0]
    assert "need 20 rows" in cw.show(cohort(30), "Logistic").odds_ratios.remarks[0]


@pytest.mark.slow
def test_the_intervals_cover_the_true_ratios():
    random = np.random.default_rng(1)
    held = [odds_covered(random, **design) for design in [*ODDS_DESIGNS.values()] * 25]
    assert np.nanmean(np.concatenate(held)) >= 0.92


def test_a_column_that_is_more_than_rescaled_is_said_to_be_filtered():
    found = cw.show(cohort(), "Logistic", steps="MathExpression -E log(A)").odds_ratios
    assert found.ratios[0].change == "per 1, as filtered"


def test_a_saved_model_and_a_report_have_them_beside_wekas_text(tmp_path):
    frame, path, report = cohort(), tmp_path / "m.model", tmp_path / "r.html"
    frame.to_csv(tmp_path / "c.csv", index=False)
    words = ("evaluate", tmp_path / "c.csv", "-c", "Logistic", "--cv", "2")
    assert cli(*words, "--save-model", path, "--report", report).printed
    assert "Odds ratios of yes against no" in report.read_text()
    model = cw.load_model(path, trust=True)
    shown = cli("show", "--model", path, "--trust-model").printed
    assert str(model).strip() in shown
    assert "{:.3f} to {:.3f}".format(*oracle(frame)[1, 1:]) in shown
    turned = figures(cw.show(model, positive="no").odds_ratios)
    assert turned == pytest.approx(1 / oracle(frame)[:, [0, 2, 1]], rel=1e-4)


@pytest.mark.parametrize("more", [(), ("--step", "Standardize", "--positive", "no")])
def test_the_json_of_an_evaluation_has_them_as_that_of_show_does(tmp_path, more):
    cohort().to_csv(tmp_path / "cohort.csv", index=False)
    words = (tmp_path / "cohort.csv", "-c", "Logistic", *more, "--json")
    found = cli("evaluate", *words, "--cv", 2).json["odds_ratios"]
    assert len(found["ratios"]) == len(CHANGES)
    assert found == cli("show", *words).json["odds_ratios"]


def test_a_model_of_the_explorer_has_the_ratios_without_intervals(tmp_path):
    frame, path = cohort(), tmp_path / "m.model"
    classifier = cw.fit(frame, "Logistic").classifier
    helper = jvm.java("weka.core.SerializationHelper")
    helper.writeAll(str(path), [classifier.model, classifier.header])
    found = cli("show", "--model", path, "--trust-model", "--positive", "yes", "--json").json
    age = found["odds_ratios"]["ratios"][0]
    assert (age["value"], age["interval"]) == (pytest.approx(oracle(frame)[0, 0]), [None, None])
    assert cw.show("iris", "J48").odds_ratios is None
