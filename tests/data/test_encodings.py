"""Text is read as it was saved, and no two labels ever become one."""

import pytest
from helpers import FIXTURES
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.data.readers.text import decode

WORDS = ["gardé", "größer", "€5", "it’s", "µg", "25°C", "½", "±", "£3", "été", "Šárka"]
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(words=st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), rows=st.integers(1, 40))
def test_a_table_is_decoded_as_it_was_saved(encoding, words, rows):
    text = "x,c\n" + "".join(f"1,{word}\n" for word in words) * rows
    assert decode(text.encode(encoding), "t.csv") == text


def test_stray_bytes_merge_no_labels(write):
    content = "x,c\n1,thé\n2,thé\n".encode() + "3,là\n4,lá\n".encode("cp1252")
    with pytest.warns(cw.Note, match="Line 4 is not UTF-8, so the encoding .* Windows-1252"):
        assert cw.load(write("t.csv", content)).labels[1:] == ("là", "lá")
    assert len(cw.load(FIXTURES / "reported" / "mixed-encoding.arff").attributes[0].labels) == 2


@pytest.mark.parametrize("start", ["utf-8", "utf-8-sig"])
def test_a_byte_that_fits_nothing_is_refused_with_its_line(start, write):
    with pytest.raises(cw.DataError, match="line 3: this is not valid UTF-8"):
        cw.load(write("t.csv", "x,c\n1,да\n2,нет".encode(start) + b"\x81\n"))
