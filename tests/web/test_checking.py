"""The Check page judges a text by what the text says, whatever else the workspace holds."""

import pytest
from driving import Server, cells, follow, press
from helpers import EXPLORER
from playwright.sync_api import expect

import classeval_weka as cw
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.repeat_texts import repetition

IRIS = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
ROWS = "\n".join(
    f"{n * 7 % 11};{n % 5 or -99};{n * 3 % 13};{'yes' if n % 5 < 2 else 'no'}" for n in range(40)
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("checking") / "workspace") as started:
        yield started
    assert "Traceback" not in started.log.read_text()


def verdict(page, text):
    page.get_by_role("textbox").first.fill(text)
    press(page, "Check it")
    return page.locator(".headline")


def test_each_data_set_is_read_by_its_own_settings(server, visit, tmp_path):
    path = tmp_path / "doses.csv"
    path.write_text(f"age;dose;noise;class\n{ROWS}\n")
    number = server.add_data(path.name, path.read_bytes())
    server.add_data("others.csv", b"a,class\n1,x\n2,y\n3,x\n")
    assert "problem" not in server.send(f"/data/{number}/reading", missing="-99", drop="noise")
    run = server.run(activity="evaluate", data=number, learners="1")
    own = visit(f"{run}/text").locator("pre").first.inner_text()
    assert "noise" not in own
    expect(verdict(visit("/check"), own)).to_contain_text("It reproduces")
    # A summary names no data, so all of the workspace is tried.
    page = visit("/check")
    page.get_by_label("Scheme").fill("J48")
    summary = cw.explorer_text(cw.evaluate(path, "J48", missing="-99", drop="noise"))
    expect(verdict(page, summary[summary.index("Correctly") :])).to_contain_text("It reproduces")


def test_what_is_left_in_the_form_does_not_overrule_the_text(visit):
    page = visit("/check")
    page.get_by_label("Scheme").fill("ZeroR")
    page.get_by_label("Folds").fill("3")
    expect(verdict(page, IRIS)).to_contain_text("It reproduces")
    follow(page, "Change and run again")
    expect(page.get_by_label("Scheme")).to_have_value("ZeroR")
    fewer = cw.explorer_text(cw.evaluate(cw.load("iris").take(list(range(1, 150))), "J48"))
    expect(verdict(page, fewer)).to_contain_text("Not checked")


def test_the_repetition_of_a_check_keeps_each_files_settings():
    data = [{"path": "a.csv", "missing": ["-99"]}, "iris", "labor"]
    request = {"buffers": ["b.txt"], "data": data, "default_scheme": "J48"}
    found = repetition(RunEntry(name="", kind="check", request=request))
    assert found.command.split("\n") == [
        "classeval verify ./b.txt --data a.csv --missing -99 --default-scheme J48",
        "classeval verify ./b.txt --data iris --data labor --default-scheme J48",
    ]
    assert "cw.Source('a.csv', reading={'missing': ['-99']}), 'iris'" in found.python


def test_the_buffers_of_a_class_add_up_though_they_share_a_name(visit, tmp_path):
    for student, text in (("ann", IRIS), ("bo", IRIS.replace("144", "145"))):
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "result.txt").write_text(text)
    page = visit("/check")
    page.locator("[type=file]").set_input_files(EXPLORER / "index.json")
    page.get_by_role("button", name="Take the files out").click()
    for student in ("ann", "bo"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "result.txt").write_text(IRIS + "\n" * len(student))
        page.locator("[type=file]").set_input_files(tmp_path / student / "result.txt")
    dropped = {"items": [], "files": [str(tmp_path / "class")], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 80, "data": dropped})
    expect(page.locator("drop-zone output")).to_contain_text("bo - result.txt")
    press(page, "Check it")
    follow(page, "Result")
    listed = {row[0]: " ".join(row[1:]) for row in cells(page, "")}
    assert {name: "differ" in verdict for name, verdict in listed.items()} == {
        "result.txt": False,
        "result (2).txt": False,
        "ann - result.txt": False,
        "bo - result.txt": True,
    }


def test_a_seed_can_be_given_and_is_not_kept_for_the_next_text(visit):
    page = visit("/check")
    page.get_by_label("Seed").fill("4711")
    text = cw.explorer_text(cw.evaluate("labor", "NaiveBayes", cv=3, seed=4711))
    expect(verdict(page, text)).to_contain_text("It reproduces")
    follow(page, "Take it along")
    expect(page.locator("pre").first).to_contain_text("--seeds 4711")
    follow(page, "Check")
    expect(page.get_by_label("Seed")).to_have_value("")
