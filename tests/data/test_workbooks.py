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


def test_a_far_row_is_read_with_a_note_or_named(write):
    with pytest.warns(cw.Note, match="Row 50000 lies far below row 3"):
        data = cw.load(write("t.xlsx", workbook("".join(map(row, [1, 2, 3, 50_000])))))
    assert data.column(0)[-2:].tolist() == [3.5, 50_000.5]
    with pytest.raises(cw.DataError, match="A2000000000 makes it 2,000,000,000 rows long"):
        cw.load(STRANGERS / "far-row.xlsx")


def test_a_strict_workbook():
    data = cw.load(FIXTURES / "faults" / "strict.xlsx")
    assert (data.cells("x"), data.cells("class")) == ([1, 2], ["a", "b"])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_each_kind_of_workbook_reads_as_its_table(kind, write):
    table = "day,size,ripe,kind\n1965-03-02,1.234,TRUE,größer\n2021-11-25,,FALSE,b\n"
    with pytest.warns(cw.Note, match="Line 3 above the table"):
        data = cw.load(FIXTURES / "data" / f"fruit.{kind}")
    assert data.fingerprint == cw.load(write("t.csv", table)).fingerprint


def test_an_error_in_a_cell_is_no_silent_gap(write):
    rows = "".join(row(n, f'<c r="C{n}"><v>{n}.1</v></c>') for n in range(1, 9))
    rows += row(9, '<c r="C9" t="e"><v>#DIV/0!</v></c>')
    with pytest.raises(cw.DataError, match="line 9: '#DIV/0!'"):
        cw.load(write("t.xlsx", workbook(rows)))


def test_one_text_in_very_many_cells_is_refused(write):
    cells = '<c t="s"><v>0</v></c>' * 50
    path = write("t.xlsx", workbook(f"<row>{cells}</row>" * 50))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
    with pytest.raises(cw.DataError, match="100 times its size"):
        cw.load(path)


def test_far_cells_that_hold_nothing_are_ignored(write):
    assert cw.load(STRANGERS / "far-column.xlsx").column(0)[-1] == 2000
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
