"""A question that is declared once is a function, a command and a section of a study file."""

import os
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import pytest
from helpers import cli
from toy_question import StumblesQuestion

import classeval_weka as cw
from classeval_weka.data.readers.options import ReadKeywords, ReadOptions
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.study import registry
from classeval_weka.support.settings import settings_of

WORDS = ("stumbles", "iris", "-c", "J48", "--limit", "0.95")


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    cw.register_question(StumblesQuestion)


@pytest.fixture
def expected():
    (trial,) = cw.evaluate("iris", "J48").results
    count = int(sum(trial.fold_scores("accuracy") < 0.95))
    assert 0 < count < 10
    return {"limit": 0.95, "counts": {"J48": count}}


def test_it_is_a_function(registered, expected):
    assert cw.stumbles("iris", "J48", limit=0.95).to_dict() == expected
    assert "A split below this score is bad. Default: 0.9." in cw.stumbles.__doc__
    assert cw.stumbles("iris", "J48", limit=1, cv=2).counts == {"J48": 2}


def test_it_is_a_command(registered, expected, tmp_path):
    assert cli(*WORDS, "--json").json == expected
    assert "score below 0.95." in cli(*WORDS, "--report", tmp_path / "r.html").out
    assert "Bad splits" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "How many splits score below a limit." in cli("--help").out
    assert "A split below this score is bad." in cli("stumbles", "--help").out


def test_it_is_a_section_of_a_study_file_and_reopens(registered, expected, tmp_path):
    path, store = tmp_path / "study.toml", tmp_path / "fits.sqlite"
    assert cli(*WORDS, "--save-study", path).code == 0
    assert "[stumbles]\nlimit = 0.95" in path.read_text(encoding="utf-8")
    assert cli("run", path, "--store", store, "--json").json["stumbles"] == [expected]
    assert [answer.to_dict() for answer in cw.reopen(cw.open_results(store))] == [expected]


def test_its_setting_is_checked_alike_at_every_door(registered, write):
    complaint = "must be a number from 0 to 1, not 2"
    with pytest.raises(cw.UsageError, match=complaint):
        cw.stumbles("iris", "J48", limit=2)
    assert f"--limit {complaint}" in cli(*WORDS[:-1], "2").err
    study = write("study.toml", 'data = "iris"\nlearners = "J48"\n[stumbles]\nlimit = 2\n')
    assert complaint in cli("run", study).err


def test_an_installed_package_adds_it_through_an_entry_point(expected, tmp_path):
    (info := tmp_path / "toy-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: toy\nVersion: 1\n")
    point = "[classeval_weka.questions]\nstumbles = toy_question:StumblesQuestion\n"
    (info / "entry_points.txt").write_text(point)
    paths = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1])])
    ran = subprocess.run(
        [sys.executable, "-m", "classeval_weka", *WORDS],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert f"{expected['counts']['J48']} splits score below 0.95." in ran.stdout, ran.stderr


def test_a_key_that_is_taken_is_refused(registered):
    for key in ("compare", "predict", "load"):
        with pytest.raises(cw.UsageError, match="is taken"):
            cw.register_question(type("Mine", (StumblesQuestion,), {"key": key}))


@pytest.mark.parametrize(
    ("typed", "declared"), [(RunOptions, Options), (ReadKeywords, ReadOptions)]
)
def test_the_keywords_that_editors_show_are_the_settings(typed, declared):
    assert set(get_type_hints(typed)) - {"command"} == set(settings_of(declared))
