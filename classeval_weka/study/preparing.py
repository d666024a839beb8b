"""`load`: data as it is read, or as filters leave it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from classeval_weka.data import loading
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import DataSource, load_as_written
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.study.sources import Source, filtered, second_file_reading
from classeval_weka.support.settings import settings_of


def load(
    source: DataSource,
    *,
    class_attribute: str | int | None = None,
    filters: str | Sequence[str] = (),
    like: DataSource | None = None,
    name: str | None = None,
    **options: Unpack[ReadKeywords],
) -> Dataset:
    """Read data. What had to be assumed comes as `Note` warnings, and stays in `.notes`.

    Parameters
    ----------
    source
        A file, a folder of texts, a bundled set's name, a data frame, a matrix whose last column is
        the class, a pair `(X, y)`, what `scipy.io.arff.loadarff` returns, or the `Instances`
        of python-weka-wrapper3.
    class_attribute
        The class, by name or by number from 1. By default the last column.
    filters
        WEKA filters for the whole file, applied in order, as in the Explorer's Preprocess tab.
        The class is then counted among the columns that they leave. To evaluate behind a filter
        that learns from the class, give it to `evaluate`, which runs it inside the folds.
    like
        Training data. The result then has its attributes, matched by column and label
        names, as a test set needs. With `filters`, give it unfiltered: they are fitted to it.
    name
        What tables and messages call the data. By default the file's name.
    **options
        Settings that overrule the reader's guesses: see `ReadOptions`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.load("weather", class_attribute="outlook", drop=["windy"])
    <Dataset 'weather': 14 rows, 3 attributes, class 'outlook'>
    """
    filters = settings_of(Source)["filters"].checked(filters) if filters else ()
    if not filters:
        return loading.load(
            source, class_attribute=class_attribute, like=like, name=name, **options
        )
    if like is None:
        read = load_as_written(source, name=name, **options)
        data, _ = filtered(read, filters, class_attribute, None)
        return replace(data, files=read.files)
    training = load_as_written(like, **options)
    read = loading.load(source, like=training, name=name, **second_file_reading(options))
    training, test = filtered(training, filters, class_attribute, read)
    assert test is not None
    return replace(loading.load(test, like=training), files=read.files)
