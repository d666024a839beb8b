import re

import baycomp
import numpy as np
import oracle
import pytest
from helpers import EXPERIMENTER, ROOT, cli, labelled, python
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import classeval_weka as cw
from classeval_weka.analysis.significance import across, paired
from classeval_weka.bridge.jvm import java

STUDY = [
    "iris",
    "labor",
    "breast-cancer",
    "-c",
    "J48",
    "-c",
    "IBk",
    "-c",
    "SMO",
    "-c",
    "NaiveBayes",
]
LECTURE = (ROOT / "docs/examples/scores.csv").read_text().replace(",", ";").replace(".", ",")


def cells(text):
    return re.findall(r"(\d+\.\d\d) *\( ?(\d+\.\d\d)\) ?([v*]?)", text)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("compare") / "s"
    assert cli("compare", *STUDY, "--store", path).code == 0
    return path


@pytest.mark.parametrize("source", ["trained", "results.arff", "results.csv"])
def test_every_mean_deviation_and_mark_of_the_experimenter(source, store):
    words = [*STUDY, "--store", store] if source == "trained" else [EXPERIMENTER / source]
    theirs = cells((EXPERIMENTER / "ttest_percent_correct.txt").read_text())
    by_default = cli("compare", *words, "--json").json["tests"]
    assert [test["experimenter_mark"] for test in by_default] == [
        mark for place, (_, _, mark) in enumerate(theirs) if place % 4
    ]
    assert not any(test["mark"] for test in by_default)
    shown = " ".join(cli("compare", *words).out.split())
    assert "The Experimenter's test (--stat corrected-t) would mark SMO on labor" in shown
    words += ["--stat", "corrected-t"]
    assert cells(cli("compare", *words).out) == theirs
    assert len(theirs) == 12
    marked = [
        round(test["statistic"], 3)
        for test in cli("compare", *words, "--json").json["tests"]
        if test["mark"]
    ]
    assert marked == [2.381, 2.478, -2.225]


def test_wekas_own_tester_reads_our_export_with_the_same_marks(store, tmp_path):
    cli("compare", store, "--export", tmp_path / "r.arff")
    table, tester = (
        oracle.read(tmp_path / "r.arff"),
        java("weka.experiment.PairedCorrectedTTester")(),
    )
    tester.setOptions(["-G", "4,5,6", "-D", "1", "-R", "2", "-F", "3", "-S", "0.05", "-V"])
    tester.setInstances(table)
    printed = str(tester.multiResultsetFull(0, table.attribute("Percent_correct").index()))
    assert cells(printed) == cells((EXPERIMENTER / "ttest_percent_correct.txt").read_text())


def test_scores_from_anywhere_need_no_jvm(write):
    path = write("s.csv", LECTURE)
    ran = python(
        f"import sys; from classeval_weka.cli.launch import main; main(['compare', {str(path)!r}, "
        "'--stat', 'paired-t']); print('jpype' in sys.modules)"
    )
    assert re.search(r"second +1\.733 +0\.117", ran.out)
    assert ran.out.endswith("False\n")
    assert "liberal" in ran.err


def test_a_long_table_of_errors(write):
    rows = "".join(
        f"{model},{fold},{error + fold / 100 * error}\n"
        for model, error in (("a", 0.3), ("b", 0.1))
        for fold in range(5)
    )
    path = write("s.csv", "model,fold,error\n" + rows)
    assert cli("compare", path, "--json").json["tests"][0]["mark"] == "v"
    path.write_text("model,fold,error\n" + rows.replace("b,4", "b,7"))
    assert "cannot be paired" in cli("compare", path).err


def test_paired_tests_against_other_libraries():
    random = np.random.default_rng(2)
    first, second = random.normal(0.8, 0.05, (2, 30))
    plain = paired.corrected_t(second - first, 0)
    assert (plain.statistic, plain.p) == pytest.approx(stats.ttest_rel(second, first)[:2])
    posterior = paired.bayesian_t(second - first, 1 / 9, 0.01).posterior
    assert tuple(posterior.values()) == pytest.approx(
        baycomp.two_on_single(first, second, 0.01, runs=3)
    )
    one, other = random.random((2, 200)) < [[0.7], [0.8]]
    table = [[np.sum((one == a) & (other == b)) for b in (1, 0)] for a in (1, 0)]
    assert paired.mcnemar(one, other).p == pytest.approx(mcnemar(table, exact=True).pvalue)
    p_values = random.random(7) ** 3
    np.testing.assert_allclose(paired.holm(p_values), multipletests(p_values, method="holm")[1])
    by_hand = paired.five_by_two(np.tile([0.03, 0.01], 5))
    assert (by_hand.statistic, by_hand.p) == pytest.approx(
        (0.03 / 0.0002**0.5, 2 * stats.t.sf(0.03 / 0.0002**0.5, 5))
    )


def test_the_default_test_by_its_definition_and_holms_marks():
    found = cw.compare("labor", ["J48", "ZeroR", "NaiveBayes", "OneR"], alpha=0.2)
    baseline, *others = found.table["labor"]
    gaps = np.array([other.folds - baseline.folds for other in others])
    t = gaps.mean(axis=1) / np.sqrt(gaps.var(axis=1, ddof=1) * (1 / 10 + 1 / 9) * (1 + 0.25 / 10))
    p = 2 * stats.t.sf(np.abs(t), 20)
    assert [test.verdict.p for test in found.tests] == pytest.approx(p)
    holds = multipletests(p, 0.2, "holm")[0]
    assert [bool(test.mark) for test in found.tests] == holds.tolist() != (p <= 0.2).tolist()


