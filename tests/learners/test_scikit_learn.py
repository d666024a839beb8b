import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import USER_FILES
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import classeval_weka as cw
from classeval_weka import WekaClassifier

IRIS = cw.load("iris")


@parametrize_with_checks([WekaClassifier("J48 -C 0.1")])
def test_check_estimator(estimator, check):
    check(estimator)


def test_a_frame_with_categories_gives_wekas_model_and_pickles():
    frame = pd.read_csv(USER_FILES / "00-clean.csv").astype({"soil": "category"})
    X, y = frame.drop(columns="grade"), frame["grade"]
    fitted = pickle.loads(pickle.dumps(WekaClassifier("NaiveBayes").fit(X, y)))
    data = cw.load(frame.astype({"grade": "category"}))
    np.testing.assert_array_equal(
        fitted.predict_proba(X), cw.fit(data, "NaiveBayes").probabilities(data)
    )
    reordered = X.assign(soil=X["soil"].cat.reorder_categories(["sand", "loam", "clay"]))
    assert (fitted.predict(reordered) == fitted.predict(X)).all()
    np.testing.assert_array_equal(
        *(fitted.predict_proba(X.assign(soil=value)) for value in ("peat", None))
    )


def test_in_a_pipeline_a_parallel_search_and_a_calibrator():
    pipeline = make_pipeline(StandardScaler(), WekaClassifier("IBk"))
    search = GridSearchCV(
        pipeline, {"wekaclassifier__options": [{"K": 120}, {"K": 5}]}, n_jobs=2
    ).fit(IRIS.X, IRIS.y)
    assert search.best_params_ == {"wekaclassifier__options": {"K": 5}}
    assert (
        CalibratedClassifierCV(WekaClassifier("SMO"), cv=3)
        .fit(IRIS.X, IRIS.y)
        .score(IRIS.X, IRIS.y)
        > 0.9
    )


def test_an_estimator_runs_on_the_same_folds_as_weka():
    tree, folds = DecisionTreeClassifier(random_state=0), cw.CrossValidation()
    weka, ours = cw.compare(IRIS, ["J48", tree], folds, isolate=True).results
    assert [r.split for r in weka.records()] == [r.split for r in ours.records()]
    theirs = cross_val_score(
        tree, IRIS.X, IRIS.y, cv=[(s.train, s.test) for s in folds.splits(IRIS)]
    )
    np.testing.assert_allclose(ours.fold_scores(cw.measure("accuracy")), theirs)


def test_estimators_are_swept_and_measured_on_awkward_data():
    grid = cw.Grid.over(
        make_pipeline(StandardScaler(), LogisticRegression()), {"logisticregression__C": [1e-6, 1]}
    )
    weak, strong = cw.sweep("labor", grid).rows[0].scores
    assert weak == pytest.approx(37 / 57)
    assert strong > 0.85
    assert cw.mdmf("weather", LinearSVC()).measured[0].components.simplicity > 0
    assert (
        len({cw.evaluate("labor", RandomForestClassifier(3)).score("brier") for _ in range(2)}) == 1
    )


def test_results_are_tidy_frames():
    comparison = cw.compare("weather", ["J48", "OneR"], cw.CrossValidation(2))
    assert comparison.results.to_frame(cw.measure("accuracy"), cw.measure("kappa")).shape == (8, 8)
    assert list(comparison.to_frame()["scheme"]) == ["J48", "OneR"]
    assert "<table" in comparison._repr_html_()


def test_a_function_in_a_pipeline_counts_by_its_body():
    from sklearn.preprocessing import FunctionTransformer

    steps = [FunctionTransformer(lambda x: x + 1), FunctionTransformer(lambda x: x + 2)]
    learners = [cw.SklearnLearner(make_pipeline(step, LogisticRegression())) for step in steps]
    assert learners[0].label == learners[1].label
    assert learners[0].name != learners[1].name


def test_a_regressor_meets_wekas_on_the_same_splits():
    points, y = IRIS.X[:, :3], IRIS.X[:, 3]
    folds = KFold(3, shuffle=True, random_state=0)
    found = cw.compare((points, y), [LinearRegression(), "LinearRegression -S 1 -C"], folds)
    scoring = "neg_root_mean_squared_error"
    errors = -cross_val_score(LinearRegression(), points, y, cv=folds, scoring=scoring)
    assert found.to_frame()["mean"].tolist() == pytest.approx([errors.mean()] * 2)
    with pytest.raises(cw.ClassevalError, match="needs a numeric class"):
        cw.evaluate(IRIS, LinearRegression())


@pytest.mark.parametrize("labels", [(2, 0, 1), (7, -1, 30), ("c", "a", "b"), (True, False)])
def test_an_estimator_sees_the_users_labels(labels):
    points = np.random.default_rng(1).normal(size=(60, 2))
    y = np.array(labels * (60 // len(labels)))
    weighted = LogisticRegression(class_weight={labels[0]: 100})
    model = cw.fit((points, y), weighted)
    assert {model.labels[place] for place in model.predict(points)} == {str(labels[0])}
    own = weighted.fit(points, y)
    assert model.estimator.classes_.tolist() == own.classes_.tolist()
    order = [model.labels.index(str(label)) for label in own.classes_]
    assert model.probabilities(points)[:, order] == pytest.approx(own.predict_proba(points))
