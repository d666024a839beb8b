"""Results that are recognised, so that none is passed over in silence, but cannot be checked."""

import re
from dataclasses import dataclass

from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.verification import Verification

_KINDS = {
    r"Scheme\s*:\s*(weka\.clusterers\..*)": "a clusterer",
    r"Scheme\s*:\s*(weka\.associations\..*)": "an associator",
}
_HAS_OUTPUT = re.compile(r"(?m)^[ \t]*===[^=\n]+===\s*+[^=\s]")


@dataclass(frozen=True)
class OtherResult:
    """A result of a kind that cannot be checked.

    `why` is a sentence, and `need` an entry of `Verification.needs`.
    """

    scheme: str | None
    why: str
    need: str = "other"


def read_others(passage: str) -> list[OtherResult]:
    """The output of the Explorer's other tabs."""
    for pattern, kind in _KINDS.items():
        named = re.search(pattern, passage[:2000])
        if named and _HAS_OUTPUT.search(passage, named.end()):
            why = f"This is the output of {kind}, which classeval does not run."
            return [OtherResult(named[1].strip(), why)]
    return []


def check_other(found: Verification, bench: Bench) -> None:
    """Records why a result of another kind cannot be checked."""
    found.lacks(found.buffer.need, found.buffer.why)
