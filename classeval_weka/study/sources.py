"""Where a study's data comes from, and how it is read."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.filters import apply_filters
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, load, load_as_written, locate
from classeval_weka.data.readers.frames import is_pair
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.reshape import without_identifiers
from classeval_weka.data.role_decision import overruling, with_class_decided, with_columns_decided
from classeval_weka.learners.suitability import counts_columns
from classeval_weka.support.events import keeping_notes, note, prefixed
from classeval_weka.support.headings import READING
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import spell

_OF_THE_SCHEMA = ("drop", "nominal", "numeric", "string")


@dataclass(frozen=True)
class Source:
    """One data set of a Study.

    Parameters
    ----------
    path
        A file, the name of a bundled set such as "iris", or a Dataset.
    name
        What tables call it. By default, the file's name without its ending.
    class_attribute
        The column to predict, by name or by number from 1. By default, the last.
    filters
        WEKA filters for the whole file, applied first, as in the Explorer's Preprocess tab.
    reading
        The keywords of `load` that say how to read the file, such as {"drop": ["id"]}.
    """

    path: str | Dataset
    name: str | None = setting("What tables call the data.")
    class_attribute: str | int | None = setting(
        "The class, by name or by number from 1.",
        label="Class",
        usual="the last",
        flags=("--class",),
        key="class",
        metavar="NAME|INDEX",
    )
    filters: tuple[str, ...] = setting(
        "A filter for the whole file, applied first. In an evaluation, one that would leak runs "
        "inside the folds.",
        (),
        label="Filters for the whole file",
        flags=("--filter",),
        metavar="SCHEME",
        group=READING,
    )
    reading: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.path, os.PathLike):
            object.__setattr__(self, "path", os.fspath(self.path))
        object.__setattr__(self, "filters", as_tuple(self.filters))
        ReadOptions(**self.reading)

    @property
    def title(self) -> str:
        """The name that the data will have once it is read."""
        if isinstance(self.path, Dataset):
            return self.name or self.path.name
        return self.name or Path(Path(self.path).name.removesuffix(".gz")).stem

    def read(self) -> Dataset:
        """The data before the filters. With filters, the class counts among what they leave."""
        if self.filters:
            return self.read_as_written()
        return load(self.path, name=self.name, class_attribute=self.class_attribute, **self.reading)

    def read_as_written(self) -> Dataset:
        """The data before the filters, the choice of the class, and any decision on roles."""
        return load_as_written(self.path, name=self.name, **self.reading)

    def without_roles(self) -> Source:
        """The source with the options under which each column is an input, as it is to WEKA."""
        reading = dict(self.reading)
        with keeping_notes(aloud=False):
            for parameter, name in overruling(self.read_as_written()):
                reading[parameter] = [*as_tuple(reading.get(parameter) or ()), name]
        return replace(self, reading=reading)

    def read_like(self, path: str | Dataset, like: Dataset) -> Dataset:
        """A second file, read the same way, whose columns take their types from `like`."""
        return load(path, like=like, **second_file_reading(self.reading))


def second_file_reading(reading: Mapping[str, Any]) -> dict[str, Any]:
    """The options for a test file: the training file has settled its columns and their types."""
    return {key: value for key, value in reading.items() if key not in _OF_THE_SCHEMA}


def own_test_reading(
    of_test: Mapping[str, Any], of_data: Mapping[str, Any]
) -> dict[str, Any] | None:
    """The `test_reading` of a file that has options of its own, or None if the data's will do."""
    own = second_file_reading(of_test)
    dropped = as_tuple(of_data.get("drop"))
    if more := [name for name in as_tuple(of_test.get("drop")) if name not in dropped]:
        own["drop"] = more
    return None if own == second_file_reading(of_data) else own


def as_sources(given: Any, **settings: Any) -> tuple[Source, ...]:
    """One data set, a list of them, or a dict of named ones. `settings` are each Source's."""
    if isinstance(given, Mapping):
        return tuple(
            replace(source, name=str(name))
            for name, entry in given.items()
            for source in as_sources(entry, **settings)
        )
    if isinstance(given, Source):
        return (replace(given, **settings),)
    if isinstance(given, str | os.PathLike | Dataset):
        return (Source(given, **settings),)  # type: ignore[arg-type]
    if isinstance(given, list | tuple) and not is_pair(given):
        return tuple(source for entry in given for source in as_sources(entry, **settings))
    return (_of_table(given, **settings),)


