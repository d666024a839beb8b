"""`classeval run`: the study file, its store, its mistakes and its example."""

import hashlib
import html
import shutil
import tomllib

import pytest
from helpers import FIXTURES, ROOT, cli

import classeval_weka as cw

EXAMPLES = ROOT / "docs" / "examples"
SMALL = """\
data = ["iris", "weather"]

[resampling]
cv = 3
repeats = 1

[learners]
Rules = "OneR"
Tree = "J48"
"""


def counts(path):
    found = cli("run", path, "--json").json
    return found["computed"], found["reused"]


def test_only_what_is_new_is_computed(write):
    path = write("small.toml", SMALL)
    assert counts(path) == (4, 0)
    assert path.with_suffix(".sqlite").exists()
    text = SMALL + 'Bayes = "NaiveBayes"\n'
    assert counts(write("small.toml", text)) == (2, 4)
    text = text.replace('"weather"', '"weather", "zoo"')
    assert counts(write("small.toml", text)) == (3, 6)
    text = 'measures = ["accuracy", "kappa"]\n' + text.replace("Tree =", "Renamed =")
    assert counts(write("small.toml", text)) == (0, 9)
    assert "0 computed, 9 reused" in cli("run", path).out
    chosen = cli("compare", path.with_suffix(".sqlite"), "-c", "Bayes", "-c", "OneR", "--json").json
    assert [score["label"] for score in chosen["scores"]][:2] == ["Bayes", "Rules"]


MISTAKES = [
    ("cv = 3", "cvv = 3", ["line 4", "'cvv'", "cv"]),
    ("cv = 3", 'cv = "three"', ["line 4", "whole number"]),
    ("cv = 3", "cv = 1", ["line 4", "from 2"]),
    ("cv = 3", "cv = 3\nloo = true", ["resampling", "together"]),
    ("[learners]", "[lerners]", ["line 7", "learners"]),
    ("data =", "seed = 2\ndata =", ["line 1", "under [resampling]"]),
    ("data =", "jobs = 2\ndata =", ["line 1", "--jobs"]),
    ("data =", 'measures = ["acuracy"]\ndata =', ["line 1", "accuracy"]),
    ("data =", 'stat = "mcnemmar"\ndata =', ["line 1", "mcnemar"]),
    ('"weather"', '"gone.csv"', ["line 1", "gone.csv"]),
    ('"weather"', '{ path = "weather", clas = "play" }', ["line 1", "'clas'", "class"]),
    ('"weather"', '{ path = "weather", class = "plai" }', ["line 1", "play"]),
    ('Tree = "J48"', 'Tree = "J84"', ["line 9", "learners.Tree", "J48"]),
    ('Tree = "J48"', 'Tree = "J48 minNumObjs=3"', ["line 9", "minNumObj"]),
    ('Tree = "J48"', 'Tree = { scheme = "J48", tuen = { M = "1:3" } }', ["line 9", "tune"]),
    (
        'Tree = "J48"',
        'Tree = { scheme = "J48", steps = ["Standardise"] }',
        ["line 9", "Standardize"],
    ),
    ('Tree = "J48"', 'measures = ["auc"]', ["line 9", "before the first section"]),
    ('Tree = "J48"', 'C4.5 = "J48"', ["line 9", "needs quotes"]),
    ('Tree = "J48"', "Tree = J48", ["line 9", "not valid TOML"]),
    ('"J48"', '"J48"\n[curve]\nlearners = ["Tree"]\npoints = [2]', ["line 12", "shares"]),
    ('"J48"', '"J48"\n[curve]\ndata = ["iriss"]', ["line 11", "iris"]),
    ('"J48"', '"J48"\n[curve]\nlearners = ["Rulez"]', ["line 11", "Rules"]),
    ('"J48"', '"J48"\n[sweep]\ngrid = "knm"', ["line 11", "knn"]),
]


@pytest.mark.parametrize(("right", "wrong", "words"), MISTAKES, ids=[m[1] for m in MISTAKES])
def test_a_mistake_is_placed_before_any_fit(right, wrong, words, write):
    path = write("wrong.toml", SMALL.replace(right, wrong))
    ran = cli("run", path)
    assert (ran.code, ran.out) == (2, "")
    assert [word for word in ["wrong.toml", *words] if word not in ran.err] == [], ran.err
    assert not path.with_suffix(".sqlite").exists()


