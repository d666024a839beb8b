"""A Study is one value, whether it comes from flags, a file, plain data or a function."""

import dataclasses
import json
import pickle
import tomllib

import pandas as pd
import pytest
from helpers import ROOT, cli, python
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw

PLANTS = str(ROOT / "docs" / "examples" / "plants.csv")
names = st.text(st.characters(exclude_categories=["Cs"]), min_size=1).filter(str.strip)
recipes = st.builds(
    cw.Recipe,
    st.sampled_from(["J48", 'SMO -K "RBFKernel -G 0.1"', r"IBk -A 'a\b'"]),
    steps=st.lists(st.sampled_from(["Standardize", "Remove -R 1"]), max_size=2),
    tune=st.dictionaries(st.sampled_from(["K", "kernel.gamma"]), st.just("1:3") | st.just([1, 2])),
)
splittings = st.sampled_from(
    [None, cw.Splitting(cv=3, seed=0), cw.Splitting(split=66.5), cw.Splitting(test="t.csv")]
)
questions = st.sampled_from(
    [
        cw.CompareQuestion(),
        cw.CompareQuestion(stat="mcnemar", alpha=0.01, resampling=cw.Splitting(holdout=50)),
        cw.EvaluateQuestion(),
        cw.CurveQuestion(kind="time", points=(0.5, 1.0)),
        cw.SweepQuestion(grid=("knn",), sample=3),
        cw.MdmfQuestion(a2=0.0),
    ]
)
studies = st.builds(
    cw.Study,
    title=st.text(st.characters(exclude_categories=["Cs"])),
    data=st.lists(
        st.builds(cw.Source, st.just("a b/é.csv"), st.none() | names, st.none() | st.just(2)),
        min_size=1,
        max_size=2,
    ),
    learners=st.dictionaries(names, recipes, min_size=1, max_size=3),
    resampling=splittings,
    measures=st.lists(st.sampled_from(["auc", "kappa"]), unique=True),
    positive=st.none() | names,
    questions=st.lists(questions, min_size=1, max_size=3, unique_by=lambda asked: asked.key),
)


@given(studies)
def test_a_study_survives_toml_json_and_pickle(study):
    assert cw.Study.from_dict(tomllib.loads(study.to_toml())) == study
    assert cw.Study.from_dict(json.loads(json.dumps(study.to_dict()))) == study
    assert pickle.loads(pickle.dumps(study)) == study


def test_a_study_is_frozen_and_needs_no_java_or_file():
    with pytest.raises(dataclasses.FrozenInstanceError):
        cw.Study().title = "Another"
    ran = python(
        "import sys, classeval_weka as cw\n"
        "cw.Study(data='gone.csv', learners=['J48', 'A: IBk K=1:3']).to_toml()\n"
        "print('jpype' in sys.modules and sys.modules['jpype'].isJVMStarted())"
    )
    assert ran.out == "False\n", ran.err


def without_counts(content):
    """What does not depend on the store or the clock."""
    if isinstance(content, list):
        return [without_counts(item) for item in content]
    if not isinstance(content, dict):
        return content
    kept = [key for key in content if key not in ("computed", "reused") and "seconds" not in key]
    return {key: without_counts(content[key]) for key in kept}


COMMANDS = [
    ["evaluate", PLANTS, "-c", "Tree: J48 minNumObj=4", "--step", "Standardize", "--cv", "3"],
    ["evaluate", PLANTS, "-c", "OneR", "--split", "70", "--cost", "[0 1; 5 0]", "--drop", "soil"],
    ["compare", "iris", PLANTS, "-c", "OneR", "-c", "IBk K=1,3", "--cv", "2", "--repeats", "2"],
    ["compare", PLANTS, "-c", "OneR", "-c", "J48", "--stat", "mcnemar", "--filter", "Normalize"],
    ["sweep", "iris", "-c", "IBk", "-p", "K=1:3", "--cv", "3", "--measure", "kappa"],
    ["curve", "iris", "-c", "OneR", "--points", "0.5,1", "--cv", "3", "--class", "class"],
    ["mdmf", "iris", "-c", "OneR", "--a2", "0.3", "--square-size", "0.1"],
    ["vc", "iris", "-c", "J48", "--delta", "0.1"],
    ["mdl", "iris", "-c", "J48"],
]


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_the_file_the_command_and_the_python_of_a_study_agree(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected = without_counts(cli(*words, "--json", "--save-study", "study.toml").json)
    study = cw.Study.from_file("study.toml")
    assert [without_counts(answer.to_dict()) for answer in study.run()] == [expected]
    assert study.to_command()[1] == words[0]
    assert without_counts(cli(*study.to_command()[1:], "--json").json) == expected
    made = {}
    exec(study.to_python().replace("cw.write_report", "print"), made)
    (result,) = made["result"] if isinstance(made["result"], cw.Findings) else [made["result"]]
    assert without_counts(result.to_dict()) == expected


def test_what_only_python_can_hold_is_refused_by_name():
    frame = pd.DataFrame({"x": [1, 2], "y": ["a", "b"]})
    with pytest.raises(cw.UsageError, match="in memory"):
        cw.Study(data=frame, learners="J48").to_dict()
    own = cw.Measure(name="mine", function=len)
    with pytest.raises(cw.UsageError, match="mine"):
        cw.Study(data="iris", learners="J48", measures=own).to_toml()


def test_a_setting_without_effect_is_refused():
    with pytest.raises(cw.UsageError, match="a2") as raised:
        cw.Study(data="iris", learners="J48", mdmf=cw.MdmfSettings(a2=1)).run()
    assert raised.value.parameter == "a2"
