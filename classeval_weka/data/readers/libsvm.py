"""Readies a libsvm file for WEKA's loader. A row is a class, then pairs such as 3:0.5."""

import re
from collections.abc import Iterator
from typing import IO

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, shorten
from classeval_weka.support import limits

_NUMBER = r"(?:[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|NaN)"
_ROW = re.compile(rf"{_NUMBER}(?: \d{{1,18}}:{_NUMBER})*+", re.ASCII)
_START_OF_ROW = re.compile(r"[^\s,;]+(,\d+)* \d+:[^\s:;,]+( \d+:|$)")
_INDEX = re.compile(r" (\d+):")
_NAME = re.compile(r"att_[0-9]{1,9}")
_TIMES = re.compile(r"\S+( [0-2]?\d:[0-5]\d)+")


def _bare(line: str) -> str:
    """A line without what WEKA's loader stumbles over: a comment, and a ranking's query number."""
    return " ".join(word for word in line.partition("#")[0].split() if not word.startswith("qid:"))


def is_libsvm(start: str) -> bool:
    """Whether a file's first lines are libsvm's, and not a table of times of day."""
    rows = [row for row in map(_bare, start.split("\n", 200)[:200]) if " " in row]
    fitting = sum(bool(_START_OF_ROW.match(row)) for row in rows)
    has_header = bool(rows) and ":" not in rows[0]
    return 2 * fitting > len(rows) and not has_header and not all(map(_TIMES.fullmatch, rows))


def _indices(row: str, place: str) -> list[int]:
    if not _ROW.fullmatch(row):
        raise DataError(
            f"{place}: {shorten(row)!r} is not a row of libsvm, which is one number for the class "
            "and then pairs such as 3:0.5."
        )
    indices = list(map(int, _INDEX.findall(row)))
    if len(set(indices)) < len(indices):
        raise DataError(f"{place}: an index occurs twice in the row.")
    return indices


def libsvm_lines(
    stream: IO[str], source: str, like: Dataset | None
) -> tuple[Iterator[str], list[str]]:
    """The rows, checked and counted from 1, and the name of each column but the class.

    A file does not say how wide it is, nor whether it counts from 0, so `like` may widen it.
    """
    known = [
        int(name[4:]) for name in (() if like is None else like.names) if _NAME.fullmatch(name)
    ]
    count, lowest, highest = 0, min([1, *known]), max([0, *known])
    for number, row in enumerate(map(_bare, stream), 1):
        if row:
            indices = _indices(row, f"{source}, line {number}")
            count, lowest, highest = count + 1, min([lowest, *indices]), max([highest, *indices])
    if not count:
        raise DataError(f"{source}: the file is empty.")
    # WEKA's loader lays every row out in full.
    if highest >= limits.COLUMNS or count * highest > limits.DENSE_CELLS:
        raise DataError(
            f"{source} has {count:,} rows of {highest:,} columns, past the limit of "
            f"{limits.COLUMNS:,} columns or {limits.DENSE_CELLS:,} cells. Save it as sparse ARFF."
        )
    stream.seek(0)
    names = [f"att_{index}" for index in range(lowest, highest + 1)]
    return _counted_from_one(stream, lowest, len(names)), names


def _counted_from_one(stream: IO[str], lowest: int, width: int) -> Iterator[str]:
    for number, row in enumerate(filter(None, map(_bare, stream))):
        shifted = row if lowest else _INDEX.sub(lambda index: f" {int(index[1]) + 1}:", row)
        if number == 0 and width and f" {width}:" not in shifted:
            shifted += f" {width}:0"
        yield shifted + "\n"
