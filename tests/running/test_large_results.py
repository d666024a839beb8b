"""Large results are read, pooled and scored piece by piece, and come out as small ones do."""

import pickle
import tracemalloc
from dataclasses import replace

import numpy as np

import classeval_weka as cw
from classeval_weka.learners.cutoff import Cutoff
from classeval_weka.running import store_file
from classeval_weka.support import arrays


def test_figures_do_not_depend_on_the_size_of_pages_and_blocks(monkeypatch):
    def figures():
        return cw.evaluate("zoo", "NaiveBayes", cw.Bootstrap(4)).to_dict()

    whole = figures()
    monkeypatch.setattr(store_file, "_PAGE_BYTES", 1)
    monkeypatch.setattr(arrays, "_BLOCK_VALUES", 50)
    assert figures() == whole


def test_pooled_baselines_are_those_of_each_split():
    trial = cw.evaluate("labor", "OneR", 3).trial
    parts = [record.predictions for record in trial.records()]
    expected = np.concatenate([part.baselines for part in parts])
    pooled = trial.predictions()
    for same in (pooled, pickle.loads(pickle.dumps(pooled)), replace(pooled, decided=None)):
        np.testing.assert_array_equal(same.baselines, expected)
    twice = cw.Predictions.pooled([pooled.take(slice(30, None)), replace(pooled), parts[1]])
    np.testing.assert_array_equal(twice.baselines, [*expected[30:], *expected, *parts[1].baselines])


def test_only_some_pooled_parts_have_a_threshold():
    plain = cw.evaluate("labor", "NaiveBayes", 2).predictions
    decided = plain.under(Cutoff("bad", 0))
    pooled = cw.Predictions.pooled([plain, decided, plain])
    assert pooled.predicted.tolist() == [*plain.predicted, *[0] * 57, *plain.predicted]


def test_scoring_holds_the_probabilities_about_once():
    labels = tuple(f"c{index}" for index in range(200))
    columns = (cw.Attribute("x"), cw.Attribute("class", "nominal", labels))
    data = cw.Dataset(columns, np.column_stack([np.arange(3000), np.arange(3000) % 200]) * 1.0)
    trial = cw.evaluate(data, "ZeroR", cw.Bootstrap(40)).trial
    tracemalloc.start()
    try:
        pooled = trial.predictions()
        cw.measure("rrse").function(pooled)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1.6 * pooled.probabilities.nbytes
