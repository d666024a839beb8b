import html
import re
import shlex
import textwrap

import numpy as np
import oracle
import pytest
from helpers import (
    EXPERIMENTER,
    EXPLORER,
    EXPLORER_RUNS,
    FIXTURES,
    USER_FILES,
    cli,
    data_path,
    spawn,
)

import classeval_weka as cw
from classeval_weka.bridge.guard.admission import admit
from classeval_weka.bridge.jvm import java

IRIS = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
J48 = "weka.classifiers.trees.J48 -C 0.25 -M 2"


@pytest.mark.parametrize("run", EXPLORER_RUNS, ids=lambda run: run["file"])
def test_a_buffer_verifies_and_the_printed_command_repeats_it(run):
    ran = cli("verify", EXPLORER / run["file"], "--data", data_path(run["data"]), "--json")
    assert (ran.code, ran.json["match"], ran.json["differences"]) == (0, True, [])
    assert ran.json["inferred"]["found_by_search"] == (run["seed"] == 7 or run["preserve_order"])
    assert cli(*shlex.split(ran.json["command"])[1:], "--json").json["rmse"] == pytest.approx(
        run["rmse"], abs=1e-9
    )


def test_any_one_altered_figure_is_named():
    start = IRIS.index("=== Summary")
    names = list(cw.parse_buffers(IRIS)[0].figures.named())
    figures = list(re.finditer(r"\d+(\.\d+)?", IRIS[start:]))
    assert len(figures) == len(names) == 51
    for figure, name in zip(figures, names, strict=True):
        last = start + figure.end() - 1
        altered = IRIS[:last] + str((int(IRIS[last]) + 1) % 10) + IRIS[last + 1 :]
        assert [d.figure for d in cw.verify(altered, "iris", seeds=[1, 2]).differences] == [name]


@pytest.mark.parametrize(
    ("old", "new", "figure", "explanation"),
    [
        ("<= 4.9:", "<= 4.8:", "Model text, line 6", "model differs"),
        ("tree : \t9", "tree : \t8", "Model text, line 12", "model differs"),
        ("Instances:    150", "Instances:    149", "Instances", "other data"),
        ("Iris-setosa\n", "setosa\n", "Class labels", "other data"),
        ("0.94  ", "0.95  ", "Kappa statistic", "own confusion matrix gives 0.94"),
        (J48, "weka.classifiers.rules.Prism", "Scheme", "simpleEducationalLearningSchemes"),
    ],
)
def test_a_difference_is_explained(old, new, figure, explanation):
    found = cw.verify(IRIS.replace(old, new), "iris")
    assert (found.match, [d.figure for d in found.differences]) == (False, [figure])
    assert explanation in " ".join(found.explanations)


def test_a_seed_beyond_the_search_lies_within_the_spread():
    text = cw.explorer_text(cw.evaluate("labor", "J48", cw.CrossValidation(seed=500)))
    assert "within that spread" in cw.verify(text, "labor", seeds=range(1, 25)).explanations[0]
    assert cw.verify(text, "labor", seeds=range(498, 505)).inferred["seed"] == 500


MANGLINGS = {
    "windows": lambda text: text.replace("\n", "\r\n"),
    "collapsed": lambda text: re.sub(r"[ \t]+", " ", text).replace("\n\n", "\n"),
    "html": lambda text: html.escape(text).replace("  ", "&nbsp; ").replace("\n", "<br>\n"),
    "coloured": lambda text: text.replace("0.980", "\x1b[32m0.980\x1b[0m"),
    "quoted": lambda text: textwrap.indent(text, "> ", lambda line: True),
    "typeset": lambda text: (
        text.replace("fi", "ﬁ")
        .replace(" -C", " –C")
        .replace("<--", "<—")
        .replace("Size", "\f12\nA COURSE\nSize")
    ),
    "wrapped": lambda text: "\n".join(
        textwrap.fill(line, 72, break_on_hyphens=False) for line in text.split("\n")
    ),
    "3.6": lambda text: re.sub(
        r"(?m)(\d\.\d+?)0+ ",
        r"\1 ",
        re.sub(
            r"(?m)^(.{64}).{9}(.{10}).{8,10}",
            lambda m: m[1] + m[2] if re.search(r"\d\.\d{3} |MCC", m[0]) else m[0],
            text,
        ),
    ).replace("Scheme:       ", "Scheme:"),
}


@pytest.mark.parametrize("mangling", MANGLINGS)
def test_mangled_text_still_verifies_in_full(mangling):
    found = cw.verify(MANGLINGS[mangling](IRIS), "iris", seeds=[1])
    assert (found.differences, found.compared) == ([], 43 if mangling == "3.6" else 51)
    assert found.buffer.model


