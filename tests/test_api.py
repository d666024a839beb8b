"""Python as its users expect it: docstrings, types, copies, and plain words for slips."""

import copy
import doctest
import inspect
import json
import pickle
import pkgutil
import re
import shutil
import typing
from importlib import import_module

import joblib
import numpy as np
import pandas as pd
import pytest
from helpers import ROOT

import classeval_weka as cw

PUBLIC = {name: getattr(cw, name) for name in [*cw.__all__, "WekaClassifier", "WekaRegressor"]}
PUBLIC |= {f"plots.{name}": getattr(cw.plots, name) for name in cw.plots.__all__}
FUNCTIONS = {name: found for name, found in PUBLIC.items() if inspect.isfunction(found)}
MAIN = ["load", "evaluate", "compare", "sweep", "curve", "mdmf", "fit", "predict"]


def members(kind):
    for name, member in inspect.getmembers_static(kind):
        owner = next(base for base in kind.__mro__ if name in vars(base))
        is_code = callable(member) or inspect.ismethoddescriptor(member)
        is_ours = owner.__module__.startswith("classeval_weka")
        if name[0] != "_" and is_ours and (is_code or isinstance(member, property)):
            yield name


def test_every_public_name_has_a_docstring():
    def is_bare(name, found):
        # inspect.getdoc would take a base class's docstring for the class's own.
        return not found.__doc__ or found.__doc__.startswith(f"{name}(")

    bare = [name for name, found in PUBLIC.items() if is_bare(name, found)]
    for name, kind in PUBLIC.items():
        for member in members(kind) if inspect.isclass(kind) else ():
            inherited = (vars(base).get(member) for base in kind.__mro__)
            if not any(found is not None and found.__doc__ for found in inherited):
                bare.append(f"{name}.{member}")
    assert bare == []


@pytest.mark.parametrize("name", MAIN)
def test_a_main_function_describes_each_parameter_and_has_an_example(name):
    text = inspect.getdoc(FUNCTIONS[name])
    described = re.findall(r"\w+", " ".join(re.findall(r"(?m)^[\w*, ]+$", text)))
    assert [p for p in inspect.signature(FUNCTIONS[name]).parameters if p not in described] == []
    assert ">>>" in text


def test_no_function_takes_or_returns_any():
    loose = [
        f"{name}({parameter})"
        for name, function in FUNCTIONS.items()
        for parameter, hint in function.__annotations__.items()
        if function is not cw.setting  # It stands in for a field's default, of whatever type.
        if hint in ("Any", typing.Any) and (name, parameter) != ("measure", "settings")
    ]
    assert loose == []


def test_what_a_function_returns_is_exported():
    foreign = {"None", "Axes", "Figure", "Path"}
    returned = {
        kind
        for function in FUNCTIONS.values()
        if function is not cw.setting
        for kind in re.findall(r"\b[A-Z]\w+", str(function.__annotations__["return"]))
    }
    assert returned - foreign - set(cw.__all__) == set()


def modules_with_examples():
    for module in pkgutil.walk_packages(cw.__path__, "classeval_weka."):
        path = ROOT.joinpath(*module.name.split(".")).with_suffix(".py")
        if not module.ispkg and ">>> " in path.read_text():
            yield module.name


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_of_the_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs" / "examples", tmp_path / "examples"))
    tried = doctest.testmod(import_module(name), optionflags=doctest.NORMALIZE_WHITESPACE)
    assert tried.attempted
    assert not tried.failed


RESULTS = {
    "evaluate": lambda: cw.evaluate("labor", "ZeroR", 3, cost="[0 1; 5 0]"),
    "compare": lambda: cw.compare(["iris", "weather"], ["OneR", "IBk K=1,3"], 3),
    "sweep": lambda: cw.sweep("iris", cw.Grid.over("IBk", {"K": [1, 3]}), 3),
    "curve": lambda: cw.curve("iris", "OneR", 3, points=np.linspace(0.5, 1, 2)),
    "mdmf": lambda: cw.mdmf("iris", "OneR", square_size=0.1),
    "vc_bounds": lambda: cw.vc_bounds("iris", "J48"),
    "description_lengths": lambda: cw.description_lengths("iris", "J48"),
    "predict": lambda: cw.predict(cw.fit("iris", "OneR"), "iris"),
    "inspect_data": lambda: cw.inspect_data("labor"),
    "study": lambda: cw.Study(data="iris", learners=["OneR", "ZeroR"], resampling=3).run(),
}


@pytest.mark.parametrize("make", RESULTS.values(), ids=list(RESULTS))
def test_a_result_copies_is_strict_json_and_makes_a_report(make, tmp_path):
    result = make()
    text = json.dumps(result.to_dict(), allow_nan=False)
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result), copy.copy(result)):
        assert json.dumps(twin.to_dict()) == text
    cw.write_report(twin, tmp_path / "report.html")
    assert "<table" in (tmp_path / "report.html").read_text()


def test_results_come_back_from_joblib():
    (found,) = joblib.Parallel(2)([joblib.delayed(cw.compare)("iris", ["OneR", "J48"], 3)])
    here = cw.compare("iris", ["OneR", "J48"], 3, measure="kappa")
    assert cw.compare(found.results, measure="kappa").to_frame().equals(here.to_frame())


def test_what_once_were_slips_now_works():
    evaluation = cw.evaluate("labor", "J48", cost=[[0, 1], [5, 0]], timeout=None)
    assert evaluation.score("cost") == pytest.approx(
        (evaluation.confusion * [[0, 1], [5, 0]]).sum() / 57
    )
    assert cw.evaluate("iris", "J48", cw.SuppliedTestSet("iris")).accuracy == 0.98
    assert cw.fit("iris", cw.TunedLearner(cw.Grid.over("IBk", {"K": [1, 3]}))).chosen["winner"]
    found = cw.compare("weather", ["J48"], 3, class_attribute="outlook")
    assert found.results.trials[0].labels == ("sunny", "overcast", "rainy")
    assert list(found.results.to_frame("kappa")["measure"]) == ["kappa"] * 3


