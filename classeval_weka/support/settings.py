"""A setting is declared once, as a field of a dataclass, and pydantic checks its values.

Its flag, its key in a study file, its Python keyword, its control in the workbench and its help all
come from that one declaration:

    depth: int | None = setting("Fold a tree below so many tests.", metavar="N", ge=1)
"""

from __future__ import annotations

import dataclasses
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from operator import or_
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from typing import get_type_hints as type_hints

from pydantic import Field, InstanceOf, TypeAdapter, ValidationError

from classeval_weka.errors import UsageError, listing, shorten, suggestion
from classeval_weka.support.foreign_text import text_of
from classeval_weka.support.spelling import spell

Kind = Literal["switch", "integer", "number", "text", "list", "table"]
_KINDS: dict[Any, Kind] = {
    str: "text",
    float: "number",
    int: "integer",
    bool: "switch",
    tuple: "list",
    Sequence: "list",
    Mapping: "table",
}
"""A setting that may be of several types is typed in as the first of them that stands here."""
_NOUNS = {
    "switch": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "text": "text in quotes",
    "table": "a table",
}
_PATHS = ("FILE", "FOLDER", "GRID", "MATRIX")
"""How the help calls the values that may be paths."""
_BOUNDS = {"ge": "from", "gt": "above", "le": "to", "lt": "and below"}


def _members(shape: Any) -> tuple[Any, ...]:
    members = get_args(shape) if get_origin(shape) in (Union, UnionType) else (shape,)
    return tuple(member for member in members if member is not NoneType)


def _noun(shape: Any) -> str:
    nouns = []
    for member in _members(shape):
        kind = _KINDS.get(get_origin(member) or member)
        if kind == "list":
            nouns.append(f"a list, each item {_noun(get_args(member)[0])}")
        elif kind:
            nouns.append(_NOUNS[kind])
    return " or ".join(nouns)


def _for_pydantic(shape: Any) -> Any:
    """The type with our own classes as they are: pydantic would look inside a dataclass."""

    def member(kind: Any) -> Any:
        outer = get_origin(kind) or kind
        if outer in (tuple, Sequence):
            return Sequence[_for_pydantic(get_args(kind)[0])]  # type: ignore[misc]
        is_plain = kind in (str, int, float, bool, Any)
        return kind if is_plain else Annotated[outer, InstanceOf()]  # type: ignore[type-arg]

    return reduce(or_, map(member, _members(shape)))


def _plain(value: Any) -> Any:
    """NumPy's numbers and paths as Python's own numbers and text."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if getattr(value, "ndim", None) == 0 else value


@dataclass(frozen=True, kw_only=True)
class Setting:
    """All that is known of one setting. `setting` declares one, and `settings_of` finds it."""

    help: str = ""
    name: str = ""
    """The field's name, which is the Python keyword."""
    shape: Any = None
    """The type of its values in flags and files. By default, the field's annotation."""
    default: Any = None
    label: str = ""
    """What a form calls it. By default, its name in words."""
    usual: str = ""
    """What holds if it is left out, in words, where the default does not say it."""
    hint: str = ""
    """What a form says of it, where the help is true only of flags and files."""
    flags: tuple[str, ...] = ()
    """The setting's flags, if not the one that its name gives."""
    metavar: str | None = None
    key: str = ""
    """The setting's key in a study file. By default, its name."""
    group: str = ""
    """The heading under which the help lists it."""
    choices: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The only values that it takes, each with its title."""
    bounds: Mapping[str, float] = dataclasses.field(default_factory=dict)
    """pydantic's ge, gt, le and lt."""
    separator: str = ""
    """What stands between the items of a list that is typed as one word."""
    from_words: Callable[[Sequence[str]], Any] | None = None
    """How the words of a repeated flag become a table, if the setting is one."""
    writes: str | None = None
    """What the file holds, such as "CSV" or "" for anything, if the setting names one to write."""
    in_form: Literal["shown", "further", "no"] = "further"
    """Whether the workbench has a control for it, in sight or among the further options."""

    @cached_property
    def kind(self) -> Kind:
        """How a value is typed in."""
        outers = [get_origin(member) or member for member in _members(self.shape)]
        return next((kind for outer, kind in _KINDS.items() if outer in outers), "text")

    @property
    def flag(self) -> str:
        """The flag that messages and repeated commands use."""
        return self.flags[0].partition("/")[0]

    @property
    def names_a_file(self) -> bool:
        """Whether the value may be a path, which a web page must never be free to give."""
        return self.writes is not None or (self.metavar or "").startswith(_PATHS)

    @property
    def keys(self) -> list[str]:
        """The setting's key, and then its long flags as keys, which a study file may use too."""
        long = [flag.partition("/")[0][2:] for flag in self.flags if flag.startswith("--")]
        return [self.key, *(flag.replace("-", "_") for flag in long)]

    @property
    def default_text(self) -> str:
        """What holds if it is left out, for the help and for an empty control; often nothing."""
        is_stated = self.kind != "switch" and isinstance(self.default, str | int | float)
        return self.usual or (str(self.default) if is_stated else "")

    @property
    def full_help(self) -> str:
        """The help, with the choices and the default."""
        words = [each if each[:1].isalnum() else f'"{each}"' for each in self.choices]
        choices = f" One of {listing(words, 20)}." if words else ""
        default = f" Default: {self.default_text}." if self.default_text else ""
        return self.help + choices + default

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        bounds: dict[str, Any] = dict(self.bounds)
        bounded: Any = Annotated[_for_pydantic(self.shape), Field(**bounds)]
        return TypeAdapter(bounded)

    def _normalised(self, value: Any) -> Any:
        """One item stands for a list of one."""
        if self.kind != "list":
            return _plain(value)
        if self.separator and isinstance(value, str):
            return tuple(value.split(self.separator))
        is_several = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
        return tuple(map(_plain, value if is_several else [value]))

    def _refusal(self, expected: str, value: Any, more: str = "") -> UsageError:
        complaint = f"must be {expected}, not {shorten(text_of(value))}.{more}"
        return UsageError(f"{spell(self.name)} {complaint}", parameter=self.name)

    def checked(self, given: Any) -> Any:
        """The value as the field holds it, or a UsageError that says what it must be."""
        if given is None:
            return self.default
        value = self._normalised(given)
        try:
            self._adapter.validate_python(value, strict=True)
        except ValidationError:
            bounds = [f" {_BOUNDS[name]} {end:,.12g}" for name, end in self.bounds.items()]
            joint = " and up" if self.bounds.keys() == {"gt", "le"} else ""
            raise self._refusal(_noun(self.shape) + joint.join(bounds), given) from None
        for item in (value if self.kind == "list" else [value]) if self.choices else ():
            if item not in self.choices:
                hint = suggestion(item, self.choices)
                raise self._refusal(f"one of {listing(self.choices, 20)}", item, hint)
        return value


