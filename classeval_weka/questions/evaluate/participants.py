"""The table that describes the rows of a data set, by their class."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.left_out import typed_cells
from classeval_weka.data.origin import Cells
from classeval_weka.display.document import Table, plural
from classeval_weka.support.arrays import Bools, Floats
from classeval_weka.support.rounding import fixed, trimmed

_MOST_COLUMNS, _MOST_LABELS, _MOST_CLASSES = 40, 12, 3


def _is_missing(cells: Cells) -> Bools:
    return np.asarray(np.equal(cells, np.array(None)) if cells.dtype == object else np.isnan(cells))


def _counted(among: Bools, of: Bools) -> str:
    count, total = int((among & of).sum()), int(of.sum())
    return f"{count:,} ({fixed(100 * count / total, 1)} %)" if total else "0"


def _decimals(values: Floats) -> int:
    """The decimals that give a typical value three digits. Whole numbers need none."""
    size = float(np.percentile(np.abs(values), 75)) or 1.0
    return int(np.clip(2 - np.floor(np.log10(size)), 0, 12)) if (values % 1).any() else 0


def _quartiles(values: Floats, decimals: int) -> str:
    if not len(values):
        return ""
    low, middle, high = (fixed(x, decimals) for x in np.percentile(values, [25, 50, 75]).tolist())
    return f"{middle} ({low} to {high})"


def _lines(name: str, cells: Cells, parts: Sequence[Bools]) -> Iterator[list[str]]:
    is_known = ~_is_missing(cells)
    missing = _counted(~is_known, parts[0]) if not is_known.all() else "0"
    values = sorted(set(cells[is_known].tolist()))
    if cells.dtype != object and len(values) > 2:
        decimals = _decimals(cells[is_known])
        yield [name, *(_quartiles(cells[part & is_known], decimals) for part in parts), missing]
    elif not 0 < len(values) <= _MOST_LABELS:
        yield [f"{name}: {plural(len(values), 'value')}", *[""] * len(parts), missing]
    else:
        for place, value in enumerate(values):
            label = value if isinstance(value, str) else trimmed(value)
            shares = (_counted(np.asarray(cells == value), part & is_known) for part in parts)
            yield [f"{name} = {label}", *shares, "" if place else missing]


def participants_table(title: str, data: Dataset, more: Sequence[str] = ()) -> Table:
    """Each attribute, and `more` columns of the source. No ID and no free text is shown."""
    target, hidden = data.class_attribute.name, data.roles.identifying
    inputs = [each.name for each in data.features if each.type != "string"]
    is_split = 0 < len(data.labels) <= _MOST_CLASSES
    wanted = dict.fromkeys([*([] if is_split else [target]), *inputs, *more])
    names = [name for name in wanted if name not in hidden]
    parts = {"All": np.full(len(data), True)}
    if is_split:
        parts |= {f"{target} = {label}": data.y == at for at, label in enumerate(data.labels)}
    rows = [["Rows", *(f"{part.sum():,}" for part in parts.values()), ""]]
    for name in names[:_MOST_COLUMNS]:
        rows += _lines(name, typed_cells(data, name)[0], list(parts.values()))
    caption = "Numbers are medians with quartiles. Shares are of the rows that have a value."
    if (data.weights != 1).any():
        caption += " Weights play no part here."
    if len(names) > _MOST_COLUMNS:
        caption += f" These are the first {_MOST_COLUMNS} of {len(names):,} columns."
    return Table(title, ["", *parts, "Missing"], rows, caption=caption)