def test_a_strangers_study_touches_no_file(write, tmp_path):
    target = tmp_path / "written.arff"
    step = f"weka.filters.unsupervised.attribute.StringToWordVector -dictionary {target}"
    # The filter writes only for data with text.
    study = cw.Study(
        data=FIXTURES / "strangers" / "notes.arff", learners="J48", steps=step, resampling=2
    )
    path = write("s.toml", study.to_toml())
    ran = cli("run", path)
    assert ran.code == 2
    assert "--trust" in ran.err
    assert not target.exists()
    assert cli("run", path, "--trust", "--jobs", 1).code == 0
    assert target.exists()


def test_a_report_carries_the_study_and_each_files_checksum(tmp_path):
    (tmp_path / "in").mkdir()
    rows = (EXAMPLES / "plants.csv").read_text().splitlines(keepends=True)
    train, test = tmp_path / "in" / "train.csv", tmp_path / "test.csv"
    train.write_text("".join(rows[:80]))
    test.write_text("".join(rows[:1] + rows[80:]))
    (cost := tmp_path / "cost.txt").write_text("2 2\n0 1\n5 0\n")
    report = tmp_path / "report.html"
    ran = cli("evaluate", train, "-c", "J48", "--test", test, "--cost", cost, "--report", report)
    assert ran.code == 0, ran.err
    page = html.unescape(report.read_text())
    for path in (train, test):
        assert hashlib.sha256(path.read_bytes()).hexdigest() in page
    for line in ('data = ["in/train.csv"]', 'test = "test.csv"', "cost = [[0.0, 1.0], [5.0, 0.0]]"):
        assert line in page


def test_a_saved_study_holds_its_grid(tmp_path):
    saved = tmp_path / "sweep.toml"
    cli("sweep", "iris", "--grid", EXAMPLES / "svm.toml", "--dry-run", "--save-study", saved)
    (grid,) = tomllib.loads(saved.read_text())["sweep"]["grid"]
    assert (grid["scheme"], len(grid["case"])) == ("SMO", 2)


@pytest.mark.slow
def test_the_example_gives_the_same_numbers_from_a_copy_anywhere(tmp_path, monkeypatch):
    copy = shutil.copytree(EXAMPLES, tmp_path / "a b" / "é")
    monkeypatch.chdir(tmp_path)
    found = cli("run", copy / "study.toml", "--json").json
    accuracy, kappa, areas = found["comparisons"]
    loans = {s["label"]: s for s in accuracy["scores"] if s["data"] == "Loans"}
    assert loans["C4.5"]["mean"] == pytest.approx(0.83)
    assert len(loans["kNN, tuned"]["chosen"]) == 10
    assert (kappa["measure"], areas["measure"]) == ("kappa", "auc")
    assert [len(found[key]) for key in ("sweeps", "curves", "mdmf")] == [1, 1, 1]

    moved = shutil.move(copy, tmp_path / "elsewhere")
    monkeypatch.chdir(moved)
    again = cli("run", "study.toml", "--json").json
    assert again["computed"] == 0
    for first, second in zip(found["comparisons"], again["comparisons"], strict=True):
        assert first["scores"] == second["scores"]
    stored = [type(cw.reopen(each)[0]).__name__ for each in cw.open_studies("study.sqlite")]
    assert stored == ["Comparison", "Comparison", "Sweep", "Curves", "MdmfStudy"]


def test_a_study_file_of_the_first_form_keeps_its_meaning():
    study = cw.Study.from_file(FIXTURES / "study-v1.toml")
    assert [source.title for source in study.data] == ["iris", "Weather"]
    assert [recipe.name for recipe in study.learners] == ["C4.5", "Bayes, binned", "kNN, tuned"]
    assert [asked.key for asked in study.questions] == ["compare", "sweep", "curve", "mdmf"]
    assert study.forecast(store=None).configurations == 15


def test_a_study_that_scores_nothing_counts_nothing(write):
    path = write("seen.toml", 'data = ["iris"]\nlearners = ["J48"]\ncompare = false\n[show]\n')
    printed = cli("run", path).out
    assert "petalwidth" in printed and "computed" not in printed
