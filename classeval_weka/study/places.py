"""Says where in a study file a mistake is, and spells parameters as the file's keys."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from classeval_weka.errors import ClassevalError
from classeval_weka.running.options import RunOptions
from classeval_weka.support.spelling import JAVA_SETTINGS, Spelling
from classeval_weka.support.toml_text import toml_key, toml_value

KEYS = {
    "class_attribute": "class",
    "schemes": "learners",
    "measure": "measures",
    "grids": "grid",
    "judgements": "ahp",
    "folds": "cv",
    "matrix": "cost",
}
"""The file's key for each Python keyword that it does not share."""
OF_THE_RUN = (*RunOptions.__annotations__, *JAVA_SETTINGS, "trust", "details")
"""What says how to run, and so is given when the study is run, not in its file."""


@dataclass(frozen=True)
class Origin:
    """The file that a Study was read from."""

    path: str
    text: str

    def line_of(self, keys: list[str]) -> int | None:
        """The line of the last of the keys that can be found, each after the one before."""
        uncommented = re.sub(
            r"(?m)^\s*#.*", lambda comment: "\n" * comment[0].count("\n"), self.text
        )
        start, line = 0, None
        for key in keys:
            if found := re.compile(rf"(?<![\w-]){re.escape(key)}(?![\w-])").search(
                uncommented, start
            ):
                start, line = found.end(), uncommented.count("\n", 0, found.start()) + 1
        return line


@contextmanager
def located(origin: Origin | None, *keys: str | None) -> Iterator[None]:
    """Puts the file, line and keys before the message of an error that has no place yet."""
    try:
        yield
    except ClassevalError as error:
        if origin is not None and not str(error).startswith(f"{origin.path}, "):
            path = [key for key in keys if key]
            cause = [KEYS.get(error.parameter, error.parameter)] if error.parameter else []
            line = origin.line_of([*path, *cause])
            place = [origin.path, line and f"line {line}", ".".join(map(toml_key, path))]
            error.args = (f"{', '.join(part for part in place if part)}: {error}",)
        raise


@dataclass(frozen=True)
class Keys(Spelling):
    """Parameters as a study file's keys. What is not in the file is spelled as `outer` does."""

    outer: Spelling

    def parameter(self, name: str, value: object) -> str:
        """A parameter as a study file has it, such as `class`, or class = "risk"."""
        if name in OF_THE_RUN:
            return self.outer.parameter(name, value)
        key = KEYS.get(name, name)
        return f"`{key}`" if value is None else f"`{key} = {toml_value(value)}`"

    def command(self, name: str) -> str:
        """A command as the front end that runs the file would say it."""
        return self.outer.command(name)
