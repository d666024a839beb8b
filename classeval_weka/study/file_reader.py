"""Reads a Study from plain data or a TOML file, and says where a mistake is."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from classeval_weka.analysis.significance.design import TestSettings
from classeval_weka.data.readers.formats import refuse_experiment_setup
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.toml_files import read_toml
from classeval_weka.errors import UsageError, require
from classeval_weka.measures.cost_matrix import is_written_out, plain_cost
from classeval_weka.study.contents import StudyContents
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.study.paths import within
from classeval_weka.study.places import Keys, Origin, located
from classeval_weka.study.question import Question
from classeval_weka.study.registry import question_keys, question_kind
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.study.table_checks import checked
from classeval_weka.support.nesting import check_nesting
from classeval_weka.support.settings import Setting, named, settings_of
from classeval_weka.support.spelling import current_spelling, spell, spelled_by
from classeval_weka.tuning.recipe import Recipe

AnyStudy = TypeVar("AnyStudy", bound=StudyContents)
_TABLE = Mapping[str, Any]


def _part(name: str, shape: Any) -> Setting:
    """A key that holds further settings, or that only a file has."""
    return named(Setting(), name, shape)


_TESTING, _MDMF, _SPLITTING = map(settings_of, (TestSettings, MdmfSettings, Splitting))
_SOURCE = [_part("path", str), *settings_of(Source).values(), *settings_of(ReadOptions).values()]
_RECIPE = [_part("scheme", str), *settings_of(Recipe).values()]
_OWN = {
    name: each
    for name, each in settings_of(StudyContents).items()
    if name not in ("learners", "trust")
}
_TOP = [
    *_OWN.values(),
    _part("data", tuple[str | _TABLE, ...]),
    settings_of(StudyContents)["learners"],
    _part("resampling", _TABLE),
    *_TESTING.values(),
    *_MDMF.values(),
]
_ELSEWHERE = {
    **dict.fromkeys(_SPLITTING, "under [resampling]"),
    **{
        each.key: 'to a data set, as in data = [{ path = "x.csv", class = "y" }]'
        for each in _SOURCE
    },
}


@dataclass(frozen=True)
class _Reader:
    folder: str
    origin: Origin | None

    def source(self, entry: str | Mapping[str, Any]) -> Source:
        table = {"path": entry} if isinstance(entry, str) else entry
        with located(self.origin, "data"):
            found = checked(table, _SOURCE)
            require("path" in found, "Each data set needs a `path`.")
            return Source(
                within(self.folder, found.pop("path")),
                found.pop("name", None),
                found.pop("class_attribute", None),
                found.pop("filters", ()),
                reading=found,
            )

    def recipe(self, entry: Any, name: str | None = None) -> Recipe:
        with located(self.origin, "learners", name):
            if isinstance(entry, str):
                return Recipe(entry, name) if name else Recipe.parse(entry)
            require(
                isinstance(entry, Mapping) or name not in [each.key for each in _TOP],
                f"`{name}` is a key of the whole study, so it goes before the first section.",
            )
            require(
                isinstance(entry, Mapping),
                'A learner is a scheme in quotes, or a table such as { scheme = "J48" }.',
            )
            is_dotted = name and len(entry) == 1 and next(iter(entry))[:1].isdigit()
            require(not is_dotted, 'A name with a full stop needs quotes, as in "C4.5" = "J48".')
            found = checked(entry, _RECIPE)
            require("scheme" in found, "A learner needs a `scheme`.")
            return Recipe(**{"name": name, **found})

    def splitting(self, table: Mapping[str, Any], *place: str) -> Splitting:
        with located(self.origin, *place, "resampling"):
            splitting = Splitting(**checked(table, _SPLITTING.values()))
        return replace(splitting, test=splitting.test and within(self.folder, splitting.test))

    def question(self, key: str, table: Mapping[str, Any]) -> Question:
        kind = question_kind(key)
        with located(self.origin, key):
            settings = {**settings_of(kind), "resampling": _part("resampling", _TABLE)}
            if not kind.resamples:
                del settings["resampling"], settings["measures"]
            found = checked(table, settings.values())
            if "resampling" in found:
                found["resampling"] = self.splitting(found["resampling"], key)
            return kind(**found).placed_in(self.folder)

    def questions(self, top: Mapping[str, Any]) -> Iterator[Question]:
        """A study with learners compares them, unless it says `compare = false`."""
        sections = {key: value for key, value in top.items() if key in question_keys()}
        if "compare" not in sections and (top.get("learners") or not sections):
            sections = {"compare": (True,), **sections}
        testing = {key: value for key, value in top.items() if key in _TESTING}
        if testing and sections.get("compare", (False,)) in ((), (False,)):
            with located(self.origin):
                name = next(iter(testing))
                raise UsageError(f"{spell(name)} has no effect with no comparison.", parameter=name)
        for key, tables in sections.items():
            asked: list[Any] = [{} if t is True else t for t in tables if t is not False]
            for table in asked:
                yield self.question(key, {**testing, **table} if key == "compare" else table)

    def cost(self, given: Any) -> Any:
        is_file = isinstance(given, str) and not is_written_out(given)
        with located(self.origin, "cost"):
            if not is_file:
                return plain_cost(given)
            # A file stays a path, so that it is among the study's inputs.
            plain_cost(path := within(self.folder, given))
            return path

    def study(self, kind: type[AnyStudy], table: Mapping[str, Any]) -> AnyStudy:
        with located(self.origin):
            sections = [_part(key, tuple[_TABLE | bool, ...]) for key in question_keys()]
            top = checked(table, [*_TOP, *sections], elsewhere=_ELSEWHERE)
            require(bool(top.get("data")), 'A study needs data, such as data = ["iris"].')
            questions = tuple(self.questions(top))
            require(bool(questions), "The study asks nothing: it has no comparison or section.")
        own = {key: value for key, value in top.items() if key in _OWN}
        if "cost" in own:
            own["cost"] = self.cost(own["cost"])
        for key in own.keys() & {"model", "trained_on"}:
            own[key] = within(self.folder, own[key])
        if "positive" in own:
            own["positive"] = str(own["positive"])
        learners = top.get("learners", ())
        if isinstance(by_name := table.get("learners"), Mapping):
            recipes = [self.recipe(entry, name) for name, entry in by_name.items()]
        else:
            recipes = [self.recipe(entry) for entry in learners]
        return kind(
            **own,
            data=tuple(map(self.source, top["data"])),
            learners=tuple(recipes),
            resampling=self.splitting(top["resampling"]) if "resampling" in top else None,
            mdmf=MdmfSettings(**{key: value for key, value in top.items() if key in _MDMF}),
            questions=questions,
            origin=self.origin,
        )


def study_from(
    kind: type[AnyStudy], table: Mapping[str, Any], folder: str, origin: Origin | None
) -> AnyStudy:
    """The Study of plain data whose paths are relative to the folder."""
    require(isinstance(table, Mapping), "A study is a table of keys, such as data and learners.")
    check_nesting(table, "The study")
    with spelled_by(Keys(current_spelling())):
        return _Reader(folder, origin).study(kind, table)


def read_study(kind: type[AnyStudy], path: str, trust: bool) -> AnyStudy:
    """The Study of a TOML file."""
    refuse_experiment_setup(Path(path))
    text, table = read_toml(path)
    study = study_from(kind, table, os.path.dirname(path), Origin(path, text))
    return replace(study, trust=trust, guarded=not trust)
