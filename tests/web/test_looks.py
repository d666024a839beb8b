"""Every screen can be used by keyboard, with a screen reader, in the dark and on a phone."""

import re

from helpers import ROOT, USER_FILES
from playwright.sync_api import expect

NAMELESS = """() => [...document.querySelectorAll("input, select, textarea, button, a")]
    .filter(each => each.type !== "hidden" && !each.ariaLabel && !each.labels?.length)
    .filter(each => !(each.matches("a, button") && each.textContent.trim()))
    .map(each => each.outerHTML)"""
TWICE = """() => [...document.querySelectorAll("[id]")].map(each => each.id)
    .filter((id, place, all) => all.indexOf(id) !== place)"""
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
GROUND = "getComputedStyle(document.body).backgroundColor"
TOO_NEW = re.compile(
    r"light-dark\(|color-mix\(|oklch\(|@container|subgrid|popover|\.aria[A-Z]|\.toSorted\(|groupBy"
)


def test_the_pages_need_nothing_that_browsers_of_2022_lack():
    files = [
        f for f in (ROOT / "classeval_weka").rglob("*") if f.suffix in (".css", ".js", ".html")
    ]
    assert len(files) > 20
    assert [(f.name, word) for f in files for word in TOO_NEW.findall(f.read_text("utf-8"))] == []


def test_every_control_has_a_name_and_no_screen_is_wider_than_a_phone(server, visit, iris_run):
    refused = server.add_data("short.csv", (USER_FILES / "20-short-row.csv").read_bytes())
    labor = server.send("/data", bundled="labor")["address"]
    steps = ("kind=labels", "kind=condition", "kind=filter&scheme=AttributeSelection")
    screens = [
        *("/", "/learners", "/learners/new?scheme=Stacking", "/runs", "/check", "/thesis"),
        *(labor + tab for tab in ("", "/rows", "/plot", "/filters")),
        *(f"{labor}/steps/new?{asked}" for asked in steps),
        f"/data/{refused}",
        *(f"/new?activity={name}" for name in ("compare", "sweep", "attributes", "mdmf")),
        *(iris_run + tab for tab in ("", "/threshold", "/model", "/text", "/predict", "/along")),
    ]
    page = visit(viewport={"width": 360, "height": 740})
    for screen in screens:
        page.goto(screen)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        found = [page.evaluate(question) for question in (NAMELESS, TWICE, OVERFLOW)]
        assert found == [[], [], 0], screen


def test_a_result_is_reached_by_keyboard_alone(visit):
    page = visit("/new?data=weather&learners=1")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the page")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Tab", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_label("Command")).to_have_text("classeval evaluate weather -c NaiveBayes")
    page.locator("form:not([data-stale])#study").wait_for()
    expect(page.get_by_role("radio", name="NaiveBayes", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_contain_text("64.29 %")


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    page = visit(color_scheme="dark")
    assert page.evaluate(GROUND) == "rgb(14, 17, 22)"
    page.get_by_role("button", name="Light or dark").click()
    page.goto("/runs")
    assert page.evaluate(GROUND) == "rgb(243, 245, 248)"
