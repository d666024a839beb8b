"""Turns what a user typed into the scheme that WEKA will run, or says what is wrong with it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.assignments import assign, properties_called, split_assignments
from classeval_weka.bridge.classes import ANY_PART, CLASSIFIER, FILTER, full_name, is_a
from classeval_weka.bridge.construction import build as build
from classeval_weka.bridge.construction import default_scheme as default_scheme
from classeval_weka.bridge.construction import documented_flags as documented_flags
from classeval_weka.bridge.construction import drafting, flag_help, guard_in_force
from classeval_weka.bridge.construction import scheme_of as scheme_of
from classeval_weka.bridge.option_ranges import range_problem
from classeval_weka.bridge.properties import Property, properties
from classeval_weka.bridge.scheme import Scheme, is_number, names_class, too_deep
from classeval_weka.errors import SchemeError, shorten
from classeval_weka.support import limits

_MISLISTED = {("weka.classifiers.functions.SGDText", "-outputProbs"): "-output-probs"}
"""The flags that a class's help lists under another spelling than the one that it reads."""


@dataclass(frozen=True)
class Resolved:
    """A scheme that WEKA has read."""

    scheme: Scheme
    """The scheme with every default written out, as the Explorer prints it."""
    problem: str | None
    """An option that WEKA would refuse only while training, or would ignore."""
    as_typed: bool


def _part_kind(owner: str, flag: str, value: str) -> str | None:
    """What kind of class an option holds, or None if it holds a plain value."""
    if Scheme(owner).is_text(flag):
        return None
    default = default_scheme(owner).get(flag) or ""
    if not names_class(default):
        if flag == "F" and owner.endswith("MultiFilter"):
            return FILTER
        return ANY_PART if names_class(value) else None
    return next((k for k in (CLASSIFIER, FILTER) if is_a(default.split()[0], k)), ANY_PART)


def expand(scheme: Scheme, base: str, depth: int = 0) -> Scheme:
    """Writes every class name in full, nested ones too, and `name=value` words as flags.

    Without such words, no option is acted on.
    """
    if depth > limits.NESTING:
        raise too_deep()
    if guard := guard_in_force.get():
        return guard.admit(scheme, base)
    name = full_name(scheme.name, base)
    default = default_scheme(name)
    options = (_MISLISTED.get((name, word), word) for word in scheme.options)
    scheme, assigned = split_assignments(Scheme(name, tuple(options)))
    pairs, passed_on = scheme.pairs(), scheme.passed_on
    if passed_on and "W" not in scheme.flags and names_class(default.get("W") or ""):
        pairs.append(("W", default.get("W")))
    for place, (flag, value) in enumerate(pairs):
        if value and flag and (kind := _part_kind(name, flag, value)):
            part = expand(scheme.part(flag, value), kind, depth + 1)
            if flag == "W" and " " not in (default.get("W") or ""):
                pairs[place], passed_on = (flag, part.name), part.options
            else:
                pairs[place] = (flag, str(part))
    return _assigned(Scheme(name).rebuilt(pairs, passed_on), assigned, depth)


def _assigned(scheme: Scheme, values: Mapping[str, object], depth: int) -> Scheme:
    def sound_part(text: str, base: str) -> Scheme:
        return _sound(expand(Scheme.parse(text), base, depth + 1))

    return assign(_sound(scheme), values, sound_part) if values else scheme


def _held_parts(scheme: Scheme) -> list[Scheme]:
    """A class name that follows no flag is a stray word, which the scheme itself refuses."""
    return [part for flag, part in scheme.parts() if flag]


def _sound(scheme: Scheme) -> Scheme:
    """Raises here what setting properties would otherwise hide, or word less well."""
    for part in _held_parts(scheme):
        _sound(part)
    if ignored := _ignored_value(scheme, scheme_of(_build_or_explain(scheme))):
        raise SchemeError(_worded(scheme, ignored))
    return scheme


def with_properties(scheme: Scheme, values: Mapping[str, object], base: str = CLASSIFIER) -> Scheme:
    """Sets properties by the names that the GUI shows, and gives the scheme as WEKA prints it.

    A value is plain data or its text; a nested scheme is text. A property of a nested scheme has
    a path, such as `kernel.gamma`, of which the end is enough if it is unique.
    """
    if guard := guard_in_force.get():
        guard.check_properties(values)
        with drafting():
            completed = _assigned(expand(scheme, base), values, 0)
        return guard.admit(completed, base)
    return _assigned(expand(scheme, base), values, 0)


def find_property(scheme: Scheme, name: str, base: str = CLASSIFIER) -> Property | None:
    """The property that a name or path means, in the scheme or in one nested in it."""
    return next(iter(properties_called(_sound(expand(scheme, base)), name).values()), None)


def _meaning(scheme: Scheme, flag: str) -> str:
    """WEKA's description of a flag, to end a message with."""
    helped = flag_help(scheme.name).get(flag)
    return f" -{flag}: {shorten(helped.description, 240)}" if helped else ""


def _offered(name: str) -> str:
    """A line for each flag, with the first sentence of its description."""
    helped = flag_help(name)
    width = max((len(flag) for flag in documented_flags(name) if len(flag) <= 3), default=0)
    lines = []
    for flag in documented_flags(name):
        meaning = helped[flag].description.partition(". ")[0] if flag in helped else ""
        lines.append(f"\n  -{flag:<{width}}  {shorten(meaning, 72)}".rstrip())
    return "".join(lines) or " none."


