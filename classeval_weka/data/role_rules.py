"""Tells from a column's name and values whether it is an ID, a subject, a text or a coded class."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from classeval_weka.data.column_names import Hint, hint_of, says_id, says_text
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.origin import Cells
from classeval_weka.support.arrays import Floats, Ints

MOST_CLASS_CODES = 30
_ENOUGH_ROWS = 10
"""The fewest rows that can show an ID. With fewer, values differ in every row by chance."""
_NEARLY_ALL = 0.9
_UNLIKELY_TIES = 9
"""A measurement that should have this many ties has none once in 8,000 times."""
_CODE = re.compile(r"[^\W\d]{0,12}[-_ ./#]?\d[-\w./]*")
_MOST_COMPARED = 30
_NAMING_SUBJECTS: tuple[Hint, ...] = ("subject", "id", "unit")
"""The hints that can name subjects, the surest first."""


def numbered(cells: Cells) -> Ints:
    """Each row's value as a number from 0: numbers by size, text as it comes. A gap is -1."""
    if cells.dtype != object:
        known = ~np.isnan(cells)
        codes = np.full(len(cells), -1)
        codes[known] = np.unique(cells[known], return_inverse=True)[1]
        return codes
    places: dict[object, int] = {}
    return np.array(
        [-1 if cell is None else places.setdefault(cell, len(places)) for cell in cells.tolist()],
        np.int64,
    )


