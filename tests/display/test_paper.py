"""`write_paper`: what is in the folder, that it is true, and that LaTeX sets it."""

import csv
import errno
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from helpers import EXPERIMENTER, python
from hypothesis import given
from hypothesis import strategies as st
from score_files import imported

import classeval_weka as cw
from classeval_weka.paper.bibliography import bibliography
from classeval_weka.paper.export import export
from classeval_weka.paper.folder import fill_folder
from classeval_weka.paper.layout import write_paper

DATA = "données_1 & más"
LEARNERS = ["Trees & co_é: J48", "Bayes 100%: NaiveBayes", "kNN, tuned: IBk K=1,5"]


def compiled(folder):
    """The text of the PDF, once LaTeX has set it without a complaint."""
    if not all(map(shutil.which, ("pdflatex", "bibtex", "pdftotext"))):
        pytest.skip("no pdflatex, bibtex or pdftotext on PATH")
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "main"]
    cites = (folder / "references.bib").exists()
    for command in [latex, ["bibtex", "main"], latex, latex] if cites else [latex, latex]:
        done = subprocess.run(command, cwd=folder, capture_output=True)
        assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall(r"Overfull.*|.*Warning.*", done.stdout.decode(errors="replace"))
    return subprocess.check_output(["pdftotext", "-layout", "main.pdf", "-"], cwd=folder, text=True)


@pytest.fixture(scope="module")
def comparison():
    data = [replace(cw.load("iris"), name=DATA), "weather", "zoo", "labor", "contact-lenses"]
    return cw.compare(data, LEARNERS, cw.CrossValidation(3, seed=7), alpha=0.1)


@pytest.fixture(scope="module")
def paper(comparison, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper") / "new" / "folder"
    kappa = cw.compare(comparison.results, measure="kappa", alpha=0.1)
    curve = cw.curve("iris", "OneR", cw.CrossValidation(3), points=[0.5, 1])
    write_paper([comparison, kappa, curve], folder, title="R&D_notes: Ångström")
    return folder


def test_main_tex_compiles_with_awkward_names(paper, comparison):
    text = compiled(paper)
    for words in ("Trees & co", "Bayes 100%", "All measures", "CD = ", "Quinlan", "Nadeau"):
        assert words in text
    assert f"{100 * comparison.table['zoo'][1].mean:.2f}" in text
    assert "[U+" not in text
    included = "".join(path.read_text() for path in paper.rglob("*.tex"))
    for path in [*paper.glob("figures/*"), *paper.glob("tables/**/*.tex")]:
        assert "{" + path.relative_to(paper).as_posix().removesuffix(".tex") + "}" in included


def test_the_three_forms_of_a_table_agree(paper, comparison):
    rows = list(csv.DictReader((paper / "tables/accuracy.csv").open()))
    assert [row["Data"] for row in rows][4:7] == ["contact-lenses", "Mean", "Mean rank"]
    markdown, latex = ((paper / f"tables/accuracy.{end}").read_text() for end in ("md", "tex"))
    for row, scores in zip(rows, comparison.table.values(), strict=False):
        best = max(scores, key=lambda score: score.mean)
        assert float(row[best.label]) == pytest.approx(100 * best.mean, abs=0.0051)
        assert f"**{row[best.label]}** ({row[best.label + ' sd']})" in markdown
        assert rf"\textbf{{{row[best.label]}}}" in latex
    assert r"\label{tab:accuracy}" in latex
    overview = list(csv.reader((paper / "tables/all-measures.csv").open()))
    assert overview[2][1:] == [rows[6][label] for label in comparison.labels]
    assert overview[3][0] == "Kappa: mean"


def test_the_methods_say_what_ran_and_cite_only_that(paper):
    methods = (paper / "methods.md").read_text()
    for words in (
        "WEKA 3.9.6",
        "accuracy and kappa by 3-fold cross-validation, seed 7",
        "two-tailed at 0.1",
        "tuned within each training set (best of 2 by 5-fold accuracy)",
        "Nemenyi",
        "learning curve on iris",
    ):
        assert methods.count(words) == 1
    keys = set(re.findall(r"^@\w+\{(.*),", (paper / "references.bib").read_text(), re.MULTILINE))
    assert keys == set(re.findall(r"@([\w-]+)", methods))
    assert {"Quinlan1993", "Aha1991", "Holte1993", "hall2009weka"} <= keys
    assert "wilcoxon1945individual" not in keys


def test_imported_results_claim_no_run_and_no_data(tmp_path):
    found = cw.compare(cw.read_experiment(EXPERIMENTER / "results.arff"), across="wilcoxon")
    with pytest.warns(cw.Note, match="no table of the data sets"):
        write_paper(found, tmp_path)
    methods = (tmp_path / "methods.tex").read_text()
    assert "read from results.arff" in methods
    assert "Wilcoxon" in methods
    assert not re.search("ran in|tab:data|Friedman", methods)
    assert not (tmp_path / "tables/data.tex").exists()


@pytest.mark.parametrize(("sets", "schemes", "parts"), [(8, 6, 1), (25, 12, 2), (60, 2, 2)])
def test_a_large_table_fits_even_a_narrow_page(sets, schemes, parts, tmp_path):
    found = imported(tmp_path / "s.csv", [f"Learner {n}" for n in range(schemes)], sets)
    export(found, tmp_path / "t.tex")
    assert (tmp_path / "t.tex").read_text().count(r"\begin{table}") == parts
    (tmp_path / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx}"
        r"\begin{document}\input{t}\end{document}"
    )
    text = compiled(tmp_path)
    assert all(f"{score.mean:.4f}" in text for row in found.table.values() for score in row)
    assert "Table 2" not in text


