"""Learners as plain data, and the text that -c takes."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

import classeval_weka as cw
from classeval_weka import Recipe


@pytest.mark.parametrize(
    ("text", "name", "scheme"),
    [
        ("C4.5: J48 -C 0.1", "C4.5", "J48 -C 0.1"),
        ("k-NN (k=3), tuned: IBk K=1:15", "k-NN (k=3), tuned", "IBk K=1:15"),
        ("kNN k=3: IBk -K 3", "kNN k=3", "IBk -K 3"),
        ("Bayes - naïve: NaiveBayes", "Bayes - naïve", "NaiveBayes"),
        (
            'FilteredClassifier -F "Add -N \\"a: b\\""',
            None,
            'FilteredClassifier -F "Add -N \\"a: b\\""',
        ),
        ('Add attributeName="a: b"', None, 'Add attributeName="a: b"'),
    ],
)
def test_a_name_ends_at_the_first_colon_before_any_option(text, name, scheme):
    assert Recipe.parse(text) == Recipe(scheme, name)


@given(st.text(max_size=30))
def test_any_text_is_a_recipe_or_a_clear_error(text):
    try:
        recipe = Recipe.parse(text)
    except cw.ClassevalError:
        return
    assert Recipe(**json.loads(json.dumps(recipe.to_dict()))) == recipe


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        ("IBk K=1:5:2 I=true", ["IBk -I", "IBk -K 3 -I", "IBk -K 5 -I"]),
        ("J48 unpruned=false,true", ["J48", "J48 -U"]),
        (
            "SMO kernel=RBFKernel G=0.1,1",
            ['SMO -K "RBFKernel -G 0.1"', 'SMO -K "RBFKernel -G 1.0"'],
        ),
        ("Bagging -W J48 -- M=3,4", ["Bagging -W J48 -- -M 3", "Bagging -W J48 -- -M 4"]),
        (
            "MultilayerPerceptron H=3;5,5",
            ["MultilayerPerceptron -H 3", 'MultilayerPerceptron -H "5, 5"'],
        ),
    ],
)
def test_several_values_are_tuned(text, candidates):
    assert [candidate.label for candidate in Recipe(text).build().candidates] == candidates


def test_commas_that_weka_takes_are_one_value():
    built = Recipe("MultilayerPerceptron hiddenLayers=5,5", steps=["Remove R=1,2"]).build()
    assert built == cw.WekaLearner("MultilayerPerceptron -H 5,5").with_steps(["Remove -R 1,2"])


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe("BayesNet", "net"),
        Recipe("J48 minNumObj=5", steps=["Center", "supervised.attribute.Discretize -K"]),
        Recipe("IBk K=1:9", "kNN", ["Normalize scale=1,2"], {"I": [True, False]}, 3, 5, 7, "kappa"),
    ],
)
def test_a_learner_gives_back_a_recipe_that_builds_it(recipe):
    learner = pickle.loads(pickle.dumps(recipe.build()))
    again = Recipe(**json.loads(json.dumps(Recipe.of(learner).to_dict()))).build()
    assert (again.name, again.label) == (learner.name, learner.label)


def test_what_no_file_can_describe_has_no_recipe():
    own = cw.Measure(name="own", function=lambda predictions: 1.0)
    grid = cw.Grid.over("IBk", {"K": [1, 3]})
    learners = [
        cw.SklearnLearner(SVC()),
        cw.TunedLearner(["J48"]),
        cw.TunedLearner(grid, measure=own),
    ]
    assert [Recipe.of(learner) for learner in learners] == [None] * 3


@pytest.mark.parametrize(
    ("fields", "parameter"),
    [
        ({"inner_cv": 1, "tune": {"K": "1:3"}}, "inner_cv"),
        ({"sample": 3}, "sample"),
        ({"tune": "K=1:3"}, "tune"),
        ({"steps": [3]}, "steps"),
        ({"name": " "}, "name"),
    ],
)
def test_a_slip_names_its_field(fields, parameter):
    with pytest.raises(cw.UsageError) as raised:
        Recipe("IBk", **fields).build()
    assert raised.value.parameter == parameter
