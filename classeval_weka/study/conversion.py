"""`convert`: any data, filtered or not, as an ARFF or CSV file."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import numpy as np

from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.cells import MISSING_WORDS
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.decoding import decoded, plain_cell
from classeval_weka.data.files import data_inputs
from classeval_weka.data.loading import DataSource, declares_types, load_as_written
from classeval_weka.data.readers.options import ReadKeywords, ReadOptions
from classeval_weka.data.readers.text_folders import is_text_folder
from classeval_weka.data.reshape import (
    class_is_coded,
    with_class_last,
    with_labelled_class,
    without_identifiers,
)
from classeval_weka.display.escaping import spreadsheet
from classeval_weka.display.writers.exports import csv_text, write_table
from classeval_weka.errors import listing, require, shorten
from classeval_weka.learners.suitability import counts_columns
from classeval_weka.study.preparing import load
from classeval_weka.study.sources import filtered, second_file_reading
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.output_files import check_writable
from classeval_weka.support.overwriting import check_output


def _check_output(output: Path, *sources: DataSource | None) -> None:
    is_known = output.name.lower().endswith((".arff", ".arff.gz", ".csv"))
    require(is_known, f"The name must end in .arff, .arff.gz or .csv; {output} does not.", "output")
    check_writable(output)
    check_output(output, "convert", [file for source in sources for file in data_inputs(source)])


def _with_identifiers(data: Dataset, kept: Collection[str]) -> Dataset:
    """The data with its hidden IDs in front, as far as they are among the `kept` columns."""
    hidden = [name for name in data.roles.identifying if name in data.left_out and name in kept]
    if not hidden or data.is_sparse:
        return data
    attributes, columns = [], []
    for name in hidden:
        cells = [None if cell is None else str(cell) for cell in data.cells(name)]
        texts = [text for text in dict.fromkeys(cells) if text is not None]
        places = {text: place for place, text in enumerate(texts)}
        attributes.append(Attribute(name, "string", tuple(texts)))
        columns.append([np.nan if cell is None else places[cell] for cell in cells])
    return replace(
        data,
        attributes=(*attributes, *data.attributes),
        values=np.column_stack([*columns, data.dense()]),
        class_index=data.class_index + len(hidden),
    )


def _note_losses(data: Dataset) -> None:
    """Says what a CSV file will not give back as it is."""
    labels = dict.fromkeys(label for each in data.attributes for label in each.labels)
    if gaps := [repr(label) for label in labels if label in ("", "?", *MISSING_WORDS)]:
        note(f"In a CSV file, {listing(gaps)} will be read as missing. ARFF keeps every label.")
    if formulas := [repr(text) for text in (*data.names, *labels) if spreadsheet(text) != text]:
        note(
            f"An apostrophe was put before {listing(map(shorten, formulas))}, which a spreadsheet "
            "would run as a formula. ARFF keeps every text as it is."
        )
    if (data.weights != 1).any():
        note(f"A CSV file has no weights, so those of {data.name} are lost. ARFF keeps them.")


def _save_csv(data: Dataset, output: Path) -> None:
    bags = [repr(each.name) for each in data.attributes if each.type == "relational"]
    require(
        not bags, f"A CSV file cannot hold the relational {listing(bags)}. Write ARFF.", "output"
    )
    _note_losses(data)
    values = data.dense()
    columns = [
        (data.as_read(a.name) if a.name in data.roles.identifying else decoded(a, values[:, i]))
        for i, a in enumerate(data.attributes)
    ]
    cells = (
        [plain_cell(cell) for cell in row]
        for row in zip(*(each.tolist() for each in columns), strict=True)
    )
    rows = (["?" if cell is None else cell for cell in row] for row in cells)
    write_table(output, csv_text(data.names, rows))


def save_data(data: Dataset, output: Path, kept: Collection[str]) -> Dataset:
    """Writes ARFF without the IDs, or CSV with those among `kept`, and gives what it wrote."""
    if output.suffix.lower() == ".csv":
        data = _with_identifiers(with_class_last(data), kept)
        _save_csv(data, output)
        return data
    data = with_class_last(without_identifiers(data))
    save_arff(data, output)
    if not all(text.isascii() for a in data.attributes for text in (a.name, *a.labels)):
        note(
            "The file is UTF-8. If the GUI garbles its letters, set fileEncoding=UTF-8 in "
            "RunWeka.ini."
        )
    return data


def convert(
    data: DataSource,
    output: str | os.PathLike[str],
    *,
    like: DataSource | None = None,
    class_attribute: str | int | None = None,
    filters: str | Sequence[str] = (),
    **options: Unpack[ReadKeywords],
) -> Dataset:
    """Write an ARFF file that the WEKA GUI opens and scores as classeval does, or a CSV file.

    The class moves to the end, where the GUI looks for it. In a table, a class of a few whole
    numbers becomes labels. An ARFF file leaves the IDs out, and a CSV file keeps them.

    Parameters
    ----------
    data
        Anything that `load` takes.
    output
        The file to write. Its name ends in .arff, .arff.gz or .csv.
    like
        Training data. The file then gets its attributes and labels, as a test set needs.
    class_attribute
        The class, by name or by number from 1. By default the last column.
    filters
        WEKA filters to apply first, in order. With `like`, they are fitted to the training data.
    **options
        How to read the data and `like`: see `ReadOptions`.

    Returns
    -------
    Dataset
        The data as it was written.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.convert("weather", "windy.arff", class_attribute="windy").names[-1]
    'windy'
    """
    _check_output(Path(output), data, like)
    model = data if like is None else like
    is_table = Path(output).suffix.lower() == ".csv"
    test = None
    if filters:
        read = load_as_written(model, **options)
        if like is not None:
            test = load(data, like=read, **second_file_reading(options))
        dataset, test = filtered(read, as_tuple(filters), class_attribute, test)
        # A filter that counts columns sees the IDs, so one that is gone was meant to go.
        kept = dataset.names if any(map(counts_columns, as_tuple(filters))) else read.names
    else:
        dataset = load(model, class_attribute=class_attribute, **options)
        kept = dataset.names
    if isinstance(model, str | os.PathLike) and is_text_folder(Path(model).expanduser()):
        kept = (*kept, *dataset.roles.identifying)
    dataset = dataset if is_table else without_identifiers(dataset)
    is_open = not declares_types(model, ReadOptions(**options)) and not options.get("numeric")
    if is_open and class_is_coded(dataset):
        dataset = with_labelled_class(dataset)
    if like is None and dataset.roles.group and not is_table:
        note(
            f"The GUI cannot keep the rows of one {dataset.roles.group!r} together, so its "
            "cross-validation of this file will be too good."
        )
    if like is None:
        return save_data(dataset, Path(output), kept)
    if test is None:
        test = load(data, like=dataset, **second_file_reading(options))
    else:
        test = load(test, like=dataset)
    # Under the training file's header, a test file's own IDs are blank.
    return save_data(without_identifiers(test), Path(output), kept)
