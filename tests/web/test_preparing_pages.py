"""Data is prepared and looked at with the mouse, and its runs can be repeated elsewhere."""

import csv
import html
import io
import re
import shlex

import numpy as np
import pytest
from driving import cells, download, follow, press, settle
from helpers import FIXTURES, cli
from playwright.sync_api import expect

import classeval_weka as cw

pytestmark = pytest.mark.filterwarnings("ignore::classeval_weka.Note")
DIABETES = FIXTURES / "data" / "diabetes.arff"
PLACE = "(view, row) => view.placeOf(row)"


@pytest.fixture
def diabetes(server):
    return server.add_data("diabetes.arff", DIABETES.read_bytes())


def add_step(server, data, **fields):
    answer = server.send(f"/data/{data}/steps/new", **fields)
    assert "address" in answer, answer


def steps(page):
    return page.get_by_role("list", name="Steps").get_by_role("link")


def click_point(page, row):
    x, y = page.locator("scatter-view[data-drawn]").evaluate(PLACE, row)
    page.locator(".stage").click(position={"x": x, "y": y})


def test_the_first_lab_with_the_mouse_alone(visit, diabetes, monkeypatch):
    page = visit(f"/data/{diabetes}")
    follow(page, "insu")
    expect(page.locator("#chosen .statistics dd")).to_have_text(
        ["0", "846", "79.799", "115.244", "186", "0"]
    )
    press(page, "Mark 0 as missing (374 rows)")
    steps(page).click()
    for name in ("plas", "pres", "skin", "mass"):
        page.get_by_role("checkbox", name=name).check()
    expect(page.locator(".changes")).to_contain_text("makes 652 values missing")
    expect(page.get_by_role("group", name="skin").locator(".gaps")).to_have_text("227")
    press(page, "Apply")
    follow(page, "Fill in")
    press(page, "Apply")
    follow(page, "Discretise")
    page.get_by_label("Bins are cut by").select_option("By the class (MDL)")
    expect(page.locator(".outcome")).to_contain_text("Inside the folds")
    press(page, "Apply")
    expect(page.locator(".steps .inside")).to_have_count(1)
    press(page, "Save")
    assert cw.load(download(page, "Save as ARFF")).attributes[1].type == "nominal"
    press(page, "Close")
    page.get_by_label("Learner").select_option("NaiveBayes")
    press(page, "Evaluate")
    title = "NaiveBayes on diabetes after NumericCleaner, ReplaceMissingValues and Discretize"
    expect(page.get_by_role("heading", level=1)).to_have_text(title)

    cleaning = ["NumericCleaner -min 1e-7 -min-default NaN -R 2-6", "ReplaceMissingValues"]
    inside = cw.evaluate(
        DIABETES, "NaiveBayes", filters=cleaning, steps=["supervised.attribute.Discretize"]
    )
    expect(page.locator(".headline")).to_contain_text(f"{100 * inside.accuracy:.2f} %")
    expect(page.locator(".terms")).to_contain_text("with Discretize inside the folds")
    expect(page.locator(".pair")).to_contain_text("counts are the Explorer's, and not those with")
    follow(page, "Take it along")
    monkeypatch.chdir(DIABETES.parent)
    repeated = cli(*shlex.split(page.inner_text("#command"))[1:], "--json").json
    assert repeated["inside_folds"]["accuracy"] == inside.accuracy

    follow(page, "Wrong rows")
    page.locator("scatter-view[data-drawn]").wait_for()
    page.get_by_label("Across", exact=True).select_option("pedi")
    page.locator("scatter-view[data-drawn$='against pedi']").wait_for()
    wrong = inside.rows(errors=True)
    expect(page.locator("[data-status]")).to_have_text(f"768 rows, {len(wrong)} wrong.")
    outlier = max(wrong.positions.tolist(), key=inside.data.column(6).__getitem__)
    click_point(page, outlier)
    expect(page.locator("[data-row]")).to_contain_text(f"Row {outlier + 1}Wrongly called")


def test_a_filter_is_found_set_by_name_moved_undone_and_redone(visit, diabetes):
    page = visit(f"/data/{diabetes}")
    follow(page, "Any WEKA filter…")
    page.get_by_role("searchbox").fill("numerictonom")
    page.locator(".tile:visible a").click()
    page.get_by_role("checkbox", name="age").check()
    expect(page.get_by_label("All attributes")).not_to_be_checked()
    expect(page.locator("#filter-line")).to_have_text("NumericToNominal -R 8")
    press(page, "Apply")
    press(page, "Drop the column preg")
    press(page, "Move step 2 up")
    expect(steps(page)).to_have_text(["Remove preg", "NumericToNominal: age"])
    expect(page.locator(".attribute").nth(6)).to_contain_text("Nominal")
    press(page, "Remove step 1")
    expect(page.locator(".attribute")).to_have_count(9)
    for button, count in (("Undo", 2), ("Undo", 2), ("Undo", 1), ("Undo", 0), ("Redo", 1)):
        press(page, button)
        expect(steps(page)).to_have_count(count)
    page.reload()
    press(page, "Redo")
    expect(steps(page)).to_have_text(["NumericToNominal: age", "Remove preg"])


