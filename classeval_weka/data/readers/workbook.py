"""Reads the rows of a sheet as text, so that they take the same path as a CSV file's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from classeval_weka.data.column_notes import ColumnNote
from classeval_weka.data.readers.delimited import Row
from classeval_weka.data.readers.options import ReadOptions, advice
from classeval_weka.errors import ClassevalError, DataError, listing, missing_extra
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

ZIPPED = b"PK\x03\x04"
"""How xlsx and ods files start."""
COMPOUND = b"\xd0\xcf\x11\xe0"
"""How xls files start."""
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


class _Sheet:
    """One sheet, checked and then read."""

    def __init__(self, book: CalamineWorkbook, name: str, path: Path, is_zipped: bool) -> None:
        from classeval_weka.data.readers.sheets import checked_sheet

        self.name = name
        self.uncomputed = checked_sheet(path, name) if is_zipped else {}
        self._cells = book.get_sheet_by_name(name, load_merged_cells=False)

    def rows(self) -> Iterator[Row]:
        """The rows that hold something, each from column A up to its last value."""
        from python_calamine import CellError

        if self._cells.start is None:
            return
        margin = [""] * self._cells.start[1]
        rows: Iterator[Sequence[object]] = self._cells.iter_rows(preserve_errors=True)
        for line, values in enumerate(rows, 1):
            if values.count("") < len(values):
                cells = [v.value if isinstance(v, CellError) else cell_text(v) for v in values]
                while not cells[-1]:
                    cells.pop()
                yield line, margin + cells

    def holds_table(self) -> bool:
        """Whether the sheet is more than a cover with a few lines of text."""
        return sum(sum(map(bool, cells)) > 1 for _, cells in islice(self.rows(), 200)) > 1


def _choose_sheet(
    book: CalamineWorkbook, path: Path, is_zipped: bool, wanted: str | None, notes: list[str]
) -> _Sheet:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None and wanted not in names:
        message = f"There is no sheet {wanted!r}. {spell('sheet')} takes: {listing(names)}."
        raise DataError(message, parameter="sheet")
    if wanted is not None or len(names) == 1:
        return _Sheet(book, wanted or names[0], path, is_zipped)
    visible = (sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible)
    tables = filter(_Sheet.holds_table, (_Sheet(book, name, path, is_zipped) for name in visible))
    chosen = next(tables, None) or _Sheet(book, names[0], path, is_zipped)
    notes.append(advice(f"Of the sheets {listing(names)}, {chosen.name!r} was read", "sheet"))
    return chosen


def _table_rows(sheet: _Sheet, path: Path, skipped: int, notes: list[str]) -> Iterator[Row]:
    if uncomputed := [cell for line, cell in sheet.uncomputed.items() if line > skipped]:
        raise DataError(
            f"{path}, cell {uncomputed[0]}: the formula has no stored value. Open the workbook "
            "in a spreadsheet program and save it again."
        )
    previous = 0
    for line, cells in sheet.rows():
        if line <= skipped:
            continue
        if previous and line - previous > _FAR_ROWS:
            one = "Row {columns} lies far below row {detail}, and was read as data too."
            several = "Rows {columns} lie far below the others, and were read as data too."
            notes.append(ColumnNote(one, several, line, [str(previous)]))
        previous = line
        yield line, cells


def workbook_rows(path: Path, options: ReadOptions, notes: list[str]) -> Iterator[Row]:
    """The rows of an xlsx, xls or ods file that hold something, each up to its last value."""
    try:
        from python_calamine import CalamineWorkbook
    except ImportError:
        raise missing_extra("Reading a workbook", "excel") from None
    with path.open("rb") as stream:
        try:
            if is_zipped := stream.read(4) != COMPOUND:
                from classeval_weka.data.readers.sheets import check_archive

                check_archive(path)
            stream.seek(0)
            book = CalamineWorkbook.from_filelike(stream)
            sheet = _choose_sheet(book, path, is_zipped, options.sheet, notes)
            yield from _table_rows(sheet, path, options.skip_rows or 0, notes)
        except ClassevalError:
            raise
        except Exception as error:  # Each of zip, XML and calamine has errors of its own.
            raise DataError(
                f"{path} is not a readable workbook ({error}). If it has a password, save it "
                "without one."
            ) from error
