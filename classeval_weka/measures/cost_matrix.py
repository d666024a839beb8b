"""Reads a cost matrix: a row for each actual label, a column for each predicted one."""

import os
import re
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from classeval_weka.data.arff_syntax import spell_number
from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import DataError, listing, shorten
from classeval_weka.support.arrays import Floats, floats

CostLike: TypeAlias = str | os.PathLike[str] | Sequence[Sequence[float]] | Floats
"""A cost matrix: text such as "[0 1; 5 0]", a file, or nested lists."""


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
    """From "[0 1; 5 0]", a file, or nested lists."""
    name = shorten(str(source))
    if isinstance(source, str) and source.lstrip().startswith("[") and not os.path.isfile(source):
        source = _parse(source, name)
    elif isinstance(source, str | os.PathLike):
        source = _parse(read_text(os.fspath(source)), name)
    try:
        matrix = floats(source)
    except (TypeError, ValueError):
        matrix = np.empty(0)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not np.isfinite(matrix).all():
        raise DataError(f'{name}: a cost matrix is a square of numbers, such as "[0 1; 5 0]".')
    if labels is not None and len(matrix) != len(labels):
        has = f"has {len(labels)} labels ({listing(labels)})" if labels else "is numeric"
        raise DataError(f"The cost matrix is {len(matrix)} by {len(matrix)}, but the class {has}.")
    return matrix


def matrix_text(matrix: Sequence[Sequence[float]]) -> str:
    """The matrix as WEKA writes it on one line: [0 1; 5 0]."""
    return "[" + "; ".join(" ".join(map(spell_number, row)) for row in matrix) + "]"
