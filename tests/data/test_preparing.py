"""Filters outside any evaluation: in `load`, `inspect` and `convert`."""

import numpy as np
import pytest
from helpers import FIXTURES, cli

import classeval_weka as cw
from classeval_weka.bridge.instances import to_instances

COUNTED = FIXTURES / "faults" / "counted.csv"
CLEANING = ["ReplaceMissingValues", "unsupervised.attribute.Discretize -B 3"]
FLAGS = [word for text in CLEANING for word in ("--filter", text)]


def cells_of(data):
    """Discretize puts apostrophes around its labels, which in a table only enclose them."""
    return [[cell.strip("'") for cell in row] for row in data.to_frame().to_numpy().tolist()]


def test_the_statistics_are_wekas():
    labor = cw.load("labor")
    weights = np.random.default_rng(1).uniform(0.5, 3, len(labor))
    for data in (labor, cw.Dataset(labor.attributes, labor.values, weights=weights)):
        instances = to_instances(data)
        for index, column in enumerate(cw.inspect_data(data).columns):
            figures = (column.min, column.max, column.mean, column.sd)
            if (stats := instances.attributeStats(index).numericStats) is None:
                assert figures == (None,) * 4
            else:
                assert figures == pytest.approx((stats.min, stats.max, stats.mean, stats.stdDev))
    shown = next(line for line in cli("inspect", "iris").out.splitlines() if "sepallength" in line)
    assert shown.split()[5:7] == ["5.843", "0.828"]


def test_loaded_inspected_saved_and_evaluated_data_are_the_same(tmp_path):
    data = cw.load("labor", filters=CLEANING)
    assert {attribute.type for attribute in data.attributes} == {"nominal"}
    found = cli("inspect", "labor", *FLAGS, "--json").json
    assert (found["missing"], found["fingerprint"]) == (0, data.fingerprint)
    for name in ("clean.arff", "clean.csv"):
        assert cli("convert", "labor", tmp_path / name, *FLAGS).code == 0
        assert cells_of(cw.load(tmp_path / name)) == cells_of(data)
    in_one_go = cw.evaluate("labor", "J48", filters=CLEANING).to_dict()["confusion"]
    assert cw.evaluate(tmp_path / "clean.arff", "J48").to_dict()["confusion"] == in_one_go


@pytest.mark.parametrize(
    ("filters", "target"),
    [
        (["AddExpression -E a1/a2 -N ratio"], "class"),
        (["Copy -R 1", "Standardize"], "class"),
        (["AddCluster"], "class"),
        (["Reorder -R last-first"], "sepallength"),
        (['MultiFilter -F "Reorder -R last-first"'], "sepallength"),
        (["Remove -R last"], "petalwidth"),
    ],
)
def test_the_class_stays_unless_it_is_reordered_or_removed(filters, target):
    data = cw.load("iris", filters=filters)
    assert data.class_attribute.name == target
    assert (
        cw.load("iris", filters=filters, class_attribute="last").class_index == len(data.names) - 1
    )


def test_the_note_names_the_explorers_class_though_a_column_is_called_last():
    added = ["AddExpression -E a1 -N last", "AddExpression -E a2 -N width"]
    ran = cli("inspect", "iris", *(word for text in added for word in ("--filter", text)))
    assert "use --class width." in ran.printed + ran.err


def test_words_are_not_taken_for_the_class(tmp_path):
    reviews, words = FIXTURES / "faults" / "reviews.arff", ["StringToWordVector"]
    assert cw.evaluate(reviews, "NaiveBayesMultinomial", filters=words).accuracy == 57 / 60
    cw.convert(reviews, tmp_path / "words.arff", filters=words)
    assert cw.load(tmp_path / "words.arff").labels == ("pos", "neg")


def test_a_test_file_goes_through_the_filters_of_its_training_file(tmp_path):
    iris = cw.load("iris")
    cw.save_arff(iris.take(np.arange(10)), tmp_path / "test.arff")
    words = [tmp_path / "test.arff", tmp_path / "out.arff", "--like", "iris"]
    assert cli("convert", *words, "--filter", "Standardize").code == 0
    whole = cw.load("iris", filters="Standardize").X[:10]
    assert pytest.approx(whole) == cw.load(tmp_path / "out.arff").X
    assert np.array_equal(cw.load(words[0], like="iris", filters="Standardize").X, whole)


@pytest.mark.parametrize("filters", [[], ["Standardize"], ["Randomize"]], ids=str)
def test_a_table_keeps_its_ids(tmp_path, filters):
    read = cw.load(COUNTED)
    (counter,) = read.roles.identifying
    written = cw.convert(COUNTED, tmp_path / "out.csv", filters=filters)
    again = cw.load(tmp_path / "out.csv", reader="weka")
    assert again.cells(counter) == read.take(written.row_numbers - 1).cells(counter)


def test_missing_values_and_numbers_survive_a_table(tmp_path):
    cw.convert("labor", tmp_path / "labor.csv")
    again = cw.load(tmp_path / "labor.csv", like="labor")
    assert again.fingerprint == cw.load("labor").fingerprint


def test_filtered_data_does_not_replace_its_file(tmp_path):
    cw.convert("iris", tmp_path / "iris.arff")
    with pytest.raises(cw.UsageError):
        cw.save_arff(cw.load(tmp_path / "iris.arff", filters="Remove -R 1"), tmp_path / "iris.arff")


def test_a_scatter_plot_has_a_point_for_each_row_with_both_values():
    labor = cw.load("labor")
    ax = cw.plots.scatter(labor, ["wage-increase-first-year", "pension"])
    known = labor.values[:, [1, 6]][~np.isnan(labor.values[:, [1, 6]]).any(axis=1)]
    points = np.asarray(ax.collections[0].get_offsets())
    assert sorted(np.round(points[:, 1])) == sorted(known[:, 1])
    assert f"({len(labor) - len(known)} lack a value)" in ax.get_title(loc="left")
    first, below, beside = cw.plots.scatter(labor, [2, 3, 4]).child_axes
    assert (first.get_xlim(), below.get_ylim()) == (below.get_xlim(), beside.get_ylim())
    with pytest.raises(cw.UsageError, match="is text"):
        cw.plots.scatter(FIXTURES / "faults" / "reviews.arff", [1])


@pytest.mark.parametrize("filters", [(), ["Randomize"], ["Standardize"]])
def test_an_id_keeps_its_zeros_in_a_table(write, tmp_path, filters):
    rows = "".join(f"{n:05},{n * 7 % 11}.5,{'ab'[n % 2]}\n" for n in range(1, 31))
    cw.convert(write("padded.csv", f"id,x,c\n{rows}"), tmp_path / "out.csv", filters=filters)
    written = (tmp_path / "out.csv").read_text().split()[1:]
    assert sorted(line.partition(",")[0] for line in written) == [f"{n:05}" for n in range(1, 31)]
