"""A control gives back the value that it holds, and messages speak of controls."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classeval_weka.errors import UsageError
from classeval_weka.web.controls import Control
from classeval_weka.web.remarks import Controls

WORDS = st.text("ab é<&?", min_size=1).filter(lambda word: word == word.strip())
VALUES = {
    "text": WORDS,
    "verbatim": st.text(min_size=1),
    "integer": st.integers(-(10**12), 10**12),
    "number": st.floats(-1e12, 1e12),
    "switch": st.just(True),
    "lines": st.lists(WORDS, min_size=1),
    "words": st.lists(WORDS, min_size=1),
}


@pytest.mark.parametrize("kind", VALUES)
@settings(max_examples=30, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_control_reads_back_what_it_holds(kind, data):
    control, value = Control("x", "X", kind), data.draw(VALUES[kind])
    assert control.read({"x": control.holding(value).text}) == value
    assert control.read({"x": control.holding(None).text}) is None


def test_a_file_is_never_read_and_a_choice_must_be_offered():
    assert Control("x", "X", "file").read({"x": "data.arff"}) is None
    with pytest.raises(UsageError, match="“X” has no choice 'c'") as refused:
        Control("x", "X", "choice", choices={"a": "A"}).read({"x": "c"})
    assert refused.value.parameter == "x"


def test_a_control_is_used_where_a_flag_is_passed():
    spelling = Controls()
    remark = spelling.remark(f"To learn from it, pass {spelling.parameter('nominal', 'id')}.")
    assert remark.text == "To learn from it, use “Read id as labels”."
    assert remark.ways == [("nominal", "id")]
