"""The store's contract: what it keeps, and when it may hand a fit back."""

import copy
import os
import pickle
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import PureWindowsPath

import numpy as np
import psutil
import pytest
from helpers import FIXTURES, cli, labelled, spawn

import classeval_weka as cw
from classeval_weka.bridge import jvm, settings
from classeval_weka.errors import StoreError, UsageError
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.resampling.base import Split
from classeval_weka.running import store as store_module
from classeval_weka.running.options import Options
from classeval_weka.running.plan import Pairing, Plan
from classeval_weka.running.records import FITS_AT_ONCE, Fold, Outcome
from classeval_weka.running.runner import Runner
from classeval_weka.running.store_file import address_of, is_on_network
from classeval_weka.tuning.thresholded import ThresholdLearner

SMALL = ["sweep", "labor", "-c", "J48", "-c", "IBk", "-c", "IBk -K 3", "-c", "SMO", "--json"]
SMALL += ["-c", "MultilayerPerceptron -N 9"]
IRIS, HALVES = cw.load("iris"), cw.CrossValidation(2)


@pytest.fixture(params=["memory", "file"])
def runner(request, tmp_path):
    with Runner(store=tmp_path / "s" if request.param == "file" else None, jobs=1) as made:
        yield made


@pytest.fixture
def store(runner):
    runner.store.add_folds("design", [Fold("a", 1, 1, 9, 1), Fold("b", 1, 2, 9, 1)])
    return runner.store


def outcomes(store):
    return [outcome for _, outcome in store.read("learner", "design")]


def fit(runner, learner, resampling=HALVES, measures=(), data=IRIS):
    if not isinstance(learner, cw.Learner):
        learner = WekaLearner(learner) if isinstance(learner, str) else cw.SklearnLearner(learner)
    return runner.fit([Pairing(data, learner, resampling)], measures, {"kind": "test"})


def count_records(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM records").fetchone()[0]


# What is kept


def test_choices_and_heap_limits_are_kept_apart_from_scores(store):
    chosen = {"attributes": ["x", "y"], "threshold": np.float32(0.5)}
    fitted = Outcome(scores={"chosen": 1.0}, chosen=chosen)
    starved = Outcome("failed", "no heap", heap_megabytes=64)
    store.add_outcomes([("learner", "a", fitted), ("learner", "b", starved)])
    store.close()
    assert [(o.scores, o.chosen, o.heap_megabytes) for o in outcomes(store)] == [
        ({"chosen": 1.0}, chosen, None),
        ({}, {}, 64),
    ]


def test_a_finished_record_only_gains_scores_and_a_failed_one_gives_way(store):
    def write(split, *about):
        store.add_outcomes([("learner", split, Outcome(*about))])

    write("a", "ok", None, {"x": 1.0}, np.array([0.25]))
    write("a", "ok", None, {"x": 2.0, "y": 3.0}, np.array([0.75]))
    write("a", "timeout", "slow", {"time_limit": 1.0})
    assert [outcome.status for outcome in outcomes(store)] == ["ok", "missing"]
    write("b", "failed", "no")
    write("b", "ok", None, {}, np.array([0.5]))
    assert [(o.status, o.scores, list(o.probabilities)) for o in outcomes(store)] == [
        ("ok", {"x": 1.0, "y": 3.0}, [0.25]),
        ("ok", {}, [0.5]),
    ]


def test_a_batch_is_written_whole_or_not_at_all(store):
    def batch():
        yield "learner", "a", Outcome()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.add_outcomes(batch())
    assert not store.has_records()


def test_threads_share_a_store_and_one_may_close_it(runner):
    def study(seed):
        found = fit(runner, "OneR", cw.CrossValidation(2, seed=seed))
        runner.store.close()
        return found.trials[0].score("accuracy")

    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(study, range(8)))
    alone = [fit(Runner(), "OneR", cw.CrossValidation(2, seed=seed)) for seed in range(8)]
    assert shared == [results.trials[0].score("accuracy") for results in alone]


def test_predictions_follow_the_threshold_that_each_split_chose(runner):
    learner = ThresholdLearner("NaiveBayes", "sensitivity=1", positive="Iris-virginica")
    (trial,) = fit(runner, learner)
    for record in trial.records():
        is_called = record.predictions.probabilities[:, 2] >= record.chosen["threshold"]
        assert np.array_equal(record.predictions.predicted == 2, is_called)
    (eager,) = fit(runner, ThresholdLearner("NaiveBayes", 0, positive="Iris-virginica"))
    assert eager.score("accuracy") == pytest.approx(1 / 3)


# Splits


@dataclass(frozen=True, eq=False)
class Assigned(cw.Resampling):
    folds: np.ndarray

    def splits(self, data):
        for fold in (0, 1):
            yield Split(np.flatnonzero(self.folds != fold), np.flatnonzero(self.folds == fold))

    def count(self, data):
        return 2


