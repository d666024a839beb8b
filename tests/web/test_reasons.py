"""Why a predicted row got its answer, in a real browser."""

import csv
import io

import pytest
from driving import cells, download, follow, press
from playwright.sync_api import expect

import classeval_weka as cw

NEW = (
    "flower_id,sepallength,sepalwidth,petallength,petalwidth,class\n"
    "F1,5.1,3.5,1.4,0.2,unknown\nF2,6.3,2.8,5.1,1.5,unknown\n"
)


def expect_drawn(page, name):
    expect(page.get_by_alt_text(name)).not_to_have_js_property("naturalWidth", 0)


def test_a_click_on_a_row_draws_the_effects_that_the_command_gives(iris_run, visit, write):
    page, new = visit(iris_run + "/predict"), write("new.csv", NEW)
    page.set_input_files("[type=file]", new)
    press(page, "Predict")
    assert [row[1] for row in cells(page, "2 predictions")] == ["F1", "F2"]

    page.get_by_role("cell", name="F2").click()
    expect_drawn(page, "The effects in row 2")
    expect_drawn(page, "How it moves with petallength")
    wanted = cw.predict(cw.fit("iris", "J48"), new, explain=True).reasons(1)
    shown = {name: float(effect) for name, _, effect in cells(page, "Why row 2")[:4]}
    assert shown == pytest.approx({name: effect for name, _, effect in wanted}, abs=1e-3)

    page.get_by_label("Attribute to vary").select_option("petalwidth")
    expect_drawn(page, "How it moves with petalwidth")
    page.get_by_label("Row", exact=True).fill("9")
    press(page, "Draw")
    expect(page.locator("row-reasons .problem")).to_contain_text("has no row 9")
    follow(page, "see how the predictions move with one attribute")
    expect_drawn(page, "How it moves with sepallength")


def test_every_row_is_explained_in_the_download_if_that_is_ticked(iris_run, visit, write):
    page = visit(iris_run + "/predict")
    page.set_input_files("[type=file]", write("new.csv", NEW))
    page.get_by_label("Explain every row").check()
    press(page, "Predict")
    saved = csv.DictReader(io.StringIO(download(page, "Download all predictions").read_text()))
    assert [float(row["explained"]) for row in saved] == pytest.approx([1, 1])
    follow(page, "Take it along")
    expect(page.locator("#command")).to_contain_text("--explain")
