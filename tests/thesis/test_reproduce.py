import csv
import sys

import numpy as np
import oracle
import pytest
from helpers import FIXTURES, ROOT, cli, data_path, spawn

import classeval_weka as cw
from classeval_weka.thesis import recording
from classeval_weka.thesis.cells import Section


def test_table_2_1_table_2_2_and_the_lecture_are_exact():
    cells = cli("reproduce", "2.1", "2.2", "lecture", "--json").json["cells"]
    assert [cell["verdict"] for cell in cells] == ["exact"] * (12 + 27 + 24 + 9 + 4)


def test_table_4_5_differs_where_the_thesis_counts_the_class():
    ran = cli("reproduce", "4.5", "--json")
    differing = [cell for cell in ran.json["cells"] if cell["verdict"] != "exact"]
    assert (ran.code, [cell["row"] for cell in differing]) == (0, ["lymph", "lymph", "zoo", "zoo"])
    assert all("counts the class" in cell["note"] for cell in differing)


def test_verdicts():
    section = Section("t", "title")
    for value in (0.7562, 0.7566, 0.8, np.nan):
        section.judge("r", "c", "0.756", value, within=0.01)
    assert [cell.verdict for cell in section.cells] == ["exact", "close", "differs", "differs"]
    assert [cell.is_surprise for cell in section.cells] == [False, False, True, True]


def test_the_recording_holds_every_row_as_its_grid_defines_it():
    rows = recording.read_runs()
    assert len(rows) == 40
    assert [name for name, runs in rows.items() if runs.is_sample] == []
    for runs in rows.values():
        assert runs.fingerprint == cw.load(runs.data).fingerprint
    for name in ("BP/soybean", "BP/iris", "SVM/zoo", "C4.5/labor"):
        pairings, runs = recording.row_pairings(*name.split("/")), rows[name]
        assert list(zip(runs.schemes, runs.seeds, strict=True)) == [
            (pairing.learner.name, pairing.resampling.seed) for pairing in pairings
        ]


def test_one_width_at_each_depth_is_the_sample_that_the_release_drew():
    released = recording.read_runs(FIXTURES / "recording-v1.jsonl.gz")["BP/soybean"]
    drawn = recording.some_widths(recording.row_pairings("BP", "soybean"), 1)
    assert list(zip(released.schemes, released.seeds, strict=True)) == [
        (pairing.learner.name, pairing.resampling.seed) for pairing in drawn
    ]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("BP/weather", 9),
        ("BP/weather", 290),
        ("BP/contact-lenses", 123),
        ("BP/iris", 130),
        ("BP/lymph", 0),
        ("SVM/lymph", 140),
        ("KNN/soybean", 58),
        ("C4.5/zoo", 333),
        ("C4.5-valid/labor", 77),
    ],
)
def test_recorded_configurations_recompute_on_plain_weka(name, place):
    runs = recording.read_runs()[name]
    pooled = cw.evaluate(
        runs.data, runs.schemes[place], cw.CrossValidation(seed=runs.seeds[place])
    ).predictions
    assert (pooled.actual == pooled.predicted).tolist() == runs.right[place, pooled.rows].tolist()
    if not name.startswith("BP"):
        theirs = oracle.cross_validate(
            oracle.read(data_path(runs.data)), runs.schemes[place], runs.seeds[place]
        )
        assert theirs.correct() == runs.right[place].sum()


def test_a_computed_row_equals_the_recorded_one(tmp_path):
    chosen = ["reproduce", "4.6", "--algorithm", "knn", "--data", "iris", "--json"]
    computed, recorded = (
        cli(*chosen, "--record", tmp_path / "r.gz").json,
        cli(*chosen, "--recorded").json,
    )
    assert (computed["cells"], computed["recorded"], recorded["recorded"]) == (
        recorded["cells"],
        False,
        True,
    )
    assert [(cell["row"], cell["column"]) for cell in computed["cells"]] == [
        ("KNN/iris", key) for key in ("p1", "p2", "s1", "s2")
    ]
    assert (
        recording.read_runs(tmp_path / "r.gz")["KNN/iris"].right
        == recording.read_runs()["KNN/iris"].right
    ).all()


@pytest.mark.parametrize(
    ("paper", "figure", "expected"),
    [
        (1, "figure-2.3", {("2.1", "k=7", "CV"): "exact"}),
        (
            2,
            "decision-space-nbayes",
            {
                ("3.4", "NBayes", "simplicity"): "differs",
                ("3.4", "IB10", "similarity"): "exact",
                ("3.4", "BP2-500", "simplicity"): "close",
                ("3.2", "J48-P", "10CV"): "exact",
            },
        ),
        (
            3,
            "figure-4.8-zoo",
            {
                ("4.6", "KNN/iris", "s1"): "exact",
                ("4.6", "KNN/zoo", "s2"): "differs",
                ("4.4", "tuning matters more", "without selection bias"): "differs",
            },
        ),
    ],
)
@pytest.mark.slow
def test_the_paper_scripts(paper, figure, expected, tmp_path):
    ran = spawn(
        tmp_path / "out", command=[sys.executable, ROOT / "scripts" / f"reproduce_paper{paper}.py"]
    )
    assert ran.code == 0, ran.err
    cells = list(csv.DictReader((tmp_path / "out" / "cells.csv").open()))
    verdicts = {(c["table"], c["row"], c["column"]): c["verdict"] for c in cells}
    assert {c["table"] for c in cells if not c["expected"]} == ({"3.5"} if paper == 2 else set())
    assert expected.items() <= verdicts.items()
    assert {f"{figure}.png", f"{figure}.pdf", "tables.md", "report.html"} <= {
        path.name for path in (tmp_path / "out").iterdir()
    }
    assert ("are recorded" in ran.out) == (paper == 3)


def test_the_figures_carry_the_thesiss_numbers_and_its_pruning():
    panels = {panel.name: panel for panel in cw.reproduce(["2.2", "3.3"]).document().all_panels}
    assert {"figure 2.2", "figure 3.2 J48", "figure 3.2 J48-P"} <= set(panels)
    assert panels["figure 3.2 J48-P"].draw(ax=None).get_title("left") == "Figure 3.2: J48-P"
    pruned, unpruned = panels["figure 2.3"].draw(ax=None).lines[:2]
    assert pruned.get_xydata().tolist() != unpruned.get_xydata().tolist()


def test_a_runner_of_your_own_fits_for_reproduce_and_can_cancel_it():
    heard = []
    with cw.Runner(on_event=heard.append) as runner:
        found = cw.reproduce("lecture", runner=runner)
        assert found.worse == []
        assert any(isinstance(event, cw.Progress) for event in heard)
        assert cw.compare("iris", "NaiveBayes", 10, runner=runner).results.reused == 1
    with cw.Runner(on_event=lambda event: runner.cancel()) as runner, pytest.raises(cw.Cancelled):
        cw.reproduce("lecture", runner=runner)
