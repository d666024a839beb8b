"""Every number that WEKA prints, we print the same."""

import csv
import re

import numpy as np
import oracle
import pytest
from helpers import EXPLORER, EXPLORER_RUNS, USER_FILES, cli, data_path
from hypothesis import given
from hypothesis import strategies as st
from strategies import awkward_data

import classeval_weka as cw
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.jvm import java
from classeval_weka.resampling.java_random import JavaRandom
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.weka_gui.figure_parsing import parse_figures

FIGURES = "correct total kappa mae rmse rae rrse correlation weighted_auc total_cost"
each_run = pytest.mark.parametrize("run", EXPLORER_RUNS, ids=lambda run: run["file"])


def arguments(run):
    words = ["evaluate", data_path(run["data"]), "-c", run["scheme"], "--class", run["class_index"]]
    words += {
        "cv": ["--cv", run["folds"]],
        "split": ["--split", run["percent"]],
        "train": ["--train"],
    }[run["mode"]]
    words += ["--preserve-order"] * run["preserve_order"] + ["--seed", run["seed"]] * bool(
        run["seed"]
    )
    words += [word for text in run["filters"] for word in ("--filter", text)]
    return words + ["--cost", str(run["cost_matrix"])] * bool(run["cost_matrix"])


@each_run
def test_the_unrounded_figures_are_the_explorers(run):
    found = cli(*arguments(run), "--json").json
    assert (found["scheme"], found["confusion"]) == (run["scheme"], run["confusion"])
    assert found["weka_version"] == "3.9.6"
    for name in FIGURES.split():
        assert found[name] == (None if run[name] is None else pytest.approx(run[name], abs=1e-9))


@each_run
def test_the_weka_format_is_the_explorers_buffer(run):
    def timeless(text):
        text = re.sub(
            r"(?s)=== Predictions on.*?(?====)",
            "",
            text.replace("=== Predictions on test data ===", "=== Predictions on"),
        )
        return re.sub(r"(?<=\d),(?=\d{3}\b)", ".", re.sub(r": [\d.]+ seconds", "", text))

    printed = cli(*arguments(run), "--format", "weka", *["--entropy"] * run["entropy"]).out
    assert timeless(printed) == timeless((EXPLORER / run["file"]).read_text())


@each_run
def test_the_summary_rounds_as_weka_does(run):
    theirs = parse_figures((EXPLORER / run["file"]).read_text())
    printed = " ".join(cli(*arguments(run)).out.split())
    assert (
        f"Root relative squared error {theirs.summary['Root relative squared error']} %" in printed
    )
    for label, columns in theirs.per_class:
        assert " ".join([label.replace("Avg", "avg"), *columns.values()]) in printed


@given(st.integers(0, 200_000), st.sampled_from([16, 32, 160, 1000, 20_000]))
def test_halves_round_as_in_java(numerator, denominator):
    value = numerator / denominator
    assert trimmed(value) == java("weka.core.Utils").doubleToString(value, 4)
    assert fixed(value, 3, shortest=True) == java("java.lang.String").format("%.3f", value)


@given(awkward_data(), st.sampled_from(["trees.J48 -R", "lazy.IBk -K 3", "bayes.NaiveBayes"]))
def test_awkward_data_scores_as_in_weka(data, scheme):
    theirs = oracle.cross_validate(to_instances(data), f"weka.classifiers.{scheme}", 5, 3)
    ours = cw.evaluate(data, scheme, cw.CrossValidation(3, seed=5))
    found = ours.to_dict()
    pairs = [
        (found["correct"], theirs.correct()),
        (found["kappa"], theirs.kappa()),
        (found["rae"], theirs.relativeAbsoluteError()),
        (found["rrse"], theirs.rootRelativeSquaredError()),
        (found["weighted_auc"], theirs.weightedAreaUnderROC()),
        (found["weighted_average"]["prc_area"], theirs.weightedAreaUnderPRC()),
        (ours.score("information_score"), theirs.KBMeanInformation()),
    ]
    np.testing.assert_allclose(*zip(*pairs, strict=True), atol=1e-9)


@pytest.mark.parametrize(
    ("data", "scheme"),
    [
        ("glass", "RandomForest -I 5"),
        ("glass", "AdaBoostM1 -W J48 -- -M 5"),
        ("labor", "Vote -B J48 -B NaiveBayes"),
        ("labor", "BayesNet"),
        ("iris", "LogitBoost -I 3"),
        ("iris", 'FilteredClassifier -F "unsupervised.attribute.Discretize -B 3" -W JRip'),
        ("cpu", "M5P"),
        ("cpu", 'SMOreg -K "Puk -O 2"'),
    ],
)
def test_other_schemes_by_short_name(data, scheme):
    found = cli("evaluate", data_path(data), "-c", scheme, "--json").json
    theirs = oracle.cross_validate(oracle.read(data_path(data)), found["scheme"])
    assert found["rmse"] == pytest.approx(theirs.rootMeanSquaredError(), abs=1e-12)


