"""Turns what a user typed into the scheme that WEKA will run, or says what is wrong with it."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import ANY_PART, CLASSIFIER, FILTER, full_name, is_a, java_class
from classeval_weka.bridge.option_ranges import range_problem
from classeval_weka.bridge.scheme import Scheme, is_number, names_class, too_deep
from classeval_weka.errors import SchemeError, listing
from classeval_weka.support import limits


@dataclass(frozen=True)
class Resolved:
    scheme: Scheme
    """With every default written out, as the Explorer prints it."""
    problem: str | None
    """An option that WEKA would refuse only while training, or would ignore."""
    as_typed: bool


def _has_options(instance: Any) -> bool:
    return isinstance(instance, jvm.java("weka.core.OptionHandler"))


@cache
def _constructor(name: str) -> Any:
    return java_class(name).getDeclaredConstructor()


def build(scheme: Scheme) -> Any:
    """A new Java object for a scheme whose class is named in full."""
    with jvm.java_errors(SchemeError, f"{scheme.simple_name}: "):
        instance = _constructor(scheme.name).newInstance()
        words = jvm.strings(scheme.options)
        # Without options, a scheme stays as the GUI makes it; setOptions has defaults of its own.
        if scheme.options and _has_options(instance):
            instance.setOptions(words)
        if left := [str(word) for word in words if word and word != "--"]:
            raise SchemeError(f"Illegal options: {' '.join(left)}")
        return instance


def scheme_of(instance: Any) -> Scheme:
    options = instance.getOptions() if _has_options(instance) else ()
    return Scheme(str(instance.getClass().getName()), tuple(str(o) for o in options if o))


@cache
def default_scheme(name: str) -> Scheme:
    return scheme_of(build(Scheme(name)))


@cache
def documented_flags(name: str) -> tuple[str, ...]:
    """The flags that a class lists as its own, in its order."""
    instance = build(Scheme(name))
    flags = []
    for option in instance.listOptions() if _has_options(instance) else ():
        synopsis = str(option.synopsis()).strip()
        if synopsis.startswith("Options specific"):
            break
        flags.append(synopsis.partition(" ")[0].lstrip("-"))
    return tuple(filter(None, dict.fromkeys([*flags, *sorted(default_scheme(name).flags)])))


def _part_kind(owner: str, flag: str, value: str) -> str | None:
    """What kind of class an option holds, or None if it holds a plain value."""
    default = default_scheme(owner).get(flag) or ""
    if not names_class(default):
        takes_filters = flag == "F" and owner.endswith("MultiFilter")
        return FILTER if takes_filters else ANY_PART if names_class(value) else None
    return next((k for k in (CLASSIFIER, FILTER) if is_a(default.split()[0], k)), ANY_PART)


def expand(scheme: Scheme, base: str, depth: int = 0) -> Scheme:
    """Writes every class name in full, nested ones too. No option is acted on."""
    if depth > limits.NESTING:
        raise too_deep()
    name = full_name(scheme.name, base)
    default = default_scheme(name)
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
    return Scheme(name).rebuilt(pairs, passed_on)


def _explained(scheme: Scheme, error: SchemeError) -> SchemeError:
    known = documented_flags(scheme.name)
    text = str(error)
    if "Illegal options" in text:
        words = text.rpartition("Illegal options:")[2].strip()
        flags = [flag for flag, _ in scheme.pairs()]
        if twice := [f for f in flags if flags.count(f) > 1 and f"-{f}" in words.split()]:
            return SchemeError(f"{scheme.simple_name}: -{twice[0]} is given more than once.")
        offered = listing((f"-{flag}" for flag in known), 40) or "none"
        return SchemeError(f"{scheme.simple_name} does not take {words}. Its options: {offered}.")
    if "NumberFormatException" in text:
        for flag, value in scheme.pairs():
            if f'"{value}"' in text:
                wanted = "a whole number" if is_number(value or "") else "a number"
                return SchemeError(f"{scheme.simple_name}: -{flag} needs {wanted}, not {value!r}.")
    return error


def _ignored_value(given: Scheme, effective: Scheme) -> str | None:
    """Many of WEKA's setters drop a value that is out of range, without a word."""
    for flag, value in given.pairs():
        kept = effective.get(flag)
        if value is None or kept is None or not is_number(value) or not is_number(kept):
            continue
        if not math.isclose(float(value), float(kept), rel_tol=1e-6):
            return f"-{flag} {value} is out of range; WEKA would use {kept} instead"
    return None


def _state(instance: Any) -> bytes:
    buffer = jvm.java("java.io.ByteArrayOutputStream")()
    jvm.java("weka.core.SerializationHelper").write(buffer, instance)
    return bytes(buffer.toByteArray())


def _examine(scheme: Scheme) -> Resolved:
    inner = [_examine(part) for _, part in scheme.parts()]
    try:
        instance = build(scheme)
    except SchemeError as error:
        raise _explained(scheme, error) from error.__cause__
    effective = scheme_of(instance)
    own = range_problem(scheme, instance) or _ignored_value(scheme, effective)
    problems = [f"{scheme.simple_name}: {own}."] if own else [p.problem for p in inner if p.problem]
    # Where getOptions forgets an option that matters, the scheme keeps the user's spelling.
    as_typed = bool(problems) or any(part.as_typed for part in inner)
    if not as_typed and scheme.flags - effective.flags:
        as_typed = _state(build(effective)) != _state(instance)
    return Resolved(scheme if as_typed else effective, next(iter(problems), None), as_typed)


def resolve(scheme: Scheme, base: str = CLASSIFIER) -> Resolved:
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
    """The same scheme without its packages, and without the options that are defaults."""
    default = default_scheme(scheme.name)
    flags = [flag for flag, _ in scheme.pairs()]
    has_switch = any(value is None and f not in default.flags for f, value in scheme.pairs())
    pairs, passed_on = [], scheme.passed_on
    for flag, value in scheme.pairs():
        usual = flags.count(flag) == 1 and (flag, value) in default.pairs()
        if value and names_class(value):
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
