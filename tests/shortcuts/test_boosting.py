"""Boosters over columns that are sorted once get the very members that WEKA grows."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from both_ways import (
    assert_every_fit_shared,
    assert_same_both_ways,
    flags,
    half_the_examples,
    tables,
)
from helpers import FIXTURES
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.shortcuts.selection import Shortcuts

TREES = flags("-L 2", "-M 0", "-S 9", "-V 0.2").map("-W REPTree -- -P {}".format)
MEMBERS = st.one_of(st.just("-W DecisionStump"), TREES, TREES)


def with_numeric_class(data):
    """The labels' numbers, blurred by the row's place."""
    attributes, values = list(data.attributes), data.values.copy()
    attributes[data.class_index] = cw.Attribute("class")
    values[:, data.class_index] += np.sin(np.arange(len(data))).round(1)
    return replace(data, attributes=tuple(attributes), values=values)


@given(tables(most_rows=90), flags("-H 0.3", "-Z 9", "-L 0.02"), MEMBERS)
def test_logit_boost(data, options, member):
    schemes = [f"LogitBoost -I {rounds} {options} {member}" for rounds in (3, 1, 6)]
    assert_every_fit_shared(data, schemes, "ranked boosting")


@half_the_examples
@given(tables(most_rows=90), flags("-S 0.3", "-A"), MEMBERS)
def test_additive_regression(data, options, member):
    schemes = [f"AdditiveRegression -I {rounds} {options} {member}" for rounds in (3, 1, 6)]
    assert_every_fit_shared(with_numeric_class(data), schemes, "ranked boosting")


@pytest.mark.parametrize("member", ["DecisionStump", "REPTree -- -P -L 3"])
@pytest.mark.parametrize(
    ("booster", "name"),
    [
        ("LogitBoost -use-estimated-priors", "labor"),
        ("LogitBoost -I 2", "soybean"),
        ("AdditiveRegression", FIXTURES / "data" / "cpu.arff"),
    ],
)
def test_the_models_are_wekas_own(booster, name, member, tmp_path):
    data, learner, shortcuts = cw.load(name), cw.WekaLearner(f"{booster} -W {member}"), Shortcuts()
    fast, plain = shortcuts.fit(learner, data, np.arange(len(data))), learner.fit(data)
    assert shortcuts.used == {"ranked boosting"}
    fast.save(tmp_path / "fast.model")
    assert b"classeval" not in (tmp_path / "fast.model").read_bytes()
    again = pickle.loads(pickle.dumps(fast))
    assert str(again) == str(plain)
    np.testing.assert_array_equal(again.probabilities(data), plain.probabilities(data))


def test_members_that_see_other_rows_or_are_pruned_go_to_plain_weka():
    options = ["-Q", "-P 80", "-W REPTree", "-W RandomTree"]
    schemes = [f"LogitBoost -I 2 {option}" for option in options]
    assert not assert_same_both_ways("iris", schemes, None).shortcuts
