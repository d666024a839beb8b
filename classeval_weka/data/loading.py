"""`load`: one way in for every source of data."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, Unpack, cast

from classeval_weka.bridge import loaders
from classeval_weka.data.column_names import hint_of
from classeval_weka.data.column_notes import merged
from classeval_weka.data.dataset import Dataset, find_column
from classeval_weka.data.files import data_inputs
from classeval_weka.data.readers.arff import read_arff
from classeval_weka.data.readers.delimited import delimited_rows
from classeval_weka.data.readers.formats import bare_name, file_format
from classeval_weka.data.readers.frames import frame_to_dataset, is_pair
from classeval_weka.data.readers.keel import read_keel
from classeval_weka.data.readers.layout import Table, find_table
from classeval_weka.data.readers.options import ReadKeywords, ReadOptions, advice, read_options
from classeval_weka.data.readers.tables import declared_types, table_to_dataset
from classeval_weka.data.readers.text import open_as_weka, open_text, reading
from classeval_weka.data.readers.text_folders import is_text_folder, read_text_folder
from classeval_weka.data.readers.totals import KeptRowNote
from classeval_weka.data.readers.workbook import workbook_rows
from classeval_weka.data.reshape import align, as_labels
from classeval_weka.data.role_decision import reopened, with_likely_class, with_roles
from classeval_weka.data.roles import Roles
from classeval_weka.errors import DataError, listing, require, suggestion
from classeval_weka.support.bundled import DATA_SETS, bundled_path
from classeval_weka.support.events import note, prefixed
from classeval_weka.support.lists import as_list, distinct_names
from classeval_weka.support.scratch import scratch_folder
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike
    from scipy.sparse import sparray, spmatrix


class WrappedInstances(Protocol):
    """The `Instances` of python-weka-wrapper3."""

    jobject: Any


DataSource: TypeAlias = (
    "Dataset | str | os.PathLike[str] | pd.DataFrame | ArrayLike | sparray | spmatrix"
    " | tuple[object, object] | WrappedInstances"
)
"""A file, a bundled set's name, a data frame, a matrix, a pair `(X, y)` or WEKA's Instances."""
DataSources: TypeAlias = "DataSource | Sequence[DataSource] | Mapping[str, DataSource]"
"""One source, a list of them, or a dict that names them."""


def load(
    source: DataSource,
    *,
    class_attribute: str | int | None = None,
    like: DataSource | None = None,
    name: str | None = None,
    **options: Unpack[ReadKeywords],
) -> Dataset:
    """Reads data and decides its roles. The public `load` adds filters, and has the details."""
    settings, notes = read_options(options), list[str]()
    schema = None if like is None else as_dataset(like)
    data = _read(source, settings, notes, class_attribute, schema)
    if schema is None:
        if class_attribute is None:
            data = with_likely_class(data, notes)
        return _announced(with_roles(data, notes), source, name, notes)
    aligned = align(_announced(data, source, name, notes), schema)
    return replace(aligned, roles=_roles_like(aligned, schema))


def load_as_written(
    source: DataSource,
    *,
    class_attribute: str | int | None = None,
    name: str | None = None,
    **options: Unpack[ReadKeywords],
) -> Dataset:
    """Loads data as `load` does, but decides no role: the class is yet to come, or absent."""
    notes: list[str] = []
    data = _read(source, read_options(options), notes, class_attribute, None)
    return _announced(data, source, name, notes)


def load_scores(path: Path | str, **options: Unpack[ReadKeywords]) -> Dataset:
    """Loads a table of scores as written. The caller decides on its summary rows, and says so."""
    notes: list[str] = []
    data = _read(path, read_options(options), notes, None, None)
    return _announced(data, path, None, [n for n in notes if not isinstance(n, KeptRowNote)])


def _read(
    source: DataSource,
    options: ReadOptions,
    notes: list[str],
    class_attribute: str | int | None,
    like: Dataset | None,
) -> Dataset:
    if not isinstance(source, str | os.PathLike):
        return _select(_in_memory(source, options, notes, like), options, class_attribute)
    path = locate(source, may_be_folder=True)
    with reading(path):
        data = _read_file(path, options, notes, class_attribute, like)
    data = replace(data, files=tuple(file.path for file in data_inputs(source)))
    stem = bare_name(path).stem
    return replace(data, name=stem, relation=stem if data.relation == data.name else data.relation)


def _announced(data: Dataset, source: DataSource, name: str | None, notes: list[str]) -> Dataset:
    """Tells the user what was assumed, and gives the data those notes and its name."""
    is_file = isinstance(source, str | os.PathLike)
    prefix = f"{locate(cast(str, source), may_be_folder=True).name}: " if is_file else ""
    texts = [prefixed(prefix, text) for text in merged(notes)]
    for text in texts:
        note(text)
    if texts:
        data = replace(data, notes=tuple(dict.fromkeys([*data.notes, *texts])))
    return replace(data, name=name) if name else data


def _roles_like(data: Dataset, like: Dataset) -> Roles:
    """The training data's roles. A model has forgotten its IDs, so those are found anew."""
    ids = [name for name in data.left_out if hint_of(name) in ("subject", "id", "serial", "key")]
    return like.roles.assigning({name: "id" for name in ids if name not in like.roles.assigned})


def _in_memory(
    source: object, options: ReadOptions, notes: list[str], like: Dataset | None
) -> Dataset:
    if isinstance(source, Dataset):
        return source
    if loaders.is_wrapped(source):
        return loaders.from_wrapper(source)
    return frame_to_dataset(source, options, notes, like)


