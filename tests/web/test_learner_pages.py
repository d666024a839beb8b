"""The catalogue, and the form that is made from WEKA's descriptions."""

from pathlib import Path

import pytest
from driving import cells, follow, press, start
from helpers import cli
from playwright.sync_api import expect

import classeval_weka as cw
from classeval_weka import web
from classeval_weka.bridge.guard.admission import guarded
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.display.writers.pages import engine
from classeval_weka.errors import SchemeError
from classeval_weka.questions.schemes.question import describe_scheme
from classeval_weka.web.tasks.scheme_forms import part_of, read_part, read_scheme


def choose(page, name, option):
    """Picks in a list after which the form is made anew."""
    page.get_by_role("combobox", name=name, exact=True).select_option(label=option)
    page.locator("form:not([data-stale])#learner").wait_for()


def line(page):
    return page.get_by_role("status", name="Scheme")


def in_full(scheme):
    return describe_scheme(scheme, kind="classifier").scheme


def test_the_line_that_is_copied_gives_our_result_in_weka(visit):
    page = visit("/learners/new?scheme=IBk", permissions=["clipboard-read", "clipboard-write"])
    choose(page, "Add a step", "PrincipalComponents")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("weka.classifiers.meta.FilteredClassifier -F ")
    ours = cli("evaluate", "iris", "-c", "IBk", "--step", "PrincipalComponents", "--json").json
    assert copied == ours["scheme"]
    assert cw.evaluate("iris", copied).to_dict()["confusion"] == ours["confusion"]
    assert cw.evaluate("iris", "IBk").to_dict()["confusion"] != ours["confusion"]


def test_tuning_that_no_flag_says_is_shown_as_a_study_file_has_it(server):
    form = server.learner_form("IBk") | {"tuned:scheme/KNN": "on", "tune:scheme/KNN": "1,3"}
    assert server.send("/learners/new/preview", **form, inner_cv=3)["line"] == (
        'learners = [{ scheme = "IBk", tune = { KNN = "1,3" }, inner_cv = 3 }]'
    )


def test_the_catalogue_is_searched_and_says_what_cannot_run(visit):
    page = visit("/learners?data=iris")
    page.get_by_role("searchbox").fill("linear REGRESSION")
    found = page.locator(".tile:visible")
    expect(found.filter(has_text="J48")).to_have_count(0)
    refused = found.filter(has=page.get_by_role("link", name="LinearRegression", exact=True))
    expect(refused).to_contain_text("Not for iris: Cannot handle multi-valued nominal class!")
    page.get_by_role("searchbox").fill("ripper")
    follow(page, "JRip")
    expect(page.get_by_role("heading", name="A new learner")).to_be_visible()
    expect(line(page)).to_have_text(in_full("JRip"))


def test_a_nested_kernel_a_step_and_tuning_run_as_on_the_command_line(visit):
    page = visit("/learners/new?scheme=SMO")
    choose(page, "kernel", "RBFKernel")
    page.get_by_label("gamma", exact=True).fill("0.5")
    page.get_by_label("Tune c", exact=True).check()
    page.get_by_label("Values of c to try").fill("0.1,10")
    page.get_by_label("Name").fill("My SVM")
    choose(page, "Add a step", "Standardize")
    page.reload()
    expect(line(page)).to_have_text("-c 'SMO -K \"RBFKernel -G 0.5\" c=0.1,10' --step Standardize")
    expect(page.get_by_text("No line of WEKA's tunes in this way.")).to_be_visible()
    press(page, "Save and run")
    page.locator("#data-iris").check()
    page.locator("form:not([data-stale])#study").wait_for()
    start(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("My SVM on iris")
    scheme = 'SMO -K "RBFKernel -G 0.5" c=0.1,10'
    figures = cli("evaluate", "iris", "-c", scheme, "--step", "Standardize", "--json").json
    matrix = [[float(count) for count in row[1:]] for row in cells(page, "Confusion")]
    assert matrix == figures["confusion"]
    expect(page.locator(".setting")).to_contain_text(figures["scheme"])


def test_a_pasted_scheme_fills_the_form_and_its_list_can_change(visit):
    page = visit("/learners")
    page.get_by_label("Paste a scheme").fill("J84")
    press(page, "Open it")
    expect(page.get_by_role("alert").filter(has_text="Did you mean J48")).to_be_visible()
    page.get_by_label("Paste a scheme").fill(
        'weka.classifiers.meta.Vote -S 1 -B "weka.classifiers.trees.J48 -C 0.25 -M 7" '
        '-B "weka.classifiers.rules.ZeroR " -R MAJ'
    )
    press(page, "Open it")
    expect(page.get_by_label("combinationRule", exact=True)).to_have_value("Majority Voting")
    choose(page, "Add to classifiers", "OneR")
    press(page, "Remove classifiers 2")
    expect(line(page)).to_have_text(in_full('Vote -B "J48 -M 7" -B OneR -R MAJ'))
    press(page, "Save")
    saved = page.locator(".rows li:target")
    expect(saved).to_contain_text('Vote -B "J48 -M 7" -B OneR -R MAJ')
    saved.get_by_role("button", name="Delete").first.click()
    saved.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".rows li", has_text="Vote")).to_have_count(0)


