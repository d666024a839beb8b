"""Tables of scores and Experimenter files, in the shapes that people have."""

import math

import pandas as pd
import pytest
from helpers import EXPERIMENTER, FIXTURES, cli
from scipy import stats

import classeval_weka as cw

REPORTED = FIXTURES / "reported"
WIDE = pd.read_csv(REPORTED / "scores-index.csv", index_col=0)
LONG = pd.read_csv(REPORTED / "scores-long.csv")
FRIEDMAN = stats.friedmanchisquare(*WIDE.to_numpy().T)
SHAPES = {
    "index": WIDE.to_csv(),
    "any name": WIDE.rename_axis("Domain").to_csv(),
    "remarks": WIDE.assign(Notes=["small", *[None] * 7], origin="UCI").to_csv(),
    "summaries": pd.concat([WIDE, WIDE.agg(["mean", "std"])]).assign(Average=0.7).to_csv(),
    "sizes": WIDE.assign(**{"# Instances": 150}).rename_axis("Data Set").reset_index().to_csv(),
    "spreads": WIDE.map("{} ± 0.01".format).to_csv(),
    "turned": WIDE.T.rename_axis("Classifier").to_csv(),
    "long": LONG.to_csv(index=False),
    "long, counted": LONG.assign(dataset_id=LONG.index % 8, comment="ok").to_csv(),
    "long, by measure": LONG.set_axis(["task", "algo", "value"], axis=1)
    .assign(metric="auc")
    .to_csv(),
}


def means(path):
    scores = cw.compare(cw.read_experiment(path)).to_dict()["scores"]
    return {(s["data"], s["label"]): s["mean"] and round(100 * s["mean"], 2) for s in scores}


@pytest.mark.parametrize("shape", SHAPES)
def test_rows_that_are_data_sets_get_friedmans_test(shape, write):
    found = cli("compare", write("s.csv", SHAPES[shape]), "--json").json
    across = found["across"]
    assert (across["test"], across["data_sets"], found["tests"]) == ("friedman", 8, [])
    assert (across["statistic"], across["p"]) == pytest.approx(tuple(FRIEDMAN))
    assert list(across["ranks"]) == ["A", "B", "C"]


@pytest.mark.parametrize("turned", [False, True])
def test_rows_or_columns_that_are_folds_get_the_t_test(turned, write):
    folds = WIDE.set_axis([f"Fold {number}" for number in range(1, 9)])
    expected = cw.compare(cw.read_scores(write("a.csv", WIDE.to_csv(index=False))))
    text = (folds.T.assign(mean=0.5) if turned else folds).to_csv()
    found = cw.compare(cw.read_scores(write("b.csv", text)))
    assert [test.verdict for test in found.tests] == [test.verdict for test in expected.tests] != []


def test_remarks_are_left_out_with_a_note_but_data_is_no_table_of_scores(write):
    assert "'origin' holds remarks" in cli("compare", write("s.csv", SHAPES["remarks"])).err
    variants = pd.concat([LONG.assign(pruning="on"), LONG.assign(pruning="off")])
    for path in (REPORTED / "iris.csv", write("s.csv", variants.to_csv(index=False))):
        with pytest.raises(cw.DataError, match="not a table of scores"):
            cw.read_scores(path)


def test_a_scheme_without_a_score_keeps_its_data_set_out_of_the_test(write):
    with pytest.warns(cw.Note, match="C on set_i"):
        found = cw.compare(cw.read_scores(write("s.csv", LONG[:-1].to_csv(index=False))))
    assert found.across.data_sets == 7
    assert math.isnan(found.table["set_i"][2].mean)


def test_a_scheme_listed_twice_counts_once():
    with pytest.warns(cw.Note, match="counted once: J48 on iris"):
        found = means(REPORTED / "exp-twice.arff")
    assert (len(found), found["iris", "J48"]) == (3, 94.67)


def test_two_files_with_one_relation_name_stay_apart(write):
    text = (EXPERIMENTER / "results.csv").read_text()
    apart = means(write("r.csv", text.replace("labor-neg-data", "iris")))
    assert apart["iris (2)", "SMO"] == means(EXPERIMENTER / "results.csv")["labor-neg-data", "SMO"]


@pytest.mark.parametrize("cut", [0, 40])
def test_a_stopped_experiment_shows_what_it_holds(cut, write):
    text = (REPORTED / "exp-stopped.arff").read_text()
    with pytest.warns(cw.Note, match="unfinished.*J48 on labor-neg-data"):
        found = means(write("r.arff", text[: len(text) - cut]))
    assert list(found.values()) == [33.33, 94.67, 64.85, None]


def test_a_result_file_that_a_spreadsheet_saved_again(write):
    rows = (EXPERIMENTER / "results.csv").read_text().split("\n")[:101]
    cells = [
        row.replace(",", ";").replace(".", ",").replace("weka,classifiers,trees,", "")
        for row in rows
    ]
    assert means(write("r.csv", "\n".join(cells))) == {("iris", "J48"): 94.73}


def test_what_the_gui_prints_is_no_result_file():
    ran = cli("compare", REPORTED / "tester.txt")
    assert ran.code == 2
    assert "Experimenter" in ran.err
    assert "result file" in ran.err