@dataclass(frozen=True, eq=False)
class Column:
    """A column of whole numbers or of text."""

    name: str
    cells: Cells

    @cached_property
    def hint(self) -> Hint:
        """What the name says."""
        return hint_of(self.name)

    @property
    def is_text(self) -> bool:
        """Whether the cells are text, and not numbers."""
        return bool(self.cells.dtype == object)

    @cached_property
    def codes(self) -> Ints:
        """Each row's value as a number from 0, or -1."""
        return numbered(self.cells)

    @cached_property
    def sizes(self) -> Ints:
        """How many rows each value has."""
        return np.bincount(self.codes[self.codes >= 0])

    @cached_property
    def known(self) -> Cells:
        """The cells that are not missing."""
        return self.cells[self.codes >= 0]

    @property
    def distinct_share(self) -> float:
        """1 if no value recurs."""
        return len(self.sizes) / max(1, len(self.known))

    @cached_property
    def examples(self) -> list[str]:
        """A sample of up to 200 of the column's distinct texts."""
        texts = list(dict.fromkeys(self.known.tolist())) if self.is_text else []
        return texts[:: 1 + len(texts) // 200]

    @property
    def holds_codes(self) -> bool:
        """Whether the texts are like P017."""
        return self.is_text and all(map(_CODE.fullmatch, self.examples))


def _are_whole(values: Floats) -> bool:
    return bool((np.isnan(values) | (np.isfinite(values) & (values == np.rint(values)))).all())


def columns_of(data: Dataset, names: Iterable[str]) -> Iterator[Column]:
    """The named columns that could have a role. A fraction or a date is always a measurement."""
    if data.is_sparse:
        return
    places = {name: index for index, name in enumerate(data.names)}
    for name in names:
        if name not in places:
            yield Column(name, data.as_read(name))
            continue
        attribute, values = data.attributes[places[name]], data.column(places[name])
        if attribute.type == "numeric" and _are_whole(values[:20]) and _are_whole(values):
            yield Column(name, values)
        elif attribute.type in ("nominal", "string"):
            texts = np.array([*attribute.labels, None], dtype=object)
            yield Column(name, texts[np.nan_to_num(values, nan=-1).astype(np.int64)])


def holds_sentences(column: Column) -> bool:
    """Long labels recur, and names and addresses are in capitals. Sentences are neither."""
    count = len(column.sizes)
    is_varied = column.distinct_share >= (0.3 if count >= 30 else 0.8) or count >= 200
    return column.is_text and count >= _ENOUGH_ROWS and is_varied and _is_worded(column)


def _is_worded(column: Column) -> bool:
    """Whether a column's texts are long enough for sentences, and are not all in capitals."""
    texts = column.examples
    words = [word for text in texts for word in text.split() if any(map(str.isalpha, word))]
    length = len(words) / len(texts)
    if says_text(column.name) and not says_id(column.name):
        return length >= 2 or sum(map(len, texts)) >= 15 * len(texts)
    small = sum(not word[0].isupper() for word in words) / max(1, len(words))
    return length >= 7 or (length >= 3 and small >= 0.5)


def names_its_rows(column: Column) -> bool:
    """Whether a column that is declared as strings holds names or IDs, and no words to learn."""
    if not len(column.known):
        return True
    if _is_worded(column):
        return False
    is_id = column.hint in ("subject", "id", "serial") or column.holds_codes
    return is_id or column.distinct_share >= _NEARLY_ALL


def counts_rows(column: Column) -> bool:
    """Whether whole numbers lie too close together to differ in every row by chance."""
    if column.is_text or len(column.known) < _ENOUGH_ROWS or column.distinct_share < 1:
        return False
    values = np.sort(column.known)
    lower, upper = np.quantile(values, [0.25, 0.75])
    expected_ties = len(values) ** 2 / (4 * (upper - lower))
    return bool(expected_ties >= _UNLIKELY_TIES or (np.diff(values) == 1).all())


def identifies_rows(column: Column) -> bool:
    """Whether the column only tells the rows apart, in whatever order they come."""
    if len(column.known) < _ENOUGH_ROWS or column.distinct_share < _NEARLY_ALL:
        return False
    if column.is_text:
        return not holds_sentences(column)
    if column.hint == "subject" or says_id(column.name):
        return True
    if column.hint in ("serial", "unit", "key"):
        return column.distinct_share == 1
    are_years = column.known.min() >= 1800 and column.known.max() <= 2100
    return column.hint != "quantity" and not are_years and counts_rows(column)


def _likeness(codes: Ints, values: Floats) -> float:
    """1 if rows of one value are the same, and 0 if they differ as those of the next value do.

    Beside the next value, and not any other, a measurement that others rise with scores nothing.
    """
    known = (codes >= 0) & np.isfinite(values)
    order = np.argsort(codes[known], kind="stable")
    is_within = np.diff(codes[known][order]) == 0
    steps = np.abs(np.diff(values[known][order]))
    if min(is_within.sum(), (~is_within).sum()) < _ENOUGH_ROWS - 1:
        return 0.0
    within, between = steps[is_within].mean(), steps[~is_within].mean()
    changes_often = (steps[~is_within] > 0).mean() >= 0.2
    return float(1 - within / between) if changes_often else 0.0


def _rows_are_alike(column: Column, data: Dataset) -> bool:
    """Whether the rows of one value look like measurements of one subject."""
    others = [
        index
        for index, attribute in enumerate(data.attributes)
        if attribute.type == "numeric" and attribute.name != column.name
    ]
    others = [index for index in others if index != data.class_index][:_MOST_COMPARED]
    alike = sum(_likeness(column.codes, data.column(index)) >= 0.6 for index in others)
    if alike >= max(2, len(others) / 2):
        return True
    is_label = column.is_text and not column.holds_codes and column.hint == "none"
    if is_label or len(column.sizes) < max(20, 3 * len(data.labels)):
        return False
    return _likeness(column.codes, data.y) >= 0.9


def _is_laid_out_as_subjects(column: Column) -> bool:
    """Whether a column's values group the rows as subjects do.

    Subjects are many and small. Numbered ones come row after row, or equally often.
    """
    count, usual_size = len(column.sizes), len(column.known) / max(1, len(column.sizes))
    is_code = column.holds_codes or column.hint != "none"
    if count < _ENOUGH_ROWS or not 1.5 <= usual_size <= (50 if is_code else 12):
        return False
    if column.is_text:
        return not holds_sentences(column)
    is_unbroken = np.ptp(column.known) + 1 == count
    return bool(is_code or is_unbroken or _comes_in_turn(column))


def _comes_in_turn(column: Column) -> bool:
    """Whether each value has its rows in one run, or as many rows as each other value."""
    runs = 1 + np.count_nonzero(np.diff(column.codes[column.codes >= 0]))
    return bool(runs == len(column.sizes) or np.ptp(column.sizes) == 0)


def _names_subjects(column: Column) -> bool:
    """The less sure the name, the more it takes: `customer` may be new or old, `family` a size."""
    if column.hint not in _NAMING_SUBJECTS or len(column.known) < _ENOUGH_ROWS:
        return False
    count, recurring = len(column.sizes), column.sizes[column.sizes > 1].sum() / len(column.known)
    if column.hint != "unit":
        is_sure = says_id(column.name) or column.holds_codes
        return count >= (3 if is_sure else 5) and bool(recurring >= 0.05)
    if recurring < 0.5:
        return False
    if column.is_text:
        return count >= (5 if column.holds_codes else 15)
    return count >= 5 and (column.name.lower() == "subject" or _comes_in_turn(column))


def subject_column(columns: Iterable[Column], data: Dataset) -> Column | None:
    """The column that identifies repeated subjects: by its name, or else by how alike rows are."""
    possible = [column for column in columns if column.hint not in ("quantity", "category")]
    if named := [column for column in possible if _names_subjects(column)]:
        # A family holds its patients, so keeping the larger together keeps both.
        chosen = min(named, key=lambda column: _NAMING_SUBJECTS.index(column.hint))
        larger = [other for other in named if other.hint != "unit" and lies_within(chosen, other)]
        return min([chosen, *larger], key=lambda column: len(column.sizes))
    # Among very many columns of counts, one would pass by chance.
    for column in islice((each for each in possible if each.name in data.names), _MOST_COMPARED):
        if _is_laid_out_as_subjects(column) and _rows_are_alike(column, data):
            return column
    return None


def lies_within(inner: Column, outer: Column) -> bool:
    """Whether all rows that share a value of `inner` share one of `outer`."""
    pairs = np.unique(np.column_stack([inner.codes, outer.codes])[inner.codes >= 0], axis=0)
    return len(pairs) == len(inner.sizes)


def has_few_whole_values(y: Floats) -> bool:
    """Whether the numbers could be the codes of labels."""
    known = y[~np.isnan(y)]
    values = np.unique(known)
    few = 0 < len(values) <= min(MOST_CLASS_CODES, max(2, len(known) / 2))
    return few and _are_whole(values)


def are_class_codes(name: str, y: Floats) -> bool:
    """Whether a few whole numbers are labels, as 0 and 1 or a rating are, and no count."""
    values, sizes = np.unique(y[~np.isnan(y)], return_counts=True)
    hint = hint_of(name)
    if len(values) <= 2 or hint == "category":
        return True
    if hint == "quantity":
        return False
    if len(values) > 10:
        return bool(np.ptp(values) + 1 == len(values) and sizes.min() >= max(5, sizes.mean() / 3))
    thins_out = sizes[-1] <= sizes.max() / 10 and sizes[-2] <= sizes.max() / 4
    return not (len(values) >= 6 and values[0] == 0 and thins_out)
