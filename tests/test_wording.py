"""A docstring is read alone, in help() or a tooltip, so it must name its subject."""

import ast
import re

import pytest
from helpers import ROOT

PRONOUNS = "It|Its|They|Their|Them|That|Those|These|Ours|Theirs|The same"
FRAGMENTS = "Of|With|Without|As|For|From|By|Under|In|Such as|(None|True|False) (if|for|unless)"
WITHOUT_SUBJECT = re.compile(rf"({PRONOUNS}|Whether (it|its|they|their)|{FRAGMENTS})\b")


def without_subject(source):
    """The line and the opening of each such docstring, those of fields and constants included."""
    found = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Expr(value=ast.Constant(value=str(text))) if WITHOUT_SUBJECT.match(text):
                found.append((node.lineno, text.partition("\n")[0]))
    return found


def test_every_docstring_names_its_subject():
    found = [
        f"{path.relative_to(ROOT)}:{line}: {opening}"
        for path in sorted((ROOT / "classeval_weka").rglob("*.py"))
        for line, opening in without_subject(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(["Say what each of these is:", *found])


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ('def caption():\n    """Of its picture."""', 1),
        ('class Row:\n    size: int\n    """Its size."""', 1),
        ('def fits():\n    """Whether it fits."""', 1),
        ('def fits():\n    """Whether items fit. It is quick."""', 0),
        ('"""Forms, and their controls."""\ntext = "It is no docstring."', 0),
    ],
)
def test_a_pronoun_is_found_where_it_opens_a_docstring(source, count):
    assert len(without_subject(source)) == count
