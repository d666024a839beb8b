"""The flat solver takes the very steps that WEKA's SMO takes."""

import numpy as np
import pytest
from both_ways import assert_every_fit_shared, assert_same_both_ways, flags, tables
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


def test_a_calibrator_with_folds_is_not_covered():
    results = assert_same_both_ways("iris", ["SMO -M -V 3", "SMO -M -V 3 -C 2"], None)
    assert "flat solver" not in results.shortcuts
