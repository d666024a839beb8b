"""What a release stored opens: pickles, saved models, stores and recordings."""

import copy
import copyreg
import io
import json
import math
import pickle
import pickletools
import runpy
import shutil
import zipfile
from importlib.machinery import PathFinder

import pytest
from helpers import FIXTURES, ROOT, python

import classeval_weka as cw
from classeval_weka.migrations import released_modules
from classeval_weka.migrations.names import PLACES
from classeval_weka.migrations.pickling import lasting_name
from classeval_weka.support.content import content_digest
from classeval_weka.thesis import recording

RELEASE = FIXTURES / "release"
MADE = runpy.run_path(str(RELEASE / "make.py"))
ARCHIVES = {path.stem: zipfile.ZipFile(path) for path in sorted(RELEASE.glob("*.zip"))}
PICKLES = [
    f"{release}/{name.removesuffix('.pickle')}"
    for release, archive in ARCHIVES.items()
    for name in archive.namelist()
    if name.endswith(".pickle")
]
# These follow today's rules, so they are held against today's answer instead of the release's.
INTERVALS = ("interval", "].low", "].high")
REJUDGED = (*INTERVALS, ".test", ".over_splits", ".variance_explained", ".measures.f_measure")
CIRCUMSTANCES = ("seconds", ".computed", ".reused")


def of_kind(*beginnings):
    return [name for name in PICKLES if name.partition("/")[2].startswith(beginnings)]


def opened(name):
    release, _, thing = name.partition("/")
    return pickle.loads(ARCHIVES[release].read(f"{thing}.pickle"))


def said_then(name):
    release, _, thing = name.partition("/")
    return json.loads(ARCHIVES[release].read(f"{thing.removesuffix('.used')}.json"))


