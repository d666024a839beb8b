"""Forms show what a run will use, and results say what to do next in the page's own words."""

import zipfile

from driving import arrived, cells, download, follow, press, start, tick
from helpers import FIXTURES, cli
from playwright.sync_api import expect

REVIEWS = FIXTURES / "faults" / "reviews.arff"


def test_an_incremental_curve_offers_only_repeats_and_a_seed(visit):
    page = visit("/new?activity=curve&data=weather&learners=3&cv=5")
    page.get_by_label("Curve", exact=True).select_option("incremental")
    options = page.get_by_role("group", name="Test options")
    expect(options.get_by_role("radio")).to_have_count(1)
    expect(options.get_by_role("textbox")).to_have_count(2)
    expect(options.get_by_label("Repeats")).to_have_attribute("placeholder", "10")
    options.get_by_label("Repeats").fill("2")
    start(page)
    expect(page.locator(".setting")).to_contain_text("2 x test-then-train")


def test_the_threshold_of_plain_smo_names_the_option_for_probabilities(server, visit, iris_run):
    run = server.run(activity="evaluate", data="weather", learners="5", cv=2)
    expect(visit(f"{run}/threshold").locator(".notice")).to_contain_text("SMO -M")
    assert "no probabilities" not in server.client.get(f"{iris_run}/threshold").text


def test_no_two_learners_get_one_name(server, visit):
    number = server.add_learner("DecisionStump", name="Stump")
    page = visit("/learners/new?scheme=OneR")
    page.get_by_label("Name", exact=True).fill("stump")
    press(page, "Save")
    expect(page.locator(".problem")).to_contain_text("Another learner is called stump")
    for target, button, title in (
        (number, "Save", "Stump"),
        (number, "Save as a copy", "Stump (2)"),
        (1, "Save as a copy", "J48 (2)"),
    ):
        page.goto(f"/learners/{target}")
        press(page, button)
        saved = arrived(page.locator(":target"))
        expect(saved.get_by_role("link", name=title, exact=True)).to_be_visible()
        if title != "Stump":
            server.send(f"/learners/{page.url.rpartition('-')[2]}/delete")
    server.send(f"/learners/{number}/delete")


def test_sgdtext_takes_the_flag_that_its_help_lists(server):
    pasted = [
        server.send("/learners/paste", pasted=f"SGDText {flag}")
        for flag in ("-outputProbs", "-output-probs")
    ]
    assert pasted[0] == pasted[1]
    assert "output-probs" in pasted[0]["address"]


def test_text_gets_its_words_and_the_papers_folder_reruns_it(server, visit, tmp_path):
    data = server.add_data(REVIEWS.name, REVIEWS.read_bytes())
    page = visit(f"/new?data={data}&cv=2")
    assert "string attributes" not in page.content()
    tick(page, "NaiveBayes")
    start(page)
    expect(page.locator(".notice").first).to_contain_text("give it to “Steps”")
    correct = float(cells(page, "Summary")[0][1])
    follow(page, "Take it along")
    zipfile.ZipFile(download(page, "Paper folder")).extractall(tmp_path)
    again = cli("run", tmp_path / "study.toml", "--json").json
    assert again["evaluations"][0]["correct"] == correct
    server.send(f"/data/{data}/delete")
