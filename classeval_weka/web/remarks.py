"""Messages name a page's controls, where the command line's would name flags."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from classeval_weka.support.spelling import Spelling
from classeval_weka.web.fields import FIELDS

_CONTROL_OF = {
    "class_attribute": "class",
    "schemes": "learners",
    "measure": "measures",
    "matrix": "cost",
    "grids": "learners",
}
_LABELS = {
    **{name: each.label for name, each in FIELDS.items()},
    "class": "Class",
    "learners": "Learners",
    "measures": "Measures",
    "parameters": "Values to try",
    "steps": "Steps",
    "tune": "Tune",
    "train": "Use training set",
    "loo": "Leave one out",
    "time_ordered": "In time order",
    "split": "Percentage split",
    "holdout": "Stratified hold-out",
    "bootstrap": "Bootstrap",
    "retry_failed": "Try the failed fits again",
}
ONE_CLICK = {
    "drop": "Drop {}",
    "nominal": "Read {} as labels",
    "numeric": "Read {} as numbers",
    "string": "Read {} as text",
    "class": "Predict {}",
}
"""The changes to a column that a button beside a message can make."""
_PAGES = {"predict": "Predict", "verify": "Check", "reproduce": "Thesis", "schemes": "Learners"}


def control_of(parameter: str | None) -> str | None:
    """The name of the control that sets a parameter of the core."""
    return parameter and _CONTROL_OF.get(parameter, parameter)


@dataclass(frozen=True)
class Remark:
    """A note or an error, with the ways out that it names."""

    text: str
    ways: Sequence[tuple[str, str | None]] = ()
    """The ways out: each a control, and the value that the text proposes for it, if any."""


@dataclass
class Controls(Spelling):
    """Spells a parameter as its control's label, and remembers what each such phrase stands for."""

    _meanings: dict[str, tuple[str, str | None]] = field(default_factory=dict)

    def parameter(self, name: str, value: object) -> str:
        """A parameter as a page names it, such as “Separator”, “Separator: tab” or “Drop id”."""
        control = _CONTROL_OF.get(name, name)
        text = None if value is None or value is True else str(value)
        text = "false" if value is False else text
        if name == "store":
            return "the workspace"
        if control not in _LABELS:
            return f"the command line's --{name.replace('_', '-')}{f' {text}' if text else ''}"
        if text is None:
            phrase = f"“{_LABELS[control]}”"
        elif control in ONE_CLICK:
            phrase = f"“{ONE_CLICK[control].format(text)}”"
        else:
            choices = FIELDS[control].choices if control in FIELDS else {}
            phrase = f"“{_LABELS[control]}: {choices.get(text, text)}”"
        self._meanings[phrase] = (control, text)
        return phrase

    def command(self, name: str) -> str:
        """A page of the workbench, or else a command."""
        if name in ("evaluate", "compare", "sweep", "curve"):
            return f"“{name.capitalize()}”"
        return f"“{_PAGES[name]}”" if name in _PAGES else f"`classeval {name}`"

    def reworded(self, text: str) -> str:
        """A flag or a keyword is passed, but a control is used."""
        for phrase in list(self._meanings):
            text = text.replace(f"pass {phrase}", f"use {phrase}")
            text = text.replace(f"Pass {phrase}", f"Use {phrase}")
        return text

    def remark(self, text: str, parameter: str | None = None) -> Remark:
        """The text with the controls that it names, or else with that of the parameter."""
        ways = [meaning for phrase, meaning in list(self._meanings.items()) if phrase in text]
        control = control_of(parameter)
        return Remark(
            self.reworded(str(text)), ways or ([(control, None)] if control in _LABELS else [])
        )
