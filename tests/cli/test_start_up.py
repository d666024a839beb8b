"""What a command may load. Each module that is listed here would make it slower to answer."""

import pytest
from helpers import python

from classeval_weka.cli.summaries import SUMMARIES
from classeval_weka.study.registry import BUILT_IN, OTHER_COMMANDS

PROGRAM = """
import sys
from classeval_weka.cli import launch

def main(arguments, main=launch.main):
    status = main({arguments!r})
    print("\\n", *sys.modules)
    return status

launch.main = main
launch.run()
"""
NOT_FOR_AN_EVALUATION = (
    *("scipy.special", "scipy.stats", "scipy.sparse", "scipy.linalg", "numpy.random"),
    *("pandas", "matplotlib", "sklearn", "jinja2", "starlette", "distributed"),
    *("rich.console", "charset_normalizer", "classeval_weka.api", "classeval_weka.web"),
    "classeval_weka.thesis",
)


def loaded_by(*arguments):
    ran = python(PROGRAM.format(arguments=arguments))
    assert ran.code == 0, ran.err
    return set(ran.out.splitlines()[-1].split())


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_the_list_of_commands_and_the_version_load_no_command(flag):
    heavy = {"numpy", "pydantic", "jpype", "classeval_weka.questions", "classeval_weka.data"}
    assert not heavy & loaded_by(flag)


def test_each_of_our_commands_has_a_summary_that_fits_its_line():
    assert set(SUMMARIES) == {*BUILT_IN, *OTHER_COMMANDS}
    assert max(map(len, SUMMARIES.values())) <= 62


def test_an_evaluation_loads_no_large_library_and_no_other_question():
    loaded = loaded_by("evaluate", "iris", "-c", "J48")
    assert not loaded.intersection(NOT_FOR_AN_EVALUATION)
    questions = {name.split(".")[2] for name in loaded if "classeval_weka.questions." in name}
    assert questions == {"answers", "evaluate"}
