"""Rows keep the numbers and the IDs of the file through filters of rows."""

import numpy as np
import pytest
from helpers import FIXTURES

import classeval_weka as cw
from classeval_weka.bridge.filters import apply_filters

LABOR = cw.load("labor")


@pytest.mark.parametrize(
    "filters",
    [
        ["Randomize"],
        ["unsupervised.instance.Resample -Z 200"],
        ["RemovePercentage -P 30", "Randomize -S 3"],
        ["RemoveWithValues -C 5 -L 1 -H"],
        ["SpreadSubsample -M 1"],
    ],
    ids=" ".join,
)
def test_a_row_number_leads_to_the_same_values_in_the_file(filters):
    filtered, _ = apply_filters(LABOR, filters)
    assert filtered.row_numbers.tolist() != list(range(1, len(filtered) + 1))
    in_file = LABOR.take(filtered.row_numbers - 1)
    assert filtered.to_frame().astype(str).equals(in_file.to_frame().astype(str))


def test_equal_rows_take_turns():
    twice = LABOR.take(np.tile(np.arange(5), 2))
    twice = cw.Dataset(twice.attributes, twice.values)
    assert sorted(apply_filters(twice, ["Randomize"])[0].row_numbers) == list(range(1, 11))


@pytest.mark.parametrize(
    "text", ["RemoveRange -R 1-3", "Randomize", "unsupervised.instance.Resample -Z 150"]
)
def test_equal_rows_keep_their_own_numbers(text):
    rows = np.column_stack([np.arange(1.0, 13), np.arange(12) % 2])
    attributes = (cw.Attribute("x"), cw.Attribute("c", "nominal", ("a", "b")))
    distinct, equal = (cw.Dataset(attributes, each) for each in (rows, rows * [0, 1]))
    expected = apply_filters(distinct, [text])[0].column(0)
    assert apply_filters(equal, [text])[0].row_numbers.tolist() == expected.tolist()


def test_sparse_rows_are_traced_too():
    sparse, _ = apply_filters(cw.load("weather"), ["NonSparseToSparse", "Randomize"])
    in_file = cw.load("weather").take(sparse.row_numbers - 1)
    assert np.array_equal(sparse.dense(), in_file.dense())


def test_predictions_name_the_files_rows_and_ids():
    path = FIXTURES / "faults" / "counted.csv"
    read = cw.load(path)
    (counter,) = read.roles.identifying
    found = cw.evaluate(path, "ZeroR", 2, filters=["Randomize"]).rows().to_frame()
    in_file = read.take(found["row"].to_numpy() - 1)
    assert found[counter].tolist() == in_file.cells(counter)
    assert found["actual"].tolist() == in_file.cells(read.class_attribute.name)


def test_rows_that_cannot_be_traced_are_said_to_be_numbered_anew():
    both = "MultiFilter -F Randomize -F Standardize"
    with pytest.warns(cw.Note, match="row numbers count the rows that it gave"):
        apply_filters(LABOR, [both], test=LABOR)


@pytest.mark.filterwarnings("ignore::classeval_weka.Note")
def test_rows_keep_their_subjects_through_a_multi_filter_that_changes_and_moves_them(write):
    rows = "".join(f"P{n // 4:03},{n * 7 % 83}.5,{'ab'[n // 4 % 2]}\n" for n in range(80))
    path = write("visits.csv", f"patient_id,x,c\n{rows}")
    in_order = cw.load(path, filters=["Standardize"]).column(0)
    joined = cw.load(path, filters=["MultiFilter -F Standardize -F Randomize"])
    assert joined.roles.group == "patient_id"
    assert joined.row_numbers.tolist() != list(range(1, 81))
    assert np.array_equal(joined.column(0), in_order[joined.row_numbers - 1])
    assert joined.cells("patient_id") == [f"P{(n - 1) // 4:03}" for n in joined.row_numbers]
