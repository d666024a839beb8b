"""Sets and lists a scheme's options by path: K.G is the option -G of the scheme in -K.

The names that the GUI shows work as well: `kernel.gamma`, or just `gamma`.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from classeval_weka.bridge.classes import ANY_PART, CLASSIFIER
from classeval_weka.bridge.construction import (
    default_scheme,
    documented_flags,
    drafting,
    guard_in_force,
)
from classeval_weka.bridge.resolution import brief, expand, find_property, resolve, with_properties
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


def _is_flag_path(scheme: Scheme, name: str) -> bool:
    head, dot, _ = name.partition(".")
    is_own = head in documented_flags(scheme.name) or head in _keys(scheme)
    return is_own or (not dot and bool(_paths_to(scheme, name)))


def _is_property(scheme: Scheme, name: str) -> bool:
    """A name that is neither counts as what it looks like, so that the error lists its kind."""
    if _is_flag_path(scheme, name):
        return False
    looks_like_flag = len(name.partition(".")[0].rstrip("0123456789")) == 1 or "-" in name
    return not looks_like_flag or find_property(scheme, name, ANY_PART) is not None


def has_parameter(scheme: Scheme, name: str) -> bool:
    """Whether a flag, a property or a path of them means something in an expanded scheme."""
    return _is_flag_path(scheme, name) or find_property(scheme, name, ANY_PART) is not None


def _set(scheme: Scheme, path: list[str], value: str | bool) -> Scheme:
    if _is_property(scheme, ".".join(path)):
        return with_properties(scheme, {".".join(path): value}, ANY_PART)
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


def _with_flag(scheme: Scheme, name: str, value: object, base: str) -> Scheme:
    path = name.split(".")
    if len(path) == 1 and (found := _paths_to(scheme, name)):
        if len(found) > 1:
            choices = " or ".join(".".join(path) for path in found)
            raise SchemeError(f"The parameter {name} could be {choices}; give its path.")
        path = found[0]
    scheme = _set(scheme, path, value if isinstance(value, bool) else str(value))
    return expand(scheme, base) if isinstance(value, str) else scheme


def with_parameters(
    scheme: Scheme, parameters: Mapping[str, Any], base: str = CLASSIFIER
) -> Scheme:
    """Sets flags and properties. One that only one nested scheme has needs no path."""
    with drafting():
        completed = _with_each(expand(scheme, base), parameters, base)
    guard = guard_in_force.get()
    return guard.admit(completed, base) if guard else completed


def _with_each(scheme: Scheme, parameters: Mapping[str, Any], base: str) -> Scheme:
    own = {*documented_flags(scheme.name), *_keys(scheme)}
    properties = {}
    # A part is replaced before anything inside it is set, and text is what can name a part.
    for name in sorted(
        parameters, key=lambda n: (n not in own, n.count("."), not isinstance(parameters[n], str))
    ):
        value = parameters[name]
        if not _is_property(scheme, name):
            scheme = _with_flag(scheme, name, value, base)
        elif (about := find_property(scheme, name, base)) and about.kind == "scheme":
            scheme = with_properties(scheme, {name: value}, base)
        else:
            properties[name] = value
    # Together, since one of them may switch another on.
    return with_properties(scheme, properties, base) if properties else scheme


def with_others_kept(scheme: Scheme, parameters: Mapping[str, Any], base: str) -> Scheme:
    """Sets parameters in a scheme whose defaults are written out.

    The defaults go if a switch rules one out, as J48's -U does its -C.
    """
    with suppress(SchemeError):
        changed = resolve(with_parameters(scheme, parameters, base), base)
        if not changed.problem:
            return changed.scheme
    return with_parameters(brief(scheme, base), parameters, base)


def _plain(value: str | None) -> Any:
    if value is None:
        return True
    if not is_number(value):
        return value
    return int(value) if value.lstrip("+-").isdigit() else float(value)


def flatten(scheme: Scheme, prefix: str = "") -> dict[str, Any]:
    """Each option by its path. A nested scheme's own entry is the simple name of its class."""
    found: dict[str, Any] = {}
    for key, (flag, value) in zip(_keys(scheme), scheme.pairs(), strict=True):
        if value and names_class(value):
            part = scheme.part(flag, value)
            found[prefix + key] = part.simple_name
            found |= flatten(part, f"{prefix}{key}.")
        else:
            found[prefix + key] = _plain(value)
    return found
