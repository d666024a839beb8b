"""The cells that a sheet really stores. Only this module needs openpyxl.

openpyxl's own `iter_rows` makes up every empty row and cell before the last one that is stored,
so one far cell costs minutes. Its parser, one level down, yields only what the file holds.
"""

import warnings
from collections.abc import Iterator
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

NEVER_COMPUTED = object()
"""Stands for the value of a formula that no spreadsheet program has worked out yet."""


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        is_blank = cell["value"] is None and cell["data_type"] == "n"
        if is_blank and element.find(FORMULA_TAG) is not None:
            cell["value"] = NEVER_COMPUTED
        return cell


def open_sheets(stream: IO[bytes]) -> list[Any]:
    """The workbook's sheets, none of them read yet."""
    with warnings.catch_warnings(action="ignore"):
        return list(load_workbook(stream, read_only=True, keep_links=False).worksheets)


def stored_rows(sheet: Any) -> Iterator[tuple[int, dict[int, object]]]:
    """The number of each row that holds a value, and its values by column, counted from 1."""
    book = sheet.parent
    with sheet._get_source() as source:
        parser = _Parser(
            source,
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, cells in parser.parse():
            if values := {c["column"]: c["value"] for c in cells if c["value"] not in (None, "")}:
                yield number, values


def cell_name(row: int, column: int) -> str:
    """Such as B4."""
    return f"{get_column_letter(column)}{row}"
