"""On columns that say nothing, every shortcut gives WEKA's probabilities, or WEKA's failure."""

from dataclasses import replace

import numpy as np
import pytest
from both_ways import assert_same_both_ways, tables
from helpers import FIXTURES, cli
from hypothesis import example, given, settings
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.errors import FitError
from classeval_weka.shortcuts import selection, tree

SCHEMES = {
    "flat network": ["MultilayerPerceptron -N 2 -H 2", "MultilayerPerceptron -N 4 -H 2"],
    "shared neighbours": ["IBk", "IBk -K 3 -I"],
    "flat solver": ["SMO", "SMO -C 2"],
    "sized kernel cache": ["SMO -M -calibrator NaiveBayes -K RBFKernel"],
    "shared tree": ["J48 -B", "J48 -B -C 0.1"],
    "ranked tree": ["J48 -M 1"],
    "ranked forest": ["RandomForest -I 1", "RandomForest -I 3"],
    "ranked boosting": ["LogitBoost -I 2", "LogitBoost -I 2 -W REPTree -- -P"],
    "shared rounds": ["Bagging -I 1", "Bagging -I 2", "AdaBoostM1 -I 1", "AdaBoostM1 -I 2"],
    "remembered estimates": ["NaiveBayes", "NaiveBayes -K"],
    "shared steps": [
        "RandomForest -I 2",
        "IBk",
        "J48",
        "SMO",
        "NaiveBayes",
        "MultilayerPerceptron -N 2 -H 2",
    ],
}
COLUMNS = {
    "no labels": ((), lambda rows: np.full(rows, np.nan)),
    "one label": (("only",), np.zeros),
    "one label in one row": (("only",), lambda rows: np.where(np.arange(rows), np.nan, 0)),
    "labels that never occur": (("p", "q"), lambda rows: np.full(rows, np.nan)),
    "no numbers": (None, lambda rows: np.full(rows, np.nan)),
    "one number": (None, np.ones),
    "one number in one row": (None, lambda rows: np.where(np.arange(rows), np.nan, 1)),
}


def behind(kinds, data, kept):
    """The table's kept columns, behind columns of these kinds."""
    attributes, columns = [], []
    for kind in kinds:
        labels, values = COLUMNS[kind]
        is_number = labels is None
        attributes.append(
            cw.Attribute(kind) if is_number else cw.Attribute(kind, "nominal", labels)
        )
        columns.append(values(len(data)))
    return replace(
        data,
        attributes=(*attributes, *(data.attributes[index] for index in kept)),
        values=np.column_stack([*columns, data.values[:, kept]]),
        class_index=len(columns) + list(kept).index(data.class_index),
    )


@st.composite
def degenerate_tables(draw):
    """Such columns come first in a table, or are all that it has beside the class."""
    data = draw(tables(whole=draw(st.booleans()), most_rows=30))
    kept = [data.class_index] if draw(st.integers(0, 3)) == 0 else range(len(data.attributes))
    kinds = draw(st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=2, unique=True))
    return behind(kinds, data, kept)


@pytest.fixture
def unchecked(monkeypatch):
    """A self-check sees a few rows of one split, and must not be what keeps the two ways equal."""
    monkeypatch.setattr(selection.Shortcuts, "_passes", lambda *arguments: True)
    monkeypatch.setattr(tree, "LEAST_NUMBERS", 1)


def schemes_for(name):
    if name != "shared steps":
        return SCHEMES[name]
    learners = [cw.WekaLearner(x) for x in SCHEMES[name]]
    return [learner.with_steps(["NumericToNominal"]).name for learner in learners]


def answer(fit, data):
    try:
        return fit().probabilities(data)
    except FitError as error:
        return str(error)


@pytest.mark.parametrize("name", [shortcut.name for shortcut in selection.SHORTCUTS])
def test_columns_that_say_nothing(unchecked, name):
    taken = set()

    @settings(max_examples=settings().max_examples // 2)
    @given(degenerate_tables())
    @example(behind(["one number"], cw.load("weather"), range(5)))
    def same(data):
        taken.update(assert_same_both_ways(data, schemes_for(name), None, count=2).shortcuts)
        shortcuts, learner = selection.Shortcuts(), cw.WekaLearner(schemes_for(name)[-1])
        rows = np.arange(len(data))
        np.testing.assert_equal(
            answer(lambda: shortcuts.fit(learner, data, rows), data),
            answer(lambda: learner.fit(data, rows), data),
        )
        taken.update(shortcuts.used)

    same()
    assert name in taken


def test_a_forest_fails_where_a_step_leaves_a_column_without_labels():
    words = ["compare", FIXTURES / "faults" / "one_value.csv", "-c", "RandomForest", "--json"]
    words += ["--step", "NumericToNominal", "--cv", 3, "--repeats", 1]
    fast, plain = cli(*words).json["scores"], cli(*words, "--plain-weka").json["scores"]
    assert (fast[0]["status"], fast) == ("failed", plain)


def test_a_bag_that_weka_refuses_is_refused_after_a_sound_one():
    """One self-check serves every value of a flag, so it cannot catch this."""
    schemes = ["RandomForest -I 2 -P 100", "RandomForest -I 2 -P 101"]
    sound, refused = assert_same_both_ways(cw.load("labor"), schemes, "ranked forest")
    assert (sound.status, refused.status) == ("ok", "failed")
