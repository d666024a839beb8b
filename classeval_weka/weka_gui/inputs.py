"""The files that a verification reads, so that nothing is written over them."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from classeval_weka.data.files import data_inputs
from classeval_weka.study.inputs import file_inputs, scheme_inputs
from classeval_weka.study.sources import Source
from classeval_weka.support.lists import as_list
from classeval_weka.support.overwriting import Input
from classeval_weka.weka_gui.bench import Overrides
from classeval_weka.weka_gui.data_files import files_in, is_data_file

_HEADER_OF_MARKS = b"file,result,status,"


def texts_in(folder: str | os.PathLike[str]) -> list[Path]:
    """The files of a folder that are taken for WEKA's output."""
    return [p for p in files_in(folder) if not is_data_file(p) and p.suffix != ".model"]


def _is_folder(entry: object) -> bool:
    return isinstance(entry, str | os.PathLike) and os.path.isdir(os.path.expanduser(entry))


def _is_table_of_marks(path: Path) -> bool:
    """An earlier export, which is nobody's data even if it lies among the data."""
    with path.open("rb") as stream:
        return _HEADER_OF_MARKS in stream.read(2 * len(_HEADER_OF_MARKS))


def _of_data(given: Any, role: str) -> Iterator[Input]:
    for entry in given.values() if isinstance(given, Mapping) else as_list(given):
        source: Any = entry.path if isinstance(entry, Source) else entry
        if not _is_folder(source):
            yield from data_inputs(source, role)
            continue
        for path in filter(is_data_file, files_in(os.path.expanduser(source))):
            if os.access(path, os.R_OK) and not _is_table_of_marks(path):
                yield from data_inputs(path, role)


def verification_inputs(buffers: Any, data: Any, test: Any, given: Overrides) -> tuple[Input, ...]:
    """The files that `verify_all` reads, given these arguments. No file is parsed."""
    found = []
    for entry in [] if isinstance(buffers, Mapping) else as_list(buffers):
        found += file_inputs(
            "a text to verify", *(texts_in(entry) if _is_folder(entry) else [entry])
        )
    found += [*_of_data(data, "the data"), *_of_data([] if test is None else test, "the test set")]
    found += file_inputs("the cost matrix", given.cost)
    found += scheme_inputs(filter(None, (given.scheme, given.default_scheme, *given.filters)))
    return tuple(dict.fromkeys(found))
