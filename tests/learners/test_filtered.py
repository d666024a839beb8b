"""A model keeps the filters that it was trained behind."""

import pickle

import numpy as np
import pytest
from helpers import FIXTURES, cli, data_path
from sklearn.neighbors import KNeighborsClassifier

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import to_instances
from classeval_weka.data.arff_writer import save_arff

REVIEWS = str(FIXTURES / "faults" / "reviews.arff")
KEEPING_ROWS = [
    ("iris", "IBk", ["Standardize"], None),
    ("labor", "NaiveBayes", ["ReplaceMissingValues", "supervised.attribute.Discretize"], None),
    ("iris", "Logistic", ["PrincipalComponents", "Normalize"], None),
    ("iris", "J48", ["Remove -R 3", "Reorder -R 3,1,2,4"], None),
    ("iris", "NaiveBayes", ["Reorder -R last-first"], "class"),
    ("iris", "J48", ["MergeManyValues -unset-class-temporarily -C last -R 1,3", "Center"], None),
    ("iris", "SMO", ["ClassOrder -C 2 -R 3", "SwapValues -C last"], None),
    ("iris", "NaiveBayes", ["MakeIndicator -N -V 2"], None),
    ("iris", "NaiveBayes", ["MakeIndicator -V 2"], None),
    ("iris", "NaiveBayes", ["AddCluster"], None),
    ("iris", "NaiveBayes", ["AddCluster"], "last"),
    ("iris", "J48", ["unsupervised.attribute.Discretize -R 1 -B 3"], 1),
    ("iris", "LinearRegression", ["MathExpression -E log(A)"], 1),
    ("iris", "IBk", ["RenameAttribute -replace x$0"], None),
    ("iris", "IBk", ["MultiFilter -F weka.filters.unsupervised.attribute.Normalize"], None),
    ("zoo", "IBk", ["NominalToString -C first", "Normalize", "NonSparseToSparse"], None),
    (REVIEWS, "NaiveBayesMultinomial", ["StringToWordVector -L"], "class"),
    (REVIEWS, "NaiveBayesMultinomial", ["StringToWordVector"], None),
    (REVIEWS, "NaiveBayesMultinomialText", ["Reorder -R last-first"], "class"),
    (REVIEWS, "J48", ["Reorder -R last-first", "StringToWordVector"], "class"),
]


def in_plain_weka(path, rows):
    """As the Explorer loads a model, and asks it about rows with their class hidden."""
    model, header = jvm.java("weka.core.SerializationHelper").readAll(str(path))
    table = to_instances(rows)
    assert header.equalHeaders(table)
    assert str(model.toString()) and not type(model).__name__.startswith("classeval")
    for row in table:
        row.setClassMissing()
    return np.array([list(model.distributionForInstance(row)) for row in table])


@pytest.mark.parametrize(("data", "scheme", "filters", "target"), KEEPING_ROWS)
def test_unfiltered_rows_get_the_predictions_of_the_filtered_ones(
    data, scheme, filters, target, tmp_path
):
    found = cw.evaluate(data, scheme, cw.TrainingSet(), filters=filters, class_attribute=target)
    expected = found.predictions.probabilities
    found.model.save(tmp_path / "m.model")
    loaded = cw.load_model(tmp_path / "m.model", trust=True)
    assert (str(loaded), loaded.filters) == (str(found.model), found.model.filters)
    for model in (found.model, pickle.loads(pickle.dumps(found.model)), loaded):
        predicted = cw.predict(model, data)
        assert predicted.probabilities == pytest.approx(expected)
        assert predicted.data.y == pytest.approx(found.data.y)
        assert model.meeting(predicted.data)[1].y == pytest.approx(found.data.y)
        assert model.probabilities(cw.load(data)) == pytest.approx(expected)
        assert model.probabilities(found.data) == pytest.approx(expected)
    assert in_plain_weka(tmp_path / "m.model", predicted.data) == pytest.approx(expected)


