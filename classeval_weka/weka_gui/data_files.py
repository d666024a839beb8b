"""The data that results are checked against, each file in every way that WEKA may have read it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from classeval_weka.data.attribute import Attribute
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import locate
from classeval_weka.data.readers.formats import bare_name, file_format
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.text import first_text
from classeval_weka.data.reshape import without_identifiers
from classeval_weka.data.role_decision import as_weka_takes_it
from classeval_weka.errors import DataError, listing, require
from classeval_weka.study.sources import Source, as_sources
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.support.events import keeping_notes, note
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.spelling import spell

DATA_ENDINGS = (".arff", ".csv", ".tsv", ".xlsx", ".xrff", ".json", ".names", ".libsvm", ".dat")
_MOST_CONTRASTS = 3
_OF_COLUMNS = {"drop", "nominal", "numeric", "string"}


@dataclass(frozen=True, eq=False)
class Reading:
    """A data set, and the Source that gives it. `remark` says how that differs from our own way."""

    source: Source
    data: Dataset
    remark: str = ""

    def without(self, columns: Sequence[str]) -> Reading:
        """The reading with those columns dropped. At least two must remain."""
        settings, data = self.source.reading, self.data
        dropped = [*as_tuple(settings.get("drop")), *columns]
        if data.class_attribute.name in columns:
            data = data.with_class([name for name in data.names if name not in columns][-1])
        remark = f"The run left out {listing(map(repr, columns))} of {data.name}."
        return Reading(
            replace(self.source, reading={**settings, "drop": dropped}),
            data.without(*columns),
            f"{self.remark} {remark}".lstrip(),
        )


@dataclass(frozen=True)
class _Way:
    """One way to read a file."""

    settings: Mapping[str, str] = field(default_factory=dict)
    has_roles: bool = False
    """Whether the data is read as classeval's runs read it: no IDs, and a coded class as labels."""
    is_whole: bool = False
    """Whether the user's settings of the columns, which WEKA's GUI does not know, are left out."""


def files_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The files in a folder and its subfolders, in the order of their names, but no hidden ones."""
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(
        path
        for path in found
        if not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
    )


def is_data_file(path: Path) -> bool:
    """Whether a file's name is that of data."""
    return bare_name(path).suffix.lower() in DATA_ENDINGS


def _kind(attribute: Attribute) -> str:
    return {"numeric": "numbers", "nominal": "labels", "string": "text"}.get(
        attribute.type, f"{attribute.type}s"
    )


def _contrast(ours: Attribute, wekas: Attribute) -> str | None:
    if ours.name != wekas.name:
        return f"the column {ours.name!r} is called {wekas.name!r}"
    if ours.type != wekas.type:
        return f"{ours.name!r} holds {_kind(wekas)}, not {_kind(ours)}"
    if further := [label for label in wekas.labels if label not in ours.labels]:
        return f"{ours.name!r} has the label {listing(map(repr, further), 3)}"
    return None if ours == wekas else f"the labels of {ours.name!r} come in another order"


def _contrasts(ours: Dataset | None, wekas: Dataset) -> str:
    """What WEKA's reading has that ours has not."""
    if ours is None:
        return "classeval's own reader refuses it"
    if len(ours.attributes) != len(wekas.attributes):
        return f"it has {len(wekas.attributes)} columns, not {len(ours.attributes)}"
    found = [f"it has {len(wekas):,} rows, not {len(ours):,}"] if len(ours) != len(wekas) else []
    found += filter(None, map(_contrast, ours.attributes, wekas.attributes))
    rest = len(found) - _MOST_CONTRASTS
    shown = "; ".join(found[:_MOST_CONTRASTS]) or "some values differ"
    return f"{shown}; and {rest} more" if rest > 0 else shown


