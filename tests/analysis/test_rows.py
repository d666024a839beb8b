"""Which rows went wrong, and the columns that tell them apart."""

import csv

import numpy as np
import pytest
from helpers import cli

import classeval_weka as cw

FOLDS = cw.CrossValidation(3)


@pytest.fixture(scope="module")
def flowers():
    frame = cw.load("iris").to_frame()
    frame.insert(0, "fold", np.arange(150) + 1000)
    return frame.set_axis([f"plant {number}" for number in range(150)]).iloc[::-1]


@pytest.fixture(scope="module")
def found(flowers):
    return cw.evaluate(cw.load(flowers, drop=["fold"]), "NaiveBayes", FOLDS)


def test_predictions_keep_the_index_and_a_dropped_column(flowers, found):
    frame = found.to_frame(keep=["fold", "petalwidth"])
    assert list(frame.columns[:4]) == ["row", "fold (data)", "petalwidth", "repeat"]
    assert frame.index.equals(flowers.index)
    assert (frame["fold (data)"].astype(int) == flowers["fold"]).all()
    assert (frame["actual"] == flowers["class"]).all()
    with pytest.raises(cw.DataError, match="Did you mean petalwidth"):
        found.rows(keep="petalwith")


def test_errors_come_most_confident_first(found):
    wrong = found.to_frame(errors=True)
    assert len(wrong) == 150 - np.trace(found.confusion) > 3
    assert (wrong["actual"] != wrong["predicted"]).all()
    confidence = wrong.filter(like="p(").max(axis=1).tolist()
    assert confidence == sorted(confidence, reverse=True)


def test_numeric_errors_come_largest_first():
    wrong = cw.evaluate("iris", "LinearRegression", FOLDS, class_attribute=1).to_frame(errors=True)
    assert (wrong["actual"] - wrong["predicted"]).abs().is_monotonic_decreasing


def test_a_cell_holds_the_rows_that_it_counts(found):
    labels = found.data.labels
    assert [[len(found.cell(a, p)) for p in labels] for a in labels] == found.confusion.tolist()
    hits = found.cell(labels[1], labels[1], threshold=0.99, positive=labels[1], keep="fold")
    assert len(hits) == found.thresholds(labels[1], at=0.99).tp[0] < found.confusion[1, 1]
    assert min(hits.columns[f"p({labels[1]})"]) >= 0.99


@pytest.mark.parametrize("design", ["repeats", "test set"])
def test_the_rows_that_every_learner_gets_wrong(design, tmp_path):
    data, schemes = cw.load("breast-cancer"), ["J48", "NaiveBayes"]
    folds = cw.CrossValidation(2, repeats=2) if design == "repeats" else cw.SuppliedTestSet(data)
    ever_right = set()
    for scheme in schemes:
        frame = cw.evaluate(data, scheme, folds).to_frame()
        ever_right |= set(frame["row"][frame["actual"] == frame["predicted"]])
    hard = cw.compare(data, schemes, folds, store=tmp_path / "s.sqlite").hard_rows()
    assert set(hard.columns["row"]) == set(range(1, 287)) - ever_right != set()
    assert hard.columns["mean p(actual)"] == sorted(hard.columns["mean p(actual)"])
    assert cw.compare(cw.open_results(tmp_path / "s.sqlite")).hard_rows().lines == hard.lines


@pytest.fixture
def with_ids(flowers, tmp_path):
    flowers.rename(columns={"fold": "id"}).to_csv(tmp_path / "plants.csv", index=False)
    return tmp_path / "plants.csv"


def written(path):
    lines = list(csv.DictReader(path.read_text().splitlines()))
    # Else the next command would pass on this one's file.
    path.unlink()
    assert lines
    assert all(int(line["id"]) == 1150 - int(line["row"]) for line in lines)
    return lines


@pytest.mark.parametrize(
    "hiding", [["--drop", "id"], ["--filter", "Remove -R 1"], ["--group", "id"]]
)
def test_the_commands_carry_an_id_to_the_wrong_rows(with_ids, hiding, tmp_path):
    out, model = tmp_path / "out.csv", tmp_path / "m.model"
    words = [with_ids, *hiding, "-c", "OneR", "--cv", 3, "--keep", "id"]
    found = cli(
        "evaluate", *words, "--errors", "--predictions", out, "--save-model", model, "--json"
    )
    wrong = written(out)
    assert len(wrong) == found.json["incorrect"] == len(found.json["wrong_rows"])
    assert f" {wrong[0]['id']} " in cli("evaluate", *words, "--errors").out
    shown = cli("compare", *words, "-c", "J48", "--repeats", 1, "--save-errors", out).out
    assert "that every scheme gets wrong" in shown
    assert {line["id"] for line in written(out)} <= {line["id"] for line in wrong}
    cli(
        "predict",
        with_ids,
        "--model",
        model,
        "--trust-model",
        "--keep",
        "id",
        "--errors",
        "-o",
        out,
    )
    assert all(line["actual"] != line["predicted"] for line in written(out))


@pytest.mark.parametrize("command", ["evaluate", "compare"])
def test_a_column_to_keep_is_checked(command):
    assert "--keep goes with" in cli(command, "iris", "-c", "J48", "--keep", "petalwidth").err
    ran = cli(command, "iris", "-c", "J48", "--keep", "petalwith", "--errors")
    assert (ran.code, ran.out) == (2, "")
    assert "Did you mean petalwidth" in ran.err


def test_several_labels_give_the_rows_of_all_their_cells():
    found, others = cw.evaluate("iris", "J48"), ["Iris-setosa", "Iris-virginica"]
    assert len(found.cell(others, "Iris-versicolor")) == found.confusion[[0, 2], 1].sum() == 3
    assert len(found.cell(others, others)) == 97
