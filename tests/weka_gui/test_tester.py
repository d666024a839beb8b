"""The tables of the Experimenter's Analyse tab."""

import re
import shlex

import oracle
import printed
import pytest
from helpers import FIXTURES, cli, data_path

import classeval_weka as cw

TESTER = (FIXTURES / "reported" / "tester.txt").read_text()
SCHEMES = [
    "weka.classifiers.rules.ZeroR",
    "weka.classifiers.trees.J48 -M 5",
    "weka.classifiers.lazy.IBk -K 3",
    "weka.classifiers.meta.FilteredClassifier -W weka.classifiers.bayes.BayesNet",
]
DATA = ["labor", "weather", "iris"]


@pytest.fixture(scope="module")
def results():
    return printed.experiment([oracle.read(data_path(name)) for name in DATA[::2]], SCHEMES)


@pytest.fixture(scope="module")
def runner():
    with cw.Runner() as shared:
        yield shared


def test_a_pasted_table_matches_and_its_command_repeats_it(write):
    ran = cli("verify", write("t.txt", TESTER), "--data", "labor", "--data", "iris", "--json")
    assert (ran.code, ran.json["compared"]) == (0, 7)
    assert "--stat corrected-t" in ran.json["command"]
    again = cli(*shlex.split(ran.json["command"])[1:])
    assert all(mean in again.out for mean in ("33.33", "94.67", "64.85", "79.85"))


@pytest.mark.parametrize(
    ("column", "settings"),
    [
        ("Percent_correct", {"options": "-S 0.05 -V"}),
        ("Area_under_ROC", {"base": 2}),
        ("IR_precision", {"base": 1}),
        ("Relative_absolute_error", {"tester": "PairedTTester", "options": "-S 0.01"}),
    ],
    ids=str,
)
def test_other_measures_baselines_and_tests(results, runner, column, settings):
    found = cw.verify(printed.analysis(results, column, **settings), DATA, runner=runner)
    assert (found.status, found.compared >= 17) == ("match", True), found


def test_a_table_with_too_many_gaps_to_show_its_design_is_not_blamed(results, runner):
    found = cw.verify(printed.analysis(results, "IR_precision"), DATA, runner=runner)
    assert (found.status, found.differences) == ("unchecked", [])


def test_a_ranking_and_a_summary_take_their_data_from_the_table_beside_them(results, runner):
    parts = [
        printed.analysis(results, "Kappa_statistic", base=b) for b in ("Ranking", 0, "Summary")
    ]
    found = cw.verify_all("".join(parts), DATA, runner=runner)
    assert [result.status for result in found.results] == ["match"] * 3
    assert cw.verify(parts[0], DATA, runner=runner).needs == ["data"]


def test_a_split_a_regression_and_the_size_of_a_tree():
    cpu, iris = (oracle.read(data_path(name)) for name in ("cpu", "iris"))
    schemes = ["weka.classifiers.rules.ZeroR", "weka.classifiers.trees.DecisionStump"]
    split = printed.experiment([cpu], schemes, runs=3, percent=80)
    found = cw.verify(printed.analysis(split, "Root_mean_squared_error"), data_path("cpu"))
    assert (found.match, "80 %" in found.inferred["resampling"]) == (True, True)
    trees = printed.experiment([iris], ["weka.classifiers.trees.J48", SCHEMES[1]], runs=1, folds=5)
    assert cw.verify(printed.analysis(trees, "measureNumLeaves"), "iris").match


@pytest.mark.parametrize(
    ("old", "new", "figure"),
    [
        ("79.85", "79.86", "Mean of (2) J48 on labor-neg-data"),
        ("79.85  ", "79.85 v", "Mark of (2) J48 on labor-neg-data"),
        ("94.67 v", "94.67  ", "Mark of (2) J48 on iris"),
        ("(1/1/0)", "(2/0/0)", "(v/ /*) of (2) J48"),
    ],
)
def test_an_altered_cell_is_named(old, new, figure, runner):
    found = cw.verify(TESTER.replace(old, new), DATA, runner=runner)
    assert (found.status, [d.figure for d in found.differences]) == ("different", [figure])


@pytest.mark.parametrize(
    ("change", "data", "need", "compared"),
    [
        (("", ""), ["iris"], "data", 3),
        (("trees.J48 '-C 0.25 -M 2'", "trees.Id3 ''"), DATA, "packages", 2),
        (("trees.J48 '-C 0.25 -M 2'", "bayes.BayesNet '-B net.xml'"), DATA, "other", 2),
        (("Percent_correct", "Elapsed_Time_training"), DATA, "other", 0),
        (("Key:", ""), DATA, "text", 0),
    ],
)
def test_what_cannot_be_checked_is_said_and_the_rest_is_checked(
    change, data, need, compared, runner
):
    found = cw.verify(TESTER.replace(*change), data, runner=runner)
    assert (found.status, found.needs, found.compared) == ("unchecked", [need], compared)


def test_absent_data_is_asked_for_before_any_fit():
    found = cw.verify_all(TESTER, ["weather", "zoo", "soybean"])
    assert (found.results[0].needs, found.computed) == (["data"], 0)
    heard = []
    with cw.Runner(on_event=heard.append) as listening:
        cw.verify_all(TESTER, ["iris", "zoo"], runner=listening)
    assert "needs the data of labor-neg-data" in heard[0].text


def test_a_table_of_another_name_is_known_by_its_baseline(tmp_path):
    for name in ("iris", "zoo"):
        cw.load(name).to_frame().to_csv(tmp_path / f"my-{name}.csv", index=False)
    found = cw.verify_all(TESTER, [tmp_path / "my-iris.csv", "labor"])
    assert found.match
    wrong = cw.verify_all(TESTER, tmp_path / "my-zoo.csv")
    assert (wrong.results[0].needs, wrong.computed <= 2) == (["data"], True)


@pytest.mark.parametrize("layout", [0, "Ranking"])
def test_an_experiment_whose_design_is_not_found_is_not_blamed(layout):
    tables = [oracle.read(data_path("labor"))]
    results = printed.experiment(tables, SCHEMES[:3], runs=2, percent=37)
    found = cw.verify(printed.analysis(results, "Percent_correct", base=layout), "labor")
    assert found.status != "different"
    assert (found.needs == ["folds"]) == bool(found.differences)


def test_a_table_from_a_report_with_decimal_commas_and_evened_blanks(runner):
    text = re.sub(r" +", " ", re.sub(r"(\d\d)\.(\d\d)\b", r"\1,\2", TESTER)).replace("\n", "\n\n")
    found = cw.verify(text, DATA, runner=runner)
    assert (found.status, found.compared) == ("match", 7)
