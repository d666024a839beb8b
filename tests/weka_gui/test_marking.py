"""Many files at once, as a teacher has them."""

import csv
import pickle
import shutil

import pytest
from helpers import EXPLORER, cli, data_path

import classeval_weka as cw

IRIS = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
WEATHER = (EXPLORER / "02_weather_j48U_train.txt").read_text()
HANDED_IN = {
    "=1.txt": IRIS + WEATHER,
    "2.txt": IRIS,
    "3/copy.txt": IRIS.replace("\n", "\r\n"),
    "4.txt": WEATHER + IRIS.replace("0.1586", "0.1486"),
    "5.txt": (EXPLORER / "06_labor_smo_cv10.txt").read_text(),
    "6.txt": "I could not install WEKA.\n",
    "7.pdf": "%PDF\0",
}
STATUSES = ["match", "match", "different", "unchecked", "unchecked", "unchecked", "match"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (HANDED_IN | {".DS_Store": "\0", "3/own.arff": ""}).items():
        (path := tmp_path / "in" / name).parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
    (tmp_path / "data").mkdir()
    for number, name in enumerate(["zoo", "weather", "lymph", "iris", "contact-lenses"]):
        shutil.copy(data_path(name), tmp_path / "data" / f"set{number}.arff")
    (tmp_path / "data" / "broken.arff").write_text("@relation only")


def test_a_line_for_each_file_a_tally_and_a_table(course):
    ran = cli("verify", "in", "--data", "data", "--seeds", "1:2", "--export", "marks.csv")
    lines = [line.split() for line in ran.out.split("\n") if line.startswith("  in")]
    assert (ran.code, [words[1] for words in lines]) == (1, ["match", *STATUSES[1:]])
    assert "7 files: 3 match, 1 different, 3 unchecked." in ran.out
    assert (ran.out.count("Same text as"), "broken.arff is left out" in ran.err) == (2, True)
    assert "Result 2: Root mean squared error is 0.1486, here 0.1586." in ran.out
    with open("marks.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["status"] for row in rows[2:4]] == ["match", "different"]
    assert (len(rows), rows[0]["data"][-9:], rows[0]["same_as"][-8:]) == (
        9,
        "set3.arff",
        "copy.txt",
    )


def test_an_export_replaces_no_file_of_a_folder_but_its_own(course, tmp_path):
    cw.load("iris").to_frame().to_csv("data/table.csv", index=False)
    words, before = (
        ["verify", "in/2.txt", "--data", "data"],
        (tmp_path / "data/table.csv").read_text(),
    )
    assert cli(*words, "--export", "data/table.csv").code == 2
    with pytest.raises(cw.UsageError):
        cw.export(cw.verify_all("in/2.txt", "data"), "data/table.csv")
    assert (tmp_path / "data/table.csv").read_text() == before
    assert [cli(*words, "--export", "data/marks.csv").code for _ in range(2)] == [0, 0]


def test_the_json_names_each_results_file(course):
    found = cli(
        "verify", "in/2.txt", "in/5.txt", "--data", "iris", "--data", "labor", "--json"
    ).json
    assert [(b["file"][3:], b["status"]) for b in found["buffers"]] == [
        ("2.txt", "match"),
        ("5.txt", "match"),
    ]
    assert found["tally"] == {"match": 2, "different": 0, "unchecked": 0}


def test_identical_runs_are_computed_once():
    texts = {f"={n}": IRIS.replace("0.1586", f"0.158{n}") for n in range(10)}
    found = cw.verify_all(texts, "iris", seeds=[1])
    assert (found.computed, found.tally["match"], found.tally["different"]) == (1, 1, 9)
    assert cw.export_text(found, "csv").split("\n")[1].startswith("'=0,")
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("in/2.txt in/absent.txt --data iris", "absent.txt: there is no such file"),
        ("in --data data/broken.arff", "broken.arff"),
        ("in --data iris -c J49", "J48"),
        ("in/2.txt --data iris --class nothing", "nothing"),
        ("in/6.txt --data iris", "no classifier's result"),
        ("in --data iris --only 99", "--only must be from 1 to 9"),
    ],
)
def test_the_users_own_mistakes_are_bad_input(course, words, complaint):
    ran = cli("verify", *words.split())
    assert (ran.code, complaint in ran.err) == (2, True), ran.err
