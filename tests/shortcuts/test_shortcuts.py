"""A shortcut gives, bit for bit, the probabilities of plain WEKA."""

import numpy as np
import pytest
from both_ways import assert_same_both_ways, flags, tables
from helpers import cli
from hypothesis import given
from hypothesis import strategies as st
from strategies import awkward_data

import classeval_weka as cw
from classeval_weka.shortcuts import selection
from classeval_weka.shortcuts.forest import RankedForest
from classeval_weka.shortcuts.kernel_cache import SizedKernelCache
from classeval_weka.shortcuts.neighbours import SharedNeighbours


@given(
    awkward_data(),
    st.sampled_from(["0", "1", "a", "3,2", "5", "9,12,2", "t,o"]),
    flags("-B", "-I", "-D", "-R", "-L 0.9", "-M 0.7", "-S 3"),
)
def test_networks(data, layers, options):
    schemes = [f"MultilayerPerceptron -N {epochs} -H {layers} {options}" for epochs in (7, 1, 30)]
    assert_same_both_ways(data, schemes, "flat network")


@given(awkward_data())
def test_neighbours(data):
    schemes = [
        f"IBk -K {k} {weighting}" for k in (1, 2, 5, 8, 60) for weighting in ("", "-I", "-F")
    ]
    assert_same_both_ways(data, schemes, "shared neighbours")


@given(
    awkward_data(),
    st.sampled_from(["RBFKernel -G 0.7", "PolyKernel -E 2 -L", "PolyKernel", "Puk"]),
    flags("-M", "-N 1", "-C 5"),
)
def test_kernel_cache(data, kernel, options):
    assert_same_both_ways(data, [f'SMO {options} -K "{kernel}"'], "sized kernel cache")


def test_a_model_with_a_sized_cache_has_the_options_and_text_of_its_scheme():
    iris, learner, shortcuts = cw.load("iris"), cw.WekaLearner("SMO -K Puk"), selection.Shortcuts()
    fast, plain = shortcuts.fit(learner, iris, np.arange(150)), learner.fit(iris)
    assert shortcuts.used == {"sized kernel cache"}
    assert list(fast.classifier.model.getOptions()) == list(plain.classifier.model.getOptions())
    assert str(fast) == str(plain)


@given(
    awkward_data(),
    st.sampled_from(
        [
            "IBk",
            "IBk -K 4",
            "IBk -K 4 -I",
            "MultilayerPerceptron -N 9",
            "MultilayerPerceptron -N 9 -B -I",
        ]
    ),
    st.booleans(),
)
def test_probes_far_outside_the_data(data, scheme, frozen):
    learner, rows = cw.WekaLearner(scheme), np.arange(len(data))
    shortcuts = selection.Shortcuts()
    fast, plain = shortcuts.fit(learner, data, rows), learner.fit(data, rows)
    stretch = (
        np.where([a.is_number for a in data.features], 1.0, 0) * np.arange(-2, 3)[:, None, None]
    )
    probes = (data.X + stretch * 0.5).transpose(1, 0, 2).reshape(-1, data.X.shape[1])
    assert shortcuts.used
    np.testing.assert_array_equal(
        *(m.copy(frozen=frozen).probabilities(probes) for m in (fast, plain))
    )


@given(tables(most_rows=60), flags("-K"))
def test_bayes_asked_twice_about_more_values_than_it_can_remember(data, options):
    learner, rows = cw.WekaLearner(f"NaiveBayes {options}"), np.arange(len(data))
    shortcuts = selection.Shortcuts()
    fast, plain = shortcuts.fit(learner, data, rows), learner.fit(data, rows)
    assert shortcuts.used == {"remembered estimates"}
    is_number = np.array([attribute.is_number for attribute in data.features])
    probes = np.concatenate([data.X + is_number * step / 7 for step in [*range(-15, 15)] * 2])
    for model in (fast, fast.copy()):
        np.testing.assert_array_equal(model.probabilities(probes), plain.probabilities(probes))
    assert str(fast) == str(plain)