def test_splits_count_by_their_rows_not_by_how_they_print(runner, monkeypatch):
    y = np.arange(2000) % 2
    data, mixed = labelled(y[:, None], y), np.arange(2000) // 2 % 2
    parted = np.concatenate([mixed[:4], y[4:-4], mixed[-4:]])
    assert repr(Assigned(mixed)) == repr(Assigned(parted))

    def accuracy(folds):
        return fit(runner, "ZeroR", Assigned(folds), data=data).trials[0].score("accuracy")

    assert (accuracy(mixed), accuracy(parted)) == (0.5, 0.002)
    edited = [Split(np.flatnonzero(y == 0), np.flatnonzero(y == 1))]
    monkeypatch.setattr(Assigned, "splits", lambda self, data: iter(edited))
    assert accuracy(mixed) == 0


class Listed(cw.Resampling):
    def __init__(self, make):
        self.make = make

    def splits(self, data):
        yield Split(*self.make())

    def count(self, data):
        return 1


def test_masks_and_lists_are_the_same_split_and_stray_rows_are_refused(runner):
    is_even = np.arange(150) % 2 == 0
    assert fit(runner, "OneR", Listed(lambda: (is_even, ~is_even))).computed == 1
    assert fit(runner, "OneR", Listed(lambda: (range(0, 150, 2), [*range(1, 150, 2)]))).reused == 1
    for stray in ([150], [-1], [0.5]):
        with pytest.raises(UsageError, match="from 0 to 149"):
            fit(runner, "OneR", Listed(lambda stray=stray: ([0, 1], stray)))


def test_unseeded_splits_are_scored_on_the_rows_they_tested_or_refused(runner, monkeypatch):
    chance = np.random.default_rng(1)
    unseeded = Listed(lambda: np.split(chance.permutation(150), 2))
    assert all(fit(runner, "J48", unseeded).trials[0].score("accuracy") > 0.85 for _ in range(2))
    monkeypatch.setattr("classeval_weka.running.plan._KEPT_ROW_NUMBERS", 0)
    with pytest.raises(UsageError, match="Give it a seed"):
        fit(runner, "J48", unseeded)


# Measures


@dataclass(frozen=True, kw_only=True)
class Scaled(cw.Measure):
    name: str = "size"
    needs: str = "model"
    scale: float = 1

    def ingredients(self):
        return (self.scale,)

    def collect(self, model, data, train):
        return {self.name: self.scale * model.size()["leaves"]}


@pytest.mark.filterwarnings("ignore:Stored fits are not reused")
def test_a_measure_of_the_model_counts_by_what_it_declares(runner, monkeypatch):
    def scored(measure):
        results = fit(runner, "J48", measures=[measure])
        return results.trials[0].score(measure), results.computed

    leaves, _ = scored(cw.measure("leaves"))
    assert scored(Scaled()) == (leaves, 1)
    assert scored(Scaled(scale=100)) == (100 * leaves, 1)
    assert scored(Scaled(scale=100)) == (100 * leaves, 0)
    assert scored(Scaled(name="leaves", scale=2)) == (2 * leaves, 1)
    assert fit(runner, "J48").trials[0].score("leaves") == leaves
    monkeypatch.delattr(Scaled, "ingredients")
    assert [scored(Scaled()) for _ in range(2)] == [(leaves, 1)] * 2
    assert fit(runner, "J48", measures=[Scaled(), Scaled()]).computed == 1


def test_scores_are_not_passed_off_as_those_of_a_namesake(runner):
    with pytest.raises(UsageError, match="both called size"):
        fit(runner, "J48", measures=[Scaled(), Scaled(scale=2)])
    with pytest.raises(UsageError, match="scale=1, not with scale=2"):
        fit(runner, "J48", measures=[Scaled()]).to_frame(Scaled(scale=2))


# Trained models


def test_two_trained_models_of_one_scheme_are_not_taken_for_one(runner):
    tree = WekaLearner("J48")
    whole, narrow = tree.fit(IRIS), tree.fit(IRIS, np.arange(100))
    scores = [cw.evaluate(IRIS, model, runner=runner).accuracy for model in (whole, narrow)]
    assert scores == pytest.approx([0.98, 0.66], abs=0.01)
    both = cw.mdmf(IRIS, [whole, narrow], rough=True, runner=runner).results
    assert [trial.score("accuracy") for trial in both] == scores


# Java


def test_a_file_that_a_scheme_reads_counts_by_its_bytes(runner, tmp_path):
    path = tmp_path / "my model"
    scheme = f'Vote -B "SerializedClassifier -model \\"{path}\\""'
    for inner, accuracy, computed in (("ZeroR", 1 / 3, 1), ("IBk", 1, 1), (None, 1, 0)):
        if inner:
            WekaLearner(inner).fit(IRIS).save(path)
        results = fit(runner, scheme)
        assert (results.trials[0].score("accuracy"), results.computed) == (accuracy, computed)


