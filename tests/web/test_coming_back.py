"""Runs are cancelled, crash and are cut off, and the workspace loses nothing."""

import json
import os
import re
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from driving import ENDLESS, Server, cells, follow, press
from helpers import FIXTURES, cli
from playwright.sync_api import expect
from starlette.datastructures import QueryParams

from classeval_weka.errors import Note, StoreError
from classeval_weka.web.study_form import StudyForm
from classeval_weka.web.workbench import Workbench
from classeval_weka.web.workspace import VERSION, Missing, Workspace

SLOW, REPEATS = "MultilayerPerceptron -N 2500 -V 10 -E 2500", os.cpu_count()
"""A run that no shortcut covers, and lasts a few seconds however many cores share it."""
SOME_FITS = r'class="done">([2-9]|\d\d)<'


def workers(server):
    return psutil.Process(server.process.pid).children()


def stored_fits(server, run):
    """Each with its timings, which no second fit would repeat."""
    with closing(sqlite3.connect(server.workspace / run[1:] / "fits.sqlite")) as store:
        return set(store.execute("SELECT learner, split, scores FROM records"))


def test_cancel_kills_an_endless_fit_while_other_work_goes_on(server, visit):
    run = server.send("/new", data="iris", learners=server.add_learner(ENDLESS))["address"]
    page, second_tab = visit(run), visit(run)
    expect(page.get_by_role("heading", name="Fitting")).to_be_visible()
    assert "J48" in server.client.get("/learners/catalogue").text
    before = workers(server)
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Go on from there")).to_be_visible()
    assert sum(not worker.is_running() for worker in before) == 1
    expect(second_tab.get_by_text("This run was cancelled.")).to_be_visible()
    assert not any("jvm" in part.path for part in psutil.Process(server.process.pid).memory_maps())


def test_a_run_goes_on_after_its_worker_is_killed(server):
    learner = server.add_learner(SLOW)
    run = server.send("/new", data="iris", learners=learner, repeats=REPEATS)["address"]
    server.text_once(run, r"about \d+ \w+ left")
    store = str(server.workspace / run[1:] / "fits.sqlite")
    (busy,) = (w for w in workers(server) if store in [file.path for file in w.open_files()])
    busy.kill()
    assert "Take it along" in server.text_once(run, "Take it along|This run failed")


def test_a_server_that_is_killed_resumes_its_run_and_keeps_the_rest(browser, tmp_path):
    with Server(tmp_path / "workspace") as first:
        page = first.open(browser, "/runs")
        expect(page.get_by_role("heading", name="Nothing has run yet")).to_be_visible()
        data = first.send("/data", bundled="iris")["address"]
        first.send(f"{data}/rename", name="Flowers")
        form = {
            "data": "1",
            "learners": first.add_learner(SLOW, name="Network"),
            "repeats": REPEATS,
        }
        run = first.send("/new", **form)["address"]
        page.goto(run)
        first.text_once(run, SOME_FITS)
        orphans = workers(first)
    done = stored_fits(first, run)
    assert 2 <= len(done) < 10 * REPEATS
    page.locator("[data-trouble]").wait_for()

    with Server(first.workspace, "--port", first.base.rpartition(":")[2]) as second:
        # The new address, opened in another tab, gives the old one its cookie too.
        page.context.new_page().goto(second.address)
        expect(page.get_by_role("link", name="Take it along")).to_be_visible()
        expect(page.get_by_role("heading", level=1)).to_have_text("Network on Flowers")
        matrix = [[float(count) for count in row[1:]] for row in cells(page, "Confusion")]
        assert done < stored_fits(second, run)
    assert not [each for each in orphans if each.is_running() and each.status() != "zombie"]
    assert (
        matrix
        == cli("evaluate", "iris", "-c", SLOW, "--repeats", REPEATS, "--json").json["confusion"]
    )


