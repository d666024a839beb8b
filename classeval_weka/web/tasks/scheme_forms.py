"""A scheme as a form made from WEKA's own descriptions, and that form as a scheme again.

The controls of a scheme share a prefix. `scheme` holds its text as the form was made,
`scheme:class` its class, `scheme/kernel` one option, and `scheme/kernel/gamma` one inside that.
The entries of a list are numbered: `scheme/classifiers/0`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby, takewhile
from typing import Any

from classeval_weka.bridge.description import SchemeOption
from classeval_weka.errors import ClassevalError, require
from classeval_weka.questions.schemes.question import describe_scheme, schemes, with_properties
from classeval_weka.questions.schemes.result import SchemeDescription
from classeval_weka.support.lists import as_list
from classeval_weka.web.controls import Control, Kind

_COSTS = "weka.classifiers.meta.CostSensitiveClassifier"


def usable(scheme: str) -> str:
    """The scheme, unless by default it would look for a file that an option can stand in for."""
    return f'{_COSTS} -cost-matrix "[0 1; 1 0]"' if scheme == _COSTS else scheme


@dataclass(frozen=True)
class Option:
    """The controls of one option of a scheme."""

    described: SchemeOption
    prefix: str
    """The prefix of the scheme that has the option."""
    path: str | None
    """What tuning calls the option. None where it cannot be tuned."""
    parts: Sequence[Part] = ()
    """The schemes that are the option's value."""
    adder: Control | None = None
    """The control that adds a scheme, if the value is a list of them."""

    @property
    def key(self) -> str:
        """The name in WEKA's dialog, or else the flag."""
        return _key(self.described)

    @property
    def name(self) -> str:
        """What a form calls the option."""
        return f"{self.prefix}/{self.key}"

    @property
    def control(self) -> Control:
        """The control of the option's value."""
        option = self.described
        choices = {choice: choice for choice in option.choices}
        blank = Control(self.name, self.key, _kind(option), option.description, choices=choices)
        return blank.holding(option.value)

    @property
    def tuned(self) -> Control:
        """The switch that has the option tuned."""
        return Control(f"tuned:{self.name}", f"Tune {self.key}", "switch")

    @property
    def tried(self) -> Control:
        """The control of the values that tuning tries."""
        return Control(f"tune:{self.name}", f"Values of {self.key} to try", usual=self.example)

    @property
    def all_values(self) -> str:
        """Every value of a switch or a choice, as tuning takes them."""
        option = self.described
        return "true,false" if option.kind == "switch" else ";".join(option.choices)

    @property
    def example(self) -> str:
        """How values to try are written."""
        return {"integer": "1:10", "number": "0.1,0.25,0.5"}.get(self.described.kind, "a;b")


@dataclass(frozen=True)
class Part:
    """The controls of one scheme."""

    prefix: str
    described: SchemeDescription
    chooser: Control
    """The control that puts another class in the scheme's place."""
    options: Sequence[Option]

    def all_options(self) -> list[Option]:
        """The scheme's own options, and those of the schemes within."""
        found = []
        for option in self.options:
            found += [option, *(inner for part in option.parts for inner in part.all_options())]
        return found


def _key(option: SchemeOption) -> str:
    return option.property or option.flag


def _kind(option: SchemeOption) -> Kind:
    if option.kind in ("file", "switch"):
        return "file" if option.kind == "file" else "switch"
    if option.is_list:
        return "lines"
    if set(str(option.value)) & set("\n\r\t"):
        return "escaped"
    # WEKA reads its numbers itself: some are Infinity, or too long for a float.
    return "choice" if option.kind == "choice" else "verbatim"


def _path(outer: str | None, option: SchemeOption) -> str | None:
    if outer is None or option.is_list or option.is_general or option.kind == "file":
        return None
    return outer + _key(option).lstrip("-")


def _among_schemes(name: str, label: str, kind: str) -> Control:
    """A choice of the schemes of a kind, grouped as in WEKA's chooser."""
    by_group = groupby(schemes(kind=kind), lambda entry: entry.group)
    groups = {group: {e.class_name: e.name for e in entries} for group, entries in by_group}
    return Control(name, label, "choice", choices=groups.pop("", {}), groups=groups)


def adder(prefix: str, label: str, kind: str) -> Control:
    """The control that adds a scheme to a list."""
    return replace(_among_schemes(f"{prefix}:add", label, kind), usual=f"{label}…")


def _chooser(prefix: str, label: str, kind: str, described: SchemeDescription) -> Control:
    control, entry = _among_schemes(f"{prefix}:class", label, kind), described.entry
    if not any(entry.class_name in group for group in control.groups.values()):
        control = replace(control, choices={**control.choices, entry.class_name: entry.name})
    return control.holding(entry.class_name)