def test_strings_reach_weka_and_test_rows_pass_through_the_fitted_filter(write):
    header = "@relation r\n@attribute text string\n@attribute mood {good,bad}\n@data\n"
    rows = "".join(
        f"'{w} day {i}',{m}\n" for i in range(15) for w, m in (("fine", "good"), ("awful", "bad"))
    )
    train, test = (
        write("a.arff", header + rows),
        write("b.arff", header + "'awful night',bad\n'so fine',good\n"),
    )
    wrapped = cli(
        "evaluate", train, "-c", "FilteredClassifier -F StringToWordVector", "--json"
    ).json
    assert (
        wrapped["rmse"]
        == oracle.cross_validate(oracle.read(train), wrapped["scheme"]).rootMeanSquaredError()
    )
    options = ["--filter", "StringToWordVector", "--class", "mood", "--test", test, "--json"]
    assert cli("evaluate", train, "-c", "J48", *options).json["correct"] == 2


def test_the_pinned_weka_can_prune_by_reduced_error():
    assert cw.evaluate("iris", "J48 -R").predictions.correct == 142


def test_leave_one_out_is_wekas_n_fold():
    theirs = oracle.cross_validate(
        oracle.read(data_path("labor")), "weka.classifiers.trees.J48 -R", folds=57
    )
    assert (
        cli("evaluate", "labor", "-c", "J48 -R", "--loo", "--json").json["mae"]
        == theirs.meanAbsoluteError()
    )


def test_any_number_of_jobs_gives_the_same():
    runs = [
        cli(
            "evaluate", "labor", "-c", "Bagging -W IBk", "--repeats", 3, "--jobs", n, "--json"
        ).printed
        for n in (1, 4)
    ]
    assert runs[0] == runs[1]


def test_predictions_carry_their_rows_in_the_file(tmp_path):
    cli("evaluate", USER_FILES / "00-clean.csv", "-c", "J48", "--predictions", tmp_path / "p.csv")
    saved = list(csv.DictReader((tmp_path / "p.csv").open()))
    original = list(csv.DictReader((USER_FILES / "00-clean.csv").open()))
    assert [original[int(row["row"]) - 1]["grade"] for row in saved] == [
        row["actual"] for row in saved
    ]
    assert sum(row["actual"] == row["predicted"] for row in saved) == 28


def test_a_model_predicts_a_matrix_as_it_does_a_dataset():
    data = cw.load("labor")
    model = cw.fit(data, "NaiveBayes")
    np.testing.assert_array_equal(model.probabilities(data.X), model.probabilities(data))
    with pytest.raises(cw.DataError, match="16 columns"):
        model.predict(np.zeros((2, 3)))
    with pytest.raises(cw.DataError, match="label positions"):
        model.predict(np.full((2, 16), 7.0))


def test_a_supervised_filter_gives_the_explorers_figure_and_the_one_inside_the_folds():
    ran = cli(
        "evaluate",
        data_path("glass"),
        "-c",
        "NaiveBayes",
        "--filter",
        "supervised.attribute.Discretize",
        "--json",
    )
    assert ran.json["correct"] == 159
    assert round(214 * ran.json["inside_folds"]["accuracy"]) == 151


@given(
    st.integers(-(2**63), 2**63 - 1),
    st.lists(st.integers(1, 2**31 - 1) | st.sampled_from([2, 64, 2**30 + 1]), max_size=60),
)
def test_the_generator_is_javas(seed, bounds):
    ours, theirs = JavaRandom(seed), java("java.util.Random")(seed)
    assert ours.below(np.array(bounds, np.int64)).tolist() == [theirs.nextInt(b) for b in bounds]
    assert ours.uniform() == theirs.nextDouble()


@pytest.mark.parametrize(
    ("words", "mentions"),
    [
        ("iris -c J84", "J48"),
        ("iris -c Prism", "simpleEducationalLearningSchemes"),
        ("iris -c J48|-Z|3", "does not take -Z"),
        ("iris -c J48|+|attribute.Discretize", "does not take + attribute.Discretize"),
        ("iris -c J48|minNumObj=3|no.Such", "no class no.Such"),
        ("iris -c J48|-C|1.5", "out of range"),
        ("iris -c J48|-M|two", "-M needs a number"),
        ("iris -c J48|-U|-R", "npruned"),
        ("iris -c IBk|-K|0", "out of range"),
        ("iris -c MultilayerPerceptron|-L|5", "WEKA would use 0.3"),
        ("iris -c MultilayerPerceptron|-H|x", "-H"),
        ("iris -c Bagging|-W|J48|--|-C|7", "out of range"),
        ("iris -c Bagging|-W|J48|--|-X", "J48 does not take -X"),
        ("iris -c LinearRegression", "cannot handle"),
        ("iris -c J48 --filter Discretize", "could be"),
        ("nowhere.arff -c J48", "no such file"),
        ("weather -c J48 --cv 15", "14 rows"),
        ("iris -c J48 --cv 5 --split 66", "cannot be used together"),
        ("iris -c J48 --preserve-order", "--split"),
        ("iris -c J48 --split 99.9", "no test rows"),
        ("iris -c J48 --class 9", "from 1 to 5"),
        ("iris -c J48 --cost [0|1;5|0]", "3 labels"),
        ("iris -c J48 --predictions nowhere/p.csv", "no folder"),
        ("iris -c J48 --jobs 0", "jobs"),
        ("iris", "-c"),
    ],
)
def test_bad_input_names_its_cause(words, mentions):
    ran = cli("evaluate", *(word.replace("|", " ") for word in words.split()))
    assert (ran.code, ran.out) == (2, "")
    assert mentions in ran.err
    assert "unexpected" not in ran.err