@pytest.mark.skipif(not shutil.which("javac"), reason="no javac to build a scheme with")
@pytest.mark.slow
def test_a_rebuilt_jar_fits_again_and_leaves_wekas_own_fits_alone(tmp_path):
    def build(label):
        (tmp_path / "Mine.java").write_text(
            "package my; public class Mine extends weka.classifiers.AbstractClassifier {"
            "public void buildClassifier(weka.core.Instances data) {}"
            f"public double classifyInstance(weka.core.Instance row) {{ return {label}; }} }}"
        )
        compiler = ["javac", "--release", "11", "-cp", settings.weka_jar(), "-d", "classes"]
        subprocess.run([*compiler, "Mine.java"], cwd=tmp_path, check=True)
        shutil.make_archive(tmp_path / "mine", "zip", tmp_path / "classes")
        (tmp_path / "mine.zip").replace(tmp_path / "mine.jar")

    def run():
        words = ["sweep", "weather", "-c", "Bagging -I 1 -W my.Mine", "-c", "J48", "--json"]
        jars = {"CLASSEVAL_JARS": "mine.jar"}
        found = spawn(*words, "--store", "s", cwd=tmp_path, env=os.environ | jars).json
        return round(found["rows"][0]["configurations"][0]["accuracy"] * 14), found["computed"]

    build(0)
    assert [run(), run()] == [(9, 2), (9, 0)]
    build(1)
    assert run() == (5, 1)


@pytest.mark.parametrize("as_released", [False, True])
def test_a_failure_for_lack_of_heap_stands_only_while_there_is_no_more(store, as_released):
    def is_fitted_again(heap, jobs, seed):
        pairing = Pairing(IRIS, WekaLearner("J48"), cw.HoldOut(seed=seed))
        failure = Outcome("failed", "No heap.", heap_megabytes=heap)
        if as_released:
            message = f"Java ran out of heap; the limit is {heap} MB. Raise it."
            failure = Outcome("failed", message, {FITS_AT_ONCE: 2})
        first = Plan([pairing], [], Options(jobs=2), store)
        first.keep([(step, [failure]) for step in first.steps()])
        return bool(list(Plan([pairing], [], Options(jobs=jobs), store).steps()))

    now = jvm.heap_megabytes()
    assert not is_fitted_again(now, jobs=2, seed=1)
    assert is_fitted_again(now - 1, jobs=2, seed=2)
    assert is_fitted_again(now, jobs=1, seed=3)


# Size


@pytest.mark.parametrize(
    ("rows", "resampling", "learners", "said"),
    [
        (20_000, cw.Bootstrap(999_999), 1, "splits times rows"),
        (20_000, cw.Bootstrap(100_000), 1, "predictions for each learner"),
        (20_000, cw.CrossValidation(repeats=10_000), 1, "predictions for each learner"),
        (20_000, cw.CrossValidation(repeats=999_999), 1, "limit of 1,000,000 splits"),
        (100_000, cw.LeaveOneOut(), 1, "splits times rows"),
        (20_000, cw.CrossValidation(repeats=2000), 100_000, "2,000,000,000 fits"),
    ],
)
def test_a_run_too_large_to_hold_is_refused_before_it_is_split(
    runner, rows, resampling, learners, said
):
    data = labelled(np.zeros((rows, 1)), np.arange(rows) % 2)
    with pytest.raises(UsageError, match=said):
        runner.fit([Pairing(data, WekaLearner("ZeroR"), resampling)] * learners, [])
    assert not runner.store.has_records()


def test_a_curve_too_large_to_hold_is_refused():
    data = labelled(np.zeros((20_000, 1)), np.arange(20_000) % 2)
    with pytest.raises(UsageError, match="splits times rows"):
        cw.curve(data, "ZeroR", cw.Bootstrap(999_999))
    assert "at most 1,000 points" in cli("curve", "iris", "-c", "J48", "--points", "0:1:1e-4").err


# Results without their store


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_results_pickle_and_copy_with_their_own_records_only(runner, clone):
    fit(runner, "IBk")
    pairings = [Pairing(IRIS, WekaLearner(x), HALVES) for x in ("J48", "OneR", "LinearRegression")]
    results = runner.fit(pairings, [], {"kind": "test", "notes": ["Look."]})
    frame = results.to_frame("kappa", "auc")
    runner.close()
    if runner.store.path:
        runner.store.path.unlink()
    twin = clone(clone(results))
    assert twin.to_frame("kappa", "auc").equals(frame)
    assert (twin.notes, twin.failures[0].error) == (["Look."], results.trials[2].error)
    (store,) = {trial.store for trial in twin}
    assert store._rows("SELECT count(*) FROM records") == [(6,)]
    for trial in (clone(results.trials[1]), copy.copy(results.trials[1])):
        assert trial.score("kappa") == results.trials[1].score("kappa")