def test_rows_are_chosen_in_the_table_and_in_the_plot(server, visit, diabetes):
    insulin = cw.load(DIABETES).column(4)
    highest = (np.argsort(-insulin)[:4] + 1).tolist()
    page = visit(f"/data/{diabetes}/rows")
    for way in ("ascending", "descending"):
        follow(page, "Sort by insu")
        page.locator(f"[aria-sort={way}]").wait_for()
    assert [int(row[0]) for row in cells(page, "Rows")[:4]] == highest
    for number in highest[:2]:
        page.get_by_label(str(number), exact=True).check()
    press(page, "Remove the ticked rows")
    assert [int(row[0]) for row in cells(page, "Rows")[:2]] == highest[2:]

    page.goto(f"/data/{diabetes}/plot?x=plas&y=insu&jitter=0")
    page.get_by_role("button", name="age against insu").click()
    view = page.locator("scatter-view[data-drawn='age against insu']")
    view.scroll_into_view_if_needed()
    place = highest[2] - 1 - sum(number < highest[2] for number in highest[:2])
    click_point(page, place)
    expect(page.locator("[data-row] h3")).to_have_text(f"Row {highest[2]}")
    box, (x, _) = page.locator(".stage").bounding_box(), view.evaluate(PLACE, place)
    page.mouse.move(box["x"] + x - 8, box["y"] + 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] - 2)
    page.mouse.up()
    press(page, "Remove this row")
    settle(page)
    saved = csv.DictReader(io.StringIO(server.client.get(f"/data/{diabetes}/saved.csv").text))
    assert sorted(float(row["insu"]) for row in saved) == sorted(insulin)[:-3]
    expect(page.get_by_label("Across")).to_have_value("insu")


def table(count, start=0):
    rows = (
        f"{n + 1:05},{(n % 10) * (n % 7 > 0)},{n * 3 % 11}.5,{int(n % 10 > 4)}\n"
        for n in range(start, start + count)
    )
    return "id,level,noise,sick\n" + "".join(rows)


def test_a_test_set_and_new_rows_come_raw_and_the_steps_outlive_their_data(server, write):
    data, test = server.add_data("train.csv", table(80)), server.add_data("t.csv", table(30, 100))
    add_step(server, data, kind="missing", columns="level", value="0")
    add_step(server, data, kind="discretise", columns="level", method="class")
    add_step(server, data, kind="condition", columns="noise", test=">", value="9")
    assert server.client.get(f"/data/{data}/saved.csv").text.split()[2].startswith("00002,")
    run = server.run(activity="evaluate", data=data, learners="1", mode="test", test=test)
    filters = ["Remove -R 1", "NumericCleaner -min 0.1 -min-default NaN -R 1"]
    filters += ["SubsetByExpression -E ATT2<9", "supervised.attribute.Discretize -R 1"]
    raw = write("raw.csv", table(30, 100))
    expected = cw.evaluate(
        write("train.csv", table(80)), "J48", test=raw, filters=filters, nominal=["sick"]
    )
    predicted = expected.rows().columns["predicted"]
    assert len(predicted) == 30

    def predictions(address):
        text = server.client.get(f"{address}/files/predictions.csv").text
        return [row["predicted"] for row in csv.DictReader(io.StringIO(text))]

    assert predictions(run) == predicted
    new = server.send(f"{run}/predict", files={"files": ("new.csv", raw.read_bytes())})["address"]
    server.text_once(new, "Take it along")
    assert predictions(new) == predicted

    def command(path):
        return html.unescape(re.search("classeval evaluate .*", server.client.get(path).text)[0])

    before = command(f"/new?activity=evaluate&data={data}&learners=1")
    server.send(f"/data/{data}/delete")
    server.send(f"{run}/bring-back")
    assert command(f"/new?activity=evaluate&data={data}&learners=1") == before
    add_step(server, test, kind="selection", rows="1-9")
    refused = server.send(
        "/new", activity="evaluate", data=data, learners=1, mode="test", test=test
    )
    assert "its own would be ignored" in refused["problem"]


def test_chosen_rows_do_not_become_other_rows_by_another_reading(server):
    data = server.add_data("chosen.csv", table(30))
    add_step(server, data, kind="selection", rows="3")
    refused = server.send(f"/data/{data}/reading", skip_rows="2", header="false")
    assert "could be those of other rows" in refused["problem"]
    assert "address" in server.send(f"/data/{data}/reading", missing="0.5")
    assert "00003," not in server.client.get(f"/data/{data}/saved.csv").text


def test_an_id_stays_in_sight_behind_a_step(server, visit):
    data = server.add_data("visits.csv", (FIXTURES / "faults" / "visits.csv").read_bytes())
    add_step(server, data, kind="fill")
    run = server.run(activity="evaluate", data=data, learners="2", mode="group", group="patient_id")
    assert ",fold,patient_id,a," in server.client.get(f"{run}/rows.csv?actual=0&predicted=1").text
    page = visit(f"/new?data={data}&mode=group")
    expect(page.get_by_label("Group by")).to_contain_text("patient_id")
    page.goto(f"/data/{data}")
    expect(page.locator(".attribute").first).to_contain_text("patient_id Group")
    press(page, "Read patient_id as labels")
    expect(page.locator(".attribute").first).to_contain_text("80 distinct")


def test_a_step_that_names_a_file_is_refused(server, diabetes, tmp_path):
    scheme = f"StringToWordVector -dictionary {tmp_path / 'words.txt'}"
    answer = server.send(f"/data/{diabetes}/steps/new", kind="filter", scheme=scheme)
    assert "command line" in answer["problem"]
    assert not any(tmp_path.iterdir())
