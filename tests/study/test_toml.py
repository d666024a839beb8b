"""Study files and grid files: written so that they read back, and refused where they cannot."""

import tomllib
import tracemalloc

import pytest
from helpers import cli
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.support.toml_text import toml_text
from classeval_weka.tuning.grid_files import as_grid
from classeval_weka.tuning.values import parse_values

VALUES = st.recursive(
    st.text() | st.booleans() | st.integers(-99, 99) | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
STUDY = 'data = ["iris"]\ntitle = "Größe"\nlearners = ["J48"]\n'
DEEP = {
    "lists": "x = " + "[" * 30 + "]" * 30,
    "endless lists": "x = " + "[" * 5000 + "]" * 5000,
    "tables": "x = " + "{a = " * 200 + "1" + "}" * 200,
    "keys": "parameters." + "a." * 30 + "a = 1",
    "endless keys": "[learners.x.tune]\n" + "a." * 50_000 + "a = 1",
    "sections": "[" + "'a' . " * 50_000 + "a]",
}


@given(table=st.dictionaries(st.text(), VALUES, max_size=4))
def test_what_is_written_reads_back_in_order(table):
    document = {"plain": [table], "learners": table, "curve": [table, table]}
    found = tomllib.loads(toml_text(document, ["curve"]))
    assert found == document
    assert list(found["learners"]) == list(table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_study_file_in_unicode(encoding, write):
    assert cw.Study.from_file(write("s.toml", STUDY.encode(encoding))).title == "Größe"


@pytest.mark.parametrize(
    ("name", "read"), [("s.toml", cw.Study.from_file), ("g.toml", as_grid), ("g.txt", as_grid)]
)
def test_a_code_page_is_refused(name, read, write):
    with pytest.raises(cw.DataError, match="line 2: this is not UTF-8"):
        read(write(name, STUDY.replace("Größe", "Размер").encode("cp1251")))


@pytest.mark.parametrize("read", [cw.Study.from_file, as_grid])
@pytest.mark.parametrize("kind", DEEP)
def test_deep_nesting_is_refused(kind, read, write):
    with pytest.raises(cw.DataError, match="nested deeper than the limit"):
        read(write("t.toml", DEEP[kind]))


def test_deep_nesting_elsewhere_is_refused(write):
    endless = {}
    endless["a"] = endless
    lists = "[" * 50 + "]" * 50
    for read in (
        lambda: cw.Study.from_dict({"data": ["iris"], "learners": endless}),
        lambda: as_grid({"scheme": "J48", "parameters": endless}),
        lambda: cw.load(write("t.json", "[" * 100_000)),
        lambda: cw.load(write("t.json", f'{{"header": {{"attributes": {lists}}}, "data": []}}')),
        lambda: cw.load(write("t.xrff", "<dataset>" * 5000 + "</dataset>" * 5000)),
    ):
        with pytest.raises(cw.DataError, match="nested deeper than the limit"):
            read()


@pytest.mark.parametrize(
    "parameters",
    [["-p", "K=" + ",".join(["1:999999"] * 30)], [f"-p{name}=1:999999" for name in "KW"]],
)
def test_a_huge_list_is_refused_before_it_is_made(parameters):
    cli("sweep", "weather", "-c", "IBk", "-p", "K=1:2", "--dry-run")
    tracemalloc.start()
    ran = cli("sweep", "weather", "-c", "IBk", *parameters)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (ran.code, "00,000" in ran.err) == (2, True), ran.err
    assert peak < 10 * 2**20


def test_a_long_list_has_all_its_values():
    values = parse_values("K", "7,1:2000,a,1:100:x10")
    assert list(values) == [7, *range(1, 2001), "a", 1, 10, 100]
    assert (values[-1], values[:2]) == (100, [7, 1])
