"""The publications that WEKA cites for a scheme."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from classeval_weka.bridge import jvm, properties
from classeval_weka.bridge.construction import build
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError


@dataclass(frozen=True)
class Reference:
    """A publication, as a sentence and as a BibTeX entry with the given key."""

    scheme: str
    """The name of the scheme that cites it, such as J48."""
    key: str
    text: str
    bibtex: str


def _in_use(instance: Any) -> Iterator[Any]:
    yield instance
    for name, part in properties.nested(instance).items():
        # SMO always holds a calibrator, and uses it only when asked to.
        calibrates = getattr(instance, "getBuildCalibrationModels", None)
        if name != "calibrator" or calibrates is None or calibrates():
            yield from _in_use(part)


def _for_latex(line: str) -> str:
    """WEKA leaves "Wiley & Sons" as it is, at which LaTeX stops."""
    is_address = re.match(r"\s*(URL|HTTP|PS|PDF|doi) =", line, re.IGNORECASE)
    return line if is_address else re.sub(r"(?<!\\)([&%#_])", r"\\\1", line)


def _cited(scheme: str, work: Any) -> Iterator[Reference]:
    # Both forms of a work run on with those of its additional works.
    head, *fields = str(work.toBibTex()).partition("\n\n@")[0].split("\n")
    kind, _, key = head.rstrip(",").partition("{")
    key = re.sub(r"[^A-Za-z0-9]", "", key)
    key = scheme if not key or key.startswith("missing") else key
    text = " ".join(str(work.toString()).partition("\n\n")[0].split())
    yield Reference(scheme, key, text, "\n".join([f"{kind}{{{key},", *map(_for_latex, fields)]))
    for additional in work.additional():
        yield from _cited(scheme, additional)


def _with_own_keys(references: Iterable[Reference]) -> list[Reference]:
    """The references, each with a key of its own.

    One author's two works of a year would share a key.
    """
    kept: dict[str, Reference] = {}
    for reference in references:
        key, count = reference.key, 1
        while key.lower() in kept:
            count += 1
            key = f"{reference.key}-{count}"
        bibtex = reference.bibtex.replace(f"{{{reference.key},", f"{{{key},", 1)
        kept[key.lower()] = replace(reference, key=key, bibtex=bibtex)
    return list(kept.values())


def references_of(schemes: Iterable[Scheme]) -> list[Reference]:
    """What schemes named in full cite, with those nested in them; each work once."""
    found: dict[str, Reference] = {}
    with jvm.java_errors(SchemeError):
        for instance in (part for scheme in schemes for part in _in_use(build(scheme))):
            if isinstance(instance, jvm.java("weka.core.TechnicalInformationHandler")):
                name = str(instance.getClass().getSimpleName())
                for reference in _cited(name, instance.getTechnicalInformation()):
                    found.setdefault(reference.text, reference)
    return _with_own_keys(found.values())
