"""Calibration, net benefit, given probabilities, subgroups and r2, against other libraries."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import FIXTURES, cli, python
from hypothesis import given, settings
from hypothesis import strategies as st
from risk_simulation import Logistic
from simulation import LEARNERS, sample
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import classeval_weka as cw
from classeval_weka.analysis.calibration import calibration_curve
from classeval_weka.support.logistic import expit, logit

COHORT = FIXTURES / "faults" / "cohort.csv"


def cohort(rows=600, stretch=1.0, shift=0.0):
    random = np.random.default_rng(2)
    truth = random.normal(-0.5, 1.3, rows)
    return pd.DataFrame(
        {
            "age": random.integers(20, 90, rows),
            "site": random.choice(["north", "south", "isle"], rows, p=[0.5, 0.48, 0.02]),
            "risk": expit(stretch * truth + shift),
            "died": (random.random(rows) < expit(truth)).astype(int),
        }
    )


def judged(frame, **options):
    return cw.evaluate(frame, probability="risk", **options)


def said(evaluation):
    return " ".join(evaluation.document().conclusion)


def saved(frame, folder):
    frame.to_csv(folder / "risks.csv", index=False)
    return folder / "risks.csv"


def test_the_figures_are_those_of_statsmodels_and_scikit_learn(tmp_path):
    frame = cohort(stretch=1.5, shift=-0.6)
    y, risk, family = frame.died, frame.risk.to_numpy(), sm.families.Binomial()
    found = cli("evaluate", saved(frame, tmp_path), "--probability", "risk", "--json").json
    models = {
        "intercept": sm.GLM(y, np.ones(len(y)), family, offset=logit(risk)),
        "slope": sm.GLM(y, sm.add_constant(logit(risk)), family),
    }
    for name, model in models.items():
        fits = model.fit(), model.fit(cov_type="HC0")
        wider = max(fits, key=lambda fit: fit.bse.iloc[-1])
        assert found["calibration"][name]["value"] == pytest.approx(wider.params.iloc[-1])
        ends = wider.conf_int().iloc[-1].tolist()
        assert found["calibration"][name]["interval"] == pytest.approx(ends, abs=0.002)
    assert found["calibration"]["observed_expected"]["value"] == pytest.approx(y.sum() / risk.sum())
    assert found["weighted_auc"] == pytest.approx(metrics.roc_auc_score(y, risk))
    assert found["risks"]["brier"]["value"] == pytest.approx(metrics.brier_score_loss(y, risk))
    assert [step["threshold"] for step in found["net_benefit"]] == [n / 100 for n in range(1, 100)]
    for step in found["net_benefit"]:
        odds = step["threshold"] / (1 - step["threshold"])
        _, fp, _, tp = metrics.confusion_matrix(y, risk >= step["threshold"]).ravel()
        assert step["model"] == pytest.approx((tp - fp * odds) / len(y))
        assert step["treat_all"] == pytest.approx(y.mean() - (1 - y.mean()) * odds)


def test_a_risk_at_the_threshold_is_treated():
    frame = pd.DataFrame({"risk": [0.07, 0.07, 0.29, 0.58], "died": [0, 1, 1, 1]})
    benefit = judged(frame).net_benefit.model
    assert benefit[[6, 7, 28, 29, 57, 58]] == pytest.approx(
        [0.75 - 0.25 * 7 / 93, 0.5, 0.5, 0.25, 0.25, 0]
    )


@pytest.mark.parametrize(
    ("rows", "off", "verdict"),
    [
        (600, {"stretch": 2, "shift": 0.3}, "The risks are too extreme:"),
        (600, {"stretch": 0.5, "shift": -0.2}, "The risks are too moderate:"),
        (600, {"shift": 1}, "The risks are too high on average:"),
        (600, {"shift": -1, "stretch": 2}, "The risks are too low on average and too extreme:"),
        (600, {}, "The risks are not shown to be off:"),
        (25, {"stretch": 1.3}, "The risks are not shown to be off:"),
        (20_000, {}, "The risks are about right"),
        (40_000, {"stretch": 1.05}, "The risks are slightly too extreme:"),
    ],
)
def test_the_verdict_follows_the_intervals(rows, off, verdict):
    assert verdict in said(judged(cohort(rows, **off)[["risk", "died"]]))


def test_the_smooth_curve_finds_a_bend():
    frame = cohort(5000)
    truth = frame.risk.copy()
    frame["risk"] = truth**2
    at = np.array([0.05, 0.2, 0.5])
    assert calibration_curve(judged(frame).risks, at)[0] == pytest.approx(at**0.5, abs=0.03)


def test_copies_of_a_subjects_row_bring_no_evidence():
    frame = cohort(200)
    copied = pd.concat([frame.assign(who=range(200))] * 5)[["who", "risk", "died"]]
    once, grouped = judged(frame), judged(copied, group="who")
    for name, figure in vars(once.calibration).items():
        assert getattr(grouped.calibration, name).interval == pytest.approx(
            figure.interval, abs=0.03
        )
    assert grouped.net_benefit.interval[29] == pytest.approx(
        once.net_benefit.interval[29], abs=0.03
    )


def test_certain_risks_are_counted_and_left_out_of_the_slope():
    frame = cohort()
    frame.loc[:3, ["risk", "died"]] = [[0, 0], [0, 1], [1, 1], [1, 1]]
    found = judged(frame)
    assert found.calibration.slope == judged(frame[4:]).calibration.slope
    assert "1 of 4 rows with a risk of exactly 0 or 1 went the other way" in said(found)


def test_only_risks_that_are_shown_to_be_reversed_are_called_so():
    frame = cohort()
    frame["risk"] = 1 - frame.risk
    assert "lower for events" in said(judged(frame, positive="1"))
    frame.loc[100:, "risk"] = frame.died[100:]
    mostly_right = judged(frame)
    assert mostly_right.calibration.slope.interval[1] < 0 < mostly_right.score("auc") - 0.9
    assert "for events" not in said(mostly_right)


def test_one_event_with_a_high_risk_does_not_hide_where_the_model_helps():
    rows = [(0.02, 0)] * 150 + [(0.12, 0)] * 40 + [(0.12, 1)] * 5 + [(0.3, 0)] * 9 + [(0.9, 1)]
    found = judged(pd.DataFrame(rows, columns=["risk", "died"]))
    assert found.net_benefit.helps == (0.03, 0.1)
    assert "from 3 to 10 % and at 60 others" in said(found)


def test_rows_without_a_risk_are_left_out_and_counted():
    frame = cohort()
    frame.loc[:9, "risk"] = np.nan
    found = judged(frame)
    assert found.calibration == judged(frame[10:]).calibration
    assert f"10 rows without a value of 'risk', {frame.died[:10].sum()} of them" in said(found)
    assert found.rows().columns["row"][0] == 11


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.tuples(st.floats(0, 1), st.sampled_from("ab")), min_size=2, max_size=12))
def test_any_probabilities_give_figures_inside_their_intervals(rows):
    frame = pd.DataFrame(rows, columns=["risk", "y"]).astype({"y": pd.CategoricalDtype(["a", "b"])})
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        found = judged(frame, positive="a")
        found.document(), found.to_dict()
    for figure in (*vars(found.calibration).values(), found.risks.brier):
        low, high = figure.interval
        assert not (
            figure.value < low - 1e-9 * abs(low) or figure.value > high * (1 + 1e-9 * np.sign(high))
        )


def test_per_cents_are_read_only_where_the_file_says_so(tmp_path):
    frame = cohort(100)[["risk", "died"]]
    small = frame.assign(risk=[f"{risk}%" for risk in frame.risk])
    assert judged(saved(small, tmp_path)).risks.values == pytest.approx(frame.risk / 100)
    large = frame.assign(risk=100 * frame.risk)
    with pytest.raises(cw.DataError, match=r"Row 1 .* per cents"):
        judged(large)
    named = cw.evaluate(large.rename(columns={"risk": "risk %"}), probability="risk %")
    assert named.risks.values == pytest.approx(frame.risk)


def test_the_event_and_the_outcome_are_found_where_they_are_not_the_usual(tmp_path):
    frame = cohort()
    lived = pd.DataFrame({"fate": np.where(frame.died, "dead", "alive"), "risk": 1 - frame.risk})
    found = judged(saved(lived, tmp_path))
    assert (found.summary.class_name, found.positive_label) == ("fate", "alive")
    assert found.calibration.slope.value == pytest.approx(judged(frame).calibration.slope.value)
    assert "probability of the other label" in said(judged(lived, positive="dead"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--probability site", "must hold probabilities"),
        ("--probability age", "is no probability"),
        ("--probability rsk", "Did you mean"),
        ("--probability risk -c J48", "takes no scheme"),
        ("--probability risk --cv 5", "not split"),
        ("--probability risk --filter ClassBalancer", "would change the rows"),
        ("--probability risk --class age", "Name the outcome"),
        ("--probability risk --class site", "Name the label"),
        ("--probability risk --by died", "cannot be the class"),
        ("--probability risk --format weka", "needs a model"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, words, cause):
    ran = cli("evaluate", saved(cohort(60), tmp_path), *words.split())
    assert (ran.code, cause in ran.err) == (2, True), ran.err


def test_given_risks_need_no_java(tmp_path):
    ran = python(
        "import sys, classeval_weka as cw\n"
        f"found = cw.evaluate({str(saved(cohort(), tmp_path))!r}, probability='risk', "
        "threshold='youden', calibrate='logistic', by='site')\n"
        "found.card(); print('jpype' in sys.modules and sys.modules['jpype'].isJVMStarted())"
    )
    assert ran.printed == "False\n"


def test_given_risks_are_recalibrated_on_other_rows():
    frame = cohort(stretch=2, shift=2)
    assert "too high on average and too extreme" in said(judged(frame))
    cured = judged(frame, calibrate="logistic")
    assert (cured.trial.kind, "not shown to be off" in said(cured)) == ("cv", True)


def test_subgroups_have_their_own_figures_and_small_ones_none():
    frame = cohort()
    frame.loc[:1, "site"] = None
    groups = judged(frame, by="site", drop="site", threshold=0.3).to_dict()["subgroups"]
    assert [group["label"] for group in groups] == ["isle", "north", "south", "(missing)"]
    assert [group["too_small"] for group in groups] == [True, False, False, True]
    assert groups[0]["measures"]["auc"] == {"value": None, "interval": [None, None]}
    own = frame[frame.site == "south"]
    assert (groups[2]["rows"], groups[2]["events"]) == (len(own), own.died.sum())
    expected = {
        "auc": metrics.roc_auc_score(own.died, own.risk),
        "sensitivity": metrics.recall_score(own.died, own.risk >= 0.3),
        "specificity": metrics.recall_score(own.died, own.risk >= 0.3, pos_label=0),
        "slope": judged(own).calibration.slope.value,
    }
    assert {name: groups[2]["measures"][name]["value"] for name in expected} == pytest.approx(
        expected
    )


def test_numbers_are_cut_at_their_quartiles_unless_they_name_groups():
    frame = cohort()
    quarters = judged(frame, by="age").subgroups
    assert len(quarters) == 4
    for group in quarters:
        assert group.rows == frame.age.between(*map(int, group.label.split(" to "))).sum()
    assert len(judged(frame, by="age", group="age").subgroups) == frame.age.nunique()


@pytest.mark.parametrize("form", [{}, {"sep": ";", "decimal": ","}])
def test_a_dropped_column_gives_the_groups_that_it_would_have_given(tmp_path, form):
    frame, path = cohort(200), tmp_path / "risks.csv"
    frame.insert(0, "seen", pd.date_range("2020-01-13", periods=200).strftime("%d/%m/%Y"))
    frame["age"] = frame.age.mask(frame.index < 5) * 1.5
    frame.loc[:4, "site"] = None
    frame.to_csv(path, index=False, na_rep="NA", **form)
    names = ["age", "seen", "site"]
    kept, dropped = (judged(path, by=names, drop=drop) for drop in ([], names))
    assert len(kept.subgroups) == 5 + 4 + 4
    assert dropped.to_dict()["subgroups"] == kept.to_dict()["subgroups"]
    lines = (sorted(map(tuple, each.card()[1].tables[0].rows)) for each in (kept, dropped))
    assert next(lines) == next(lines)


def test_dropped_codes_are_not_cut_and_a_column_that_is_named_twice_counts_once(tmp_path):
    frame = cohort(240).assign(age=np.arange(240) % 12, site=[f"{n % 12:03}" for n in range(240)])
    options = {"by": ["age", "site"], "drop": ["age", "site"], "nominal": "age"}
    assert len(judged(saved(frame, tmp_path), **options).subgroups) == 12 + 12
    assert len(judged(frame, by=["age", 1]).subgroups) == 4


def test_new_rows_are_cut_at_their_own_quartiles_of_a_column_that_the_model_lacks(tmp_path):
    old, model = cohort(200).drop(columns="site"), tmp_path / "m.model"
    new = saved(old.assign(age=np.arange(200) + 100), tmp_path)
    cw.fit(old.drop(columns="age"), "ZeroR").save(model)
    old.to_csv(tmp_path / "old.csv", index=False)
    of_model = cw.evaluate(new, cw.load_model(model, trust=True), by="age")
    of_test = cw.evaluate(tmp_path / "old.csv", "ZeroR", test=str(new), by="age", drop="age")
    for found in (of_model, of_test):
        assert [group.rows for group in found.subgroups] == [50] * 4
        assert found.subgroups[0].label == "100 to 149"


@pytest.mark.parametrize("dropped", [[], ["age"]])
def test_a_saved_model_is_judged_over_groups_as_its_risks_would_be(tmp_path, dropped):
    frame = cohort().drop(columns="site").rename(columns={"risk": "score"})
    frame["age"] = frame.score.rank() // 30
    model = cw.fit(frame.drop(columns=dropped), "Logistic")
    found, by_row = (cw.evaluate(saved(frame, tmp_path), model, group=g) for g in ("age", None))
    risks = frame.assign(risk=cw.predict(model, frame).to_frame()["p(1)"])
    ends = found.calibration.observed_expected.interval
    assert ends == pytest.approx(judged(risks, group="age").calibration.observed_expected.interval)
    assert ends != by_row.calibration.observed_expected.interval


def test_the_rows_of_one_patient_do_not_stand_for_a_subgroup():
    who = np.minimum(np.arange(600) // 10, 50)
    frame = cohort().assign(age=who, site=np.where(who == 50, "isle", "north"))
    found = judged(frame, group="age", by=["site", "age"])
    isle, north, *_, patient = found.subgroups
    assert (isle.rows, isle.events) == (patient.rows, patient.events)
    assert [each.too_small for each in (isle, north, patient)] == [True, False, False]
    assert "By site, 1 of 2 groups is too small to judge." in said(found)


def test_the_subgroups_of_a_scheme_without_probabilities_have_no_figures_of_risks():
    found = cw.evaluate(cohort(), "OneR", 2, by="site")
    north = found.subgroups[1].measures
    assert np.isnan([north[name].value for name in ("auc", "observed_expected")]).all()
    titles = [table.title for table in found.document().tables if "site" in table.title]
    assert titles == ["By site: the decisions, by the most probable label"]
    columns = cw.plots.subgroups(found).child_axes
    assert [column.get_xlabel() for column in columns] == ["Sensitivity", "Specificity"]


def test_subgroups_count_a_row_once_and_come_back_from_a_store_or_a_pickle(tmp_path):
    frame, store = cohort(200).drop(columns="risk"), tmp_path / "s.sqlite"
    found = cw.evaluate(frame, Logistic(), cv=2, repeats=3, by="site", drop="site", store=store)
    assert sum(group.rows for group in found.subgroups) == 200
    (reopened,) = cw.reopen(cw.open_results(store))
    for twin in (reopened, pickle.loads(pickle.dumps(found))):
        assert twin.to_dict() == found.to_dict()


@pytest.mark.parametrize(
    ("scheme", "options", "named"),
    [
        ("Logistic", {"steps": "ClassBalancer"}, "ClassBalancer"),
        ("Logistic", {"filters": "ClassBalancer"}, "ClassBalancer"),
        ("Logistic R=0.1,1", {"steps": "SpreadSubsample -M 1"}, "SpreadSubsample"),
        ("Logistic", {"steps": "weka.filters.supervised.instance.Resample -B 1"}, "Resample"),
        ('CostSensitiveClassifier -cost-matrix "[0 5; 1 0]" -W Logistic', {}, "CostSensitive"),
        (LogisticRegression(class_weight="balanced"), {}, "class_weight"),
    ],
)
def test_the_conclusion_names_what_inflated_the_risks(scheme, options, named):
    conclusion = said(cw.evaluate(COHORT, scheme, 2, **options))
    assert "The risks of the label 1 are inflated" in conclusion
    assert f"With {named}" in conclusion


@pytest.mark.parametrize("filters", [["ClassBalancer"], ["Standardize", "SpreadSubsample -M 1"]])
def test_a_saved_model_is_known_to_come_from_a_balanced_file(tmp_path, filters):
    cw.evaluate(COHORT, "Logistic", 2, filters=filters).model.save(tmp_path / "m.model")
    conclusion = said(cw.evaluate(COHORT, cw.load_model(tmp_path / "m.model", trust=True)))
    assert "are inflated" in conclusion
    assert f"With {filters[-1].split()[0]}" in conclusion


@pytest.mark.parametrize("filters", ["ClassBalancer", "SpreadSubsample -M 1"])
def test_the_rare_label_stays_positive_once_a_filter_has_balanced_the_classes(tmp_path, filters):
    frame = pd.read_csv(COHORT).sort_values("outcome")
    path = saved(frame.assign(outcome=frame.outcome.map({0: "alive", 1: "dead"})), tmp_path)
    found = cw.evaluate(path, "Logistic", 2, filters=filters, threshold=0.4)
    assert found.labels == ("alive", "dead")
    assert found.positive_label == found.model.cutoff.positive == "dead"
    assert {ratio.label for ratio in cw.show(found.model).odds_ratios.ratios} == {"dead"}
    assert cw.evaluate(path, "Logistic", test=str(path), filters=filters).positive_label == "dead"


def test_a_saved_models_event_stays_the_event_where_it_is_common(tmp_path):
    cw.fit(COHORT, "Logistic").save(tmp_path / "m.model")
    mostly_events = pd.read_csv(COHORT).sort_values("outcome")[-70:]
    found = cw.evaluate(mostly_events, cw.load_model(tmp_path / "m.model", trust=True))
    assert (found.positive_label, found.risks.observed) == ("1", pytest.approx(47 / 70))
    assert "The risks are too low on average" in said(found)


def test_a_comparison_names_the_learners_whose_risks_are_inflated():
    balanced = "FilteredClassifier -F ClassBalancer -W Logistic"
    learners = {"Plain": "Logistic", "Balanced": balanced}
    assert "are inflated for Balanced on cohort. With Class" in said(
        cw.compare(COHORT, learners, 2)
    )
    assert "inflated" not in said(cw.compare(COHORT, learners, 2, calibrate="logistic"))


def test_a_comparison_is_no_surer_of_inflated_risks_than_an_evaluation():
    sets, options = {"few": pd.read_csv(COHORT)[:40], "all": COHORT}, {"steps": "ClassBalancer"}
    assert "may be inflated" in said(cw.evaluate(sets["few"], "NaiveBayes", 2, **options))
    conclusion = said(
        cw.compare(sets, {"NB": "NaiveBayes", "One": "OneR"}, cv=2, repeats=1, **options)
    )
    assert "are inflated for NB on all, and may be inflated for NB on few." in conclusion


def test_balancing_is_not_blamed_where_the_classes_were_even_already():
    random, y = np.random.default_rng(1), np.arange(600) % 2
    twins = (random.normal(size=600) * (1 + 2 * y))[:, None] + random.normal(0, 0.01, (600, 20))
    frame = pd.DataFrame(twins).add_prefix("x").assign(died=np.where(y, "yes", "no"))
    found = cw.evaluate(frame, "NaiveBayes", 2, steps="ClassBalancer")
    assert "too high on average" in said(found)
    compared = cw.compare(frame, ["NaiveBayes", "ZeroR"], 2, steps="ClassBalancer")
    assert "inflated" not in said(found) + said(compared)


def test_an_interval_that_just_misses_names_no_fault():
    def with_risk(risk):
        return judged(pd.DataFrame({"risk": risk, "died": [1] * 300 + [0] * 700}))

    near, far = with_risk(0.331), with_risk(0.34)
    assert near.calibration.observed_expected.interval[1] < 1
    assert "The risks are in doubt" in said(near)
    assert "The risks are too high on average" in said(far)


def test_a_calibrated_model_learns_the_shares_from_before_a_filter_balanced_them():
    found = cw.evaluate(COHORT, "Logistic", 2, filters="ClassBalancer", calibrate="logistic")
    assert "inflated" not in said(found)
    risks = found.model.probabilities(cw.load(COHORT))[:, found.labels.index("1")]
    assert risks.mean() == pytest.approx(47 / 300, abs=0.02)


def test_the_terminal_has_one_line_on_calibration():
    printed = cli("evaluate", COHORT, "-c", "Logistic").printed.lower()
    assert (printed.count("calibration"), printed.count("net benefit")) == (1, 0)
    assert "gives only labels" in said(cw.evaluate(COHORT, "OneR", 2))
    assert "Calibration is not judged" in said(cw.evaluate(COHORT, "Logistic", train=True))


def test_a_decision_curve_has_a_line_for_each_learner():
    panels = cw.compare(sample(1), LEARNERS, 2).document().panels
    ax = next(panel for panel in panels if panel.name.startswith("decision")).draw(ax=None)
    assert len(ax.get_legend().get_texts()) == 2 + len(LEARNERS)
    alone = cw.evaluate(sample(1), LEARNERS[1], 2)
    assert ax.lines[-1].get_ydata() == pytest.approx(alone.net_benefit.model)


def test_r2_is_scikit_learns():
    found = cw.evaluate(sample(1, problem="numbers", weighted=True), LEARNERS[0], measures="r2")
    entries, figures = found.predictions, found.to_dict()
    oracle = metrics.r2_score(entries.actual, entries.predicted, sample_weight=entries.weights)
    assert (figures["r2"]["value"], figures["measures"]["r2"]) == pytest.approx((oracle, oracle))
    drawn = cw.plots.residuals(found).collections[0].get_offsets()
    assert np.array_equal(drawn[:, 1], entries.actual - entries.predicted)
