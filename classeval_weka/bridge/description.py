"""All that WEKA says about one scheme, as plain data."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from classeval_weka.bridge import catalogue, jvm, properties, resolution
from classeval_weka.bridge.catalogue import SchemeEntry
from classeval_weka.bridge.construction import build, default_scheme, flag_help, quietly
from classeval_weka.bridge.flags import property_flags
from classeval_weka.bridge.properties import Property, Value, ValueKind
from classeval_weka.bridge.references import Reference, references_of
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import SchemeError
from classeval_weka.migrations.released_modules import released

_GENERAL = ("batchSize", "debug", "doNotCheckCapabilities", "numDecimalPlaces")
_GENERAL_FLAGS = ("batch-size", "output-debug-info", "do-not-check-capabilities",
                  "num-decimal-places")  # fmt: skip


@dataclass(frozen=True)
class SchemeOption:
    """One setting of a scheme. A few have a flag but no property in the GUI."""

    flag: str
    """The option's flag, with its dash.

    A choice that has a switch for each value lists them: "-I, -F".
    """
    property: str | None
    kind: ValueKind
    """The kind of value: switch, integer, number, text, file, choice or scheme."""
    default: Value
    value: Value
    """The option's value in the scheme as it was given. A nested scheme is its text."""
    description: str
    flag_description: str
    """WEKA's help for the flag, which may speak of the opposite: J48's -S turns raising off."""
    choices: tuple[str, ...] = ()
    scheme_kind: str | None = None
    """The `kind` under which `schemes` lists the candidates, if the value is a nested scheme."""
    is_list: bool = False
    """The value is a tuple of any length, as Vote's classifiers are."""
    is_general: bool = False
    """Whether nearly every scheme has the option, which then does not change what is learned."""


@dataclass(frozen=True)
class Capabilities:
    """The data that a scheme takes, in WEKA's words."""

    attributes: tuple[str, ...]
    classes: tuple[str, ...]
    fewest_rows: int


@dataclass(frozen=True)
class Description:
    """What WEKA says of a scheme: its options, the data that it takes and its references."""

    entry: SchemeEntry
    scheme: str
    """The scheme with every option, as the Explorer prints it."""
    brief: str
    """The scheme without packages and defaults."""
    options: tuple[SchemeOption, ...]
    capabilities: Capabilities | None
    references: tuple[Reference, ...]
    problem: str | None
    """Why WEKA would refuse or ignore an option as it was given."""
    data: str | None = None
    """The name of the data that `entry.objection` speaks of."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `schemes NAME --json` prints it."""
        return {
            **self.entry.to_dict(),
            "schemes": [self.entry.to_dict()],
            "description": self.entry.description,
            "scheme": self.scheme,
            "options": [asdict(option) for option in self.options],
            "capabilities": self.capabilities and asdict(self.capabilities),
            "references": [asdict(reference) for reference in self.references],
            "problem": self.problem,
            "data": self.data,
            "weka_version": jvm.weka_version(),
        }


def _property_option(
    scheme: Scheme, about: Property, flags: tuple[str, ...], default: Value, value: Value
) -> SchemeOption:
    helps = flag_help(scheme.name)
    flag_description = " ".join(helps[flag].description for flag in flags if flag in helps)
    return SchemeOption(
        flag=", ".join(f"-{flag}" for flag in flags),
        property=about.name,
        kind=about.kind,
        default=default,
        value=value,
        description=about.tip or flag_description,
        flag_description=flag_description,
        choices=about.choices,
        scheme_kind=catalogue.kind_name(about.java_type) if about.kind == "scheme" else None,
        is_list=about.is_list,
        is_general=about.name in _GENERAL,
    )


def _flag_option(scheme: Scheme, flag: str) -> SchemeOption:
    helped = flag_help(scheme.name)[flag]

    def value_in(source: Scheme) -> Value:
        return (source.get(flag) or "") if helped.takes_value else flag in source.flags

    kind: ValueKind = "text" if helped.takes_value else "switch"
    return SchemeOption(
        flag=f"-{flag}",
        property=None,
        kind="file" if helped.names_file else kind,
        default=value_in(default_scheme(scheme.name)),
        value=value_in(scheme),
        description=helped.description,
        flag_description=helped.description,
        is_general=flag in _GENERAL_FLAGS,
    )


def _options(scheme: Scheme) -> tuple[SchemeOption, ...]:
    """A scheme's options, in the order of WEKA's help.

    A property that no flag can hold is left out.
    """
    default, current = build(Scheme(scheme.name)), build(scheme)
    flags_of = property_flags(scheme.name)
    by_flag = []
    for about in properties.properties(scheme.name).values():
        if flags := flags_of[about.name]:
            values = (properties.read(default, about), properties.read(current, about))
            by_flag.append((flags[0], _property_option(scheme, about, flags, *values)))
    taken = {flag for flags in flags_of.values() for flag in flags}
    order = list(flag_help(scheme.name))
    by_flag += [(flag, _flag_option(scheme, flag)) for flag in order if flag not in taken]
    place = {flag: number for number, flag in enumerate(order)}
    by_flag.sort(key=lambda pair: (pair[1].is_general, place.get(pair[0], len(order))))
    return tuple(option for _, option in by_flag)


def _capabilities(scheme: Scheme) -> Capabilities | None:
    instance = build(scheme)
    if not isinstance(instance, jvm.java("weka.core.CapabilitiesHandler")):
        return None
    able = instance.getCapabilities()
    handled = [one for one in jvm.java("weka.core.Capabilities$Capability").values()
               if able.handles(one)]  # fmt: skip
    return Capabilities(
        tuple(str(one).lower() for one in handled if one.isAttributeCapability()),
        tuple(str(one).lower() for one in handled if one.isClassCapability()),
        int(able.getMinimumNumberInstances()),
    )


def describe(scheme: Scheme, kind: str, data: Dataset | None = None) -> Description:
    """Describes a scheme of a known kind, with its options as they were given."""
    base = catalogue.base_class(kind)
    with quietly(), jvm.java_errors(SchemeError, f"{scheme.simple_name}: "):
        resolved = resolution.resolve(scheme, base)
        full = resolved.scheme
        entry = catalogue.entry(full.name, catalogue.kind_name(base))
        if data is not None:
            entry = replace(entry, objection=catalogue.objections([full], data)[0])
        return Description(
            entry=entry,
            scheme=str(full),
            brief=str(resolution.brief(full, base)),
            options=_options(full),
            capabilities=_capabilities(full),
            references=tuple(references_of([full])),
            problem=resolved.problem,
            data=None if data is None else data.name,
        )


# Released pickles look here for a class that has moved.
__getattr__ = partial(released, __name__)