def _field(declared: Setting) -> Any:
    if isinstance(declared.default, dict):
        return dataclasses.field(default_factory=dict, hash=False, metadata={Setting: declared})
    return dataclasses.field(default=declared.default, metadata={Setting: declared})


def setting(help: str, default: Any = None, **about: Any) -> Any:
    """Declares a dataclass's field as a setting. `about` are fields of `Setting`, and bounds.

    `choices` may be a list. An empty `default` of {} is made anew for each instance.
    """
    bounds = {name: about.pop(name) for name in _BOUNDS if name in about}
    choices: Iterable[str] = about.pop("choices", {})
    titled = dict(choices) if isinstance(choices, Mapping) else {each: each for each in choices}
    return _field(Setting(help=help, default=default, bounds=bounds, choices=titled, **about))


def _annotation(kind: type, name: str) -> Any:
    """One field's type. Those of the others may name classes that are imported only for mypy."""
    owner = next(base for base in kind.__mro__ if name in vars(base).get("__annotations__", {}))
    alone = SimpleNamespace(__annotations__={name: owner.__annotations__[name]})
    return type_hints(alone, vars(sys.modules[owner.__module__]))[name]


def named(declared: Setting, name: str, shape: Any) -> Setting:
    """The setting under this name, with whatever it leaves to its name and type filled in."""
    return replace(
        declared,
        name=name,
        shape=shape,
        key=declared.key or name,
        label=declared.label or name.replace("_", " ").capitalize(),
        flags=declared.flags or ("--" + name.replace("_", "-"),),
    )


@cache
def _settings_of(kind: Any) -> dict[str, Setting]:
    found = {}
    for field in dataclasses.fields(kind):
        if declared := field.metadata.get(Setting):
            shape = declared.shape or _annotation(kind, field.name)
            found[field.name] = named(declared, field.name, shape)
    return found


def settings_of(kind: type) -> Mapping[str, Setting]:
    """The settings that a dataclass declares, by name, in their order."""
    return _settings_of(kind)


def same_as(owner: type, name: str, **changes: Any) -> Any:
    """Declares a field as the setting that another class has under this name."""
    return _field(replace(settings_of(owner)[name], **changes))


def _is_default(value: Any, declared: Setting) -> bool:
    return type(value) is type(declared.default) and value == declared.default


def made(values: object) -> dict[str, Any]:
    """The settings of a dataclass's instance that are not at their defaults."""
    return {
        name: getattr(values, name)
        for name, declared in settings_of(type(values)).items()
        if not _is_default(getattr(values, name), declared)
    }


class Settings:
    """The base of a frozen dataclass that checks its settings when it is made."""

    def __post_init__(self) -> None:
        declared = settings_of(type(self))
        for name, value in made(self).items():
            object.__setattr__(self, name, declared[name].checked(value))
