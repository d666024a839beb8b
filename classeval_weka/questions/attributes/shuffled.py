"""A model's output for a test set in which one column at a time is shuffled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from classeval_weka.bridge.reliance import attributes_read, is_steady
from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Model
from classeval_weka.learners.weka import WekaModel
from classeval_weka.support.arrays import Floats, Ints

_CELLS_AT_ONCE = 2_000_000


class _Change(NamedTuple):
    """The rows to which one shuffle of one column gives another value, and those values."""

    column: int
    shuffle: int
    rows: Ints
    values: Floats


def shuffled_outputs(
    model: Model, test: Dataset, orders: Sequence[Ints], intact: Floats
) -> Iterator[tuple[int, int, Floats]]:
    """A column, a shuffle and the model's output. What is left out has the `intact` output."""
    columns = [index for index in range(len(test.attributes)) if index != test.class_index]
    is_as_trained = (test.attributes, test.class_index) == (model.attributes, model.class_index)
    if type(model) is WekaModel and is_as_trained and is_steady(model.scheme):
        read = attributes_read(model.classifier)
        columns = [index for index in columns if read is None or index in read]
        for batch in _batches(test, columns, orders):
            yield from _of_changed_rows(model, test, batch, intact)
        return
    for index in columns:
        if len(np.unique(test.column(index))) > 1:
            for shuffle, output in enumerate(_of_all_rows(model, test, index, orders)):
                yield index, shuffle, output


def _of_all_rows(
    model: Model, test: Dataset, index: int, orders: Sequence[Ints]
) -> Iterator[Floats]:
    """The model's output with one column in each order. Small sets go to it several at a time."""
    at_once = max(1, _CELLS_AT_ONCE // (len(test) * len(test.attributes)))
    for start in range(0, len(orders), at_once):
        batch = orders[start : start + at_once]
        copies = test.take(np.tile(np.arange(len(test)), len(batch)))
        column = test.column(index)[np.concatenate(batch)]
        shuffled = copies.with_column(index, test.attributes[index], column)
        yield from np.split(model.probabilities(shuffled), len(batch))


def _batches(test: Dataset, columns: list[int], orders: Sequence[Ints]) -> Iterator[list[_Change]]:
    """The changes of many columns together, since each Dataset takes its header to Java anew."""
    is_thin = test.is_sparse and not test.held_dense.any()
    width = 1 + test.values.size / len(test) if is_thin else len(test.attributes)
    batch, rows = [], 0
    for index in columns:
        column = np.ascontiguousarray(test.column(index))
        # As bits, a missing value is equal to a missing value.
        bits = column.view(np.int64)
        for shuffle, order in enumerate(orders):
            if len(changed := np.flatnonzero(bits[order] != bits)):
                batch.append(_Change(index, shuffle, changed, column[order[changed]]))
                rows += len(changed)
            if rows * width >= _CELLS_AT_ONCE:
                yield batch
                batch, rows = [], 0
    if batch:
        yield batch


def _of_changed_rows(
    model: Model, test: Dataset, batch: list[_Change], intact: Floats
) -> Iterator[tuple[int, int, Floats]]:
    counts = [len(change.rows) for change in batch]
    changed = _with_cells(
        test.take(np.concatenate([change.rows for change in batch])),
        np.repeat([change.column for change in batch], counts),
        np.concatenate([change.values for change in batch]),
    )
    parts = np.split(model.probabilities(changed), np.cumsum(counts)[:-1])
    for change, part in zip(batch, parts, strict=True):
        if not np.array_equal(part, intact[change.rows]):
            output = intact.copy()
            output[change.rows] = part
            yield change.column, change.shuffle, output


def _with_cells(data: Dataset, columns: Ints, values: Floats) -> Dataset:
    """A copy of the data in which each row has a new value, in a column of its own."""
    if isinstance(data.values, np.ndarray):
        dense = data.values.copy()
        dense[np.arange(len(data)), columns] = values
        return replace(data, values=dense)
    from scipy import sparse

    old, filled = data.values.tocoo(), np.flatnonzero(values)
    kept = old.col != columns[old.row]
    places = np.append(old.row[kept], filled), np.append(old.col[kept], columns[filled])
    stored = np.append(old.data[kept], values[filled])
    return replace(data, values=sparse.csr_array((stored, places), shape=old.shape))
