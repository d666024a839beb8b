"""Reports, plots and exports, with labels that try to be more than text."""

import csv
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from helpers import cli, data_path, opened
from matplotlib.figure import Figure

import classeval_weka as cw
from classeval_weka import plots
from classeval_weka.display.writers.latex import latex_text

HOSTILE = ("<script>window.ran=1</script>", r"$x_1$ % & \end{", "=1+1")
NAME = "=1+1 <img src=x onerror=window.ran=1> $x_1$ 100% [é表]"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    iris = cw.load("iris")
    names = ["_a", "b\x1b[31m", "$\\frac{$", "</script>"]
    attributes = (*map(cw.Attribute, names), cw.Attribute("class", "nominal", HOSTILE))
    path = tmp_path_factory.mktemp("hostile") / f"{NAME}.arff"
    cw.save_arff(replace(iris, attributes=attributes), path)
    return path


def test_sliders_rank_as_python_does(browser, hostile, tmp_path):
    study = cw.mdmf(hostile, ["J48 -U", "J48 -R", "IBk"], square_size=0.1, radius_step=0.01)
    cw.write_report(study, tmp_path / "r.html")
    page, weights, seen = opened(browser, tmp_path / "r.html"), {}, set()
    for name, key in (
        ("a0", "End"),
        ("a2", "Home"),
        ("k1", "End"),
        ("a0", "Home"),
        ("k2", "ArrowRight"),
        ("a1", "ArrowLeft"),
    ):
        slider = page.locator(f"input[name={name}]")
        slider.press(key)
        weights[name] = float(slider.input_value())
        expected = study.reweighted(**weights)
        labels = [expected.measured[place].label for place in expected.ranking]
        assert page.locator(".ranking .name").all_inner_texts() == labels
        assert page.locator(".ranking .score").first.inner_text() == f"{max(expected.scores):.3f}"
        assert page.locator(".spaces img").first.get_attribute("alt").endswith(labels[0])
        seen.add(tuple(labels))
    assert len(seen) > 1
    assert not page.problems


def test_a_stores_report_sorts_by_keyboard_and_fits_a_phone(browser, hostile, tmp_path):
    store = ["--store", tmp_path / "s", "--repeats", 1]
    cli("compare", hostile, "labor", "-c", "ZeroR", "-c", "J48", "-c", "IBk", *store)
    cli("sweep", hostile, "-c", "J48", "-p", "C=0.1,0.3,7", "-p", "M=2,30", *store)
    assert cli("report", tmp_path / "s", "-o", tmp_path / "r.html").code == 0
    page = opened(browser, tmp_path / "r.html", width=375)
    table = page.locator("table").nth(1)
    table.get_by_role("button", name="Statistic").press("Enter")
    statistics = [float(text) for text in table.locator("td:nth-child(3)").all_inner_texts()]
    assert statistics == sorted(statistics)
    assert page.locator("h2").first.text_content() == "Conclusion"
    assert all(
        text in page.inner_text("main")
        for text in (
            NAME,
            "out of range",
            cw.load(hostile).fingerprint,
            "classeval sweep",
            "WEKA 3.9.6",
        )
    )
    assert page.evaluate(
        "[...document.images].every(image => image.naturalWidth > 0) && document.images.length > 8"
    )
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 375]
    assert not page.problems


def test_labels_stay_text_in_plots_pages_csv_and_the_terminal(hostile, tmp_path):
    files = [
        "--plot",
        tmp_path / "p.svg",
        "--predictions",
        tmp_path / "p.csv",
        "--report",
        tmp_path / "r.html",
    ]
    ran = cli("evaluate", hostile, "-c", "J48", *files)
    texts = [element.text for element in ElementTree.parse(tmp_path / "p.svg").iter()]
    assert all(label in ran.out and label in texts for label in HOSTILE)
    assert HOSTILE[0] not in (tmp_path / "r.html").read_text()
    assert {row["actual"] for row in csv.DictReader((tmp_path / "p.csv").open())} == {
        *HOSTILE[:2],
        "'=1+1",
    }
    assert (
        "\x1b"
        not in cli("inspect", hostile).printed
        + cli("evaluate", hostile, "-c", "MultilayerPerceptron -N 1", "--format", "weka").printed
    )


def test_latex_sets_every_minus_of_a_figure_and_no_hyphen_of_a_name():
    table = cw.Table("T", ["", "Value", "Range"], [["IBk -K -1", "-0.5", "1e-05 (-0.8 to -0.2)"]])
    assert "IBk -K -1 & $-$0.5 & 1e-05 ($-$0.8 to $-$0.2)" in latex_text(table)


def test_the_latex_table_compiles(hostile, tmp_path):
    exports = [word for end in ("tex", "md", "csv") for word in ("--export", tmp_path / f"t.{end}")]
    cli(
        "compare",
        hostile,
        "labor",
        "-c",
        "J48",
        "-c",
        "ZeroR",
        "-c",
        'SMO -K "RBFKernel -G 1"',
        "--repeats",
        1,
        *exports,
    )
    assert "<img" not in (tmp_path / "t.md").read_text()
    assert next(csv.DictReader((tmp_path / "t.csv").open()))["data"] == f"'{NAME}"
    if not shutil.which("pdflatex"):
        pytest.skip("no pdflatex on PATH")
    (tmp_path / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{t}\end{document}"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "main"],
        cwd=tmp_path,
        capture_output=True,
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("words", "name", "start"),
    [
        (
            ["mdmf", "weather", "-c", "J48", "-c", "IBk", "--axes", "outlook,humidity"],
            "p.pdf",
            b"%PDF",
        ),
        (["curve", "weather", "-c", "J48"], "p.png", b"\x89PNG"),
        (["srm", "iris", "--family", "degree"], "p.svg", b"<?xml"),
        (["evaluate", data_path("cpu"), "-c", "M5P"], "p.png", b"\x89PNG"),
    ],
)
def test_plot_files(words, name, start, tmp_path):
    assert cli(*words, "--plot", tmp_path / name).code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_plots_take_and_return_axes():
    ax, evaluation = Figure().add_subplot(), cw.evaluate("breast-cancer", "J48")
    assert plots.roc(evaluation, label="recurrence-events", ax=ax) is ax
    x, y = ax.lines[0].get_data()
    assert ((y[1:] + y[:-1]) / 2) @ (x[1:] - x[:-1]) == pytest.approx(evaluation.score("auc"))
    assert [text.get_text() for text in plots.confusion(evaluation).texts] == [
        "193",
        "8",
        "62",
        "23",
    ]
