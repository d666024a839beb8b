"""Trying the failed fits again never costs the result that the run has."""

import json
import sqlite3
import time
from contextlib import closing

import pytest
from driving import PATIENCE, cells, press
from playwright.sync_api import expect


@pytest.fixture
def run(server):
    """A finished run, with its files written."""
    address = server.run(activity="compare", data="weather", learners=["8", "1"], cv=2, repeats=1)
    entry, deadline = server.workspace / address[1:] / "entry.json", time.monotonic() + PATIENCE
    while json.loads(entry.read_text(encoding="utf-8"))["status"] != "done":
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return address


def test_a_cancelled_retry_leaves_the_result(server, visit, run):
    page = visit(run)
    before, table = cells(page, ""), server.client.get(f"{run}/files/table.csv").text
    with closing(sqlite3.connect(server.workspace / run[1:] / "fits.sqlite")) as store:
        # The retry waits for its store, and so is still under way when it is cancelled.
        store.execute("BEGIN EXCLUSIVE")
        store.execute("DELETE FROM records")
        server.send(f"{run}/resume")
        page.reload()
        press(page, "Cancel")
        expect(page.get_by_role("link", name="Take it along")).to_be_visible()
    assert cells(page, "") == before
    assert server.client.get(f"{run}/files/table.csv").text == table


def test_a_retry_that_fails_leaves_the_result_and_says_so(server, run):
    table = server.client.get(f"{run}/files/table.csv").text
    (server.workspace / run[1:] / "fits.sqlite").write_text("damaged " * 100)
    server.send(f"{run}/resume")
    assert "Against ZeroR" in server.text_once(run, "Trying again failed")
    assert server.client.get(f"{run}/files/table.csv").text == table


def test_a_retry_while_the_run_is_drawing_is_made(server):
    form = {"activity": "compare", "data": "weather", "learners": ["8", "3"], "cv": 3, "repeats": 1}
    run = server.run(**form)
    server.send(f"{run}/resume")
    assert "0 computed, 2 reused" in server.text_once(run, "Take it along")
