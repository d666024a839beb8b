"""Reads ARFF with the meaning that WEKA's reader gives it."""

import operator
import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import IO, Any, TypeAlias

import numpy as np

from classeval_weka.data.arff_syntax import parse_number, tokens, unquote
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.java_dates import ignores_the_day, parse_date
from classeval_weka.data.readers.arff_header import Header
from classeval_weka.errors import DataError, listing, shorten
from classeval_weka.support.arrays import Floats

_CHUNK_CHARACTERS = 1 << 19
# Without these, str.split cuts a line as WEKA's tokenizer does.
_PLAIN_BYTES = bytes(sorted({9, 10, *range(32, 127)} - set(b"'\"{}%")))
_GAP = "+nan"
_Pairs: TypeAlias = tuple[list[int], list[float]]
"""The indices and the values of a sparse row."""


class _BadValue(Exception):
    pass


def _date_form(pattern: str) -> str:
    hint = " (h counts hours from 1 to 12, and H from 0 to 23)" if "h" in pattern else ""
    return f"a date of the form {pattern}{hint}"


class _Column:
    """Turns the tokens of one attribute into numbers."""

    def __init__(self, attribute: Attribute) -> None:
        self.attribute = attribute
        self.positions = {label: index for index, label in enumerate(attribute.labels)}

    def as_read(self) -> Attribute:
        """The attribute, with the texts that the rows have added."""
        if len(self.positions) == len(self.attribute.labels):
            return self.attribute
        return replace(self.attribute, labels=tuple(self.positions))

    def one(self, token: str) -> float:
        if token == "?":
            return np.nan
        if token in ("{", "}"):
            raise _BadValue("is not a value; a label with a brace needs quotes")
        text, kind = unquote(token), self.attribute.type
        if kind == "nominal" and text not in self.positions:
            raise _BadValue(
                f"is not among its declared labels ({listing(self.positions)}). "
                "Correct the value, or add it to the @attribute line"
            )
        if not self.attribute.is_number:
            return self.positions.setdefault(text, len(self.positions))
        pattern = self.attribute.date_format
        try:
            return parse_date(text, pattern) if kind == "date" else parse_number(text)
        except ValueError:
            wanted = _date_form(pattern) if kind == "date" else "a number"
            raise _BadValue(f"is not {wanted}. Correct it, or write ? if it is missing") from None

    def many(self, cells: Sequence[str]) -> Floats:
        if self.attribute.type == "numeric":
            joined = "".join(cells)
            if joined.isascii() and "_" not in joined:
                known = cells
                if "?" in joined:
                    known = ["nan" if cell == "?" else cell for cell in cells]
                try:
                    return np.fromiter(map(float, known), np.float64, len(cells))
                except ValueError:
                    pass
        values = {token: self.one(token) for token in dict.fromkeys(cells)}
        return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))


