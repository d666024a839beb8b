"""Reads the rows of an xlsx sheet as text, so that they take the same path as a CSV file's."""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path
from typing import IO, Any

from classeval_weka.data.readers.delimited import Row
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.text import too_large
from classeval_weka.errors import ClassevalError, DataError, listing, missing_extra
from classeval_weka.support import limits


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        text = repr(float(value)).removesuffix(".0")
        # A fourth decimal keeps a true 1.234 from passing for a thousand.
        return text + "0" if text[-4:-3] == "." and "e" not in text else text
    if isinstance(value, date | time):
        return value.isoformat()
    return "" if value is None else str(value)


def _choose_sheet(book: Any, wanted: str | None, notes: list[str]) -> str:
    names = [sheet.title for sheet in book.worksheets]
    if wanted is not None:
        if wanted not in names:
            raise DataError(f"There is no sheet {wanted!r}. There are: {listing(names)}.")
        return wanted
    tables = [
        sheet.title
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
        and sum(
            sum(cell is not None for cell in row) > 1
            for row in sheet.iter_rows(max_row=200, values_only=True)
        )
        > 1
    ]
    chosen: str = (tables or names)[0]
    if len(names) > 1:
        notes.append(f"Of the sheets {listing(names)}, {chosen!r} was read (see --sheet).")
    return chosen


def _rows(stream: IO[bytes], path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Row]:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise missing_extra("Reading xlsx", "excel") from None
    with zipfile.ZipFile(stream) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.FILE_BYTES:
            raise too_large(path, limits.FILE_BYTES)
    with warnings.catch_warnings(action="ignore"):
        books = [load_workbook(stream, read_only=True, data_only=flag) for flag in (True, False)]
    # The size that a sheet declares is often wrong.
    for book in books:
        for sheet in book.worksheets:
            sheet.reset_dimensions()
    name = _choose_sheet(books[0], options.sheet, notes)
    shown, typed = (book[name].iter_rows() for book in books)
    for line, (cells, formulas) in enumerate(zip(shown, typed, strict=True), 1):
        for cell, formula in zip(cells, formulas, strict=True):
            if cell.value is None and formula.data_type == "f" and cell.data_type == "n":
                raise DataError(
                    f"{path}, cell {formula.coordinate}: the formula has no stored value. Open "
                    "the workbook in a spreadsheet program and save it again."
                )
        if line > (options.skip_rows or 0):
            yield line, [cell_text(cell.value) for cell in cells]


def workbook_rows(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Row]:
    with path.open("rb") as stream:
        try:
            yield from _rows(stream, path, options, notes)
        except ClassevalError:
            raise
        except Exception as error:  # openpyxl lets every parser's own errors through.
            raise DataError(f"{path} is not a readable xlsx workbook ({error}).") from error
