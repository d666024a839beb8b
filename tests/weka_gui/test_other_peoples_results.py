"""Results as people have them: many in a text, of files saved at any stage, from other machines."""

import re
import shlex

import oracle
import printed
import pytest
from helpers import EXPLORER, FIXTURES, cli, data_path
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.weka_gui.model_text import compare_models
from classeval_weka.weka_gui.model_titles import schemes_titled

REPORTED = FIXTURES / "reported"
IRIS = (EXPLORER / "01_iris_j48_cv10.txt").read_text()
SUMMARY = IRIS[IRIS.index("Correctly") : IRIS.index("=== Detailed")]
REMOVE, NORMALIZE = "unsupervised.attribute.Remove -R 1", "unsupervised.attribute.Normalize"
BAYES = "weka.classifiers.bayes.NaiveBayes"


def statuses(text, data, **options):
    return [result.status for result in cw.verify_all(text, data, seeds=[1], **options).results]


def assert_repeats(command, text):
    """The printed command prints the buffer's very figures."""
    again = cli(*shlex.split(command)[1:], "--format", "weka")
    assert again.code == 0, again.err
    theirs, ours = cw.parse_buffers(text)[-1], cw.parse_buffers(again.out)[0]
    assert theirs.figures.named().items() <= ours.figures.named().items()


@pytest.mark.parametrize(
    ("words", "note"),
    [
        ("reeval-j48.txt --data train.arff --test test.arff", ""),
        ("reeval-j48.txt --data train.arff --data test.arff", ""),
        ("after-remove.txt --data after-remove.csv", "had Remove already"),
        ("test-removed.txt --data train.arff --test test-removed.arff", ""),
        ("test-removed.txt --data train.arff --test test.arff", ""),
        ("smote.txt --data smote.arff", "leaks"),
        ("cli-attsel.txt --data iris", ""),
        ("mlp-iris.txt --data iris", "last digits"),
        ("logistic-labor-java17.txt --data labor", "last digits"),
        ("addid.txt --data iris", ""),
        ("gui-na-label.txt --data gui-na-label.csv", "'colour' has the label 'NA'"),
        ("percent.txt --data percent.csv", "'rate' holds labels, not numbers"),
        ("cp1252-pasted.txt --data cp1252-data.csv", "Windows, in Cp1252"),
    ],
)
def test_a_reported_buffer_matches_and_its_command_repeats_it(words, note, monkeypatch):
    monkeypatch.chdir(REPORTED)
    ran = cli("verify", *words.split(), "--seeds", 1, "--json")
    assert (ran.code, note in ran.err) == (0, True), ran.out + ran.err
    text = (REPORTED / words.split()[0]).read_text(encoding="utf-8")
    assert_repeats(ran.json["buffers"][-1]["command"], text)


def test_a_reevaluation_without_its_test_set_is_unchecked():
    ran = cli("verify", REPORTED / "reeval-j48.txt", "--data", REPORTED / "train.arff", "--json")
    first, second = ran.json["buffers"]
    assert (ran.code, first["status"], second["status"]) == (1, "match", "unchecked")
    assert (second["needs"], "--test" in second["explanations"][0]) == (["test"], True)
    assert "with `test`" in cw.verify(REPORTED / "test-removed.txt", REPORTED / "train.arff").reason


def test_reevaluations_inherit_scheme_and_filters_and_find_their_own_test_sets(tmp_path):
    train, test = (oracle.read(REPORTED / f"{name}.arff") for name in ("train", "test"))
    train, test = printed.preprocessed(train, REMOVE), printed.preprocessed(test, REMOVE)
    half = printed.preprocessed(test, "unsupervised.instance.RemovePercentage")
    listed = "=== Predictions on user test set ===\n\n inst# actual predicted\n 1 1:a 1:a\n\n"
    text = printed.run(train, BAYES) + printed.reevaluation(train, test, BAYES, listed)
    text += printed.reevaluation(train, half, BAYES)
    files = [REPORTED / "test.arff", printed.saved(half, tmp_path / "half.arff")]
    assert statuses(text, REPORTED / "train.arff", test=files) == ["match"] * 3
    assert statuses(text, REPORTED / "train.arff", test=files[1]) == ["match", "unchecked", "match"]


def test_one_file_that_filters_cut_into_a_training_and_a_test_set():
    mixed = printed.preprocessed(oracle.read(data_path("iris")), "unsupervised.instance.Randomize")
    train, test = (
        printed.preprocessed(mixed, f"unsupervised.instance.RemovePercentage -P 30 {flag}")
        for flag in ("", "-V")
    )
    assert statuses(printed.run(train) + printed.reevaluation(train, test), "iris") == ["match"] * 2


