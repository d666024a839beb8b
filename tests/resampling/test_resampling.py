import numpy as np
import oracle
import pytest
from helpers import cli, data_path, labelled
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import TimeSeriesSplit
from strategies import awkward_data

import classeval_weka as cw
from classeval_weka.bridge.jvm import java


def test_the_explorers_folds_of_weather():
    splits = list(cw.CrossValidation(3).splits(cw.load("weather")))
    assert [(split.test + 1).tolist() for split in splits] == [
        [6, 8, 7, 5, 4],
        [14, 1, 3, 9, 12],
        [2, 11, 10, 13],
    ]
    assert (splits[0].train + 1).tolist() == [1, 13, 12, 9, 2, 11, 3, 10, 14]


def test_half_a_row_rounds_up():
    (split,) = cw.PercentageSplit(75).splits(cw.load("weather"))
    assert len(split.train) == 11


def test_hold_out_is_the_experimenters_random_split(tmp_path):
    producer, listener = (
        java("weka.experiment.RandomSplitResultProducer")(),
        java("weka.experiment.InstancesResultListener")(),
    )
    evaluator = java("weka.experiment.ClassifierSplitEvaluator")()
    evaluator.setClassifier(oracle.classifier("weka.classifiers.trees.J48 -R"))
    listener.setOutputFile(java("java.io.File")(str(tmp_path / "r.arff")))
    producer.setSplitEvaluator(evaluator)
    producer.setInstances(oracle.read(data_path("labor")))
    producer.setResultListener(listener)
    producer.preProcess()
    for run in (1, 2, 3):
        producer.doRun(run)
    producer.postProcess()
    theirs, ours = (
        cw.read_experiment(tmp_path / "r.arff"),
        cw.compare("labor", "J48 -R", cw.HoldOut(66, repeats=3)).results,
    )
    np.testing.assert_allclose(
        *(r.trials[0].fold_scores(cw.measure("mae")) for r in (ours, theirs)), atol=1e-6
    )


@given(
    awkward_data(),
    st.integers(-5, 5),
    st.sampled_from(
        [cw.CrossValidation, cw.LeaveOneOut, cw.HoldOut, cw.PercentageSplit, cw.Bootstrap]
    ),
)
def test_splits_cover_the_rows_without_overlap_and_repeat(data, seed, kind):
    resampling = kind(seed=seed)
    splits = list(resampling.splits(data))
    assert len(splits) == resampling.count(data)
    for split, again in zip(splits, resampling.splits(data), strict=True):
        assert sorted([*set(split.train), *split.test]) == list(range(len(data)))
        assert split.train.tolist() == again.train.tolist()


@given(st.lists(st.integers(0, 9), min_size=4, max_size=40))
def test_a_group_stays_in_one_fold_and_is_hidden(groups):
    groups = np.array([0, 1, 2, *groups])
    data, folds = labelled(np.column_stack([groups, groups]), groups % 2), cw.GroupedFolds("x0", 3)
    splits = list(folds.splits(data))
    assert all(not set(groups[split.train]) & set(groups[split.test]) for split in splits)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(groups)))
    assert folds.prepare(data).names == ("x1", "class")


def test_time_ordered_folds_never_train_on_the_future():
    times = np.random.default_rng(1).integers(0, 15, 43)
    data = labelled(np.column_stack([times, times]), times % 2)
    for ours, (train, test) in zip(
        cw.TimeOrderedFolds(4).splits(data), TimeSeriesSplit(4).split(times), strict=True
    ):
        assert (ours.train.tolist(), ours.test.tolist()) == (train.tolist(), test.tolist())
    assert all(
        times[s.train].max() < times[s.test].min()
        for s in cw.TimeOrderedFolds(4, "x0").splits(data)
    )
    with pytest.raises(cw.UsageError, match="too few"):
        cw.evaluate(data, "J48", cw.TimeOrderedFolds(20, "x0"))


@pytest.mark.parametrize("command", [["evaluate"], ["sweep", "-p", "M=2,3"]])
def test_no_note_blames_the_column_that_the_rows_are_split_by(write, command):
    rows = "".join(f"{number},{number % 7},{'np'[number % 2]}\n" for number in range(1, 61))
    header = "@relation r\n@attribute id real\n@attribute a real\n@attribute y {n,p}\n@data\n"
    words = [*command, write("counted.arff", header + rows), "-c", "J48"]
    assert "looks like a row number" in cli(*words).err
    for flag in ("--group", "--time"):
        ran = cli(*words, flag, "id")
        assert ran.printed and "looks like a row number" not in ran.err
