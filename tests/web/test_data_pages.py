"""Data comes in, is looked at, and is read another way."""

import gzip
import io
import re
import zipfile

import numpy as np
import pytest
from driving import cells, follow, press, settle
from helpers import FIXTURES, ROOT, USER_FILES
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>&amp;"


def drop(page, name, text):
    """Drops a file on the page, as from the desktop."""
    page.evaluate(
        """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [name, text],
    )
    settle(page)


def test_a_warning_has_a_button_that_heeds_it(visit):
    page = visit()
    rows = "".join(f"{n},{n % 3},{n % 5},{n % 7},{'ab'[n // 20]}\n" for n in range(40))
    header = "".join(f"@attribute {name} numeric\n" for name in ("id", "x", "y", "z"))
    drop(page, "leaky.arff", f"@relation leaky\n{header}@attribute c {{a,b}}\n@data\n{rows}")
    expect(page.locator(".warning")).to_contain_text("looks like a row number or ID")
    page.locator(".warning").get_by_role("button", name=re.compile("^Drop ")).click()
    expect(page.locator(".attribute")).to_have_count(4)
    expect(page.locator(".warning")).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Bring back").click()
    expect(page.locator(".attribute")).to_have_count(5)


def test_the_id_of_a_table_is_marked_and_a_button_makes_it_an_input(visit):
    page = visit()
    drop(page, "leaky.csv", (USER_FILES / "08-leaky-id.csv").read_text())
    expect(page.locator(".attribute h3").first).to_have_text("id ID")
    page.get_by_role("button", name="Read id as numbers").click()
    expect(page.locator(".attribute h3").first).to_have_text("id")


def test_the_class_and_a_type_change_and_reach_the_run(server, visit):
    rows = "".join(f"{n % 3},{n * 7 % 11}.5,{'ab'[n % 2]}\n" for n in range(30))
    page = visit("/data/" + server.add_data("graded.csv", f"grade,size,kind\n{rows}"))
    page.get_by_label("Type of grade").select_option("Nominal")
    expect(page.locator(".attribute").first).to_contain_text("0, 1, 2")
    page.get_by_label("Class, the column").select_option("grade")
    expect(page.get_by_role("list", name="Classes")).to_have_text("0 101 102 10")
    bars = page.get_by_role("img", name="kind by class").locator("rect")
    expect(bars).to_have_text([f"{kind}: 5 × {grade}" for kind in "ab" for grade in range(3)])
    page.get_by_label("Type of kind").select_option("Numeric")
    expect(page.locator(".problem:not(:empty)")).to_contain_text("'a'")
    expect(page.get_by_label("Type of kind")).to_have_value("nominal")
    follow(page, "Other tests, and more")
    command = "classeval evaluate graded.csv -c J48 --class grade --nominal grade"
    expect(page.get_by_label("Command")).to_have_text(command)


def test_the_way_out_of_a_refusal_is_a_control(visit):
    page = visit()
    page.set_input_files("[type=file]", USER_FILES / "23-csv-named-arff.arff")
    settle(page)
    expect(page.locator(".refusal")).to_contain_text("This file was not read. 23-csv-named-arff")
    assert "--" not in page.inner_text(".refusal")
    first_line = (USER_FILES / "23-csv-named-arff.arff").read_text().splitlines()[0]
    expect(page.locator("#first-lines")).to_contain_text(first_line)
    press(page, "Format: CSV")
    expect(page.locator(".heading")).to_contain_text("40 rows")
    page.goto("/")
    page.set_input_files("[type=file]", USER_FILES / "20-short-row.csv")
    press(page, "Set “Separator”")
    expect(page.get_by_label("Separator")).to_be_focused()
    expect(page.locator("#first-lines mark")).to_have_count(1)


def test_a_stray_cell_is_shown_on_its_line_and_its_first_remedy_keeps_the_numbers(visit):
    lines = [f"{n * 7 % 41}.25;{'ab'[n % 2]}" for n in range(40)]
    lines[30] = "12,5;a"
    page = visit()
    drop(page, "sizes.csv", "\n".join(["size;kind", *lines]))
    expect(page.locator("#first-lines div:has(mark)")).to_have_text("3212,5;a")
    expect(page.locator(".refusal .primary")).to_have_text("Treat 12,5 as missing")
    page.locator(".refusal .primary").click()
    expect(page.get_by_label("Type of size")).to_have_value("numeric")
    page.get_by_text("How the file is read").click()
    expect(page.get_by_label("Missing values")).to_have_value("12,5")
    press(page, "Read it again")
    expect(page.locator(".heading")).to_contain_text("1 missing value")


def test_a_zip_of_text_folders_is_data(server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for n in range(24):
            label = ("fine", "poor")[n % 2]
            archive.writestr(f"reviews/{label}/{n}.txt", f"a {label} film, the {n}th that I saw")
    data = server.add_data("reviews.zip", packed.getvalue())
    assert "poor/13.txt" in server.client.get(f"/data/{data}/rows").text
    assert "Text has no axis" in server.client.get(f"/data/{data}/plot").text
    words = {"kind": "filter", "scheme": "StringToWordVector", "pick:attributeIndices:all": "on"}
    assert "address" in server.send(f"/data/{data}/steps/new", **words)
    assert "Inside the folds" in server.client.get(f"/data/{data}").text
    run = server.run(activity="evaluate", data=data, learners="1", cv=2)
    assert "100.00 %" in server.client.get(run).text


@pytest.mark.parametrize(
    ("names", "shape"),
    [
        (["reported/toy.names", "reported/toy.data"], "40 rows"),
        (["user-files/12-sparse.arff"], "40 rows"),
        (["user-files/15-date.arff"], "40 rows"),
        (["user-files/11-empty-column.csv"], "40 rows"),
        (["reported/sparse_scale"], "40 rows"),
        (["data/cpu.arff"], "209 rows, 6 attributes, a numeric class"),
    ],
)
def test_other_formats_have_their_page(server, names, shape):
    files = [("files", (name, (FIXTURES / name).read_bytes())) for name in names]
    assert shape in server.client.get(server.send("/data", files=files)["address"]).text


def test_a_thousand_columns_come_a_page_at_a_time(server, visit):
    values = np.random.default_rng(1).integers(0, 50, (20, 1000))
    lines = [",".join(f"g{n}" for n in range(1000)), *(",".join(map(str, row)) for row in values)]
    page = visit(
        "/data/" + server.add_data("wide.csv.gz", gzip.compress("\n".join(lines).encode()))
    )
    follow(page, "Next")
    expect(page.locator(".attribute h3").first).to_have_text("g24")
    page.get_by_role("searchbox").fill("G777")
    page.keyboard.press("Enter")
    expect(page.locator(".attribute h3")).to_have_text(["g777"])
    follow(page, "Rows")
    follow(page, "Later columns")
    assert [row[1] for row in cells(page, "Rows")] == [*map(str, values[:, 40])]


def test_two_files_of_one_name_stay_apart_in_a_run(server):
    keys = [
        server.add_data("d.arff", (ROOT / "data" / f"{n}.arff").read_bytes())
        for n in ("iris", "zoo")
    ]
    run = server.run(activity="compare", data=keys, learners="8", cv=2, repeats=1)
    scores = server.client.get(f"{run}/files/figures.json").json()["scores"]
    assert [round(score["mean"], 2) for score in scores] == [0.33, 0.41]


def test_names_and_labels_stay_text_and_a_run_outlives_its_data(visit):
    page = visit()
    rows = "".join(f"{n % 7}.5,{HOSTILE if n % 7 < 3 else 'other'}\n" for n in range(28))
    drop(page, f"{HOSTILE}.csv", f"{HOSTILE},class\n{rows}")
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    expect(page.locator(".attribute h3").first).to_have_text(HOSTILE)
    data = page.url
    press(page, "Evaluate")
    assert cells(page, "Confusion matrix")[0] == [HOSTILE, "12", "0"]
    run = page.url
    press(page, "Rename")
    page.get_by_label("New name").fill(f'"{HOSTILE}')
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(f'"{HOSTILE}')

    page.goto(data)
    page.get_by_role("button", name="Delete").first.click()
    press(page, "Delete for good")
    page.get_by_role("link", name=f'"{HOSTILE}').click()
    follow(page, "12")
    expect(page.locator(".cell h2")).to_have_text(f"12 rows of {HOSTILE}, called {HOSTILE}")
    follow(page, "Threshold")
    expect(page.get_by_label("Positive class")).to_contain_text(HOSTILE)
    assert page.locator("main img").count() == 0
    page.get_by_role("button", name="Delete").first.click()
    press(page, "Delete for good")
    page.wait_for_url("**/runs")
    assert [page.request.get(gone).status for gone in (data, run)] == [404, 404]
