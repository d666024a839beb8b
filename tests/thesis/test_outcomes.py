"""`reproduce` exits 1 when a cell is worse than expected, whatever excuse the cell has."""

import json
import pickle
from dataclasses import replace

import pytest
import renew_outcomes
from helpers import ROOT, cli

import classeval_weka as cw
from classeval_weka.thesis import chapter3, chapter4, outcomes, recording
from classeval_weka.thesis.cells import Section
from classeval_weka.thesis.outcomes import Outcome, Place


@pytest.fixture(scope="module")
def recorded():
    """Read once, so that the rows keep what they have computed."""
    return recording.read_runs()


def spoiled(rows, monkeypatch, *arguments):
    monkeypatch.setattr(recording, "read_runs", lambda: rows)
    return cli("reproduce", "4.6", "--recorded", *arguments)


def worse_cells(ran):
    return [(c["table"], c["row"], c["column"]) for c in ran.json["cells"] if c["worse"]]


def test_the_expected_outcomes_are_those_of_the_recording(recorded):
    """If this fails after a row was recorded anew, run scripts/renew_outcomes.py 4.6."""
    expected = outcomes.read_outcomes()
    for section in (chapter4.table_4_6(recorded), *chapter4.claims(recorded)):
        for cell in section.cells:
            found, kept = cell.outcome, expected[cell.place]
            assert (found.verdict, found.holds) == (kept.verdict, kept.holds), cell
            assert (found.gap or 0) == pytest.approx(kept.gap or 0, rel=1e-5), cell
    manual = (ROOT / "docs" / "reproducing.md").read_text("utf-8")
    assert "\n".join(renew_outcomes.tally_lines(expected)) in manual


def test_a_recording_with_every_bit_inverted_fails(recorded, monkeypatch, tmp_path):
    for name in ("KNN/iris", "KNN/zoo"):
        inverted = replace(recorded[name], right=~recorded[name].right)
        recording.record_runs(inverted, tmp_path / "inverted.gz")
    monkeypatch.setattr(recording, "RECORDED", tmp_path / "inverted.gz")
    chosen = ["reproduce", "4.6", "--recorded", "--algorithm", "KNN", "--data"]
    ran = cli(*chosen, "iris", "--data", "zoo", "--json")
    assert (ran.code, ran.json["as_expected"]) == (1, False)
    # The p1 of zoo differs even in a sound recording, but by far less.
    assert {("4.6", "KNN/iris", "p1"), ("4.6", "KNN/zoo", "p1")} <= set(worse_cells(ran))
    assert "WORSE THAN EXPECTED" in cli(*chosen, "iris").out
    lacking = cli(*chosen, "labor")
    assert (lacking.code, "lacks KNN/labor" in lacking.err) == (2, True)


def test_a_claim_of_section_4_4_that_stops_holding_fails(recorded, monkeypatch):
    assert spoiled(recorded, monkeypatch).code == 0
    leads = chapter4._leads

    def fewer_for_svm(figures, algorithm, metric):
        return 4 if (algorithm, metric) == ("SVM", "p2") else leads(figures, algorithm, metric)

    # 4 is nearer to the published 5 than our count is, but it is not most of the 8.
    monkeypatch.setattr(chapter4, "_leads", fewer_for_svm)
    ran = spoiled(recorded, monkeypatch, "--json")
    assert (ran.code, worse_cells(ran)) == (1, [("4.4", "data sets led", "SVM in p2")])


def test_a_spoiled_network_of_table_3_4_fails(monkeypatch):
    monkeypatch.setattr(chapter3, "_TABLE_3_4", {"BP2-500": chapter3._TABLE_3_4["BP2-500"]})
    monkeypatch.setitem(chapter3._SCHEMES, "BP2-500", "MultilayerPerceptron -H 2 -N 100")
    ran = cli("reproduce", "3.4", "--json")
    assert ran.code == 1
    assert ("3.4", "BP2-500", "similarity") in worse_cells(ran)


@pytest.mark.parametrize(
    ("expected", "value", "is_worse"),
    [
        (Outcome("exact"), 0.756, False),
        (Outcome("exact"), 0.76, True),
        (Outcome("close"), 0.756, False),
        (Outcome("close"), 0.8, True),
        (Outcome("differs", 0.044), 0.8, False),
        (Outcome("differs", 0.044), 0.79, False),
        (Outcome("differs", 0.044), 0.802, True),
        (Outcome("differs", 0.044), float("nan"), True),
        (None, 0.8, True),
    ],
)
def test_what_is_worse(expected, value, is_worse):
    section = Section("t", "title")
    section.judge("r", "c", "0.756", value, within=0.01, cause="An excuse.")
    section.hold_to({Place("t", "r", "c"): expected})
    assert section.cells[0].is_surprise == is_worse
    json.dumps(section.cells[0].to_dict(), allow_nan=False)


def test_nothing_is_expected_of_a_sample_of_the_user_s_own(recorded, monkeypatch):
    whole = recorded["BP/weather"]
    sample = replace(whole, schemes=whole.schemes[:3], right=whole.right[:3])
    monkeypatch.setattr(recording, "compute_runs", lambda *arguments: (sample, ()))
    ran = cli("reproduce", "4.6", "--algorithm", "BP", "--data", "weather", "--widths", 1)
    assert (ran.code, "No outcome is expected" in ran.out) == (0, True)
    assert "differ" in ran.out
    assert "No cell is worse" not in ran.out


def test_renewing_replaces_one_table_and_keeps_the_others(tmp_path):
    expected = outcomes.read_outcomes()
    stale = expected | {Place("4.5", "zoo", "attributes"): Outcome("exact")}
    outcomes.write_outcomes(stale, tmp_path / "kept.csv")
    renew_outcomes.renew(["4.5"], False, tmp_path / "kept.csv")
    assert (tmp_path / "kept.csv").read_text() == outcomes.EXPECTED.read_text()


def test_table_2_2_says_that_nothing_is_measured():
    ran = cli("reproduce", "2.2")
    assert "27 of 27 declarations agree; nothing is measured" in ran.out
    assert "exact" not in ran.out


def test_a_reproduction_pickles_and_is_saved_from_python(tmp_path):
    found = cw.reproduce("4.5")
    copy = pickle.loads(pickle.dumps(found))
    assert isinstance(copy, cw.Reproduction)
    assert json.loads(json.dumps(copy.to_dict(), allow_nan=False)) == found.to_dict()
    cw.write_report(copy, tmp_path / "one.html")
    assert "Data set overview" in (tmp_path / "one.html").read_text("utf-8")
    cw.reproduce("4.5").save(tmp_path / "saved")
    assert len((tmp_path / "saved" / "cells.csv").read_text().splitlines()) == 33


def test_methods_from_python_are_what_the_command_prints():
    assert cw.methods().to_dict() == cli("methods", "--json").json