def test_a_loaded_model_that_was_reevaluated():
    text = (REPORTED / "reeval-j48.txt").read_text()
    text = re.sub(r"(?s)Time taken to build.*?(?==== Re-eval)", "", text)
    text = text.replace("Run information ===", "Model information ===\n\nFilename: j48.model")
    text = re.sub(r"Instances: +90\n|Test mode.*| \(full training set\)", "", text)
    assert statuses(text, REPORTED / "train.arff", test=REPORTED / "test.arff") == ["match"]


def test_each_of_several_bare_summaries_is_checked():
    assert statuses(REPORTED / "summaries.md", "iris", scheme="J48") == ["match", "different"]
    assert statuses(REPORTED / "summaries.md", "iris") == ["unchecked"] * 2


PIECES = {
    "run": IRIS,
    "summary": SUMMARY,
    "headed": IRIS[IRIS.index("=== Stratified") :],
    "unheaded run": IRIS[IRIS.index("Scheme:") :],
    "command line": (REPORTED / "cli-attsel.txt").read_text(),
}


@given(st.lists(st.sampled_from(sorted(PIECES)), min_size=1, max_size=6), st.booleans())
def test_no_result_in_a_text_is_lost_or_takes_the_scheme_of_another(names, with_prose):
    prose = "\nThe Correctly Classified Instances are many; see the Confusion Matrix.\n"
    found = cw.parse_buffers((prose if with_prose else "\n").join(map(PIECES.get, names)))
    assert [buffer.scheme is not None for buffer in found] == ["run" in name for name in names]
    assert {buffer.figures.summary["Kappa statistic"] for buffer in found} == {"0.94"}


def test_a_sentence_that_quotes_a_figure_is_no_result_unless_it_misquotes():
    assert statuses(IRIS + "So Correctly Classified Instances: 96 %.\n", "iris") == ["match"]
    assert len(statuses(IRIS + "So Correctly Classified Instances: 99 %.\n", "iris")) == 2


def test_one_part_that_cannot_run_does_not_stop_the_others(tmp_path):
    j48 = "weka.classifiers.trees.J48 -C 0.25 -M 2"
    parts = {
        "packages": IRIS.replace(j48, "weka.classifiers.trees.Id3"),
        "other": IRIS.replace(j48, "weka.classifiers.trees.J48 -Z"),
        "data": (EXPLORER / "06_labor_smo_cv10.txt").read_text(),
        "text": IRIS[: IRIS.index("Time taken")],
    }
    refused = IRIS.replace(j48, f"weka.classifiers.bayes.BayesNet -B {tmp_path}/net.xml")
    failing = IRIS.replace(j48, "weka.classifiers.functions.LinearRegression")
    clusters = (
        "=== Run information ===\n\nScheme: weka.clusterers.EM\n\n"
        "=== Clustering model (full training set) ===\n\nEM\n"
    )
    text = "".join([*parts.values(), refused, failing, clusters, IRIS])
    *unchecked, last = cw.verify_all(text, "iris", seeds=[1]).results
    assert [result.needs for result in unchecked] == [[n] for n in [*parts, *["other"] * 3]]
    assert ({result.status for result in unchecked}, last.status) == ({"unchecked"}, "match")
    assert "was not run" in unchecked[4].reason


@pytest.mark.parametrize("ending", [".arff", ".csv"])
@pytest.mark.parametrize("done", range(4))
def test_a_file_saved_at_any_stage_of_the_filters(done, ending, tmp_path):
    filters = [REMOVE, "unsupervised.instance.RemovePercentage -P 20", NORMALIZE]
    iris = oracle.read(data_path("iris"))
    text = printed.run(printed.preprocessed(iris, *filters), BAYES)
    path = printed.saved(printed.preprocessed(iris, *filters[:done]), tmp_path / f"mine{ending}")
    found = cw.verify(text, path, seeds=[1])
    assert found.match, found
    assert not cw.verify(
        text.replace("Kappa statistic ", "Kappa statistic -"), path, seeds=[1]
    ).match


