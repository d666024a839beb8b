"""Attribute selection, against what WEKA's command line prints."""

import pickle
import re

import numpy as np
import pytest
from helpers import cli, data_path, labelled
from hypothesis import given, settings
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.bridge.scheme import split_options
from classeval_weka.weka_gui.selection_text import folds_text

PACKAGE = "weka.attributeSelection."
TREE = "-B weka.classifiers.trees.J48"
CASES = [
    ("labor", "CfsSubsetEval", "BestFirst"),
    ("soybean", "CfsSubsetEval -L", "GreedyStepwise -B"),
    ("labor", "CfsSubsetEval", "GreedyStepwise -R -N 4"),
    ("cpu", "CfsSubsetEval", "BestFirst -P 1,2 -D 2"),
    ("soybean", "InfoGainAttributeEval", "Ranker"),
    ("labor", "InfoGainAttributeEval -M", "Ranker -T 0.05"),
    ("labor", "GainRatioAttributeEval", "Ranker -N 3 -P 1,2"),
    ("breast-cancer", "SymmetricalUncertAttributeEval", "Ranker"),
    ("labor", "OneRAttributeEval", "Ranker"),
    ("iris", "ReliefFAttributeEval -M 40 -K 5", "Ranker"),
    ("cpu", "ReliefFAttributeEval", "Ranker"),
    ("cpu", "CorrelationAttributeEval", "Ranker"),
    ("iris", f"WrapperSubsetEval {TREE} -- -M 10", "BestFirst"),
    ("cpu", "WrapperSubsetEval -B weka.classifiers.trees.DecisionStump", "GreedyStepwise"),
    ("iris", f"ClassifierSubsetEval {TREE} -T", "GreedyStepwise"),
    ("iris", f"ClassifierAttributeEval {TREE}", "Ranker"),
]


def command_line(path, evaluator, search, *more):
    """What the evaluator's `main` prints."""
    name, *options = split_options(evaluator)
    words = ["-i", str(path), "-c", "last", "-s", PACKAGE + search, *more, *options]
    run = jvm.java(f"{PACKAGE}AttributeSelection").SelectAttributes
    return str(run(jvm.java(PACKAGE + name)(), jvm.strings(words)))


@pytest.mark.parametrize(("data", "evaluator", "search"), CASES)
def test_all_rows_and_the_folds_give_wekas_text(data, evaluator, search):
    path = data_path(data)
    found = cw.select_attributes(path, evaluator, search, cw.CrossValidation(5, seed=3))
    printed = command_line(path, evaluator, search, "-x", "5", "-n", "3")
    assert found.text + folds_text(found) == printed
    numbers = re.search(r"Selected attributes: ([\d,]+)", printed)[1].split(",")
    assert found.selected == [found.names[int(number) - 1] for number in numbers]
    if found.ranking:
        lines = re.findall(r"(?m)^ *(-?[\d.]+) +\d+ (\S+)$", printed)
        assert len(lines) == len(found.selected)
        for (merit, name), entry in zip(lines, found.ranking, strict=False):
            assert (entry.attribute, entry.merit) == (name, pytest.approx(float(merit), abs=6e-3))
    else:
        merit = re.search(r"Merit of best subset found: +(\S+)", printed)[1]
        assert found.merit == pytest.approx(float(merit), abs=5e-4)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(1, 25), st.integers(2, 6))
def test_tied_ranks_and_wide_tables_are_laid_out_as_by_weka(tmp_path_factory, seed, width, folds):
    chance = np.random.default_rng(seed)
    data = labelled(chance.integers(0, 3, (12, width)).astype(float), np.arange(12) % 2)
    path = tmp_path_factory.mktemp("data") / "random.arff"
    cw.save_arff(data, path)
    found = cw.select_attributes(path, "CorrelationAttributeEval", resampling=folds)
    printed = command_line(path, "CorrelationAttributeEval", "Ranker", "-x", str(folds))
    assert found.text + folds_text(found) == printed


def test_principal_components_are_ranked_but_not_counted_over_folds():
    found = cw.select_attributes("iris", "PrincipalComponents")
    assert found.text == command_line(data_path("iris"), "PrincipalComponents", "Ranker")
    assert [entry.attribute in found.text for entry in found.ranking] == [True, True]
    assert found.selected == [entry.attribute for entry in found.ranking]
    with pytest.raises(cw.UsageError, match="makes new attributes"):
        cw.select_attributes("iris", "PrincipalComponents", resampling=5)


