"""Curves of many classes name the weakest."""

import numpy as np
import pytest
from drawn import laid_out, legend_names, lies_within, new_axes, overlapping
from helpers import labelled

import classeval_weka as cw
from classeval_weka import plots
from classeval_weka.display.plots import style


@pytest.fixture(scope="module")
def soybean():
    return cw.evaluate("soybean", "J48")


@pytest.mark.parametrize(
    ("plot", "column"), [(plots.roc, "roc_area"), (plots.precision_recall, "prc_area")]
)
def test_the_legend_names_the_weakest_with_their_areas(soybean, plot, column):
    areas = sorted(zip(soybean.by_class[column], soybean.data.labels, strict=True))
    names = legend_names(plot(soybean, ax=new_axes()))
    assert names[:6] == [f"{label} ({area:.3f})" for area, label in areas[:6]]
    assert names[6:] == [f"13 others ({areas[6][0]:.3f} to {areas[-1][0]:.3f})"]


@pytest.mark.parametrize(
    "plot", [plots.roc, plots.precision_recall, plots.gain, plots.lift, plots.reliability]
)
def test_no_colour_stands_for_two_classes(soybean, plot):
    ax = laid_out(plot(soybean, ax=new_axes()))
    colours = [line.get_color() for line in ax.lines if line.get_color() != style.GREY]
    assert len(colours) == 19
    assert colours.count(style.PALE) == 13
    assert len(set(colours)) == 7
    assert lies_within(ax.get_legend(), ax.figure.bbox)
    assert not overlapping([ax.get_legend(), ax.xaxis.label])


def test_few_classes_are_all_named_in_their_order():
    iris = cw.evaluate("iris", "NaiveBayes")
    assert legend_names(plots.gain(iris, ax=new_axes())) == list(iris.data.labels)


def test_of_many_learners_the_best_are_named():
    weak, strong = (cw.evaluate("labor", scheme) for scheme in ("ZeroR", "NaiveBayes"))
    learners = {f"weak {number}": weak for number in range(9)} | {"strong": strong}
    names = legend_names(plots.roc(learners, ax=new_axes()))
    assert names[0].startswith("strong (0.9")
    assert names[-1].startswith("4 others")


def test_a_matrix_too_large_for_names_points_at_the_weakest():
    y = np.arange(40).repeat(3)
    labels = tuple(f"label {number}" for number in range(40))
    points = np.where(y == 17, 16, y).reshape(-1, 1)
    evaluation = cw.evaluate(labelled(points, y, labels), "IBk", cw.TrainingSet())
    assert "label 17" in [t.get_text() for t in plots.confusion(evaluation, ax=new_axes()).texts]


def test_lift_across_tied_rows_is_the_gain_over_the_share():
    # OneR gives all 50 rows of Iris-setosa, and no others, the probability 1.
    ax = plots.lift(cw.evaluate("iris", "OneR"), label="Iris-setosa", ax=new_axes())
    lifts = np.interp([0.2, 0.5, 0.8], *ax.lines[0].get_data())
    assert lifts == pytest.approx([3, 2, 1.25])
