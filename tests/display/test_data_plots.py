"""`inspect --plot`: each attribute by class."""

from xml.etree import ElementTree

import numpy as np
import pytest
from drawn import legend_names, new_axes
from helpers import cli, data_path, labelled
from matplotlib.colors import to_hex

import classeval_weka as cw
from classeval_weka import plots
from classeval_weka.display.plots import style

ODD = """@relation odd
@attribute '$x_1$' numeric
@attribute constant numeric
@attribute empty numeric
@attribute day date yyyy-MM-dd
@attribute remark string
@attribute größe {klein, groß}
@attribute class {_a, '$b$'}
@data
1,5,?,2020-01-01,one,klein,_a
1e300,5,?,2021-06-01,two,?,'$b$'
-1e300,5,?,?,two,groß,?
"""


def heights(ax):
    """For each colour, the heights of its bars by their middles."""
    bars, found = ax.collections[0], {}
    for path, colour in zip(bars.get_paths(), bars.get_facecolors(), strict=True):
        box = path.get_extents()
        found.setdefault(to_hex(colour).upper(), {})[round((box.x0 + box.x1) / 2, 6)] = box.height
    return found


def titles(ax):
    return [cell.get_title("left") for cell in ax.child_axes]


def test_bars_of_labels_count_the_rows_of_each_class():
    ax = plots.attribute_by_class("weather", "outlook", ax=new_axes())
    assert [name.get_text() for name in ax.get_xticklabels()] == ["sunny", "overcast", "rainy"]
    assert legend_names(ax) == ["yes", "no"]
    assert heights(ax) == {style.colour(0): {0: 2, 1: 4, 2: 3}, style.colour(1): {0: 3, 2: 2}}


def test_rows_count_by_their_weights():
    data = labelled(np.array([[1.0], [1], [2]]), [0, 0, 1], weights=np.array([2, 0.5, 4]))
    ax = plots.attribute_by_class(data, 1, ax=new_axes())
    assert heights(ax) == {style.colour(0): {1: 2.5}, style.colour(1): {2: 4}}


@pytest.mark.parametrize("name", ["labor", "soybean", "cpu"])
def test_every_known_value_is_in_one_bar(name):
    data = cw.load(data_path(name))
    ax = plots.attributes_by_class(data, ax=new_axes())
    assert len(ax.child_axes) == len(data.attributes)
    for index, cell in enumerate(ax.child_axes):
        total = sum(path.get_extents().height for path in cell.collections[0].get_paths())
        assert total == (~np.isnan(data.column(index))).sum()


def test_of_many_classes_the_commonest_are_named():
    names = legend_names(plots.attribute_by_class("soybean", "date", ax=new_axes()))
    assert (names[0], names[-1], len(names)) == ("brown-spot", "13 rarer classes", 7)


def test_of_a_thousand_attributes_those_that_separate_are_drawn():
    points = np.random.default_rng(1).normal(size=(200, 1000))
    ax = plots.attributes_by_class(labelled(points, points[:, 765] > 0), ax=new_axes())
    assert "x765" in titles(ax)
    assert "35 of 1,000" in ax.get_title("left")


def test_odd_columns_are_drawn_and_their_names_stay_text(write, tmp_path):
    assert cli("inspect", write("odd.arff", ODD), "--plot", tmp_path / "p.svg").code == 0
    texts = {element.text for element in ElementTree.parse(tmp_path / "p.svg").iter()}
    assert {"$x_1$", "_a", "$b$", "no class", "No values", "größe (1 missing)"} <= texts
    assert {"2020-01-01", "2 different texts"} <= texts


def test_one_attribute_can_be_chosen(tmp_path):
    assert cli("inspect", "iris", "--attribute", 4, "--plot", tmp_path / "plots").code == 0
    assert (tmp_path / "plots" / "petalwidth.png").exists()
    ran = cli("inspect", "iris", "--attribute", "petalwith", "--plot", tmp_path / "p.png")
    assert (ran.code, ran.out) == (2, "")
    assert "petalwidth" in ran.err
    assert "--plot" in cli("inspect", "iris", "--attribute", 4).err


def test_of_many_labels_the_commonest_have_bars_and_the_title_says_so():
    codes = np.append(np.arange(50), 49)
    code = cw.Attribute("code", "nominal", tuple(f"c{number}" for number in range(50)))
    data = cw.Dataset((code, cw.Attribute("class", "nominal", ("a",))), np.c_[codes, 0 * codes])
    ax = plots.attribute_by_class(data, "code", ax=new_axes())
    assert (ax.get_title("left"), ax.get_xticklabels()[0].get_text()) == (
        "code (top 20 of 50)",
        "c49",
    )
    assert list(heights(ax)[style.colour(0)].values()) == [2] + [1] * 19
