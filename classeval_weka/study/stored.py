"""The studies in a store: choosing one, and reopening it."""

from __future__ import annotations

import os

from classeval_weka.data.loading import locate
from classeval_weka.errors import StoreError, listing
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.running.results import Results, open_studies
from classeval_weka.running.store import is_sqlite
from classeval_weka.study.question import Answer
from classeval_weka.study.registry import question_kind
from classeval_weka.support.events import note
from classeval_weka.support.spelling import check_parameter, spell, spell_command


def _summary(results: Results) -> str:
    labels, data = (dict.fromkeys(getattr(t, name) for t in results) for name in ("label", "data"))
    return f"{listing(labels, 6)} on {listing(data, 4)}"


def chosen_study(
    path: str, studies: list[Results], number: int | None, noun: str, other_way: str = ""
) -> Results:
    """The study with that number, from 1; or else the latest, with a note that there are more."""
    if not studies:
        raise StoreError(
            f"The store {path} holds no {noun}; {spell_command('report')} shows what it holds."
        )
    if number is None and len(studies) > 1:
        earlier = "; ".join(f"{n}, {_summary(s)}" for n, s in list(enumerate(studies, 1))[-9:-1])
        note(
            f"{path} holds {len(studies)} {noun}s, and this is the latest. Choose another "
            f"with {spell('study')} ({earlier}){other_way}."
        )
    is_there = number is None or 1 <= number <= len(studies)
    check_parameter("study", is_there, f"must be from 1 to {len(studies)}, not {number}.")
    return studies[-1 if number is None else number - 1]


def is_store(path: str | os.PathLike[str]) -> bool:
    """Whether the file is a SQLite database, which no data set is."""
    found = locate(path, may_be_folder=True)
    return found.is_file() and is_sqlite(found)


def read_curve(path: str | os.PathLike[str], study: int | None = None) -> Results:
    """The results of one of a store's curves, counting from 1. By default, the latest."""
    curves = [each for each in open_studies(locate(path)) if each.about.kind == "curve"]
    return chosen_study(str(path), curves, study, "curve")


def kept_measures(results: Results, positive: str | None = None) -> list[Measure]:
    """The measures that a study ran with. The usual one stands in for one of the user's own."""
    usual, found = results.default_measure(results.trials[0]), []
    for described in results.about.scored_by:
        restored = by_name.restore(described)
        if restored is None:
            note(
                f"A store cannot hold your own measure {described['name']!r}, so this shows "
                f"{usual.name}."
            )
        found.append(results.measure(restored.name, positive) if restored else usual)
    return found or [usual]


def reopen(results: Results) -> list[Answer]:
    """The answers of a stored study, as they were when it ran. Needs no Java and no data file.

    >>> import classeval_weka as cw
    >>> (again,) = cw.reopen(cw.curve("iris", "J48", points=[0.5, 1]).results)
    >>> [point.x for point in again.lines[0].points]
    [68.0, 135.0]
    """
    return list(question_kind(results.about.kind or "compare").reopen(results))
