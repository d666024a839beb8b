import math

import numpy as np
import pytest
from helpers import cli, data_path

import classeval_weka as cw
from classeval_weka.resampling.derived import Spoiled
from classeval_weka.resampling.java_random import JavaRandom


def points(*words):
    return cli("curve", "iris", "--json", *words).json["curves"][0]["points"]


def test_a_learning_curve_ends_at_cross_validation():
    few, all_ = points("-c", "J48", "--points", "0.05,1")
    assert (few["x"], all_["x"], all_["mean"]) == (7, 135, pytest.approx(0.96))
    assert few["low"] < few["mean"] < few["high"] < all_["mean"]


@pytest.mark.parametrize("kind", ["class-noise", "attribute-noise", "missing"])
def test_robustness_starts_clean_and_falls(kind):
    clean, spoiled = points("-c", "J48", "--kind", kind, "--points", "0,0.6")
    assert spoiled["mean"] + 0.1 < clean["mean"] == pytest.approx(0.96)


def test_class_noise_spares_the_test_rows():
    data, design = cw.load("iris"), Spoiled(cw.CrossValidation(), "class-noise", 0.4)
    split, both = next(design.splits(data)), design.prepare(data)
    assert (both.y[split.test] == data.y[split.test]).all()
    assert np.mean(both.y[split.train] != data.y[split.train - 150]) == pytest.approx(0.4, abs=0.12)


def test_test_then_train_equals_refitting_on_the_rows_so_far():
    data = cw.load("contact-lenses")
    order, learner = JavaRandom(1).shuffled(np.arange(24)), cw.WekaLearner("NaiveBayes")
    right = [
        learner.fit(data, order[:i]).predict(data.X[order[[i]]])[0] == data.y[order[i]]
        for i in range(24)
    ]
    found = cw.curve(
        data, "NaiveBayesUpdateable", cw.CrossValidation(), kind="incremental", points=[0.5, 1]
    )
    assert [point.mean for point in found.lines[0].points] == [np.mean(right[:12]), np.mean(right)]
    assert "one row at a time" in cli("curve", "iris", "-c", "J48", "--kind", "incremental").err


def test_a_time_curve_runs_plain_weka():
    found = cli(
        "curve", "iris", "-c", "SMO", "--kind", "time", "--points", "0.5,1", "--cv", 2, "--json"
    ).json
    assert (
        found["measure"],
        found["shortcuts"],
        [p["x"] for p in found["curves"][0]["points"]],
    ) == ("train_seconds", [], [38, 75])


def test_vc_bounds_say_what_the_dimension_is():
    schemes = ["Logistic", 'SMO -K "PolyKernel -E 2 -L"', "J48", "IBk"]
    bounds = cw.vc_bounds(data_path("diabetes"), schemes).bounds
    assert [(b.vc_dimension, b.basis, b.vacuous) for b in bounds] == [
        (9, "exact", False),
        (45, "exact", False),
        (20, "proxy", False),
        (math.inf, "infinite", True),
    ]
    assert bounds[0].bound == pytest.approx(
        167 / 768 + math.sqrt((9 * (math.log(1536 / 9) + 1) + math.log(80)) / 768)
    )
    assert cli("vc", "iris", "-c", "NaiveBayes").code == 2
    assert (
        cli("vc", "iris", "-c", "NaiveBayes", "--vc-dimension", 12, "--json").json["bounds"][0][
            "basis"
        ]
        == "given"
    )


@pytest.mark.parametrize("family", ["hidden-units", "degree", "tree-size"])
def test_srm_picks_the_lowest_bound_of_a_growing_family(family):
    found = cli("srm", "iris", "--family", family, "--json").json
    dimensions = [bound["vc_dimension"] for bound in found["bounds"]]
    assert dimensions == sorted(dimensions)
    assert found["chosen"] == min(found["bounds"], key=lambda bound: bound["bound"])["scheme"]


def test_pac_sizes():
    # Mitchell's Machine Learning, chapter 7: conjunctions of ten boolean literals need 140 rows.
    assert cli("pac", "--epsilon", 0.1, "--hypotheses", 3**10, "--json").json["rows"] == 140
    assert cw.pac_sample_size(0.1, vc_dimension=3) == math.ceil(
        10 * (4 * math.log2(40) + 24 * math.log2(130))
    )
    assert cw.pac_sample_size(0.1, hypotheses=1, agnostic=True) == 185


def test_description_lengths_by_hand():
    (tree,) = cw.description_lengths("weather", "J48")
    # Eight nodes, three tests among four attributes, one of nine humidity gaps, five leaves.
    assert (tree.model_bits, tree.exception_bits) == pytest.approx(
        (8 + 3 * 2 + math.log2(9) + 5, math.log2(15))
    )
    (rules,) = cw.description_lengths("contact-lenses", "PART")
    assert rules.model_bits == pytest.approx(3 * (1 + 2 + 1) + 4 * (2 + math.log2(3)))
    assert rules.exception_bits == pytest.approx(math.log2(25 * math.comb(24, 2)) + 2)
    assert "No code is defined" in cli("mdl", "iris", "-c", "SMO").err
