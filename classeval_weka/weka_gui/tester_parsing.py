"""Reads what the Experimenter's Analyse tab prints: a table of means, a ranking or a summary."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar

from classeval_weka.data.arff_syntax import unquote
from classeval_weka.weka_gui.pasted import unwrapped

_NUMBER = r"-?\d+(?:[.,]\d+)?(?:E-?\d+)?|NaN|-?Infinity"
_CELL = re.compile(rf"({_NUMBER})(?:\s*\(\s*({_NUMBER})?\s*\))?(?:\s+([v*])(?!\S))?")
_ROW = re.compile(r"(.{0,500}?)\((\d{1,9})\)((?:[\s|v*()]|NaN|Infinity|[-\d.,E])*)")
_SCHEME = re.compile(r"(?s)([A-Za-z][\w.$]*)\s+('(?:[^'\\]|\\.)*+'|-[A-Za-z]\S*)(?:\s+-?\d+)?")
_Result = TypeVar("_Result")
Key: TypeAlias = tuple[str, int | None, int]
"""What a figure is, its row from 0 if it has one, and the number of its scheme."""


@dataclass(frozen=True)
class Row:
    """One data set: its relation name, cut to the column's width, and its number of results."""

    name: str
    count: int


@dataclass(frozen=True, kw_only=True)
class TesterTable:
    """One analysis, with its figures as precise as they were printed."""

    tester: str
    column: str
    """The Experimenter's name of the measure."""
    alpha: float = 0.05
    data_sets: int | None = None
    has_folds: bool | None = None
    """Whether the results came from cross-validation, if the tester's options show it."""
    layout: str = ""
    """The kind of table: means, ranking or summary; empty if the table cannot be read."""
    schemes: dict[int, str] = field(default_factory=dict)
    """The schemes, by their numbers. In a table of means, the first is the one tested against."""
    rows: tuple[Row, ...] = ()
    figures: dict[Key, str] = field(default_factory=dict)

    @property
    def scheme(self) -> str:
        """A title, in the place of a single scheme's name."""
        kind = self.layout if self.layout in ("ranking", "summary") else "table"
        return f"the Experimenter's {kind} of {self.column or 'results'}"


def _scheme(text: str) -> str | None:
    """A key's entry, `trees.J48 '-C 0.25 -M 2' -2177...`, as WEKA's command line would have it."""
    entry = _SCHEME.match(unwrapped(text, " ") or "")
    return f"{entry[1]} {unquote(entry[2])}".strip() if entry else None


def _key(text: str) -> dict[int, str]:
    """The schemes in a table's key, by number. A list in Markdown may have lost the numbers."""
    entries = re.split(r"(?m)^[ \t]*(?:\((\d{1,4})\)|[-*] (?=[a-z]+\.))", text)[1:]
    found = {}
    for place, (number, entry) in enumerate(zip(entries[::2], entries[1::2], strict=True), 1):
        if scheme := _scheme(entry):
            found[int(number or place)] = scheme
    return found


def _cells(line: str, start: int, header: str, count: int) -> list[tuple[str, ...]] | None:
    """Each scheme's mean, deviation and mark. An undefined mean is a blank in its place."""
    found = list(_CELL.finditer(line.replace("|", " "), start))
    if len(found) == count:
        return [cell.groups("") for cell in found]
    columns = [heading.start() for heading in re.finditer(r"\(\d", header)]
    if len(columns) != count or line.find("|", start) != header.find("|"):
        return None
    placed = {bisect(columns, cell.end(1) - 1) - 1: cell.groups("") for cell in found}
    return [placed.get(column, ("NaN", "", "")) for column in range(count)]


def _figures_of_row(
    cells: list[tuple[str, ...]], place: int | None, numbers: list[int]
) -> dict[Key, str]:
    figures: dict[Key, str] = {}
    for number, (mean, deviation, mark) in zip(numbers, cells, strict=True):
        figures["Average" if place is None else "Mean", place, number] = mean.replace(",", ".")
        if deviation:
            figures["Deviation", place, number] = deviation.replace(",", ".")
        if place is not None and number != numbers[0]:
            figures["Mark", place, number] = mark
    return figures