def _explained(scheme: Scheme, error: SchemeError) -> SchemeError:
    text = str(error)
    if "Illegal options" in text:
        words = text.rpartition("Illegal options:")[2].strip()
        flags = [flag for flag, _ in scheme.pairs()]
        if twice := [f for f in flags if flags.count(f) > 1 and f"-{f}" in words.split()]:
            return SchemeError(f"{scheme.simple_name}: -{twice[0]} is given more than once.")
        return SchemeError(
            f"{scheme.simple_name} does not take {words}.{_hint(scheme)} "
            f"Its options:{_offered(scheme.name)}"
        )
    if missing := re.search(r"No value given for -(\S+) option", text):
        flag = missing[1]
        return SchemeError(f"{scheme.simple_name}: -{flag} needs a value.{_meaning(scheme, flag)}")
    if "NumberFormatException" in text:
        for flag, value in scheme.pairs():
            if f'"{value}"' in text:
                wanted = "a whole number" if is_number(value or "") else "a number"
                return SchemeError(
                    f"{scheme.simple_name}: -{flag} needs {wanted}, not {value!r}."
                    f"{_meaning(scheme, flag)}"
                )
    return error


def _hint(scheme: Scheme) -> str:
    """Advice on a GUI name with a dash, a flag in the wrong case, or a nested scheme's flag."""
    own = documented_flags(scheme.name)
    parts = scheme.parts() or default_scheme(scheme.name).parts()
    for flag, value in scheme.pairs():
        if not flag or flag in own:
            continue
        if flag in properties(scheme.name):
            return f" Write {flag}={value or 'true'}, without a dash."
        if alike := [known for known in own if known.lower() == flag.lower()]:
            return f" Did you mean -{alike[0]}?"
        for holder, part in parts:
            if flag in documented_flags(part.name):
                written = " ".join(filter(None, [f"-{flag}", value]))
                inner = part.simple_name
                way = f"{inner} -- {written}" if holder == "W" else f'"{inner} {written}"'
                return f" Its {inner} has that flag: write -{holder} {way}."
    return ""


def _build_or_explain(scheme: Scheme) -> Any:
    try:
        return build(scheme)
    except SchemeError as error:
        raise _explained(scheme, error) from error.__cause__


def _ignored_value(given: Scheme, effective: Scheme) -> str | None:
    """A complaint about a value that WEKA did not keep, if there is one.

    Many of WEKA's setters drop a value that is out of range, without a word.
    """
    for flag, value in given.pairs():
        kept = effective.get(flag)
        if value is None or kept is None or not is_number(value) or not is_number(kept):
            continue
        if not math.isclose(float(value), float(kept), rel_tol=1e-6):
            return f"-{flag} {value} is out of range; WEKA would use {kept} instead"
    return None


def _worded(scheme: Scheme, problem: str) -> str:
    """A problem that starts with a flag ends with that flag's description."""
    return f"{scheme.simple_name}: {problem}.{_meaning(scheme, problem.split()[0][1:])}"


def _state(instance: Any) -> bytes:
    buffer = jvm.java("java.io.ByteArrayOutputStream")()
    jvm.java("weka.core.SerializationHelper").write(buffer, instance)
    return bytes(buffer.toByteArray())


def _examine(scheme: Scheme) -> Resolved:
    inner = [_examine(part) for part in _held_parts(scheme)]
    instance = _build_or_explain(scheme)
    effective = scheme_of(instance)
    own = range_problem(scheme, instance) or _ignored_value(scheme, effective)
    problems = [_worded(scheme, own)] if own else [p.problem for p in inner if p.problem]
    # Where getOptions forgets an option that matters, the scheme keeps the user's spelling.
    as_typed = bool(problems) or any(part.as_typed for part in inner)
    if not as_typed and scheme.flags - effective.flags:
        as_typed = _state(build(effective)) != _state(instance)
    return Resolved(scheme if as_typed else effective, next(iter(problems), None), as_typed)


def resolve(scheme: Scheme, base: str = CLASSIFIER) -> Resolved:
    """Completes and checks a scheme. `base` is the class that it must extend."""
    return _examine(expand(scheme, base))


def _is_implied(scheme: Scheme, flag: str) -> bool:
    """Whether the option is a default that shows only under a switch, as J48's -N does under -R."""
    if not is_number(scheme.get(flag) or ""):
        return False
    try:
        return scheme_of(build(scheme.without(flag))) == scheme
    except SchemeError:
        return False


def brief(scheme: Scheme, base: str = CLASSIFIER) -> Scheme:
    """A scheme without its packages, and without the options that are defaults."""
    default = default_scheme(scheme.name)
    flags = [flag for flag, _ in scheme.pairs()]
    has_switch = any(value is None and f not in default.flags for f, value in scheme.pairs())
    pairs, passed_on = [], scheme.passed_on
    for flag, value in scheme.pairs():
        usual = flags.count(flag) == 1 and (flag, value) in default.pairs()
        if value and names_class(value) and not scheme.is_text(flag):
            part = brief(scheme.part(flag, value), _part_kind(scheme.name, flag, value) or base)
            if flag == "W" and " " not in value:
                usual, value, passed_on = usual and not part.options, part.name, part.options
            else:
                value = str(part)
        if not usual and not (has_switch and _is_implied(scheme, flag)):
            pairs.append((flag, value))
    if pairs:
        # A switch that is on by default, as BayesNet's -D, goes off once any option is given.
        pairs[:0] = [pair for pair in scheme.pairs() if pair[1] is None and pair not in pairs]
    return Scheme(_shortest_name(scheme.name, base)).rebuilt(pairs, passed_on)


@cache
def _shortest_name(name: str, base: str) -> str:
    parts = name.split(".")
    for start in range(len(parts) - 1, 0, -1):
        try:
            if full_name(".".join(parts[start:]), base) == name:
                return ".".join(parts[start:])
        except SchemeError:
            continue
    return name
