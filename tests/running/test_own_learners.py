"""The user's own code is reused from a store only by what it declares."""

import runpy
import threading

import pytest
from helpers import python
from sklearn.feature_selection import SelectKBest
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

import classeval_weka as cw
from classeval_weka.measures import by_name
from classeval_weka.support.events import keeping_notes

LEARNER = """
import numpy as np
import classeval_weka as cw

class Constant(cw.Model):
    def _probabilities(self, points):
        return np.eye(3)[[self.answer] * len(points)]

    def copy(self, frozen=False):
        return self

class Mine(cw.Learner):
    name = "mine"

    def __init__(self, setting):
        self.setting = setting

    def fit(self, data, rows=None):
        model = Constant(data, self.name)
        model.answer = self.setting
        return model
"""
ESTIMATOR = """
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

class Mine(ClassifierMixin, BaseEstimator):
    def __init__(self, setting):
        self.setting = setting

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return self.classes_[[self.setting] * len(X)]
"""
DECLARATION = "\n    def ingredients(self):\n        return (self.setting,)\n"
UNPRINTABLE = "\n    def __repr__(self):\n        raise RuntimeError\n"
both_kinds = pytest.mark.parametrize("source", [LEARNER, ESTIMATOR], ids=["learner", "estimator"])


@pytest.fixture
def defined(write):
    return lambda source: runpy.run_path(write("mine.py", source))["Mine"]


@pytest.fixture
def run(tmp_path):
    """The label that a learner predicts, and whether it was fitted. Notes go to `run.notes`."""

    def answer(learner):
        with keeping_notes(aloud=False) as answer.notes:
            results = cw.compare("iris", [learner], 2, store=tmp_path / "s").results
        return results.trials[0].predictions().predicted[0], results.computed

    return answer


@both_kinds
def test_code_that_declares_nothing_is_fitted_again_with_the_reason(run, defined, source):
    learner = defined(source)(1)
    assert [run(learner), run(learner)] == [(1, 1), (1, 1)]
    assert "Mine is your own code, and has no method `ingredients`" in " ".join(run.notes)


@both_kinds
def test_declared_code_is_reused_until_a_setting_or_its_file_changes(source, write, tmp_path):
    script = """
import importlib, pathlib, classeval_weka as cw, mine
def run(setting):
    results = cw.compare("iris", [mine.Mine(setting)], 2, store="s").results
    print(int(results.trials[0].predictions().predicted[0]), results.computed, end=", ")
run(0), run(1), run(0)
file = pathlib.Path("mine.py")
file.write_text(file.read_text().replace("self.setting = setting", "self.setting = setting  # ."))
importlib.reload(mine)
run(0)
"""
    write("mine.py", source + DECLARATION)
    first = python(script, cwd=tmp_path)
    assert first.out == "0 1, 1 1, 0 0, 0 1, ", first.err
    write("mine.py", source + DECLARATION)
    assert python(script, cwd=tmp_path).out == "0 0, 1 0, 0 0, 0 0, "


def test_an_edit_of_the_model_beside_a_declared_learner_fits_again(run, defined):
    assert run(defined(LEARNER + DECLARATION)(1)) == (1, 1)
    assert run(defined(LEARNER.replace("[self.answer]", "[2]") + DECLARATION)(1)) == (2, 1)


def test_a_declared_file_counts_by_its_bytes(run, defined, write):
    reader = LEARNER.replace("answer = self.setting", "answer = int(self.setting.read_text())")
    mine = defined(reader + DECLARATION)
    for label, computed in ((0, 1), (1, 1), (1, 0)):
        assert run(mine(write("answer", str(label)))) == (label, computed)


def test_a_learner_that_declares_itself_counts_by_all_that_it_holds(run, defined):
    mine = defined(LEARNER + DECLARATION.replace("(self.setting,)", "super().ingredients()"))
    assert [run(mine(label)) for label in (0, 1, 1)] == [(0, 1), (1, 1), (1, 0)]
    locked = mine(1)
    locked.lock = threading.Lock()
    assert run(locked) == (1, 1)
    assert "holds a lock" in " ".join(run.notes)


def test_namesakes_in_one_run_are_kept_apart(defined):
    mine = defined(LEARNER)
    both = cw.compare("iris", [mine(0).named("a"), mine(1).named("b")], 2).results
    assert [trial.predictions().predicted[0] for trial in both] == [0, 1]


def test_what_tuning_holds_counts_too(run, defined):
    def tuned(candidate, **measure):
        return run(cw.TunedLearner([candidate, "ZeroR"], folds=2, **measure))[1]

    declared, plain = defined(LEARNER + DECLARATION), defined(LEARNER)
    assert [tuned(declared(label)) for label in (1, 2, 2)] == [1, 1, 0]
    assert [tuned(plain(1)) for _ in range(2)] == [1, 1]
    own = cw.Measure(name="mine", function=lambda predictions: predictions.predicted.mean())
    assert [tuned("OneR", measure=own) for _ in range(2)] == [1, 1]


def test_libraries_and_built_in_measures_need_no_declaration(run):
    learners = [make_pipeline(SelectKBest(k=2), GaussianNB())]
    for name in ("auc", "kappa", "f_measure", "recall"):
        measure = by_name.measure(name, positive="Iris-setosa")
        learners.append(cw.TunedLearner(["OneR", "ZeroR"], folds=2, measure=measure))
    assert [[run(learner)[1] for _ in range(2)] for learner in learners] == [[1, 0]] * 5


@both_kinds
def test_a_learner_that_cannot_be_printed_runs(run, defined, source):
    learner = defined(source + UNPRINTABLE)(1)
    assert run(learner) == (1, 1)
    swept = cw.sweep("iris", cw.Grid.of([learner, "ZeroR"]), cw.CrossValidation(2))
    assert [trial.status for trial in swept.results] == ["ok", "ok"]


def test_an_error_that_cannot_be_printed_is_a_failed_fit(defined):
    failing = defined(LEARNER.replace("return model", "raise KeyError(self)") + UNPRINTABLE)
    results = cw.compare("iris", [failing(1), "ZeroR"], 2).results
    assert [trial.status for trial in results] == ["failed", "ok"]
    assert "KeyError" in results.trials[0].error
