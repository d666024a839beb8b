"""The general method against geometry worked out from the models' own parameters."""

import re

import numpy as np
import pytest
from helpers import data_path, labelled

from classeval_weka.data.loading import load
from classeval_weka.questions.mdmf.question import mdmf


def generated(attributes, rows=400, seed=3):
    random = np.random.default_rng(seed)
    points = random.normal(size=(rows, attributes)) * random.uniform(0.5, 20, attributes)
    score = (points / points.std(axis=0)) @ random.normal(size=attributes)
    return labelled(points, score + random.normal(size=rows) * score.std() / 2 > 0)


def hyperplane_truth(model, data):
    coefficients = np.array([row[0] for row in model.classifier.model.coefficients()])
    points, low, spans = data.X, data.X.min(axis=0), np.ptp(data.X, axis=0)
    normal, offset = coefficients[1:] * spans, coefficients[0] + coefficients[1:] @ low
    margins = coefficients[0] + points @ coefficients[1:]
    distances = np.abs(margins) / np.linalg.norm(normal)
    signs = np.where((margins > 0) == (data.y == 0), 1, -1)
    similarity = np.mean(signs * (1 - 2 ** (-np.sqrt(len(data)) * distances)))
    inside = np.random.default_rng(0).random((200_000, len(spans))) * normal
    at_low = offset + inside.sum(axis=1, keepdims=True) - inside
    simplicity = (at_low * (at_low + normal) < 0).mean(axis=0).sum()
    return distances, similarity, simplicity


@pytest.mark.parametrize("attributes", ["diabetes", 60])
def test_logistic_agrees_with_its_hyperplane(attributes):
    data = load(data_path(attributes)) if attributes == "diabetes" else generated(attributes)
    (found,) = mdmf(data, "Logistic", method="general").measured
    distances, similarity, simplicity = hyperplane_truth(found.model, data)
    print(found.components, found.components.mean_distance / distances.mean(), simplicity)
    assert (found.components.distances >= distances - 1e-9).all()
    assert found.components.mean_distance == pytest.approx(distances.mean(), rel=0.03)
    assert found.components.similarity == pytest.approx(similarity, abs=0.01)
    assert found.components.simplicity == pytest.approx(simplicity, rel=0.03)


def leaf_boxes(tree_text, data):
    names, path = [attribute.name for attribute in data.features], []
    for bars, name, side, value, label in re.findall(
        r"^((?:\|   )*)(\S+) (<=|>) ([^:\s]+)(?:: (.+) \()?", tree_text, re.MULTILINE
    ):
        path[len(bars) // 4 :] = [(names.index(name), side, float(value))]
        if label:
            low, high = np.full(len(names), -np.inf), np.full(len(names), np.inf)
            for axis, way, threshold in path:
                (high if way == "<=" else low)[axis] = threshold
            yield low, high, data.labels.index(label)


@pytest.mark.parametrize("name", ["iris", "diabetes", "glass", "segment-challenge"])
def test_j48_agrees_with_its_leaves(name):
    data = load(data_path(name))
    (found,) = mdmf(data, "J48", method="general").measured
    points, predicted = data.X, found.model.predict(data.X)
    spans = np.maximum(np.ptp(points, axis=0), 1e-300)
    true = np.full(len(points), np.inf)
    for low, high, label in leaf_boxes(str(found.model), data):
        gap = np.linalg.norm((np.clip(points, low, high) - points) / spans, axis=1)
        true = np.where(predicted != label, np.minimum(true, gap), true)
    print(found.components, found.components.mean_distance / true.mean())
    assert found.components.mean_distance == pytest.approx(true.mean(), rel=0.05)
