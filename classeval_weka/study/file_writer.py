"""A Study as plain data, and as the text of a study file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures import by_name
from classeval_weka.measures.cost_matrix import plain_cost
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling
from classeval_weka.study.contents import StudyContents
from classeval_weka.study.paths import relative
from classeval_weka.study.question import Question
from classeval_weka.study.registry import is_question
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.plain_data import not_plain, strict
from classeval_weka.support.settings import made
from classeval_weka.support.toml_text import toml_text
from classeval_weka.tuning.recipe import Recipe


def _source(source: Source, folder: str | None) -> str | dict[str, Any]:
    if not isinstance(source.path, str):
        raise not_plain(f"the data {source.title}, which is in memory; save it with save_arff")
    path = relative(source.path, folder)
    settings = {"name": source.name, "class": source.class_attribute, "filters": source.filters}
    made = {k: v for k, v in strict({**settings, **source.reading}).items() if v not in (None, [])}
    return {"path": path, **made} if made else path


def recipe_of(entry: Recipe | Learner | Model) -> Recipe:
    """Raises UsageError for a learner that only Python can describe."""
    if isinstance(entry, Recipe):
        return entry
    recipe = Recipe.of(entry) if isinstance(entry, Learner) else None
    if recipe is None:
        raise not_plain(f"{entry.label}, which only Python can describe")
    return recipe


def _learners(study: StudyContents) -> dict[str, Any] | list[Any]:
    """A table by name if each has one. Otherwise a list, so that automatic labels stay so."""
    recipes = [recipe_of(entry) for entry in study.learners]
    names = [recipe.name or "" for recipe in recipes]
    is_table = all(names) and distinct_names(names) == names
    tables = [(replace(r, name=None) if is_table else r).to_dict() for r in recipes]
    short = [table["scheme"] if len(table) == 1 else table for table in tables]
    return dict(zip(names, short, strict=True)) if is_table else short


def _measure(given: str | Measure) -> str:
    if isinstance(given, str):
        return given
    described = by_name.describe(given)
    if described["settings"] or by_name.restore(described) != given:
        raise not_plain(f"the Measure {given.name}; name it, and give the study its settings")
    return given.name


def _splitting(
    given: Splitting | Resampling, study: StudyContents, folder: str | None
) -> dict[str, Any]:
    if isinstance(given, Resampling):
        found = {Splitting.of(given, question.defaults) for question in study.questions}
        splitting = found.pop()
        if found or splitting is None:
            raise not_plain(f"the resampling {given}")
        given = splitting
    return made(replace(given, test=given.test and relative(given.test, folder)))


def _section(question: Question, study: StudyContents, folder: str | None) -> dict[str, Any]:
    table = made(question.written_out())
    table |= {name: relative(path, folder) for name, path in question.data_files().items()}
    if question.resampling is not None:
        table["resampling"] = _splitting(question.resampling, study, folder)
    return table


def study_table(study: StudyContents, folder: str | None) -> dict[str, Any]:
    """What `Study.to_dict` gives: only what is not at its default."""
    if study.heuristics:
        raise not_plain(f"the heuristic {study.heuristics[0].name}, which is a Python function")
    sections: dict[str, list[dict[str, Any]]] = {}
    for question in study.questions:
        sections.setdefault(question.key, []).append(_section(question, study, folder))
    table = {
        "title": study.title,
        "data": [_source(source, folder) for source in study.data],
        "model": study.model and relative(study.model, folder),
        "trained_on": study.trained_on and relative(study.trained_on, folder),
        "steps": study.steps,
        "measures": [_measure(given) for given in study.measures],
        "positive": study.positive,
        "threshold": study.threshold,
        "calibrate": study.calibrate,
        "cost": None if study.cost is None else plain_cost(study.cost),
        **study.mdmf.mdmf_settings(),
        "resampling": study.resampling and _splitting(study.resampling, study, folder),
        "learners": _learners(study),
    }
    table = {key: value for key, value in strict(table).items() if value not in (None, "", [], {})}
    if sections.get("compare") == [{}] and next(iter(sections)) == "compare":
        del sections["compare"]
    elif study.learners and "compare" not in sections:
        table["compare"] = False
    table |= {key: tables[0] if len(tables) == 1 else tables for key, tables in sections.items()}
    plain: dict[str, Any] = strict(table)
    return plain


def study_text(table: Mapping[str, Any]) -> str:
    """The TOML of a study's table."""
    # Only of a list of tables is it asked, since the answer may take a search of all packages.
    lists = {key: value for key, value in table.items() if isinstance(value, list)}
    of_tables = [key for key, items in lists.items() if any(isinstance(i, dict) for i in items)]
    return toml_text(table, repeated=[key for key in of_tables if is_question(key)])