@pytest.mark.parametrize("scheme", ["IBk", KNeighborsClassifier(1)])
def test_a_row_is_scaled_as_the_training_rows_were(scheme):
    model, iris = cw.fit("iris", scheme, filters=["Standardize"]), cw.load("iris")
    assert model.filters == ("Standardize",)
    assert (model.predict(iris.X) == iris.y).all()
    assert list(model.predict(iris.to_frame().iloc[100:, ::-1])) == [2] * 50
    assert cw.evaluate(iris.take(np.arange(100, 150)), model).accuracy == 1
    assert cw.evaluate(iris.take(np.arange(100, 150)), model, filters=["Standardize"]).accuracy == 1
    assert (cw.show("iris", scheme, filters=["Standardize"]).model.predict(iris.X) == iris.y).all()


@pytest.mark.parametrize(
    "rows",
    [
        "unsupervised.instance.Resample -Z 300",
        "RemoveWithValues -C 1 -S 5",
        "SubsetByExpression -F -E ATT1>5",
        "RemovePercentage -P 10",
        "ClassBalancer",
    ],
)
def test_a_filter_of_rows_shapes_the_training_set_only(rows, tmp_path):
    cw.fit("iris", "IBk", filters=[rows, "Standardize"]).save(tmp_path / "m.model")
    predicted = cw.predict(tmp_path / "m.model", "iris", trust=True)
    assert len(predicted.values) == 150
    assert np.mean(predicted.probabilities.argmax(axis=1) == predicted.data.y) > 0.95
    assert in_plain_weka(tmp_path / "m.model", predicted.data) == pytest.approx(
        predicted.probabilities
    )


def test_rows_of_a_removed_label_are_predicted_but_not_scored(tmp_path):
    path, removing = tmp_path / "m.model", "RemoveWithValues -C last -L 1 -H"
    cli("evaluate", "iris", "-c", "IBk", "--filter", removing, "--save-model", path)
    found = cli("evaluate", "iris", "--model", path, "--trust-model", "--json").json
    assert (found["correct"], found["total"]) == (100, 100)
    assert set(cw.predict(path, "iris", trust=True).values[:50]) == {"Iris-versicolor"}


def test_a_file_that_was_filtered_already_is_not_filtered_twice(tmp_path):
    found = cw.evaluate("iris", "IBk", filters=["Standardize"])
    save_arff(found.data, tmp_path / "scaled.arff")
    assert cw.predict(found.model, tmp_path / "scaled.arff").values == found.data.cells("class")


def test_a_saved_model_keeps_its_threshold_and_names_its_filters(tmp_path):
    model = cw.fit("labor", "Logistic", filters=["Normalize"], threshold=0.2, positive="bad")
    model.save(tmp_path / "m.model")
    assert cw.load_model(tmp_path / "m.model", trust=True).cutoff == model.cutoff
    assert "Filter: Normalize" in cli("show", "--model", tmp_path / "m.model", "--trust-model").out


def test_the_explorers_model_of_rescaled_data_refuses_a_file_that_is_not(tmp_path):
    scaled = cw.evaluate("iris", "IBk", filters=["Standardize"]).data
    save_arff(scaled, tmp_path / "scaled.arff")
    cw.fit(tmp_path / "scaled.arff", "IBk").save(tmp_path / "m.model")
    asked = ("--model", tmp_path / "m.model", "--trust-model")
    ran = cli("predict", data_path("iris"), *asked)
    assert (ran.code, "Standardize" in ran.err) == (2, True)
    assert cli("evaluate", tmp_path / "scaled.arff", *asked, "--json").json["correct"] == 150
    assert (
        cli("evaluate", "iris", "--filter", "Standardize", *asked, "--json").json["correct"] == 150
    )


def test_a_model_from_windows_reads_its_file_as_it_did_there():
    folder = FIXTURES / "faults"
    asked = ("--model", folder / "windows-model-a.model", "--trust-model", "--json")
    ran = cli("evaluate", folder / "windows-model-a.csv", *asked)
    assert (ran.json["correct"], "cp1252" in ran.err) == (40, True)
    assert len(cli("predict", folder / "windows-model-a.csv", *asked).json["predictions"]) == 40
