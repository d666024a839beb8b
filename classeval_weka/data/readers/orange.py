"""Orange's header of three lines: the names, the types, and flags such as class."""

import re
from dataclasses import dataclass, field

from classeval_weka.data.attribute import AttributeType
from classeval_weka.data.readers.delimited import Row

_TYPES: dict[str, AttributeType] = {
    **dict.fromkeys(("d", "discrete"), "nominal"),
    **dict.fromkeys(("c", "continuous"), "numeric"),
    **dict.fromkeys(("s", "string", "text"), "string"),
}
_GUESSED = ("", "t", "time")
_CLASS = {"class", "c"}
_NO_INPUT = {"meta", "m", "ignore", "i", "weight", "w"}


@dataclass(frozen=True)
class Declared:
    """What a table's header says of its columns, by position."""

    types: dict[int, AttributeType] = field(default_factory=dict)
    class_column: int | None = None
    left_out: frozenset[int] = frozenset()


def _flags(cell: str) -> set[str]:
    return {word for word in re.split(r"(?<!\\)\s+", cell.strip()) if word and "=" not in word}


def _lists_labels(cell: str, below: set[str]) -> bool:
    """Whether a cell of types holds the column's labels themselves, between blanks."""
    labels = {word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", cell)}
    return len(labels) > 1 and below <= labels | {"", "?"}


def take_declarations(head: list[Row]) -> Declared | None:
    """Takes the types and the flags from below the first row, if they are Orange's."""
    if len(head) < 3 or head[1][0] != head[0][0] + 1:
        return None
    # A line without any flag is empty, and so is not among the rows.
    has_flags = head[2][0] == head[0][0] + 2
    flags = [_flags(cell) for cell in head[2][1]] if has_flags else []
    if not all(own <= _CLASS | _NO_INPUT for own in flags):
        return None
    rows = [cells for _, cells in head[2 + has_flags :]]
    types: dict[int, AttributeType] = {}
    is_data = True
    for index, cell in enumerate(map(str.strip, head[1][1])):
        below = {cells[index].strip() for cells in rows if index < len(cells)}
        is_data &= not cell or cell in below
        if cell in _TYPES or _lists_labels(cell, below):
            types[index] = _TYPES.get(cell, "nominal")
        elif cell not in _GUESSED:
            return None
    if not types or not rows or (is_data and not any("class" in own for own in flags)):
        return None
    del head[1 : 2 + has_flags]
    return Declared(
        types,
        next((index for index, own in enumerate(flags) if own & _CLASS), None),
        frozenset(index for index, own in enumerate(flags) if own & _NO_INPUT),
    )
