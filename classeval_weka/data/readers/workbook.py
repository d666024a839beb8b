"""Reads the rows of an xlsx sheet as text, so that they take the same path as a CSV file's."""

import zipfile
from collections.abc import Iterator
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import IO, Any

from classeval_weka.data.readers.delimited import Row
from classeval_weka.data.readers.options import ReadOptions, advice
from classeval_weka.data.readers.text import too_large
from classeval_weka.errors import ClassevalError, DataError, listing, missing_extra
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell

_SMALL = 2_000_000
"""So many bytes or cells are read in a moment, whatever they hold."""
_MOST_GROWTH = 100
"""From the file to its content, and from the filled cells to all. A real table grows about 10."""
_FAR_ROWS = 1000


def cell_text(value: object) -> str:
    """A cell's value as a CSV file would spell it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        text = repr(float(value)).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from passing for a thousand.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else str(value)


def _check_archive(stream: IO[bytes], path: Path) -> None:
    with zipfile.ZipFile(stream) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > limits.FILE_BYTES:
        raise too_large(path, limits.FILE_BYTES)
    if unpacked > max(_SMALL, _MOST_GROWTH * path.stat().st_size):
        raise _inflated(path)


def _inflated(path: Path) -> DataError:
    return DataError(
        f"{path} unpacks to more than {_MOST_GROWTH} times its size, which no table does. If it "
        "does hold one, save it as CSV."
    )


def _holds_table(sheet: Any) -> bool:
    from classeval_weka.data.readers.sheets import stored_rows

    return sum(len(values) > 1 for _, values in islice(stored_rows(sheet), 200)) > 1


def _choose_sheet(sheets: list[Any], wanted: str | None, notes: list[str]) -> Any:
    names = [sheet.title for sheet in sheets]
    if wanted is not None:
        if wanted not in names:
            message = f"There is no sheet {wanted!r}. {spell('sheet')} takes: {listing(names)}."
            raise DataError(message, parameter="sheet")
        return sheets[names.index(wanted)]
    if len(sheets) == 1:
        return sheets[0]
    visible = (sheet for sheet in sheets if sheet.sheet_state == "visible")
    chosen = next(filter(_holds_table, visible), sheets[0])
    notes.append(advice(f"Of the sheets {listing(names)}, {chosen.title!r} was read", "sheet"))
    return chosen


def _rows(sheet: Any, path: Path, skipped: int, notes: list[str]) -> Iterator[Row]:
    from classeval_weka.data.readers.sheets import NEVER_COMPUTED, cell_name, stored_rows

    most_characters = max(16 * _SMALL, _MOST_GROWTH * path.stat().st_size)
    filled = characters = previous = width = 0
    farthest = ""
    for count, (line, values) in enumerate(stored_rows(sheet), 1):
        if line <= skipped:
            continue
        if max(values) > width:
            width, farthest = max(values), cell_name(line, max(values))
        filled += len(values)
        if count * width > max(_SMALL, _MOST_GROWTH * filled):
            raise DataError(
                f"{path}: cell {farthest} makes the table {width:,} columns wide, and nearly all "
                "of it is empty. Delete what lies outside the table, or save it as sparse ARFF."
            )
        if previous and line - previous > _FAR_ROWS:
            notes.append(f"Row {line} lies far below row {previous}, and was read as data too.")
        cells = [""] * max(values)
        for column, value in values.items():
            if value is NEVER_COMPUTED:
                raise DataError(
                    f"{path}, cell {cell_name(line, column)}: the formula has no stored value. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
            cells[column - 1] = cell_text(value)
            characters += len(cells[column - 1])
        # A workbook stores a text once, however many cells show it.
        if characters > most_characters:
            raise _inflated(path)
        previous = line
        yield line, cells


def workbook_rows(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Row]:
    """The rows that hold something, each up to its last value."""
    try:
        from classeval_weka.data.readers.sheets import open_sheets
    except ImportError:
        raise missing_extra("Reading xlsx", "excel") from None
    with path.open("rb") as stream:
        try:
            _check_archive(stream, path)
            sheet = _choose_sheet(open_sheets(stream), options.sheet, notes)
            yield from _rows(sheet, path, options.skip_rows or 0, notes)
        except ClassevalError:
            raise
        except Exception as error:  # openpyxl lets every parser's own errors through.
            raise DataError(f"{path} is not a readable xlsx workbook ({error}).") from error
