"""Per-fold scores from elsewhere, as Results."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias, Unpack

from classeval_weka.data.files import data_inputs
from classeval_weka.data.loading import load_scores, locate
from classeval_weka.data.readers.formats import is_workbook
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.data.readers.text import first_text, reading
from classeval_weka.errors import DataError, listing
from classeval_weka.questions.compare.score_tables import Cell, Entry, entries_of, main_score
from classeval_weka.running.about import RunRecord
from classeval_weka.running.records import Fold, Outcome
from classeval_weka.running.results import Results, Trial
from classeval_weka.running.store import Store
from classeval_weka.support.content import digest
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell_command

_Splits: TypeAlias = dict[tuple[Cell, Cell], Entry]
"""A scheme's entries on one data set, by repeat and fold."""


def _add_design(store: Store, data: str, entries: Sequence[Entry]) -> tuple[str, str]:
    """Stores one data set's splits; returns their kind and description."""
    repeats = {repeat: n for n, repeat in enumerate(dict.fromkeys(e.repeat for e in entries), 1)}
    count = max(Counter(entry.repeat for entry in entries).values())
    has_sizes = all(entry.train_size > 0 and entry.test_size > 0 for entry in entries)
    if not has_sizes and count > 1:
        note(
            f"{data}: the sizes of the splits are not given, so the scores are taken to come from "
            f"{count}-fold cross-validation. For another design, add train_size and test_size."
        )
    if not has_sizes and count == 1 and len(entries) > 1:
        raise DataError(f"{data}: repeats without folds need the columns train_size and test_size.")
    numbers: dict[Cell, int] = {}
    folds = []
    for entry in entries:
        numbers[entry.repeat] = numbers.get(entry.repeat, 0) + 1
        sizes = (entry.train_size, entry.test_size) if has_sizes else (count - 1, 1)
        key = digest(data, repr((entry.repeat, entry.fold)))
        folds.append(Fold(key, repeats[entry.repeat], numbers[entry.repeat], *sizes))
    store.add_folds(data, folds)
    if len(entries) == 1 and not has_sizes:
        return "holdout", "one score for each data set (imported)"
    design = f"{count}-fold cross-validation" if count > 1 else "hold-out"
    return "cv" if count > 1 else "holdout", f"{len(repeats)} x {design} (imported)"


def _by_cell(entries: Sequence[Entry], source: str) -> dict[str, dict[str, _Splits]]:
    cells: dict[str, dict[str, _Splits]] = {}
    for entry in entries:
        cell = cells.setdefault(entry.data, {}).setdefault(entry.scheme, {})
        if cell.setdefault((entry.repeat, entry.fold), entry) is not entry:
            raise DataError(
                f"{source}: {entry.label} on {entry.data} has fold {entry.fold} of repeat "
                f"{entry.repeat} twice. Tell repeats apart with a column called repeat."
            )
    if not cells:
        raise DataError(f"{source} holds no scores.")
    return cells


def as_results(entries: Sequence[Entry], source: str, default_score: str) -> Results:
    """A scheme that lacks some of a data set's splits has no score there, with a note.

    Scores on other splits than the rest cannot be paired, and are refused.
    """
    store, trials, unfinished = Store(), [], []
    labels = {entry.scheme: entry.label for entry in entries}
    names = list(dict.fromkeys(name for entry in entries for name in entry.scores))
    no_scores = dict.fromkeys(names, math.nan)
    for data, by_scheme in _by_cell(entries, source).items():
        fullest = max(by_scheme.values(), key=len)
        repeats = list(dict.fromkeys(repeat for repeat, _ in fullest))
        order = sorted(fullest, key=lambda place: repeats.index(place[0]))
        kind, described = _add_design(store, data, [fullest[place] for place in order])
        for scheme, label in labels.items():
            own = by_scheme.get(scheme, {})
            if not own.keys() <= fullest.keys():
                raise DataError(
                    f"{source}: on {data}, {label} does not have the same repeats and folds as "
                    "the other schemes, so the scores cannot be paired."
                )
            if len(own) < len(fullest):
                unfinished.append(f"{label} on {data} ({len(own)} of {len(fullest)} splits)")
                own = {place: replace(entry, scores=no_scores) for place, entry in fullest.items()}
            store.add_outcomes(
                (scheme, digest(data, repr(place)), Outcome(scores=entry.scores))
                for place, entry in own.items()
            )
            trials.append(Trial(store, data, scheme, label, described, kind, data, scheme))
    if unfinished:
        note(f"{source}: unfinished, and so shown without a score: {listing(unfinished)}.")
    inputs = tuple(data_inputs(source, "the results"))
    about = RunRecord(
        kind="compare", source=source, imported_score=default_score, imported_scores=tuple(names)
    )
    return Results(trials, about, inputs=inputs)


def refuse_printed_results(path: Path | str) -> None:
    """What WEKA's GUI prints is often taken for the file of results behind it."""
    located = locate(path)
    if not located.is_file() or is_workbook(located):
        return
    try:
        with reading(path):
            start = first_text(located, None)
    except DataError:
        return  # The reader that comes next says what is wrong with the file.
    if re.search(r"^\s*Tester:\s+weka\.", start, re.MULTILINE):
        raise DataError(
            f"{path} is the analysis that the Experimenter prints, which has means but not the "
            "score of each fold. Give its result file: the ARFF or CSV file under Results "
            "Destination on the Setup tab."
        )
    if re.search("=== Run information ===|Correctly Classified Instances", start):
        raise DataError(
            f"{path} is the Explorer's output, not a table of scores. {spell_command('verify')} "
            "checks it."
        )


def read_scores(path: Path | str, **options: Unpack[ReadKeywords]) -> Results:
    """Read a table of scores that were computed elsewhere, for `compare` to test.

    The table has a column for each scheme, or a `scheme` column and columns of scores. A row is a
    fold, unless a column such as `data`, or a first column of names, says that it is a data set.

    Parameters
    ----------
    path
        A CSV, TSV or xlsx file.
    **options
        How to read it: see `ReadOptions`.
    """
    refuse_printed_results(path)
    defaults: ReadKeywords = {"header": True}
    entries = entries_of(load_scores(path, **(defaults | options)), str(path))
    return as_results(entries, str(path), main_score(entries))
