"""The filters that leak test rows into training, if they run on the whole file before the split."""

from collections.abc import Sequence

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.filters import filter_texts
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import listing
from classeval_weka.support.spelling import spell

_KEEP_THE_CLASS_TO_THEMSELVES = ("ClassOrder", "StratifiedRemoveFolds")
"""Supervised filters in which no attribute and no row depends on another row's class."""
_ALSO_READ_THE_CLASS = ("ClusterMembership", "RemoveMisclassified")


def _leaks(name: str, flags: frozenset[str]) -> bool:
    simple_name = name.rpartition(".")[2]
    if ".supervised." in name:
        return simple_name not in _KEEP_THE_CLASS_TO_THEMSELVES
    if simple_name == "Resample":
        return "no-replacement" not in flags
    # Unless told otherwise, it keeps the commonest words of each class.
    if simple_name == "StringToWordVector":
        return "O" not in flags
    return simple_name in _ALSO_READ_THE_CLASS


def _leaking_parts(scheme: Scheme) -> list[str]:
    own = [scheme.simple_name] if _leaks(scheme.name, scheme.flags) else []
    return own + [name for _, part in scheme.parts() for name in _leaking_parts(part)]


def leaking_names(filters: Sequence[str]) -> list[str]:
    """The classes among these filters that learn from the class, or copy rows."""
    schemes = (expand(Scheme.parse(text), FILTER) for text in filters)
    return list(dict.fromkeys(name for scheme in schemes for name in _leaking_parts(scheme)))


def first_leak(filters: Sequence[str]) -> int:
    """The place of the first filter that leaks, or their number if none does."""
    return next((n for n, text in enumerate(filters) if leaking_names([text])), len(filters))


def leaks_recorded_in(relation: str) -> list[str]:
    """The leaking filters that a file has been through, as WEKA notes them in its relation."""
    found = []
    for text in filter_texts(relation):
        name, _, options = text.partition("-")
        # The words that a saved file lacks are seldom enough to make its scores worthless.
        flags = frozenset(["O", *(["no-replacement"] if "no-replacement" in options else [])])
        if _leaks(name, flags):
            found.append(name.rpartition(".")[2])
    return list(dict.fromkeys(found))


def leak_warning(filters: Sequence[str], relation: str) -> str | None:
    """What to tell someone who ran these filters, or the relation's, and then split the rows."""
    names = dict.fromkeys([*leaking_names(filters), *leaks_recorded_in(relation)])
    if not names:
        return None
    return (
        f"{listing(names)} has seen every row, test folds included, so the estimate leaks and is "
        f"too optimistic. With {spell('steps')}, which is WEKA's FilteredClassifier, it sees "
        "training rows only."
    )