class DataFile:
    """One data set of the user's. It is read when first needed, and each way only once."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.name = source.path if isinstance(source.path, str) else source.title
        self.error: DataError | None = None
        """Why our own reader refuses the file, once that has been tried."""
        self._read: dict[int, Reading | None] = {}

    @property
    def format(self) -> str | None:
        """The file's format. None for data in memory, and for a pipe, which is read only once."""
        if (
            not isinstance(self.source.path, str)
            or not (path := locate(self.source.path)).is_file()
        ):
            return None
        try:
            return file_format(path, ReadOptions(**self.source.reading))
        except DataError:
            return None

    @property
    def is_table(self) -> bool:
        """Whether the file is a table, with no relation name and no declared order of labels."""
        return self.format in ("csv", "xlsx")

    def _guis_ways(self) -> Iterator[dict[str, str]]:
        """The settings under which WEKA's GUI may have read it."""
        kind, given = self.format, self.source.reading
        if kind not in ("csv", "arff") or given.get("reader") == "classeval":
            return
        start = first_text(locate(str(self.source.path)), given.get("encoding"))
        header = start.partition("\n")[0] if kind == "csv" else ""
        marks = [{"delimiter": mark} for mark in ";\t" if mark in header]
        for separator in [{}, *marks]:
            yield {"reader": "weka", **separator}
            yield {"reader": "weka", "encoding": "cp1252", **separator}

    def _ways(self) -> Iterator[_Way]:
        """Each way to read it, the plainest of ours first."""
        yield _Way()
        yield from map(_Way, self._guis_ways())
        if self.is_table or isinstance(self.source.path, Dataset):
            yield _Way(has_roles=True)
        if self.format and _OF_COLUMNS & self.source.reading.keys():
            yield from (_Way(s, is_whole=True) for s in ({}, *self._guis_ways()))

    def _read_so(self, way: _Way) -> tuple[Source, Dataset]:
        given = self.source.reading
        kept = {name: given[name] for name in given if not (way.is_whole and name in _OF_COLUMNS)}
        own = {**way.settings, **kept}
        source = replace(self.source, class_attribute=None, filters=(), reading=own)
        with keeping_notes(aloud=False):
            if way.has_roles:
                return source, as_weka_takes_it(without_identifiers(source.read()))
            data = as_weka_takes_it(source.read_as_written())
            return source.without_roles() if self.is_table else source, data

    def _remark(self, way: _Way, data: Dataset) -> str:
        if way.is_whole and not way.settings:
            return f"{self.name} was read without the settings of its columns."
        if not way.settings:
            return ""
        is_windows = "encoding" in way.settings
        where = "WEKA's GUI does on Windows, in Cp1252" if is_windows else "the GUI does"
        usual = self._read[0]
        contrasts = _contrasts(usual.data if usual else None, data)
        flags = " ".join(spell(name, value) for name, value in way.settings.items())
        return f"{self.name} was read as {where} ({flags}): {contrasts}."

    def _reading(self, way: _Way) -> Reading | None:
        try:
            source, data = self._read_so(way)
        except DataError as error:
            self.error = self.error or error
            return None
        if any(
            known and known.data.fingerprint == data.fingerprint for known in self._read.values()
        ):
            return None
        return Reading(source, data, self._remark(way, data))

    def readings(self) -> Iterator[Reading]:
        """Each that gives other data than those before it."""
        for place, way in enumerate(self._ways()):
            # The settings of the columns are the user's own, so a mistake in them is no way on.
            if way.is_whole and not any(self._read.values()):
                return
            if place not in self._read:
                self._read[place] = self._reading(way)
            if reading := self._read[place]:
                yield reading

    @property
    def data(self) -> Dataset:
        """The first reading. Raises our reader's error if there is none."""
        for reading in self.readings():
            return reading.data
        assert self.error
        raise self.error


def _of_folder(folder: str, source: Source) -> list[DataFile]:
    found = []
    for path in filter(is_data_file, files_in(folder)):
        file = DataFile(replace(source, path=str(path), name=None))
        if any(file.readings()):
            found.append(file)
        else:
            note(f"{path} is left out, as it cannot be read: {file.error}")
    require(bool(found), f"The folder {folder} holds no data file that can be read.", "data")
    return found


def data_files(given: Any, reading: Mapping[str, Any]) -> list[DataFile]:
    """The files in whatever a Study takes as data, and in folders. Raises if a named one is bad."""
    found = []
    for source in as_sources(given, **({"reading": reading} if reading else {})):
        folder = os.path.expanduser(source.path) if isinstance(source.path, str) else ""
        if os.path.isdir(folder) and folder not in DATA_SETS:
            found += _of_folder(folder, source)
        else:
            file = DataFile(source)
            if not any(file.readings()) and file.error:
                raise file.error
            found.append(file)
    return found