def test_entries_stay_removed_when_saved_before_the_form_is_made_anew(visit):
    page = visit('/learners/new?scheme=Vote -B ZeroR -B OneR -B "J48 -M 9"')
    held = []
    page.route("**/learners/new?*", lambda route: held.append(route))
    press(page, "Remove classifiers 1")
    press(page, "Remove classifiers 2")
    expect(line(page)).to_have_text(in_full('Vote -B "J48 -M 9"'))
    press(page, "Save")
    saved = page.locator(".rows li:target")
    expect(saved.get_by_role("link").first).to_have_text('Vote -B "J48 -M 9"')
    assert held
    saved.get_by_role("button", name="Delete").first.click()
    saved.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".rows li", has_text="Vote")).to_have_count(0)


def test_a_bad_value_is_marked_as_it_is_typed(visit):
    page = visit("/learners/new?scheme=J48")
    box = page.get_by_label("minNumObj", exact=True)
    box.fill("many")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text("many")
    box.fill("5")
    page.get_by_label("unpruned", exact=True).check()
    expect(line(page)).to_have_text(in_full("J48 -U -M 5"))
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_cost_matrix_and_our_own_learner_have_their_forms(server):
    listed = server.client.get("/learners/catalogue").text
    assert listed.count("For the command line only") == 1
    assert "scheme=MeasureBased" in listed
    costs = {"scheme": "J48", "scheme:class": "weka.classifiers.meta.CostSensitiveClassifier"}
    assert "-cost-matrix" in server.send("/learners/new/preview", **costs)["line"]
    number = server.add_learner("MeasureBased", **{"scheme/a2": "0.5"})
    assert "MeasureBased a2=0.5" in server.client.get(f"/learners/{number}").text


def test_a_learner_is_renamed_in_place(server):
    number = server.add_learner("OneR -B 3")
    server.send(f"/learners/{number}", **server.learner_form("OneR -B 3"), name="One rule")
    form = server.client.get(f"/new?data=iris&learners={number}").text
    assert "-c &#39;One rule: OneR -B 3&#39;" in form


SENT = """forms => forms.map(form => Object.fromEntries(
    [...new FormData(form)].map(([name, text]) => [name, text.replace(/\\r?\\n/g, "\\r\\n")])))"""


def sent_untouched(browser, parts):
    """What a browser sends of each scheme's form, if nothing in it is changed."""
    draw = engine(Path(web.__file__).parent / "templates").get_template("scheme.html").module
    with browser.new_page() as page:
        page.set_content("".join(f"<form hidden>{draw.nested(p, {})}</form>" for p in parts))
        return page.locator("form").evaluate_all(SENT)


@pytest.mark.parametrize("kind", ["classifier", "filter", "evaluator", "search"])
def test_an_untouched_form_gives_its_scheme_back(browser, kind):
    parts, refused = [], []
    with guarded():
        for entry in cw.schemes(kind=kind):
            try:
                parts.append(part_of(entry.class_name, kind, "scheme", "Scheme"))
            except SchemeError:
                refused.append(entry.name)
        saved = [read_scheme(form, "scheme", kind) for form in sent_untouched(browser, parts)]
        again = [describe_scheme(scheme, kind=kind).scheme for scheme in saved]
    assert again == [part.described.scheme for part in parts]
    assert set(refused) <= {"SerializedClassifier", "FixedDictionaryStringToWordVector"}


def test_delimiters_show_their_line_breaks_and_keep_them_when_one_is_added(browser):
    part = part_of("NaiveBayesMultinomialText", "classifier", "scheme", "Scheme")
    (form,) = sent_untouched(browser, [part])
    assert form["scheme/tokenizer/delimiters"].startswith(r" \r\n\t.,")
    form["scheme/tokenizer/delimiters"] += "#"
    changed = Scheme.parse(read_part(form, "scheme", "classifier").scheme)
    assert changed.part("tokenizer").get("delimiters") == " \r\n\t.,;:'\"()?!#"
