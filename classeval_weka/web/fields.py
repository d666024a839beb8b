"""Makes the control of a setting from the field that declares it."""

from collections.abc import Iterable
from dataclasses import replace

from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.support.settings import Setting, settings_of
from classeval_weka.web.controls import Among, Control, Kind

_AMONG: dict[str | None, Among] = {
    "COLUMN": "columns",
    "LABEL": "labels",
    "FILE": "data sets",
    "DATA": "data sets",
}
"""What a page offers for a setting, by what the help calls its value. No path is ever typed."""
_KINDS_OF_TEXT: dict[str | None, Kind] = {"CHARACTER": "verbatim", "MATRIX": "matrix"}
_HOW_TO_LIST = {"lines": "One on each line.", "words": "Put commas between them."}
_YES_OR_NO = {"true": "Yes", "false": "No"}


def _kind(setting: Setting) -> Kind:
    match setting.kind:
        case "list":
            return "words" if setting.separator else "lines"
        case _ if setting.choices or setting.metavar in _AMONG:
            return "choice"
        case "switch":
            # A box that is not ticked says nothing, so it cannot say no.
            can_say_no = setting.default is True or "/" in setting.flags[0]
            return "choice" if can_say_no else "switch"
        case "integer" | "number" as kind:
            return kind
    return _KINDS_OF_TEXT.get(setting.metavar, "text")


def _usual(setting: Setting) -> str:
    text = "yes" if setting.default is True else setting.default_text
    return setting.choices.get(text) or text[:1].upper() + text[1:]


def control_for(setting: Setting, blank: str = "") -> Control:
    """The control is named as the setting's key. `blank` is shown if the setting has no default."""
    kind = _kind(setting)
    hint = setting.hint or f"{setting.help} {_HOW_TO_LIST.get(kind, '')}".strip()
    control = Control(setting.key, setting.label, kind, hint, _usual(setting) or blank)
    if kind != "choice":
        return control
    return replace(
        control,
        usual=control.usual or "Choose…",
        choices=_YES_OR_NO if setting.kind == "switch" else setting.choices,
        among=_AMONG.get(setting.metavar),
    )


def is_offered(setting: Setting) -> bool:
    """Whether a form may have the setting. No control may let a page give a path."""
    if setting.in_form == "no" or setting.kind == "table" or setting.writes is not None:
        return False
    if setting.names_a_file or setting.metavar == "DATA":
        control = control_for(setting)
        return control.among == "data sets" or control.kind == "matrix"
    return True


def controls_of(owner: type, names: Iterable[str]) -> list[Control]:
    """The controls of some of the settings that a class declares."""
    return [control_for(settings_of(owner)[name]) for name in names]


def _reading(of_columns: bool) -> list[Control]:
    return [
        control_for(setting, blank="Guess")
        for setting in settings_of(ReadOptions).values()
        if is_offered(setting) and (setting.metavar == "COLUMN") == of_columns
    ]


READING = _reading(of_columns=False)
"""The controls that say how a file is read."""
COLUMN_LISTS = _reading(of_columns=True)
"""The controls that say how some of a file's columns are read."""
