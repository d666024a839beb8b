"""A store says what computed each fit, and a worker must have the run's equipment."""

import os
import shutil
import zipfile
from contextlib import closing

import pytest
from helpers import FIXTURES, cli, spawn
from sklearn.naive_bayes import GaussianNB

import classeval_weka as cw
from classeval_weka.bridge.arithmetic import PORTABLE, PORTABLE_OPTIONS, arithmetic
from classeval_weka.errors import SetupError
from classeval_weka.running.equipment import Equipment
from classeval_weka.running.isolation import Child

NETWORK = "MultilayerPerceptron -H 3 -L 0.9 -M 0.9 -N 40"
OTHER_PROCESSOR = os.environ | {"JAVA_TOOL_OPTIONS": PORTABLE_OPTIONS}


@pytest.fixture
def two_arithmetics():
    if arithmetic() == PORTABLE:
        pytest.skip("this processor has one arithmetic only")


def origins(trial):
    return [outcome.origin for outcome in trial.store.outcomes(trial.learner, trial.design)]


def arithmetics(store, study=-1):
    return {o.get("arithmetic") for trial in cw.open_results(store, study) for o in origins(trial)}


@pytest.mark.parametrize("isolate", [False, True])
def test_each_fit_of_javas_records_what_computed_it(tmp_path, isolate):
    cw.compare("iris", ["J48", GaussianNB()], 2, store=tmp_path / "s", isolate=isolate, jobs=1)
    tree, bayes = cw.open_results(tmp_path / "s")
    first, second = origins(tree)
    assert first == second
    assert (first["WEKA"][:7], first["arithmetic"]) == ("3.9.6 #", arithmetic())
    assert origins(bayes) == [{}, {}]


def test_fits_of_two_arithmetics_lie_side_by_side(tmp_path, two_arithmetics):
    store = tmp_path / "s"
    words = ["compare", "lymph", "-c", NETWORK, "--cv", 2, "--store", store, "--json"]
    spawn(*words, "--repeats", 1, env=OTHER_PROCESSOR)
    here = cli(*words, "--repeats", 2)
    assert "rounds differently" in here.err
    assert [arithmetics(store, study) for study in (0, 1)] == [{PORTABLE}, {arithmetic()}]
    there, ours = (cw.open_results(store, study).trials[0].records()[0] for study in (0, 1))
    assert (there.predictions.probabilities != ours.predictions.probabilities).any()
    assert spawn(*words, "--repeats", 1, env=OTHER_PROCESSOR).json["computed"] == 0
    assert cli(*words, "--repeats", 2).json["computed"] == 0


def test_released_fits_are_reused_and_added_to_by_one_arithmetic(tmp_path, two_arithmetics):
    store = shutil.copy(FIXTURES / "store-v1.sqlite", tmp_path)
    words = ["sweep", "weather", "-c", "J48", "--measure", "leaves", "--store", store, "--json"]
    reused = cli(*words)
    assert (reused.json["computed"], "did not record" in reused.err) == (0, False)
    assert "did not record the processor" in cli(*words, "--repeats", 2).err
    assert arithmetics(store) == {None, arithmetic()}
    spawn(*words, "--repeats", 2, env=OTHER_PROCESSOR)
    assert arithmetics(store) == {PORTABLE}
    assert cli(*words, "--repeats", 2).json["computed"] == 0


class Own(cw.Learner):
    name = "own"

    def fit(self, data, rows=None):
        return cw.WekaLearner("ZeroR").fit(data, rows)


def test_a_workers_packages_and_jars_count_only_where_they_could_be_used(tmp_path, monkeypatch):
    package = tmp_path / "packages" / "extra"
    package.mkdir(parents=True)
    (package / "Description.props").write_text("PackageName=extra\nVersion=1.0.0\nDepends=weka\n")
    zipfile.ZipFile(tmp_path / "more.jar", "w").close()
    plain, own = Equipment.of([cw.WekaLearner("J48")]), Equipment.of([Own()])
    monkeypatch.setenv("CLASSEVAL_PACKAGES", str(package.parent))
    monkeypatch.setenv("CLASSEVAL_JARS", str(tmp_path / "more.jar"))
    with closing(Child()) as child:
        assert child.call(plain.matched_here) == plain
        with pytest.raises(SetupError, match=r"packages and jars #\w+ \(more.jar, extra\)"):
            child.call(own.matched_here)


def test_a_file_that_a_scheme_names_must_be_the_same_on_a_worker(tmp_path):
    path = tmp_path / "tree.model"
    cw.fit("iris", "J48").save(path)
    tuned = cw.TunedLearner([f"SerializedClassifier -model {path}", "ZeroR"])
    equipment = Equipment.of([tuned])
    assert equipment.matched_here() == equipment
    cw.fit("iris", "OneR").save(path)
    with pytest.raises(SetupError, match=r"another file .*tree\.model"):
        equipment.matched_here()
