"""`verify` on the output of the Select attributes tab, and of an evaluator's command line."""

import shlex
import textwrap

import pytest
from helpers import cli, data_path

import classeval_weka as cw
from classeval_weka.bridge import jvm

PACKAGE = "weka.attributeSelection."


def buffer(data, evaluator, *more):
    return cli("attributes", data, "--evaluator", evaluator, *more, "--format", "weka").out


def command_line(data, evaluator, *more):
    run = jvm.java(f"{PACKAGE}AttributeSelection").SelectAttributes
    words = ["-i", data_path(data), *more]
    return str(run(jvm.java(PACKAGE + evaluator)(), jvm.strings(words)))


def differing(text, data="iris"):
    found = cw.verify(text, data)
    assert found.status == "different"
    return [(difference.figure, difference.rerun) for difference in found.differences]


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        (["labor", "CfsSubsetEval"], 4),
        (["labor", "CfsSubsetEval", "--cv", 3, "--seed", 7], 32),
        (["iris", "GainRatioAttributeEval", "--search", "Ranker -N 2"], 4),
        (["iris", 'WrapperSubsetEval -B "OneR -B 3"'], 4),
        (["iris", "CorrelationAttributeEval", "--cv", 3, "--class", 2], 16),
        (["weather", "InfoGainAttributeEval", "--class", 1], 6),
        (["iris", "InfoGainAttributeEval", "--filter", "Remove -R 1"], 5),
        (["iris", "PrincipalComponents"], 34),
    ],
)
def test_a_buffer_matches_and_its_command_prints_it_again(words, figures):
    text = buffer(*words)
    found = cw.verify(text, ["weather", "labor", "iris"])
    assert (found.status, found.compared) == ("match", figures)
    assert cli(*shlex.split(found.command)[1:], "--format", "weka").out == text


def test_an_edited_figure_name_or_order_is_found():
    ranked = buffer("iris", "InfoGainAttributeEval")
    assert differing(ranked.replace("1.378", "1.398")) == [("Merit of petalwidth", "1.378")]
    assert differing(ranked.replace("3,4,1,2", "4,3,1,2")) == [("Selected attributes", "3,4,1,2")]
    assert differing(ranked.replace("1 sepallength", "1 colour")) == [
        ("Attribute 1", "sepallength")
    ]
    first, second = [line for line in ranked.splitlines(True) if line.startswith(" 1.")]
    swapped = ranked.replace(first + second, second + first)
    assert differing(swapped) == [("Order of the table", "3,4,1,2")]
    subset = buffer("iris", "CfsSubsetEval")
    assert differing(subset.replace("0.887", "0.987")) == [("Merit of best subset found", "0.887")]
    renamed = subset.replace(" " * 21 + "petalwidth", " " * 21 + "sepalwidth")
    assert differing(renamed) == [("Selected names", "petallength, petalwidth")]
    folds = buffer("iris", "CfsSubsetEval", "--cv", 3)
    assert differing(folds.replace("1( 33 %)   1", "2( 33 %)   1")) == [
        ("Folds of sepallength", "1")
    ]


def test_a_copy_that_was_mailed_wrapped_or_printed_with_commas_matches():
    text = buffer("labor", "CorrelationAttributeEval", "--cv", 3)
    information, _, table = text.partition("Evaluation mode")
    narrow = "\n".join(textwrap.fill(line, 60) for line in information.splitlines())
    mangled = f"{narrow}\nEvaluation mode{table.replace('.', ',')}"
    found = cw.verify(textwrap.indent(mangled, "> "), "labor")
    assert (found.status, found.compared) == ("match", 64)


def test_the_command_lines_output_is_known_by_its_description():
    printed = command_line("labor", "CfsSubsetEval", "-s", f"{PACKAGE}BestFirst", "-x", "3")
    assert [found.status for found in cw.verify_all(printed, "labor").results] == ["match"] * 2
    classless = cw.verify(command_line("iris", "PrincipalComponents"), "iris")
    assert (classless.status, "no class" in classless.warnings[0]) == ("match", True)
    with_options = cw.verify(command_line("iris", "ReliefFAttributeEval", "-K", "2"), "iris")
    assert (with_options.status, with_options.needs) == ("unchecked", ["text"])


def test_selections_stand_among_other_results_and_one_within_a_model_is_none():
    model = cli("evaluate", "iris", "-c", "AttributeSelectedClassifier", "--format", "weka").out
    ranked = buffer("iris", "InfoGainAttributeEval")
    found = cw.verify_all(ranked + model + ranked.partition("\n")[2], "iris", seeds=[1])
    assert [result.status for result in found.results] == ["match"] * 3


def test_what_cannot_be_checked_says_what_it_needs():
    text = buffer("iris", "InfoGainAttributeEval")
    assert cw.verify(text, "labor").needs == ["data"]
    assert cw.verify(text.partition("Ranked")[0], "iris").needs == ["text"]
    assert cw.verify(text.partition("=== Attribute S")[0], "iris").needs == ["text"]
    assert cw.verify(text.replace("InfoGain", "ChiSquared"), "iris").needs == ["packages"]


@pytest.mark.parametrize(
    "evaluator",
    [
        "ClassifierSubsetEval -H {file}",
        "WrapperSubsetEval -B {classifier} -- -model {file}",
        'WrapperSubsetEval -B "{classifier} -model {file}"',
    ],
)
def test_a_buffer_may_not_name_a_file(evaluator, tmp_path):
    classifier = "weka.classifiers.misc.SerializedClassifier"
    named = evaluator.format(classifier=classifier, file=tmp_path / "file")
    text = buffer("iris", "CfsSubsetEval").replace("CfsSubsetEval -P 1 -E 1", named)
    with pytest.raises(cw.SchemeError, match="The buffer was not run"):
        cw.verify(text, "iris")
