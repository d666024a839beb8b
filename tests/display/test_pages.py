"""The page code that reports and the workbench share, in a real browser."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import EXPLORER, cli, opened

import classeval_weka as cw
from classeval_weka.display.document import Document, Panel, Preformatted, Table
from classeval_weka.display.writers import pages
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.display.writers.terminal import terminal_text
from classeval_weka.questions.answers import documents_of

COARSE = {"square_size": 0.1, "radius_step": 0.01}
LISTING = "\nroot\n|   <b>a</b>  <= 1\n\tleaf"


def line(label, ax):
    ax.plot([0, 1], [0, 1])
    ax.set_title(label)
    return ax


@pytest.fixture(scope="module")
def study():
    return cw.mdmf("iris", ["J48", "IBk", "J48 -C 0.26"], **COARSE)


@pytest.fixture(scope="module")
def weighing(study, tmp_path_factory):
    path = tmp_path_factory.mktemp("weighing") / "r.html"
    cw.write_report(study, path)
    return path


@pytest.fixture(scope="module")
def sample():
    rows = [[f"row {n}", *[str(n * 7 % 90)] * 12] for n in range(90)] + [["Mean", *["44.5"] * 12]]
    header = ["Name", *(f"Column{n}" for n in range(12))]
    counts = [["a", "5", "0"], ["b", "1", "4"]]
    return Document(
        "Sample",
        blocks=[
            Table("Long", header, rows, summary_rows=1, best={(2, 1)}, marks={(3, 2): "*"}),
            Table("Confusion", ["", "a", "b"], counts, kind="confusion"),
            Preformatted("Model", LISTING, file_name="model.txt"),
        ],
        panels=[Panel("tree", partial(line, "tree"), size=(30, 12), zoomable=True)],
        provenance=[("Command", "classeval evaluate 'two  blanks.arff'")],
    )


@pytest.fixture(scope="module")
def report(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "r.html"
    cw.write_report(sample, path)
    return path


def scores(page):
    names, values = (page.locator(f".ranking .{x}").all_inner_texts() for x in ("name", "score"))
    return dict(zip(names, values, strict=True))


def expected(study, **weights):
    found = study.reweighted(**weights)
    return {e.label: f"{s:.3f}" for e, s in zip(found.measured, found.scores, strict=True)}


def test_a_slider_moved_by_mouse_computes_with_the_digits_that_show(browser, study, weighing):
    page = opened(browser, weighing)
    for x in (37, 151, 203):
        page.get_by_role("slider", name="a2, simplicity").click(position={"x": x, "y": 8})
        shown = page.get_by_role("spinbutton", name="a2, simplicity").input_value()
        assert 2 < len(shown) <= 5
        assert scores(page) == expected(study, a2=float(shown))
    assert not page.problems


def test_a_typed_weight_counts_whole_and_survives_back(browser, study, weighing, report):
    page = opened(browser, weighing)
    box, slider = (page.get_by_role(role, name="a2") for role in ("spinbutton", "slider"))
    box.fill("-1")
    assert "0 or more" in page.get_by_role("alert").inner_text()
    box.fill("3.6884")
    assert scores(page) == expected(study, a2=3.6884)
    page.goto(report.as_uri())
    page.go_back()
    assert (box.input_value(), slider.input_value()) == ("3.6884", "3.688")
    assert scores(page) == expected(study, a2=3.6884)
    page.get_by_role("button", name="Reset").click()
    page.locator(".score", has_text=expected(study)["IBk"]).wait_for()
    assert scores(page) == expected(study)


def test_equal_scores_share_a_rank_and_the_similarities_show_apart(browser, study, weighing):
    page = opened(browser, weighing)
    assert len(set(page.eval_on_selector_all(".ranking li", "all => all.map(x => x.value)"))) == 2
    parts = study.measured[0].components
    assert f"Simi1\xa0{parts.simi1:.3f}, Simi2\xa0{parts.simi2:.3f}" in page.inner_text(".ranking")


def test_summaries_stay_last_and_row_names_in_sight(browser, report):
    page = opened(browser, report, width=600)
    table = page.get_by_role("region", name="Long")
    table.get_by_role("button", name="Sort by Column3").click()
    values = table.locator("td:nth-child(5)").all_inner_texts()
    assert values == [*map(str, range(90)), "44.5"]
    assert table.evaluate("x => { x.scrollLeft = 9999; return x.scrollLeft }") > 300
    assert table.get_by_role("rowheader").first.bounding_box()["x"] >= 0
    assert (page.inner_text(".best"), page.inner_text(".worse")) == ("14", "21*")


def test_a_confusion_matrix_has_a_diagonal_and_no_sorting(browser, tmp_path):
    document = cw.evaluate("iris", "J48").document()
    document.panels = []
    cw.write_report(document, tmp_path / "r.html")
    matrix = opened(browser, tmp_path / "r.html").get_by_role("region", name="Confusion")
    assert matrix.locator(".diagonal").all_inner_texts() == ["49", "47", "48"]
    assert matrix.get_by_role("button").count() == 0


def test_blanks_are_kept_and_a_listing_downloads(browser, report, sample):
    page = opened(browser, report)
    assert "two  blanks" in page.inner_text("dl")
    assert page.inner_text("pre") == LISTING
    with page.expect_download() as download:
        page.get_by_role("link", name="model.txt").click()
    assert download.value.path().read_text() == LISTING
    assert LISTING in terminal_text(sample)


def test_every_printed_page_of_a_table_has_its_header(browser, report, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("no pdftotext on PATH")
    opened(browser, report).pdf(path=tmp_path / "r.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "r.pdf", "-"], text=True)
    sheets = [sheet for sheet in text.split("\f") if "row " in sheet]
    assert len(sheets) > 1
    assert all("Column7" in sheet for sheet in sheets)


def test_a_large_plot_zooms_and_pans(browser, report):
    page = opened(browser, report)
    view = page.get_by_role("region", name="tree")
    fitted = view.locator("img").bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    view.press("+")
    assert view.locator("img").bounding_box()["width"] == pytest.approx(fitted * 1.96, abs=2)
    before = view.evaluate("x => x.scrollLeft")
    view.drag_to(view, source_position={"x": 400, "y": 99}, target_position={"x": 300, "y": 99})
    assert view.evaluate("x => x.scrollLeft") == pytest.approx(before + 100, abs=2)
    page.get_by_role("button", name="Fit").click()
    assert view.locator("img").bounding_box()["width"] == fitted


def test_a_fragment_that_arrives_later_works_under_a_strict_policy(browser, study, tmp_path):
    class Strict(SimpleHTTPRequestHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", "default-src 'self'")
            super().end_headers()

    shutil.copytree(pages.STATIC_FOLDER, tmp_path, dirs_exist_ok=True)
    scripts = "".join(f'<script type="module" src="{name}"></script>' for name in pages.SCRIPTS)
    head = f'<link rel="icon" href="p.svg"><link rel="stylesheet" href="{pages.STYLESHEET}">'
    (tmp_path / "index.html").write_text(f"<!DOCTYPE html>{head}{scripts}<main></main>")
    (tmp_path / "p.svg").write_bytes(svg_bytes(Panel("p", partial(line, "p"))))
    document, asked = study.document(), []
    html = pages.document_html(document, image_address=lambda x: asked.append(x) or "p.svg")
    assert asked == document.all_panels
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Strict, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page, errors = browser.new_page(color_scheme="dark"), []
        page.on("console", lambda message: errors.append(message.text))
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.eval_on_selector("main", "(main, html) => { main.innerHTML = html }", html)
        page.get_by_role("spinbutton", name="k1").fill("0.25")
        assert scores(page) == expected(study, k1=0.25)
        assert page.get_by_role("button", name="Sort by MDMF").is_visible()
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 24, 31)"
        server.shutdown()
    assert not errors


def test_threads_draw_what_one_thread_draws():
    panels = [Panel("p", partial(line, f"plot {n}")) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(svg_bytes, panels))
    assert drawn == [svg_bytes(panel) for panel in panels]
    assert all(f">plot {n}</text>".encode() in svg for n, svg in enumerate(drawn))


def test_every_kind_of_result_has_a_document():
    buffer = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
    results = [
        cw.vc_bounds("iris", "J48"),
        [cw.description_lengths("iris", ["J48", "JRip"]), cw.reproduce(["2.2"])],
        cw.verify(cw.parse_buffers(buffer)[0], "iris"),
    ]
    titles = [document.title.split()[0] for document in documents_of(results)]
    assert titles == ["VC", "Description", "Published", "MATCH:"]
    for wrong in ([], "iris", [None]):
        with pytest.raises(cw.UsageError):
            documents_of(wrong)


def test_the_content_fingerprint_is_not_called_a_checksum(weighing):
    fingerprint = cw.load("iris").fingerprint
    assert f"Content fingerprint: {fingerprint}" in cli("inspect", "iris").out
    assert f"content fingerprint {fingerprint}" in weighing.read_text()
