"""Checks a sheet of an xlsx file for what calamine would not survive, or not tell of.

calamine lays out the whole rectangle round the filled cells, so one far cell costs gigabytes. It
copies a shared text into each cell that shows it, and reads a formula without a value as empty.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from classeval_weka.data.readers.text import too_large
from classeval_weka.errors import DataError
from classeval_weka.support import limits

_SMALL = 2_000_000
"""The number of bytes or cells that are read in a moment, whatever they hold."""
_MOST_GROWTH = 100
"""The most growth allowed from a file to its content, and from the filled cells to all.

A real table grows about 10 times.
"""
_BOOK = "xl/workbook.xml"
_TEXTS = "xl/sharedStrings.xml"
_CELL_NAME = re.compile(r"([A-Za-z]+)(\d+)")


def _inflated(path: Path) -> DataError:
    return DataError(
        f"{path} unpacks to more than {_MOST_GROWTH} times its size, which no table does. If it "
        "does hold one, save it as CSV."
    )


def check_archive(path: Path) -> None:
    """Refuses a zipped workbook that swells past the limits."""
    with ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > limits.FILE_BYTES:
        raise too_large(path, limits.FILE_BYTES)
    if unpacked > max(_SMALL, _MOST_GROWTH * path.stat().st_size):
        raise _inflated(path)


def _elements(archive: ZipFile, part: str, tag: str) -> Iterator[ElementTree.Element]:
    """The elements of one kind, in the usual namespace or in that of Strict workbooks."""
    stored = next((name for name in archive.namelist() if name.lower() == part.lower()), None)
    if stored is None:
        return
    with archive.open(stored) as stream:
        for _, element in ElementTree.iterparse(stream):
            if element.tag.rpartition("}")[2] == tag:
                yield element
                element.clear()


def _sheet_part(archive: ZipFile, name: str) -> str:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in _elements(archive, _BOOK, "sheet"):
        if sheet.get("name") == name:
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            return "xl/" + targets[link].removeprefix("/").removeprefix("xl/")
    return ""


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    return sum((ord(c) - 64) * 26**power for power, c in enumerate(reversed(letters.upper())))


def _stored_cells(archive: ZipFile, part: str) -> Iterator[tuple[int, int, ElementTree.Element]]:
    """The row and column of each cell that holds something. Without a name, it follows the last."""
    row = 0
    for cells in _elements(archive, part, "row"):
        row, column = int(cells.get("r", row + 1)), 0
        for cell in cells:
            name = _CELL_NAME.fullmatch(cell.get("r", ""))
            column = _column_number(name[1]) if name else column + 1
            if len(cell):
                yield int(name[2]) if name else row, column, cell


def checked_sheet(path: Path, name: str) -> dict[int, str]:
    """Refuses a sheet past the limits. Returns, by row, a cell whose formula has no value."""
    uncomputed: dict[int, str] = {}
    filled = characters = height = width = 0
    lowest = widest = ""
    with ZipFile(path) as archive:
        lengths = [sum(map(len, text.itertext())) for text in _elements(archive, _TEXTS, "si")]
        for row, column, cell in _stored_cells(archive, _sheet_part(archive, name)):
            filled += 1
            place, kind = cell.get("r", f"{column} of row {row}"), cell.get("t", "n")
            if row > height:
                height, lowest = row, place
            if column > width:
                width, widest = column, place
            held = {child.tag.rpartition("}")[2]: child.text for child in cell}
            if kind == "s" and (index := held.get("v")):
                characters += lengths[int(index)]
            elif kind == "n" and "f" in held and not held.get("v"):
                uncomputed.setdefault(row, place)
    if height * width > max(_SMALL, _MOST_GROWTH * filled):
        raise DataError(
            f"{path}: cell {widest} makes the table {width:,} columns wide, cell {lowest} makes it "
            f"{height:,} rows long, and nearly all of it is empty. Delete what lies outside the "
            "table, or save it as sparse ARFF."
        )
    if characters > max(16 * _SMALL, _MOST_GROWTH * path.stat().st_size):
        raise _inflated(path)
    return uncomputed
