"""What a comparison says and how it is laid out: ties, failures, width and exports."""

import csv
import io
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy.stats import rankdata
from score_files import imported

import classeval_weka as cw
from classeval_weka import plots
from classeval_weka.display.escaping import plot_names
from classeval_weka.display.writers.terminal import terminal_text
from classeval_weka.paper.export import export, export_text
from classeval_weka.questions.compare.rank_diagram import cliques

LONG = [f'FilteredClassifier -F "SpreadSubsample -M {m}.0 -X 0.0 -S 1" -W J48' for m in (1, 2)]
NAMES = ["C4.5", "Bayes, binned", "RandomForest", *LONG, "ZeroR"]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("large") / "s.csv", NAMES, 8)


def test_a_failed_scheme_is_no_tie():
    found = cw.compare(
        ["iris", "contact-lenses", "labor"], ["ZeroR", "J48", "SGD"], cw.CrossValidation(5)
    )
    table = found.document().tables[0]
    assert [row[3] == "failed" for row in table.rows[:3]] == [True, True, False]
    assert [sum(map(int, re.findall(r"\d", cell))) for cell in table.rows[-1][2:]] == [3, 1]
    assert "only the tests that could be made" in table.caption


def test_an_exact_tie_is_no_win():
    found = cw.compare("iris", ["J48", "J48 -C 0.26", "ZeroR"], cw.CrossValidation())
    document = found.document()
    assert "J48 and J48 -C 0.26 tie for the best mean accuracy" in document.conclusion[0]
    assert document.tables[0].best == {(0, 1), (0, 2)}
    lengths = cw.description_lengths("iris", ["J48", "J48 -C 0.26"])
    assert lengths.document().conclusion == ["J48 and J48 -C 0.26 tie for the fewest bits."]
    bounds = cw.structural_risk("iris", "REPTree -P", {"L": [20, 21]})
    assert "finds a tie between" in bounds.document().conclusion[0]


def test_eight_by_six_fits_a_terminal_and_leads_with_the_table(large):
    document = large.document()
    brief, whole = (terminal_text(document, details=details) for details in (False, True))
    assert max(map(len, whole.splitlines())) <= 100
    assert brief.count("Mean rank") == 1
    assert brief.index("Mean rank") < brief.index("best mean rank")
    assert whole.index("best mean rank") < whole.index("Holm p")
    assert "Holm p" not in brief
    for score in (score for row in large.table.values() for score in row):
        assert f"{score.mean:.4f}" in brief
        assert f"({score.sd:.4f})" in brief
    assert all(name in brief for name in LONG)


def test_means_ranks_and_the_best_are_those_of_the_scores(large):
    means = np.array([[score.mean for score in row] for row in large.table.values()])
    table = large.document().tables[0]
    assert list(map(float, table.rows[8][1:])) == pytest.approx(means.mean(axis=0), abs=5.1e-5)
    ranks = rankdata(-means, axis=1).mean(axis=0)
    assert list(map(float, table.rows[9][1:])) == pytest.approx(ranks, abs=5.1e-3)
    expected = [*means.argmax(axis=1), means.mean(axis=0).argmax(), ranks.argmin()]
    assert table.best == {(row, column + 1) for row, column in enumerate(expected)}


def test_the_least_error_is_the_best():
    found = cw.compare("iris", ["ZeroR", "J48"], cw.CrossValidation(), measure="error")
    assert "| iris | 66.67 (0.00) | **4.00** (5.62) v |" in export_text(found, "markdown")


def test_a_bar_joins_exactly_the_pairs_that_nemenyi_cannot_tell_apart(large):
    across = large.across
    assert {pair.p_adjusted > 0.05 for pair in across.pairs} == {True, False}
    for pair in across.pairs:
        low, high = sorted([across.ranks[pair.baseline], across.ranks[pair.scheme]])
        is_joined = any(start <= low and high <= end for start, end in cliques(across))
        assert is_joined == (pair.p_adjusted > 0.05)
    texts = plots.critical_difference(large, ax=Figure().add_subplot()).texts
    sides = {text.get_text().replace("\n", " "): text.get_ha() for text in texts}
    assert [sides[name] for name in NAMES] == ["left"] * 3 + ["right"] * 3


@given(
    st.lists(st.lists(st.sampled_from(["Filtered", " -M 1", " -M 2", "x" * 20]), max_size=9)),
    st.integers(10, 44),
)
def test_shortened_names_stay_apart(parts, most):
    names = ["".join(["J48", *words]) for words in parts]
    assert len(set(plot_names(names, most))) == len(set(names))


def test_a_plot_keeps_what_differs_between_long_names(large):
    ax = plots.comparison_boxes(large, ax=Figure().add_subplot())
    first, second = (label.get_text() for label in ax.get_yticklabels()[3:5])
    assert ("-M 1.0" in first, "-M 2.0" in second) == (True, True)


def test_export_goes_by_the_ending(large, tmp_path):
    for ending in ("csv", "md", "tex", "json"):
        export(large, tmp_path / f"t.{ending}")
    first = next(iter(large.table.values()))[0]
    assert float(next(csv.DictReader((tmp_path / "t.csv").open()))["mean"]) == first.mean
    assert json.loads((tmp_path / "t.json").read_text())["scores"][0]["mean"] == first.mean
    assert (tmp_path / "t.md").read_text() == export_text(large, "markdown")
    assert r"\label{tab:score}" in (tmp_path / "t.tex").read_text()
    with pytest.raises(cw.UsageError, match=r"not t\.xls"):
        export(large, tmp_path / "t.xls")


def test_several_measures_go_into_one_export():
    first = cw.compare("iris", ["ZeroR", "J48"], cw.CrossValidation())
    both = [first, cw.compare(first.results, measure="kappa")]
    rows = list(csv.DictReader(io.StringIO(export_text(both, "csv"))))
    assert [row["measure"] for row in rows] == ["accuracy"] * 2 + ["kappa"] * 2
    assert re.findall(r"tab:(\w+)", export_text(both, "latex")) == ["accuracy", "kappa"]
