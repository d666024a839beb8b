"""Clicks that come before the server has answered the last one all count, in their order."""

import pytest
from driving import arrived, cells
from playwright.sync_api import expect

ROWS = "\n".join(
    f"{n % 7}.5,{n % 5}.5,{n % 4}.5,{n % 6}.5,{'xyz'[n % 3]},{'ab'[n % 2]}" for n in range(30)
)


@pytest.fixture
def page(server, visit):
    number = server.add_data("quick.csv", f"p,q,r,s,kind,class\n{ROWS}\n".encode())
    opened = visit(f"/data/{number}")
    arrived(opened.get_by_role("button", name="Evaluate"))
    yield opened
    server.send(f"/data/{number}/delete")


def hold_first_change(page):
    """Keeps the first change from the server, until the function that is returned is called."""
    held = []
    page.route("**/column", lambda route: route.continue_() if held else held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()

    return release


def test_three_columns_are_dropped_in_turn(page):
    release = hold_first_change(page)
    for name in "pqr":
        page.get_by_role("button", name=f"Drop the column {name}").click()
    page.get_by_label("Learner", exact=True).select_option(label="IBk")
    release()
    expect(page.locator(".dropped button")).to_have_text([f"Bring back {name}" for name in "pqr"])
    expect(page.locator("#learner-control option:checked")).to_have_text("IBk")


def test_evaluate_waits_for_the_class_that_was_chosen_last(page):
    release = hold_first_change(page)
    for name in ("s", "kind"):
        page.get_by_label("Class, the column to predict").select_option(name)
    page.get_by_role("button", name="Evaluate").click()
    release()
    assert [row[0] for row in cells(page, "Confusion")] == ["x", "y", "z"]


def test_a_refused_change_is_shown_and_holds_the_run_back(page):
    release, address = hold_first_change(page), page.url
    page.get_by_role("button", name="Drop the column p").click()
    page.get_by_label("Type of kind").select_option("numeric")
    page.get_by_role("button", name="Evaluate").click()
    release()
    expect(page.locator(".dropped button")).to_have_text(["Bring back p"])
    expect(page.locator(".attribute .problem:not(:empty)")).to_contain_text("kind")
    assert page.url == address