@given(awkward_data(), flags("-B", "-O", "-J", "-M 1", "-doNotMakeSplitPointActualValue"))
def test_trees(data, options):
    pruning = ["-C 0.5", "-C 0.01", "-C 0.3 -S", "-C 0.1 -A", "-C 0.45"]
    assert_same_both_ways(data, [f"J48 {options} {own}" for own in pruning], "shared tree")


@pytest.mark.parametrize("data", ["soybean", "labor", "breast-cancer"])
def test_trees_that_raise_subtrees(data):
    schemes = [f"J48 -M 1 -C {c} {s}" for c in (0.02, 0.2, 0.5, 0.1) for s in ("", "-S", "-B")]
    assert_same_both_ways(data, schemes, "shared tree")


def test_real_data_and_equivalent_options():
    assert_same_both_ways("zoo", ['SMO -K "RBFKernel -G 0.05"', "SMO"], "sized kernel cache")
    assert_same_both_ways("soybean", ["J48 -R", "J48 -R -S", "J48 -S"], "same in effect")


def test_what_is_not_covered_goes_to_plain_weka():
    schemes = [
        "IBk -K 3 -X",
        "IBk -W 20",
        'IBk -A "KDTree"',
        "MultilayerPerceptron -N 5 -V 20",
        'SMO -K "RBFKernel -C 0"',
        'SMO -K "RBFKernel -C 11"',
    ]
    assert not assert_same_both_ways("iris", schemes, None).shortcuts


def test_a_diverging_network_is_left_to_weka():
    iris = cw.load("iris")
    huge = cw.Dataset(
        iris.attributes, iris.values * [1e307, 1, 1, 1, 1], weights=np.full(150, 1e300)
    )
    assert_same_both_ways(
        huge, ["MultilayerPerceptron -N 3 -I", "MultilayerPerceptron -N 9 -I"], None
    )


def test_a_shortcut_that_fails_its_self_check_steps_aside(monkeypatch):
    class OffByABit(SharedNeighbours):
        name = "off by a bit"

        def test_all(self, schemes, data, split):
            return [np.nextafter(found, 1) for found in super().test_all(schemes, data, split)]

    monkeypatch.setattr(selection, "SHORTCUTS", [OffByABit()])
    with pytest.warns(cw.Note, match="did not match plain WEKA"):
        assert not assert_same_both_ways("iris", ["IBk", "IBk -K 3"], None).shortcuts


def test_a_model_has_a_self_check_of_its_own(monkeypatch):
    class OtherSeed(RankedForest):
        name = "other seed"

        def train(self, scheme, data, rows):
            return super().train(scheme.with_option("S", "2"), data, rows)

    monkeypatch.setattr(selection, "SHORTCUTS", [OtherSeed()])
    data, learner, rows = cw.load("labor"), cw.WekaLearner("RandomForest -I 3"), np.arange(57)
    testing, training = selection.Shortcuts(), selection.Shortcuts()
    testing.test_all([learner], data, cw.Split(rows, rows))
    training.fit(learner, data, rows)
    assert (testing.used, training.used) == ({"other seed"}, set())
    assert "did not match plain WEKA" in training.notes.pop()


@pytest.mark.parametrize("broken", ["train", "agrees_with_weka"])
def test_these_tests_fail_when_a_shortcut_steps_aside(broken, monkeypatch):
    monkeypatch.setattr(SizedKernelCache, broken, lambda *arguments: None)
    monkeypatch.setattr(selection, "_verdicts", {})
    with pytest.raises(AssertionError, match="sized kernel cache"):
        test_kernel_cache.hypothesis.inner_test("iris", "RBFKernel -G 0.7", "")


def test_commands_name_their_shortcuts():
    assert "shortcuts: shared neighbours" in cli("compare", "iris", "-c", "IBk", "--repeats", 1).out
    assert (
        "shortcuts"
        not in cli("compare", "iris", "-c", "IBk", "--repeats", 1, "--plain-weka").printed
    )
