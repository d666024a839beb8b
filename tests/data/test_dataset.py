"""What a Dataset remembers of its source, and gives back."""

import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import USER_FILES

import classeval_weka as cw
from classeval_weka.bridge.filters import apply_filters

TABLE = "id,x,soil,c\n007,1.5,clay,a\n008,2,,b\n,3,sand,a\n"


def test_a_dropped_column_can_be_had_again_as_it_was_written(write):
    data = cw.load(write("t.csv", TABLE), drop="id")
    assert data.cells("id") == ["007", "008", None]
    assert (data.cells("x"), data.cells("soil")) == ([1.5, 2, 3], ["clay", None, "sand"])
    assert data.take(np.array([1, 0])).cells("id") == ["008", "007"]
    bare = "".join(line.partition(",")[2] + "\n" for line in TABLE.split())
    assert data.fingerprint == cw.load(write("bare.csv", bare)).fingerprint
    with pytest.raises(cw.DataError, match="x, soil, c, id"):
        data.cells("name")


def test_columns_outlive_every_way_of_losing_them():
    tagged = cw.load(USER_FILES / "08-string-id.arff")
    assert tagged.without("tag").cells("tag") == tagged.cells("tag")
    assert cw.load("weather", drop="outlook").cells("outlook")[:3] == ["sunny", "sunny", "overcast"]
    filters = ["Remove -R 1", "weka.filters.unsupervised.attribute.Normalize"]
    filtered, _ = apply_filters(cw.load("iris"), filters)
    assert (filtered.cells("sepallength")[0], filtered.cells("sepalwidth")[0]) == (5.1, 3.5)


def test_a_test_file_keeps_what_training_had_no_use_for(write):
    train = cw.load(write("a.csv", TABLE), drop="id")
    test = cw.load(write("b.csv", "seen,x,soil,c\n01/02/2024,4,peat,b\n"), like=train)
    both = train.followed_by(test)
    assert both.cells("seen") == [None, None, None, "01/02/2024"]
    assert both.cells("soil") == ["clay", None, "sand", "peat"]
    assert both.cells("id") == ["007", "008", None, None]


def test_a_frames_index_follows_its_rows():
    frame = cw.load("weather").to_frame().set_axis(pd.Index([*"abcdefghijklmn"], name="day"))
    data = cw.load(frame)
    joined = data.take(np.array([3, 1])).followed_by(cw.load(frame[-1:], like=data))
    pd.testing.assert_index_equal(joined.index, frame.index[[3, 1, 13]])
    assert data.fingerprint == cw.load("weather").fingerprint
    assert cw.load("weather").index is None


@pytest.mark.parametrize("source", ["labor", "soybean", USER_FILES / "15-date.arff"], ids=str)
def test_a_frame_holds_the_same_data(source):
    data = cw.load(source)
    back = cw.load(data.to_frame())
    assert [(a.name, a.type, a.labels) for a in back.attributes] == [
        (a.name, a.type, a.labels) for a in data.attributes
    ]
    np.testing.assert_array_equal(back.values, data.values)


def test_a_pickle_from_before_origins_opens():
    data = cw.load("weather")
    del vars(data)["origin"]
    old = pickle.loads(pickle.dumps(data))
    assert (old.index, old.take(np.array([0])).cells("play")) == (None, ["no"])
