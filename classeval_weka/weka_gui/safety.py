"""Puts what a buffer names through the guards, since a buffer is someone else's text."""

from classeval_weka.bridge.classes import (
    CLASSIFIER,
    class_index,
    java_class,
    package_advice,
    package_holding,
)
from classeval_weka.bridge.guard.admission import guarded
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError, shorten
from classeval_weka.support.spelling import spell


def check_packages(scheme: Scheme) -> None:
    """Raises a SchemeError about `packages` if a class, at any depth, is in one not loaded."""
    is_absent = "." in scheme.name and java_class(scheme.name) is None
    if is_absent and (package := package_holding(scheme.name)):
        raise SchemeError(package_advice(scheme.simple_name, package), parameter="packages")
    for _, part in scheme.parts():
        check_packages(part)


def admit_from_buffer(scheme: Scheme, base: str = CLASSIFIER) -> Scheme:
    """Admits a scheme as `admit` does, with a refusal that speaks of the buffer."""
    check_packages(scheme)
    namesakes = class_index().get(scheme.simple_name, [])
    is_known = any(f".{name}".endswith(f".{scheme.name.lstrip('.')}") for name in namesakes)
    if not is_known and java_class(scheme.name) is None:
        raise SchemeError(
            f"{shorten(scheme.name)} is not a class of this WEKA. Add its package with "
            f"{spell('packages')}, or its jar with {spell('jars')}.",
            parameter="packages",
        )
    way_out = (
        f"If you trust it, give the scheme yourself with {spell('scheme')} (and filters with "
        f"{spell('filters')})."
    )
    with guarded("The buffer", way_out):
        return expand(scheme, base)
