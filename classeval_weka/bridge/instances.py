"""Moves Datasets to WEKA's Instances and back."""

import threading
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.data.arff_writer import header_text
from classeval_weka.data.dataset import Attribute, AttributeType, Dataset
from classeval_weka.errors import DataError
from classeval_weka.support.arrays import Ints, floats

_TYPES: tuple[AttributeType, ...] = ("numeric", "nominal", "string", "date", "relational")
_converted: WeakKeyDictionary[Dataset, Any] = WeakKeyDictionary()
_lock = threading.Lock()


def _header(data: Dataset) -> Any:
    """WEKA's reader is slow on thousands of attributes, so bare numeric ones go by name alone."""
    places = [
        index
        for index, attribute in enumerate(data.attributes)
        if attribute.type != "numeric" or attribute.weight != 1 or index == data.class_index
    ]
    declared = header_text(data.relation, [data.attributes[index] for index in places])
    return jvm.java("classeval.Rows").header(declared, jvm.ints(places), jvm.strings(data.names))


def _convert(data: Dataset) -> Any:
    helper = jvm.java("classeval.Rows")
    table = _header(data)
    table.setClassIndex(data.class_index)
    for index, attribute in enumerate(data.attributes):
        if attribute.type in ("string", "relational"):
            helper.addTexts(table.attribute(index), jvm.strings(attribute.labels))
    if isinstance(data.values, np.ndarray):
        step = max(1, 1_000_000 // len(data.attributes))
        for start in range(0, len(data), step):
            block = slice(start, start + step)
            helper.addDense(
                table, jvm.doubles(data.values[block]), jvm.doubles(data.weights[block])
            )
    else:
        rows = data.values.sorted_indices()
        structure = (jvm.ints(rows.indptr), jvm.ints(rows.indices), jvm.doubles(rows.data))
        helper.addSparse(
            table, *structure, jvm.doubles(data.weights), jvm.booleans(data.held_dense)
        )
    return table


def to_instances(data: Dataset, rows: Ints | None = None) -> Any:
    """Instances of the given rows, in order, that the caller may change. Data crosses once."""
    with jvm.java_errors(DataError, f"WEKA cannot take {data.name}: "):
        with _lock:
            if (table := _converted.get(data)) is None:
                table = _converted[data] = _convert(data)
        chosen = np.arange(len(data)) if rows is None else rows
        return jvm.java("classeval.Rows").select(table, jvm.ints(chosen))


def _attributes(table: Any) -> tuple[Attribute, ...]:
    found = []
    for index in range(table.numAttributes()):
        source = table.attribute(index)
        kind = _TYPES[source.type()]
        has_texts = kind not in ("numeric", "date")
        texts = jvm.java("classeval.Rows").texts(table, index) if has_texts else ()
        found.append(
            Attribute(
                str(source.name()),
                kind,
                tuple(map(str, texts)),
                str(source.getDateFormat()),
                float(source.weight()),
                _attributes(source.relation()) if kind == "relational" else (),
            )
        )
    return tuple(found)


def from_instances(table: Any, name: str) -> Dataset:
    """A copy of Java's Instances. Without a class of their own, it is the last attribute."""
    helper = jvm.java("classeval.Rows")
    weights, lengths, is_sparse = floats(helper.shapes(table)).reshape(-1, 3).T
    stored = floats(helper.values(table))
    shape = (len(weights), int(table.numAttributes()))
    values: Any
    if is_sparse.any():
        from scipy import sparse

        starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
        values = sparse.csr_array((stored.copy(), np.array(helper.columns(table)), starts), shape)
        values.eliminate_zeros()
    else:
        values = stored.reshape(shape)
    return Dataset(
        _attributes(table),
        values,
        int(table.classIndex()),
        weights,
        name,
        str(table.relationName()),
        dense_rows=is_sparse == 0 if is_sparse.any() else None,
    )


def adopted(table: Any, name: str) -> Dataset:
    """The Dataset of a Java table, for which WEKA gets these very rows back.

    The caller gives them up.
    """
    data = from_instances(table, name)
    with _lock:
        _converted[data] = table
    return data
