"""`evaluate` takes shortcuts for its folds. Checks, models and times stay plain WEKA's."""

import re

import numpy as np
import pytest
from helpers import cli

import classeval_weka as cw
from classeval_weka.shortcuts.selection import Shortcuts

FOREST = "RandomForest -I 5"


@pytest.fixture
def no_shortcuts(monkeypatch):
    """Call it, and a fit that looks for a shortcut fails the test."""

    def refuse(*arguments):
        pytest.fail("A shortcut was asked.")

    def forbid():
        monkeypatch.setattr(Shortcuts, "test_all", refuse)
        monkeypatch.setattr(Shortcuts, "fit", refuse)

    return forbid


def test_the_folds_take_a_shortcut_and_say_so():
    fast, plain = cw.evaluate("labor", FOREST), cw.evaluate("labor", FOREST, plain_weka=True)
    assert (fast.results.shortcuts, plain.results.shortcuts) == (("ranked forest",), ())
    np.testing.assert_array_equal(fast.predictions.probabilities, plain.predictions.probabilities)
    assert "shortcuts: ranked forest" in cli("evaluate", "labor", "-c", FOREST).out


def test_no_model_of_all_rows_is_trained_unasked(monkeypatch):
    monkeypatch.setattr(cw.Runner, "train", lambda *given, **named: pytest.fail("It trained."))
    assert "Correctly" in cli("evaluate", "labor", "-c", FOREST).out


def test_the_model_and_the_times_of_a_buffer_are_plain_wekas(no_shortcuts):
    evaluation = cw.evaluate("labor", FOREST, cw.PercentageSplit(66))
    assert evaluation.results.shortcuts
    no_shortcuts()
    assert re.search(r"on test split: [\d.]+ seconds", cw.explorer_text(evaluation))


def test_verify_takes_no_shortcut_even_with_a_runner_that_has(no_shortcuts, tmp_path):
    with cw.Runner(store=tmp_path / "runs.sqlite") as runner:
        text = cw.explorer_text(cw.evaluate("labor", FOREST, runner=runner))
        no_shortcuts()
        found = cw.verify(text, "labor", runner=runner)
    assert found.status == "match"
    assert all("train_seconds" in record.scores for record in found.evaluation.trial.records())
