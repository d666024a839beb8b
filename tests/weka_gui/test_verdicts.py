"""No honest text is called different, and an edited one still is."""

import itertools
import os
import re
import shlex
from dataclasses import replace

import numpy as np
import oracle
import printed
import pytest
from helpers import EXPLORER, FIXTURES, cli, data_path, spawn
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.bridge.arithmetic import PORTABLE, PORTABLE_OPTIONS, arithmetic
from classeval_weka.weka_gui.bench import Bench, Overrides
from classeval_weka.weka_gui.contradictions import contradictions
from classeval_weka.weka_gui.differences import figure_differences
from classeval_weka.weka_gui.document import verification_document
from classeval_weka.weka_gui.fingerprint import is_singled_out

FAULTS, REPORTED = FIXTURES / "faults", FIXTURES / "reported"
IRIS = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
J48 = "weka.classifiers.trees.J48"


def buffer(data, resampling=None, scheme="J48", **options):
    return cw.explorer_text(cw.evaluate(data, scheme, resampling, **options))


def bare(text):
    return text[text.index("Correctly Classified") :]


def verified(text, data="iris", **options):
    return cw.verify(text, data, **{"seeds": [1]} | options)


def assert_unchecked(found, need):
    assert (found.status, need in found.needs) == ("unchecked", True), found
    assert not re.search("mistyped|edited", " ".join(found.explanations))


def assert_called_edited(found):
    assert (found.status, "mistyped or edited" in " ".join(found.explanations)) == (
        "different",
        True,
    ), found


@pytest.mark.parametrize(
    ("resampling", "cut", "need"),
    [
        (cw.CrossValidation(seed=500), str, "seed"),
        (cw.PercentageSplit(80, seed=500), str, "seed"),
        (cw.PercentageSplit(73, seed=500), bare, "text"),
        (cw.CrossValidation(7), bare, "text"),
        (cw.CrossValidation(7), lambda text: text[text.index("=== Stratified") :], "folds"),
    ],
)
def test_a_guess_at_the_splits_is_not_held_against_the_text(resampling, cut, need):
    assert_unchecked(
        verified(cut(buffer("labor", resampling)), "labor", default_scheme="J48"), need
    )


@pytest.mark.parametrize(
    ("data", "scheme", "design"),
    [
        ("iris", "J48", cw.CrossValidation),
        ("iris", "IBk", cw.CrossValidation),
        ("labor", "IBk", cw.CrossValidation),
        ("labor", "OneR", cw.CrossValidation),
        ("iris", "DecisionStump", cw.CrossValidation),
        ("contact-lenses", "RandomTree", cw.CrossValidation),
        ("iris", "J48", cw.PercentageSplit),
        ("labor", "ZeroR", cw.PercentageSplit),
    ],
)
def test_the_run_of_one_seed_is_never_taken_for_an_edit_of_anothers(data, scheme, design):
    with cw.Runner() as runner:
        bench, rows = Bench([], [], Overrides(), runner), cw.load(data)
        runs = [bench.evaluation(rows, cw.WekaLearner(scheme), design(seed=s)) for s in range(12)]
    for theirs, ours in itertools.permutations(runs, 2):
        pair = bench.figures(theirs), bench.figures(ours)
        assert contradictions(pair[0]) == ()
        assert not is_singled_out(*pair, figure_differences(*pair, ours), ours)


@pytest.mark.parametrize("scheme", ["J48", "IBk", "OneR"])
@pytest.mark.parametrize(
    "figure", ["Mean absolute error", "Root relative squared error", "Kappa statistic"]
)
def test_an_edit_is_called_one_under_a_seed_that_was_searched_for(scheme, figure):
    text = buffer("labor", cw.CrossValidation(seed=2), scheme)
    edited = re.sub(rf"({figure} +)\S+", r"\g<1>0.0123", text)
    assert_called_edited(verified(edited, "labor", seeds=[1, 2]))


def test_a_forgery_that_agrees_with_itself_is_known_by_its_errors():
    better = buffer("iris", cw.TrainingSet())
    errors = IRIS[IRIS.index("Mean absolute") : IRIS.index("Total Number")]
    forged = re.sub(r"(?s)Mean absolute.*(?=Total Number)", errors, bare(better))
    assert_called_edited(verified(IRIS[: IRIS.index("Correctly")] + forged))


def test_figures_that_no_seed_comes_near_are_different_but_not_called_edited():
    forged = IRIS[: IRIS.index("Correctly")] + bare(buffer("iris", scheme="DecisionStump"))
    found = verified(forged)
    assert (found.status, "edited" in " ".join(found.explanations)) == ("different", False)


def test_a_text_that_contradicts_itself_is_different_without_its_data():
    assert_called_edited(verified(IRIS.replace(" 144 ", " 146 "), "labor"))
    summary = "Correctly Classified Instances 144 98 %\nTotal Number of Instances 150\n"
    assert_called_edited(verified(summary))


