"""The CSV files that `convert` and `--predictions` write say what the data said."""

import csv

from helpers import cli

import classeval_weka as cw


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def arff(folder, labels):
    path = folder / "labels.arff"
    rows = "".join(f"{number},{label}\n" for number, label in enumerate(labels.split(",")))
    path.write_text(f"@relation r\n@attribute x numeric\n@attribute c {{{labels}}}\n@data\n{rows}")
    return path


def people(path, first=1):
    rows = [f"P{n},{n * 7 % 11 / 4},{'uvw'[n % 3]},{'pq'[n % 2]}" for n in range(first, first + 40)]
    path.write_text("\n".join(["id,size,kind,class", *rows]))
    return path


def test_shuffled_predictions_are_not_said_to_be_numbered_anew(tmp_path):
    words = ["weather", "-c", "ZeroR", "--train", "--filter", "Randomize"]
    ran = cli("evaluate", *words, "--predictions", tmp_path / "p.csv")
    actual = {int(row["row"]): row["actual"] for row in rows_of(tmp_path / "p.csv")}
    assert actual == dict(enumerate(cw.load("weather").cells("play"), 1))
    assert "row numbers" not in ran.err


def test_plus_and_minus_stay_the_labels_that_they_are(tmp_path):
    cw.convert(arff(tmp_path, "+,-"), tmp_path / "out.csv")
    assert cw.load(tmp_path / "out.csv").labels == ("+", "-")
