"""The intervals of a risk model's figures keep their coverage. The manual's table has more runs."""

from collections import defaultdict

import numpy as np
import pytest
from risk_simulation import simulate

LEAST_COVERAGE, RUNS = 0.92, 15
SCENARIOS = (("too extreme", "even"), ("stump", "rare"))


@pytest.mark.slow
@pytest.mark.parametrize("design", ["5 × 2-fold", "Groups, 10-fold", "Test set", "Given"])
def test_the_intervals_of_risks_hold(design):
    held = defaultdict(list)
    for place, (kind, problem) in enumerate(SCENARIOS):
        for name, each in simulate(design, RUNS, kind, problem, place * RUNS).items():
            # So few runs tell no single figure's rate, so those of one kind are judged together.
            of_calibration = name in ("observed_expected", "intercept", "slope", "curve", "brier")
            held["calibration" if of_calibration else name.split()[0].replace("gain", "net")] += (
                each
            )
    assert set(held) == {"calibration", "net", "subgroup"}
    assert min(np.mean(each) for each in held.values()) >= LEAST_COVERAGE
