"""Reads rows for a model that is trained already, as its training data was read."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.filters import filter_names
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, declares_types, load, locate
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.errors import DataError, listing
from classeval_weka.learners.base import Model
from classeval_weka.support.events import keeping_notes, note
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.study.setup import Setup

_WINDOWS = "cp1252"
_RESCALING = (
    "Center",
    "MathExpression",
    "Normalize",
    "NumericCleaner",
    "NumericTransform",
    "Standardize",
)
"""The filters that change numbers and leave their column's name and type, so that nothing shows."""


def _words(data: Dataset) -> set[str]:
    labels = (label for a in data.attributes if a.type == "nominal" for label in a.labels)
    return {word for word in (*data.names, *labels) if not word.isascii()}


def _was_read_on_windows(header: Dataset, rows: Dataset) -> bool:
    """Whether the model knows words of these UTF-8 rows only as Cp1252 spells their bytes."""
    known = _words(header)
    unknown = _words(rows) - known
    return any(word.encode().decode(_WINDOWS, "replace") in known for word in unknown)


def _as_it_comes(source: DataSource, reading: Mapping[str, Any]) -> Dataset | None:
    """A file's rows with no regard to a model; None if it cannot be read so, or only once."""
    with suppress(DataError), keeping_notes(aloud=False):
        if isinstance(source, str | os.PathLike) and locate(source).is_file():
            return load(source, **reading)
    return None


def _check_scale(model: Model, rows: Dataset, names_its_filters: bool) -> None:
    """A model that the Explorer saved after preprocessing has only the names of its filters."""
    passed = filter_names(rows.relation)
    lacking = [name for name in filter_names(model.relation) if name not in passed]
    absent = [name for full in lacking if (name := full.rpartition(".")[2]) in _RESCALING]
    if not absent:
        return
    lead = f"The model learned from data filtered by {listing(absent)}, which it does not hold"
    way_out = f"Train it on the unfiltered file with {spell('filters')}, and it will hold it."
    if names_its_filters:
        raise DataError(
            f"{lead}. {rows.name} has not been through it, by its relation's name, so the "
            f"predictions would be wrong. {way_out}"
        )
    note(f"{lead}. {rows.name} is taken to be filtered the same way. If it is not: {way_out}")


def _with_ids(model: Model) -> Dataset:
    """The schema of a file of new rows, which may have the ID columns of the training data."""
    header = model.file_header
    names = model.training.identifying if model.training else ()
    return replace(header, roles=header.roles.assigning(dict.fromkeys(names, "id")))


def rows_for(
    model: Model,
    source: DataSource,
    reading: Mapping[str, Any],
    read: Callable[..., Dataset] = load,
) -> tuple[Model, Dataset]:
    """The model and the rows of `Model.meeting`, for rows that are yet to be read.

    `read` takes the keywords of `load`.
    """
    if isinstance(source, Dataset):
        model = model.facing(source)
    needs_a_look = bool(model.filters or _words(model.header))
    if needs_a_look and (plain := _as_it_comes(source, reading)) is not None:
        model = model.facing(plain)
        if not reading.get("encoding") and _was_read_on_windows(model.file_header, plain):
            reading = {**reading, "encoding": _WINDOWS}
            note(
                f"{plain.name} was read as WEKA's GUI does on Windows "
                f"({spell('encoding', _WINDOWS)}), since the model's training data was."
            )
    rows = read(source, like=_with_ids(model), **reading)
    _check_scale(model, rows, declares_types(source, ReadOptions(**reading)))
    return model, model.with_own_class(rows)


def study_rows_for(
    model: Model, setup: Setup, place: int, test: str | None = None
) -> tuple[Model, Dataset]:
    """The `rows_for` a study's data set, or for a test file that is read as that one is."""
    source = setup.sources[place]
    if source.filters:
        filtered = setup.datasets[place]
        # Rows that the user's filters dropped or copied must stay so.
        if model.facing(filtered) is model or not _keeps_rows(source.filters):
            return model.meeting(filtered)
        note(f"The model holds its filters, so {spell('filters')} was not fitted again.")

    def read(path: str | Dataset, like: Dataset, **reading: Any) -> Dataset:
        return replace(source, reading=reading).read_like(path, like)

    model, rows = rows_for(model, test or source.path, source.reading, read)
    return model, rows if test else replace(rows, name=source.title)


def _keeps_rows(filters: Sequence[str]) -> bool:
    return not any(".instance." in str(expand(Scheme.parse(text), FILTER)) for text in filters)
