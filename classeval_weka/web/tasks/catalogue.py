"""The classifiers that a page can offer."""

from dataclasses import replace

from classeval_weka.bridge.catalogue import KINDS, SchemeEntry
from classeval_weka.bridge.guard.admission import admit
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.questions.schemes.question import describe_scheme, schemes
from classeval_weka.tuning.measure_based.text import NAME as MEASURE_BASED
from classeval_weka.web.tasks.scheme_forms import usable


def judged(entry: SchemeEntry) -> SchemeEntry:
    """The entry, with the guard's objection if it has one."""
    try:
        admit(usable(entry.class_name), KINDS[entry.kind])
    except UnsafeError as error:
        return replace(entry, objection=f"For the command line only: {error.reason}.")
    return entry


def classifiers(search: str) -> list[SchemeEntry]:
    """WEKA's and our own. One that the guard refuses has that as its objection."""
    found = [judged(entry) for entry in schemes(search, kind="classifier")]
    own = describe_scheme(MEASURE_BASED).entry
    text = f"{own.name} {own.description}".lower()
    return [*found, own] if all(word in text for word in search.lower().split()) else found
