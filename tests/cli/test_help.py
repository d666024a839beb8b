"""Each command's help is grouped, and ends in examples that run."""

import shlex
import shutil

import pytest
from helpers import ROOT, cli

from classeval_weka.cli.launch import commands

# These would not end, take minutes, or need a network; their own tests run them.
RUN_ELSEWHERE = ("serve", "reproduce", "packages")


@pytest.mark.parametrize("command", commands())
def test_the_help_ends_in_examples_that_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs" / "examples", tmp_path / "examples"))
    text = cli(command, "--help").out
    assert max(map(len, text.partition("Examples:")[0].splitlines())) <= 100
    examples = [shlex.split(line) for line in text.partition("\nExamples:\n")[2].splitlines()]
    assert ["classeval", command] in [words[:2] for words in examples]
    for words in examples if command not in RUN_ELSEWHERE else ():
        ran = cli(*words[1:])
        assert ran.code == 0, (words, ran.err)


def test_the_common_options_come_first():
    text = cli("evaluate", "--help").out
    common = text.partition("Common options:")[2].partition("\n\n")[0]
    assert "--classifier" in common
    assert text.index("Common options:") < text.index("--cv") < text.index("--heap")
    assert common.count("\n  -") <= 8
