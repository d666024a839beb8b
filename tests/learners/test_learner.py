"""Names, parameters and defaults, which every kind of learner has."""

import pickle

import numpy as np
import pytest
from helpers import labelled
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import classeval_weka as cw
from classeval_weka.learners.labels import labels_of
from classeval_weka.tuning.conversion import as_learner


def test_a_title_changes_the_label_and_nothing_else():
    plain = cw.WekaLearner("J48 -M 5")
    named = plain.named("C4.5")
    assert (plain.label, named.label, named.name) == ("J48 -M 5", "C4.5", plain.name)
    assert named.with_params(M=3).with_steps(["Center"]).label == "C4.5"
    assert pickle.loads(pickle.dumps(named)).label == "C4.5"


@pytest.mark.parametrize(
    ("scheme", "params", "label"),
    [
        ("J48 -M 5", {"U": True}, "J48 -U -M 5"),
        ("J48", {"numFolds": 4, "reducedErrorPruning": True}, "J48 -R -N 4"),
        ("SMO -C 2", {"G": 0.5, "kernel": "RBFKernel"}, 'SMO -C 2.0 -K "RBFKernel -G 0.5"'),
        ("SMO", {"gamma": 0.5, "K": "RBFKernel"}, 'SMO -K "RBFKernel -G 0.5"'),
        ("Bagging -W J48", {"W.minNumObj": 7}, "Bagging -W J48 -- -M 7"),
    ],
)
def test_parameters_are_flags_or_the_names_of_the_gui(scheme, params, label):
    assert cw.WekaLearner(scheme).with_params(**params).label == label


def test_behind_a_step_a_flag_is_the_classifiers_and_not_the_wrappers():
    stepped = cw.WekaLearner("IBk").with_steps(["Normalize", "Normalize -S 2"])
    changed = stepped.with_params(**{"F": True, "W": 30, "Normalize2.scale": 3})
    assert changed.label == "IBk -W 30 -F + Normalize + Normalize -S 3.0"
    assert changed.with_params(**changed.params) == changed
    with pytest.raises(cw.SchemeError, match=r"Normalize1\.scale or Normalize2\.scale"):
        stepped.with_params(scale=3)
    with pytest.raises(cw.SchemeError, match="out of range"):
        stepped.with_params(K=0)


def test_the_default_keeps_steps_unless_they_were_varied():
    stepped = cw.WekaLearner("IBk -K 9").with_steps(["Remove -R 1", "Normalize -S 2"])
    assert stepped.default(["K", "Normalize.S"]).label == "IBk + Remove -R 1 + Normalize"
    typed = cw.WekaLearner('FilteredClassifier -F "Remove -R 1" -W IBk -- -K 9')
    assert typed.default().label == "IBk + Remove -R 1"


def test_a_sweep_of_a_pipeline_is_held_against_its_defaults():
    grid = cw.Grid.over(make_pipeline(PCA(2), SVC()), {"svc__C": [1e-3, 1e-2], "svc__gamma": [50]})
    (row,) = cw.sweep("iris", grid, cw.CrossValidation(3), analyse=True).rows
    default = cw.evaluate("iris", make_pipeline(PCA(2), SVC()), cw.CrossValidation(3)).accuracy
    assert row.analysis["default_score"] == default > row.metrics.p2
    swept = cw.SklearnLearner(make_pipeline(PCA(2), SVC(C=3))).default(["pca__n_components"])
    assert swept == cw.SklearnLearner(make_pipeline(PCA(), SVC()))


def test_labels_say_what_differs_and_are_never_alike():
    resample = 'FilteredClassifier -F "supervised.instance.Resample -B 1 -Z {}" -W J48'
    sources = ["J48", "J48: ZeroR", "J48 -C 0.1", resample.format(150), resample.format(200)]
    assert labels_of([as_learner(source) for source in sources]) == [
        "J48 (2)",
        "J48",
        "J48 -C 0.1",
        "J48 + Resample Z=150",
        "J48 + Resample Z=200",
    ]


def test_the_wrappers_classifier_is_a_learner():
    jvm_is_running = cw.WekaLearner("J48 -C 0.1")
    from weka.classifiers import Classifier

    theirs = Classifier("weka.classifiers.trees.J48", options=["-C", "0.1"])
    assert as_learner(theirs) == jvm_is_running


def test_a_coded_class_that_becomes_a_regression_is_noted():
    points = np.random.default_rng(1).random((20, 2))
    data = cw.Dataset(tuple(map(cw.Attribute, "aby")), np.column_stack([points, np.arange(20) % 2]))
    with pytest.warns(cw.Note, match="a regression, though they are only 0, 1.*nominal='y'"):
        assert cw.fit(data, "RandomForest -I 2").labels == ()


def test_a_learner_of_the_users_keeps_its_own_attributes():
    class Own(cw.Learner):
        name = label = "own"

        def __init__(self):
            self.params, self.scheme = [1, 2], "J48"

        def fit(self, data, rows=None):
            return cw.WekaLearner("ZeroR").fit(data, rows)

    data = labelled(np.arange(20.0)[:, None] % 7, np.arange(20) % 7 > 1)
    comparison = cw.compare(data, [Own().named("mine"), "ZeroR"], cw.CrossValidation(2))
    mine, zero = comparison.table[data.name]
    assert mine.mean == zero.mean
    assert labels_of([Own().named("mine"), Own()]) == ["mine", "own"]


def test_tuned_learners_are_told_apart_by_their_grids():
    learners = [as_learner(text) for text in ("IBk", "IBk K=1:15", "IBk K=1:3")]
    assert labels_of(learners) == ["IBk", "IBk, tuned K=1:15", "IBk, tuned K=1:3"]