def figures(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from figures(item, f"{path}.{key}")
    elif isinstance(value, list | tuple):
        for place, item in enumerate(value):
            yield from figures(item, f"{path}[{place}]")
    elif isinstance(value, int | float) and math.isfinite(value):
        yield path, value


def assert_same_figures(now, then, but=()):
    now, skipped = dict(figures(now)), (*CIRCUMSTANCES, *but)
    then = {path: x for path, x in figures(then) if not any(part in path for part in skipped)}
    changed = {path for path in then if now.get(path) != pytest.approx(then[path], rel=1e-9)}
    assert not changed, {path: (then[path], now.get(path)) for path in sorted(changed)}


def our_names_in(content):
    """The modules of this package that a pickle names, read from its opcodes."""
    texts = (argument for _, argument, _ in pickletools.genops(content))
    return {text for text in texts if isinstance(text, str) and text.startswith("classeval_weka")}


@pytest.mark.parametrize("name", PICKLES)
def test_a_released_pickle_says_what_it_said(name):
    thing = opened(name)
    assert repr(thing)
    assert_same_figures(MADE["said_of"](thing), said_then(name), but=REJUDGED)
    for view in ("to_frame", "_repr_html_"):
        if hasattr(thing, view):
            assert getattr(thing, view)() is not None


def assert_pickles_by_lasting_names(thing):
    said = MADE["said_of"](thing)
    content = pickle.dumps(thing)
    # Once Dask is imported, tblib pickles every exception in its own way, by its module.
    by_tblib = {"classeval_weka.errors"} if b"tblib" in content else set()
    assert not our_names_in(content) - {"classeval_weka"} - by_tblib
    for twin in (pickle.loads(content), copy.copy(thing)):
        assert type(twin) is type(thing)
        assert_same_figures(MADE["said_of"](twin), said)


@pytest.mark.parametrize("name", [name for name in PICKLES if not name.endswith(".used")])
def test_a_new_pickle_names_no_module(name):
    assert_pickles_by_lasting_names(opened(name))


def test_what_no_release_could_make_names_no_module_either():
    filtered = cw.evaluate("iris", "IBk", 2, filters=["supervised.attribute.Discretize"])
    for thing in (filtered, filtered.model, cw.TunedLearner("knn"), cw.load("labor").take([1])):
        assert_pickles_by_lasting_names(thing)


def test_released_pickles_open_in_a_new_process_that_has_imported_nothing():
    code = f"""
import pickle, sys, zipfile
for release, name in [("46634f2", "compare"), ("46634f2", "study"), ("3c1fcbe", "vc")]:
    archive = zipfile.ZipFile({str(RELEASE)!r} + f"/{{release}}.zip")
    print(type(pickle.load(archive.open(name + ".pickle"))).__name__)
assert not [f for f in sys.meta_path if type(f).__module__.startswith("classeval_weka")]
"""
    assert python(code).printed.split() == [
        "Comparison",
        "Study",
        "RiskBounds",
    ]


def test_an_estimator_is_pickled_by_lasting_names_without_the_rest_of_the_package():
    code = """
import pickle, pickletools, numpy
from classeval_weka import WekaClassifier
pickletools.dis(pickle.dumps(WekaClassifier("OneR").fit(numpy.eye(4), [0, 1, 0, 1])))
"""
    opcodes = python(code).printed
    assert "'by_lasting_name'" in opcodes
    assert "'classeval_weka." not in opcodes


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol_carries_lasting_names(protocol):
    study, measure = opened("46634f2/study"), cw.measure("recall:bad")
    assert pickle.loads(pickle.dumps([study, measure], protocol)) == [study, measure]


def test_lasting_names_do_not_reach_the_keys_of_a_store(monkeypatch):
    from sklearn.ensemble import BaggingClassifier

    def keys():
        learner = cw.SklearnLearner(BaggingClassifier(estimator))
        return learner.name, content_digest(learner)

    estimator = cw.WekaClassifier("J48")
    with_names = keys()
    for kind in (type(estimator), cw.SklearnLearner):
        monkeypatch.delitem(copyreg.dispatch_table, kind)
    assert keys() == with_names


def test_released_results_are_reported(tmp_path):
    names = ["evaluate", "compare", "sweep", "curve", "importance", "mdmf", "criteria", "view"]
    results = [opened(f"46634f2/{name}") for name in names] + [opened("3c1fcbe/mdmf")]
    cw.write_report(results, tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<table") >= len(results)


@pytest.mark.parametrize("name", of_kind("learner", "recipe"))
def test_a_released_learner_fits_as_a_new_one_does(name):
    data = "labor" if "threshold" in name else "iris"
    made_now = MADE["OTHERS"][name.partition("/")[2].removesuffix(".used")]()
    old, new = (cw.evaluate(data, learner, 2) for learner in (opened(name), made_now))
    assert old.trial.scheme == new.trial.scheme
    assert old.predictions.probabilities.tolist() == new.predictions.probabilities.tolist()


@pytest.mark.parametrize("name", of_kind("grid"))
def test_a_released_grid_has_its_configurations(name):
    made_now = MADE["OTHERS"][name.partition("/")[2].removesuffix(".used")]()
    assert opened(name).configurations() == made_now.configurations()


@pytest.mark.parametrize("name", of_kind("study", "weights", "reading"))
def test_released_settings_equal_new_ones(name):
    assert opened(name) == MADE["OTHERS"][name.partition("/")[2].removesuffix(".used")]()


@pytest.mark.parametrize("release", ARCHIVES)
def test_released_measures_are_the_built_in_ones(release):
    for name, measure in opened(f"{release}/measures").items():
        today = cw.measure(name, **({"matrix": MADE["COST"]} if name == "cost" else {}))
        assert (measure.name, measure.function) == (today.name, today.function)
        assert measure.no_skill == today.no_skill
        assert measure.reads_probabilities == today.reads_probabilities


@pytest.mark.parametrize("release", ARCHIVES)
def test_released_data_and_resamplings_split_alike(release):
    data = opened(f"{release}/data")
    assert data.fingerprint == cw.load("labor").fingerprint
    for old, new in zip(
        opened(f"{release}/resamplings"), MADE["OTHERS"]["resamplings"](), strict=True
    ):
        assert (type(old), str(old)) == (type(new), str(new))
        if not isinstance(old, cw.GroupedFolds):
            assert [s.test.tolist() for s in old.splits(data)] == [
                s.test.tolist() for s in new.splits(data)
            ]


@pytest.mark.parametrize("name", of_kind("estimator", "regressor"))
def test_a_released_estimator_predicts(name):
    iris, made_now = cw.load("iris"), MADE["OTHERS"][name.partition("/")[2].removesuffix(".used")]()
    assert opened(name).predict(iris.X).tolist() == made_now.predict(iris.X).tolist()


def test_a_pickle_of_many_things_from_the_first_release_opens():
    kept = pickle.loads((RELEASE / "3c1fcbe.pickle").read_bytes())
    iris = cw.load("iris")
    assert (kept["model"].predict(iris.X) == iris.y).sum() == 147
    assert cw.evaluate(iris, kept["learner"], kept["resampling"]).accuracy == 0.96
    assert cw.evaluate(iris, kept["tuned"], kept["resampling"]).accuracy == 0.96


def test_the_first_release_kept_the_models_of_mdmf():
    first = opened("3c1fcbe/mdmf").measured[0]
    assert (first.model.predict(first.data) == first.data.y).sum() == 147


@pytest.mark.parametrize("name", MADE["MODELS"])
def test_a_released_model_file_predicts(name, tmp_path):
    model = cw.load_model(ARCHIVES["46634f2"].extract(f"{name}.model", tmp_path), trust=True)
    assert MADE["said_of"](model) == said_then(f"46634f2/{name}")


@pytest.fixture(scope="module")
def released_store(tmp_path_factory):
    return ARCHIVES["46634f2"].extract("store.sqlite", tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize("name", MADE["STUDIES"])
def test_the_fits_of_a_released_store_are_reused(name, released_store, tmp_path):
    store = shutil.copy(released_store, tmp_path)
    with cw.Runner(store=store) as runner:
        today = MADE["STUDIES"][name](runner=runner)
    assert (today.results.computed, today.results.reused) == (0, len(today.results))
    # A curve's points are fields, and so keep the intervals that they were pickled with.
    assert_same_figures(opened(f"46634f2/{name}").to_dict(), today.to_dict(), but=INTERVALS[1:])
    assert_pickles_by_lasting_names(today)


def test_the_studies_of_a_released_store_reopen(released_store):
    studies = cw.open_studies(released_store)
    for name, results in zip(MADE["STUDIES"], studies, strict=True):
        (answer,) = cw.reopen(results)
        assert_same_figures(answer.to_dict(), said_then(f"46634f2/{name}"), but=REJUDGED)


def test_each_lasting_name_is_found_and_each_public_class_has_one():
    for name in PLACES:
        found = cw.by_lasting_name(name)
        assert not callable(found) or lasting_name(found) == name
    bases = {"Answer", "Learner", "Model", "Question", "Resampling"}
    passing = {"Work"}  # It lives only while a study runs.
    classes = [name for name in cw.__all__ if isinstance(getattr(cw, name), type)]
    assert {name for name in classes if not lasting_name(getattr(cw, name))} <= bases | passing


def test_a_pickle_of_a_later_release_is_refused_with_the_reason():
    content = pickle.dumps(cw.Weights()).replace(b"Weights", b"Heights")
    with pytest.raises(cw.StoreError, match="Heights, which needs a later"):
        pickle.load(io.BytesIO(content))


def test_no_stand_in_hides_a_module_or_lacks_a_class():
    for module, names in released_modules.GONE.items():
        *folders, last = module.split(".")
        assert not PathFinder.find_spec(last, [str(ROOT.joinpath("classeval_weka", *folders))])
        stand_in = __import__(f"classeval_weka.{module}", fromlist=["anything"])
        assert all(isinstance(getattr(stand_in, name), type) for name in names)


def test_a_recording_of_format_1_opens():
    rows = recording.read_runs(FIXTURES / "recording-v1.jsonl.gz")
    found = {name: (runs.right.shape, runs.right.sum()) for name, runs in rows.items()}
    assert found == {"BP/soybean": ((50, 683), 27827), "KNN/iris": ((120, 150), 17224)}
    assert [name for name, runs in rows.items() if runs.is_sample] == ["BP/soybean"]
