"""Reads a cost matrix: a row for each actual label, a column for each predicted one."""

import os
import re
from collections.abc import Sequence
from typing import TypeAlias, cast

import numpy as np

from classeval_weka.data.arff_syntax import spell_number
from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import DataError, listing, shorten
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.nesting import check_nesting

CostLike: TypeAlias = str | os.PathLike[str] | Sequence[Sequence[float]] | Floats
"""A cost matrix: text such as "[0 1; 5 0]", a file, or nested lists."""

_TRIPLE = re.compile(r"\s*(\d{1,4})(?:\.0*)?\s+(\d{1,4})(?:\.0*)?\s+(\d+\.?\d*|\.\d+)\s*", re.ASCII)
_Triples: TypeAlias = list[tuple[int, int, float]]


def is_written_out(source: object) -> bool:
    """Whether the source is the costs as text, such as "[0 1; 5 0]", and not a file's name."""
    if not isinstance(source, str) or os.path.isfile(source):
        return False
    return source.lstrip().startswith("[") or bool(re.match(r"\s*\(\d+ \d+ ", source))


def _triples(text: str) -> _Triples:
    """WEKA's old format, if the text is in it: actual label, predicted label and cost.

    No square with a zero on its diagonal passes for it, since each cost must be above zero.
    """
    triples = []
    for line in re.split(r"[\n()]", re.sub(r"%.*", "", text)):
        if not line.strip():
            continue
        found = _TRIPLE.fullmatch(line)
        if not found or int(found[1]) == int(found[2]) or float(found[3]) <= 0:
            return []
        triples.append((int(found[1]), int(found[2]), float(found[3])))
    return triples


def _from_triples(triples: _Triples, size: int) -> Floats:
    """Each mistake that is not listed costs 1."""
    matrix = 1 - np.eye(size)
    for actual, predicted, cost in triples:
        matrix[actual, predicted] = cost
    return matrix


def _text(source: CostLike) -> str | None:
    if is_written_out(source):
        return str(source)
    return read_text(os.fspath(source)) if isinstance(source, str | os.PathLike) else None


def _parse(text: str, source: str) -> list[list[float]]:
    lines = [line.partition("%")[0] for line in text.splitlines()]
    in_brackets = "[" in "".join(lines)
    if in_brackets:
        lines = re.split(r"[;\n]|\]\s*,?\s*\[", "\n".join(lines))
    # Between semicolons or tabs, a comma is a decimal mark.
    lines = [
        ln.replace(",", ".") if not in_brackets and re.search("[;\t]", ln) else ln for ln in lines
    ]
    try:
        rows = [[float(word) for word in re.findall(r"[^\s,;\[\]]+", line)] for line in lines]
    except ValueError as error:
        raise DataError(f"{source}: a cost matrix holds only numbers ({error}).") from None
    rows = [row for row in rows if row]
    # WEKA's .cost files start with the numbers of rows and columns.
    return rows[1:] if rows and not in_brackets and rows[0] == [len(rows) - 1] * 2 else rows


def read_cost_matrix(source: CostLike, labels: Sequence[str] | None = None) -> Floats:
    """Reads a cost matrix from "[0 1; 5 0]", a file, or nested lists.

    The labels give the old format its size.
    """
    check_nesting(source, "The cost matrix")
    name = shorten(str(source))
    if (text := _text(source)) is not None:
        triples = _triples(text)
        needed = 1 + max((max(triple[:2]) for triple in triples), default=0)
        size = needed if labels is None else len(labels)
        if triples and needed <= size:
            return _from_triples(triples, size)
        if triples and not len(triples) == size == 3:
            raise DataError(
                f"{name} is in WEKA's old format and names label {needed - 1}, counted from 0, "
                f"but the class has {size} labels."
            )
        source = _parse(text.replace("(", "").replace(")", "\n") if triples else text, name)
    try:
        matrix = floats(cast(Floats, source))
    except (TypeError, ValueError):
        matrix = np.empty(0)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not np.isfinite(matrix).all():
        raise DataError(f'{name}: a cost matrix is a square of numbers, such as "[0 1; 5 0]".')
    if labels is not None and len(matrix) != len(labels):
        has = f"has {len(labels)} labels ({listing(labels)})" if labels else "is numeric"
        raise DataError(f"The cost matrix is {len(matrix)} by {len(matrix)}, but the class {has}.")
    return matrix


def plain_cost(source: CostLike) -> list[list[float]] | str:
    """The costs without their file. The old format fits any number of labels, and stays text."""
    if triples := _triples(_text(source) or ""):
        return " ".join(
            f"({actual} {predicted} {np.format_float_positional(cost, trim='-')})"
            for actual, predicted, cost in triples
        )
    rows: list[list[float]] = read_cost_matrix(source).tolist()
    return rows


def matrix_text(matrix: Sequence[Sequence[float]] | str) -> str:
    """The matrix as WEKA writes it on one line: [0 1; 5 0]. Text stays as it is."""
    if isinstance(matrix, str):
        return matrix
    return "[" + "; ".join(" ".join(map(spell_number, row)) for row in matrix) + "]"
