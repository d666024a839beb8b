"""What a sample of a grid tells about the whole."""

import numpy as np
import pytest
from helpers import cli
from scipy import stats
from subsets import draw, whole_grids

import classeval_weka as cw
from classeval_weka.questions.sweep.sampling import SampleEstimate


def test_the_intervals_cover_the_recorded_grids_and_the_error_falls():
    grids = whole_grids()
    few, many = draw(grids, 10, 30), draw(grids, 40, 30)
    for found in (few, many):
        for name in ("p1 covered, %", "s1 covered, %", "best among, %"):
            assert found[name].mean() > 92
        assert min(found["p2 too low by"].min(), found["s2 too low by"].min()) >= 0
    assert many["p1 error"].mean() == pytest.approx(few["p1 error"].mean() / 2, rel=0.2)


def test_symmetric_scores_get_students_interval_narrowed_by_the_share_drawn():
    scores = np.linspace(0.6, 0.8, 9)
    expected = stats.t.interval(0.95, 8, 0.7, stats.sem(scores) * np.sqrt(1 - 9 / 12))
    assert SampleEstimate.of(scores, 12, (0, 1)).p1_interval == pytest.approx(expected)


@pytest.mark.parametrize("scores", [[0.9] * 8, [0.1, 0.2, 0.3, 0.4, np.nan], [np.nan]])
def test_too_few_or_equal_scores_get_no_interval(scores):
    estimate = SampleEstimate.of(np.array(scores), 100, (0, 1))
    assert np.isnan([*estimate.p1_interval, *estimate.s1_interval]).all()


def test_a_sampled_sweep_says_how_far_to_trust_it_also_from_a_store(tmp_path):
    store, words = tmp_path / "s.sqlite", ["sweep", "labor", "--grid", "knn", "--cv", 2]
    (row,) = cli(*words, "--sample", 12, "--store", store, "--json").json["rows"]
    sample = row["sample"]
    assert (sample["drawn"], sample["grid_size"]) == (12, 120)
    assert sample["p1_interval"][0] < row["p1"] < sample["p1_interval"][1]
    assert cw.reopen(cw.open_results(store))[0].to_dict()["rows"][0]["sample"] == sample
    assert "can only be too low" in cli(*words, "--sample", 12, "--store", store).out
    assert "only be too high" in cli(*words, "--sample", 6, "--measure", "error").out
    assert cli(*words, "--sample", 120, "--json").json["rows"][0]["sample"] is None
