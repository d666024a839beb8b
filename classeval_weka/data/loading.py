"""`load`: one way in for every source of data."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.data.readers.arff import read_arff
from classeval_weka.data.readers.delimited import delimited_rows
from classeval_weka.data.readers.frames import frame_to_dataset
from classeval_weka.data.readers.layout import find_table
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.tables import declared_types, table_to_dataset
from classeval_weka.data.readers.text import open_text, reading
from classeval_weka.data.readers.workbook import workbook_rows
from classeval_weka.data.reshape import (
    align,
    as_labels,
)
from classeval_weka.errors import DataError, listing, suggestion
from classeval_weka.support.bundled import DATA_SETS, bundled_path
from classeval_weka.support.events import note, prefixed
from classeval_weka.support.lists import as_list, distinct_names
from classeval_weka.support.spelling import spell

_TABLE_ONLY = {"delimiter", "decimal", "header", "skip_rows", "missing", "date_order", "sheet"}


def load(
    source: Any,
    *,
    class_attribute: str | int | None = None,
    like: Dataset | None = None,
    name: str | None = None,
    **options: Any,
) -> Dataset:
    """Read a file, a bundled set by name, a data frame or a matrix.

    The class is given by name or by number from 1, and is the last attribute by default. With
    `like`, the result has that data set's schema, matched by column and label names. The other
    keywords are those of `ReadOptions`. What was assumed comes as `Note` warnings and in `.notes`.
    """
    settings = ReadOptions(**options)
    notes: list[str] = []
    if isinstance(source, str | os.PathLike):
        path = locate(source)
        with reading(path):
            data = _read_file(path, settings, notes, class_attribute, like)
        stem = Path(path.name.removesuffix(".gz")).stem
        relation = stem if data.relation == data.name else data.relation
        data = replace(data, name=stem, relation=relation)
        notes = [prefixed(f"{path.name}: ", text) for text in notes]
    else:
        if not isinstance(source, Dataset):
            source = frame_to_dataset(source, settings, notes, like)
        data = _select(source, settings, class_attribute)
    if notes or name:
        data = replace(data, notes=tuple(dict.fromkeys(notes)), name=name or data.name)
    for text in dict.fromkeys(notes):
        note(text)
    return data if like is None else align(data, like)


def locate(source: str | os.PathLike[str]) -> Path:
    path = Path(source).expanduser()
    if not os.path.isfile(path) and str(source) in DATA_SETS:
        return bundled_path(f"data/{source}.arff")
    if not os.path.exists(path):
        neighbours = os.listdir(path.parent)[:5000] if os.path.isdir(path.parent) else []
        raise DataError(
            f"{source}: there is no such file.{suggestion(path.name, [*neighbours, *DATA_SETS])} "
            f"The bundled data sets are {listing(DATA_SETS)}."
        )
    if path.is_dir():
        raise DataError(f"{source} is a folder, not a data file.")
    return path


def _select(data: Dataset, options: ReadOptions, class_attribute: str | int | None) -> Dataset:
    """Applies the class, the types and the columns to leave out, all counted as in the source."""
    for index, kind in declared_types(list(data.names), options).items():
        attribute = data.attributes[index]
        if kind == "nominal" and attribute.type in ("numeric", "string"):
            data = as_labels(data, index)
        elif kind != attribute.type:
            raise DataError(
                f"{attribute.name!r} is declared {attribute.type}, not {kind}.", parameter=kind
            )
    dropped = {find_column(data.names, column, "drop") for column in options.drop}
    if class_attribute is not None:
        data = data.with_class(class_attribute)
    elif data.class_index in dropped and len(dropped) < len(data.names):
        data = replace(data, class_index=max(set(range(len(data.names))) - dropped))
    names = [data.names[index] for index in sorted(dropped)]
    return data.remembering(names).without(*names) if names else data


def _starts_as_arff(stream: IO[str]) -> bool:
    lines = (line.strip() for line in iter(stream.readline, ""))
    first = next((line for line in lines if line and not line.startswith("%")), "")
    stream.seek(0)
    return first.lower().startswith("@relation")


def _read_file(
    path: Path,
    options: ReadOptions,
    notes: list[str],
    class_attribute: str | int | None,
    like: Dataset | None,
) -> Dataset:
    if not path.is_file():
        # The readers pass over a file twice, which a pipe does not allow.
        with tempfile.TemporaryDirectory() as folder, path.open("rb") as pipe:
            with (copy := Path(folder, path.name)).open("wb") as stream:
                shutil.copyfileobj(pipe, stream)
            return _read_file(copy, options, notes, class_attribute, like)
    with path.open("rb") as probe:
        signature = probe.read(4)
    if signature == b"\xd0\xcf\x11\xe0":
        raise DataError(f"{path} is an old or encrypted Excel workbook. Save it as xlsx or CSV.")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")
    if suffix in ("xrff", "json", "jsonl", "xml", "libsvm", "bsi") and not options.input_format:
        raise DataError(f"{path}: {suffix} files cannot be read. Save it as ARFF, CSV or xlsx.")
    kind = options.input_format or ("xlsx" if signature == b"PK\x03\x04" else None)
    if kind == "xlsx":
        rows = workbook_rows(path, options, notes)
        table, usual_mark = find_table(rows, str(path), options, notes, ragged=True), "."
    else:
        with open_text(path, options.encoding, notes) as text:
            if kind == "arff" or (kind is None and (suffix == "arff" or _starts_as_arff(text))):
                if idle := sorted(_TABLE_ONLY.intersection(options.given())):
                    notes.append(f"An ARFF file is not affected by {listing(map(spell, idle))}.")
                return _select(read_arff(text, str(path), notes), options, class_attribute)
            rows, delimiter = delimited_rows(text, str(path), options, notes)
            table = find_table(rows, str(path), options, notes, ragged=False)
            usual_mark = "" if delimiter == ";" else "."
    return table_to_dataset(
        table, options, notes, class_attribute=class_attribute, like=like, usual_mark=usual_mark
    )


def as_dataset(source: Any) -> Dataset:
    return source if isinstance(source, Dataset) else load(source)


def as_datasets(source: Any) -> list[Dataset]:
    datasets = [as_dataset(entry) for entry in as_list(source)]
    names = distinct_names([data.name for data in datasets])
    return [d if d.name == n else replace(d, name=n) for d, n in zip(datasets, names, strict=True)]