class _Rows:
    """Gathers the data section: dense rows in blocks, sparse ones value by value."""

    def __init__(self, attributes: tuple[Attribute, ...], source: str, notes: list[str]) -> None:
        self.columns = [_Column(attribute) for attribute in attributes]
        self.quick_readers: list[Callable[[str], float]] = [
            float if column.attribute.type == "numeric" else column.one for column in self.columns
        ]
        self.source = source
        self.notes = notes
        self.blocks: list[Floats] = []
        self.weights = array("d")
        self.is_dense = array("b")
        self.sparse_values = array("d")
        self.sparse_columns = array("i")
        self.sparse_ends = array("q", [0])
        self.surplus_lines: list[int] = []
        self.has_texts = any(a.type in ("string", "relational") for a in attributes)

    def error(self, line: int, problem: str) -> DataError:
        return DataError(f"{self.source}, line {line}: {problem}", line=line)

    def value(self, line: int, index: int, token: str) -> float:
        try:
            return self.columns[index].one(token)
        except _BadValue as problem:
            where = f"attribute {self.columns[index].attribute.name!r}"
            raise self.error(line, f"{shorten(unquote(token))!r} in {where} {problem}.") from None

    def read_block(self, text: str) -> Floats | None:
        """NumPy's parser, for faultless rows of numbers and labels."""
        kinds = [column.attribute.type for column in self.columns]
        if set(kinds) - {"numeric", "nominal"} or _GAP in text or not text.strip(", \t\n"):
            return None
        converters: Any = {
            index: (
                {k: v for k, v in column.positions.items() if _GAP not in k} | {_GAP: np.nan}
            ).__getitem__
            for index, column in enumerate(self.columns)
            if kinds[index] == "nominal"
        }
        lines = text.replace(",", " ").replace("?", _GAP).split("\n")
        try:
            block = np.loadtxt(lines, comments=None, converters=converters, ndmin=2, encoding=None)
        except ValueError:
            return None
        return block if block.shape[1] == len(kinds) else None

    def add_lines(self, lines: list[str], first_line: int) -> None:
        text = "".join(lines)
        special = text.encode().translate(None, _PLAIN_BYTES)
        if not special and (block := self.read_block(text)) is not None:
            self.weights.extend([1.0] * len(block))
            self.is_dense.extend([1] * len(block))
            self.blocks.append(block)
            return
        if not special.strip(b"{}"):
            spaced = text.replace(",", " ").replace("{", " { ").replace("}", " } ")
            rows = list(map(str.split, spaced.split("\n")))[: len(lines)]
        else:
            rows = list(map(tokens, lines))
        width = len(self.columns)
        waiting: dict[int, list[str]] = {}
        for line, row in enumerate(rows, first_line):
            if not row:
                continue
            self.is_dense.append(row[0] != "{")
            if row[0] == "{":
                # Texts are numbered in the order in which they appear.
                if waiting and self.has_texts:
                    self.add_dense(list(waiting.values()), list(waiting))
                    waiting = {}
                self.add_weight(self.add_sparse(row, line), line)
            elif len(row) < width or "{" in row[:width]:
                raise self.error(
                    line,
                    f"the row has {[*row, '{'].index('{')} values for {width} attributes. Write "
                    "? for a missing value, and quote a label that has an apostrophe or a %.",
                )
            else:
                waiting[line] = row[:width]
                self.add_weight(row[width:], line)
        if waiting:
            self.add_dense(list(waiting.values()), list(waiting))

    def add_dense(self, rows: list[list[str]], lines: Sequence[int]) -> None:
        block = np.empty((len(rows), len(self.columns)))
        try:
            for index, cells in enumerate(zip(*rows, strict=True)):
                block[:, index] = self.columns[index].many(cells)
        except _BadValue:
            for line, row in zip(lines, rows, strict=True):
                for index, token in enumerate(row):
                    self.value(line, index, token)
        self.blocks.append(block)

    def add_sparse(self, row: list[str], line: int) -> list[str]:
        """Returns the tokens after the closing brace."""
        end = row.index("}") if "}" in row else 0
        if end % 2 == 0:
            raise self.error(line, "a sparse row is pairs of index and value, closed by a brace.")
        positions, cells = row[1:end:2], row[2:end:2]
        pairs = self.plain_pairs(positions, cells) or self.pairs(positions, cells, line)
        self.sparse_columns.extend(pairs[0])
        self.sparse_values.extend(pairs[1])
        self.sparse_ends.append(len(self.sparse_values))
        return row[end + 1 :]

    def plain_pairs(self, positions: list[str], cells: list[str]) -> _Pairs | None:
        """The quick way through a sparse row that has no fault, and only bare numbers."""
        digits, joined = "".join(positions), "".join(cells)
        if not (digits.isdigit() and (digits + joined).isascii()) or "_" in joined:
            return None
        try:
            indices = [*map(int, positions)]
            if indices[-1] >= len(self.columns) or not all(map(operator.lt, indices, indices[1:])):
                return None
            readers = map(self.quick_readers.__getitem__, indices)
            return indices, [*map(operator.call, readers, cells)]
        except (ValueError, _BadValue):
            return None

    def pairs(self, positions: list[str], cells: list[str], line: int) -> _Pairs:
        indices, values, previous = [], [], -1
        for position, token in zip(map(unquote, positions), cells, strict=True):
            index = int(position) if re.fullmatch(r"\+?\d{1,9}", position) else len(self.columns)
            if index >= len(self.columns):
                allowed = f"from 0 to {len(self.columns) - 1}"
                raise self.error(line, f"{shorten(position)!r} is not an index {allowed}.")
            if index <= previous:
                raise self.error(
                    line, f"index {index} follows {previous}; sparse indices go in rising order."
                )
            previous = index
            indices.append(index)
            values.append(self.value(line, index, token))
        return indices, values

    def add_weight(self, rest: list[str], line: int) -> None:
        weight = 1.0
        if len(rest) == 3 and rest[0] == "{" and rest[2] == "}":
            try:
                weight = parse_number(unquote(rest[1]))
            except ValueError:
                weight = np.nan
            if np.isnan(weight):
                raise self.error(line, f"the weight {shorten(rest[1])!r} is not a number.")
        elif len(rest) == 1 and rest[0] != "{":
            self.surplus_lines.append(line)
        elif rest:
            raise self.error(
                line,
                f"the row goes on after its last attribute, with {shorten(' '.join(rest))!r}. "
                "Quote a label that has blanks or commas, and write decimals with a point.",
            )
        self.weights.append(weight)

    def dataset(self, relation: str) -> Dataset:
        if self.surplus_lines:
            self.notes.append(
                f"One value too many stands on line {listing(self.surplus_lines, 5)}. Like WEKA, "
                "classeval ignores the last; check for a stray comma or an unquoted blank."
            )
        attributes = tuple(column.as_read() for column in self.columns)
        weights = np.array(self.weights)
        dense = np.concatenate([np.empty((0, len(attributes))), *self.blocks])
        self.blocks.clear()
        dense.flags.writeable = False
        if all(self.is_dense):
            return Dataset(attributes, dense, weights=weights, relation=relation)
        from scipy import sparse

        parts = tuple(map(np.array, (self.sparse_values, self.sparse_columns, self.sparse_ends)))
        thin = sparse.csr_array(parts, shape=(len(self.sparse_ends) - 1, len(attributes)))
        thin.eliminate_zeros()
        is_dense = np.array(self.is_dense, dtype=bool)
        file_order = np.argsort(np.argsort(is_dense, kind="stable"))
        values = sparse.vstack([thin, sparse.csr_array(dense)], format="csr")[file_order]
        return Dataset(attributes, values, weights=weights, relation=relation, dense_rows=is_dense)


def read_arff(stream: IO[str], source: str, notes: list[str]) -> Dataset:
    """The data in an ARFF stream.

    The class is the last attribute. `source` names the file in errors.
    """
    header = Header(iter(stream.readline, ""), source)
    for attribute in header.attributes:
        if attribute.type == "date" and ignores_the_day(attribute.date_format):
            notes.append(
                f"Y in the date format of {attribute.name!r} is the year of a week, so months and "
                "days are ignored, as in WEKA. For the calendar's year, write y."
            )
    rows = _Rows(header.attributes, source, notes)
    rows.add_lines([header.first_row], header.line_number)
    line = header.line_number + 1
    while lines := stream.readlines(_CHUNK_CHARACTERS):
        rows.add_lines(lines, line)
        line += len(lines)
    return rows.dataset(header.relation)
