"""The tree that is read from WEKA's drawing is the one in its text, and the one that predicts."""

import operator
import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import data_path, labelled

import classeval_weka as cw

TESTS = {"<=": operator.le, ">": operator.gt, "<": operator.lt, ">=": operator.ge}
ODD_NAMES = ('say "so" \\n', "a->b [label=", "1: 5 (3.0/1.0)", "größe\n50%")
ODD_LABELS = ("x (1.0/2.0)", "it's <b> & \\", "7 : ναι")


@pytest.fixture(scope="module")
def odd():
    target = cw.Attribute("the <class>", "nominal", ODD_LABELS)
    return replace(cw.load("iris"), attributes=(*map(cw.Attribute, ODD_NAMES), target))


def leaf_for(tree, data, row):
    place = 0
    while below := tree.children[place]:
        column = data.names.index(tree.nodes[place].label)
        value, labels = data.column(column)[row], data.attributes[column].labels
        for child in below:
            sign, operand = tree.nodes[child].branch.split(" ", 1)
            if labels[int(value)] == operand if labels else TESTS[sign](value, float(operand)):
                place = child
                break
        else:
            raise AssertionError("No branch takes the row.")
    return tree.nodes[place]


@pytest.mark.parametrize("scheme", ["J48", "REPTree", "RandomTree"])
@pytest.mark.parametrize("name", ["iris", "contact-lenses", "odd"])
def test_following_the_branches_gives_the_prediction(scheme, name, odd):
    data = odd if name == "odd" else cw.load(name)
    model = cw.fit(data, scheme)
    tree, predicted = model.graph(), model.predict(data)
    leaves = [leaf_for(tree, data, row) for row in range(len(data))]
    assert [leaf.prediction for leaf in leaves] == [data.labels[label] for label in predicted]
    assert sum(leaf.rows for leaf in tree.leaves) == len(data)
    assert sum(leaf.errors for leaf in tree.leaves) == (predicted != data.y).sum()


@pytest.mark.parametrize("scheme", ["J48", "J48 -B -U", "REPTree", "RandomTree"])
def test_a_large_tree_with_missing_values_is_whole(scheme):
    model = cw.fit("soybean", scheme)
    tree = model.graph()
    assert model.size()["nodes"] == len(tree.nodes)
    assert sum(leaf.rows for leaf in tree.leaves) == pytest.approx(683, abs=0.5)


def test_a_leaf_of_m5p_names_its_linear_model():
    model = cw.fit(data_path("cpu"), "M5P")
    printed = re.findall(r"LM(\d+) \((\d+)/([\d.]+%)\)", str(model))
    assert len(printed) == 5
    assert [(leaf.prediction, leaf.rows, leaf.remark) for leaf in model.graph().leaves] == [
        (f"LM {number}", int(rows), f"relative error {error}") for number, rows, error in printed
    ]


def test_a_leaf_of_lmt_names_its_logistic_model():
    points = np.random.default_rng(1).uniform(-1, 1, (120, 2))
    model = cw.fit(labelled(points, np.abs(points[:, 0]) > 0.5), "LMT")
    printed = re.findall(r"(LM_\d+):\d+/\d+ \((\d+)\)", str(model))
    assert len(printed) > 1
    leaves = [(leaf.prediction, leaf.rows) for leaf in model.graph().leaves]
    assert leaves == [(name, int(rows)) for name, rows in printed]


@pytest.mark.parametrize("scheme", ["REPTree -P -L 3", "RandomTree -depth 3"])
def test_a_regression_trees_leaf_has_a_squared_error_and_no_count_of_errors(scheme):
    data = cw.load(data_path("cpu"))
    model = cw.fit(data, scheme)
    predicted = model.predict(data)
    for leaf in model.graph().leaves:
        reached = np.abs(predicted - float(leaf.prediction)) < 0.006
        error = float(leaf.remark.removeprefix("mean squared error "))
        assert (leaf.rows, leaf.errors) == (reached.sum(), None)
        assert error == pytest.approx(((predicted - data.y)[reached] ** 2).mean(), abs=0.011)


def test_the_tables_of_a_network_give_its_probabilities():
    data = cw.load("contact-lenses")
    model = cw.fit(data, "BayesNet -Q weka.classifiers.bayes.net.search.local.TAN")
    variables = model.graph().variables
    assert [variable.label for variable in variables] == list(data.names)
    assert max(len(variable.parents) for variable in variables) == 2

    def joint(values):
        product = 1.0
        for variable, value in zip(variables, values, strict=True):
            shape = [len(variables[parent].values) for parent in variable.parents]
            table = np.reshape(variable.probabilities, (*shape, -1))
            product *= table[(*(values[parent] for parent in variable.parents), value)]
        return product

    joints = np.array([[joint([*row, label]) for label in range(3)] for row in data.X.astype(int)])
    assert joints / joints.sum(axis=1, keepdims=True) == pytest.approx(model.probabilities(data))


def test_a_network_keeps_odd_names(odd):
    variables = cw.fit(odd, "BayesNet").graph().variables
    assert [variable.label for variable in variables] == list(odd.names)
    assert variables[-1].values == ODD_LABELS


@pytest.mark.parametrize(
    "scheme",
    [
        "FilteredClassifier -W J48",
        "AttributeSelectedClassifier -W J48",
        'CostSensitiveClassifier -cost-matrix "[0 1 1; 1 0 1; 1 1 0]" -W J48',
        'CVParameterSelection -P "M 2 4 2" -W J48',
        "J48 minNumObj=2,5",
    ],
)
def test_a_tree_is_found_inside_a_wrapper(scheme):
    model = cw.fit("iris", scheme)
    assert len(model.graph().nodes) == int(re.search(r"Size of the tree : \s*(\d+)", str(model))[1])


@pytest.mark.parametrize("scheme", ["NaiveBayes", "RandomForest -I 2", "FilteredClassifier -W IBk"])
def test_other_models_have_no_graph(scheme):
    assert cw.fit("iris", scheme).graph() is None
