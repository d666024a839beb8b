"""The flat solver takes the very steps that WEKA's SMO takes."""

import numpy as np
import pytest
from both_ways import (
    assert_every_fit_shared,
    assert_same_both_ways,
    flags,
    half_the_examples,
    tables,
)
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.shortcuts.selection import Shortcuts

CALIBRATED = '-M -calibrator "Logistic -M 3"'
"""Votes hide the last bits of a machine's output; a calibrator passes them on."""
KERNELS = [
    ("PolyKernel", "PolyKernel -L"),
    ("PolyKernel -E 2", "PolyKernel -E 3 -L"),
    ("NormalizedPolyKernel", "NormalizedPolyKernel -E 3 -L"),
    ("RBFKernel", "RBFKernel -G 3"),
    ("Puk", "Puk -O 0.5 -S 2"),
]


@given(
    tables(most_rows=90),
    st.sampled_from(KERNELS),
    st.sampled_from([2503, 37]),
    st.sampled_from([CALIBRATED, CALIBRATED, ""]),
    flags("-W 4", "-L 0.05", "-P 1e-4"),
)
def test_machines(data, kernels, cache, voting, options):
    """The larger cache never evicts, and the smaller one often does."""
    settings = [(0.3, kernels[0]), (2, kernels[1]), (5, kernels[0])]
    schemes = [f'SMO -C {c} {options} {voting} -K "{kernel} -C {cache}"' for c, kernel in settings]
    assert_every_fit_shared(data, schemes, "flat solver")


@pytest.mark.parametrize("scaling", ["-N 1", "-N 2"])
@pytest.mark.parametrize("data", ["labor", "iris"])
def test_scalings(data, scaling):
    schemes = [f"SMO -C {c} {scaling} -M" for c in (0.01, 1)]
    assert_every_fit_shared(data, schemes, "flat solver")


def test_rows_that_repeat_with_another_class():
    """The objective is flat along a step between two such rows."""
    assert_every_fit_shared("breast-cancer", [f"SMO {CALIBRATED}"], "flat solver")
    assert_every_fit_shared("breast-cancer", [f"SMO {CALIBRATED} -K RBFKernel"], "flat solver")


@pytest.mark.parametrize("width", [3, 50])
def test_more_rows_than_a_matrix_holds(width):
    rows = 4100
    random = np.random.default_rng(rows)
    points = random.normal(size=(rows + 20, width))
    is_yes = points[:, 0] + points[:, 1] + random.normal(size=len(points)) > 0
    columns = [cw.Attribute(f"x{index}") for index in range(width)]
    target = cw.Attribute("class", "nominal", ("no", "yes"))
    data = cw.Dataset((*columns, target), np.column_stack([points, is_yes]))
    split = cw.Split(np.arange(rows), np.arange(rows, len(data)))
    learners = [cw.WekaLearner(f"SMO -C {c} {CALIBRATED}") for c in (0.02, 0.05)]
    for learner, fast in zip(learners, Shortcuts().test_all(learners, data, split), strict=True):
        plain = learner.fit(data, split.train).probabilities(data, split.test)
        np.testing.assert_array_equal(fast, plain)


def test_a_kernel_that_is_not_a_number_is_left_to_weka():
    schemes = [f'SMO -C {c} -N 1 -K "PolyKernel -E 0.5"' for c in (1, 2)]
    assert not assert_same_both_ways("iris", schemes, None).shortcuts


@half_the_examples
@given(
    data=tables(most_rows=70),
    kernels=st.sampled_from(KERNELS),
    cache=st.sampled_from([2503, 37]),
    folds=st.sampled_from(["-V 2", "-V 5 -W 3", "-V 99"]),
)
def test_a_calibrator_with_folds(monkeypatch, data, kernels, cache, folds):
    """WEKA fails where two classes have only one row together, and so must the shortcut.

    That is common on so few rows, and would make the self-check step aside.
    """
    monkeypatch.setattr(Shortcuts, "_passes", lambda *arguments: True)
    settings = [(0.3, kernels[0]), (2, kernels[1]), (5, kernels[0])]
    schemes = [f'SMO -C {c} {CALIBRATED} {folds} -K "{k} -C {cache}"' for c, k in settings]
    for trial in assert_same_both_ways(data, schemes, None, count=2):
        for record in trial.records():
            assert record.status != "ok" or "train_seconds" not in record.scores


def test_folds_pass_the_self_check_where_most_classes_are_rare():
    assert_every_fit_shared(
        "soybean", [f'SMO {CALIBRATED} -V 2 -K "PolyKernel -C 1009"'], "flat solver"
    )


def test_one_fold_fails_as_in_weka():
    results = assert_same_both_ways("iris", ["SMO -M -V 1", "SMO -M -V 1 -C 2"], None)
    assert len(results.failures) == 2


@pytest.mark.parametrize("cache", [1, 11, 5003])
def test_a_cache_that_evicts_decides_the_last_bit(cache):
    """With one bucket, the keys of these rows are too long to follow, and WEKA's cache serves."""
    random = np.random.default_rng(cache)
    values = random.normal(size=(400, 4))
    values[:, 3] = values.sum(axis=1) > 0
    columns = (*map(cw.Attribute, "abc"), cw.Attribute("class", "nominal", ("no", "yes")))
    schemes = [f'SMO {CALIBRATED} -V 2 -K "RBFKernel -G 3 -C {cache}"']
    assert_every_fit_shared(cw.Dataset(columns, values), schemes, "flat solver")
