"""A run takes the fits that other runs of its workspace have, and keeps only its own."""

import sqlite3
import zipfile
from contextlib import closing

from driving import Server, cells, follow, start, tick
from helpers import FIXTURES
from playwright.sync_api import expect

SPLITS = {"cv": 3, "repeats": 1, "seed": 71}


def records(server, run):
    with closing(sqlite3.connect(server.workspace / run[1:] / "fits.sqlite")) as store:
        return set(store.execute("SELECT learner, split, scores FROM records"))


def test_going_back_and_starting_again_fits_nothing_twice(server, visit):
    first = server.run(activity="compare", data=["weather", "zoo"], learners=["8", "1"], **SPLITS)
    page = visit("/new?activity=compare&data=weather&learners=8&learners=1&cv=3&repeats=1&seed=71")
    tick(page, "NaiveBayes")
    start(page)
    expect(page.locator(".setting")).to_contain_text("1 computed, 2 reused")
    page.go_back()
    start(page)
    expect(page.locator(".setting")).to_contain_text("0 computed, 3 reused")
    last, scores = page.url.removeprefix(server.base), cells(page, "accuracy")
    # Nothing of zoo came along, and what did outlives the run that made it.
    assert (len(records(server, last)), len(records(server, last) & records(server, first))) == (
        9,
        6,
    )
    server.send(f"{first}/delete")
    server.send(f"{last}/resume")
    assert "0 computed, 3 reused" in server.text_once(last, "Take it along")
    page.reload()
    assert cells(page, "accuracy") == scores


def test_a_released_workspace_lends_its_fits_and_a_damaged_store_is_passed_by(browser, tmp_path):
    zipfile.ZipFile(FIXTURES / "workspace-v1.zip").extractall(tmp_path / "old")
    (tmp_path / "old" / "runs" / "1" / "fits.sqlite").write_text("damaged " * 100)
    with Server(tmp_path / "old") as server:
        page = server.open(browser, "/runs/2")
        before = cells(page, "accuracy")
        follow(page, "Change and run again")
        start(page)
        expect(page.locator(".setting").first).to_contain_text("0 computed")
        assert cells(page, "accuracy") == before
