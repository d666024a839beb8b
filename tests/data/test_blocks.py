"""Reading a table many rows at a time gives what reading it row by row gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.data.readers import layout, packed

CELLS = [
    "1",
    "-2.5",
    "1.250",
    "3e2",
    "",
    "?",
    "NA",
    " 7",
    "1-2",
    "a",
    '"b,c"',
    '"d\ne"',
    '"f',
    "\0",
]
LINES = ["", ",,", " , ,", "x,y,class", "1,2", "1,2,a,", "1,2,a,b", "```", '"1" ,2,a']
ROWS = st.one_of(
    st.tuples(*[st.sampled_from(CELLS[:7])] * 2, st.just("a")).map(",".join),
    st.tuples(*[st.sampled_from(CELLS)] * 3).map(",".join),
    st.sampled_from(LINES),
)


def outcome(path, **options):
    try:
        data = cw.load(path, **options)
    except cw.DataError as error:
        return str(error)
    return data.attributes, data.values.tobytes(), data.notes


@settings(max_examples=50)
@given(st.lists(ROWS, max_size=3), st.integers(400, 1000), st.sampled_from(["", "\n"]))
def test_odd_rows_far_down_give_the_same_data_notes_and_errors(tmp_path, odd, place, ending):
    rows = [f"{row % 7},{row % 5},{'ab'[row % 2]}" for row in range(1000)]
    rows[place:place] = odd
    (path := tmp_path / "rows.csv").write_text("\n".join(["x,y,class", *rows]) + ending)
    singly = outcome(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "_CELLS_AT_ONCE", 1)
        patch.setattr(packed, "_CELLS_AT_ONCE", 1)
        assert outcome(path) == singly


def test_a_fault_after_many_blocks_is_named_by_its_line(tmp_path):
    rows = ["x,class", '1,"two\nlines"', *["1,a", "2,b"] * 40_000, "", *["3,a"] * 30_000, "4"]
    (path := tmp_path / "rows.csv").write_text("\n".join(rows))
    assert f"line {len(rows) + 1}: the row has 1 cells" in outcome(path)


@given(st.lists(st.text("0123456789.eE+-", min_size=1, max_size=5) | st.floats().map(repr)))
def test_a_plain_number_is_read_as_python_reads_it(tmp_path, texts):
    def is_number(text):
        try:
            return np.isfinite(float(text))
        except ValueError:
            return False

    numbers = ["0.5", *filter(is_number, texts)]
    (path := tmp_path / "rows.csv").write_text("x,class\n" + "".join(f"{n},a\n" for n in numbers))
    found = cw.load(path, header=True).column(0)
    assert found.tobytes() == np.array([float(number) for number in numbers]).tobytes()


@pytest.mark.parametrize("cell", ["\0", "a\0b", "ab\0", "\0ab", "a\0"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_nul_in_a_cell_is_named_with_its_line(cell, ending, tmp_path):
    path = tmp_path / "damaged.csv"
    path.write_bytes(ending.join(["size,kind", "1,a", f"2,{cell}", "3,b", ""]).encode())
    with pytest.raises(cw.DataError, match="line 3 holds a NUL"):
        cw.load(path)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("label", ["b", "Њ", "ગુજરાત"])
def test_the_nuls_of_utf_16_are_no_damage(encoding, label, tmp_path):
    path = tmp_path / "wide.csv"
    path.write_bytes(f"size,kind\r\n1,a\r\n2,{label}\r\n3,a\r\n".encode(encoding))
    assert cw.load(path).labels == ("a", label)