def test_a_strangers_scheme_is_cited_without_its_options(tmp_path):
    scheme = f"weka.classifiers.bayes.BayesNet -B {tmp_path / 'net.xml'}"
    with pytest.warns(cw.Note, match="cannot build org.example.Gone"):
        works = bibliography([scheme, "org.example.Gone -X 1", "my own"])
    assert list(works.keys_of) == [scheme]


@pytest.mark.parametrize("around", [{"threshold": "youden"}, {"calibrate": "isotonic"}])
def test_a_threshold_or_a_calibration_does_not_change_what_a_learner_cites(around):
    scheme = cw.evaluate("labor", "NaiveBayes", 2, steps="Standardize", **around).trial.scheme
    assert bibliography([scheme]).keys_of == {scheme: ["John1995"]}


def test_a_file_that_a_person_wrote_is_kept_and_leftovers_go(tmp_path):
    def held():
        files = [path for path in tmp_path.rglob("[!.]*") if path.is_file()]
        return {path.name: path.read_text() for path in files}

    (tmp_path / "references.bib").write_text("mine")
    with pytest.warns(cw.Note, match="references.bib"):
        fill_folder(tmp_path, {"main.tex": b"1", "references.bib": b"1", "tables/a.tex": b"1"})
    (tmp_path / "main.tex").write_text("edited")
    (tmp_path / "tables/own.tex").write_text("mine")
    for _ in range(2):
        fill_folder(tmp_path, {"main.tex": b"2", "references.bib": b"2", "tables/b.tex": b"2"})
        assert held() == {
            "main.tex": "edited",
            "main.tex.new": "2",
            "references.bib": "mine",
            "references.bib.new": "2",
            "own.tex": "mine",
            "b.tex": "2",
        }


def test_slips_are_refused_before_anything_is_written(comparison, write, tmp_path):
    with pytest.raises(cw.UsageError, match="is a file"):
        write_paper(comparison, write("taken", "") / "paper")
    for wrong in ([], "iris"):
        with pytest.raises(cw.UsageError):
            write_paper(wrong, tmp_path / "paper")
    assert not (tmp_path / "paper").exists()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def of_run(number):
    names = ("methods.tex", f"tables/only-{number}.tex", "tables/learners.tex", "main.tex")
    return dict.fromkeys(names, str(number).encode())


def test_an_edited_new_file_is_kept_too(tmp_path):
    fill_folder(tmp_path, {"main.tex": b"1"})
    for name, content in (("main.tex", b"2"), ("main.tex.new", b"3")):
        (tmp_path / name).write_text(f"my {name}")
        with pytest.warns(cw.Note, match=name):
            fill_folder(tmp_path, {"main.tex": content})
    found = {path.name: path.read_text() for path in tmp_path.glob("main*")}
    assert found == {
        "main.tex": "my main.tex",
        "main.tex.new": "my main.tex.new",
        "main.tex.2.new": "3",
    }


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize("failing", range(6))
def test_a_folder_is_whole_and_of_one_run_wherever_writing_fails(step, failing, tmp_path):
    fill_folder(tmp_path, of_run(1))
    before, calls, sound = contents(tmp_path), count(), getattr(Path, step)

    def on_a_full_disk(*arguments):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return sound(*arguments)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(cw.UsageError, match="No space"):
        patch.setattr(Path, step, on_a_full_disk)
        fill_folder(tmp_path, of_run(2))
    assert contents(tmp_path) == before


def test_the_run_after_a_kill_takes_no_stale_file_for_an_edit(tmp_path):
    fill_folder(tmp_path, of_run(1))
    program = f"""
import os, pathlib
from classeval_weka.paper.folder import fill_folder
sound = pathlib.Path.replace
pathlib.Path.replace = lambda new, to: os._exit(9) if to.name == "main.tex" else sound(new, to)
fill_folder(pathlib.Path({str(tmp_path)!r}), {of_run(2)})
"""
    assert python(program).code == 9
    assert (tmp_path / "methods.tex").read_text() == "2"
    fill_folder(tmp_path, of_run(3))
    shown = {name: text for name, text in contents(tmp_path).items() if name[0] != "."}
    assert shown == {Path(name).name: text for name, text in of_run(3).items()}


@given(st.lists(st.tuples(st.integers(1, 3), st.integers(0, 9)), max_size=8))
def test_no_edit_is_ever_lost_and_every_other_file_is_of_the_last_run(tmp_path_factory, steps):
    folder, edits = tmp_path_factory.mktemp("edited"), {}
    for step, (run, choice) in enumerate(steps):
        fill_folder(folder, of_run(run))
        found = {path: path.read_text() for path in folder.rglob("[!.]*") if path.is_file()}
        assert found == dict.fromkeys(found, str(run)) | edits
        assert {folder / name for name in of_run(run)} <= set(found)
        edited = sorted(found)[choice % len(found)]
        edits[edited] = f"edit {step}"
        edited.write_text(edits[edited])
