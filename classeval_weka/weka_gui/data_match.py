"""Matches a buffer to the data: is it the same data, and which attribute is the class?"""

import math

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.reshape import as_labels, class_is_coded
from classeval_weka.errors import listing
from classeval_weka.weka_gui.buffer import Buffer, number
from classeval_weka.weka_gui.contradictions import contradictions
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.pasted import plain


def _as_printed(names: tuple[str, ...]) -> list[str]:
    return [" ".join(plain(name).split()) for name in names]


def _stem(relation: str) -> str:
    return plain(relation).partition("-weka.filters.")[0].strip().lower()


def is_same_relation(relation: str | None, data: Dataset) -> bool:
    """Whether a relation name is the data's, whatever filters either has been through.

    A table's relation name is its file's.
    """
    return bool(relation) and _stem(relation or "") in (_stem(data.relation), _stem(data.name))


def kinship(buffer: Buffer, data: Dataset) -> int:
    """How many signs there are that the run was made on this data, or on a filtered form of it."""
    names = set(_as_printed(data.names))
    shared = sum(name in names for name in buffer.attributes)
    labels = sorted(buffer.figures.labels)
    has_labels = any(sorted(_as_printed(a.labels)) == labels for a in data.attributes if a.labels)
    is_described = bool(buffer.relation or buffer.attributes)
    return (
        is_same_relation(buffer.relation, data)
        + (2 * shared > len(buffer.attributes))
        + (has_labels and not is_described)
    )


def has_rows_tested(buffer: Buffer, data: Dataset) -> bool:
    """Whether the figures count just the rows of this data, as far as they can be trusted to."""
    tested = buffer.figures.rows_tested
    if math.isnan(tested) or buffer.other_mode or contradictions(buffer.figures):
        return True
    return math.isclose(tested, data.weights.sum(), abs_tol=0.01)


def has_class_sizes(buffer: Buffer, data: Dataset) -> bool:
    """Whether each label has as many rows as in the confusion matrix, if there is one."""
    sizes = [sum(map(number, row)) for _, row in buffer.figures.confusion]
    known = ~np.isnan(data.y)
    if not sizes or not data.labels:
        return True
    own = np.bincount(data.y[known].astype(int), data.weights[known], len(sizes))
    return len(own) == len(sizes) and np.allclose(own, sizes, atol=0.1)


def unlisted_columns(buffer: Buffer, data: Dataset) -> list[str]:
    """The columns that the run must have left out, if it lists most of the others."""
    pairs = zip(data.names, _as_printed(data.names), strict=True)
    unlisted = [name for name, printed in pairs if printed not in buffer.attributes]
    listed = len(data.names) - len(unlisted)
    return unlisted if 2 * listed > len(buffer.attributes) > 1 else []


def _rows_stated(buffer: Buffer, data: Dataset) -> int | None:
    """The number of rows that a buffer speaks of.

    Without run information, the figures say how many rows there were, or at least were.
    """
    if buffer.instances is not None or has_rows_tested(buffer, data):
        return buffer.instances
    tested = buffer.figures.rows_tested
    if buffer.mode in ("cv", "train") or (buffer.mode == "split" and tested > data.weights.sum()):
        return round(tested)
    return None


def data_differences(buffer: Buffer, data: Dataset) -> list[Difference]:
    """How a buffer and the data differ in their numbers of rows, and in their attributes."""
    found = [
        Difference(name, str(theirs), str(ours))
        for name, theirs, ours in (
            ("Instances", _rows_stated(buffer, data), len(data)),
            ("Attributes", buffer.attribute_count, len(data.attributes)),
        )
        if theirs is not None and theirs != ours
    ]
    ours = _as_printed(data.names)
    # A page break can put a header among the names.
    kept = [name for name in buffer.attributes if name in ours]
    if buffer.attributes and kept != ours:
        only_theirs = [name for name in buffer.attributes if name not in ours] or buffer.attributes
        only_ours = [name for name in ours if name not in buffer.attributes] or ours
        found.append(Difference("Attribute names", listing(only_theirs), listing(only_ours)))
    return found


def _labels_as_class(data: Dataset, index: int) -> list[str]:
    if data.attributes[index].type == "numeric" and class_is_coded(data.with_class(index + 1)):
        return list(as_labels(data, index).attributes[index].labels)
    return _as_printed(data.attributes[index].labels)


def class_candidates(buffer: Buffer, data: Dataset) -> list[int]:
    """The attributes that could be the class, likeliest first."""
    figures, everything = buffer.figures, range(len(data.attributes) - 1, -1, -1)
    if figures.is_regression:
        return [index for index in everything if data.attributes[index].is_number]
    nominal = [
        i for i in everything if data.attributes[i].type == "nominal" or i == data.class_index
    ]
    if not figures.labels:
        return [index for index in nominal if _labels_as_class(data, index)]
    fitting = [index for index in nominal if _labels_as_class(data, index) == figures.labels]
    sizes = np.array([sum(map(number, row)) for _, row in figures.confusion])

    def mismatch(index: int) -> float:
        column = data.column(index)
        known = ~np.isnan(column)
        if not len(sizes) or data.attributes[index].type != "nominal":
            return 0.0
        own = np.bincount(column[known].astype(int), data.weights[known], len(sizes))
        return float(np.nan_to_num(np.abs(own - sizes).sum()))

    return sorted(fitting, key=mismatch) if buffer.mode in ("cv", "train") else fitting


def label_difference(buffer: Buffer, data: Dataset) -> Difference:
    """How a buffer's labels differ from those of data in which no attribute can be the class."""
    theirs = buffer.figures.labels
    reordered = (a for a in data.attributes if sorted(_as_printed(a.labels)) == sorted(theirs))
    nearest = next(reordered, data.class_attribute)
    return Difference(
        "Class labels", listing(theirs) or "numeric", listing(nearest.labels) or "numeric"
    )
