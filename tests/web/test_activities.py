"""Each activity, done by mouse. Its page has the numbers of the command that the page shows."""

import json
import shlex

import pytest
from driving import arrived, cells, download, follow, press, start, tick
from helpers import ROOT, cli
from playwright.sync_api import expect

import classeval_weka as cw

LOANS = ROOT / "docs" / "examples" / "loans.csv"


def agrees_with(page, command):
    """The page offers that command, and every cell of its first table is in what that prints."""
    first = arrived(page.locator("result-table").first)
    table = first.locator("tbody :is(th, td)").all_text_contents()
    follow(page, "Take it along")
    expect(page.locator("#command")).to_have_text(command)
    ran = cli(*shlex.split(command)[1:])
    printed, wanted = iter(ran.out.split()), " ".join(table).replace(")v", ") v").split()
    assert len(wanted) > 5
    assert [word for word in wanted if word not in printed] == [], ran.out


def test_a_file_and_one_click_give_the_command_lines_figures(visit, monkeypatch):
    page = visit()
    page.set_input_files("[type=file]", LOANS)
    press(page, "Evaluate")
    summary = cells(page, "Summary")
    monkeypatch.chdir(LOANS.parent)
    figures = cli("evaluate", "loans.csv", "-c", "J48", "--json").json
    assert summary[0][1] == f"{figures['correct']:g}"
    expect(page.locator(".headline")).to_contain_text(f"{100 * figures['accuracy']:.2f} %")
    expect(page.locator(".notice")).to_contain_text("'id' looks like a row number or ID")
    pictures = "[...document.querySelectorAll('.plots img')]"
    page.wait_for_load_state()
    assert page.evaluate(f"{pictures}.filter(image => image.naturalWidth).length") == 8
    agrees_with(page, "classeval evaluate loans.csv -c J48")
    kept = json.loads(download(page, "All figures").read_text())
    assert kept["per_class"] == figures["per_class"]


def test_a_comparison_on_two_data_sets_with_a_chosen_baseline(visit):
    page = visit("/new?data=iris")
    tick(page, "Compare", "weather", "NaiveBayes", "ZeroR")
    page.get_by_label("Baseline").select_option(label="ZeroR")
    page.get_by_role("textbox", name="Folds").fill("3")
    page.get_by_label("Repeats").fill("2")
    start(page)
    agrees_with(
        page, "classeval compare iris weather -c ZeroR -c J48 -c NaiveBayes --cv 3 --repeats 2"
    )


def test_a_sweep_of_an_option(visit):
    page = visit("/new?data=iris")
    tick(page, "Sweep", "IBk")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("at least one option")
    page.get_by_label("KNN", exact=True).fill("1:9:2")
    start(page)
    agrees_with(page, "classeval sweep iris -c IBk -p KNN=1:9:2")


def test_a_curve_under_noise(visit):
    page = visit("/new?data=iris")
    tick(page, "Curve", "Percentage split")
    page.get_by_role("combobox", name="Curve").select_option(label="Noise in the class")
    page.get_by_label("Points").fill("0,0.2,0.4")
    start(page)
    agrees_with(
        page, "classeval curve iris -c J48 --split 66 --kind class-noise --points 0,0.2,0.4"
    )


def test_a_new_evaluator_gets_its_search_and_the_explorers_text(visit):
    page = visit("/new?data=iris")
    tick(page, "Select attributes", "Use training set")
    page.get_by_role("combobox", name="Attribute evaluator").select_option("InfoGainAttributeEval")
    page.get_by_text("Options of Ranker").click()
    page.get_by_label("numToSelect").fill("3")
    start(page)
    follow(page, "Explorer's text")
    expect(page.locator("#buffer")).to_contain_text("Selected attributes: 3,4,1 : 3")
    follow(page, "Result")
    agrees_with(
        page,
        "classeval attributes iris --train --evaluator InfoGainAttributeEval "
        "--search 'Ranker -N 3'",
    )


