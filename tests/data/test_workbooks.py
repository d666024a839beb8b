"""Small workbooks that claim a vast sheet. Each took minutes, or all memory, when laid out."""

import io
import zipfile

import pytest
from helpers import FIXTURES

import classeval_weka as cw

STRANGERS = FIXTURES / "strangers"
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows, after=""):
    """A real workbook's bytes, with other rows in its sheet."""
    made = io.BytesIO()
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData>{after}</worksheet>'
    with (
        zipfile.ZipFile(STRANGERS / "far-row.xlsx") as model,
        zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name in model.namelist():
            archive.writestr(name, sheet if name == SHEET else model.read(name))
    return made.getvalue()


def row(number, more=""):
    cells = f'<c r="A{number}"><v>{number}.5</v></c><c r="B{number}"><v>{number % 2}</v></c>'
    return f'<row r="{number}">{cells}{more}</row>'


def test_a_far_row_is_read_with_a_note():
    with pytest.warns(cw.Note, match="Row 2000000000 lies far below row 29"):
        data = cw.load(STRANGERS / "far-row.xlsx")
    assert data.values[-2:].tolist() == [[29, 1], [2e9, 0]]


def test_far_cells_that_hold_nothing_are_ignored(write):
    assert cw.load(STRANGERS / "far-column.xlsx").values[-1].tolist() == [2000, 0]
    rows = "".join(map(row, range(1, 9))) + '<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    merged = '<mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'
    assert cw.load(write("t.xlsx", workbook(rows, merged))).values.shape == (8, 2)


def test_a_value_far_to_the_right_is_named(write):
    rows = row(1, '<c r="XFD1"><v>1</v></c>') + "".join(map(row, range(2, 2000)))
    with pytest.raises(cw.DataError, match="XFD1 makes the table 16,384 columns wide"):
        cw.load(write("t.xlsx", workbook(rows)))


def test_a_workbook_that_swells_is_refused(write):
    with pytest.raises(cw.DataError, match="100 times its size"):
        cw.load(write("t.xlsx", workbook("<row/>" * 2_000_000)))


def test_rows_stored_out_of_order_are_not_lost(write):
    assert len(cw.load(write("t.xlsx", workbook("".join(map(row, [1, 2, 5, 3, 4])))))) == 5
