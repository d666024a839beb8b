"""Cost files mean what they mean to WEKA."""

import pytest
from helpers import FIXTURES, cli
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.measures.cost_matrix import plain_cost, read_cost_matrix


@given(size=st.integers(2, 5), source=st.data())
def test_the_old_format(size, source, tmp_path_factory):
    pairs = st.lists(st.integers(0, size - 1), min_size=2, max_size=2, unique=True)
    costs = st.sampled_from(["1", "2", "0.25", "10.0"])
    lines = source.draw(st.lists(st.tuples(pairs, costs), min_size=1, max_size=4))
    text = "% costs\n" + "".join(f"{a}\t{b}  {cost} % why\n\n" for (a, b), cost in lines)
    path = tmp_path_factory.mktemp("cost") / "old.cost"
    path.write_text(text)
    wekas = jvm.java("weka.classifiers.CostMatrix")(size)
    wekas.readOldFormat(jvm.java("java.io.StringReader")(text))
    expected = [[wekas.getElement(a, b) for b in range(size)] for a in range(size)]
    for kept in (path, plain_cost(path)):
        assert read_cost_matrix(kept, "abcde"[:size]).tolist() == expected


def test_the_total_is_wekas():
    ran = cli("evaluate", "iris", "-c", "J48", "--cost", FIXTURES / "faults" / "old.cost", "--json")
    assert ran.json["total_cost"] == 16


def test_the_old_format_need_not_name_the_last_label(write, tmp_path):
    common = ["iris", "-c", "J48", "--measure", "cost", "--json", "--cost"]
    whole = cli("evaluate", *common, "[0 1 1; 5 0 1; 1 1 0]").json["measures"]
    study = tmp_path / "s.toml"
    short = cli("evaluate", *common, write("c.cost", "1 0 5\n"), "--save-study", study)
    assert short.json["measures"] == whole
    assert cli("run", study, "--json").json["evaluations"][0]["measures"] == whole


def test_a_square_is_no_list_of_triples(write):
    for square in ([[0, 1, 5], [1, 0, 3], [2, 1, 0]], [[0, 5, 1], [1, 0, 2], [3, 1, 1]]):
        path = write("c.cost", "\n".join(" ".join(map(str, row)) for row in square))
        assert read_cost_matrix(path, "abc").tolist() == square
    with pytest.raises(cw.DataError, match="names label 2, counted from 0"):
        read_cost_matrix(write("c.cost", "0 2 5"), "ab")
