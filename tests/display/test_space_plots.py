"""Decision boundaries show what the model predicts."""

import time

import numpy as np
import pytest
from drawn import laid_out, legend_names, lies_within, new_axes, overlapping
from helpers import data_path, labelled
from matplotlib.colors import to_rgb

import classeval_weka as cw
from classeval_weka import plots
from classeval_weka.display.plots import style
from classeval_weka.tuning.thresholded import with_threshold


@pytest.fixture(scope="module")
def slope():
    """The second label grows more probable with x0."""
    random = np.random.default_rng(1)
    points = random.uniform(-3, 3, (200, 2))
    data = labelled(points, points[:, 0] + random.normal(size=200) > 0)
    return cw.fit(data, "Logistic"), data


def middle_row(ax):
    """Along the middle of the picture: the points, and each one's label and depth of colour."""
    pixels, (left, right, bottom, top) = ax.images[0].get_array(), ax.images[0].get_extent()
    x = np.linspace(left, right, 2 * pixels.shape[1] + 1)[1::2]
    y = np.linspace(bottom, top, 2 * len(pixels) + 1)[1::2][len(pixels) // 2]
    ink = 1 - np.asarray(pixels[len(pixels) // 2])
    hues = 1 - np.array([to_rgb(colour) for colour in style.COLOURS[:2]])
    labels = (ink @ hues.T / np.linalg.norm(hues, axis=1)).argmax(axis=1)
    depths = np.linalg.norm(ink, axis=1) / np.linalg.norm(hues[labels], axis=1)
    return np.column_stack([x, np.full(len(x), y)]), labels, depths


def test_hue_is_the_label_and_depth_its_probability(slope):
    model, data = slope
    points, labels, depths = middle_row(plots.decision_space(*slope, shaded=True, ax=new_axes()))
    assert labels.tolist() == model.predict(points).tolist()
    assert np.corrcoef(depths, model.probabilities(points).max(axis=1))[0, 1] == pytest.approx(1)
    flat = middle_row(plots.decision_space(model, data, ax=new_axes()))[2]
    assert np.ptp(flat) == pytest.approx(0)


def test_the_border_follows_a_threshold(slope):
    model, data = slope
    wary = with_threshold(model, 0.1, "b")
    points, labels, _ = middle_row(plots.decision_space(wary, data, shaded=True, ax=new_axes()))
    assert labels.tolist() == wary.predict(points).tolist() != model.predict(points).tolist()


def test_many_classes_on_axes_of_labels():
    data = cw.load("soybean")
    model = cw.fit(data, "J48")
    ax = laid_out(plots.decision_space(model, data, ax=new_axes()))
    right = model.predict(data) == data.y
    weakest = min(range(19), key=lambda label: right[data.y == label].mean())
    assert legend_names(ax)[::6] == [data.labels[weakest], "13 others"]
    assert "brown-spot" in [text.get_text() for text in ax.texts]
    assert lies_within(ax.get_legend(), ax.figure.bbox)
    assert not overlapping([ax.get_legend(), ax.xaxis.label])


def test_a_numeric_class_is_coloured_by_the_predicted_number():
    data = cw.load(data_path("cpu"))
    model = cw.fit(data, "LinearRegression")
    ax = plots.decision_space(model, data, attributes=["MMAX", "CACH"], ax=new_axes())
    corner = np.median(data.X, axis=0)
    corner[[2, 3]] = -0.05 * np.ptp(data.X[:, [2, 3]], axis=0) + data.X[:, [2, 3]].min(axis=0)
    assert ax.images[0].get_array()[0, 0] == pytest.approx(model.predict([corner])[0])


def test_the_axes_are_the_attributes_that_separate_the_classes():
    points = np.random.default_rng(1).normal(size=(300, 1000))
    y = points[:, 123] + points[:, 877] > 0
    data = labelled(points, y)
    ax = plots.decision_space(cw.fit(data, "DecisionStump"), data, ax=new_axes())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("x123", "x877")


class Slow(cw.Model):
    """Spends a millisecond on each of its first points, as KStar would on all."""

    asked = False

    def _probabilities(self, points):
        end = time.thread_time() + (0 if self.asked else len(points) / 1000)
        while time.thread_time() < end:
            pass
        self.asked = True
        return np.tile([0.9, 0.1], (len(points), 1))

    def copy(self, *, frozen=False):
        return self


def test_a_slow_model_gets_a_coarser_grid(slope):
    ax = plots.decision_space(Slow(slope[1], "slow"), slope[1], ax=new_axes())
    assert len(ax.images[0].get_array()) <= 100
