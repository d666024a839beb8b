"""A folder with a subfolder of texts for each label is data."""

import shutil

import pytest
from helpers import FIXTURES, cli

import classeval_weka as cw

REVIEWS = cw.load(FIXTURES / "faults" / "reviews.arff")


@pytest.fixture
def folder(tmp_path):
    texts, labels = (REVIEWS.cells(name) for name in REVIEWS.names)
    for number, (text, label) in enumerate(zip(texts, labels, strict=True)):
        (tmp_path / "reviews" / label).mkdir(parents=True, exist_ok=True)
        (tmp_path / "reviews" / label / f"{number:03}.txt").write_bytes(text.encode())
    return tmp_path / "reviews"


def test_each_file_is_a_row(folder):
    data = cw.load(folder)
    assert (data.name, data.names, data.labels) == (
        "reviews",
        ("text", "class"),
        tuple(sorted(REVIEWS.labels)),
    )
    for file, text, label in zip(*map(data.cells, ("file", "text", "class")), strict=True):
        assert (folder / file).read_text(encoding="utf-8") == text
        assert file.startswith(f"{label}/")
    assert len(data) == len(REVIEWS)


@pytest.mark.parametrize("has_top_folder", [True, False])
def test_a_zip_and_the_systems_litter_change_nothing(folder, has_top_folder):
    clean = cw.load(folder)
    (folder / clean.labels[0] / ".DS_Store").write_bytes(b"\0\1")
    (folder / "__MACOSX").mkdir()
    first = folder / clean.cells("file")[0]
    first.write_bytes(first.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    where = (folder.parent, folder.name) if has_top_folder else (folder,)
    packed = shutil.make_archive(str(folder.parent / "packed"), "zip", *where)
    assert cw.load(folder).fingerprint == cw.load(packed).fingerprint == clean.fingerprint


def test_the_commands_take_it(folder, tmp_path):
    assert cli("convert", folder, tmp_path / "r.arff").code == 0
    words = ["-c", "NaiveBayesMultinomialText", "--cv", 3, "--json"]
    found = cli("evaluate", folder, *words, "--predictions", tmp_path / "p.csv")
    assert found.json["confusion"] == cli("evaluate", tmp_path / "r.arff", *words).json["confusion"]
    assert "/000.txt" in (tmp_path / "p.csv").read_text(encoding="utf-8")
    assert cli("compare", folder, "-c", "ZeroR", *words, "--repeats", 1).code == 0


def test_a_table_of_it_names_the_files_and_is_not_written_among_them(folder, tmp_path):
    cw.convert(folder, tmp_path / "texts.csv")
    assert cw.load(tmp_path / "texts.csv").cells("file") == cw.load(folder).cells("file")
    with pytest.raises(cw.UsageError, match="outside that folder"):
        cw.convert(folder, folder / REVIEWS.labels[0] / "texts.csv")


def test_what_is_no_such_folder_is_refused_by_its_cause(folder, write):
    label = folder / REVIEWS.labels[0]
    with pytest.raises(cw.DataError, match="subfolder of texts for each"):
        cw.load(label)
    with pytest.raises(cw.DataError, match="cannot be unpacked"):
        cw.load(write("cut.zip", "PK"))
    (label / "deeper").mkdir()
    with pytest.raises(cw.DataError, match="deeper is a folder"):
        cw.load(folder)
