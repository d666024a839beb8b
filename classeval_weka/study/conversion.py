"""`convert`: any data as an ARFF file that the WEKA GUI scores as classeval does."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Unpack

from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.files import data_inputs
from classeval_weka.data.loading import DataSource, declares_types, load
from classeval_weka.data.readers.options import ReadKeywords, ReadOptions
from classeval_weka.data.reshape import (
    class_is_coded,
    with_class_last,
    with_labelled_class,
    without_identifiers,
)
from classeval_weka.errors import require
from classeval_weka.support.events import note
from classeval_weka.support.output_files import check_writable
from classeval_weka.support.overwriting import check_output


def _check_output(output: Path, *sources: DataSource | None) -> None:
    is_arff = output.name.lower().endswith((".arff", ".arff.gz"))
    require(is_arff, f"The name must end in .arff or .arff.gz; {output} does not.", "output")
    check_writable(output)
    check_output(output, "convert", [file for source in sources for file in data_inputs(source)])


def convert(
    data: DataSource,
    output: str | os.PathLike[str],
    *,
    like: DataSource | None = None,
    class_attribute: str | int | None = None,
    **options: Unpack[ReadKeywords],
) -> Dataset:
    """Write an ARFF file that the WEKA GUI opens and scores as classeval does.

    The class moves to the end, where the GUI looks for it. In a table, a class of a few whole
    numbers becomes labels, and IDs are left out.

    Parameters
    ----------
    data
        Anything that `load` takes.
    output
        The file to write. Its name ends in .arff or .arff.gz.
    like
        Training data. The file then gets its attributes and labels, as a test set needs.
    class_attribute
        The class, by name or by number from 1. By default the last column.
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
    dataset = without_identifiers(load(model, class_attribute=class_attribute, **options))
    is_open = not declares_types(model, ReadOptions(**options)) and not options.get("numeric")
    if is_open and class_is_coded(dataset):
        dataset = with_labelled_class(dataset)
    if like is None and dataset.roles.group:
        note(
            f"The GUI cannot keep the rows of one {dataset.roles.group!r} together, so its "
            "cross-validation of this file will be too good."
        )
    if like is not None:
        # The training data has settled which columns there are, and of which type.
        settled: ReadKeywords = {"drop": (), "nominal": (), "numeric": (), "string": ()}
        dataset = load(data, like=dataset, **(options | settled))
    dataset = with_class_last(dataset)
    save_arff(dataset, Path(output))
    if not all(text.isascii() for a in dataset.attributes for text in (a.name, *a.labels)):
        note(
            "The file is UTF-8. If the GUI garbles its letters, set fileEncoding=UTF-8 in "
            "RunWeka.ini."
        )
    return dataset
