"""The settings that override each guess of the readers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from classeval_weka.errors import require


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. Whatever is left out is guessed, with a note."""

    input_format: str | None = None
    """arff, csv (any separator) or xlsx."""
    encoding: str | None = None
    drop: Sequence[str] = ()
    """Columns to leave out."""
    delimiter: str | None = None
    decimal: str | None = None
    """The decimal mark; the other of . and , then separates thousands."""
    header: bool | None = None
    skip_rows: int | None = None
    """Lines above the header."""
    missing: Sequence[str] | None = None
    """The words for a missing value, in place of NA and its kin. ? and empty cells always are."""
    date_order: str | None = None
    """dmy or mdy."""
    sheet: str | None = None
    nominal: Sequence[str] = ()
    numeric: Sequence[str] = ()
    string: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name, allowed in (
            ("input_format", ("arff", "csv", "xlsx")),
            ("decimal", (".", ",")),
            ("date_order", ("dmy", "mdy")),
        ):
            value = getattr(self, name)
            message = f"{flag(name)} must be {' or '.join(map(repr, allowed))}, not {value!r}."
            require(value is None or value in allowed, message)
        for name in ("drop", "missing", "nominal", "numeric", "string"):
            if isinstance(getattr(self, name), str):
                object.__setattr__(self, name, (getattr(self, name),))
        if self.delimiter in ("tab", "\\t"):
            object.__setattr__(self, "delimiter", "\t")
        require(
            self.delimiter is None or (len(self.delimiter) == 1 and self.delimiter not in '"\r\n'),
            f"--delimiter must be one character, or 'tab', not {self.delimiter!r}.",
        )
        require((self.skip_rows or 0) >= 0, "--skip-rows cannot be negative.")

    def given(self) -> list[str]:
        return [f.name for f in fields(self) if getattr(self, f.name) not in (None, (), [])]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
