"""Shuffles without a JVM are those of Java."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from classeval_weka.bridge.jvm import java
from classeval_weka.resampling import java_random


@given(st.integers(0, 10_000), st.sampled_from([0, 1, 2, 37, 399, 400, 1024, 9000]))
def test_shuffles_in_a_row_are_javas(seed, count):
    ours, theirs = java_random.JavaRandom(seed), java("java.util.Random")(seed)
    for _ in range(2):
        rows = java("java.util.ArrayList")(list(map(str, range(count))))
        java("java.util.Collections").shuffle(rows, theirs)
        assert str(ours.shuffled(np.arange(count)).tolist()) == str(rows)


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=12))
def test_swapping_at_once_is_swapping_in_turn(draws):
    partners = np.array(draws) % np.arange(1, len(draws) + 1)
    at_once = java_random._swapped_at_once(partners)
    assert at_once.tolist() == java_random._swapped_in_turn(partners).tolist()