def _of_table(table: DataSource, **settings: Any) -> Source:
    """The Source of a table in memory.

    A frame is read at once, so that the Study does not change when the frame does.
    """
    reading = settings.pop("reading", {})
    return Source(load_as_written(table, **reading), **settings)


def with_ids_known(data: Dataset, class_attribute: str | int | None) -> Dataset:
    """Data that is yet to be filtered, as the schema of a test set, which needs no IDs."""
    is_named = isinstance(class_attribute, str) and class_attribute in data.names
    classed = data.with_class(str(class_attribute)) if is_named else data
    ids = with_columns_decided(classed, []).roles.named("id")
    return replace(data, roles=data.roles.assigning(dict.fromkeys(ids, "id")))


def filtered(
    data: Dataset, filters: Sequence[str], class_attribute: str | int | None, test: Dataset | None
) -> tuple[Dataset, Dataset | None]:
    """Filters the whole file and its test set, then picks the class among what is left."""
    if isinstance(class_attribute, str) and class_attribute in data.names:
        data = data.with_class(class_attribute)
    notes: list[str] = []
    if filters:
        before = data.class_attribute.name
        was_last = data.class_index == len(data.attributes) - 1
        is_class_known = class_attribute in (None, before)
        source = _for_filters(data, filters, is_class_known, notes)
        data, test = apply_filters(source, filters, test)
        data = _with_roles_of(data, source)
        if class_attribute is None and was_last and data.names[-1] != before:
            class_attribute = _class_once_not_last(data, before, filters)
    if class_attribute is not None:
        data = data.with_class(class_attribute)
    data = with_class_decided(data, notes)
    for text in notes:
        note(prefixed(f"{data.name}: ", text))
    return data, test


def _class_once_not_last(data: Dataset, before: str, filters: Sequence[str]) -> str:
    """The class stays, unless the filters removed it or were asked to put another column last."""
    last = data.names[-1]
    schemes = (expand(Scheme.parse(text), FILTER) for text in filters)
    if before in data.names and not any(map(_reorders, schemes)):
        note(
            f"The class is still {before!r}, though the filters put {last!r} last. The Explorer "
            f"would predict that; to do the same, use {spell('class_attribute', last)}."
        )
        return before
    note(
        f"After filtering, the last attribute, and so the class, is {last!r}, not {before!r}. "
        f"Choose the class with {spell('class_attribute')}."
    )
    return last


def _reorders(scheme: Scheme) -> bool:
    return scheme.simple_name == "Reorder" or any(_reorders(part) for _, part in scheme.parts())


def _for_filters(
    data: Dataset, filters: Sequence[str], is_class_known: bool, notes: list[str]
) -> Dataset:
    """The data with its roles, as far as they cannot upset what the filters were meant to do."""
    data = with_columns_decided(data, notes)
    if not is_class_known or any(map(counts_columns, filters)):
        return data
    names = [expand(Scheme.parse(text), FILTER).name for text in filters]
    if not any(name.endswith(".NumericToNominal") for name in names):
        data = with_class_decided(data, notes)
    # A filter of rows keeps the IDs as columns, by which equal rows are told apart afterwards.
    return data if any(".instance." in name for name in names) else without_identifiers(data)


def _with_roles_of(data: Dataset, source: Dataset) -> Dataset:
    """Filtered data with the roles of the columns that it still has, or remembers."""
    known = {*data.names, *data.origin.columns}
    kept = {name: role for name, role in source.roles.assigned.items() if name in known}
    return replace(data, roles=replace(source.roles, assigned=kept))


def file_digest(path: str) -> str | None:
    """The SHA-256 that `sha256sum` gives; None for a folder, or a pipe that is read once."""
    found = locate(path, may_be_folder=True)
    if not found.is_file():
        return None
    with found.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def data_summary(data: Dataset, filters: Sequence[str]) -> dict[str, Any]:
    """What a paper's table of data sets says of one."""
    stored = data.values if isinstance(data.values, np.ndarray) else data.values.data
    types = [attribute.type for attribute in data.features]
    return {
        "name": data.name,
        "rows": len(data),
        "attributes": len(types),
        "numeric": types.count("numeric"),
        "nominal": types.count("nominal"),
        "classes": len(data.labels),
        "missing": int(np.isnan(stored).sum()),
        "class": data.class_attribute.name,
        "filters": list(filters),
        "hidden": data.roles.identifying,
    }
