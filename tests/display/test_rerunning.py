"""A paper's folder is all that a co-author needs to rerun its work."""

import shutil
from pathlib import Path

import pytest
from helpers import cli, data_path

import classeval_weka as cw

pytestmark = pytest.mark.filterwarnings("ignore::classeval_weka.Note")
SWEEP = {
    "data": ["weather"],
    "learners": ["IBk"],
    "compare": False,
    "sweep": {"parameters": {"K": [1, 5]}},
}
FEW = ["--cv", 2, "--repeats", 1]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """The author's folder: two files of one name, and a folder of texts."""
    for name, source in (("a", "weather"), ("b", "labor")):
        (tmp_path / "desk" / name).mkdir(parents=True)
        shutil.copy(data_path(source), tmp_path / "desk" / name / "rows.arff")
    for number in range(8):
        folder = tmp_path / "desk" / "mail" / "xy"[number % 2]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(f"it says {folder.name} and {number}")
    monkeypatch.chdir(tmp_path / "desk")


def moved(tmp_path, monkeypatch):
    """Goes to the paper's folder, once it is all that is left of the desk."""
    shutil.move("paper", tmp_path / "elsewhere")
    monkeypatch.chdir(tmp_path / "elsewhere")
    shutil.rmtree(tmp_path / "desk")


def test_the_folder_reruns_elsewhere_and_in_place(tmp_path, monkeypatch):
    data = ["a/rows.arff", Path("b/rows.arff").absolute(), "mail"]
    assert cli("compare", *data, "-c", "J48", "-c", "IBk K=1:3:2", *FEW, "-o", "paper").code == 0
    moved(tmp_path, monkeypatch)
    assert "over K = 1, 3." in Path("tables/learners.csv").read_text()
    listed = Path("methods.md").read_text().partition("The learners were")[2].splitlines()[0]
    assert listed.count("J48") == 1
    scores, study = Path("tables/accuracy-unrounded.csv"), Path("study.toml")
    before = scores.read_text(), study.read_text(), sorted(Path("inputs").rglob("*"))
    scores.unlink()
    assert cli("run", study, "-o", ".").code == 0
    assert (scores.read_text(), study.read_text(), sorted(Path("inputs").rglob("*"))) == before


def test_each_study_comes_with_its_test_set_and_a_sweep_with_its_values(tmp_path, monkeypatch):
    shutil.copy("a/rows.arff", "later.arff")
    tested = cw.evaluate("a/rows.arff", "OneR", test="later.arff")
    swept = cw.Study.from_dict(SWEEP).run()
    shutil.copytree("mail", "weather")  # No more than a namesake of the bundled set.
    cw.write_paper([tested, swept], "paper")
    moved(tmp_path, monkeypatch)
    assert cw.Study.from_file("study.toml").run().answers[0].accuracy == tested.accuracy
    assert cw.Study.from_file("study-2.toml").run().computed == 2
    assert "over K = 1, 5" in Path("tables/learners.csv").read_text()


def test_data_that_changed_since_the_run_is_not_passed_off_as_its_own():
    found = cw.evaluate("a/rows.arff", "OneR", 2)
    shutil.copy("b/rows.arff", "a/rows.arff")
    with pytest.warns(cw.Note, match="no copy of rows.arff"):
        cw.write_paper(found, "paper")
    assert not Path("paper/inputs").exists()
