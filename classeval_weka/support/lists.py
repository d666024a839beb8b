"""Lists of things that users name."""

from collections.abc import Generator, KeysView, Sequence, ValuesView
from itertools import chain, count
from typing import Any


def as_list(source: Any) -> list[Any]:
    """The items of a list, a tuple, a generator or an array of names; else a list of one."""
    if isinstance(source, list | tuple | Generator | KeysView | ValuesView):
        return list(source)
    if getattr(source, "ndim", None) == 1 and all(isinstance(item, str) for item in source):
        return [str(item) for item in source]
    return [source]


def as_tuple(source: Any) -> tuple[Any, ...]:
    """The items of `as_list` as a tuple, with None for no items."""
    return () if source is None else tuple(as_list(source))


def distinct_names(names: Sequence[str]) -> list[str]:
    """A name that recurs gets a number, so that tables can tell its bearers apart."""
    taken: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        taken.append(next(n for n in chain([name], numbered) if n not in taken))
    return taken
