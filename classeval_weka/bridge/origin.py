"""What computes a fit in this process: the jars, the packages and the arithmetic."""

from collections.abc import Mapping
from functools import cache

from classeval_weka import __version__
from classeval_weka.bridge import jvm, provenance
from classeval_weka.bridge.arithmetic import arithmetic
from classeval_weka.support.content import digest, file_digest

ARITHMETIC = "arithmetic"
_ADDED, _ADDED_NAMES = "packages and jars", "names of packages and jars"
_FOR_THE_READER = ("Java", _ADDED_NAMES)
"""Entries in which two machines may differ and still give the same numbers."""
_DIGITS = 12


@cache
def _core() -> dict[str, str]:
    weka = provenance.code_digest(provenance.running_weka_jar())
    return {
        "classeval-weka": f"{__version__} #{file_digest(jvm.helper_jar())[:_DIGITS]}",
        "WEKA": f"{jvm.weka_version()} #{weka[:_DIGITS]}",
        "Java": jvm.system_property("java.version"),
        ARITHMETIC: arithmetic(),
    }


def origin_here(with_added_code: bool) -> dict[str, str]:
    """Versions and digests by name. Packages and extra jars matter only to fits that use one."""
    if not with_added_code:
        return _core()
    places = provenance.loaded_places()
    added = digest(*sorted(map(provenance.code_digest, places)))[:_DIGITS]
    names = ", ".join(place.name for place in places) or "none"
    return _core() | {_ADDED: f"#{added}", _ADDED_NAMES: names}


def _described(origin: Mapping[str, str], entry: str) -> str:
    names = f" ({origin[_ADDED_NAMES]})" if entry == _ADDED else ""
    return f"{entry} {origin[entry]}{names}"


def differences(found: Mapping[str, str], wanted: Mapping[str, str]) -> list[str]:
    """A clause for each entry that could make the numbers of two origins differ."""
    return [
        f"{_described(found, entry)}, where this run has {_described(wanted, entry)}"
        for entry in wanted
        if entry not in _FOR_THE_READER and found[entry] != wanted[entry]
    ]
