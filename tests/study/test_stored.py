"""What a store gives back of the studies that ran in it."""

import pytest
from helpers import cli

import classeval_weka as cw

HALVES = ["--cv", 2, "--repeats", 5]


@pytest.fixture
def ran(tmp_path):
    def run(*words):
        return cli(*words, "--store", tmp_path / "s", "--json").json

    return run


def without_counts(content):
    of_the_run = ("computed", "reused", "shortcuts")
    return {key: value for key, value in content.items() if key not in of_the_run}


def test_a_stored_comparison_keeps_its_test_and_says_that_there_are_others(ran, tmp_path):
    first = ran("compare", "iris", "-c", "J48", "-c", "OneR", *HALVES, "--stat", "5x2cv")
    last = ran("compare", "iris", "-c", "J48", "-c", "IBk", *HALVES, "--stat", "bayesian")
    latest = cli("compare", tmp_path / "s", "--json")
    assert without_counts(latest.json) == without_counts(last)
    assert "holds 2 comparisons" in latest.err
    earlier = cli("compare", tmp_path / "s", "--study", 1, "--json")
    assert without_counts(earlier.json) == without_counts(first)


def test_a_stored_curve_reopens_as_it_ran(ran, tmp_path):
    store = tmp_path / "s"
    first = ran("curve", "iris", "-c", "J48", "--cv", 2, "--points", "0.5,1", "--measure", "kappa")
    last = ran("curve", "iris", "-c", "OneR", "--cv", 2, "--points", "0,0.2", "--kind", "missing")
    latest = cli("curve", store, "--json")
    assert without_counts(latest.json) == without_counts(last)
    assert "holds 2 curves" in latest.err
    assert without_counts(cli("curve", store, "--study", 1, "--json").json) == without_counts(first)
    (again,) = cw.reopen(cw.open_results(store, 0))
    assert without_counts(again.to_dict()) == without_counts(first)
    assert "shown as it ran" in cli("curve", store, "--measure", "auc").err
    assert "holds no comparison" in cli("compare", store).err


def test_names_with_commas_are_listed_apart():
    found = cw.compare("weather", {"Rule, one": "OneR", "None": "ZeroR"}, 2)
    with pytest.raises(cw.UsageError, match="They hold: Rule, one; None"):
        cw.compare(found.results, ["IBk"])


def test_results_score_by_the_positive_class_and_costs_of_their_study(ran, tmp_path):
    words = ["compare", "labor", "-c", "OneR", "-c", "ZeroR", "--cv", 2, "--repeats", 1]
    scoring = ["--measure", "sensitivity", "--measure", "cost", "--cost", "[0 5; 1 0]"]
    of_bad = ran(*words, *scoring, "--positive", "bad")
    sensitivity, cost = ran(*words, *scoring, "--positive", "good")["comparisons"]
    store = tmp_path / "s"
    assert cli("compare", store, "--positive", "bad", "--json").json["scores"] == of_bad["scores"]
    assert cli("compare", store, "--measure", "cost", "--json").json["scores"] == cost["scores"]
    frame = cw.open_results(store).to_frame("specificity", "cost")
    means = frame[frame.scheme == "OneR"].groupby("measure").value.mean()
    assert means["specificity"] == pytest.approx(of_bad["scores"][0]["mean"])
    assert means["cost"] == pytest.approx(cost["scores"][0]["mean"])
    assert sensitivity["scores"][0]["mean"] != of_bad["scores"][0]["mean"]
