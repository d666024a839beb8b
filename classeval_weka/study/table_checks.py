"""Holds a table of a study file to its settings, in words that a user can act on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from classeval_weka.errors import UsageError, listing, shorten, suggestion
from classeval_weka.study.places import OF_THE_RUN
from classeval_weka.support.settings import Setting
from classeval_weka.support.spelling import spell


def _unknown(key: str, known: list[str], elsewhere: Mapping[str, str]) -> UsageError:
    if key in OF_THE_RUN:
        advice = f"It says how to run, so give {spell(key)} when you run the study."
    elif key in elsewhere:
        advice = f"It belongs {elsewhere[key]}."
    else:
        advice = f"{suggestion(key, known).strip()} The keys are: {listing(known, 40)}.".strip()
    return UsageError(f"There is no key {shorten(key)!r} here. {advice}", parameter=key)


def checked(
    table: Mapping[str, Any],
    settings: Iterable[Setting],
    elsewhere: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """The table's values, by the names of their settings. `elsewhere` says where a key belongs."""
    known = list(settings)
    by_key = {key: declared for declared in known for key in declared.keys}
    found = {}
    for key, value in table.items():
        declared = by_key.get(key)
        if declared is None:
            raise _unknown(str(key), [each.key for each in known], elsewhere or {})
        if declared.name in found:
            raise UsageError(f"`{declared.key}` is given twice.", parameter=key)
        found[declared.name] = declared.checked(value)
    return found
