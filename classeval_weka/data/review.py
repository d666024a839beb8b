"""Looks a data set over for things that make results mislead."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from classeval_weka.data.column_notes import ColumnNote, merged
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.role_rules import columns_of, identifies_rows
from classeval_weka.support.arrays import Floats
from classeval_weka.support.events import Advice, prefixed
from classeval_weka.support.spelling import spell

_ENOUGH_ROWS = 20
"""The fewest rows in which a leak is looked for. In fewer, a column can track the class by chance.
"""


def _numberings(data: Dataset) -> set[str]:
    """The IDs that WEKA's meaning keeps among the inputs. In a table, one is there by request."""
    numeric = [] if data.roles.are_open else [a.name for a in data.features if a.type == "numeric"]
    return {column.name for column in columns_of(data, numeric) if identifies_rows(column)}


def _leak_note(one: str, several: str, name: str) -> str:
    """A note on columns that give the class away.

    Both wordings end in the flag that drops the first column.
    """
    return ColumnNote(
        f"{one} {{detail}}.", f"{several} {{detail}}.", name, [spell("drop", name)], "drop"
    )


def _gives_class_away(attribute: Attribute, column: Floats, y: Floats, has_labels: bool) -> bool:
    known = ~np.isnan(column) & np.isfinite(y)
    if known.sum() < max(_ENOUGH_ROWS, 0.9 * len(y)) or np.ptp(y[known]) == 0:
        return False
    column, y = column[known], y[known]
    if not has_labels:
        varies = attribute.is_number and np.isfinite(column).all() and np.ptp(column) > 0
        if not varies:
            return False
        # Scaled, or the squares of tiny and huge numbers would leave the range of a float.
        scaled = [values / np.abs(values).max() for values in (column, y)]
        return bool(abs(np.corrcoef(scaled)[0, 1]) > 0.9999)
    # A few rows rule out nearly every column, before the whole of it is sorted.
    for step in (max(1, len(y) // 200), 1):
        order = np.argsort(column[::step], kind="stable")
        same_value, changes = np.diff(column[::step][order]) == 0, np.diff(y[::step][order]) != 0
        if (same_value & changes).any():
            return False
        if attribute.is_number and changes.sum() >= len(np.unique(y)):
            return False
    return attribute.is_number or bool((~same_value).sum() < len(y) / 5)


def _review_attribute(data: Dataset, index: int, numberings: set[str]) -> Iterator[str]:
    attribute = data.attributes[index]
    name = attribute.name
    if attribute.type == "nominal":
        spellings: dict[str, list[str]] = {}
        for label in attribute.labels:
            plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
            spellings.setdefault(plain.rstrip(".,;"), []).append(label)
        if alike := [" / ".join(group) for group in spellings.values() if len(group) > 1]:
            text = (
                "Labels of {columns} differ only in letter case, blanks or a final stop, and stay "
                "apart: {details}."
            )
            yield ColumnNote(text, text, name, alike)
    is_too_wide = data.is_sparse and len(data.attributes) > 1000
    if is_too_wide or index == data.class_index or name in data.roles.identifying:
        return
    column = np.ascontiguousarray(data.column(index))
    if np.isinf(column).any():
        text = "There are infinite values in {columns}, which most schemes cannot use."
        yield ColumnNote(text, text, name)
    elif name in numberings:
        yield _leak_note(
            "{columns} looks like a row number or ID. If the rows are sorted by class, it gives "
            "the class away; leave it out with",
            "{columns} look like row numbers or IDs. If the rows are sorted by class, they give "
            "the class away; leave them out, as with",
            name,
        )
    elif _gives_class_away(attribute, column, data.y, bool(data.labels)):
        yield _leak_note(
            "{columns} alone determines the class. If it is not known before the class is, it "
            "leaks the answer; leave it out with",
            "Each of {columns} alone determines the class. One that is not known before the class "
            "is leaks the answer; leave it out, as with",
            name,
        )


def unlabelled_rows(which: str, data: Dataset) -> str:
    """What becomes of some rows that have no class."""
    text = f"{which} have no class, and are not counted."
    exception = " Only WEKA's own ROC and PRC areas count them, as negatives."
    return text + exception if data.labels else text


def review(data: Dataset) -> list[str]:
    """A warning for each thing that deserves a look, such as an ID among the attributes."""
    numberings, places = _numberings(data), range(len(data.attributes))
    found = merged(text for i in places for text in _review_attribute(data, i, numberings))
    target = data.class_attribute.name
    is_constant = len(np.unique(data.y[~np.isnan(data.y)])) == 1
    if is_constant or re.fullmatch(r"(?i)(remark|note|comment)s?|id", target):
        flaw = "has a single value" if is_constant else "does not sound like one"
        text = f"The class is {target!r}, which {flaw}; {spell('class_attribute')} picks another."
        found.append(Advice(text, "class_attribute"))
    if unlabelled := int(np.isnan(data.y).sum()):
        found.append(unlabelled_rows(f"{unlabelled} of {len(data)} rows", data))
    if weighted := int((data.weights != 1).sum()):
        found.append(
            f"{weighted} rows have a weight other than 1, so counts are sums of weights "
            f"({data.weights.sum():g} in all)."
        )
    return [prefixed(f"{data.name}: ", text) for text in found]


def count_duplicates(data: Dataset) -> int:
    """The rows that repeat an earlier one, class included."""
    values = data.values
    if isinstance(values, np.ndarray):
        distinct = {row.tobytes() for row in values}
    else:
        spans = map(slice, values.indptr[:-1], values.indptr[1:])
        distinct = {values.indices[span].tobytes() + values.data[span].tobytes() for span in spans}
    return len(data) - len(distinct)
