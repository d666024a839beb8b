"""Recomputes published tables, and keeps their outcomes as the ones to expect from now on."""

import argparse
from collections import Counter
from pathlib import Path

from classeval_weka.thesis import outcomes
from classeval_weka.thesis.outcomes import VERDICTS
from classeval_weka.thesis.reproduction import TABLES, reproduce


def tally_lines(kept):
    """The rows of the manual's tally of Table 4.6."""
    counts = {}
    for place, outcome in kept.items():
        if place.table == "4.6":
            counts.setdefault(place.row.partition("/")[0], Counter())[outcome.verdict] += 1
    return [
        f"| {algorithm} | {' | '.join(str(count[verdict]) for verdict in VERDICTS)} |"
        for algorithm, count in counts.items()
    ]


def renew(tables, exact, path):
    kept = outcomes.read_outcomes(path) if path.exists() else {}
    for cell in reproduce(tables, exact=exact, recorded="4.6" in tables).cells:
        if not cell.is_held:
            continue
        outcome, before = cell.outcome, kept.get(cell.place)
        if before and (before.verdict, before.holds) != (outcome.verdict, outcome.holds):
            print(f"{', '.join(filter(None, cell.place))}: {before} is now {outcome}")
        kept[cell.place] = outcome
        if cell.table == "4.4":
            print(f"4.4, {cell.row}, {cell.column}: {cell.shown()}. {cell.note}")
    outcomes.write_outcomes(kept, path)
    if "4.6" in tables:
        print("\n".join(tally_lines(kept)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help="default: all; 4.6 is read from the recording")
    parser.add_argument("--exact", action="store_true", help="the outcomes on the whole lattice")
    parser.add_argument("--file", type=Path, default=outcomes.EXPECTED)
    given = parser.parse_args()
    renew(given.tables or TABLES, given.exact, given.file)
