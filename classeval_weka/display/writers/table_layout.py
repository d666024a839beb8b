"""Fits a wide Table to a terminal or a page: shorter headings, and columns in groups."""

import math
import textwrap
from collections.abc import Sequence

from classeval_weka.display.document import Table
from classeval_weka.display.escaping import visible

_MOST_HEADING_LINES = 3
_LONGEST_WORD = 15


def folded_headings(table: Table, width: int) -> tuple[list[list[str]], list[str]]:
    """Each heading in lines of about that width, and a key.

    A column of numbers whose heading will not fold gets a number such as (2), as in the
    Experimenter, and the key says what that stands for.
    """
    names = [visible(name) for name in table.header]
    folded = [
        textwrap.wrap(name, width, break_long_words=False, break_on_hyphens=False) or [""]
        for name in names
    ]
    key = []
    for column, lines in enumerate(folded):
        is_long = len(lines) > _MOST_HEADING_LINES or max(map(len, lines)) > _LONGEST_WORD
        if is_long and column not in table.text_columns:
            folded[column] = [f"({column})"]
            key.append(f"({column}) {names[column]}")
    return folded, key


def even_parts(count: int, parts: int) -> list[range]:
    """The numbers below `count`, in so many runs of nearly equal length."""
    ends = [math.ceil(count * part / parts) for part in range(parts + 1)]
    return [range(ends[part], ends[part + 1]) for part in range(parts)]


def column_groups(table: Table, widths: Sequence[float], room: float) -> list[list[int]]:
    """The fewest even groups of columns that fit. Each repeats the columns that name the rows."""
    names = 1
    while names in table.text_columns and names < len(widths) - 1:
        names += 1
    others = len(widths) - names
    groups = [list(range(len(widths)))]
    for parts in range(1, others + 1):
        groups = [[*range(names), *(names + c for c in run)] for run in even_parts(others, parts)]
        if all(sum(widths[column] for column in group) <= room for group in groups):
            break
    return groups
