"""Lines that are no data are left out, and no others."""

import pytest
from helpers import FIXTURES

import classeval_weka as cw

FAULTS = FIXTURES / "faults"


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("size,x,c\nsmall,1,a\nlarge,2,b\naverage,7,a", 3),
        ("size,x,c\nsmall,1,a\nlarge,3,b\naverage,2,a", 3),
        ("size,x,y\nsmall,1,0\nlarge,2,1\nmean,7,1", 3),
        ("size,x,c\nsmall,1,a\nlarge,2,b\ntotal,9,", 3),
        ("size,x,y\naverage,1,2\nlarge,3,4\naverage,2,3", 3),
        ("size,c\nsmall,a\nlarge,b\naverage,z", 3),
        ("size,x,c\nsmall,1,a\nlarge,2,b\nTotal,3,", 2),
        ("size,x\nsmall,1.01\nmid,1.01\nlarge,2.01\nTotal,4.04", 3),
        ("size,x\nsmall,1.01\nmid,1.01\nlarge,2.01\nTotal,4.09", 4),
        ("size;x;y\nsmall;1,25;1\nlarge;2,5;2\nAverage;1,88;1,5", 2),
        ("size,x,c\n1,1,a\n2,2,b\nSum,,", 2),
    ],
)
def test_a_last_row_is_totals_only_if_it_cannot_be_data(table, rows, write):
    data = cw.load(write("t.csv", table))
    assert len(data) == len(data.cells("size")) == rows


def test_oranges_header():
    data = cw.load(FAULTS / "orange-header-a.tab")
    assert (len(data), data.labels) == (60, ("yes", "no"))


def test_oranges_types_and_flags_hold(write):
    text = "kind\tname\tlegs\tsize\nx y\tstring\td\tc\nclass\tmeta\t\t\n"
    path = write("t.tab", text + "x\tann\t2\t1.5\ny\tbob\t4\t2.5\n")
    data = cw.load(path)
    assert [(a.name, a.type) for a in data.features] == [("legs", "nominal"), ("size", "numeric")]
    assert data.class_attribute.name == "kind"
    assert cw.load(path, class_attribute="name", numeric="legs").cells("legs") == [2, 4]


@pytest.mark.parametrize(
    ("text", "rows"),
    [("a\tb\nc\td\n\t\n1\tx\n2\ty\n", 2), ("a,b\nc,d\nc,m\nd,d\nc,c\n", 4)],
    ids=["no flags", "letters as labels"],
)
def test_orange_or_not(text, rows, write):
    assert len(cw.load(write("t.csv", text))) == rows


@pytest.mark.parametrize("groups", [",North,South,East,", "Time,Level,Level,Level,Outcome"])
def test_a_line_that_groups_the_columns(groups, write):
    table = (FAULTS / "two-headers-a.csv").read_text().split("\n", 1)[1]
    with pytest.warns(cw.Note, match="Line 1 names groups"):
        data = cw.load(write("t.csv", f"{groups}\n{table}"))
    assert data.fingerprint == cw.load(write("clean.csv", table)).fingerprint
