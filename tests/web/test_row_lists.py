"""A list of rows is sorted as a whole, and can be downloaded."""

import csv

from driving import cells, download, follow, press
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from classeval_weka.web.row_lists import Order, row_page

TABLE = "name,size,class\n" + "".join(
    f"=n{n},{n * 37 % 120 + 0.5},{'ab'[n % 4 == 0]}\n" for n in range(120)
)


@given(st.lists(st.none() | st.integers(-99, 999), min_size=1, max_size=120), st.booleans())
def test_the_pages_together_are_in_order_with_the_gaps_last(values, is_falling):
    pages = (row_page("", {"x": values}, (), Order("x", is_falling, n)) for n in (1, 2, 3))
    known = sorted((value for value in values if value is not None), reverse=is_falling)
    expected = [*map(str, known), *"?" * values.count(None)]
    assert [cell for page in pages for (cell,) in page.table.rows] == expected


def test_a_cells_rows_sort_over_all_pages_and_download_in_that_order(server, visit):
    data = server.add_data("sized.csv", TABLE.encode())
    page = visit(server.run(activity="evaluate", data=data, learners="8", cv=2))
    page.locator("td [data-cell]").filter(has_text="90").click()
    for order in ("ascending", "descending"):
        page.locator(".cell thead").get_by_role("link", name="size").click()
        expect(page.locator(f".cell [aria-sort={order}]")).to_have_text("size")
    sizes = sorted((n * 37 % 120 + 0.5 for n in range(120) if n % 4), reverse=True)
    shown = cells(page, "90 rows")
    follow(page, "Next")
    expect(page.locator(".pager")).to_contain_text("Page 2 of 2")
    assert [float(row[-1]) for row in shown + cells(page, "90 rows")] == sizes
    with download(page, "Download these rows").open() as file:
        saved = list(csv.DictReader(file))
    assert [float(row["size"]) for row in saved] == sizes
    assert saved[0]["name"].startswith("'=n")


def test_predictions_keep_their_ids_and_sort_over_all_rows(server, visit, tmp_path):
    data = server.add_data("named.csv", TABLE.encode())
    page = visit(server.run(activity="evaluate", data=data, learners="4", cv=2) + "/predict")
    new = "".join(f"{n:03},{n},unknown\n" for n in range(70))
    (tmp_path / "new.csv").write_text(f"name,size,class\n{new}")
    page.set_input_files("[type=file]", tmp_path / "new.csv")
    press(page, "Predict")
    assert [row[:2] for row in cells(page, "70 predictions")[:2]] == [["1", "000"], ["2", "001"]]
    for order in ("ascending", "descending"):
        follow(page, "name")
        expect(page.locator(f"[aria-sort={order}]")).to_have_text("name")
    assert cells(page, "70 predictions")[0][:2] == ["70", "069"]
    follow(page, "70")
    expect(page.locator("#reasons")).to_contain_text("Why row 70")