def _with_parts(option: Option, kind: str) -> Option:
    """An option whose value is a scheme, or a list of them."""
    texts = [str(text) for text in as_list(option.described.value) if text]
    if not option.described.is_list:
        path = option.path and f"{option.path}."
        parts = [part_of(text, kind, option.name, option.key, path) for text in texts]
        return replace(option, path=None, parts=parts)
    parts = [
        part_of(text, kind, f"{option.name}/{place}", f"{option.key} {place + 1}", None)
        for place, text in enumerate(texts)
    ]
    return replace(option, parts=parts, adder=adder(option.name, f"Add to {option.key}", kind))


def _options(described: SchemeDescription, prefix: str, path: str | None) -> list[Option]:
    return [Option(option, prefix, _path(path, option)) for option in described.options]


def part_of(scheme: str, kind: str, prefix: str, label: str, path: str | None = "") -> Part:
    """The form of a scheme. `path` is what the names of its tuned options begin with."""
    described = describe_scheme(usable(scheme), kind=kind)
    options = [
        _with_parts(option, inner_kind) if (inner_kind := option.described.scheme_kind) else option
        for option in _options(described, prefix, path)
    ]
    return Part(prefix, described, _chooser(prefix, label, kind, described), options)


@dataclass
class Filled:
    """What the controls of one scheme say."""

    scheme: str
    """The scheme as WEKA prints it."""
    tune: dict[str, str] = field(default_factory=dict)
    """The values to try, by the option's path within this scheme."""


def read_list(form: Mapping[str, str], prefix: str, kind: str) -> list[Filled]:
    """The entries of a list, less those that are to be removed, and with one that is added."""
    names = takewhile(form.__contains__, (f"{prefix}/{place}" for place in count()))
    entries = [read_part(form, name, kind) for name in names if f"{name}:remove" not in form]
    if added := form.get(f"{prefix}:add"):
        entries.append(Filled(describe_scheme(usable(added), kind=kind).scheme))
    return entries


def _changed(described: SchemeDescription, changes: dict[str, Any], prefix: str, kind: str) -> str:
    """An error names the control at fault, if one alone is."""
    try:
        return with_properties(described.scheme, changes, kind=kind)
    except ClassevalError as error:
        for key, value in changes.items():
            try:
                with_properties(described.scheme, {key: value}, kind=kind)
            except ClassevalError:
                error.parameter = f"{prefix}/{key}"
                break
        raise


def _value_change(form: Mapping[str, str], control: Control) -> Any:
    """The value to set, or None if the control is as it was drawn."""
    # A browser sends nothing for a switch that is off.
    if control.name not in form and control.kind != "switch":
        return None
    sent = control.sent(form)
    if sent.text == control.text or sent.value == control.value:
        return None
    blanks = {"switch": False, "lines": []}
    return blanks.get(control.kind, "") if sent.value is None else sent.value


def read_part(form: Mapping[str, str], prefix: str, kind: str) -> Filled:
    """A scheme as a form describes it.

    Only what differs from the scheme that the form was made of is set.
    """
    described = describe_scheme(form.get(prefix, ""), kind=kind)
    if (chosen := form.get(f"{prefix}:class", "")) not in ("", described.entry.class_name):
        return Filled(describe_scheme(usable(chosen), kind=kind).scheme)
    changes: dict[str, Any] = {}
    tune: dict[str, str] = {}
    for option in _options(described, prefix, ""):
        inner_kind, before = option.described.scheme_kind, option.described.value
        if inner_kind and option.described.is_list:
            entries = [entry.scheme for entry in read_list(form, option.name, inner_kind)]
            if entries != as_list(before):
                changes[option.key] = entries
        elif inner_kind and option.name in form:
            inner = read_part(form, option.name, inner_kind)
            tune |= {f"{option.path}.{within}": values for within, values in inner.tune.items()}
            if inner.scheme != before:
                changes[option.key] = inner.scheme
        elif (value := _value_change(form, option.control)) is not None:
            changes[option.key] = value
        if option.path and option.tuned.read(form):
            tried = option.tried.read(form)
            require(bool(tried), f"Give the values of {option.key} to try.", option.tried.name)
            tune[option.path] = tried
    return Filled(_changed(described, changes, prefix, kind), tune)


def brief(scheme: str, kind: str) -> str:
    """The scheme without packages and defaults, if WEKA reads that as the same scheme."""
    described = describe_scheme(scheme, kind=kind)
    is_same = describe_scheme(described.brief, kind=kind).scheme == described.scheme
    return described.brief if is_same else described.scheme


def read_scheme(form: Mapping[str, str], prefix: str, kind: str) -> str:
    """The scheme alone, in brief."""
    return brief(read_part(form, prefix, kind).scheme, kind)
