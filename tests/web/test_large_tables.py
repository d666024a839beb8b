"""A large table can be taken in at once."""

from driving import cells
from playwright.sync_api import expect

FITS = "part => [part.scrollWidth <= part.clientWidth, part.scrollHeight <= part.clientHeight]"


def test_a_matrix_of_19_labels_fits_a_laptops_screen(server, visit):
    run = server.run(activity="evaluate", data="soybean", learners="2", cv=2)
    page = visit(run, viewport={"width": 1280, "height": 720})
    assert len(cells(page, "Confusion")) == 19
    assert page.get_by_role("region", name="Confusion").evaluate(FITS) == [True, True]


def test_table_4_6_is_laid_out_as_it_was_published(server, visit):
    run = server.send("/thesis", table="4.6")["address"]
    server.text_once(run, "Take it along")
    page = visit(run, viewport={"width": 1280, "height": 720})
    grid = page.get_by_role("region", name="at a glance").first
    assert cells(page, "Table 4.6")[1][:5] == [
        "SVM/contact-lenses",
        "0.64",
        "0.640✓",
        "0.79",
        "0.792✓",
    ]
    assert grid.evaluate(FITS) == [True, True]
    counts = [grid.locator(f"td.{verdict}").count() for verdict in ("exact", "close", "differs")]
    expect(page.locator(".conclusion")).to_contain_text(
        "{} exact, {} close, {} differ".format(*counts)
    )
