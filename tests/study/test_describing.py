"""`schemes`: what WEKA offers, and what its options mean."""

import doctest
import pickle
import shutil
import subprocess

import pytest
from helpers import cli

import classeval_weka as cw
from classeval_weka.study import describing


def test_the_list_has_each_kind_and_only_what_can_be_chosen(capfd):
    listed = cli("schemes", "--json").json["schemes"]
    kinds = {entry["class"].removeprefix("weka."): entry["kind"] for entry in listed}
    assert kinds["classifiers.trees.J48"] == "classifier"
    assert kinds["filters.supervised.attribute.Discretize"] == "filter"
    assert kinds["classifiers.functions.supportVector.RBFKernel"] == "kernel"
    assert kinds["attributeSelection.ReliefFAttributeEval"] == "evaluator"
    assert kinds["attributeSelection.Ranker"] == "search"
    assert not {"LMTNode", "LogisticBase", "TreeModel"} & {entry["name"] for entry in listed}
    assert all(entry["summary"] for entry in listed)
    assert capfd.readouterr() == ("", "")


def test_data_keeps_the_schemes_that_weka_would_train():
    judged = cw.schemes(kind="classifier", data="labor", unsuitable=True)
    able = {entry.name for entry in cw.schemes(kind="classifier", data="labor")}
    assert able == {entry.name for entry in judged if not entry.objection}
    assert {"J48", "SMO"} <= able
    reason = next(entry.objection for entry in judged if entry.name == "LinearRegression")
    assert reason == "Cannot handle binary class!"
    with pytest.raises(cw.CapabilityError, match=reason):
        cw.evaluate("labor", "LinearRegression")


@pytest.mark.parametrize(
    ("scheme", "flags"),
    [
        ("J48", {"minNumObj": "-M", "numFolds": "-N", "seed": "-Q", "subtreeRaising": "-S"}),
        ("IBk", {"KNN": "-K", "distanceWeighting": "-I, -F"}),
        ("SMO", {"c": "-C", "kernel": "-K", "filterType": "-N"}),
        ("Vote", {"classifiers": "-B", "preBuiltClassifiers": "-P"}),
        ("BayesNet", {"useADTree": "-D", "BIFFile": "-B", "searchAlgorithm": "-Q"}),
        ("RandomForest", {"maxDepth": "-depth", "numIterations": "-I"}),
        ("BestFirst", {"lookupCacheSize": "-S", "direction": "-D"}),
        ("Add", {"attributeType": "-T", "nominalLabels": "-L"}),
    ],
)
def test_each_property_has_its_flag(scheme, flags):
    options = cli("schemes", scheme, "--json").json["options"]
    assert flags.items() <= {option["property"]: option["flag"] for option in options}.items()
    assert all(option["description"] for option in options)


def test_a_form_can_be_built_from_a_description():
    described = pickle.loads(pickle.dumps(cw.describe_scheme('SMO -C 2 -K "RBFKernel -G 3"')))
    options = {option.property: option for option in described.options}
    assert (options["c"].kind, options["c"].default, options["c"].value) == ("number", 1, 2)
    assert options["filterType"].value in options["filterType"].choices
    assert "RBFKernel" in options["kernel"].value
    assert "Puk" in [entry.name for entry in cw.schemes(kind=options["kernel"].scheme_kind)]


def test_every_scheme_is_described_and_comes_back_from_its_own_form(capfd):
    for entry in cw.schemes():
        described = cw.describe_scheme(entry.class_name, kind=entry.kind)
        form = {option.property or option.flag: option.value for option in described.options}
        assert cw.with_properties(described.scheme, form, kind=entry.kind) == described.scheme
    assert capfd.readouterr() == ("", "")


def test_filters_whose_default_options_are_odd_can_run():
    for scheme in ("NumericTransform -R 1 -M sqrt", "MergeInfrequentNominalValues"):
        assert cli("evaluate", "iris", "-c", "OneR", "--filter", scheme).code == 0


def test_references_reach_into_nested_schemes():
    scheme = 'FilteredClassifier -F "supervised.attribute.Discretize" -W Bagging -- -W J48'
    cited = cw.references(scheme, "J48", "SMO")
    assert [one.scheme for one in cited].count("J48") == 1
    assert {one.scheme for one in cited} == {"Discretize", "Bagging", "J48", "SMO"}
    assert "Logistic" in {one.scheme for one in cw.references("SMO -M")}


@pytest.mark.skipif(not shutil.which("bibtex"), reason="needs LaTeX")
def test_all_references_compile(tmp_path):
    cited = cw.references(*(entry.class_name for entry in cw.schemes()))
    (tmp_path / "all.bib").write_text("\n".join(one.bibtex for one in cited), encoding="utf-8")
    (tmp_path / "a.tex").write_text(
        r"\documentclass{article}\begin{document}\nocite{*}"
        r"\bibliographystyle{plain}\bibliography{all}\end{document}"
    )
    latex = ["pdflatex", "-halt-on-error", "-draftmode", "a"]
    for command in (latex, ["bibtex", "a"], latex):
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
        assert ran.returncode == 0, ran.stdout[-900:]
    assert (tmp_path / "a.bbl").read_text().count(r"\bibitem") == len(cited) > 50


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["J84"], "Did you mean J48"),
        (["Normalise"], "Did you mean Normalize"),
        (["--kind", "clasifier"], "Did you mean classifier"),
        (["--unsuitable"], "--unsuitable needs --data"),
    ],
)
def test_a_slip_is_named(arguments, said):
    ran = cli("schemes", *arguments)
    assert (ran.code, said in ran.err) == (2, True), ran.err


def test_the_docstrings_examples():
    assert doctest.testmod(describing, optionflags=doctest.ELLIPSIS).failed == 0
