"""Messages name a page's controls, where the command line's would name flags."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from classeval_weka.support.spelling import Spelling, spelled_by
from classeval_weka.web.activities import activities
from classeval_weka.web.controls import Control
from classeval_weka.web.fields import COLUMN_LISTS, READING
from classeval_weka.web.modes import MODES
from classeval_weka.web.page_controls import CHECKING, KEEP, OF_EVERY_RUN, TUNING

_CONTROL_OF = {
    "class_attribute": "class",
    "schemes": "learners",
    "measure": "measures",
    "matrix": "cost",
    "grids": "learners",
}
_PARTS_OF_PAGES = {
    "class": "Class",
    "learners": "Learners",
    "measures": "Measures",
    "parameters": "Values to try",
    "steps": "Steps",
    "data": "Data",
    "name": "Name",
    "evaluator": "Attribute evaluator",
    "search": "Search method",
    "tune": "Tune",
    "retry_failed": "Try the failed fits again",
    **{name: mode.title for mode in MODES.values() for name in mode.usual},
}
"""The labels of what sets a parameter, where that is no plain control."""
ONE_CLICK = {
    "drop": "Drop {}",
    "nominal": "Read {} as labels",
    "numeric": "Read {} as numbers",
    "string": "Read {} as text",
    "class": "Predict {}",
}
"""The changes to a column that a button beside a message can make."""
_ALWAYS_THERE = {"store": "the workspace", "details": "The next table"}
"""What stands for a flag that a page has no need of."""
_PAGES = {"predict": "Predict", "verify": "Check", "reproduce": "Thesis", "schemes": "Learners"}


def _known_controls() -> dict[str, Control]:
    """The controls that a message may name, by name."""
    controls = [
        *CHECKING,
        *(control for activity in activities().values() for control in activity.controls),
        *(control for mode in MODES.values() for control in mode.controls),
        *(*READING, *COLUMN_LISTS, *OF_EVERY_RUN, *TUNING, KEEP),
        *(Control(name, label) for name, label in _PARTS_OF_PAGES.items()),
    ]
    return {control.name: control for control in controls}


def remedy(control: Control, value: str) -> str:
    """What a message, and the button beside it, call giving a control a value."""
    if control.name == "missing":
        return f"Treat {value} as missing" if value else "Keep NA and its kin as labels"
    if control.name in ONE_CLICK:
        return ONE_CLICK[control.name].format(value)
    return f"{control.label}: {control.choices.get(value, value)}"


def control_of(parameter: str | None) -> str | None:
    """The name of the control that sets a parameter of the core."""
    return parameter and _CONTROL_OF.get(parameter, parameter)


@dataclass(frozen=True)
class Remark:
    """A note or an error, with the ways out that it names."""

    text: str
    ways: Sequence[tuple[str, str | None]] = ()
    """Each way is a control, and the value that the text proposes for it, if any."""


@dataclass
class Controls(Spelling):
    """Spells a parameter as its control's label, and remembers what each such phrase stands for."""

    _meanings: dict[str, tuple[str, str | None]] = field(default_factory=dict)

    def in_force(self) -> AbstractContextManager[None]:
        """A block within which messages name controls."""
        # A question may spell a message while it is imported, which would ask for it again.
        activities()
        return spelled_by(self)

    def parameter(self, name: str, value: object) -> str:
        """A parameter as a page names it, such as “Separator”, “Separator: tab” or “Drop id”."""
        control = _CONTROL_OF.get(name, name)
        text = None if value is None or value is True else str(value)
        text = "false" if value is False else text
        if name in _ALWAYS_THERE:
            return _ALWAYS_THERE[name]
        if (known := _known_controls().get(control)) is None:
            return f"the command line's --{name.replace('_', '-')}{f' {text}' if text else ''}"
        phrase = f"“{known.label if text is None else remedy(known, text)}”"
        self._meanings[phrase] = (control, text)
        return phrase

    def command(self, name: str) -> str:
        """A page of the workbench, or else a command."""
        if activity := activities().get(name):
            return f"“{activity.title}”"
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
            self.reworded(str(text)),
            ways or ([(control, None)] if control in _known_controls() else []),
        )
