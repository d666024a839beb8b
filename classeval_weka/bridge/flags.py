"""Finds the flag behind each property. WEKA does not say, so each is changed to see what moves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from classeval_weka.bridge import properties
from classeval_weka.bridge.assignments import holds, with_flag_for
from classeval_weka.bridge.catalogue import entries
from classeval_weka.bridge.construction import build, default_scheme, flag_help, quietly, scheme_of
from classeval_weka.bridge.properties import Property, Value
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError

_TEXTS = {"weka.classifiers.CostMatrix": "[0 1; 2 0]", "java.text.SimpleDateFormat": "yyyy"}


def _as_given(text: str, base: str) -> Scheme:
    return Scheme.parse(text)


def _other_values(about: Property, value: Value) -> Iterator[Value]:
    if about.kind == "switch":
        yield not value
    elif about.kind == "choice":
        yield from (choice for choice in about.choices if choice != value)
    elif about.kind == "scheme" and isinstance(value, tuple):
        yield (*value, *value)
    elif about.kind == "scheme":
        yield from (one.class_name for one in entries(about.java_type)[:3])
    elif about.kind == "text":
        yield from (_TEXTS.get(about.java_type, "2"), "C 1 2 2", "yyyy")
    elif isinstance(value, int):
        yield from (value + 1, value - 1, 3)
    elif isinstance(value, float):
        yield from (value / 2, value + 1, 0.5)


def _changed(start: Scheme, about: Property) -> Iterator[tuple[Value, Scheme]]:
    """Other values that the property takes, each with the scheme as WEKA then prints it."""
    for value in _other_values(about, properties.read(build(start), about)):
        with suppress(SchemeError):
            instance = build(start)
            properties.write(instance, about, value, _as_given)
            yield value, scheme_of(instance)


def _moved_flags(start: Scheme, about: Property) -> list[str]:
    """The flags that could be the property's, the likeliest first."""
    before, moves = scheme_of(build(start)).pairs(), []
    for value, printed in _changed(start, about):
        if about.kind == "switch" and not holds(printed, about, value):
            continue
        after = printed.pairs()
        moved = [pair for pair in after + before if after.count(pair) != before.count(pair)]
        # A switch brings the options that depend on it along, as J48's -R does with -N.
        switches = [pair for pair in moved if pair[1] is None and about.kind == "switch"]
        if flags := [flag for flag, _ in switches or moved if flag]:
            moves.append(list(dict.fromkeys(flags)))
    if not moves:
        return []
    always = [flag for flag in moves[0] if all(flag in move for move in moves)]
    return always or [", ".join(dict.fromkeys(move[0] for move in moves))]


def _holding_flag(name: str, about: Property) -> list[str]:
    """The one flag under which the default scheme prints a nested one."""
    value = properties.read(build(Scheme(name)), about)
    held = next(iter(value), "") if isinstance(value, tuple) else str(value)
    parts = default_scheme(name).parts()
    flags = [flag for flag, part in parts if part.name == held.partition(" ")[0]]
    return flags if len(flags) == 1 else []


def _hidden_flags(name: str, about: Property) -> list[str]:
    """The flags of a property that is printed only beside another's setting, or never."""
    default = default_scheme(name)
    for value, _ in _changed(Scheme(name), about):
        if completed := with_flag_for(default, about, value):
            return list(completed.flags - default.flags)
    for other in properties.properties(name).values():
        if other.kind in ("switch", "choice") and other is not about:
            for _, start in _changed(Scheme(name), other):
                with suppress(SchemeError):
                    if found := _moved_flags(start, about):
                        return found
    return []


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{3,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def _file_flag(name: str, about: Property, taken: set[str]) -> tuple[str, ...]:
    """The flag of a property that names a file.

    Setting a file may open it, so this goes by the words that two descriptions share.
    """
    shared = {}
    for flag, helped in flag_help(name).items():
        if helped.names_file and flag not in taken:
            said = _words(f"{helped.synopsis} {helped.description}")
            shared[flag] = (len(said & _words(about.name)), len(said & _words(about.tip)))
    return (max(shared, key=lambda flag: shared[flag]),) if shared else ()


@cache
def property_flags(name: str) -> dict[str, tuple[str, ...]]:
    """The flags of each property of a class. A choice may have several, as IBk's -I and -F."""
    known = properties.properties(name).values()
    candidates: dict[str, list[str]] = {}
    with quietly():
        for about in (about for about in known if about.kind != "file"):
            holding = _holding_flag(name, about) if about.kind == "scheme" else []
            candidates[about.name] = (
                holding or _moved_flags(Scheme(name), about) or _hidden_flags(name, about)
            )
    certain = {flags[0] for flags in candidates.values() if len(flags) == 1}
    found = {}
    for key, flags in candidates.items():
        best = [flag for flag in flags if flag not in certain] or flags
        found[key] = tuple(best[0].split(", ")) if best else ()
    for about in (about for about in known if about.kind == "file"):
        taken = {flag for flags in found.values() for flag in flags}
        found[about.name] = _file_flag(name, about, taken)
    return found