def test_mdmfs_weights_rank_again_beside_the_decision_spaces(visit):
    page = visit(
        "/new?data=iris&activity=mdmf&learners=1&learners=3&square_size=0.1&radius_step=0.01"
    )
    start(page)
    page.get_by_role("spinbutton", name="a2").fill("0.688")
    found = cw.mdmf("iris", ["J48", "IBk"], square_size=0.1, radius_step=0.01).reweighted(a2=0.688)
    wanted = [f"{found.scores[place]:.3f}" for place in found.ranking]
    expect(page.locator(".ranking .score")).to_have_text(wanted)
    expect(page.locator(".spaces figcaption").first).to_have_text(f"Rank 1, MDMF {wanted[0]}")
    agrees_with(page, "classeval mdmf iris -c J48 -c IBk --square-size 0.1 --radius-step 0.01")


@pytest.mark.parametrize(
    ("form", "flags"),
    [
        ("mode=split&split=80&preserve_order=on", "--split 80 --preserve-order"),
        ("mode=train&cv=3", "--train"),
        ("mode=test&test=zoo", "--test zoo"),
        ("mode=holdout&repeats=3&seed=7", "--repeats 3 --seed 7 --holdout 66"),
        ("mode=loo", "--loo"),
        ("mode=bootstrap&bootstrap=20", "--bootstrap 20"),
        ("mode=group&group=legs&cv=3", "--cv 3 --group legs"),
        ("mode=time", "--time-ordered"),
        ("mode=time&time=legs", "--time legs"),
        ("measures=auc&measures=kappa&timeout=5", "--measure auc --measure kappa --timeout 5"),
        ("positive=bird&threshold=youden", "--positive bird --threshold youden"),
    ],
)
def test_each_option_is_the_flag_of_that_name(server, form, flags):
    page = server.client.get(f"/new?data=zoo&learners=1&{form}").text
    assert f">classeval evaluate zoo -c J48 {flags}</output>" in page


@pytest.mark.parametrize(
    "form",
    [
        {"activity": "importance", "cv": 2, "shuffles": 1},
        {"activity": "vc"},
        {"activity": "mdl"},
        {"activity": "sweep", "sample": 3},
    ],
    ids=lambda form: form["activity"],
)
def test_the_further_activities_keep_their_commands_figures(server, form):
    learners = "knn" if form["activity"] == "sweep" else "1"
    line = server.send("/new/preview", data="weather", learners=learners, **form)["line"]
    run = server.run(data="weather", learners=learners, **form)
    assert server.client.get(f"{run}/files/table.tex").text.count("&") > 3
    kept = server.client.get(f"{run}/files/figures.json").json()
    printed = cli(*shlex.split(line)[1:], "--json").json
    key = {"importance": "importance", "vc": "bounds", "mdl": "results", "sweep": "rows"}[
        form["activity"]
    ]
    assert kept[key] == printed[key]


def test_a_refusal_stays_on_the_form_and_marks_its_control(visit):
    page = visit("/new?data=weather")
    page.get_by_role("textbox", name="Folds").fill("ten")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_have_text("“Folds” must be a number, not 'ten'.")
    expect(page.get_by_role("textbox", name="Folds")).to_be_focused()
    expect(page.get_by_role("textbox", name="Folds")).to_have_attribute("aria-invalid", "true")
    page.get_by_role("textbox", name="Folds").fill("15")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("14")


def test_a_failed_fit_shows_its_cause(server, visit):
    failing = server.add_learner("J48 -R -N 30")
    page = visit(
        server.run(activity="compare", data="weather", learners=["8", failing], cv=2, repeats=1)
    )
    ((data, scheme, status, cause),) = cells(page, "Failures")
    assert (data, scheme, status) == ("weather", "J48 -R -N 30", "failed")
    assert "more folds than instances" in cause
    expect(page.get_by_role("button", name="Try the failed fits again")).to_be_visible()


def test_the_form_outlives_reload_and_back(visit):
    page = visit("/new?data=iris")
    tick(page, "Compare", "IBk")
    page.get_by_label("Seed").fill("42")
    expect(page.get_by_label("Command")).to_contain_text("--seed 42")
    page.reload()
    follow(page, "Thesis")
    page.go_back()
    expect(page.get_by_label("Seed")).to_have_value("42")
    expect(page.get_by_label("Command")).to_have_text(
        "classeval compare iris -c J48 -c IBk --seed 42"
    )
