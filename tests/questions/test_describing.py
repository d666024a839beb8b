"""`schemes`: what WEKA offers, and what its options mean."""

import doctest
import pickle
import shutil
import subprocess

import pytest
from helpers import cli

import classeval_weka as cw
from classeval_weka.questions.schemes import question as describing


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
        (["Normalze"], "Did you mean Normalize"),
        (["--kind", "clasifier"], "Did you mean classifier"),
        (["--unsuitable"], "--unsuitable needs --data"),
    ],
)
def test_a_slip_is_named(arguments, said):
    ran = cli("schemes", *arguments)
    assert (ran.code, said in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("nearest neighbor", "IBk"),
        ("kNN", "IBk"),
        ("neural network", "MultilayerPerceptron"),
        ("normalise", "Normalize"),
        ("PCA", "PrincipalComponents"),
        ("Quinlan", "J48"),
    ],
)
def test_a_textbooks_word_finds_wekas_scheme(words, name):
    assert name in [entry.name for entry in cw.schemes(words)]


def test_a_journals_name_finds_nothing_that_a_description_does_not():
    assert [entry.name for entry in cw.schemes("neural network")] == ["MultilayerPerceptron"]


def test_a_description_does_not_trail_off_before_its_references():
    assert "decision tree.\n\nOptions" in cli("schemes", "j48").out


@pytest.mark.parametrize(
    ("scheme", "said", "mended"),
    [
        ("IBk -k 3", "Did you mean -K?", "IBk -K 3"),
        ("J48 -minNumObj 3", "Write minNumObj=3", "J48 minNumObj=3"),
        ("SMO -E 2", 'write -K "PolyKernel -E 2"', 'SMO -K "PolyKernel -E 2"'),
        ("Bagging -M 5", "write -W REPTree -- -M 5", "Bagging -W REPTree -- -M 5"),
        ("J48 -C high", "Set confidence threshold for pruning", "J48 -C 0.3"),
    ],
)
def test_a_wrong_option_is_explained_in_wekas_words(scheme, said, mended):
    with pytest.raises(cw.SchemeError) as raised:
        cw.WekaLearner(scheme)
    assert said in str(raised.value)
    assert cw.WekaLearner(mended).problem is None


def test_the_docstrings_examples():
    assert doctest.testmod(describing, optionflags=doctest.ELLIPSIS).failed == 0
