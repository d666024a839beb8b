"""Compares two printed models: their words as words, and their numbers as numbers."""

import difflib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, zip_longest

from classeval_weka.errors import shorten
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.pasted import is_remark

MODEL_TEXT = "Model text"
_END = re.compile(r"Time\s*taken\s*to\s*(?:build|test|perform)|Attribute mappings:|```")
_TOKEN = re.compile(r"(-?\d+(?:\.\d+)?(?:E-?\d+)?)|\S", re.ASCII)
_OF_A_MODEL = re.compile(r"[|<>=:*+(]|\d[.,]\d")
_ELLIPSIS = re.compile(r"[\[(]?\.{3,}[\])]?")
_MARKUP = re.compile(r"[|*_`\\]|^[-=\s]+$")
_LONG = 12
"""The number of digits from which a number was printed unrounded, so that its last ones depend on
the machine.
"""


@dataclass
class ModelComparison:
    """What differs between two models, and what was let pass."""

    differences: list[Difference] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def model_lines(text: str) -> tuple[str, ...]:
    """The lines of a model, up to what follows it, with blanks evened out."""
    body = _END.split(text, maxsplit=1)[0]
    return tuple(" ".join(line.split()) for line in body.split("\n") if line.strip())


def _evened(lines: Sequence[str]) -> str:
    """A model's text with decimal points, and its rules cut short.

    Rules are as long as the widest number, so their length says nothing.
    """
    text = re.sub(r"(?<=\d),(?=\d)", ".", " ".join(lines))
    return re.sub(r"([-=])(?:\s*\1)+(?!\d)", r"\1", text)


def _squeezed(lines: Sequence[str]) -> str:
    return re.sub(r"-+", "-", "".join(_evened(lines).split()))


def _is_long(figure: str) -> bool:
    return len(re.sub(r"\D", "", figure.partition("E")[0]).lstrip("0")) >= _LONG


def _is_same_token(theirs: re.Match[str], ours: re.Match[str]) -> bool:
    if theirs[0] == ours[0] or not (theirs[1] and ours[1]):
        return theirs[0] == ours[0]
    if _is_long(theirs[0]) or _is_long(ours[0]):
        return math.isclose(float(theirs[0]), float(ours[0]), rel_tol=1e-9, abs_tol=1e-12)
    return float(theirs[0]) == float(ours[0])


def _agree(theirs: Sequence[str], ours: Sequence[str]) -> bool:
    if _squeezed(theirs) == _squeezed(ours):
        return True
    pairs = zip_longest(_TOKEN.finditer(_evened(theirs)), _TOKEN.finditer(_evened(ours)))
    return all(left and right and _is_same_token(left, right) for left, right in pairs)


def _key(line: str) -> str:
    """A line without its long numbers, by which lines are paired up."""
    return _squeezed([_TOKEN.sub(lambda m: "#" if _is_long(m[0]) else m[0], _evened([line]))])


def _line_differences(theirs: Sequence[str], ours: Sequence[str]) -> list[Difference]:
    matcher = difflib.SequenceMatcher(None, [*map(_key, theirs)], [*map(_key, ours)])
    found = []
    for _, their_start, their_end, own_start, own_end in matcher.get_opcodes():
        left, right = theirs[their_start:their_end], ours[own_start:own_end]
        if not _agree(left, right):
            found += [
                Difference(f"{MODEL_TEXT}, line {line}", their_line, own_line)
                for line, (their_line, own_line) in enumerate(
                    zip_longest(left, right), own_start + 1
                )
                if not (their_line and own_line and _agree([their_line], [own_line]))
            ]
    return found or [Difference(MODEL_TEXT, f"{len(theirs)} lines", f"{len(ours)} lines")]


def _is_excerpt(theirs: Sequence[str], ours: Sequence[str]) -> bool:
    """Whether the lines come in our order, with gaps only where a line of dots marks one."""
    place, may_skip = 0, False
    for line in theirs:
        if _ELLIPSIS.fullmatch(line):
            may_skip = True
            continue
        while may_skip and place < len(ours) and not _agree([line], [ours[place]]):
            place += 1
        if place == len(ours) or not _agree([line], [ours[place]]):
            return False
        place, may_skip = place + 1, False
    return may_skip or place == len(ours)


def _foreign_lines(theirs: Sequence[str], ours: Sequence[str]) -> dict[str, None]:
    """Lines of plain words that only the buffer has, and a comment that follows the model."""
    own = {_squeezed([line]) for line in ours}
    is_own = [_squeezed([line]) in own for line in theirs]
    end = max((place + 1 for place, found in enumerate(is_own) if found), default=len(theirs))
    comment = list(dropwhile(lambda line: not is_remark(line), theirs[end:]))
    plain_words = (
        line
        for line, found in zip(theirs, is_own, strict=True)
        if not (found or _OF_A_MODEL.search(line) or _ELLIPSIS.fullmatch(line))
    )
    return dict.fromkeys([*plain_words, *comment])


def compare_models(
    theirs: Sequence[str], ours: Sequence[str], *, of_a_table: bool = False
) -> ModelComparison:
    """A page's header or footer, an author's comment and a gap marked by dots are let pass.

    If ours is `of_a_table`, which has lost the order of its labels, so is another order of lines.
    """
    found = ModelComparison()
    if not theirs or _squeezed(theirs) == _squeezed(ours):
        return found
    foreign = _foreign_lines(theirs, ours)
    kept = theirs if _agree(theirs, ours) else [line for line in theirs if line not in foreign]
    if _agree(kept, ours):
        if _squeezed(kept) != _squeezed(ours):
            found.remarks.append(
                "The model's numbers agree but for their last digits, which change with the "
                "version of Java and with the machine."
            )
    elif _agree(*([_MARKUP.sub(" ", line) for line in lines] for lines in (kept, ours))):
        found.remarks.append("The model agrees but for marks that Markdown takes for its own.")
    elif _is_excerpt(kept, ours):
        found.remarks.append("The model text was shortened with dots; what is left of it agrees.")
    elif of_a_table and sorted(kept) == sorted(ours):
        found.remarks.append(
            "The model has the same lines in another order. A table does not keep the order in "
            "which an ARFF file declares labels."
        )
    else:
        listed = _line_differences(theirs, ours)
        found.differences = [d for d in listed if d.rerun or d.buffer not in foreign] or listed
        return found
    if len(kept) < len(theirs):
        found.remarks.append(
            f"In the model text, taken for page furniture: {shorten(' / '.join(foreign), 200)}"
        )
    return found
