"""What earlier releases stored about a run and its trials, in today's form."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

# The releases recorded a leak only as a note, in exactly these words.
_LEAK_NOTES = (
    re.compile(r"The supervised filter (.+?) saw the class of every row, test folds included"),
    re.compile(r"(Resample) puts copies of a row into both training and test folds"),
)
_HEAP_MESSAGE = re.compile(r"Java ran out of heap; the limit is (\d+) MB")


def _leaks(about: Mapping[str, Any]) -> Iterator[str]:
    # All the questions of a study share their notes, also those that the leak does not touch.
    is_unfiltered = "data" in about and not any(data.get("filters") for data in about["data"])
    if is_unfiltered or about.get("kind") in ("mdmf", "vc", "srm", "mdl"):
        return
    for text in about.get("notes", ()):
        for found in filter(None, (pattern.search(text) for pattern in _LEAK_NOTES)):
            yield (
                f"Do not trust this result: {found[1]} has seen the test rows. Run the study "
                "again, and it filters each training set alone."
            )


def current_run(about: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a RunRecord, from those of any release."""
    current = dict(about)
    if "measure" in current and "scored_by" not in current:
        current["scored_by"] = [current.pop("measure"), *current.pop("further_measures", ())]
    if "flaws" not in current and (leaks := list(dict.fromkeys(_leaks(current)))):
        current["flaws"] = leaks
    return current


def current_trial(about: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a Trial. The first release kept two of them only in the description."""
    described = {
        "is_grouped": "cross-validation grouped by " in about["resampling"],
        "is_time_ordered": " folds in the order of " in about["resampling"],
    }
    return described | dict(about)


def heap_in_message(error: str | None) -> int | None:
    """The megabytes of a heap that was too small. The releases kept some only in the message."""
    said = _HEAP_MESSAGE.search(error or "")
    return int(said[1]) if said else None
