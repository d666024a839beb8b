"""The control: one box of a form, whether for a setting of ours or for an option of a scheme.

templates/controls.html draws every control, and `Control.read` reads every one back.
"""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from starlette.datastructures import ImmutableMultiDict

from classeval_weka.errors import require, shorten

Form: TypeAlias = ImmutableMultiDict[str, str]
"""What a form sent, or what the address of one holds."""
Kind: TypeAlias = Literal[
    "text",
    "verbatim",
    "escaped",
    "integer",
    "number",
    "matrix",
    "switch",
    "choice",
    "lines",
    "words",
    "file",
]
r"""Verbatim text keeps its spaces. So does escaped text, which has \n for a line break, since a
browser takes those out of a box. A file is shown as out of reach, and is never read."""
Among: TypeAlias = Literal["columns", "labels", "data sets"]
_TRUTHS = {"true": True, "false": False}
_EMPTY_LINE = '""'
"""Stands for an empty text in a list, whose blank lines mean nothing."""
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}
_ESCAPES = str.maketrans({plain: "\\" + letter for letter, plain in _ESCAPED.items()})


@dataclass(frozen=True)
class Control:
    """A box with its words and its content."""

    name: str
    label: str
    kind: Kind = "text"
    hint: str = ""
    usual: str = ""
    """What holds if the box is left blank, in words. A choice with none cannot be left blank."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """The title of each value."""
    groups: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Further choices, under headings."""
    among: Among | None = None
    """The things that a choice is among, where only the page knows them."""
    example: str = ""
    """A text that the browser offers to fill in."""
    text: str = ""
    """The content, as the form would send it."""

    @property
    def is_on(self) -> bool:
        """Whether a switch is ticked."""
        return self.text not in ("", "false")

    def sent(self, form: Mapping[str, str]) -> Self:
        """The control with the content that the form has for it."""
        return replace(self, text=form.get(self.name, ""))

    def holding(self, value: Any) -> Self:
        """The control with the content that `read` turns into this value."""
        return replace(self, text=self._written(value))

    def _written(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            texts = [self._written(each) for each in value]
            if self.kind == "lines":
                return "\n".join(text or _EMPTY_LINE for text in texts)
            return ", ".join(texts)
        if isinstance(value, bool):
            return str(value).lower()
        text = "" if value is None else str(value)
        return text.translate(_ESCAPES) if self.kind == "escaped" else text

    def read(self, form: Mapping[str, str]) -> Any:
        """The form's value for this control, as a study file would have it. None if blank."""
        return self.sent(form).value

    @property
    def value(self) -> Any:
        """What the content means. Raises a UsageError, which names this control, if nothing."""
        text = self.text if self.kind in ("verbatim", "escaped", "choice") else self.text.strip()
        if not text:
            return None
        match self.kind:
            case "file":
                return None
            case "switch":
                return self.is_on or None
            case "choice":
                return self._choice(text)
            case "escaped":
                return re.sub(r"\\(.)", lambda found: _ESCAPED.get(found[1], found[0]), text)
            case "lines":
                lines = filter(None, map(str.strip, text.splitlines()))
                return ["" if line == _EMPTY_LINE else line for line in lines]
            case "words":
                return [word.strip() for word in text.split(",")]
            case "integer" | "number":
                return self._number(text)
            case "matrix":
                # Any other text would be taken for the name of a file.
                self._check(text.startswith("["), "must be written in brackets, as in [0 1; 5 0]")
        return text

    def _choice(self, text: str) -> str | bool:
        """A choice among a page's own things, such as columns, is checked by whoever takes it."""
        self._check(not self.choices or text in self.choices, f"has no choice {shorten(text)!r}")
        return _TRUTHS[text] if self.choices.keys() == _TRUTHS.keys() else text

    def _number(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        self._check(abs(number) < 1e15, f"must be a number, not {shorten(text)!r}")
        self._check(self.kind == "number" or number.is_integer(), "must be a whole number")
        return int(number) if number.is_integer() else number

    def _check(self, is_sound: bool, complaint: str) -> None:
        require(is_sound, f"“{self.label}” {complaint}.", self.name)


def read_controls(form: Mapping[str, str], controls: Iterable[Control]) -> dict[str, Any]:
    """The values of the controls that were filled in, by name."""
    values = {control.name: control.read(form) for control in controls}
    return {name: value for name, value in values.items() if value is not None}


def filled_with(values: Mapping[str, Any], controls: Iterable[Control]) -> list[Control]:
    """The controls, each holding the value that has its name."""
    return [control.holding(values.get(control.name)) for control in controls]