def test_a_changed_run_starts_from_the_fits_of_the_first(server, visit):
    first = server.run(activity="compare", data="weather", learners=["8", "1"], cv=2, repeats=1)
    page = visit(first)
    follow(page, "Change and run again")
    page.locator("#learners-2").check()
    expect(page.get_by_label("Command")).to_contain_text("NaiveBayes --cv 2")
    press(page, "Start")
    page.get_by_role("link", name="Take it along").wait_for()
    assert stored_fits(server, first) < stored_fits(server, page.url.removeprefix(server.base))


@pytest.fixture
def version_1(tmp_path):
    zipfile.ZipFile(FIXTURES / "workspace-v1.zip").extractall(tmp_path / "old")
    return tmp_path / "old"


def test_a_workspace_of_version_1_opens_whole(browser, version_1):
    with Server(version_1) as server:
        for path in ("/", "/data/1", "/learners", "/learners/9", "/runs/1/model", "/runs/1/along"):
            assert server.client.get(path).status_code == 200
        assert "Bring back id" in server.client.get("/data/1").text
        assert "<svg" in server.client.get("/runs/1/pictures/0").text
        assert "Tunes minNumObj" in server.client.get("/learners").text
        assert re.search(r"Cancelled.*Done.*Done", server.client.get("/runs").text, re.S)
        assert "Against ZeroR" in server.client.get("/runs/2").text
        page = server.open(browser, "/runs/1")
        count = cells(page, "Confusion")[0][2]
        page.locator("[data-cell]").nth(1).click()
        expect(page.locator(".cell tbody tr")).to_have_count(int(count))
        assert not page.problems


def test_the_forms_that_version_1_stored_ask_for_the_same_runs(version_1):
    with closing(Workspace(version_1)) as workspace, closing(Workbench(workspace)) as bench:
        stored = workspace.runs.all()
        for run in stored:
            form = QueryParams(urlsplit(run.form).query)
            again = StudyForm(bench, form).run(run.form)
            assert (again.kind, again.request) == (run.kind, run.request)
    assert len(stored) == 3


def test_version_1_is_marked_as_newer_so_that_its_release_cannot_ignore_steps(version_1):
    Workspace(version_1).close()
    assert json.loads((version_1 / "workspace.json").read_text())["version"] == VERSION


def test_a_workspace_of_version_2_keeps_its_steps_and_what_was_undone(tmp_path):
    zipfile.ZipFile(FIXTURES / "workspace-v2.zip").extractall(tmp_path / "old")
    with Server(tmp_path / "old") as server:
        page = server.client.get("/data/1").text
        assert "after 4 steps" in page and "Inside the folds" in page
        assert server.client.get("/runs/1/plot").status_code == 200
        server.send("/data/1/history", move="redo")
        assert "address" in server.send("/data/1/steps/new", kind="fill")
        page = server.client.get("/data/1").text
        assert "58 rows" in page and "Copy of size" in page and "after 6 steps" in page


def test_a_newer_workspace_or_a_strange_folder_is_left_untouched(version_1, tmp_path):
    mark = version_1 / "workspace.json"
    mark.write_text(json.dumps(json.loads(mark.read_text()) | {"version": VERSION + 1}))
    before = set(tmp_path.rglob("*"))
    for folder, cause in ((version_1, "upgrade classeval"), (tmp_path, "is not a workspace")):
        with pytest.raises(StoreError, match=cause):
            Workspace(folder)
    assert set(tmp_path.rglob("*")) == before


def test_a_damaged_entry_costs_only_itself_and_no_number_comes_back(version_1):
    (version_1 / "learners" / "2" / "entry.json").write_text("{")
    with pytest.warns(Note, match="is damaged"), closing(Workspace(version_1)) as workspace:
        assert len(workspace.learners.all()) == 8
        last = workspace.runs.get(3)
        workspace.runs.remove(3)
    with closing(Workspace(version_1)) as workspace:
        assert workspace.runs.add(last).number == 4
        with pytest.raises(Missing):
            workspace.runs.get(3)
