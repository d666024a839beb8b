import itertools

import numpy as np
import pytest
from helpers import cli, labelled
from hypothesis import given, settings
from strategies import awkward_data

import classeval_weka as cw
from classeval_weka.measures.measure_function import probing, thesis_method


class Threshold(cw.Model):
    """Class b where x0 is above 0.505: any Model will do."""

    def _probabilities(self, points):
        return np.eye(2)[(points[:, 0] > 0.505).astype(int)]

    def copy(self, *, frozen=False):
        return self


def components(*arguments, **options):
    return cw.mdmf(*arguments, **options).measured[0].components


def test_the_thesiss_rows_to_the_digit():
    found = cli("mdmf", "iris", "-c", "J48 -U", "-c", "J48 -R", "-c", "IBk", "--json").json
    assert found["method"] == "thesis"
    assert [round(row["similarity"], 4) for row in found["results"]] == [0.7562, 0.7193, 0.6915]
    assert [row["simplicity"] for row in found["results"]] == pytest.approx(
        [2.7237, 2.2525, 4.3002], rel=0.005
    )
    assert all(0 < row["simplicity_se"] < 0.01 for row in found["results"])


@pytest.mark.slow
def test_the_whole_lattice_of_iris():
    found = components("iris", "J48 -U", exact=True, radius_step=0.01)
    assert (round(found.simplicity, 4), found.simplicity_se) == (2.7237, 0)


def one_probe_at_a_time(model, data, step, size):
    """The published algorithm in its plainest form."""
    maxima, count = data.X.max(axis=0), data.X.shape[1]

    def classify(position):
        return model.predict([position * maxima])[0]

    def distance(position, own):
        for radius, main, z, along in itertools.product(
            np.arange(1, 1 / step + 1) * step,
            range(count),
            range(2 ** (count - 1)),
            np.linspace(-1, 1, 11),
        ):
            offset = radius * np.insert(
                [1.0 if z >> i & 1 else -1.0 for i in range(count - 1)], main, along
            )
            if classify(position + offset) != own:
                return np.linalg.norm(offset)
        return np.inf

    predicted = model.predict(data.X)
    distances = np.array(
        [distance(x / maxima, own) for x, own in zip(data.X, predicted, strict=True)]
    )
    labels = np.reshape(
        [classify(np.array(p) / size) for p in np.ndindex((size + 1,) * count)], (size + 1,) * count
    )
    changes = sum(np.count_nonzero(np.diff(labels, axis=axis)) for axis in range(count))
    similarity = np.mean(
        np.where(predicted == data.y, 1, -1) * (1 - 2 ** (-np.sqrt(len(data)) * distances))
    )
    return similarity, changes / size ** (count - 1)


@pytest.mark.parametrize("attributes", [1, 2, 3])
def test_probe_for_probe_with_a_model_that_changes(attributes, monkeypatch):
    monkeypatch.setattr(thesis_method, "_PIECE", 50)
    random = np.random.default_rng(attributes)
    data = labelled(1 + random.random((14, attributes)), random.integers(2, size=14))
    found = components(data, "IBk -K 3", radius_step=0.02, square_size=0.125)
    assert (found.similarity, found.simplicity) == pytest.approx(
        one_probe_at_a_time(cw.fit(data, "IBk -K 3"), data, 0.02, 8)
    )


def test_a_straight_border_by_both_methods():
    data = labelled(np.array([[0, 0], [0.25, 1], [1, 0.5], [0.75, 0.5]]), [0, 0, 1, 0])
    thesis, general = (
        components(data, Threshold(data, "t"), method=m) for m in ("thesis", "general")
    )
    assert (thesis.subset_fit, thesis.simplicity, general.simplicity) == (0.75, 1.01, 1)
    np.testing.assert_allclose(general.distances, [0.505, 0.255, 0.495, 0.245], atol=1e-3)
    assert general.simi2 == pytest.approx(-(1 - 2 ** (-2 * 0.245)) / 4, abs=1e-3)


@pytest.mark.parametrize("scheme", ["IBk -K 3", "Bagging -I 2 -W IBk"])
def test_the_general_method_depends_on_neither_chunks_nor_jobs(scheme, monkeypatch):
    data = cw.load("weather")
    first = components(data, scheme, jobs=1)
    monkeypatch.setattr(probing, "CHUNK", 97)
    assert components(data, scheme, jobs=3, plain_weka=True) == first


@settings(max_examples=15)
@given(awkward_data())
def test_the_general_method_takes_any_data(data):
    found, flat = (m.components for m in cw.mdmf(data, ["J48", "ZeroR"], method="general").measured)
    assert 0 <= found.simi1 <= found.subset_fit + 1e-12
    assert found.subset_fit - 1 - 1e-12 <= found.simi2 <= 0 <= found.simplicity
    assert (flat.simplicity, flat.similarity) == pytest.approx((0, 2 * flat.subset_fit - 1))


@pytest.mark.parametrize("data", ["breast-cancer", "soybean"])
def test_nominal_similarity_does_not_saturate(data):
    found = [m.components for m in cw.mdmf(data, ["J48", "IBk"]).measured]
    earned = [c.simi1 / c.subset_fit for c in found]
    assert 0.5 <= min(earned) < max(earned) - 0.01 < 0.9


def test_refusals_point_to_the_general_method():
    negative, wide = labelled(-np.eye(2), [0, 1]), labelled(np.eye(9)[:2], [0, 1])
    for data, reason in (("zoo", "nominal"), (negative, "negative"), (wide, "9 attributes")):
        with pytest.raises(cw.DataError, match=f"{reason}.*method='general'"):
            cw.mdmf(data, "J48", method="thesis")


def test_the_ranking_holds_exactly_over_the_stated_weights():
    study = cw.mdmf("iris", ["J48 -U", "J48 -R", "IBk"], square_size=0.1, radius_step=0.01)
    low, high = study.stable_range("a2")
    assert low > 0
    for a2, same in ((low * 0.99, False), (low * 1.01, True), (min(high, 9) * 0.99, True)):
        assert (study.reweighted(a2=a2).ranking == study.ranking) == same


def test_as_a_measure_other_weights_need_no_new_fit(tmp_path):
    words = [
        "sweep",
        "weather",
        "-c",
        "J48",
        "--train",
        "--measure",
        "mdmf",
        "--store",
        tmp_path / "s",
        "--json",
    ]
    first, second = cli(*words).json, cli(*words, "--a2", 0.3).json
    study = cw.mdmf("weather", "J48")
    assert (first["rows"][0]["p1"], second["rows"][0]["p1"], second["computed"]) == (
        study.scores[0],
        study.reweighted(a2=0.3).scores[0],
        0,
    )
