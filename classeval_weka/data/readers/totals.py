"""Tells a last row of totals from a row of data that starts with a word such as "average"."""

import re
from collections.abc import Iterable, Sequence

from classeval_weka.data.cells import MISSING_WORDS, clean, looks_like_value, read_number

_SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|average|mean|gesamt)\s*:?", re.IGNORECASE)
_GAPS = ("", "?", *MISSING_WORDS)


class KeptRowNote(str):
    """The note that a last row which starts like totals was read as data."""


def starts_like_totals(cell: str) -> bool:
    """Whether a row's first cell is a word that spreadsheets put before totals."""
    return bool(_SUMMARY.fullmatch(clean(cell)))


def _decimals(cell: str, mark: str) -> int:
    return sum(map(str.isdigit, cell.partition(mark)[2]))


def _sums_up(last: str, above: Sequence[str]) -> bool:
    """Whether the cell is the sum or the mean of those above, as far as it is printed."""
    for mark in ".,":
        total, numbers = read_number(last, mark), [read_number(cell, mark) for cell in above]
        if total is None or None in numbers:
            continue
        whole = sum(filter(None, numbers))
        slack = 0.5 / 10 ** _decimals(last, mark) + 1e-9 * abs(total)
        # A spreadsheet sums the values that it holds, and saves them as it shows them.
        shown = max(_decimals(cell, mark) for cell in above)
        rounding = 0.5 / 10**shown if shown else 0
        is_sum = abs(total - whole) <= slack + rounding * len(numbers)
        if is_sum or abs(total - whole / len(numbers)) <= slack + rounding:
            return True
    return False


def ends_in_totals(columns: Iterable[Sequence[str]]) -> bool:
    """Whether the last cells, the first of which `starts_like_totals`, cannot be data."""
    sums: list[bool] = []
    for index, cells in enumerate(columns):
        *above, last = map(clean, cells)
        above = [cell for cell in above if cell not in _GAPS]
        if not above:
            continue
        are_values = all(map(looks_like_value, above))
        if index == 0 and (are_values or last in above):
            return are_values
        if index == 0 or last in _GAPS:
            continue
        if not are_values and last in above:
            return False
        if looks_like_value(last):
            sums.append(_sums_up(last, above))
    return bool(sums) and all(sums)