def test_with_no_flags_the_explorers_default_selects_and_a_ranking_goes_with_it():
    found = cli("attributes", "iris", "--json").json
    assert (found["selected"], "folds" in found) == (["petallength", "petalwidth"], False)
    best = found["ranking"][0]
    assert (best["attribute"], round(best["merit"], 3)) == ("petallength", 1.418)
    assert cw.select_attributes(data_path("cpu")).ranked_by == "CorrelationAttributeEval"
    assert cw.select_attributes("iris", search="Ranker -N 1").selected == ["petallength"]
    wide = labelled(np.eye(1001)[:8], np.arange(8) % 2)
    with pytest.warns(cw.Note, match="only ranked"):
        assert len(cw.select_attributes(wide).ranking) == 1001


def test_the_command_counts_folds_and_prints_the_explorers_buffer():
    words = ["attributes", "iris", "--evaluator", "InfoGainAttributeEval", "--cv", 10]
    found = cli(*words, "--search", "Ranker -N 2", "--json").json
    assert [entry["selected_in"] for entry in found["folds"]] == [0, 0, 10, 10]
    buffer = cli(*words, "--format", "weka").out
    assert f"Evaluator:    {PACKAGE}InfoGainAttributeEval \nSearch:       {PACKAGE}Ranker" in buffer
    printed = command_line(data_path("iris"), "InfoGainAttributeEval", "Ranker", "-x", "10")
    table = printed[printed.index("\n\n=== Attribute selection 10") :]
    assert buffer.endswith(f"Evaluation mode:    10-fold cross-validation\n\n{table}\n")


def test_evaluate_and_compare_say_what_a_step_kept_as_the_tab_counts_it():
    folds = cw.select_attributes("labor", "CfsSubsetEval", resampling=3).folds
    counts = {entry.attribute: entry.selected_in for entry in folds if entry.selected_in}
    evaluate = ["evaluate", "labor", "-c", "ZeroR", "--step", "AttributeSelection", "--cv", 3]
    compare = ["compare", "labor", "-c", "ZeroR", "-c", "AttributeSelectedClassifier", "--cv", 3]
    compare += ["--repeats", 1]
    for content in (cli(*evaluate, "--json").json, cli(*compare, "--json").json["scores"][1]):
        assert {e["attribute"]: e["selected_in"] for e in content["kept_attributes"]} == counts
    assert re.search(r"wage-increase-first-year +3\n", cli(*evaluate).out)
    assert "wage-increase-first-year (3)" in cli(*compare).out


def test_the_class_may_be_any_column_and_a_group_is_no_attribute():
    found = cw.select_attributes("weather", "InfoGainAttributeEval", class_attribute="outlook")
    assert sorted(found.selected) == ["humidity", "play", "temperature", "windy"]
    grouped = cw.select_attributes("weather", resampling=cw.GroupedFolds("outlook", 3))
    assert {entry.attribute for entry in [*grouped.ranking, *grouped.folds]} == {
        "temperature",
        "humidity",
        "windy",
    }


def test_a_wrapper_around_wekas_default_classifier_is_pointed_out():
    with pytest.warns(cw.Note, match="looks at no attribute"):
        assert cw.select_attributes("weather", "WrapperSubsetEval").selected == []


