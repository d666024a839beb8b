"""Results that exist already: telling their files apart, choosing among them, and reopening."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from classeval_weka.data.loading import locate
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.errors import SchemeError, StoreError, UsageError, listing, require, suggestion
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.compare.experimenter import is_experiment, read_experiment
from classeval_weka.questions.compare.imported import read_scores
from classeval_weka.running.results import Results, Trial, open_studies
from classeval_weka.running.store import is_sqlite
from classeval_weka.study.kinds import question_kind
from classeval_weka.study.question import Answer
from classeval_weka.support.events import note
from classeval_weka.support.spelling import check_parameter, spell, spell_command
from classeval_weka.tuning.conversion import as_learner


def holds_results(path: str | os.PathLike[str]) -> bool:
    """Whether it is a store or the Experimenter's results. A table of scores looks like data."""
    found = locate(path)
    if not found.is_file():
        return False
    with suppress(ValueError):
        return is_sqlite(found) or is_experiment(found)
    return False


def read_results(
    path: str | os.PathLike[str],
    schemes: Sequence[Any] = (),
    *,
    study: int | None = None,
    **reading: Unpack[ReadKeywords],
) -> Results:
    """Results to compare, from a store, an Experimenter file or a table of scores.

    Parameters
    ----------
    path
        The file. Its kind is told from its content.
    schemes
        The names or schemes to take, the baseline first. They may come from several of a store's
        studies, if those share their splits. By default, all of one study.
    study
        Which of a store's comparisons, counting from 1. By default, the latest.
    **reading
        For a table of scores, the keywords of `load`.
    """
    found = locate(path)
    if is_sqlite(found):
        return _from_store(str(path), open_studies(found), schemes, study)
    check_parameter("study", study is None, f"chooses within a store, and {path} is none.")
    if is_experiment(found):
        results = read_experiment(found)
    else:
        require(
            found.suffix.lower() != ".arff",
            f"{path} holds data, not results. Name the schemes, such as {spell('schemes', 'J48')}.",
            parameter="schemes",
        )
        results = read_scores(found, **reading)
    return narrowed([results], schemes) if schemes else results


def _summary(results: Results) -> str:
    labels, data = (dict.fromkeys(getattr(t, name) for t in results) for name in ("label", "data"))
    return f"{listing(labels, 6)} on {listing(data, 4)}"


def _from_store(
    path: str, studies: list[Results], schemes: Sequence[Any], number: int | None
) -> Results:
    comparisons = [study for study in studies if study.about.kind == "compare"]
    if schemes and number is None:
        others = [study for study in studies if study.about.kind in ("sweep", "evaluate")]
        return narrowed([*others, *comparisons], schemes)
    by_learners = f", or learners with {spell('schemes')}"
    chosen = _one_of(path, comparisons, number, "comparison", by_learners)
    return narrowed([chosen], schemes) if schemes else chosen


def _one_of(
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
    found = locate(path)
    return found.is_file() and is_sqlite(found)


def read_curve(path: str | os.PathLike[str], study: int | None = None) -> Results:
    """The results of one of a store's curves, counting from 1. By default, the latest."""
    curves = [each for each in open_studies(locate(path)) if each.about.kind == "curve"]
    return _one_of(str(path), curves, study, "curve")


def _bearing(wanted: Any, trials: Sequence[Trial]) -> list[Trial]:
    """The trials of a learner, known by its label, or else by its scheme however it is spelled."""
    found = [trial for trial in trials if wanted in (trial.label, trial.scheme)]
    if not found:
        with suppress(SchemeError):
            learner = as_learner(wanted)
            found = [t for t in trials if t.scheme == learner.name]
            found = [replace(t, label=learner.title or t.label) for t in found]
    if not found:
        labels = list(dict.fromkeys(trial.label for trial in trials))
        raise UsageError(
            f"The results hold no {wanted}.{suggestion(str(wanted), labels)} They hold: "
            f"{listing(labels, 20)}.",
            parameter="schemes",
        )
    return found


def narrowed(studies: Sequence[Results], schemes: Sequence[Any]) -> Results:
    """Just these learners, on the latest splits of each data set that all of them have met."""
    study_of = {id(trial): study for study in studies for trial in study}
    trials = [trial for study in studies for trial in study]
    columns = [{trial.design: trial for trial in _bearing(x, trials)} for x in schemes]
    met = [trial for trial in trials if all(trial.design in column for column in columns)]
    require(bool(met), "These learners were never run on the same splits.", parameter="schemes")
    latest = study_of[id(met[-1])]
    designs = {trial.data: trial.design for trial in met if trial.resampling == met[-1].resampling}
    had = dict.fromkeys(trial.data for column in columns for trial in column.values())
    if left := [name for name in had if name not in designs]:
        note(
            f"Not all of these learners met {listing(left)} on the same splits, so it is left out."
        )
    chosen = [
        replace(column[design], data=name) for name, design in designs.items() for column in columns
    ]
    about = {k: v for k, v in latest.about.items() if k not in ("study", "analysis", "command")}
    testing = {k: v for k, v in about.get("testing", {}).items() if k not in ("across", "post_hoc")}
    return Results(chosen, about | {"kind": "compare", "testing": testing})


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
