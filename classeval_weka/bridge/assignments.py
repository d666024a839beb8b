"""Options under the names that the GUI shows: `J48 minNumObj=5`, `SMO kernel.exponent=2`."""

import re
from collections.abc import Mapping
from typing import Any

from classeval_weka.bridge import properties
from classeval_weka.bridge.construction import build, default_scheme, flag_help, quietly, scheme_of
from classeval_weka.bridge.properties import Property, Resolver, Value
from classeval_weka.bridge.scheme import Scheme, is_flag
from classeval_weka.errors import SchemeError, listing, shorten, suggestion
from classeval_weka.support.events import note

_ASSIGNMENT = re.compile(r"([A-Za-z]\w*(?:\.\w+)*)=(.*)", re.DOTALL | re.ASCII)


def _is_value_of(name: str, word: str) -> bool:
    """Whether what follows this word belongs to it, as an expression belongs to `-E`."""
    if not is_flag(word):
        return False
    helped = flag_help(name).get(word[1:])
    return default_scheme(name).get(word[1:]) is not None or helped is None or helped.takes_value


def split_assignments(scheme: Scheme) -> tuple[Scheme, dict[str, str]]:
    """A scheme's flags, and apart from them its own `name=value` words. Acts on no option."""
    end = scheme.options.index("--") if "--" in scheme.options else len(scheme.options)
    kept, assigned = [], {}
    for before, word in zip(("", *scheme.options), scheme.options[:end], strict=False):
        found = _ASSIGNMENT.fullmatch(word)
        if not found or _is_value_of(scheme.name, before):
            kept.append(word)
        elif found[1] in assigned:
            raise SchemeError(f"{scheme.simple_name}: {found[1]} is given more than once.")
        else:
            assigned[found[1]] = found[2]
    return Scheme(scheme.name, (*kept, *scheme.options[end:])), assigned


def _all_properties(instance: Any, prefix: str = "") -> dict[str, tuple[Any, Property]]:
    """Each property of an object and of those inside it, by path, with the object that has it."""
    own = properties.properties(str(instance.getClass().getName()))
    found = {prefix + name: (instance, about) for name, about in own.items()}
    for name, part in properties.nested(instance).items():
        found |= _all_properties(part, f"{prefix}{name}.")
    return found


def _paths_to(name: str, paths: list[str]) -> list[str]:
    """A whole path wins over the end of one. Capitals do not matter."""
    whole = [path for path in paths if path.lower() == name.lower()]
    if whole:
        return [name] if name in whole else whole
    return [path for path in paths if path.lower().endswith(f".{name.lower()}")]


def properties_called(scheme: Scheme, name: str) -> dict[str, Property]:
    """The properties that a name could mean, by path. The scheme's classes are named in full."""
    known = _all_properties(build(scheme))
    return {path: known[path][1] for path in _paths_to(name, list(known))}


def _not_found(name: str, matches: list[str], paths: list[str]) -> SchemeError:
    if matches:
        return SchemeError(f"{name} could be {' or '.join(matches)}; give its path.")
    hint = suggestion(name.rpartition(".")[2], {path.rpartition(".")[2] for path in paths})
    own = listing((path for path in paths if "." not in path), 40) or "none"
    return SchemeError(f"there is no property {shorten(name)}.{hint} Its properties: {own}.")


def _apply(instance: Any, values: Mapping[str, object], resolver: Resolver) -> list[str]:
    """Sets each value, a nested scheme before what is inside it. Gives the paths that changed."""
    pending, changed = dict(values), []
    while pending:
        known = _all_properties(instance)
        matches = {name: _paths_to(name, list(known)) for name in pending}
        ready = {name: found[0] for name, found in matches.items() if len(found) == 1}
        if not ready:
            name = next(iter(pending))
            raise _not_found(name, matches[name], list(known))
        parts = [name for name, path in ready.items() if known[path][1].kind == "scheme"]
        outermost = sorted(parts, key=lambda name: ready[name].count("."))[:1]
        # Comparing first lets a form send back all its fields, though some setters touch others.
        before = {name: properties.read(*known[path]) for name, path in ready.items()}
        for name in outermost or ready:
            value, (owner, about) = pending.pop(name), known[ready[name]]
            if value != before[name] or isinstance(value, bool) != (about.kind == "switch"):
                properties.write(owner, about, value, resolver)
                if properties.read(owner, about) != before[name]:
                    changed.append(ready[name])
    return changed


def holds(scheme: Scheme, about: Property, wanted: Value) -> bool:
    """Whether the scheme's text gives the property that value."""
    try:
        with quietly():
            return repr(properties.read(build(scheme), about)) == repr(wanted)
    except SchemeError:
        return False


def with_flag_for(scheme: Scheme, about: Property, wanted: Value) -> Scheme | None:
    """The scheme with a flag that WEKA reads but forgets to print, found by trying each."""
    for flag, helped in flag_help(scheme.name).items():
        if flag in scheme.flags or helped.names_file:
            continue
        if helped.takes_value != (about.kind == "switch"):
            tried = scheme.with_option(flag, str(wanted) if helped.takes_value else True)
            if holds(tried, about, wanted):
                return tried
    return None


def _printed(instance: Any, changed: list[str]) -> Scheme:
    """The scheme as WEKA prints it, with any changed property that it leaves out put back."""
    printed = scheme_of(instance)
    for name, part in properties.nested(instance).items():
        inside = [path.removeprefix(f"{name}.") for path in changed if path.startswith(f"{name}.")]
        whole = _printed(part, inside) if inside else None
        flags = [flag for flag, held in printed.parts() if held == scheme_of(part)]
        if whole and flags and printed.part(flags[0]) == scheme_of(part) != whole:
            printed = printed.with_part(flags[0], whole)
    for about in properties.properties(printed.name).values():
        if about.name not in changed or about.kind in ("scheme", "file"):
            continue
        wanted = properties.read(instance, about)
        if holds(printed, about, wanted):
            continue
        if completed := with_flag_for(printed, about, wanted):
            printed = completed
        else:
            note(
                f"{printed.simple_name}: beside these settings WEKA has no option that holds "
                f"{about.name}, so it is left out."
            )
    return printed


def assign(scheme: Scheme, values: Mapping[str, object], resolver: Resolver) -> Scheme:
    """Sets properties as the GUI's dialog does, and gives the scheme as WEKA then prints it."""
    instance = build(scheme)
    unprinted = scheme.flags - scheme_of(instance).flags
    try:
        with quietly():
            printed = _printed(instance, _apply(instance, values, resolver))
    except SchemeError as error:
        raise SchemeError(f"{scheme.simple_name}: {error}".rstrip()) from error.__cause__
    kept = [pair for pair in scheme.pairs() if pair[0] in unprinted - printed.flags]
    return printed.rebuilt([*printed.pairs(), *kept]) if kept else printed
