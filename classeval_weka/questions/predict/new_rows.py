"""Reads the rows that are to be predicted, whatever their class column holds."""

import os
import shutil
from pathlib import Path
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, load, locate
from classeval_weka.errors import DataError
from classeval_weka.support.events import keeping_notes, note
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.scratch import scratch_folder


def _from_pipe(pipe: Path, like: Dataset, reading: dict[str, Any]) -> Dataset:
    """A pipe can be read only once, and a second try may be needed."""
    with scratch_folder() as folder:
        with pipe.open("rb") as stream, (copy := folder / pipe.name).open("wb") as kept:
            shutil.copyfileobj(stream, kept)
        return load_to_predict(copy, like=like, **reading)


def _without_class(source: Any, like: Dataset, reading: dict[str, Any]) -> Dataset:
    name = like.class_attribute.name
    if name in getattr(source, "columns", ()):
        # A frame's columns are all read before any is dropped.
        return load(source.drop(columns=name), like=like, **reading)
    dropping: dict[str, Any] = {**reading, "drop": (*as_tuple(reading.get("drop")), name)}
    return load(source, like=like, **dropping)


def load_to_predict(source: DataSource, *, like: Dataset, **reading: Any) -> Dataset:
    """The rows as `load` gives them. A class column that says such as "unknown" is left out."""
    if isinstance(source, str | os.PathLike) and locate(source, may_be_folder=True).is_fifo():
        return _from_pipe(locate(source), like, reading)
    with keeping_notes(aloud=False) as notes:
        try:
            rows = load(source, like=like, **reading)
        except DataError as refusal:
            notes.clear()
            try:
                rows = _without_class(source, like, reading)
            except DataError as other:
                # A file that has no class column was refused for something else.
                raise (refusal if other.parameter == "drop" else other) from None
            notes.append(
                f"{rows.name}: {like.class_attribute.name!r} holds values that the model's class "
                "cannot have, and was left out. Predicting does not need it."
            )
    for text in notes:
        note(text)
    return rows
