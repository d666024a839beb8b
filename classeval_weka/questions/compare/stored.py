"""Comparing results that exist: in a store, an Experimenter file or a table of scores."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from classeval_weka.data.loading import locate
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.errors import SchemeError, UsageError, listing, require, suggestion
from classeval_weka.measures.cost_matrix import CostLike
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.compare.experimenter import is_experiment, read_experiment
from classeval_weka.questions.compare.imported import read_scores
from classeval_weka.questions.compare.result import Comparison, ComparisonRecord
from classeval_weka.running.results import Results, Trial, open_studies
from classeval_weka.running.store import is_sqlite
from classeval_weka.study.stored import chosen_study
from classeval_weka.support.events import note
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.conversion import as_learner

if TYPE_CHECKING:
    from classeval_weka.questions.compare.question import CompareQuestion


def holds_results(path: str | os.PathLike[str]) -> bool:
    """Whether the file is a store or the Experimenter's. A table of scores looks like data."""
    found = locate(path, may_be_folder=True)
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


def _from_store(
    path: str, studies: list[Results], schemes: Sequence[Any], number: int | None
) -> Results:
    comparisons = [study for study in studies if study.about.kind == "compare"]
    if schemes and number is None:
        others = [study for study in studies if study.about.kind in ("sweep", "evaluate")]
        return narrowed([*others, *comparisons], schemes)
    by_learners = f", or learners with {spell('schemes')}"
    chosen = chosen_study(path, comparisons, number, "comparison", by_learners)
    return narrowed([chosen], schemes) if schemes else chosen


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
    """The results of just these learners, on the latest splits that all of them have met."""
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
    # Other learners may need another test across data sets, and no command repeats this choice.
    testing = replace(latest.about.part(ComparisonRecord).testing, across=None, post_hoc=None)
    about = latest.about.changed(
        ComparisonRecord(testing=testing), kind="compare", study=None, command=None
    )
    return Results(chosen, about)


def names_results(data: object, schemes: object) -> bool:
    """Whether `compare` was given results and not data. A file with no scheme must be results."""
    if isinstance(data, str | os.PathLike):
        return not schemes or holds_results(data)
    return isinstance(data, Results)


def _refuse_idle(given: Mapping[str, Any]) -> None:
    idle = [name for name, value in given.items() if _is_set(value)]
    require(
        not idle,
        f"These results exist already, so {listing(map(spell, idle))} would have no effect.",
        parameter=next(iter(idle), None),
    )


def _is_set(value: object) -> bool:
    is_empty = isinstance(value, list | tuple) and not value
    return value is not None and value is not False and not is_empty


def _measures(
    results: Results,
    asked: Sequence[str | Measure],
    positive: str | None,
    own_settings: Mapping[str, Mapping[str, Any]],
) -> list[Measure]:
    """The measures as the study had them, but for the settings that are given now."""
    asked = asked or [name for name, settings in own_settings.items() if settings]
    names = [given.lower() if isinstance(given, str) else "" for given in asked]
    for name, settings in own_settings.items():
        unused = f"The settings of {name} have no effect without {spell('measure', name)}."
        require(not settings or name in names, unused, parameter=name)
    return [
        results.measure(given, positive, **own_settings.get(name, {}))
        for given, name in zip(asked, names, strict=True)
    ]


def compare_stored(
    question: CompareQuestion,
    source: str | os.PathLike[str] | Results,
    schemes: Sequence[Any] = (),
    *,
    study: int | None = None,
    measures: Sequence[str | Measure] = (),
    positive: str | None = None,
    cost: CostLike | None = None,
    mdmf: Mapping[str, Any] | None = None,
    lower_is_better: bool = False,
    reading: Mapping[str, Any] | None = None,
    idle: Mapping[str, Any] | None = None,
) -> list[Comparison]:
    """A Comparison for each measure, with nothing trained. What is not given is as it ran.

    `mdmf` has those of MDMF's settings that were given, and `reading` the keywords of `load`.
    `idle` has every other setting by its keyword; one that is set is refused.
    """
    _refuse_idle(idle or {})
    if isinstance(source, Results) or holds_results(source):
        _refuse_idle(reading or {})
    if isinstance(source, Results):
        _refuse_idle({"study": study})
        results = narrowed([source], schemes) if schemes else source
    else:
        results = read_results(source, schemes, study=study, **(reading or {}))
    own_settings = {"cost": {} if cost is None else {"matrix": cost}, "mdmf": mdmf or {}}
    chosen = _measures(results, measures, positive, own_settings)
    return question.of_results(results, chosen, positive=positive, lower_is_better=lower_is_better)
