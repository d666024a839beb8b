"""The cases of the two files named cases.json, each run as its user ran it."""

import json
import shutil
from collections import Counter

import oracle
import pytest
from helpers import FIXTURES, cli, spawn

import classeval_weka as cw
from classeval_weka.bridge.jvm import java

REPORTED = FIXTURES / "reported"
CASES = {
    name: (folder, case)
    for folder in (REPORTED, FIXTURES / "faults")
    for name, case in json.loads((folder / "cases.json").read_text(encoding="utf-8")).items()
}
EXITS = {
    "cli-attsel": 0,
    "experiment-stopped": 0,
    "guess-a": 0,
    "rounded-a": 1,
    "mapped-a": 1,
    "other-java-a": 0,
    "orange-header-a": 0,
    "class-elsewhere-a": 2,
    "two-headers-a": 0,
    "windows-model-a": 0,
    "bayes-across-a": 2,
}
"""Where a case allows more than one outcome, the exit status of ours."""
CHECKS = {"args", "right", "exit", "says", "never", "json", "near", "most_notes"}


def saved_bare(scheme, data, path):
    model = oracle.classifier(f"weka.classifiers.{scheme}")
    model.buildClassifier(oracle.read(data))
    java("weka.core.SerializationHelper").write(str(path), model)
    return model


def value_at(content, path):
    for key in path.split("."):
        content = len(content) if key == "#" else content[int(key) if key.isdigit() else key]
    return content


def test_every_case_has_one_exit_status_and_no_check_that_is_passed_over():
    assert set(EXITS) == {name for name, (_, case) in CASES.items() if "exit" not in case}
    assert {key for _, case in CASES.values() for key in case} == CHECKS


@pytest.mark.parametrize("name", CASES)
def test_a_reported_case(name, monkeypatch, tmp_path):
    folder, case = CASES[name]
    # A case may write a file.
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "case"))
    # What Java prints reaches only the stderr of a process.
    ran = (spawn if "most_notes" in case else cli)(*case["args"])
    said = ran.out + ran.err
    assert ran.code == (case["exit"] if "exit" in case else EXITS[name]), said
    assert [word for word in case.get("says", ()) if word not in said] == []
    assert [word for word in case.get("never", ()) if word in said] == []
    if "most_notes" in case:
        assert 0 < len(ran.err.splitlines()) <= case["most_notes"]
    near = {path: pytest.approx(value, abs=5e-5) for path, value in case.get("near", {}).items()}
    if expected := case.get("json", {}) | near:
        content = cli(*case["args"], "--json").json
        assert {path: value_at(content, path) for path in expected} == expected


def test_a_model_with_no_header_predicts_as_in_weka():
    frame = cw.predict(REPORTED / "bare-j48.model", "iris", trust=True).to_frame()
    assert frame["predicted"].iloc[0] == "Iris-setosa"
    assert Counter(frame["predicted"] == cw.load("iris").cells("class")) == {True: 147, False: 3}


@pytest.mark.parametrize("scheme", ["functions.SMO", "bayes.NaiveBayes", "functions.Logistic"])
def test_other_models_with_no_header(scheme, tmp_path):
    table = oracle.read(REPORTED / "labor.arff")
    model = saved_bare(scheme, REPORTED / "labor.arff", tmp_path / "bare.model")
    frame = cw.predict(tmp_path / "bare.model", "labor", trust=True).to_frame()
    labels = [table.classAttribute().value(int(model.classifyInstance(row))) for row in table]
    assert frame["predicted"].tolist() == labels
