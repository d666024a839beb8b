"""Steps inside each training set, against WEKA's own FilteredClassifier."""

import pickle
import shlex
import warnings

import numpy as np
import pytest
from helpers import cli, data_path
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import to_instances

SELECT = 'AttributeSelection -E InfoGainAttributeEval -S "Ranker -N 2"'


def by_weka_alone(data, scheme):
    """WEKA reads the printed scheme and cross-validates it."""
    name, *options = jvm.java("weka.core.Utils").splitOptions(scheme)
    classifier = jvm.java("weka.classifiers.AbstractClassifier").forName(name, options)
    table = to_instances(data)
    evaluation = jvm.java("weka.classifiers.Evaluation")(table)
    evaluation.crossValidateModel(classifier, table, 10, jvm.java("java.util.Random")(1))
    return evaluation.correct(), evaluation.rootMeanSquaredError()


@pytest.mark.parametrize(
    ("scheme", "steps"),
    [
        ("IBk -K 3", ["ReplaceMissingValues", SELECT]),
        ("NaiveBayes", ["ClassBalancer"]),
        ("RandomTree", ["supervised.instance.Resample -B 1", "Standardize"]),
        ("Bagging -I 3 -W J48 -- -M 5", ["SpreadSubsample -M 1"]),
    ],
)
def test_the_numbers_are_those_of_the_scheme_that_is_printed(scheme, steps):
    data = cw.load("labor")
    figures = cw.evaluate(data, cw.Recipe(scheme, steps=steps)).to_dict()
    correct, rmse = by_weka_alone(data, figures["scheme"])
    assert (figures["correct"], figures["rmse"]) == (correct, pytest.approx(rmse, abs=1e-12))
    assert figures["rmse"] != cw.evaluate(data, scheme).score("rmse")


def test_a_supervised_step_does_not_see_the_test_rows():
    step = "supervised.attribute.Discretize"
    found = cw.evaluate(data_path("glass"), cw.Recipe("NaiveBayes", steps=[step]))
    assert found.to_dict()["correct"] == 151  # Filtering the whole file first gives 159.


def test_a_saved_model_holds_its_steps_and_its_sizes_are_the_classifiers(tmp_path):
    iris = cw.load("iris")
    model = cw.fit(iris, cw.Recipe("REPTree", steps=["Standardize", SELECT]))
    with warnings.catch_warnings(action="error"):
        model.save(tmp_path / "m.model")
        loaded = cw.load_model(tmp_path / "m.model", trust=True)
    assert np.array_equal(loaded.probabilities(iris), model.probabilities(iris))
    assert sorted(loaded.chosen["attributes"]) == ["petallength", "petalwidth"]
    assert loaded.size() == {"nodes": 5, "leaves": 3}


@pytest.mark.parametrize("scheme", ["J48", "IBk"])
def test_a_step_that_changes_nothing_leaves_mdmf_as_it_is(scheme):
    stepped = cw.WekaLearner(scheme).with_steps(["AllFilter"])
    measure = cw.measure("mdmf", radius_step=0.05, square_size=0.5)
    bare, behind = (
        cw.evaluate("iris", x, cw.TrainingSet(), measures=[measure]).score(measure)
        for x in (scheme, stepped)
    )
    assert behind == bare


def test_a_frozen_neighbour_model_behind_a_step_forgets_what_it_was_asked():
    iris = cw.load("iris")
    model = cw.fit(iris, cw.Recipe("IBk -K 5 -I", steps=["Center"])).copy(frozen=True)
    before = model.probabilities(iris.X)
    model.probabilities(np.array([[1.0, 1, 900, 900]]))
    assert np.array_equal(model.probabilities(iris.X), before)


@pytest.fixture
def with_ids(tmp_path):
    iris = cw.load("iris")
    lines = [
        f"n{i},{','.join(map(str, x))},{iris.labels[int(iris.y[i])]}" for i, x in enumerate(iris.X)
    ]
    (tmp_path / "ids.csv").write_text("\n".join(["name,a,b,c,d,kind", *lines]))
    return cw.load(tmp_path / "ids.csv", string=["name"])


