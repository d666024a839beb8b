"""How the command line names parameters in messages."""

import shlex

from classeval_weka.support.spelling import Spelling

_FLAGS = {
    "class_attribute": "--class",
    "scheme": "-c",
    "schemes": "-c",
    "parameters": "-p",
    "filters": "--filter",
    "steps": "--step",
    "measures": "--measure",
    "grids": "--grid",
    "jars": "--jar",
    "trust": "--trust-model",
    "judgements": "--ahp",
    "algorithms": "--algorithm",
    "folds": "--cv",
    "matrix": "--cost",
}


def flag(name: str) -> str:
    """The flag that stands for a Python keyword."""
    return _FLAGS.get(name, "--" + name.replace("_", "-"))


class Flags(Spelling):
    """Parameters as flags, and functions as commands."""

    def parameter(self, name: str, value: object) -> str:
        """A parameter as a flag. A switch takes no value, and has a `--no-` form for False."""
        if value is None or value is True:
            return flag(name)
        if value is False:
            return flag(f"no_{name}")
        text = str(value)
        return f"{flag(name)} {text if text.startswith('~/') else shlex.quote(text)}"

    def command(self, name: str) -> str:
        """A command's name in backticks, to set it off from the sentence."""
        return f"`classeval {name}`"
