"""Decides what a column of text holds, and turns it into numbers."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TypeVar

import numpy as np

from classeval_weka.data import cells
from classeval_weka.data.column_notes import ColumnNote
from classeval_weka.data.dataset import ISO_DATE_FORMAT, Attribute, AttributeType
from classeval_weka.data.java_dates import milliseconds
from classeval_weka.data.readers.options import ReadOptions, column_advice
from classeval_weka.data.readers.packed import PackedCells
from classeval_weka.errors import DataError, shorten
from classeval_weka.support.arrays import Floats
from classeval_weka.support.spelling import spell

_PLAIN_NUMBER_BYTES = b"0123456789.eE+-\0"
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_SMALL_WHOLE = re.compile(r"-?\d{1,2}(\.0)?")
_CODE = re.compile(r"[A-Z]{1,2}|[<>≤≥]=? ?\d+|\d+ ?(\+|-\d+|[A-Za-z]|(or )?more)")
_GAP_LIKE = re.compile(r"\W+|#.*|n\W?a\W?|nan|null|missing|unknown", re.IGNORECASE)
_LETTERS_AND_DIGITS = re.compile(r"[^\W\d_].*\d.*|\d+[A-Z]\d.*")
_MIXED = (
    "Column {columns} mixes numbers and words, and was read as labels",
    "Columns {columns} mix numbers and words, and were read as labels",
)
_DATES = (
    "Column {columns} holds dates: {detail}",
    "Columns {columns} hold dates. In the first, {detail}",
)
FEW_VALUES = 10
Reading = TypeVar("Reading")


def _is_plain(text: str) -> bool:
    return not text.encode(errors="replace").translate(None, _PLAIN_NUMBER_BYTES)


def _is_code(word: str, count: int) -> bool:
    """Whether a word among small whole numbers is a label: it looks like one, or is no one-off."""
    recurs = count > 2 and not _GAP_LIKE.fullmatch(word)
    return recurs or bool(_CODE.fullmatch(word))


class Undecided(Exception):
    """The column reads under either decimal mark; the other columns may settle it."""


@dataclass
class TextColumn:
    """The cells of one column. `read` turns them into an Attribute and its values."""

    name: str
    raw: Sequence[str] | PackedCells
    place: Callable[[int], str]
    """Names the file and line of a row."""
    options: ReadOptions
    notes: list[str]
    decimal_marks: set[str] = field(default_factory=set)
    """The decimal marks that the table's columns have shown beyond doubt; shared among them."""
    lines: Sequence[int] = ()
    """The line of each row, if the cells come from a file."""

    @cached_property
    def missing_words(self) -> set[str]:
        """What stands for a missing value."""
        given = self.options.missing
        clears = given is not None and (not given or "" in given)
        return {"", "?", *(given or ()), *(() if clears else cells.MISSING_WORDS)}

    @cached_property
    def written(self) -> Counter[str]:
        """How often each cell occurs just as it is, in order of first appearance."""
        return Counter(self.raw)

    @cached_property
    def cleaned(self) -> dict[str, str]:
        """Each distinct cell without its stray blanks and quotes."""
        return {cell: cells.clean(cell) for cell in self.written}

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each known value occurs, in order of first appearance."""
        counts = Counter[str]()
        for cell, count in self.written.items():
            if self.cleaned[cell] not in self.missing_words:
                counts[self.cleaned[cell]] += count
        return counts

    def error(self, value: str, problem: str, parameter: str) -> DataError:
        """A refusal that names the first line with this value."""
        row = next(i for i, cell in enumerate(self.raw) if self.cleaned[cell] == value)
        cell = f"{self.place(row)}: {shorten(value)!r} in column {self.name!r}"
        line = self.lines[row] if len(self.lines) else None
        return DataError(f"{cell} {problem}", parameter=parameter, line=line)

    def spread(self, values: Mapping[str, float]) -> Floats:
        """The value of each row, from that of each distinct text."""
        self.note_missing_words(set(self.cleaned.values()))
        by_cell = {cell: values.get(text, np.nan) for cell, text in self.cleaned.items()}
        return np.fromiter(map(by_cell.__getitem__, self.raw), np.float64, len(self.raw))

    def note_missing_words(self, present: set[str]) -> None:
        """Says so if a word such as NA was taken for a gap without being asked."""
        unasked = self.missing_words - {"", "?", *(self.options.missing or ())}
        if words := sorted(present & unasked):
            ending = f"was read as a missing value. If it is a label, pass {spell('missing', '')}."
            one, several = (
                f"{{details}} in {x} {{columns}} {ending}" for x in ("column", "columns")
            )
            self.notes.append(ColumnNote(one, several, self.name, words, "missing"))

    def read(
        self, kind: AttributeType | None, fallback_mark: str | None
    ) -> tuple[Attribute, Floats]:
        """The column's attribute and values.

        `fallback_mark` is the decimal mark to assume where nothing shows which is meant.
        """
        if kind in (None, "numeric") and (plain := self.plain_numbers()) is not None:
            return Attribute(self.name), plain
        kind = kind or self.guess_type()
        if kind == "numeric":
            return Attribute(self.name), self.numbers(fallback_mark)
        if kind == "date":
            return self.dates()
        positions = {label: float(index) for index, label in enumerate(self.counts)}
        return Attribute(self.name, kind, tuple(positions)), self.spread(positions)

    def plain_numbers(self) -> Floats | None:
        """The quick way through the usual column: bare numbers with a decimal point."""
        texts = self.raw.texts() if isinstance(self.raw, PackedCells) else ["\0".join(self.raw)]
        parts, gaps = [np.empty(0)], set[str]()
        has_point, in_doubt = False, True
        for written in texts:
            text, is_gap = self.without_gaps(written, gaps)
            if not _is_plain(text):
                return None
            if "." in text:
                has_point = True
                in_doubt = in_doubt and all(
                    _MAYBE_THOUSANDS.fullmatch(cell) for cell in text.split("\0") if "." in cell
                )
            try:
                parts.append(np.loadtxt([text.replace("\0", ",")], delimiter=",", ndmin=1))
            except ValueError:
                return None
            parts[-1][is_gap] = np.nan
        values = np.concatenate(parts)
        if len(values) != len(self.raw) or (
            has_point and (in_doubt or self.options.decimal == ",")
        ):
            return None
        if has_point:
            self.decimal_marks.add(".")
        self.note_missing_words(gaps)
        return values

    def without_gaps(self, text: str, gaps: set[str]) -> tuple[str, list[bool]]:
        """Joined cells with 0 in each gap, and where those are. Their words go into `gaps`."""
        enclosed, like_numbers = f"\0{text}\0", filter(_is_plain, self.missing_words)
        if _is_plain(text) and not any(f"\0{word}\0" in enclosed for word in like_numbers):
            return text, []
        written = text.split("\0")
        gaps |= self.missing_words.intersection(written)
        known = "\0".join(["0" if cell in gaps else cell for cell in written])
        return known, [*map(gaps.__contains__, written)]

    def guess_type(self) -> AttributeType:
        """A few words among numbers leave the type numeric, so that they are refused as slips."""
        total = self.counts.total()
        tests: tuple[tuple[AttributeType, Callable[[str], bool]], ...] = (
            ("numeric", cells.is_number),
            ("date", cells.is_date),
        )
        for kind, fits in tests:
            fitting = [text for text in self.counts if fits(text)]
            share = sum(self.counts[text] for text in fitting) / max(1, total)
            if len(fitting) == len(self.counts):
                return kind
            mostly_fit = share >= 0.5 or len(fitting) > 3 * (len(self.counts) - len(fitting))
            if mostly_fit and not self.are_codes(fitting, share) and not self.has_many_codes(fits):
                return kind
            if fitting and kind == "numeric":
                self.notes.append(column_advice(_MIXED, self.name, (), "numeric", "missing"))
        return "string" if len(self.counts) == total >= 20 else "nominal"

    def are_codes(self, numbers: list[str], share: float) -> bool:
        """Whether the column's numbers, a `share` of its cells, are labels like its words."""
        if share < 0.8 and len(numbers) <= FEW_VALUES and all(map(str.isdecimal, numbers)):
            return True
        are_few = len(numbers) <= min(2 * FEW_VALUES, self.counts.total() / 2)
        if not are_few or not all(map(_SMALL_WHOLE.fullmatch, numbers)):
            return False
        return all(_is_code(word, self.counts[word]) for word in set(self.counts) - set(numbers))

    def has_many_codes(self, fits: Callable[[str], bool]) -> bool:
        """Whether many different cells are codes such as `KL 4779`, which no slip explains."""
        others = [text for text in self.counts if not fits(text)]
        codes = [text for text in others if _LETTERS_AND_DIGITS.fullmatch(text)]
        is_common = sum(self.counts[text] for text in codes) >= 0.1 * self.counts.total()
        return len(codes) >= 5 and is_common

    def readings(
        self, ways: Sequence[str], read: Callable[[str, str], Reading | None], wanted: str
    ) -> dict[str, dict[str, Reading]]:
        """The column's values under each of the ways in which all of it can be read."""
        tries = {way: {text: read(text, way) for text in self.counts} for way in ways}
        good = {w: {t: v for t, v in found.items() if v is not None} for w, found in tries.items()}
        if complete := {w: found for w, found in good.items() if len(found) == len(self.counts)}:
            return complete
        best = max(good.values(), key=len)
        stray = next(text for text in self.counts if text not in best)
        raise self.error(
            stray,
            f"is not {wanted} like the others. Correct it, or pass "
            f"{spell('missing', shorten(stray))} if it marks a missing value, or "
            f"{spell('nominal', self.name)} to read the column as labels.",
            "missing",
        )

    def numbers(self, fallback_mark: str | None) -> Floats:
        """The slow way, through units, decimal commas and thousands separators."""
        ways = self.readings(self.options.decimal or ".,", cells.read_number, "a number")
        mark = next(iter(ways))
        if len(ways) == 1:
            self.decimal_marks.add(mark)
        elif doubtful := [text for text in self.counts if ways["."][text] != ways[","][text]]:
            mark = self.settle_mark(doubtful[0], fallback_mark, ways)
        units = {cells.split_unit(text)[1]: text for text in self.counts}
        if len(set(units) - {""}) > 1 or set(units) == {"", "%"}:
            raise self.error(
                units[max(units)],
                "has another unit than other cells. Use one unit, or pass "
                f"{spell('nominal', self.name)} to read the column as labels.",
                "nominal",
            )
        assumed = [("without the sign {details}", [unit], "nominal") for unit in units if unit]
        if mark == "," and not self.options.decimal:
            assumed.append(("with a decimal comma", [], "decimal"))
        if any(re.search(rf"\d[^\d{mark}eE]\d", text) for text in self.counts):
            assumed.append(("with thousands separators", [], "decimal"))
        for how, signs, parameter in assumed:
            wordings = (
                f"Column {{columns}} was read {how}",
                f"Columns {{columns}} were read {how}",
            )
            self.notes.append(column_advice(wordings, self.name, signs, parameter))
        return self.spread(ways[mark])

    def settle_mark(
        self, example: str, fallback_mark: str | None, ways: dict[str, dict[str, float]]
    ) -> str:
        """The decimal mark of a column that reads either way."""
        if fallback_mark is None:
            raise Undecided
        if len(self.decimal_marks) == 1:
            return next(iter(self.decimal_marks))
        if fallback_mark and fallback_mark in example:
            return fallback_mark
        raise self.error(
            example,
            f"is ambiguous: with a decimal point it is {ways['.'][example]:g}, with a decimal "
            f"comma {ways[','][example]:g}, the other mark separating thousands. "
            f"Pass {spell('decimal', '.')} or {spell('decimal', ',')}",
            "decimal",
        )

    def dates(self) -> tuple[Attribute, Floats]:
        """Refuses a column in which nothing shows whether the day or the month is first."""
        order = self.options.date_order
        ways = self.readings([order] if order else ["dmy", "mdy"], cells.read_date, "a date")
        moments = next(iter(ways.values()))
        if len(ways) > 1 and (open_ := [t for t in moments if moments[t] != ways["mdy"][t]]):
            raise self.error(
                open_[0],
                f"may have the day or the month first. Pass {spell('date_order', 'dmy')} or "
                f"{spell('date_order', 'mdy')}.",
                "date_order",
            )
        example = next(iter(moments), "")
        if example and not example[:4].isdigit():
            read = [f"{example} was read as {moments[example].date()}"]
            self.notes.append(column_advice(_DATES, self.name, read, "date_order", "nominal"))
        pattern = date_format(list(moments.values()))
        values = self.spread({text: milliseconds(moment) for text, moment in moments.items()})
        return Attribute(self.name, "date", date_format=pattern), values


def date_format(moments: Sequence[datetime]) -> str:
    """The shortest ISO pattern that loses nothing."""
    fraction = ".SSS" if any(moment.microsecond for moment in moments) else ""
    if any(moment.tzinfo for moment in moments):
        return f"{ISO_DATE_FORMAT}{fraction}XXX"
    if fraction or any(moment.hour or moment.minute or moment.second for moment in moments):
        return ISO_DATE_FORMAT + fraction
    return "yyyy-MM-dd"
