"""Lists of things that users name."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any


def as_list(source: Any) -> list[Any]:
    """The items of a list or tuple; anything else is a list of one."""
    return list(source) if isinstance(source, list | tuple) else [source]


def as_tuple(source: Any) -> tuple[Any, ...]:
    """Like `as_list`, with None for no items."""
    return () if source is None else tuple(as_list(source))


def distinct_names(names: Sequence[str]) -> list[str]:
    """A name that recurs gets a number, so that tables can tell its bearers apart."""
    taken: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        taken.append(next(n for n in chain([name], numbered) if n not in taken))
    return taken
