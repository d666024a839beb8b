"""A result knows the files that it was made from, however they came in."""

import hashlib
import shutil
from pathlib import Path

import pytest
from helpers import EXPERIMENTER, ROOT, cli

import classeval_weka as cw

ROWS = "".join(f"{n % 12},{n % 3},{'yes' if n > 9 else 'no'}\n" for n in range(20))
STUDY = 'data = ["c.names"]\ncost = "c.csv"\nresampling.cv = 2\n[sweep]\ngrid = ["g.txt"]\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, write):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True))
    shutil.copy(EXPERIMENTER / "results.arff", tmp_path)
    write("c.names", "no, yes.\nx: continuous.\ny: continuous.\n")
    write("c.data", ROWS)
    write("c.csv", "0,1\n5,0\n")
    write("g.txt", "J48\nOneR\n")
    write("s.toml", STUDY)


WRITES = {
    "plants.csv": lambda path: cw.export(cw.compare(cw.load(path), ["J48", "OneR"], 2), path),
    "loans.csv": lambda path: cw.export(cw.inspect_data(path), path),
    "scores.csv": lambda path: cw.export(cw.compare(cw.read_scores(path)), path),
    "results.arff": lambda path: cw.save_experiment(cw.read_experiment(path), path),
    "c.csv": lambda path: cw.export(cw.Study.from_file("s.toml").run(), path),
}


@pytest.mark.parametrize("name", WRITES)
def test_no_function_writes_over_what_its_result_was_made_from(name):
    before = Path(name).read_bytes()
    with pytest.raises(cw.UsageError, match="is an input"):
        WRITES[name](name)
    assert Path(name).read_bytes() == before


def test_a_report_lists_the_checksum_of_every_file_of_the_study():
    (swept,) = cw.Study.from_file("s.toml").run()
    assert {file["path"]: file["sha256"] for file in swept.results.about["inputs"]} == {
        name: hashlib.sha256(Path(name).read_bytes()).hexdigest()
        for name in ("c.names", "c.data", "c.csv", "g.txt")
    }


def test_reproduce_keeps_a_file_of_yours_in_its_folder(write):
    mine = write("tables.md", "mine")
    assert cli("reproduce", "4.5", "-o", ".").code == 0
    assert mine.read_text() == "mine"
    assert "Table 4.5" in Path("tables.md.new").read_text()


@pytest.mark.parametrize("write_to", [cw.save_arff, cw.convert])
def test_data_is_not_saved_over_the_file_that_it_was_loaded_from(write_to):
    own = Path(shutil.copy(ROOT / "data" / "iris.arff", "own.arff"))
    before = own.read_bytes()
    with pytest.raises(cw.UsageError, match="would be overwritten"):
        write_to(cw.load(own, drop=["petalwidth"]).take(range(20)), own)
    assert own.read_bytes() == before
