"""Reads and sets a scheme's properties: the fields of its dialog in WEKA's GUI."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import java_class
from classeval_weka.bridge.construction import build, scheme_of
from classeval_weka.bridge.scheme import Scheme, is_number
from classeval_weka.errors import SchemeError, listing, shorten

ValueKind = Literal["switch", "integer", "number", "text", "file", "choice", "scheme"]
Single = bool | int | float | str
Value = Single | tuple[str, ...]
Resolver = Callable[[str, str], Scheme]
"""Completes a nested scheme's text, given the class that it must extend."""

_KINDS: dict[str, ValueKind] = {
    "boolean": "switch",
    "int": "integer",
    "long": "integer",
    "float": "number",
    "double": "number",
    "java.lang.String": "text",
    "java.lang.Object": "text",
    "java.text.SimpleDateFormat": "text",
    "weka.core.Range": "text",
    "weka.classifiers.CostMatrix": "text",
    "java.io.File": "file",
    "weka.core.SelectedTag": "choice",
}
_BITS = {"int": 31, "long": 63}
_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Property:
    """One field of a dialog. A list holds several values of its kind."""

    name: str
    kind: ValueKind
    java_type: str
    is_list: bool
    getter: str
    setter: str
    tip: str
    choices: tuple[str, ...]


def _is_shown(descriptor: Any) -> bool:
    methods = (descriptor.getReadMethod(), descriptor.getWriteMethod())
    if None in methods or descriptor.isHidden() or descriptor.getName() == "options":
        return False
    marks = [mark.annotationType().getSimpleName() for m in methods for mark in m.getAnnotations()]
    return "ProgrammaticProperty" not in marks


def _kind(java_type: Any) -> ValueKind | None:
    name = str(java_type.getName())
    if name in _KINDS:
        return _KINDS[name]
    if java_type.isEnum():
        return "choice"
    return None if java_type.isPrimitive() or name.startswith("java.") else "scheme"


def _tip(instance: Any, descriptor: Any) -> str:
    name = str(descriptor.getName())
    for method in instance.getClass().getMethods():
        if method.getName().lower() == f"{name.lower()}tiptext" and not method.getParameterCount():
            return " ".join(str(method.invoke(instance)).split())
    for method in (descriptor.getReadMethod(), descriptor.getWriteMethod()):
        for mark in method.getAnnotations():
            if mark.annotationType().getSimpleName() == "OptionMetadata":
                return " ".join(str(mark.description()).split())
    return ""


def _choices(java_type: Any, value: Any) -> tuple[str, ...]:
    if java_type.isEnum():
        return tuple(str(constant) for constant in java_type.getEnumConstants())
    return tuple(str(tag.getReadable()).strip() for tag in value.getTags())


@cache
def properties(name: str) -> dict[str, Property]:
    """The properties of a class that is named in full."""
    instance, found = build(Scheme(name)), {}
    with jvm.java_errors(SchemeError, f"{Scheme(name).simple_name}: "):
        about = jvm.java("java.beans.Introspector").getBeanInfo(instance.getClass())
        for descriptor in filter(_is_shown, about.getPropertyDescriptors()):
            declared = descriptor.getPropertyType()
            java_type = declared.getComponentType() or declared
            if (kind := _kind(java_type)) is None:
                continue
            getter = descriptor.getReadMethod()
            key = str(descriptor.getName())
            found[key] = Property(
                name=key,
                kind="file" if kind == "text" and key.endswith(("File", "Path")) else kind,
                java_type=str(java_type.getName()),
                is_list=bool(declared.isArray()),
                getter=str(getter.getName()),
                setter=str(descriptor.getWriteMethod().getName()),
                tip=_tip(instance, descriptor),
                choices=_choices(java_type, getter.invoke(instance)) if kind == "choice" else (),
            )
    return found


def _plain(about: Property, value: Any) -> Single:
    if value is None:
        return ""
    if about.kind == "scheme":
        return str(scheme_of(value))
    match about.java_type:
        case "boolean":
            return bool(value)
        case "int" | "long":
            return int(value)
        case "double":
            return float(value)
        case "float":
            return float(str(np.float32(value)))
        case "weka.core.SelectedTag":
            return str(value.getSelectedTag().getReadable()).strip()
        case "weka.classifiers.CostMatrix":
            return str(value.toMatlab())
        case "weka.core.Range":
            return str(value.getRanges())
        case "java.text.SimpleDateFormat":
            return str(value.toPattern())
    return str(value)


def read(instance: Any, about: Property) -> Value:
    """A property's value, as plain data. A nested scheme is its text."""
    with jvm.java_errors(SchemeError, f"{about.name}: "):
        value = getattr(instance, about.getter)()
        if about.is_list:
            return tuple(str(_plain(about, member)) for member in value or ())
        return _plain(about, value)