def test_data_may_be_a_pair_or_named_frames():
    frame = cw.load("iris").to_frame()
    pair = frame.drop(columns="class").to_numpy(), frame["class"].to_numpy()
    assert cw.evaluate(pair, "J48").accuracy == 0.96
    assert list(cw.compare({"All": frame, "Some": frame[::2]}, ["J48"], 3).table) == ["All", "Some"]
    backwards = frame.set_index(pd.Index(range(1000, 850, -1)))
    assert cw.predict(cw.fit(frame, "J48"), backwards).to_frame().index.equals(backwards.index)


def test_names_may_come_as_an_array_or_a_generator():
    frame = cw.load("iris").to_frame()
    found = cw.evaluate(frame, "OneR", 2, drop=frame.columns[:2], keep=frame.columns[:2])
    assert found.data.names[0] == "petallength"
    assert {"sepallength", "sepalwidth"} < set(found.to_frame())
    for schemes in (np.array(["OneR", "ZeroR"]), (f"{name}R" for name in ("One", "Zero"))):
        assert cw.compare(frame, schemes, 2).labels == ["OneR", "ZeroR"]


def test_what_is_said_of_attributes_comes_as_a_frame():
    selection = cw.select_attributes("iris", resampling=3).to_frame()
    assert selection.iloc[0].tolist() == ["petallength", pytest.approx(1.418, abs=1e-3), True, 3]
    assert selection["selected"].tolist() == [True, True, False, False]
    importance = cw.attribute_importance("iris", "OneR", 2)
    assert importance.to_frame().to_dict("records") == importance.to_dict()["importance"]


def test_a_model_has_a_report(tmp_path):
    cw.write_report(cw.fit("weather", "J48"), tmp_path / "model.html")
    assert "J48 pruned tree" in (tmp_path / "model.html").read_text(encoding="utf-8")


SLIPS = [
    (lambda: cw.evaluate(np.eye(4), np.array(list("abab")), "J48"), r"\(X, y\)"),
    (lambda: cw.compare("iris", ["J48"], n_jobs=2), "jobs"),
    (lambda: cw.evaluate("iris", "J48", 10, cv=5), "one or the other"),
    (lambda: cw.evaluate("iris", "J48", train=True, seed=5), "seed"),
    (lambda: cw.evaluate("iris", "J48", cw.CrossValidation), "is a class"),
    (lambda: cw.evaluate("iris", "J48", "10"), "resampling"),
    (lambda: cw.evaluate("iris", "J48", 0.3), "resampling"),
    (lambda: cw.evaluate("J48", "iris"), "J48: there is no such file"),
    (lambda: cw.evaluate("iris", None), "scheme"),
    (lambda: cw.evaluate("iris", 7), "7"),
    (lambda: cw.evaluate(None, "J48"), "None"),
    (lambda: cw.evaluate("iris", ["J48", "IBk"]), "compare"),
    (lambda: cw.evaluate(["iris", "zoo"], "J48"), "one data set"),
    (lambda: cw.evaluate("iris", "J48", measure="auc"), "measures"),
    (lambda: cw.evaluate("iris", "J48", jobs="2"), "jobs"),
    (lambda: cw.evaluate("iris", "J48", timeout="long"), "timeout"),
    (lambda: cw.evaluate("iris", "J48", cost=[1, 2]), "cost"),
    (lambda: cw.evaluate("iris", "J48").score("kapa"), "kappa"),
    (lambda: cw.evaluate("iris", "J48").score("cost"), "matrix"),
    (lambda: cw.compare("iris"), "scheme"),
    (lambda: cw.compare([], ["J48"]), "data set"),
    (lambda: cw.compare("iris", ["J48"], alpha="5%"), "alpha"),
    (lambda: cw.compare("iris", ["J48"], measure=len), "Measure"),
    (lambda: cw.compare("iris", ["J48"], store=5), "store"),
    (lambda: cw.sweep("iris", "J48"), "grid"),
    (lambda: cw.sweep("iris", {"K": [1, 2]}), "scheme|Grid"),
    (lambda: cw.curve("iris", "J48", points=5), "points"),
    (lambda: cw.mdmf("iris", "J48", weights={"a2": 1}), "Weights"),
    (lambda: cw.fit("iris", "J48").predict("iris"), "predict|matrix"),
    (lambda: cw.predict("J48", "iris"), "[Mm]odel"),
    (lambda: cw.write_report("report.html", cw.evaluate("iris", "J48")), "report"),
    (lambda: cw.Study(data="iris", learners="J48", questions="sweep"), "Question"),
]


@pytest.mark.parametrize(("slip", "words"), SLIPS)
def test_a_slip_gets_plain_words_and_no_flag(slip, words):
    with pytest.raises(cw.ClassevalError, match=words) as raised:
        slip()
    assert not re.search(r"--[a-z]", str(raised.value))


def test_the_flags_of_the_splits_are_keywords():
    found = cw.compare("iris", ["ZeroR", "OneR"], cv=4, repeats=3, seed=5)
    same = cw.compare("iris", ["ZeroR", "OneR"], cw.CrossValidation(4, repeats=3, seed=5))
    assert found.to_frame().equals(same.to_frame())
    assert len(found.results.trials[0].records()) == 12


def test_an_empty_experiment_is_named(write):
    with pytest.raises(cw.DataError, match="empty"):
        cw.read_experiment(write("results.arff", ""))