def test_tests_across_data_sets():
    means = np.random.default_rng(3).normal(size=(14, 4)) + np.arange(4) / 2
    found = across.friedman(means, "abcd", "nemenyi", 0.05)
    ranks = np.array(list(found.ranks.values()))
    assert found.statistic == pytest.approx(12 * 14 / (4 * 5) * (ranks @ ranks - 4 * 25 / 4))
    # Demšar (2006) gives q = 2.569 for four classifiers.
    assert found.critical_difference == pytest.approx(2.569 * (4 * 5 / (6 * 14)) ** 0.5, abs=1e-3)
    for pair in found.pairs:
        assert (pair.p_adjusted < 0.05) == (
            abs(found.ranks[pair.baseline] - found.ranks[pair.scheme]) > found.critical_difference
        )
    assert [pair.p for pair in across.wilcoxon(means, "abcd").pairs] == pytest.approx(
        [stats.wilcoxon(means[:, c], means[:, 0]).pvalue for c in (1, 2, 3)]
    )


def test_under_a_true_null_only_the_corrected_test_keeps_its_alpha():
    """Two nearest-mean rules, each on one of two equally useful attributes."""
    random, y = np.random.default_rng(1), np.arange(100) % 2
    splits = list(cw.CrossValidation(repeats=10).splits(labelled(np.zeros((100, 1)), y)))
    points = random.normal(size=(400, 2, 100)) + y
    accuracies = [
        (
            (points[..., s.test] > points[..., s.train].mean(axis=2, keepdims=True)) == y[s.test]
        ).mean(axis=2)
        for s in splits
    ]
    gaps = np.diff(accuracies, axis=2)[..., 0].T
    corrected, plain = (
        np.mean([paired.corrected_t(g, ratio).p < 0.05 for g in gaps]) for ratio in (1 / 9, 0)
    )
    assert corrected <= 0.05 + 2 * (0.05 * 0.95 / 400) ** 0.5
    assert plain > 0.3


@pytest.mark.parametrize(
    ("words", "mentions"),
    [
        ("--stat mcnemar --repeats 3", "per-repeat-t fits"),
        ("--stat 5x2cv --cv 10", "--cv 2 --repeats 5"),
        ("--stat corrected-t --split 66 --repeats 1", "mcnemar fits"),
        ("--stat paired-t --train", "No test fits"),
        ("--across wilcoxon", "several data sets"),
        ("-c LinearRegression", "cannot handle"),
    ],
)
def test_a_test_that_does_not_fit_is_refused(words, mentions):
    ran = cli("compare", "iris", "-c", "J48", "-c", "OneR", *words.split())
    assert ran.code == 2
    assert mentions in ran.err


@pytest.mark.parametrize(
    "words",
    [
        "--stat 5x2cv",
        "--stat mcnemar",
        "--stat bayesian --repeats 1",
        "--measure rmse --repeats 1",
        "--split 66",
    ],
)
def test_a_positive_statistic_favours_the_scheme(words):
    (test,) = cli("compare", "iris", "-c", "ZeroR", "-c", "J48", "--json", *words.split()).json[
        "tests"
    ]
    assert (test["statistic"] > 0, test["mark"]) == (True, "v")


def test_a_scheme_that_fails_on_one_data_set_is_a_record():
    ran = cli("compare", "iris", "labor", "-c", "J48", "-c", "SGD -E 5", "--repeats", 1, "--json")
    assert (ran.code, [score["status"] for score in ran.json["scores"]]) == (
        1,
        ["ok", "failed", "ok", "ok"],
    )
    assert (ran.json["scores"][1]["mean"], ran.json["tests"][0]["p"]) == (None, None)


@pytest.mark.parametrize(
    ("column", "mark"), [("RMSE", "*"), ("valMSE", "*"), ("Brier", "*"), ("sentiment_f1", "v")]
)
def test_the_direction_of_an_imported_score(column, mark, write):
    rows = "".join(
        f"{model},{fold},{score * (1 + fold / 100)}\n"
        for model, score in (("a", 0.1), ("b", 0.5))
        for fold in range(5)
    )
    ran = cli("compare", write("s.csv", f"model,fold,{column}\n{rows}"), "--json")
    assert ran.json["tests"][0]["mark"] == mark


@pytest.mark.parametrize("scale", [1, 100])
def test_the_default_rope_follows_the_scale(scale, write):
    rows = "".join(f"{0.9 * scale},{(0.902 + fold / 1e5) * scale}\n" for fold in range(10))
    ran = cli("compare", write("s.csv", f"a,b\n{rows}"), "--stat", "bayesian", "--json")
    assert ran.json["tests"][0]["mark"] == "="


def test_an_export_reads_back_with_a_regression_or_another_measure(write, tmp_path):
    rows = "".join(f"{n},{n * 1.5 + n % 3}\n" for n in range(40))
    for data, schemes, measure in (
        (write("line.csv", "x,y\n" + rows), ["ZeroR", "LinearRegression"], []),
        ("iris", ["ZeroR", "J48"], ["--measure", "brier"]),
    ):
        words = ["-c", schemes[0], "-c", schemes[1], "--repeats", "1", *measure, "--json"]
        first = cli("compare", data, *words, "--export", tmp_path / "e.arff").json
        again = cli("compare", tmp_path / "e.arff", *measure, "--json").json
        assert again["tests"][0]["statistic"] == pytest.approx(first["tests"][0]["statistic"])
