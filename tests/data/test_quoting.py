"""Tables that quote their cells with another mark, or with none."""

import pytest
from helpers import FIXTURES, cli

import classeval_weka as cw

UNQUOTED = FIXTURES / "faults" / "quotes.tsv"


@pytest.mark.parametrize("none", ["", "none"])
def test_a_table_that_quotes_nothing_is_read_line_by_line(none):
    lines = UNQUOTED.read_text(encoding="utf-8").splitlines()[1:]
    assert cw.load(UNQUOTED, quote=none).cells("text") == [line.split("\t")[0] for line in lines]
    assert cli("inspect", UNQUOTED, "--quote", none, "--json").json["rows"] == len(lines)


def test_the_refusal_of_a_stray_quotation_mark_names_the_way_out():
    assert "--quote none" in cli("inspect", UNQUOTED).err


def test_another_mark_encloses_the_separator(write):
    path = write("d.csv", "name,class\n~a, b~,x\nc,y\n")
    assert cw.load(path, quote="~").cells("name") == ["a, b", "c"]


@pytest.mark.parametrize("mark", [",", "''", " "])
def test_a_mark_that_cannot_enclose_is_refused(mark):
    with pytest.raises(cw.UsageError, match="one character other than the separator"):
        cw.load(UNQUOTED, quote=mark)


def test_no_quoting_is_kept_in_a_study_file(tmp_path):
    words = ["evaluate", UNQUOTED, "-c", "NaiveBayesMultinomialText", "--quote", "", "--json"]
    first = cli(*words, "--save-study", tmp_path / "s.toml").json
    (again,) = cw.Study.from_file(tmp_path / "s.toml").run()
    assert again.to_dict()["confusion"] == first["confusion"]