def _wrong(about: Property, wanted: str, given: object) -> SchemeError:
    meaning = f" {about.name}: {about.tip}" if about.tip else ""
    return SchemeError(f"{about.name} needs {wanted}, not {shorten(str(given))!r}.{meaning}")


def _number(about: Property, text: str) -> float | int:
    if about.kind == "number":
        if not is_number(text) and text.lower().lstrip("-") not in ("inf", "infinity", "nan"):
            raise _wrong(about, "a number", text)
        return float(text)
    if not is_number(text) or not float(text).is_integer():
        raise _wrong(about, "a whole number", text)
    whole = int(text) if text.lstrip("+-").isdigit() else int(float(text))
    limit = 2 ** _BITS[about.java_type]
    if not -limit <= whole < limit:
        raise _wrong(about, f"a whole number within ±{limit - 1:,}", text)
    return whole


def _choice(instance: Any, about: Property, text: str) -> Any:
    """The Java value of the choice that a text names.

    The text may be its words in the GUI, its name on the command line, or a part that only it has.
    """
    if about.java_type == "weka.core.SelectedTag":
        tags = getattr(instance, about.getter)().getTags()
        values = [jvm.java(about.java_type)(tag.getID(), tags) for tag in tags]
        codes = [str(tag.getIDStr()) for tag in tags]
    else:
        values = list(java_class(about.java_type).getEnumConstants())
        codes = [str(constant.name()) for constant in values]
    wanted, labels = text.lower(), [label.lower() for label in about.choices]
    for matches in (
        [place for place, label in enumerate(labels) if label == wanted],
        [place for place, code in enumerate(codes) if code.lower() == wanted],
        [place for place, label in enumerate(labels) if wanted and wanted in label],
    ):
        if len(matches) == 1:
            return values[matches[0]]
    raise _wrong(about, f"one of {listing(map(repr, about.choices), 20)}", text)


def _java_value(instance: Any, about: Property, given: object, resolver: Resolver) -> Any:
    text = str(given).strip()
    if about.kind == "switch":
        if (state := (_SWITCH_WORDS | {"1": True, "0": False}).get(text.lower())) is None:
            raise _wrong(about, "true or false", given)
        return state
    if about.kind in ("integer", "number"):
        return _number(about, text)
    if about.kind == "choice":
        return _choice(instance, about, text)
    if about.kind == "scheme":
        return build(resolver(text, about.java_type))
    if about.java_type == "weka.classifiers.CostMatrix":
        return jvm.java(about.java_type).parseMatlab(text)
    if about.java_type in ("java.lang.String", "java.lang.Object"):
        return str(given)
    return jvm.java(about.java_type)(text)


def _is_same(kept: Value, wanted: Single) -> bool:
    if isinstance(kept, float) and isinstance(wanted, float):
        both_undefined = math.isnan(kept) and math.isnan(wanted)
        return both_undefined or math.isclose(kept, wanted, rel_tol=1e-6)
    return kept == wanted


def write(instance: Any, about: Property, given: object, resolver: Resolver) -> None:
    """Sets a property from plain data or from text, or says why WEKA would not take it."""
    is_several = isinstance(given, Sequence) and not isinstance(given, str)
    if given is None or (is_several and not about.is_list):
        raise _wrong(about, "one value", given)
    with jvm.java_errors(SchemeError, f"{about.name}: "):
        if about.is_list:
            members: Any = given if is_several else [given]
            maker = jvm.java("java.lang.reflect.Array")
            value = maker.newInstance(java_class(about.java_type), len(members))
            for place, member in enumerate(members):
                value[place] = _java_value(instance, about, member, resolver)
        else:
            value = _java_value(instance, about, given, resolver)
        getattr(instance, about.setter)(value)
    if about.kind in ("integer", "number") and not about.is_list:
        # Many of WEKA's setters drop a value that is out of range, without a word.
        kept = read(instance, about)
        if not _is_same(kept, value):
            raise SchemeError(
                f"{about.name}={given} is out of range; WEKA would use {kept} instead. {about.tip}"
            )


def nested(instance: Any) -> dict[str, Any]:
    """The Java objects that an object's properties hold. A list's are `classifiers.1` and so on."""
    found: dict[str, Any] = {}
    for about in properties(str(instance.getClass().getName())).values():
        if about.kind != "scheme":
            continue
        with suppress(SchemeError), jvm.java_errors(SchemeError):
            held = getattr(instance, about.getter)()
            if held is not None and about.is_list:
                found |= {f"{about.name}.{n}": member for n, member in enumerate(held, 1)}
            elif held is not None:
                found[about.name] = held
    return found
