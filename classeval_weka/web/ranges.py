"""Lists of numbers as WEKA writes them, such as 2-6,9."""

import re
from collections.abc import Iterable

from classeval_weka.errors import require, shorten

_PIECE = re.compile(r"(first|last|\d{1,9})(?:-(first|last|\d{1,9}))?")


def range_text(numbers: Iterable[int]) -> str:
    """The numbers in their order, with each rising run as its two ends."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ",".join(str(low) if low == high else f"{low}-{high}" for low, high in runs)


def numbers_in(text: str, last: int, control: str) -> list[int]:
    """The numbers that a range names, as far as they lie from 1 to `last`."""
    numbers: list[int] = []
    for piece in filter(None, "".join(text.split()).split(",")):
        found = _PIECE.fullmatch(piece)
        words = (found[1], found[2] or found[1]) if found else ("0", "0")
        low, high = (int({"first": 1, "last": last}.get(word, word)) for word in words)
        complaint = f"{shorten(piece)!r} is no number from 1 on, and no range such as 3-7."
        require(1 <= low <= high, complaint, control)
        numbers += range(low, min(high, last) + 1)
    return numbers
