"""The settings that override each guess of the readers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import TypedDict

from classeval_weka.data.column_notes import ColumnNote
from classeval_weka.errors import UsageError, listing, suggestion
from classeval_weka.support.events import Advice
from classeval_weka.support.spelling import check_parameter, spell

FORMATS = ("arff", "csv", "xlsx", "c45", "libsvm", "xrff", "json", "keel")
CHOICES = {
    "input_format": FORMATS,
    "reader": ("classeval", "weka"),
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy"),
}
"""The options that take one of a few words."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. Whatever is left out is guessed, with a note.

    A column is given by its name, or by its number in the file, counted from 1.
    """

    input_format: str | None = None
    """arff, csv (any separator), xlsx, c45, libsvm, xrff, json or keel."""
    reader: str | None = None
    """weka reads a CSV file as WEKA's GUI does, with none of classeval's guesses."""
    encoding: str | None = None
    """The text encoding, such as cp1251."""
    drop: Sequence[str] = ()
    """Columns to leave out."""
    delimiter: str | None = None
    """The character between columns, or the word tab."""
    decimal: str | None = None
    """The decimal mark; the other of . and , then separates thousands."""
    header: bool | None = None
    """Whether the first row names the columns."""
    skip_rows: int | None = None
    """Lines above the header."""
    missing: Sequence[str] | None = None
    """More words for a missing value. "" clears NA and its kin; ? and empty cells always are."""
    date_order: str | None = None
    """dmy or mdy."""
    sheet: str | None = None
    """The name of a workbook's sheet."""
    nominal: Sequence[str] = ()
    """Columns to read as labels. A column that is given a type is never taken for an ID."""
    numeric: Sequence[str] = ()
    """Columns to read as numbers."""
    string: Sequence[str] = ()
    """Columns to read as free text."""

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            value = getattr(self, name)
            complaint = f"must be {' or '.join(map(repr, allowed))}, not {value!r}."
            check_parameter(name, value is None or value in allowed, complaint)
        for name in ("drop", "missing", "nominal", "numeric", "string"):
            object.__setattr__(self, name, _several(name, getattr(self, name)))
        if self.delimiter in ("tab", "\\t"):
            object.__setattr__(self, "delimiter", "\t")
        check_parameter(
            "delimiter",
            self.delimiter is None or _is_delimiter(self.delimiter),
            f"must be one character, or 'tab', not {self.delimiter!r}.",
        )
        check_parameter("header", self.header in (None, True, False), "must be true or false.")
        is_count = isinstance(self.skip_rows, int | None)
        check_parameter("skip_rows", is_count, "must be a number of lines.")
        check_parameter("skip_rows", (self.skip_rows or 0) >= 0, "cannot be negative.")

    def given(self) -> list[str]:
        """The names of the options that are not left to a guess."""
        return [f.name for f in fields(self) if getattr(self, f.name) != f.default]

    def idle_for(self, kind: str) -> list[str]:
        """The options that were given, but mean nothing to a file in this format."""
        idle = {"decimal", "skip_rows", "date_order", "sheet"}
        if kind == "xlsx" or (kind == "csv" and self.reader != "weka"):
            idle = {"reader"} if self.reader == "weka" else set()
        elif kind != "csv":
            idle |= {"delimiter", "header", "missing"}
        return [name for name in self.given() if name in idle]


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as the keywords of a function."""

    input_format: str | None
    reader: str | None
    encoding: str | None
    drop: Sequence[str]
    delimiter: str | None
    decimal: str | None
    header: bool | None
    skip_rows: int | None
    missing: Sequence[str] | None
    date_order: str | None
    sheet: str | None
    nominal: Sequence[str]
    numeric: Sequence[str]
    string: Sequence[str]


def read_options(keywords: ReadKeywords) -> ReadOptions:
    """Refuses a keyword that is no reading option, and names the nearest."""
    known = [field.name for field in fields(ReadOptions)]
    for name in sorted(keywords.keys() - set(known)):
        hint = suggestion(name, [*known, "class_attribute"]) or f" There are: {listing(known, 20)}."
        raise UsageError(f"There is no reading option {name!r}.{hint}", parameter=name)
    return ReadOptions(**keywords)


def _several(name: str, given: object) -> tuple[object, ...] | None:
    """One entry may stand for a list of one."""
    if given is None:
        return None if name == "missing" else ()
    entries = (
        tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    )
    return tuple(map(str, entries)) if name == "missing" else entries


def _is_delimiter(text: object) -> bool:
    return isinstance(text, str) and len(text) == 1 and text not in '"\r\n'


def advice(assumed: str, *parameters: str) -> str:
    """A note that says what was assumed, and names the options that overrule it."""
    return Advice(f"{assumed} (see {' and '.join(map(spell, parameters))}).", parameters[0])


def column_advice(
    wordings: tuple[str, str], column: str, details: Sequence[str], *parameters: str
) -> str:
    """`advice` on a column, worded for one and for several, as a `ColumnNote` is."""
    one, several = (str(advice(wording, *parameters)) for wording in wordings)
    return ColumnNote(one, several, column, details, parameters[0])