def test_other_data_is_asked_for():
    iris = cw.load("iris")
    assert_unchecked(verified(buffer(iris.take(np.arange(1, 150)))), "data")
    filtered = buffer("labor", filters=["Remove -R 2"])
    assert_unchecked(verified(bare(filtered), "labor", scheme="J48"), "data")


def test_digits_that_saving_has_lost():
    found = verified((FAULTS / "rounded-a.txt").read_text(), FAULTS / "rounded-a.arff")
    assert_unchecked(found, "data")
    edited = (FAULTS / "rounded-a.txt").read_text().replace("0.3255", "0.2255")
    assert_called_edited(verified(edited, FAULTS / "rounded-a.arff"))


def test_an_older_weka_may_have_trained_otherwise():
    old = (FAULTS / "empty-label-a.txt").read_text()
    data = FAULTS / "empty-label-a.arff"
    assert_unchecked(verified(old.replace("(32.0/5.0)", "(32/5) [1/0]"), data), "version")
    assert_called_edited(verified(old.replace("0.3222", "0.2222"), data))
    assert verified(old.replace(" 0         ?", " 0.5       ?"), data).status == "different"


def test_a_model_that_lost_lines_in_copying():
    assert_unchecked(verified(re.sub(r"\|   \|   \|.*\n", "", IRIS)), "text")
    assert verified(IRIS.replace("|   ", "    ").replace("<=", "≤")).match


def test_the_users_scheme_is_no_ground_against_a_text_that_names_its_own():
    assert_unchecked(verified(IRIS, scheme="ZeroR"), "scheme")
    texts = [IRIS, bare(buffer("iris", scheme="OneR"))]
    assert cw.verify_all(texts, "iris", default_scheme="OneR", folds=10, seeds=[1]).match
    assert verified(IRIS, folds=5).match


def test_a_column_that_the_run_left_out():
    text = buffer("iris", drop=["petalwidth"])
    found = verified(text)
    assert (found.match, "left out 'petalwidth'" in found.warnings[0]) == (True, True)
    again = cli(*shlex.split(found.command)[1:], "--format", "weka").out
    assert bare(again) == bare(text)
    assert verified(IRIS, drop=["petalwidth"]).match


def test_a_table_with_an_id_as_the_gui_and_as_classeval_read_it(write):
    path = write("counted.csv", (FAULTS / "counted.csv").read_bytes())
    for text in (printed.run(printed.opened(path)), buffer(path)):
        found = verified(text, path)
        assert found.match, found
        assert bare(cli(*shlex.split(found.command)[1:], "--format", "weka").out) == bare(text)


def test_a_table_of_subjects_as_the_gui_and_as_classeval_split_it():
    path = FAULTS / "visits.csv"
    assert verified(buffer(path, scheme="IBk", reader="weka"), path).match
    assert verified(buffer(path, scheme="IBk"), path).match


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        ("labor", "--cv 3 --repeats 2 --seed 500"),
        ("labor", "--holdout 70.5 --seed 7"),
        ("labor", "--split 60 --repeats 2"),
        ("labor", "--bootstrap 4"),
        ("labor", "--time-ordered --cv 3"),
        ("iris", "--time sepalwidth --cv 3"),
        ("iris", "--group sepalwidth --cv 3"),
        (FAULTS / "visits.csv", "--cv 3"),
        (FAULTS / "visits.csv", "--holdout 70"),
    ],
)
def test_a_test_mode_of_classevals_is_rerun_as_it_is_stated(data, flags):
    text = cli("evaluate", data, "-c", "NaiveBayes", *flags.split(), "--format", "weka").out
    found = cw.verify(text, data)
    assert (found.status, found.inferred["tried"]) == ("match", 1), found
    assert bare(cli(*shlex.split(found.command)[1:], "--format", "weka").out) == bare(text)


@pytest.mark.parametrize(
    "mode",
    [
        "KFold(n_splits=3, random_state=None, shuffle=False)",
        "my own three folds",
        "99999 x 3-fold cross-validation, seeds 1 to 99999",
        "1-fold cross-validation grouped by x, seed 1",
    ],
)
def test_a_test_mode_that_cannot_be_rebuilt_is_not_searched_for(mode):
    text = re.sub("(Test mode: +).*", rf"\g<1>{mode}", buffer("labor", cw.Bootstrap(3)))
    found = cw.verify_all(text, "labor")
    (result,) = found.results
    assert_unchecked(result, "other")
    assert (found.computed, result.differences, result.command) == (0, [], None)


def test_an_unchecked_text_concludes_with_why_and_then_the_command():
    found = verified(buffer("labor", cw.CrossValidation(seed=500)), "labor")
    expected = [*found.explanations, "To repeat our best guess:", found.command]
    assert verification_document(found).conclusion == expected


