"""C4.5's files, where they say more than WEKA's loader understands."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw

NAMES = st.text("ab,:.|?\\'\" é", min_size=1, max_size=5).filter(lambda name: name == name.strip())


def escaped(name):
    return re.sub(r"([^\w ])", r"\\\1", name)


@given(labels=st.lists(NAMES, min_size=2, max_size=4, unique=True), name=NAMES)
def test_a_backslash_makes_any_sign_a_letter(labels, name, tmp_path_factory):
    path = tmp_path_factory.mktemp("c45") / "t.names"
    listed = ", ".join(map(escaped, labels))
    path.write_text(f"{listed}. | classes\n{escaped(name)}: {listed}.\n", "utf-8")
    rows = "".join(f"{escaped(label)}, {escaped(label)}.\n" for label in labels)
    path.with_suffix(".data").write_text(rows, "utf-8")
    data = cw.load(path)
    assert data.cells(name) == data.cells("Class") == labels


def test_discrete_takes_its_labels_from_the_rows(write):
    write("t.names", "yes, no.\nid: ignore.\ncolour: discrete 20.\nx: continuous.\n")
    data = cw.load(write("t.data", "1,red,1,yes\n2,?,2,no\n3,blue,3,no\n4,red,4,yes\n"))
    assert data.attributes[0].labels == ("red", "blue")
    test = cw.load(write("t.test", "5,blue,1,no.\n"), like=data)
    assert test.values.tolist() == [[1, 1, 1]]


def test_labels_that_start_like_a_type(write):
    write("t.names", "yes, no.\ntag: label1, label2.\n")
    with pytest.warns(cw.Note, match="WEKA takes 'label1' for a type"):
        assert cw.load(write("t.data", "label2,yes\n")).cells("tag") == ["label2"]