def _means(table: TesterTable, text: str) -> TesterTable:
    body, _, key = text.partition("Key:")
    (header, *lines), schemes = body.split("\n"), _key(key)
    numbers = [int(n) for n in re.findall(r"\((\d{1,4})\)", header)]
    numbers += [number for number in schemes if number not in numbers]
    if not numbers or sorted(numbers) != sorted(schemes):
        return table
    rows, figures = list[Row](), dict[Key, str]()
    for line in lines:
        row, average = _ROW.fullmatch(line), re.match(r"[\s|]*Average", line)
        if "(v/" in line:
            tallies = zip(numbers[1:], re.findall(r"\((\d+/\d+/\d+)\)", line), strict=False)
            figures |= {("(v/ /*)", None, number): tally for number, tally in tallies}
        elif row or average:
            cells = _cells(
                line, row.start(3) if row else line.index("Average"), header, len(numbers)
            )
            if cells is None:
                return table
            figures |= _figures_of_row(cells, len(rows) if row else None, numbers)
            rows += [Row(row[1].strip(" |"), int(row[2]))] if row else []
    if not rows:
        return table
    ordered = {number: schemes[number] for number in numbers}
    return replace(table, layout="means", schemes=ordered, rows=tuple(rows), figures=figures)


def _ranking(table: TesterTable, text: str) -> TesterTable:
    schemes, figures = {}, dict[Key, str]()
    lines = re.findall(r"(?m)^[ \t]*(-?\d+)\s+(\d+)\s+(\d+)\s+([A-Za-z].*)", text)
    for number, (*counts, entry) in enumerate(lines, 1):
        if not (scheme := _scheme(entry)):
            return table
        schemes[number] = scheme
        for name, count in zip(("Wins less losses", "Wins", "Losses"), counts, strict=True):
            figures[name, None, number] = count
    return replace(table, layout="ranking" if schemes else "", schemes=schemes, figures=figures)


def _summary(table: TesterTable, text: str) -> TesterTable:
    schemes, figures = {}, dict[Key, str]()
    lines = re.findall(r"(?m)^([-\d() \t]+)\|\s*[a-z]+\s*=\s*(?:\(\d+\))?(.*)", text)
    for number, (counts, entry) in enumerate(lines, 1):
        if not (scheme := _scheme(entry)):
            return table
        schemes[number] = scheme
        for rival, cell in enumerate(re.findall(r"-|\d+\s*\(\d+\)", counts), 1):
            if rival != number:
                figures[f"Wins over ({number})", None, rival] = "".join(cell.split())
    return replace(table, layout="summary" if schemes else "", schemes=schemes, figures=figures)


def read_body(table: TesterTable, text: str) -> TesterTable:
    """The table, completed by what stands below its heading."""
    for read, opening in (
        (_means, r"(?m)^(?=[ |]*Dataset[\s|]+\(\d)"),
        (_ranking, r">-<\s+>\s+<\s+Resultset"),
        (_summary, r"\(No\. of datasets where"),
    ):
        if start := re.search(opening, text):
            return read(table, text[start.end() :])
    return table


def _value(passage: str, name: str, pattern: str) -> str | None:
    found = re.search(rf"\b{name}\s*:[\s*`]*({pattern})", passage)
    return found[1] if found else None


def read_tables(passage: str) -> list[TesterTable]:
    """The analysis that a passage begins with, if it does."""
    tester = re.match(r"Tester\s*:[\s*`]*weka\.experiment\.(\w+)(?:\s+-G\s+([\d,]+))?", passage)
    if not tester:
        return []
    count, alpha = (
        _value(passage, "Datasets", r"\d{1,6}"),
        _value(passage, "Confidence", r"0[.,]\d+"),
    )
    table = TesterTable(
        tester=tester[1],
        column=(_value(passage, "Analysing", r"[\w\\]+") or "").replace("\\", ""),
        alpha=float((alpha or "0.05").replace(",", ".")),
        data_sets=int(count) if count else None,
        # The column of the fold stands before those of the scheme.
        has_folds={"4,5,6": True, "3,4,5": False}.get(tester[2]),
    )
    return [read_body(table, passage)]


def with_rows_inherited(results: Sequence[_Result]) -> list[_Result | TesterTable]:
    """A ranking or summary names no data. A table of means with the same schemes does."""
    tables = [r for r in results if isinstance(r, TesterTable) and r.layout == "means"]

    def completed(table: TesterTable) -> TesterTable:
        own = (table.data_sets, sorted(table.schemes.values()))
        alike = (t for t in tables if (t.data_sets, sorted(t.schemes.values())) == own)
        return table if table.rows else replace(table, rows=next(alike, table).rows)

    return [completed(r) if isinstance(r, TesterTable) else r for r in results]
