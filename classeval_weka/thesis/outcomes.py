"""The outcome that each published cell is expected to have, and the file that keeps them.

Many cells differ from the published figure for good reason, so the verdict alone cannot tell a
broken installation from a sound one. A cell that comes out worse than it is kept here can.
"""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from classeval_weka.data.readers.text import reading
from classeval_weka.errors import DataError
from classeval_weka.support.bundled import bundled_path
from classeval_weka.support.output_files import write_text

VERDICTS = ("exact", "close", "differs")
"""The verdicts, from best to worst."""
EXPECTED = bundled_path("data/expected-outcomes.csv")
_HOLDS = {"": None, "yes": True, "no": False}


class Place(NamedTuple):
    """Where a cell stands. `variant` names a way of computing it that has outcomes of its own."""

    table: str
    row: str
    column: str
    variant: str = ""


@dataclass(frozen=True)
class Outcome:
    """How a cell came out.

    `gap` is the distance from the published figure, kept only for a number that differs. `holds`
    is kept only for a cell that a claim of the thesis rests on.
    """

    verdict: str
    gap: float | None = None
    holds: bool | None = None


def read_outcomes(path: Path | None = None) -> dict[Place, Outcome]:
    """The outcomes in the file, by default the bundled one."""
    path = path or EXPECTED
    with reading(path), path.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.reader(lines))[1:]
    outcomes = {}
    try:
        for table, row, column, variant, verdict, gap, holds in rows:
            if verdict not in VERDICTS:
                raise ValueError(f"{verdict!r} is no verdict")
            outcome = Outcome(verdict, float(gap) if gap else None, _HOLDS[holds])
            outcomes[Place(table, row, column, variant)] = outcome
    except (ValueError, KeyError) as error:
        raise DataError(f"{path} is not a table of expected outcomes: {error}") from None
    return outcomes


def write_outcomes(outcomes: Mapping[Place, Outcome], path: Path) -> None:
    """Writes the outcomes table by table, so that a change shows as a short difference."""
    words = {holds: word for word, holds in _HOLDS.items()}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*Place._fields, "verdict", "gap", "holds"])
    for place in sorted(outcomes, key=lambda place: (place.table, place.variant)):
        outcome = outcomes[place]
        gap = "" if outcome.gap is None else f"{outcome.gap:.6g}"
        writer.writerow([*place, outcome.verdict, gap, words[outcome.holds]])
    write_text(path, text.getvalue())