@pytest.mark.parametrize(
    ("scheme", "resampling"),
    [
        ("IBk -K 5 -F", cw.CrossValidation()),
        ("IBk -K 5 -F", cw.TrainingSet()),
        ("IBk -K 5 -I", cw.PercentageSplit()),
        ("NaiveBayes", cw.PercentageSplit()),
    ],
)
def test_a_run_on_the_corrected_iris_is_not_held_against_its_author(scheme, resampling):
    iris = cw.load("iris")
    values = iris.values.copy()
    values[34, :4], values[37, :4] = (4.9, 3.1, 1.5, 0.2), (4.9, 3.6, 1.4, 0.1)
    found = verified(buffer(replace(iris, values=values), resampling, scheme))
    assert_unchecked(found, "data")
    assert "another copy of iris" in found.explanations[0]


def test_a_relative_error_counts_only_against_the_texts_own_absolute_error():
    text = buffer("iris", scheme="IBk -K 5 -F")
    assert_unchecked(verified(text.replace("9.2444", "9.2459")), "data")
    assert_called_edited(verified(text.replace("9.2444", "9.2044")))


def test_a_test_set_that_the_explorer_mapped(tmp_path):
    train, test = (oracle.read(REPORTED / f"{name}.arff") for name in ("train", "test"))
    narrow = printed.preprocessed(test, "unsupervised.attribute.Remove -R 4")
    scheme = f"weka.classifiers.misc.InputMappedClassifier -M -I -trim -W {J48}"
    text = printed.run(train, scheme, test=narrow)
    path = printed.saved(narrow, tmp_path / "narrow.arff")
    found = cw.verify(text, REPORTED / "train.arff", test=path)
    assert (found.match, found.inferred["test_filtering"]) == (True, "mapped")


def test_a_test_set_whose_class_has_another_type():
    files = [FAULTS / f"mapped-{name}-a.arff" for name in ("train", "test")]
    first, second = cw.verify_all(FAULTS / "mapped-a.txt", files[0], test=files[1]).results
    assert first.match
    assert_unchecked(second, "test")
    assert "is numeric, and the model's is nominal" in second.reason


@pytest.mark.parametrize(
    "line",
    [
        "Correctly Classified Instances: 42 (73.7%)",
        "Correctly Classified Instances: 42 (74 %)",
        "Correctly Classified Instances: 42 (73,68 %)",
        "Correctly Classified Instances: 42 (73.6%)",
        "Correctly Classified Instances: 42/57 (73.68%)",
        "Correctly Classified Instances: 42 out of 57",
        "Correctly Classified Instances: 73.68% (42)",
        "Correctly Classified Instances (%): 73.68",
        "Correctly Classified Instances = 0.737",
        "Correctly Classified Instances 73.68421052631579 %",
        "| **Correctly Classified Instances** | 42 | 44 |",
        r"Correctly Classified Instances & 42 & 73.68\,\% \\",
        "Kappa statistic 0.44\nMean absolute error 0.32\nRelative absolute error 70 %",
    ],
)
def test_figures_as_people_write_them(line):
    matrix = (FAULTS / "hand-rounded-a.txt").read_text().partition("%)")[2]
    found = verified(f"{line}\n{matrix}", "labor", scheme="J48")
    assert (found.match, found.compared > 4) == (True, True), found


@pytest.mark.parametrize("share", ["73.8", "75", "73.69", "73.6843"])
def test_a_wrong_rounding_is_a_contradiction(share):
    text = (FAULTS / "hand-rounded-a.txt").read_text().replace("73.68", share)
    assert_called_edited(verified(text, "labor", scheme="J48"))


@given(st.lists(st.integers(0, 60), min_size=4, max_size=4).filter(any), st.integers(0, 6))
def test_no_rounding_of_a_share_contradicts_its_matrix(cells, digits):
    a, b, c, d = cells
    share = f"{100 * (a + d) / sum(cells):.{digits}f}"
    text = (
        f"Correctly Classified Instances {a + d} ({share} %)\n"
        f"a b <-- classified as\n{a} {b} | a = x\n{c} {d} | b = y\n"
    )
    assert contradictions(cw.parse_buffers(text)[0].figures) == ()


