"""The Attribute: a column's name and type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from classeval_weka.errors import DataError, listing, suggestion

AttributeType: TypeAlias = Literal["numeric", "nominal", "string", "date", "relational"]
ISO_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"


@dataclass(frozen=True)
class Attribute:
    """A column of a Dataset: its name, and what kind of values it holds.

    As in WEKA, every value is stored as a number: a label or text as its position in `labels`, and
    a date as milliseconds since 1970.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> outlook = cw.load("weather").attributes[0]
    >>> outlook.name, outlook.type, outlook.labels
    ('outlook', 'nominal', ('sunny', 'overcast', 'rainy'))
    """

    name: str
    type: AttributeType = "numeric"
    """The type: numeric, nominal (one of a few labels), string (free text), date or relational."""
    labels: tuple[str, ...] = ()
    """A nominal attribute's labels, or a string attribute's texts."""
    date_format: str = ""
    """How a date is written, as a pattern of Java's SimpleDateFormat."""
    weight: float = 1.0
    """The attribute's weight in an ARFF file, which a few schemes use."""
    members: tuple[Attribute, ...] = ()
    """The attributes of a relational attribute's bags."""

    @property
    def is_number(self) -> bool:
        """Whether the values are amounts, as numbers and dates are, and not positions."""
        return self.type in ("numeric", "date")


def find_column(names: Sequence[str], wanted: str | int, parameter: str | None = None) -> int:
    """The position of a column given by name, by number from 1, or as `first` or `last`.

    `parameter` is the keyword that gave it, for the error to carry.
    """
    text = str(wanted)
    if isinstance(wanted, str) and wanted in names:
        return names.index(wanted)
    if text in ("first", "last"):
        return 0 if text == "first" else len(names) - 1
    if text.removeprefix("-").isdecimal() and len(text) < 12:
        if 1 <= int(text) <= len(names):
            return int(text) - 1
        message = f"There is no attribute {text}: they count from 1 to {len(names)}."
        raise DataError(message, parameter=parameter)
    raise DataError(
        f"There is no attribute {text!r}.{suggestion(text, names)} There are: {listing(names)}.",
        parameter=parameter,
    )
