"""The settings that override each guess of the readers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import TypedDict

from classeval_weka.data.column_notes import ColumnNote
from classeval_weka.errors import UsageError, listing, suggestion
from classeval_weka.support.events import Advice
from classeval_weka.support.headings import READING
from classeval_weka.support.settings import Settings, made, setting
from classeval_weka.support.spelling import check_parameter, spell

FORMATS = ("arff", "csv", "xlsx", "c45", "libsvm", "xrff", "json", "keel")
_setting = partial(setting, group=READING)
_columns = partial(_setting, default=(), shape=tuple[str | int, ...], metavar="COLUMN")


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Settings):
    """How to read a file. Whatever is left out is guessed, with a note.

    A column is given by its name, or by its number in the file, counted from 1.
    """

    input_format: str | None = _setting(
        "The file's format; csv has any separator.",
        label="Format",
        choices={name: name.upper() for name in FORMATS},
        metavar="FORMAT",
    )
    reader: str | None = _setting(
        "weka reads a CSV file as WEKA's GUI does, with none of classeval's guesses.",
        choices={"classeval": "With classeval's guesses", "weka": "As WEKA's GUI reads"},
        usual="classeval",
        hint="WEKA's GUI makes none of classeval's guesses about a CSV file.",
        metavar="NAME",
    )
    encoding: str | None = _setting("The text encoding, such as cp1251.", metavar="NAME")
    drop: Sequence[str] = _columns("A column to leave out.", label="Columns to drop")
    delimiter: str | None = _setting(
        "The character between columns, or the word tab.", label="Separator", metavar="CHARACTER"
    )
    quote: str | None = _setting(
        'The character around a cell that holds the separator; "" or none if nothing is quoted.',
        label="Quotation mark",
        hint="The character around a cell that holds the separator, or the word none.",
        usual='"',
        metavar="CHARACTER",
    )
    decimal: str | None = _setting(
        "The decimal mark. The other of the two then separates thousands.",
        label="Decimal mark",
        choices={".": "Point", ",": "Comma"},
        metavar="MARK",
    )
    header: bool | None = _setting(
        "Whether the first row names the columns.",
        label="First row names the columns",
        flags=("--header/--no-header",),
    )
    skip_rows: int | None = _setting(
        "Lines above the header.", label="Lines to skip", metavar="N", ge=0
    )
    missing: Sequence[str] | None = _setting(
        'A further word for a missing value. "" clears NA and its kin; ? and blanks always are.',
        shape=tuple[str | float, ...],
        label="Missing values",
        usual="NA and its kin",
        hint='More words, one on each line. A line with "" clears NA and its kin.',
        metavar="WORD",
    )
    date_order: str | None = _setting(
        "The order of day and month in a date.",
        label="Dates",
        choices={"dmy": "Day first", "mdy": "Month first"},
        metavar="ORDER",
    )
    sheet: str | None = _setting("The name of a workbook's sheet.", metavar="NAME")
    nominal: Sequence[str] = _columns(
        "A column to read as labels. One that is given a type is never taken for an ID.",
        label="Columns of labels",
    )
    numeric: Sequence[str] = _columns("A column to read as numbers.", label="Columns of numbers")
    string: Sequence[str] = _columns("A column to read as free text.", label="Columns of text")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.missing is not None:
            object.__setattr__(self, "missing", tuple(map(str, self.missing)))
        if self.delimiter in ("tab", "\\t"):
            object.__setattr__(self, "delimiter", "\t")
        check_parameter(
            "delimiter",
            self.delimiter is None or _is_delimiter(self.delimiter),
            f"must be one character, or 'tab', not {self.delimiter!r}.",
        )
        if self.quote == "none":
            object.__setattr__(self, "quote", "")
        is_mark = not self.quote or (len(self.quote) == 1 and self.quote not in " \r\n")
        complaint = f"must be one character other than the separator, or none, not {self.quote!r}."
        is_separator = self.quote in list(self.delimiter or ",;|\t")
        check_parameter("quote", is_mark and not is_separator, complaint)

    def given(self) -> list[str]:
        """The names of the options that are not left to a guess."""
        return list(made(self))

    def idle_for(self, kind: str) -> list[str]:
        """The options that were given, but mean nothing to a file in this format."""
        idle = {"decimal", "skip_rows", "date_order", "sheet"}
        if kind == "xlsx" or (kind == "csv" and self.reader != "weka"):
            idle = {"reader"} if self.reader == "weka" else set()
        elif kind != "csv":
            idle |= {"delimiter", "header", "missing"}
        if kind != "csv" or self.reader == "weka":
            idle.add("quote")
        return [name for name in self.given() if name in idle]


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as the keywords of a function."""

    input_format: str | None
    reader: str | None
    encoding: str | None
    drop: Sequence[str]
    delimiter: str | None
    quote: str | None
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
        hint = (
            suggestion(name, [*known, "class_attribute", "filters"])
            or f" There are: {listing(known, 20)}."
        )
        raise UsageError(f"There is no reading option {name!r}.{hint}", parameter=name)
    return ReadOptions(**keywords)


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
