"""Sets and lists a scheme's options by path: K.G is the option -G of the scheme in -K."""

from collections.abc import Mapping
from typing import Any

from classeval_weka.bridge.classes import CLASSIFIER
from classeval_weka.bridge.schemes import default_scheme, documented_flags, expand
from classeval_weka.errors import SchemeError, listing
from classeval_weka.scheme import Scheme, is_number, names_class


def _parts(scheme: Scheme) -> dict[str, Scheme]:
    return dict(default_scheme(scheme.name).parts()) | dict(scheme.parts())


def _paths_to(scheme: Scheme, flag: str) -> list[list[str]]:
    if flag in documented_flags(scheme.name):
        return [[flag]]
    return [[key, *path] for key, part in _parts(scheme).items() for path in _paths_to(part, flag)]


def _set(scheme: Scheme, path: list[str], value: str | bool) -> Scheme:
    if len(path) == 1:
        if isinstance(value, str) and path[0] == "W" and "W" in _parts(scheme):
            return scheme.rebuilt(scheme.pairs(), ()).with_option("W", value)
        return scheme.with_option(path[0], value)
    parts = _parts(scheme)
    if path[0] not in parts:
        nested = listing(f"-{flag}" for flag in parts) or "none"
        raise SchemeError(f"{scheme.simple_name} has no scheme in -{path[0]}. It has: {nested}.")
    return scheme.with_part(path[0], _set(parts[path[0]], path[1:], value))


def with_parameters(base: Scheme, parameters: Mapping[str, Any]) -> Scheme:
    """An option that only one nested scheme has may be named without its path."""
    scheme = expand(base, CLASSIFIER)
    own = documented_flags(scheme.name)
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
    for flag, value in scheme.pairs():
        if value and names_class(value):
            found |= flatten(scheme.part(flag, value), f"{prefix}{flag}.")
        else:
            found[prefix + flag] = (
                True if value is None else float(value) if is_number(value) else value
            )
    return found
