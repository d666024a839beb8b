"""A scheme as a form made from WEKA's own descriptions, and that form as a scheme again.

The controls of a scheme share a prefix. `scheme` holds its text as the form was made,
`scheme:class` its class, `scheme/kernel` one option, and `scheme/kernel/gamma` one inside that.
The entries of a list are numbered: `scheme/classifiers/0`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby, takewhile
from typing import Any

from classeval_weka.bridge.description import SchemeOption
from classeval_weka.errors import ClassevalError, require
from classeval_weka.questions.schemes.question import describe_scheme, schemes, with_properties
from classeval_weka.questions.schemes.result import SchemeDescription
from classeval_weka.support.lists import as_list

_COSTS = "weka.classifiers.meta.CostSensitiveClassifier"


def usable(scheme: str) -> str:
    """The scheme, unless by default it would look for a file that an option can stand in for."""
    return f'{_COSTS} -cost-matrix "[0 1; 1 0]"' if scheme == _COSTS else scheme


@dataclass(frozen=True)
class Setting:
    """The control of one option."""

    name: str
    option: SchemeOption
    path: str | None
    """What tuning calls the setting. None where it cannot be tuned."""
    parts: Sequence[Part] = ()
    """The schemes that are its value."""

    @property
    def label(self) -> str:
        """The setting's name in WEKA's dialog, or else its flag."""
        return _key(self.option)

    @property
    def text(self) -> str:
        """The setting's value, as its control shows it."""
        return _text(self.option.value)

    @property
    def all_values(self) -> str:
        """All values of a switch or a choice, as tuning takes them."""
        return "true,false" if self.option.kind == "switch" else ";".join(self.option.choices)

    @property
    def example(self) -> str:
        """How values to try are written."""
        return {"integer": "1:10", "number": "0.1,0.25,0.5"}.get(self.option.kind, "a;b")


@dataclass(frozen=True)
class Part:
    """The controls of one scheme."""

    prefix: str
    described: SchemeDescription
    candidates: dict[str, dict[str, str]]
    """The classes that could stand in its place: by group, the short name of each."""
    settings: Sequence[Setting]

    def all_settings(self) -> list[Setting]:
        """The part's own settings, and those of the schemes within."""
        return [
            each
            for setting in self.settings
            for each in (setting, *(s for part in setting.parts for s in part.all_settings()))
        ]


def _key(option: SchemeOption) -> str:
    return option.property or option.flag


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return "\n".join(map(_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _path(outer: str | None, option: SchemeOption) -> str | None:
    if outer is None or option.is_list or option.is_general or option.kind == "file":
        return None
    return outer + _key(option).lstrip("-")


def candidates(kind: str) -> dict[str, dict[str, str]]:
    """The schemes of a kind, as WEKA's chooser groups them."""
    by_group = groupby(schemes(kind=kind), lambda entry: entry.group)
    return {group: {e.class_name: e.name for e in entries} for group, entries in by_group}


def part_of(scheme: str, kind: str, prefix: str, path: str | None = "") -> Part:
    """The form of a scheme. `path` is what the names of its tuned options begin with."""
    described, settings = describe_scheme(usable(scheme), kind=kind), []
    for option in described.options:
        name, own = f"{prefix}/{_key(option)}", _path(path, option)
        if not option.scheme_kind:
            settings.append(Setting(name, option, own))
            continue
        texts = [str(text) for text in as_list(option.value) if text]
        names = [f"{name}/{place}" for place in range(len(texts))] if option.is_list else [name]
        parts = [
            part_of(text, option.scheme_kind, inner, own and f"{own}.")
            for text, inner in zip(texts, names, strict=False)
        ]
        settings.append(Setting(name, option, None, parts))
    return Part(prefix, described, candidates(kind), settings)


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


def read_part(form: Mapping[str, str], prefix: str, kind: str) -> Filled:
    """A scheme as a form describes it.

    Only what differs from the scheme that the form was made of is set.
    """
    described = describe_scheme(form.get(prefix, ""), kind=kind)
    if (chosen := form.get(f"{prefix}:class", "")) not in ("", described.entry.class_name):
        return Filled(describe_scheme(usable(chosen), kind=kind).scheme)
    changes: dict[str, Any] = {}
    tune: dict[str, str] = {}
    for option in described.options:
        key, name, path = _key(option), f"{prefix}/{_key(option)}", _path("", option)
        value: Any
        if option.scheme_kind and option.is_list:
            value = tuple(entry.scheme for entry in read_list(form, name, option.scheme_kind))
        elif option.kind == "switch":
            value = name in form
        elif name not in form or option.kind == "file":
            continue
        elif option.scheme_kind:
            inner = read_part(form, name, option.scheme_kind)
            value = inner.scheme
            tune |= {f"{path}.{within}": values for within, values in inner.tune.items()}
        else:
            value = tuple(form[name].splitlines()) if option.is_list else form[name]
        if _text(value) != _text(option.value):
            changes[key] = list(value) if isinstance(value, tuple) else value
        if path and f"tuned:{name}" in form:
            tune[path] = form.get(f"tune:{name}", "").strip()
            require(bool(tune[path]), f"Give the values of {key} to try.", f"tune:{name}")
    return Filled(_changed(described, changes, prefix, kind), tune)


def brief(scheme: str, kind: str) -> str:
    """A scheme without packages and defaults, if WEKA reads that as the same scheme."""
    described = describe_scheme(scheme, kind=kind)
    is_same = describe_scheme(described.brief, kind=kind).scheme == described.scheme
    return described.brief if is_same else described.scheme


def read_scheme(form: Mapping[str, str], prefix: str, kind: str) -> str:
    """The scheme alone, in brief."""
    return brief(read_part(form, prefix, kind).scheme, kind)