def declares_types(source: DataSource, options: ReadOptions) -> bool:
    """Whether the source says of each column what it holds, where a table leaves it to a guess."""
    if isinstance(source, str | os.PathLike):
        # A pipe has been emptied by now.
        path = locate(source, may_be_folder=True)
        if is_text_folder(path):
            return True
        return path.is_file() and file_format(path, options) not in ("csv", "xlsx", "libsvm")
    return loaders.is_wrapped(source)


def locate(source: str | os.PathLike[str], *, may_be_folder: bool = False) -> Path:
    """The file that a path, or the name of a bundled set, stands for."""
    path = Path(source).expanduser()
    if not os.path.isfile(path) and str(source) in DATA_SETS:
        return bundled_path(f"data/{source}.arff")
    if not os.path.exists(path):
        neighbours = os.listdir(path.parent)[:5000] if os.path.isdir(path.parent) else []
        raise DataError(
            f"{source}: there is no such file.{suggestion(path.name, [*neighbours, *DATA_SETS])} "
            f"The bundled data sets are {listing(DATA_SETS)}."
        )
    if path.is_dir() and not may_be_folder:
        raise DataError(f"{source} is a folder, not a data file.")
    return path


def _select(data: Dataset, options: ReadOptions, class_attribute: str | int | None) -> Dataset:
    """Applies the class, the types and the columns to leave out, all counted as in the source."""
    types = declared_types(list(data.names), options)
    data = reopened(data, [data.names[index] for index in types])
    for index, kind in types.items():
        attribute = data.attributes[index]
        if kind == "nominal" and attribute.type in ("numeric", "string"):
            data = as_labels(data, index)
        elif (kind, attribute.type) == ("string", "nominal"):
            data = data.with_column(index, replace(attribute, type=kind), data.column(index))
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
    return data.without(*names) if names else data


def _read_file(
    path: Path,
    options: ReadOptions,
    notes: list[str],
    class_attribute: str | int | None,
    like: Dataset | None,
) -> Dataset:
    if is_text_folder(path) and not options.input_format:
        return _select(read_text_folder(path, options.encoding, notes), options, class_attribute)
    if not path.is_file():
        # The readers pass over a file twice, which a pipe does not allow.
        with scratch_folder() as folder, path.open("rb") as pipe:
            with (copy := Path(folder, path.name)).open("wb") as stream:
                shutil.copyfileobj(pipe, stream)
            return _read_file(copy, options, notes, class_attribute, like)
    kind = file_format(path, options)
    if idle := options.idle_for(kind):
        notes.append(f"{listing(map(spell, idle))} has no effect on how this {kind} file is read.")
    if kind == "xlsx" or (kind == "csv" and options.reader != "weka"):
        table, usual_mark = _find_table(path, kind, options, notes)
        return table_to_dataset(
            table, options, notes, class_attribute=class_attribute, like=like, usual_mark=usual_mark
        )
    if kind == "keel":
        return _read_keel(path, options, notes, class_attribute)
    if kind == "arff":
        data = _read_arff(path, options, notes)
    else:
        from classeval_weka.data.readers.through_weka import WekaReader

        data = WekaReader(loaders.run_loader, path, options, like, notes).read(kind)
    return _select(data, options, class_attribute)


def _find_table(path: Path, kind: str, options: ReadOptions, notes: list[str]) -> tuple[Table, str]:
    """The table, and the decimal mark that goes without saying in such a file, if one does."""
    if kind == "xlsx":
        rows = workbook_rows(path, options, notes)
        return find_table(rows, str(path), options, notes, ragged=True), "."
    with open_text(path, options.encoding, notes) as text:
        rows, delimiter = delimited_rows(text, str(path), options, notes)
        table = find_table(rows, str(path), options, notes, ragged=False)
    if len(table.names) == 1 and not options.delimiter:
        assumed = "No separator was found, so it was read as a table of one column"
        notes.append(advice(assumed, "delimiter", "input_format"))
    return table, "" if delimiter == ";" else "."


def _read_arff(path: Path, options: ReadOptions, notes: list[str]) -> Dataset:
    encoding, as_weka = options.encoding, options.reader == "weka"
    with open_as_weka(path, encoding) if as_weka else open_text(path, encoding, notes) as text:
        return read_arff(text, str(path), notes)


def _read_keel(
    path: Path, options: ReadOptions, notes: list[str], class_attribute: str | int | None
) -> Dataset:
    with open_text(path, options.encoding, notes) as text:
        whole, idle = read_keel(text, str(path), notes)
    data = _select(whole, options, class_attribute)
    if unused := [attribute.name for attribute in data.features if attribute.name in idle]:
        notes.append(f"{listing(map(repr, unused))} is not among the @inputs, and was left out.")
        return data.without(*unused)
    return data


def as_dataset(source: DataSources) -> Dataset:
    """The one data set that a function was given. A dict with one entry names it."""
    if not isinstance(source, Mapping):
        return source if isinstance(source, Dataset) else load(cast(DataSource, source))
    datasets = as_datasets(source)
    require(len(datasets) == 1, f"This takes one data set, not {len(datasets)}.", "data")
    return datasets[0]


def as_datasets(source: DataSources) -> list[Dataset]:
    """The data sets that a function was given, in order, each with a name of its own."""
    if isinstance(source, Mapping):
        datasets = [_entry(str(name), entry) for name, entry in source.items()]
    else:
        datasets = [
            as_dataset(entry) for entry in ([source] if is_pair(source) else as_list(source))
        ]
    names = distinct_names([data.name for data in datasets])
    return [
        data if data.name == name else replace(data, name=name)
        for data, name in zip(datasets, names, strict=True)
    ]


def _entry(name: str, source: DataSource) -> Dataset:
    try:
        return load(source, name=name)
    except DataError as error:
        context = f"A dict of data holds a whole data set under each name. In {name!r}: "
        raise DataError(context + str(error), parameter=error.parameter) from None