def test_a_wrapped_classifier_takes_its_options_in_any_spelling():
    spellings = ['-B "J48 -M 10"', "-B J48 -- -M 10", '-B "J48 minNumObj=10"']
    found = {cw.select_attributes("weather", f"WrapperSubsetEval {s}").evaluator for s in spellings}
    assert [evaluator.endswith("-- -C 0.25 -M 10") for evaluator in found] == [True]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--evaluator", "InfoGainAttributeEval", "--search", "BestFirst"], "--search Ranker"),
        (["--evaluator", "CfsSubsetEval", "--search", "Ranker"], "--search BestFirst"),
        (["--evaluator", "InfoGainAtributeEval"], "InfoGainAttributeEval"),
        (["--evaluator", "J48"], "no attribute evaluator called J48"),
        (["--evaluator", "ChiSquaredAttributeEval"], "packages install"),
        (["--search", "Ranker -Q 2"], "does not take -Q"),
        (["--evaluator", "InfoGainAttributeEval", "--class", "1"], "numeric class"),
        (["--evaluator", "CfsSubsetEval", "-c", "J48"], "Give either"),
        (["--measure", "auc"], "--measure has no effect without -c"),
        (["--threshold", "0"], "--threshold has no effect without -c"),
        (["--cost", "[0 1; 1 0]"], "--cost has no effect without -c"),
        (["--step", "Normalize"], "--step has no effect without -c"),
        (["--cv", "5", "--repeats", "2", "--format", "weka"], "one cross-validation"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(words, said):
    ran = cli("attributes", "iris", *words)
    assert (ran.code, said in ran.err) == (2, True), ran.err


def test_a_selection_is_stored_reopened_pickled_and_repeated(tmp_path):
    store, study = tmp_path / "s", tmp_path / "study.toml"
    words = ["attributes", "labor", "--search", "GreedyStepwise", "--cv", 3, "--json"]
    first = cli(*words, "--store", store, "--save-study", study).json
    (reopened,) = cw.reopen(cw.open_results(store))
    assert pickle.loads(pickle.dumps(reopened)).to_dict() == first
    again = cli("run", study, "--store", store, "--json").json
    assert (again["attributes"], again["computed"]) == ([first], 0)
    assert cli(*cw.Study.from_file(study).to_command()[1:], "--json").json == first


def test_someone_elses_evaluator_may_not_read_files(tmp_path):
    question = cw.AttributesQuestion(evaluator=f"ClassifierSubsetEval -H {data_path('iris')}")
    with pytest.raises(cw.ClassevalError, match="was not run"):
        cw.Study(data="iris", questions=question, guarded=True).run()


def test_a_paper_says_how_attributes_were_judged_and_lists_no_evaluator_as_a_learner(tmp_path):
    selection = cw.select_attributes("weather", "CfsSubsetEval")
    cw.write_paper([selection, cw.attribute_importance("iris", "J48", 2)], tmp_path)
    said = (tmp_path / "methods.md").read_text()
    assert "judged by CfsSubsetEval with BestFirst, on all rows." in said
    assert ("The learner was J48" in said, "over 5 shuffles" in said) == (True, True)


def test_the_plots_show_the_figures(tmp_path):
    found = cw.select_attributes("labor", resampling=3)
    merits = cw.plots.attribute_merits(found)
    assert [bar.get_width() for bar in merits.patches] == [e.merit for e in found.ranking]
    is_filled = [bar.get_facecolor()[:3] != (1, 1, 1) for bar in merits.patches]
    assert is_filled == [entry.attribute in found.selected for entry in found.ranking]
    counts = cw.plots.attribute_stability(found)
    names = [label.get_text() for label in counts.get_yticklabels()]
    drawn = dict(zip(names, (bar.get_width() for bar in counts.patches), strict=True))
    assert drawn == {entry.attribute: entry.selected_in for entry in found.folds}
    subset = cw.plots.attribute_merits(cw.select_attributes("iris", "CfsSubsetEval"))
    assert [bar.get_facecolor()[:3] != (1, 1, 1) for bar in subset.patches] == [1, 1, 0, 0]
    cw.write_report(found, tmp_path / "r.html")
    assert "As WEKA prints it" in (tmp_path / "r.html").read_text()


def test_by_default_free_text_and_rows_without_a_class_are_left_out(tmp_path):
    lines = [f"{n % 2 * 5 + n % 3},word {n % 3},{'ab'[n % 2]}" for n in range(20)]
    whole, gappy = tmp_path / "whole.csv", tmp_path / "gappy.csv"
    whole.write_text("\n".join(["x,remark,y", *lines]))
    gappy.write_text("\n".join(["x,remark,y", *lines, "3,word 1,?"]))
    ran = cli("attributes", gappy, "--string", "remark", "--json")
    assert "only the 20 rows" in ran.err
    assert ran.json["ranking"] == cw.select_attributes(whole, drop="remark").to_dict()["ranking"]
    named = cli("attributes", gappy, "--evaluator", "InfoGainAttributeEval")
    assert "Leave those rows out with --filter" in named.err