def test_several_buffers_pasted_among_other_output():
    clusterer = (
        "=== Run information ===\n\nScheme: weka.clusterers.EM\n\n=== Model and evaluation on "
        "training set ===\n"
    )
    ran = spawn(
        "verify",
        "-",
        "--data",
        "iris",
        "--json",
        input=IRIS + clusterer + IRIS.replace("0.94 ", "0.5 "),
    )
    assert (ran.code, [entry["match"] for entry in ran.json["buffers"]]) == (1, [True, False])


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["-s", 3, "-C", 0.1],
        ["-x", 5],
        ["-no-cv"],
        ["-split-percentage", 70],
        ["-T", USER_FILES / "00-clean-test.arff"],
    ],
    ids=str,
)
def test_the_command_lines_output(options):
    train = USER_FILES / "00-clean.arff"
    text = oracle.command_line("weka.classifiers.trees.J48", "-t", train, *options)
    found = cw.verify(text, train, test=USER_FILES / "00-clean-test.arff", seeds=range(1, 6))
    assert found.match, found.differences
    assert found.buffer.model


@pytest.mark.parametrize(
    "filters",
    [
        ["supervised.attribute.Discretize"],
        ["unsupervised.attribute.Discretize -F -B 4", "Remove -V -R 2-4,last", "Randomize -S 3"],
        ["AttributeSelection"],
        ["Normalize -T -1 -S 2", "supervised.instance.Resample -B 1 -Z 80 -no-replacement"],
    ],
    ids=str,
)
def test_filters_come_back_from_the_relation_name(filters):
    found = cw.verify(
        cw.explorer_text(cw.evaluate("iris", "NaiveBayes", filters=filters)), "iris", seeds=[1]
    )
    assert found.match, found
    assert ("leaks" in str(found.warnings)) == any(
        text.startswith(("sup", "Att")) for text in filters
    )


def test_the_class_among_several_with_the_same_labels():
    for name in ("hair", "venomous"):
        text = cw.explorer_text(cw.evaluate("zoo", "IBk", class_attribute=name))
        assert cw.verify(text, "zoo").inferred["class"] == name


def test_smos_old_spelling():
    text = cw.explorer_text(cw.evaluate("weather", 'SMO -K "RBFKernel -G 0.5"'))
    old = (
        "Scheme: weka.classifiers.functions.SMO -C 1.0 -E 1.0 -G 0.5 -A 250007 -L 0.0010 -P "
        "1.0E-12 -N 0 -R -V -1 -W 1"
    )
    found = cw.verify(re.sub("Scheme:.*", old, text), "weather")
    assert found.match
    assert "spelled" in found.warnings[0]


@pytest.mark.parametrize(
    "scheme",
    [
        "java.lang.ProcessBuilder",
        "weka.core.converters.ArffSaver -o FILE",
        "weka.classifiers.misc.SerializedClassifier -model FILE",
        "Bagging -W .SerializedClassifier -- -model FILE",
        "MultilayerPerceptron -G",
        "Bagging -W Bagging -- -W MultilayerPerceptron -- -G",
        'CVParameterSelection -P "G 1 2 2" -W MultilayerPerceptron',
        'Vote -B J48 -B "Vote -P FILE"',
        "BayesNet -B FILE",
        "BayesNet -Q weka.classifiers.bayes.net.search.fixed.FromFile -- -B FILE",
        "BayesNet -- -X FILE",
        "CostSensitiveClassifier -W J48",
        'CostSensitiveClassifier -cost-matrix "[0 1; 1 0]" -C FILE',
        "InputMappedClassifier -L FILE",
        "BayesNet -Q local.K2 -- -P 1 -E SimpleEstimator -B FILE",
        "Bagging -W BayesNet -- -Q local.K2 -- -P 1 -E SimpleEstimator -B FILE",
        'Bagging -W "BayesNet -D" -- -Q local.K2 -- -P 1 -E SimpleEstimator -B FILE',
        'SMO -K "PrecomputedKernelMatrixKernel -M FILE"',
        'FilteredClassifier -F "StringToWordVector -dictionary FILE"',
        'NaiveBayesMultinomialText -stopwords-handler "WordsFromFile -stopwords FILE"',
        'FilteredClassifier -F "NumericTransform -C java.lang.System -M exit"',
        f"{J48}\nRelation: "
        "iris-weka.filters.supervised.attribute.AddClassification-serializedFILE\nInstances: 150",
    ],
)
def test_a_buffer_cannot_reach_outside(scheme, write, tmp_path):
    path = write("b.txt", IRIS.replace(J48, scheme.replace("FILE", str(tmp_path / "touched"))))
    ran = cli("verify", path, "--data", "iris")
    assert (ran.code, list(tmp_path.iterdir())) == (2, [path])
    assert "The buffer was not run" in ran.err


