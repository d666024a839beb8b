"""Each converted command is run, and compared with WEKA's own command line."""

import re
import shlex
import shutil

import oracle
import pytest
from helpers import FIXTURES, cli, data_path
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.weka_gui.command_line import shell_words

FIGURES = {
    "Correctly Classified Instances": "correct",
    "Correlation coefficient": "correlation",
    "Kappa statistic": "kappa",
    "Total Cost": "total_cost",
    "Root mean squared error": "rmse",
    "Relative absolute error": "rae",
    "Total Number of Instances": "total",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("labor", "breast-cancer", "cpu"):
        shutil.copy(data_path(name), tmp_path)
    shutil.copy(FIXTURES / "reported" / "gui-na-label.csv", tmp_path / "table.csv")
    labor = cw.load("labor")
    cw.save_arff(labor.take(range(40)), tmp_path / "train.arff")
    cw.save_arff(labor.take(range(40, 57)), tmp_path / "test.arff")
    (tmp_path / "costs.txt").write_text("2 2\n0 1\n5 0\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def assert_same_numbers(line, folder, without=()):
    name, *options = shlex.split(line)
    # Java does not follow Python into another working folder.
    placed = [folder / word if re.fullmatch(r"[\w-]+\.[a-z]+", word) else word for word in options]
    printed = oracle.command_line(f"weka.classifiers.{name}", *placed)
    last = printed[printed.rindex("Time taken") :]
    theirs = {
        key: float(found[1])
        for label, key in FIGURES.items()
        if (found := re.search(rf"{label} +(-?[\d.]+)", last)) and key not in without
    }
    converted = cli("convert", f"java -Xmx2g -cp weka.jar weka.classifiers.{line}")
    ours = cli(*shlex.split(converted.out)[1:], "--json").json
    assert len(theirs) >= 4
    assert {key: ours[key] for key in theirs} == pytest.approx(theirs, abs=6e-5)


@pytest.mark.parametrize(
    "line",
    [
        "trees.J48 -t labor.arff",
        "trees.J48 -R -t labor.arff -x 4 -M 3 -s 7 -o -v",
        "bayes.NaiveBayes -t breast-cancer.arff -c 6 -x 3",
        "bayes.NaiveBayes -t breast-cancer.arff -c first -no-cv",
        "bayes.NaiveBayes -t breast-cancer.arff -m costs.txt -c last",
        "trees.J48 -t train.arff -T test.arff -x 5",
        "trees.J48 -t train.arff -T test.arff -c 5",
        "lazy.IBk -K 3 -t train.arff -T test.arff",
        "bayes.NaiveBayesUpdateable -t train.arff -T test.arff -force-batch-training",
        "bayes.NaiveBayesUpdateable -t labor.arff -x 3",
        "trees.J48 -t labor.arff -split-percentage 70 -s 4",
        "trees.J48 -t labor.arff -split-percentage 50 -preserve-order -s 4",
        "trees.J48 -t table.csv",
        "functions.LinearRegression -t cpu.arff -x 5",
        'functions.SMO -K "weka.classifiers.functions.supportVector.RBFKernel -G 2" -t labor.arff',
        "meta.Bagging -I 3 -t labor.arff -x 3 -W weka.classifiers.trees.J48 -- -U",
    ],
)
def test_our_command_gives_the_numbers_of_weka_s(line, folder):
    assert_same_numbers(line, folder)


def test_models_and_predictions(folder):
    assert_same_numbers("trees.J48 -t train.arff -d tree.model", folder)
    assert_same_numbers("trees.J48 -l tree.model -T test.arff", folder)
    for line in ("-l tree.model -T test.arff -p 0", "-t labor.arff -p 0 -distribution -k"):
        words = cli("convert", f"weka.classifiers.trees.J48 {line}", "--json").json["words"]
        assert cli(*words[1:]).code == 0
    assert len((folder / "predictions.csv").read_text().splitlines()) == 58


@pytest.mark.parametrize(
    "arguments",
    [
        ["java", "-cp", "weka.jar", "weka.Run", "-no-scan", ".J48", "-t", "labor.arff", "-x", "5"],
        ["J48", "-t", "labor.arff", "-x", "5"],
        ["convert", "java", "weka.Run", "J48", "-x", "5", "-t", "labor.arff"],
        ["convert", "$ java weka.Run J48 \\\n  –t “labor.arff” -x 5 > out.txt"],
        ["convert", r'"C:\Program Files\java.exe" -cp "C:\W\weka.jar" J48 -t labor.arff -x 5'],
        ["evaluate", "-c", "J48", "-t", "labor.arff", "-x", "5"],
        ["evaluate", "-t", "labor.arff", "-c", "J48", "-x", "5"],
        ["evaluate", "labor.arff", "-c", "J48 -x 5"],
        ["evaluate", "labor.arff", "-c", "java -cp weka.jar J48 -t labor.arff -x 5"],
        ["evaluate", "java weka.Run J48 -t labor.arff -x 5"],
    ],
)
def test_wherever_it_is_pasted(arguments):
    ran = cli(*arguments)
    assert (ran.out + ran.err).splitlines()[-1] == "classeval evaluate labor.arff -c J48 --cv 5"
    assert ran.code == (2 if arguments[0] == "evaluate" else 0)


def test_another_mistake_is_not_blamed_on_weka_s_flags():
    ran = cli("evaluate", "labor.arff", "-c", "J48 -x 5 -nonsense")
    assert (ran.code, "J48 does not take" in ran.err, "command line" in ran.err) == (2, True, False)


def test_a_command_becomes_a_study_file():
    assert cli("convert", "java weka.Run J48 -t labor.arff -x 3", "study.toml").code == 0
    found = cli("run", "study.toml", "--json").json["evaluations"][0]
    assert found["correct"] == cw.evaluate("labor", "J48", 3).to_dict()["correct"]


def test_what_may_differ_or_is_left_out_is_said():
    with pytest.warns(cw.Note, match="one row at a time"):
        cw.study_from_command("SGD -t train.arff -T test.arff")
    with pytest.warns(cw.Note, match="-g is left out"):
        cw.study_from_command("J48 -t train.arff -g")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("java -jar weka.jar", "names no classifier"),
        ("java weka.filters.AllFilter -i a.arff", "not a classifier"),
        ("java weka.Run Bagging -W J48 -- -t a.arff", "before `--`"),
        ("J48 -t a.arff -x many", "whole number"),
        ("J48 -t a.arff -x", "needs a value"),
        ("J48 -t a.arff -x 5 -split-percentage 60", "not both"),
        ('J48 -t "a.arff', "not closed"),
    ],
)
def test_refusals(line, said):
    ran = cli("convert", line)
    assert ran.code == 2
    assert said in ran.err


def test_windows_paths_keep_their_backslashes():
    words = shell_words(r'J48 -t C:\data\train.arff -T "D:\my files\new.arff"')
    assert words[2::2] == [r"C:\data\train.arff", r"D:\my files\new.arff"]


@given(st.lists(st.text("ab -'\"\\>|$", min_size=1), max_size=5))
def test_words_survive_a_shell_s_quoting(words):
    assert shell_words(shlex.join(["J48", *words])) == ["J48", *words]