@pytest.mark.parametrize(
    ("filters", "has_class"),
    [
        (["unsupervised.attribute.NumericTransform -R 1 -C java.lang.Math -M log"], True),
        (["unsupervised.attribute.AddID -C 2 -N Remove"], True),
        ([f'MultiFilter -F "weka.filters.{REMOVE}" -F weka.filters.{NORMALIZE}'], True),
        (["supervised.attribute.PartitionMembership"], True),
        ([REMOVE.replace("1", "last"), "unsupervised.attribute.Discretize -B 3"], False),
    ],
    ids=str,
)
def test_filters_as_weka_records_them(filters, has_class):
    table = printed.preprocessed(oracle.read(data_path("iris")), *filters, has_class=has_class)
    found = cw.verify(text := printed.run(table), "iris", seeds=[1])
    assert found.match, found
    assert_repeats(found.command, text)


def test_a_table_that_has_lost_the_order_of_its_labels(write, tmp_path):
    weather = oracle.read(data_path("weather"))
    found = cw.verify(printed.run(weather), printed.saved(weather, tmp_path / "weather.csv"))
    assert (found.status, "name the ARFF file" in found.reason) == ("unchecked", True)
    rows = "".join(f"{'cba'[n % 3]},{'xy'[n % 3 == 1]}\n" for n in range(30))
    header = "@relation r\n@attribute kind {a,b,c}\n@attribute class {x,y}\n@data\n"
    text = printed.run(oracle.read(write("r.arff", header + rows)))
    found = cw.verify(text, write("r.csv", "kind,class\n" + rows), seeds=[1])
    assert (found.status, "another order" in found.warnings[-1]) == ("match", True)


def test_a_filter_from_a_package_is_asked_for_only_if_it_must_run(write):
    text = (REPORTED / "smote.txt").read_text()
    assert cw.verify(text, REPORTED / "iris.csv", seeds=[1]).match
    found = cw.verify(text.replace("Instances:    150", "Instances:    200"), "iris")
    assert (found.status, found.needs, "SMOTE" in found.reason) == ("unchecked", ["packages"], True)


@pytest.mark.parametrize("filtering", ["none", "with the training data", "on its own"])
def test_the_test_file_is_tried_with_and_without_the_filters(filtering):
    paths = [REPORTED / f"{name}.arff" for name in ("train", "test")]
    train, test = map(oracle.read, paths)
    if filtering == "on its own":
        test = printed.preprocessed(test, NORMALIZE)
    elif filtering != "none":
        fitted = printed.java(f"weka.filters.{NORMALIZE}")()
        fitted.setInputFormat(train)
        _, test = (fitted.useFilter(table, fitted) for table in (train, test))
    text = printed.run(printed.preprocessed(train, NORMALIZE), BAYES, test=test)
    found = cw.verify(text, paths[0], test=paths[1])
    assert (found.match, found.inferred["test_filtering"]) == (True, filtering)
    if filtering == "on its own":
        assert found.command is None
    else:
        assert_repeats(found.command, text)


@pytest.mark.parametrize(
    ("cells", "saved_as", "read_as", "separator"),
    [
        (["None", "low", "high"], "utf-8", "utf-8", ","),
        (["N/A", "1", "2"], "utf-8", "utf-8", ";"),
        (["2020-01-05", "2021-03-04", "2022-07-06"], "utf-8", "utf-8", ","),
        ([" low", "low", "high"], "utf-8", "utf-8", ","),
        (["$5", "$10", "$20"], "utf-8", "utf-8", ","),
        (["été", "là", "Ísland"], "utf-8", "cp1252", ","),
        (["été", "hiver", "août"], "cp1252", "utf-8", ","),
        (["a", "b", "c"], "utf-8-sig", "cp1252", ","),
    ],
    ids=str,
)
def test_a_table_is_read_as_the_gui_read_it(cells, saved_as, read_as, separator, write):
    rows = [(cells[n % 3], n * 7 % 11, "yes" if n % 3 and n % 7 else "no") for n in range(40)]
    lines = [separator.join(map(str, row)) for row in [("kind", "size", "class"), *rows]]
    path = write("table.csv", "\n".join(lines).encode(saved_as))
    text = printed.run(printed.opened(path, read_as, separator), BAYES, seed=3)
    found = cw.verify(text, path, seeds=range(1, 4))
    assert found.match, found
    assert_repeats(found.command, text)


def test_a_class_that_no_known_package_has():
    found = cw.verify(IRIS.replace("weka.classifiers.trees.J48", "own.Tree"), "iris")
    assert (found.needs, "its jar" in found.reason) == (["packages"], True)


def test_as_is_needs_a_test_file():
    ran = cli("evaluate", "iris", "-c", "J48", "--test-as-is")
    assert (ran.code, "--test-as-is goes with --test only" in ran.err) == (2, True)


