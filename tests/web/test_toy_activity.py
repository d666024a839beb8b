"""A question from outside the package is an activity of the workbench."""

import sys

import driving
from driving import Server, cells, start, tick
from helpers import ROOT
from playwright.sync_api import expect

import classeval_weka as cw

SERVE_WITH_THE_TOY = f"""
import runpy, sys
sys.path.append({str(ROOT / "tests")!r})
import classeval_weka, toy_question
classeval_weka.register_question(toy_question.StumblesQuestion)
runpy.run_module("classeval_weka", run_name="__main__")
"""


def test_a_registered_question_has_its_controls_and_runs(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(driving, "COMMAND", [sys.executable, "-c", SERVE_WITH_THE_TOY])
    (trial,) = cw.evaluate("iris", "J48").results
    count = int(sum(trial.fold_scores("accuracy") < 0.95))
    assert count != sum(trial.fold_scores("accuracy") < 0.9)
    with Server(tmp_path / "workspace") as server:
        page = server.open(browser, "/new?data=iris")
        tick(page, "Stumbles")
        limit = page.get_by_role("textbox", name="Limit", exact=True)
        expect(limit).to_have_attribute("placeholder", "0.9")
        expect(limit).to_have_accessible_description("A split below this score is bad.")
        limit.fill("2")
        expect(page.get_by_label("Command")).to_contain_text("“Limit” must be a number from 0 to 1")
        limit.fill("0.95")
        expect(page.get_by_label("Command")).to_have_text(
            "classeval stumbles iris -c J48 --limit 0.95"
        )
        start(page)
        assert cells(page, "Bad splits") == [["J48", str(count)]]
        assert not page.problems
        page.context.close()
