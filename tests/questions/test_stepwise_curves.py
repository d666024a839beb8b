"""Active learning, windowing, and the mistakes of an incremental curve."""

import math

import numpy as np
import pytest
from helpers import cli, labelled
from hypothesis import given, settings
from hypothesis import strategies as st
from simulation import Neighbours, sample

import classeval_weka as cw
from classeval_weka.learners.row_selection import SelectingLearner
from classeval_weka.questions.curve.mistakes import HypothesisSpace, weighted_majority


class Watched(Neighbours):
    def __init__(self):
        super().__init__([0, 1])
        self.fits = []

    def fit(self, data, rows=None):
        self.fits.append((set(rows.tolist()), super().fit(data, rows)))
        return self.fits[-1][1]


def steps_of(strategy):
    """For each step: the model before it, the rows that it added, and those that it left."""
    data, learner, train = sample(1), Watched(), np.arange(100)
    SelectingLearner(learner, strategy, [0.1, 0.2], 3, 1).fit(data, train)
    assert [len(rows) for rows, _ in learner.fits] == [10, 13, 16, 19, 20]
    for (before, model), (after, _) in zip(learner.fits, learner.fits[1:], strict=False):
        assert before < after <= set(train.tolist())
        yield data, model, sorted(after - before), sorted(set(train.tolist()) - after)


def test_active_learning_adds_the_least_confident_rows():
    for data, model, added, left in steps_of("active"):
        confidence = model.probabilities(data).max(axis=1)
        assert confidence[added].max() <= confidence[left].min()


def test_windowing_adds_only_rows_that_the_model_gets_wrong():
    for data, model, added, _ in steps_of("windowing"):
        assert (model.predict(data)[added] != data.y[added]).all()


def test_active_and_random_rows_start_alike_and_end_at_cross_validation(tmp_path):
    words = ["-c", "NaiveBayes", "--kind", "active", "--points", "0.1,0.3,1", "--batch", 20]
    found = cli("curve", "iris", *words, "--cv", 3, "--store", tmp_path / "s", "--json").json
    active, random = found["curves"]
    assert (active["strategy"], random["strategy"]) == ("active", "random")
    assert [point["x"] for point in active["points"]] == active["rows_used"] == [10, 30, 100]
    assert active["points"][::2] == random["points"][::2]
    whole = cw.evaluate("iris", "NaiveBayes", 3).accuracy
    assert active["points"][-1]["mean"] == pytest.approx(whole)
    assert cw.reopen(cw.open_results(tmp_path / "s"))[0].to_dict() == found


def test_on_a_clean_border_chosen_rows_beat_random_ones_and_windowing_stops():
    points = np.random.default_rng(1).random((400, 1))
    data = labelled(points, points[:, 0] > 0.37)
    found = cw.curve(data, Neighbours([0], 1), 5, kind="windowing", points=[0.02, 0.08, 1], batch=1)
    window, random = found.lines
    assert window.rows_used[-1] < 40 < random.rows_used[-1] == 320
    assert window.points[1].mean > random.points[1].mean


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--batch", 5], "has no effect without --kind active or --kind windowing"),
        (["--kind", "active", "--batch", 0], "whole number from 1"),
        (["--kind", "active", "--measure", "leaves"], "a measure of predictions"),
        (["--kind", "active", "--hypotheses", 8], "has no effect without --kind incremental"),
    ],
)
def test_what_does_not_fit_a_kind_is_refused(words, complaint):
    assert complaint in cli("curve", "iris", "-c", "J48", *words).err


def test_mistakes_are_counted_beside_their_bounds():
    words = ["-c", "NaiveBayesUpdateable", "-c", "IBk", "--kind", "incremental", "--repeats", 2]
    found = cli("curve", "iris", *words, "--points", "0.5,1", "--json").json
    mistakes = found["mistakes"]
    for line, made in zip(found["curves"], mistakes["made"], strict=True):
        assert made == pytest.approx([p["x"] * (1 - p["mean"]) for p in line["points"]])
    by_sauer = 3 * math.log2(sum(math.comb(150, i) for i in range(6)))
    assert mistakes["halving_bound"][1] == pytest.approx(by_sauer)
    assert 0 < mistakes["weighted_majority"][1] < mistakes["weighted_majority_bound"][1]
    assert "one of 1024 hypotheses" in cli("curve", "iris", *words, "--hypotheses", 1024).out


@settings(max_examples=25)
@given(st.integers(0, 10_000), st.integers(2, 6), st.integers(2, 4))
def test_the_weighted_majority_keeps_its_bound(seed, learners, labels):
    random = np.random.default_rng(seed)
    actual, streams = random.integers(labels, size=200), []
    for noise in [random.random() / 10, *[1] * (learners - 1)]:
        votes = np.eye(labels)[(actual + (random.random(200) < noise)) % labels]
        entries = (np.arange(200), actual * 1.0, np.ones(200), votes, votes)
        streams.append(cw.Predictions(tuple("abcd"[:labels]), *entries))
    fewest = min((stream.predicted != actual).sum() for stream in streams)
    assert (weighted_majority(streams) != actual).sum() <= 2.41 * (fewest + math.log2(learners))


def test_the_halving_bound_is_never_above_the_rows():
    assert HypothesisSpace("", vc_dimension=30).halving_bound(20) == 20
    assert HypothesisSpace("", vc_dimension=1).halving_bound(15) == pytest.approx(4)