def test_the_command_carries_the_packages(monkeypatch, tmp_path):
    found = cw.verify(IRIS, "iris")
    monkeypatch.setenv("CLASSEVAL_PACKAGES", str(tmp_path))
    assert shlex.split(found.command)[-2:] == ["--packages", str(tmp_path)]


@pytest.mark.parametrize(
    ("theirs", "ours", "agree"),
    [
        ("w 2.14532228968581478E18", "w 2.1453222896858148E18", True),
        ("w -3.2488354416891236 1", "w -3.248835441689131 1", True),
        ("w 1.0E-4", "w 0.0001", True),
        ("w -0 ======", "w 0 ====", True),
        ("w -3.2488354416891236", "w -3.2488364416891236", False),
        ("w -3.2488354416891236", "w 3.2488354416891236", False),
        ("w 0.1234", "w 0.1235", False),
        ("w 1000000001", "w 1000000002", False),
        ("v 3.2488354416891236", "w 3.2488354416891236", False),
    ],
)
def test_numbers_in_a_model_are_compared_as_numbers(theirs, ours, agree):
    assert (not compare_models(["title", theirs], ["title", ours]).differences) == agree


def test_among_lines_that_differ_in_their_last_digits_the_edited_one_is_named():
    text = (REPORTED / "mlp-iris.txt").read_text()
    edited = re.sub(r"(Threshold\s+-?)(\d)", r"\g<1>9\2", text, count=1)
    assert [d.figure for d in cw.verify(edited, "iris").differences] == ["Model text, line 3"]


def test_a_buffer_with_an_authors_comments():
    comment = "[ This is the tree that was grown on all the rows\n(see above): 5 leaves. ]\n"
    text = IRIS.replace("Relation:", "// the name\nRelation:").replace(
        "Instances: ", "行数\nInstances: "
    )
    assert statuses(text.replace("Time taken to b", comment + "Time taken to b"), "iris") == [
        "match"
    ]


def test_a_model_that_was_shortened_with_dots():
    shortened = re.sub(r"(\|   \|.*\n)+", "[...]\n", IRIS)
    assert "shortened" in cw.verify(shortened, "iris").warnings[0]
    assert statuses(shortened.replace("0.6", "0.7"), "iris") == ["different"]


@pytest.mark.parametrize(
    "scheme",
    [
        "meta.Vote -B weka.classifiers.rules.OneR -B weka.classifiers.trees.J48",
        "meta.Stacking -B weka.classifiers.rules.OneR",
        "meta.RandomCommittee -I 2",
        "meta.RandomSubSpace -I 2",
        "meta.MultiClassClassifier -W weka.classifiers.rules.OneR",
        "misc.InputMappedClassifier -M -W weka.classifiers.rules.OneR",
        "rules.OneR -B 3",
    ],
)
def test_the_command_lines_scheme_is_recognised_by_its_own_title(scheme):
    name, *options = f"weka.classifiers.{scheme}".split()
    text = oracle.command_line(name, "-t", data_path("weather"), *options)
    found = cw.verify(f"$ java {name} -t weather.arff\n{text}", "weather", seeds=[1])
    assert (found.status, found.scheme.split()[0]) == ("match", name)


def test_the_command_lines_cost_matrix(write):
    costs = ["-m", write("c.cost", "2 2\n0 1\n5 0\n")]
    text = oracle.command_line("weka.classifiers.trees.J48", "-t", data_path("weather"), *costs)
    found = cw.verify(text, "weather")
    assert (found.status, found.inferred["cost_matrix"]) == ("match", [[0, 1], [5, 0]])
    without = re.sub(r"(?s)=== Evaluation Cost.*?(?=Time)", "", text)
    assert cw.verify(without, "weather").needs == ["cost"]


def test_a_scheme_is_not_guessed_on_weak_evidence():
    assert schemes_titled(["Something of my own:", "J48 pruned tree"]) == []
    hoeffding = oracle.command_line("weka.classifiers.trees.HoeffdingTree", "-t", data_path("iris"))
    assert cw.verify(hoeffding, "iris").needs == ["scheme"]
    # A title says nothing of the options, so only a whole match counts.
    fragment = IRIS[IRIS.index("=== Classifier model") :]
    assert statuses(fragment, "iris") == ["match"]
    other = printed.run(oracle.read(data_path("iris")), "weka.classifiers.trees.J48 -M 20")
    assert statuses(other[other.index("=== Classifier model") :], "iris") == ["unchecked"]