@pytest.mark.parametrize(
    "learner",
    [
        "FilteredClassifier -F Standardize -W J48",
        cw.Recipe("J48", steps=["Standardize", SELECT]),
        cw.Recipe("J48", steps=["Standardize"], tune={"M": [2, 9]}),
    ],
)
def test_an_id_is_left_out_as_for_the_bare_scheme(with_ids, learner):
    with pytest.warns(cw.Note, match="like an ID"):
        found = cw.evaluate(with_ids, learner, cw.CrossValidation(3))
    assert found.accuracy == cw.evaluate("iris", learner, cw.CrossValidation(3)).accuracy


def test_an_id_never_shifts_the_columns_that_a_step_counts(with_ids):
    removes_id = cw.fit(with_ids, cw.Recipe("NaiveBayes", steps=["Remove -R 1"]))
    assert np.array_equal(
        removes_id.probabilities(with_ids),
        cw.fit("iris", "NaiveBayes").probabilities(cw.load("iris")),
    )
    with pytest.raises(cw.CapabilityError, match="'name' is still there after the steps"):
        cw.fit(with_ids, cw.Recipe("NaiveBayes", steps=["Remove -R 2"]))


def test_scikit_learn_behind_steps_sees_what_they_give():
    iris = cw.load("iris")
    stepped = cw.SklearnLearner(GaussianNB()).with_steps(["Remove -R 1,2"])
    model = pickle.loads(pickle.dumps(cw.fit(iris, stepped)))
    expected = GaussianNB().fit(iris.X[:, 2:], iris.y).predict_proba(iris.X[:, 2:])
    assert np.allclose(model.probabilities(iris.X), expected)
    assert np.allclose(model.copy().probabilities(iris), expected)


def test_a_step_resamples_only_the_training_rows_of_scikit_learn():
    step = "supervised.instance.Resample -Z 30"
    stepped = cw.SklearnLearner(KNeighborsClassifier(1)).with_steps([step])
    found = cw.evaluate("iris", stepped, cw.TrainingSet())
    assert found.to_dict()["total"] == 150
    assert 0.8 < found.accuracy < 1


def test_a_seed_that_weka_replaces_is_noted():
    with pytest.warns(cw.Note, match="seed of RandomTree has no effect"):
        seeded = cw.fit("labor", cw.Recipe("RandomTree -S 7", steps=["Center"]))
    unseeded = cw.fit("labor", cw.Recipe("RandomTree", steps=["Center"]))
    assert (
        str(seeded).partition("Classifier Model")[2]
        == str(unseeded).partition("Classifier Model")[2]
        != ""
    )


def test_an_id_is_left_out_for_an_ensemble_of_learners_with_steps(with_ids):
    with pytest.warns(cw.Note, match="like an ID"):
        model = cw.fit(with_ids, "Bagging -I 2 -W FilteredClassifier -- -F Standardize")
    assert "name" not in model.header.names


def test_what_the_steps_make_impossible_is_refused_before_any_fit(with_ids):
    with pytest.raises(cw.CapabilityError, match="removed the class, 'class'"):
        cw.evaluate("iris", cw.Recipe("J48", steps=["Remove -R last"]))
    with pytest.raises(cw.CapabilityError, match="'name' is still there"):
        cw.evaluate(with_ids, cw.Recipe("J48", steps=["Remove -R 2", SELECT]))
    with pytest.raises(cw.CapabilityError, match="needs a nominal class"):
        cw.evaluate(data_path("cpu"), cw.SklearnLearner(GaussianNB()).with_steps(["Center"]))


def test_a_step_that_needs_every_class_says_how_to_leave_out_the_rest(tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text("x,y\n" + "".join(f"{n * 7 % 11},{'ab?'[n % 3]}\n" for n in range(12)))
    words = ["evaluate", path, "-c", "J48", "--cv", 2, "--step", "supervised.attribute.Discretize"]
    advice = cli(*words).err.partition("Leave those rows out with ")[2].strip().rstrip(".")
    assert cli(*words, *shlex.split(advice), "--json").json["total"] == 8
