"""The CSV files that `convert` and `--predictions` write say what the data said."""

import csv

import pytest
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


@pytest.mark.parametrize("filters", [[], ["Normalize"], ["Randomize"]], ids=str)
def test_ids_outlast_the_dropping_of_another_column(tmp_path, filters):
    source, out = people(tmp_path / "in.csv"), tmp_path / "out.csv"
    assert cw.convert(source, out, filters=filters, drop="kind").names == ("id", "size", "class")
    assert "id" not in cw.convert(source, out, filters=filters, drop="id").names


def test_an_id_that_a_filter_removes_stays_away(tmp_path):
    written = cw.convert(people(tmp_path / "in.csv"), tmp_path / "out.csv", filters="Remove -R 1")
    assert "id" not in written.names


@pytest.mark.parametrize("filters", [[], ["Normalize"]], ids=str)
def test_a_test_file_keeps_its_own_ids(tmp_path, filters):
    train, test = people(tmp_path / "train.csv"), people(tmp_path / "test.csv", 101)
    cw.convert(test, tmp_path / "out.csv", like=train, filters=filters)
    assert [row["id"] for row in rows_of(tmp_path / "out.csv")] == [r["id"] for r in rows_of(test)]


@pytest.mark.parametrize(
    ("labels", "said"), [("NA,EU", "'NA' will be read as missing"), ("=a,b", "put before '=a'")]
)
def test_a_label_that_will_not_come_back_is_named(tmp_path, labels, said):
    with pytest.warns(cw.Note, match=said):
        cw.convert(arff(tmp_path, labels), tmp_path / "out.csv")


def test_bags_are_refused(tmp_path):
    (tmp_path / "bags.arff").write_text(
        "@relation r\n@attribute bag relational\n@attribute a numeric\n@end bag\n"
        '@attribute c {p,q}\n@data\n"1\\n2",p\n"3",q\n'
    )
    with pytest.raises(cw.UsageError, match="relational 'bag'"):
        cw.convert(tmp_path / "bags.arff", tmp_path / "out.csv")