def test_no_file_stays_open_and_large_results_are_read_from_it(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "_COPIED_BYTES", 0)
    with Runner(store=tmp_path / "s") as runner:
        results = fit(runner, "J48")
    assert cw.open_results(tmp_path / "s").to_frame().equals(results.to_frame())
    assert not [file for file in psutil.Process().open_files() if str(tmp_path) in file.path]
    (tmp_path / "s").unlink()
    assert not list(tmp_path.iterdir())
    with pytest.raises(StoreError, match="no such store"):
        results.to_frame()


@pytest.mark.parametrize(
    ("path", "address", "is_remote"),
    [
        (r"\\server\share\my runs#1.db", "file:////server/share/my%20runs%231.db", True),
        (r"C:\runs\s.db", "file:///C:/runs/s.db", False),
    ],
)
def test_a_windows_path_becomes_an_address_that_sqlite_takes(path, address, is_remote):
    path = PureWindowsPath(path)
    assert (address_of(path), is_on_network(path)) == (address, is_remote)


# From the command line


def test_work_is_keyed_by_content_scheme_and_splits(tmp_path):
    def counts(data, *more):
        found = cli("sweep", data, "--store", tmp_path / "s", "--json", *more).json
        return found["computed"], found["reused"]

    cw.save_arff(cw.load("labor"), tmp_path / "renamed.arff")
    assert counts("labor", "-c", "J48", "-c", "IBk") == (2, 0)
    assert counts(
        tmp_path / "renamed.arff", "-c", "weka.classifiers.trees.J48 -M 2", "-c", "OneR"
    ) == (1, 1)
    assert counts("labor", "-c", "J48", "--seed", 2) == (1, 0)
    assert counts("labor", "-c", "J48", "--repeats", 2) == (0, 1)
    assert counts("labor", "-c", "J48", "--class", "pension") == (1, 0)
    assert counts("labor", "-c", "J48", "--measure", "auc") == (0, 1)
    assert counts("labor", "-c", "J48", "--measure", "leaves") == (1, 0)


def test_two_processes_write_one_store(tmp_path):
    def run(repeats):
        ran = spawn(*SMALL, "--store", tmp_path / "s", "--repeats", repeats)
        return ran.code, [line for line in ran.err.splitlines() if not line.startswith("Fitting")]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, (2, 3))) == [(0, []), (0, [])]
    assert count_records(tmp_path / "s") == 150
    assert cli(*SMALL, "--store", tmp_path / "s", "--repeats", 3).json["computed"] == 0


@pytest.mark.parametrize("kind", ["text", "another database", "newer"])
def test_a_foreign_or_newer_file_is_refused_untouched(kind, tmp_path):
    path = tmp_path / "s"
    if kind == "text":
        path.write_text("my thesis")
    else:
        if kind == "newer":
            shutil.copy(FIXTURES / "store-v1.sqlite", path)
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99" if kind == "newer" else "CREATE TABLE mine (x)")
    before = path.read_bytes()
    for words in ([*SMALL, "--store", path], ["report", path, "-o", tmp_path / "r.html"]):
        ran = cli(*words)
        assert (ran.code, path.read_bytes(), list(tmp_path.iterdir())) == (2, before, [path])
        assert ("newer" if kind == "newer" else "not a classeval store") in ran.err


def test_a_first_version_store_opens_whole(tmp_path):
    store = shutil.copy(FIXTURES / "store-v1.sqlite", tmp_path)
    scores = cw.compare(cw.open_results(store, 0)).to_dict()["scores"]
    assert [round(score["mean"], 4) for score in scores] == [0.96, 0.9533]
    again = cli(
        "sweep",
        "weather",
        "-c",
        "J48",
        "-p",
        "C=0.1,0.25,7",
        "--measure",
        "leaves",
        "--store",
        store,
        "--json",
    ).json
    assert (again["computed"], again["rows"][0]["failed"]) == (0, 1)
    assert cli("report", store, "-o", tmp_path / "r.html").code == 0


def test_a_measure_that_times_out_neither_hides_behind_a_stored_fit_nor_spoils_it(tmp_path):
    words = ["compare", "iris", "-c", "J48", "-c", "IBk", "--cv", "2", "--repeats", "1", "--json"]
    words += ["--store", tmp_path / "s.sqlite"]
    first = cli(*words)
    slow = cli(*words, "--measure", "mdmf", "--timeout", "0.05")
    assert (slow.code, slow.json["scores"][1]["status"]) == (1, "timeout")
    again = cli(*words)
    assert (again.json["computed"], again.json["scores"]) == (0, first.json["scores"])
