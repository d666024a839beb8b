"""A program written against a release keeps working, and what it stored opens."""

import json
import pickle

import pytest
from helpers import FIXTURES
from surface import PARTS

import classeval_weka as cw
from classeval_weka.thesis import recording

RELEASES = sorted((FIXTURES / "release").glob("*.json"))


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_gone(release, part):
    released = set(json.loads(release.read_text())[part])
    assert len(released) > 100
    assert sorted(released - set(PARTS[part]())) == []


def test_pickles_of_the_first_release_open():
    kept = pickle.loads((FIXTURES / "release" / "3c1fcbe.pickle").read_bytes())
    iris = cw.load("iris")
    assert (kept["estimator"].predict(iris.X) == iris.y).sum() == 147
    assert (kept["model"].predict(iris.X) == iris.y).sum() == 147
    assert kept["data"].fingerprint == iris.fingerprint
    assert cw.evaluate(iris, kept["learner"], kept["resampling"]).accuracy == 0.96
    assert cw.evaluate(iris, kept["tuned"], kept["resampling"]).accuracy == 0.96
    assert kept["weights"] == cw.Weights(a2=0.3)


def test_a_recording_of_format_1_opens():
    rows = recording.read_runs(FIXTURES / "recording-v1.jsonl.gz")
    found = {name: (runs.right.shape, runs.right.sum()) for name, runs in rows.items()}
    assert found == {"BP/soybean": ((50, 683), 27827), "KNN/iris": ((120, 150), 17224)}
    assert [name for name, runs in rows.items() if runs.is_sample] == ["BP/soybean"]
