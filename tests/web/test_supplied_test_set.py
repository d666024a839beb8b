"""A supplied test set is read by its own settings, in the run and in all that repeats it."""

import io
import shlex
import zipfile

import pytest
from driving import cells, download, follow, start
from helpers import cli
from openpyxl import Workbook

import classeval_weka as cw
from classeval_weka.data.readers.option_words import reading_from_words, reading_words
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.repeat_texts import repetition


def workbook():
    """Two sheets with opposite labels, so that a model of either gets all of the other wrong."""
    book, saved = Workbook(), io.BytesIO()
    book.active.title = "First"
    for sheet, labels, count in ((book.active, "ab", 20), (book.create_sheet("Second"), "ba", 12)):
        sheet.append(["size", "class"])
        for row in range(count):
            sheet.append([10 * (row % 2) + row % 3 / 2, labels[row % 2]])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(("sheets", "half"), [(("First", "Second"), 6), (("Second", ""), 10)])
def test_two_sheets_of_one_workbook(server, visit, tmp_path, monkeypatch, sheets, half):
    data, test = (server.add_data("book.xlsx", workbook()) for _ in sheets)
    for number, sheet in zip((data, test), sheets, strict=True):
        server.send(f"/data/{number}/reading", sheet=sheet)
    page = visit(f"/new?data={data}&learners=1&mode=test&test={test}")
    start(page)
    all_wrong = [[0, half], [half, 0]]
    assert [[int(count) for count in row[1:]] for row in cells(page, "Confusion")] == all_wrong
    follow(page, "Take it along")
    zipfile.ZipFile(download(page, "Input files")).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    words = shlex.split(page.locator("#command").inner_text())
    assert cli(*words[1:], "--json").json["confusion"] == all_wrong
    program = {}
    exec(page.locator("#python").inner_text().partition("cw.write_report")[0], program)
    for result in (program["result"], cw.Study.from_file("study.toml").run().answers[0]):
        assert result.to_dict()["confusion"] == all_wrong
    for number in (data, test):
        server.send(f"/data/{number}/delete")


def test_a_check_says_that_no_command_reads_its_test_set():
    request = {"buffers": ["a.txt"], "data": ["b.xlsx"], "test": {"path": "b.xlsx", "sheet": "B"}}
    repeat = repetition(RunEntry(kind="check", request=request))
    assert "test=cw.Source('b.xlsx', reading={'sheet': 'B'})" in repeat.python
    assert repeat.command.startswith("# No command")


def test_reading_options_survive_as_words_and_a_bad_one_is_refused():
    reading = {"header": False, "skip_rows": 2, "missing": ["", "a=b"], "sheet": "2024"}
    assert reading_from_words(reading_words(reading)) == reading
    with pytest.raises(cw.UsageError, match="sheet"):
        cw.Splitting(test="iris", test_reading={"shet": "B"})
    with pytest.raises(cw.UsageError, match="goes with"):
        cw.Splitting(test_reading={"sheet": "B"})
