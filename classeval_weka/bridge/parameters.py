"""Sets and lists a scheme's options by path: K.G is the option -G of the scheme in -K."""

from collections.abc import Mapping
from typing import Any

from classeval_weka.bridge.classes import CLASSIFIER
from classeval_weka.bridge.resolution import default_scheme, documented_flags, expand
from classeval_weka.bridge.scheme import Scheme, is_number, names_class
from classeval_weka.errors import SchemeError, listing


def _keys(scheme: Scheme) -> list[str]:
    """A name for each option. A flag that recurs, as Vote's -B does, becomes B1, B2 and so on."""
    flags = [flag for flag, _ in scheme.pairs()]
    return [
        f"{flag}{flags[: place + 1].count(flag)}" if flags.count(flag) > 1 else flag
        for place, flag in enumerate(flags)
    ]


def _parts(scheme: Scheme) -> dict[str, Scheme]:
    defaults = {f: p for f, p in default_scheme(scheme.name).parts() if f not in scheme.flags}
    named = zip(_keys(scheme), scheme.pairs(), strict=True)
    return defaults | {key: scheme.part(f, v) for key, (f, v) in named if names_class(v or "")}


def _with_member(scheme: Scheme, key: str, value: str) -> Scheme:
    named = zip(_keys(scheme), scheme.pairs(), strict=True)
    return scheme.rebuilt([(f, value if k == key else v) for k, (f, v) in named])


def _paths_to(scheme: Scheme, flag: str) -> list[list[str]]:
    if flag in documented_flags(scheme.name):
        return [[flag]]
    return [[key, *path] for key, part in _parts(scheme).items() for path in _paths_to(part, flag)]


def _set(scheme: Scheme, path: list[str], value: str | bool) -> Scheme:
    keys = _keys(scheme)
    is_member = path[0] in keys and path[0] not in scheme.flags
    if path[0] in scheme.flags and path[0] not in keys:
        members = listing(
            ".".join([k, *path[1:]]) for k in keys if k.rstrip("0123456789") == path[0]
        )
        raise SchemeError(f"{scheme.simple_name} has several -{path[0]}; choose among {members}.")
    if len(path) == 1:
        if is_member:
            return _with_member(scheme, path[0], str(value))
        if isinstance(value, str) and path[0] == "W" and "W" in _parts(scheme):
            return scheme.rebuilt(scheme.pairs(), ()).with_option("W", value)
        return scheme.with_option(path[0], value)
    parts = _parts(scheme)
    if path[0] not in parts:
        nested = listing(f"-{flag}" for flag in parts) or "none"
        raise SchemeError(f"{scheme.simple_name} has no scheme in -{path[0]}. It has: {nested}.")
    part = _set(parts[path[0]], path[1:], value)
    return (
        _with_member(scheme, path[0], str(part)) if is_member else scheme.with_part(path[0], part)
    )


def with_parameters(base: Scheme, parameters: Mapping[str, Any]) -> Scheme:
    """An option that only one nested scheme has may be named without its path."""
    scheme = expand(base, CLASSIFIER)
    own = {*documented_flags(scheme.name), *_keys(scheme)}
    for name in sorted(parameters, key=lambda name: (name not in own, name.count("."))):
        path, value = name.split("."), parameters[name]
        if len(path) == 1 and len(found := _paths_to(scheme, name)) > 0:
            if len(found) > 1:
                choices = " or ".join(".".join(path) for path in found)
                raise SchemeError(f"The parameter {name} could be {choices}; give its path.")
            path = found[0]
        scheme = _set(scheme, path, value if isinstance(value, bool) else str(value))
        if isinstance(value, str):
            scheme = expand(scheme, CLASSIFIER)
    return scheme


def flatten(scheme: Scheme, prefix: str = "") -> dict[str, Any]:
    found: dict[str, Any] = {prefix.rstrip(".") or "scheme": scheme.simple_name}
    for key, (flag, value) in zip(_keys(scheme), scheme.pairs(), strict=True):
        if value and names_class(value):
            found |= flatten(scheme.part(flag, value), f"{prefix}{key}.")
        else:
            found[prefix + key] = (
                True if value is None else float(value) if is_number(value) else value
            )
    return found
