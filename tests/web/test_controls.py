"""A control gives back the value that it holds, and messages speak of controls."""

from dataclasses import dataclass

import pytest
from helpers import cli
from hypothesis import given, settings
from hypothesis import strategies as st

from classeval_weka.errors import UsageError
from classeval_weka.support.settings import setting, settings_of
from classeval_weka.web.controls import Control, read_controls
from classeval_weka.web.fields import control_for, is_offered
from classeval_weka.web.remarks import Controls

WORDS = st.text("ab é<&?", min_size=1).filter(lambda word: word == word.strip())
VALUES = {
    "text": WORDS,
    "verbatim": st.text(min_size=1),
    "integer": st.integers(-(10**12), 10**12),
    "number": st.floats(-1e12, 1e12),
    "switch": st.just(True),
    "lines": st.lists(WORDS | st.sampled_from(["", "12,5"]), min_size=1),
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
    with pytest.raises(UsageError, match="in brackets"):
        Control("x", "X", "matrix").read({"x": "costs.txt"})
    with pytest.raises(UsageError, match="“X” has no choice 'c'") as refused:
        Control("x", "X", "choice", choices={"a": "A"}).read({"x": "c"})
    assert refused.value.parameter == "x"


def test_a_control_is_used_where_a_flag_is_passed():
    spelling = Controls()
    remark = spelling.remark(f"To learn from it, pass {spelling.parameter('nominal', 'id')}.")
    assert remark.text == "To learn from it, use “Read id as labels”."
    assert remark.ways == [("nominal", "id")]


@dataclass(frozen=True)
class Declared:
    depth: int = setting("How deep.", 3)
    prune: bool = setting("Whether to prune.", True)
    by: str | None = setting("The column to go by.", metavar="COLUMN")
    other: str | None = setting("More rows.", metavar="FILE")
    others: tuple[str, ...] = setting("Yet more rows.", (), metavar="FILE")
    log: str | None = setting("Where to write.", writes="")
    grid: str | None = setting("A grid, or its file.", metavar="GRID")
    secret: str | None = setting("Not for a page.", in_form="no")


def test_a_setting_gives_its_control_and_no_page_takes_a_path():
    offered = [control_for(each) for each in settings_of(Declared).values() if is_offered(each)]
    assert [(each.name, each.kind, each.usual, each.among) for each in offered] == [
        ("depth", "integer", "3", None),
        ("prune", "choice", "Yes", None),
        ("by", "choice", "Choose…", "columns"),
        ("other", "choice", "Choose…", "data sets"),
    ]
    assert read_controls({"depth": " 4", "prune": "false"}, offered) == {"depth": 4, "prune": False}


@pytest.mark.parametrize(
    ("form", "command"),
    [
        ({"activity": "show", "learners": "1", "depth": "1"}, "show weather -c J48 --depth 1"),
        ({"activity": "srm", "family": "tree-size"}, "srm weather --family tree-size"),
    ],
    ids=["show", "srm"],
)
def test_a_question_with_no_form_of_its_own_runs_as_its_command(server, form, command):
    assert server.send("/new/preview", data="weather", **form)["line"] == f"classeval {command}"
    run = server.run(data="weather", **form)
    kept = server.client.get(f"{run}/files/figures.json").json()
    printed = cli(*command.split(), "--json").json
    key = {"show": "text", "srm": "bounds"}[form["activity"]]
    assert kept[key] == printed[key]