LABELS = ["Iris-setosa", "Iris-versicolor", "Iris-virginica"]
MATRIX = [
    ["a", "b", "c", "<-- classified as"],
    ["49", "1", "0", f"a = {LABELS[0]}"],
    ["0", "47", "3", f"b = {LABELS[1]}"],
    ["0", "2", "48", f"c = {LABELS[2]}"],
]
BY_CLASS = [
    ["TP Rate", "FP Rate", "Precision", "Class"],
    ["0.98", "0.00", "1.00", LABELS[0]],
    ["0.94", "0.03", "0.94", LABELS[1]],
    ["0.96", "0.03", "0.94", LABELS[2]],
]
TABLES = {
    "markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows).replace(
        "\n", "\n|---|:-:|---|---|\n", 1
    ),
    "bold": lambda rows: "\n".join("|".join(f"**{cell}**" for cell in row) for row in rows),
    "word": lambda rows: "\n".join(map("\t".join, rows)).replace("<--", "\uf0df"),
    "no arrow": lambda rows: "\n".join(map("\t".join, rows)).replace("<--", ""),
    "latex": lambda rows: (
        "\\begin{tabular}{rrr|l}\n"
        + " \\\\ \\hline\n".join(map(" & ".join, rows)).replace("<--", r"$\leftarrow$")
        + " \\\\\n\\end{tabular}"
    ),
    "html": lambda rows: "".join(
        "<tr>" + "".join(f"<td>{cell.replace('<', '&lt;')}</td>" for cell in row) + "</tr>"
        for row in rows
    ),
}


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize("labels_first", [False, True])
def test_tables_of_a_report(layout, labels_first):
    by_class = [[row[-1], *row[:-1]] if labels_first else row for row in BY_CLASS]
    text = f"{TABLES[layout](by_class)}\n\n{TABLES[layout](MATRIX)}\n"
    found = verified(text, scheme="J48")
    assert (found.status, found.compared) == ("match", 18), found
    assert_called_edited(verified(text.replace("47", "37"), scheme="J48"))


def test_a_buffer_in_a_latex_listing():
    found = verified(f"We got 96\\,\\%:\n\\begin{{verbatim}}\n{IRIS}\\end{{verbatim}}\n")
    assert (found.status, found.compared) == ("match", 51)


def test_auto_wekas_report_with_a_selection_of_attributes():
    package, table = "weka.attributeSelection", oracle.read(data_path("iris"))
    chosen = (
        f'weka.classifiers.meta.AttributeSelectedClassifier -E "{package}.CfsSubsetEval -L" '
        f'-S "{package}.GreedyStepwise -B" -W weka.classifiers.lazy.IBk -- -K 7'
    )
    figures = bare(printed.run(table, chosen, test=table))
    summary, by_class, matrix = re.split(r"(?==== (?:Detailed|Confusion))", figures)
    report = (
        "best classifier: weka.classifiers.lazy.IBk\narguments: [-K, 7]\n"
        f"attribute search: {package}.GreedyStepwise\nattribute search arguments: [-B]\n"
        f"attribute evaluation: {package}.CfsSubsetEval\nattribute evaluation arguments: [-L]\n"
        f"metric: errorRate\n\n{summary}{matrix}{by_class}"
    )
    found = verified(report)
    assert (found.status, found.compared) == ("match", 51)
    information = IRIS[: IRIS.index("J48 pruned")].replace(
        f"{J48} -C 0.25 -M 2", "weka.classifiers.meta.AutoWEKAClassifier -seed 123"
    )
    on_training = information.replace("10-fold cross-validation", "evaluate on training data")
    whole = f"{on_training}{report}\n=== Evaluation on training set ===\n{figures}"
    assert [r.status for r in cw.verify_all(whole, "iris").results] == ["match"] * 2
    folded = information + report + IRIS[IRIS.index("=== Stratified") :]
    assert [r.status for r in cw.verify_all(folded, "iris").results] == ["match", "unchecked"]


def test_a_network_of_another_processor():
    if arithmetic() == PORTABLE:
        pytest.skip("This Java has only the portable arithmetic.")
    scheme = "MultilayerPerceptron -H 3 -L 0.9 -M 0.9 -N 200"
    words = ["evaluate", "lymph", "-c", scheme, "--cv", 3, "--format", "weka"]
    theirs = spawn(*words, env=os.environ | {"JAVA_TOOL_OPTIONS": PORTABLE_OPTIONS}).out
    ours = cli(*words).out
    assert bare(theirs) != bare(ours)
    # A third processor would give a third model, and third figures.
    third = cli(*(str(word).replace("-N 200", "-N 201") for word in words)).out
    edited = re.sub(r"(Mean absolute error +)\S+", r"\g<1>0.0123", theirs)
    texts = [theirs, third.replace("-N 201", "-N 200"), edited]
    found = cw.verify_all(texts, "lymph", seeds=[1, 2]).results
    assert (found[0].status, "another kind of processor" in found[0].warnings[-1]) == (
        "match",
        True,
    )
    assert_unchecked(found[1], "processor")
    assert_called_edited(found[2])


def test_input_mapped_classifier_prints_its_mapping_only_with_its_model():
    ran = spawn("evaluate", "weather", "-c", "InputMappedClassifier", "--format", "weka")
    assert ("Attribute mappings" in ran.out, "Attribute mappings" in ran.err) == (True, False)
