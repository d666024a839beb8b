"""Trees and networks are legible: nothing overlaps, and nothing is cut off or shrunk."""

from dataclasses import replace

import numpy as np
import pytest
from drawn import drawn, laid_out, lies_within, new_axes, overlapping
from helpers import data_path, labelled
from hypothesis import given, settings
from strategies import trees

import classeval_weka as cw
from classeval_weka import plots
from classeval_weka.display.document import Panel
from classeval_weka.display.writers.figures import save_panels
from classeval_weka.questions.show.model_plots import MOST_LEAVES, graph_panel
from classeval_weka.questions.show.tree_plots import draw_tree, tree_layout


def assert_legible(ax):
    texts = [text for text in ax.texts if text.get_text().strip()]
    assert texts
    assert ax.patches
    assert not overlapping(ax.patches)
    assert not overlapping(texts)
    assert all(lies_within(artist, ax.figure.bbox) for artist in [*texts, *ax.patches])
    assert min(text.get_fontsize() for text in texts) >= 8
    frames = [patch.get_window_extent() for patch in ax.patches]
    for text in texts:
        touched = [frame for frame in frames if frame.overlaps(text.get_window_extent())]
        assert all(lies_within(text, frame) for frame in touched), text


def test_soybeans_tree_is_whole_and_legible():
    ax = drawn(graph_panel(cw.show("soybean", "J48")))
    assert len(ax.patches) == 93
    assert {"frog-eye-leaf-spot", "11 rows, 5 wrong", "= july"} <= {t.get_text() for t in ax.texts}
    assert_legible(ax)


@pytest.mark.parametrize(
    ("data", "scheme"),
    [
        ("iris", "J48"),
        ("iris", "LMT -I 1"),
        ("labor", "RandomTree"),
        (data_path("cpu"), "M5P"),
        ("labor", "BayesNet -Q weka.classifiers.bayes.net.search.local.TAN"),
    ],
)
def test_other_pictures_are_legible(data, scheme):
    assert_legible(drawn(graph_panel(cw.show(data, scheme))))


@settings(max_examples=12)
@given(trees())
def test_any_tree_is_legible(tree):
    layout = tree_layout(tree)
    assert_legible(laid_out(draw_tree(layout, "A tree", ax=new_axes(layout.size))))


def test_a_tree_shrinks_evenly_into_small_axes():
    ax = laid_out(plots.model_picture(cw.fit("labor", "J48 -U"), ax=new_axes((3, 2))))
    assert len(ax.texts) > 10
    assert not overlapping(ax.texts)


def test_depth_folds_a_tree_and_says_so():
    ax = plots.model_picture(cw.fit("soybean", "J48"), depth=1, ax=new_axes())
    assert len(ax.patches) == 4
    assert "Folded at depth 1 of 10" in ax.get_title("left")
    assert "7 leaves, 58.15 rows, 3.47 wrong" in [text.get_text() for text in ax.texts]


def test_a_very_large_tree_is_folded_unless_a_depth_is_given():
    view = cw.show("soybean", "RandomTree")
    assert len(view.graph.leaves) > MOST_LEAVES
    folded = plots.model_picture(view, ax=new_axes())
    assert "Folded" in folded.get_title("left")
    assert len(plots.model_picture(view, depth=99, ax=new_axes()).patches) == len(view.nodes)


def test_a_model_with_no_picture_says_what_it_lacks():
    with pytest.raises(cw.UsageError, match="boundaries need its data"):
        plots.model_picture(cw.fit("iris", "IBk"))


def test_long_names_that_differ_in_the_middle_stay_apart():
    iris = cw.load("iris")
    names = [f"{'a long question ' * 4}number {n}{' with a long end' * 4}" for n in range(4)]
    data = replace(iris, attributes=(*map(cw.Attribute, names), iris.class_attribute))
    for scheme, count in (("J48", 2), ("BayesNet", 4)):
        ax = drawn(graph_panel(cw.show(data, scheme)))
        assert len({text.get_text() for text in ax.texts if "…" in text.get_text()}) == count
        assert_legible(ax)
    cells = plots.attributes_by_class(data, ax=new_axes()).child_axes
    assert len({cell.get_title("left") for cell in cells}) == 5


def test_a_test_with_hundreds_of_branches_shows_the_heaviest():
    codes = np.append(np.arange(400).repeat(3), [399] * 5)
    code = cw.Attribute("code", "nominal", tuple(f"c{number}" for number in range(400)))
    data = cw.Dataset((code, cw.Attribute("class", "nominal", ("a", "b"))), np.c_[codes, codes % 2])
    texts = [t.get_text() for t in plots.model_picture(cw.fit(data, "J48"), ax=new_axes()).texts]
    assert {"= c399", "370 other branches", "370 leaves, 1110 rows, 0 wrong"} <= set(texts)


def test_a_network_of_hundreds_of_nodes_shows_the_best_connected():
    points = np.random.default_rng(1).normal(size=(30, 300))
    ax = plots.model_picture(cw.fit(labelled(points, points[:, 0] > 0), "BayesNet"), ax=new_axes())
    assert len(ax.patches) == 120
    assert "120 of 301" in ax.get_title("left")
    assert "class" in [text.get_text() for text in ax.texts]


def test_a_small_plot_keeps_its_size_beside_a_large_one(tmp_path):
    axes = []
    panels = [Panel("", lambda ax: axes.append(ax), size) for size in ((4, 20), (5, 4))]
    save_panels(panels, tmp_path / "both.png")
    assert axes[1].bbox.height < axes[0].bbox.height / 4
