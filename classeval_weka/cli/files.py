"""The files that a command names: what it writes, and wildcards in what it reads."""

import glob
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from classeval_weka.errors import listing, require
from classeval_weka.support.output_files import check_ending, check_writable
from classeval_weka.support.overwriting import Output, store_files


@dataclass(frozen=True)
class Writes:
    """Marks an option, in its annotation, as one that names an output.

    `outputs` takes the flag and the path, refuses a path that is unfit, and says what is written.
    """

    outputs: Callable[[str, Path], Iterable[Output]]


def a_file(content: str = "") -> Writes:
    """One file, whose name must not promise another format than `content`."""

    def outputs(flag: str, path: Path) -> list[Output]:
        if content:
            check_ending(path, content)
        check_writable(path)
        return [Output(flag, path)]

    return Writes(outputs)


def store_outputs(flag: str, store: Path) -> list[Output]:
    """A store's file, and SQLite's side files."""
    return [Output(flag, path) for path in store_files(store)]


def writes_of(content: str) -> Writes:
    """The mark of a setting that names a file with this content."""
    return Writes(store_outputs) if content == "a store" else a_file(content)


def _matches(given: str | Path) -> list[Any]:
    name = str(given)
    if os.path.lexists(name) or not {"*", "?"} & set(name):
        return [given]
    # Brackets are common in the names of downloads, and no wildcard on Windows.
    pattern = os.path.expanduser(name).replace("[", "[[]")
    return [type(given)(path) for path in sorted(glob.glob(pattern))] or [given]


def expanded(value: Any, flag: str) -> Any:
    """The value of an option that names input files, with * and ? filled in.

    No shell of Windows does that. Click would do it to every word, and so to `--missing ?` too.
    """
    if value is None:
        return None
    if isinstance(value, list | tuple):
        return [path for given in value for path in _matches(given)]
    first, *more = _matches(value)
    require(not more, f"{flag} takes one file, and {value} stands for {listing([first, *more])}.")
    return first
