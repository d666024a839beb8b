"""Holds a table of plain data to the fields of a dataclass, in words that a user can act on."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from classeval_weka.errors import UsageError, listing, shorten, suggestion
from classeval_weka.study.places import OF_THE_RUN
from classeval_weka.support.spelling import spell
from classeval_weka.support.toml_text import toml_value

_NOUNS: dict[Any, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    Mapping: "a table",
}
_ALSO_SPELLED = {
    "measure": "measures",
    "filter": "filters",
    "step": "steps",
    "parameter": "parameters",
    "analyze": "analyse",
    "radius_size": "radius_step",
    "classifier": "learners",
    "scheme": "learners",
}
"""Flags whose key is another word, mostly because the flag is repeated and the key is a list."""


class _Misfit(Exception):
    pass


def field_types(kind: type[Any]) -> dict[str, Any]:
    """The type of each field of a dataclass."""
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _choices(wanted: Any) -> tuple[Any, ...]:
    return get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)


def _noun(wanted: Any) -> str:
    nouns = []
    for choice in _choices(wanted):
        if get_origin(choice) in (tuple, Sequence):
            nouns.append(f"a list, each item {_noun(get_args(choice)[0])}")
        elif noun := _NOUNS.get(get_origin(choice) or choice):
            nouns.append(noun)
    return " or ".join(nouns)


def _fitted(value: Any, wanted: Any) -> Any:
    """The value as the type has it. One item stands for a list of one."""
    for choice in _choices(wanted):
        outer = get_origin(choice) or choice
        if outer in (tuple, Sequence):
            items = value if isinstance(value, list | tuple) else [value]
            return tuple(_fitted(item, get_args(choice)[0]) for item in items)
        accepted = int | float if outer is float else outer
        is_false_number = isinstance(value, bool) and outer is not bool
        if outer is Any or (isinstance(value, accepted) and not is_false_number):
            return value
    raise _Misfit


def _unknown(key: str, types: Mapping[str, Any], elsewhere: Mapping[str, str]) -> UsageError:
    if key in OF_THE_RUN:
        advice = f"It says how to run, so give {spell(key)} when you run the study."
    elif key in elsewhere:
        advice = f"It belongs {elsewhere[key]}."
    else:
        advice = f"{suggestion(key, types).strip()} The keys are: {listing(types, 40)}.".strip()
    return UsageError(f"There is no key {shorten(key)!r} here. {advice}", parameter=key)


def checked(
    table: Mapping[str, Any], types: Mapping[str, Any], elsewhere: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The table under its usual keys. `elsewhere` says where a misplaced key belongs."""
    found = {}
    for given, value in table.items():
        key = str(given).replace("-", "_")
        key = key if key in types else _ALSO_SPELLED.get(key, key)
        if key not in types:
            raise _unknown(str(given), types, elsewhere or {})
        if key in found:
            raise UsageError(f"`{key}` is given twice.", parameter=given)
        try:
            found[key] = _fitted(value, types[key])
        except _Misfit:
            raise UsageError(
                f"`{given}` must be {_noun(types[key])}, not {shorten(toml_value(value))}.",
                parameter=given,
            ) from None
    return found
