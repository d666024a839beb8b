"""The cases of fixtures/reported/cases.json, each run as its user ran it. `verify` has its own."""

import json
from collections import Counter

import oracle
import pytest
from helpers import FIXTURES, cli, spawn

import classeval_weka as cw
from classeval_weka.bridge.jvm import java

REPORTED = FIXTURES / "reported"
CASES = json.loads((REPORTED / "cases.json").read_text(encoding="utf-8"))


def saved_bare(scheme, data, path):
    model = oracle.classifier(f"weka.classifiers.{scheme}")
    model.buildClassifier(oracle.read(data))
    java("weka.core.SerializationHelper").write(str(path), model)
    return model


def value_at(content, path):
    for key in path.split("."):
        content = len(content) if key == "#" else content[int(key) if key.isdigit() else key]
    return content


@pytest.mark.parametrize("name", [name for name in CASES if CASES[name]["args"][0] != "verify"])
def test_a_reported_case(name, monkeypatch):
    case = CASES[name]
    monkeypatch.chdir(REPORTED)
    # What Java prints reaches only the stderr of a process.
    ran = (spawn if "most_notes" in case else cli)(*case["args"])
    assert ran.code == case.get("exit", ran.code), ran.err
    assert [word for word in case.get("says", ()) if word not in ran.out + ran.err] == []
    if "most_notes" in case:
        assert 0 < len(ran.err.splitlines()) <= case["most_notes"]
    for path, value in case.get("json", {}).items():
        assert value_at(cli(*case["args"], "--json").json, path) == value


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