@pytest.mark.parametrize(
    "scheme",
    [
        "BayesNet",
        "Vote",
        "Stacking",
        "AttributeSelectedClassifier",
        "DecisionTable",
        "SMOreg",
        "GaussianProcesses",
        "LWL",
        "IBk -A KDTree",
        "IBk -A BallTree",
        "NaiveBayesMultinomialText",
        "RegressionByDiscretization",
        "RandomizableFilteredClassifier",
        "InputMappedClassifier",
        "MultilayerPerceptron",
        'CVParameterSelection -P "C 0.1 0.5 3" -W J48',
        'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]" -W J48',
        "FilteredClassifier -F StringToWordVector",
        "FilteredClassifier -F NumericTransform",
        'AttributeSelectedClassifier -E "ClassifierSubsetEval -T"',
    ],
)
def test_ordinary_schemes_as_the_gui_prints_them_may_run(scheme):
    printed = cw.WekaLearner(scheme).name
    assert cw.WekaLearner(admit(printed)).name == printed


def test_the_explorers_model_loads_only_when_trusted(write):
    model = ["--model", EXPERIMENTER / "iris_j48.model"]
    assert "--trust-model" in cli("evaluate", "iris", *model).err
    assert cli("evaluate", "iris", *model, "--trust-model", "--json").json["correct"] == 147
    rough = ["--square-size", 0.1, "--radius-step", 0.01, "--json"]
    loaded, trained = (
        cli("mdmf", "iris", *how, *rough).json["results"][0]["mdmf"]
        for how in ([*model, "--trust-model"], ["-c", "J48"])
    )
    assert loaded == trained
    new = write(
        "new.csv", "petalwidth,petallength,sepalwidth,sepallength\n0.2,1.4,3.5,5.1\n2.3,6,3,7\n"
    )
    assert [
        line.split(",")[1] for line in cli("predict", new, *model, "--trust-model").out.split()
    ] == ["predicted", "Iris-setosa", "Iris-virginica"]


@pytest.mark.parametrize(
    "scheme",
    [
        "SMO -M",
        "RandomForest -I 2",
        "MultilayerPerceptron -N 2",
        "IBk",
        "BayesNet",
        "Logistic",
        "JRip",
        "LMT",
        "KStar",
        "DecisionTable",
        "AttributeSelectedClassifier",
        "HoeffdingTree",
        "FilteredClassifier -F PrincipalComponents",
        "SGD",
        "PART",
    ],
)
def test_a_saved_model_opens_in_weka_and_passes_the_allow_list(scheme, tmp_path):
    path, data = tmp_path / "m.model", cw.load("labor")
    assert cli("evaluate", "labor", "-c", scheme, "--train", "--save-model", path).code == 0
    _, header = java("weka.core.SerializationHelper").readAll(str(path))
    assert header.equalHeaders(oracle.read(data_path("labor")))
    np.testing.assert_array_equal(
        cw.load_model(path, trust=True).probabilities(data),
        cw.fit(data, scheme).probabilities(data),
    )


def test_a_model_file_with_other_classes_is_refused(tmp_path):
    java("weka.core.SerializationHelper").write(
        str(tmp_path / "m.model"), java("java.util.PriorityQueue")()
    )
    with pytest.raises(cw.DataError, match=r"PriorityQueue.*allow-list"):
        cw.load_model(tmp_path / "m.model", trust=True)


def test_options_from_a_buffer_are_checked_when_the_user_names_the_class(write):
    victim = write("victim.txt", "kept")
    options = f'-F "StringToWordVector -dictionary {victim}" -W weka.classifiers.trees.J48'
    text = f"Options: {options}\n\n=== Stratified cross-validation ===\nKappa statistic 0.5\n"
    notes = FIXTURES / "strangers" / "notes.arff"
    ran = cli("verify", write("b.txt", text), "--data", notes, "-c", "FilteredClassifier")
    assert (ran.code, victim.read_text()) == (2, "kept")
    assert "The buffer was not run" in ran.err


def test_rows_are_copied_inside_the_folds_for_the_conclusion():
    ran = cli("evaluate", "iris", "-c", "IBk", "--filter", "unsupervised.instance.Resample -Z 300")
    assert "with Resample inside the folds" in " ".join(ran.out.split())
    assert "Do not trust" not in ran.out
