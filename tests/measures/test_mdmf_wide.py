"""The general method where there are very many attributes, or few predictions to spend."""

import numpy as np
import pytest
from helpers import labelled

import classeval_weka as cw
from classeval_weka.measures.measure_function import probing, relevance


class Rule(cw.Model):
    """Class b where a function of the points is true. It notes the largest array it is given."""

    def __init__(self, data, is_b):
        super().__init__(data, "rule")
        self.is_b, self.largest = is_b, 0

    def _probabilities(self, points):
        self.largest = max(self.largest, points.size)
        return np.eye(2)[self.is_b(points).astype(int)]

    def copy(self, *, frozen=False):
        return self


def measured(width, is_b, rows=30, **settings):
    points = np.random.default_rng(0).random((rows, width))
    points[0], points[1] = 0, 1
    data = labelled(points, is_b(points))
    model = Rule(data, is_b)
    return points, model, cw.mdmf(data, model, jobs=1, **settings).measured[0].components


def test_attributes_that_the_model_ignores_cost_next_to_no_probes():
    def in_corner(points):
        return (points[:, 7] > 0.6) & (points[:, -1] > 0.3)

    queries = []
    for width in (50, 500):
        points, model, found = measured(width, in_corner)
        gaps = points[:, [7, -1]] - [0.6, 0.3]
        outside = np.linalg.norm(np.minimum(gaps, 0), axis=1)
        true = np.where(in_corner(points), gaps.min(axis=1), outside)
        np.testing.assert_allclose(found.distances, true, atol=3e-3)
        assert found.simplicity == pytest.approx(0.4 + 0.7, rel=0.02)
        assert model.largest <= probing.CELLS
        queries.append(found.queries)
    assert queries[1] < 1.2 * queries[0]


def test_a_tiny_region_is_found_by_the_row_in_it():
    def in_tiny_corner(points):
        return (points[:, 10:30] > 0.99).all(axis=1)

    points, model, _ = measured(80, in_tiny_corner, rough=True)
    _, slim, _ = relevance.narrowed(model, labelled(points, in_tiny_corner(points)))
    assert [attribute.name for attribute in slim.features] == [f"x{n}" for n in range(10, 30)]


def test_a_plane_through_all_of_many_attributes_from_its_labels_alone():
    normal = np.random.default_rng(1).normal(size=100)
    points, _, found = measured(100, lambda points: (points - 0.5) @ normal > 0)
    true = np.abs((points - 0.5) @ normal) / np.linalg.norm(normal)
    assert (found.distances >= true - 1e-9).all()
    assert found.mean_distance == pytest.approx(true.mean(), rel=0.03)
    terms = (np.random.default_rng(2).random((20_000, 100)) - 0.5) * normal
    others = terms.sum(axis=1, keepdims=True) - terms
    crossings = (np.abs(others) < np.abs(normal) / 2).mean(axis=0).sum()
    assert found.simplicity == pytest.approx(crossings, rel=0.05)


def test_a_tree_is_measured_alike_with_and_without_the_attributes_that_it_ignores():
    random = np.random.default_rng(1)
    data = labelled(random.normal(size=(60, 200)), random.integers(2, size=60))
    (wide,) = cw.mdmf(data, "J48").measured
    used = [n for n in range(200) if f"x{n} " in str(wide.model)]
    slim = labelled(data.X[:, used], data.y)
    narrow = cw.mdmf(slim, "J48", method="general").measured[0].components
    assert wide.components.similarity == pytest.approx(narrow.similarity, abs=1e-3)
    assert wide.components.simplicity == pytest.approx(narrow.simplicity, rel=0.02)


def test_rough_is_near_for_a_fraction_of_the_predictions():
    full, rough = (
        cw.mdmf("breast-cancer", "NaiveBayes", rough=is_rough).measured[0].components
        for is_rough in (False, True)
    )
    assert rough.queries < full.queries / 4
    assert rough.subset_fit == full.subset_fit
    assert (rough.simi1, rough.simi2) == pytest.approx((full.simi1, full.simi2), abs=0.01)
    assert rough.simplicity == pytest.approx(full.simplicity, abs=4 * rough.simplicity_se)
    with pytest.raises(cw.UsageError, match="general method only"):
        cw.mdmf("iris", "J48", method="thesis", rough=True)
