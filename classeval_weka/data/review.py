"""Looks a data set over for things that make results mislead."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.errors import listing
from classeval_weka.support.arrays import Floats
from classeval_weka.support.events import Advice, prefixed
from classeval_weka.support.spelling import spell

_ENOUGH_ROWS = 20
"""Below this, a column can track the class by chance."""


def _counts_rows(column: Floats) -> bool:
    if len(column) < 10 or np.isnan(column[0]) or not (column[:50] == np.rint(column[:50])).all():
        return False
    steps = np.diff(column)
    rises = bool(((steps > 0) & (steps == np.rint(steps))).all())
    return rises or bool((np.diff(np.sort(column)) == 1).all())


def _gives_class_away(attribute: Attribute, column: Floats, y: Floats, has_labels: bool) -> bool:
    known = ~np.isnan(column) & np.isfinite(y)
    if known.sum() < max(_ENOUGH_ROWS, 0.9 * len(y)) or np.ptp(y[known]) == 0:
        return False
    column, y = column[known], y[known]
    if not has_labels:
        varies = attribute.is_number and np.isfinite(column).all() and np.ptp(column) > 0
        return bool(varies and abs(np.corrcoef(column, y)[0, 1]) > 0.9999)
    # A few rows rule out nearly every column, before the whole of it is sorted.
    for step in (max(1, len(y) // 200), 1):
        order = np.argsort(column[::step], kind="stable")
        same_value, changes = np.diff(column[::step][order]) == 0, np.diff(y[::step][order]) != 0
        if (same_value & changes).any():
            return False
        if attribute.is_number and changes.sum() >= len(np.unique(y)):
            return False
    return attribute.is_number or bool((~same_value).sum() < len(y) / 5)


def _review_attribute(data: Dataset, index: int) -> Iterator[str]:
    attribute = data.attributes[index]
    name = attribute.name
    if attribute.type == "nominal":
        spellings: dict[str, list[str]] = {}
        for label in attribute.labels:
            plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
            spellings.setdefault(plain.rstrip(".,;"), []).append(label)
        if alike := [" / ".join(group) for group in spellings.values() if len(group) > 1]:
            yield (
                f"Labels of {name!r} differ only in letter case, blanks or a final stop, and stay "
                f"apart: {listing(alike)}."
            )
    if index == data.class_index or (data.is_sparse and len(data.attributes) > 1000):
        return
    column = np.ascontiguousarray(data.column(index))
    if np.isinf(column).any():
        yield f"{name!r} holds infinite values, which most schemes cannot use."
    elif attribute.type == "numeric" and _counts_rows(column):
        yield Advice(
            f"{name!r} looks like a row number or ID. If the rows are sorted by class, it gives "
            f"the class away; leave it out with {spell('drop', name)}.",
            "drop",
        )
    elif _gives_class_away(attribute, column, data.y, bool(data.labels)):
        yield Advice(
            f"{name!r} alone determines the class. If it is not known before the class is, it "
            f"leaks the answer; leave it out with {spell('drop', name)}.",
            "drop",
        )


def unlabelled_rows(which: str, data: Dataset) -> str:
    """What becomes of some rows that have no class."""
    text = f"{which} have no class, and are not counted."
    exception = " Only ROC and PRC areas count them, as negatives, because WEKA does."
    return text + exception if data.labels else text


def review(data: Dataset) -> list[str]:
    """A warning for each thing that deserves a look, such as an ID among the attributes."""
    found = [text for i in range(len(data.attributes)) for text in _review_attribute(data, i)]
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
