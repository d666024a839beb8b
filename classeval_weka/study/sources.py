"""Where a study's data comes from, and how it is read."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from classeval_weka.bridge.filters import apply_filters
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, as_datasets, load, locate
from classeval_weka.data.readers.frames import is_pair
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_tuple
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
    name: str | None = None
    class_attribute: str | int | None = None
    filters: tuple[str, ...] = ()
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
        """Before the filters. With filters, the class counts among what they leave."""
        target = None if self.filters else self.class_attribute
        is_as_given = target is None and not self.name and not self.reading
        if isinstance(self.path, Dataset) and is_as_given:
            return self.path
        return load(self.path, name=self.name, class_attribute=target, **self.reading)

    def read_like(self, path: str | Dataset, like: Dataset) -> Dataset:
        """A second file, read the same way, whose columns take their types from `like`."""
        reading = {key: value for key, value in self.reading.items() if key not in _OF_THE_SCHEMA}
        return load(path, like=like, **reading)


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
    return tuple(_of_table(given, **settings))


def _of_table(table: DataSource, **settings: Any) -> list[Source]:
    """A frame is read at once, so that the Study does not change when the frame does."""
    reading = settings.pop("reading", {})
    datasets = [load(table, **reading)] if reading else as_datasets(table)
    return [Source(data, **settings) for data in datasets]


def filtered(
    data: Dataset, filters: Sequence[str], class_attribute: str | int | None, test: Dataset | None
) -> tuple[Dataset, Dataset | None]:
    """Filters the whole file and its test set, then picks the class among what is left."""
    if isinstance(class_attribute, str) and class_attribute in data.names:
        data = data.with_class(class_attribute)
    if filters:
        before = data.class_attribute.name
        was_last = data.class_index == len(data.attributes) - 1
        data, test = apply_filters(data, filters, test)
        if class_attribute is None and was_last and data.names[-1] != before:
            class_attribute = len(data.attributes)
            note(
                f"After filtering, the last attribute, and so the class, is {data.names[-1]!r}, "
                f"not {before!r}. Choose the class with {spell('class_attribute')}."
            )
    return (data if class_attribute is None else data.with_class(class_attribute)), test


def file_digest(path: str) -> str | None:
    """The SHA-256 that `sha256sum` gives; None for a pipe, which can be read only once."""
    found = locate(path)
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
    }
