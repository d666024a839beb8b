"""How people spell numbers, dates and missing values in a cell."""

import re
import unicodedata
from datetime import datetime

from classeval_weka.data.java_dates import MONTHS

MISSING_WORDS = ("NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null")

_UNIT = "[%$€£¥]"
_AFFIXED = re.compile(rf"([+-]?)({_UNIT}?) ?(.*?) ?({_UNIT}?)", re.DOTALL)
_BLANKS = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": "", "\xad": ""})
_SIGNS = str.maketrans({"’": "'", "−": "-"})


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?P<g>[{group} '])\d{{3}}(?:(?P=g)\d{{3}})*"
    mark = re.escape(decimal)
    return re.compile(rf"[+-]?(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TIME = r"(?:[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([AaPp][Mm])?)?"
_DATE = re.compile(rf"(\d{{1,4}}|[A-Za-z]{{3,9}})([-/. ]) ?(\d{{1,2}}|[A-Za-z]{{3,9}})"
                   rf"(?:\2|, |\. ) ?(\d{{1,4}}){_TIME}", re.ASCII)  # fmt: skip
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d\S*)?", re.ASCII)
_MONTH_NUMBERS = {
    name.lower()[:length]: number
    for number, name in enumerate(MONTHS, 1)
    for length in (3, 4, len(name))
}


def clean(cell: str) -> str:
    """A cell without stray blanks or the quotes that WEKA and Excel put around text."""
    text = cell.strip().strip("\ufeff\u200b").strip()
    if len(text) > 1 and text[0] == text[-1] == "'" and "'" not in text[1:-1].replace("\\'", ""):
        text = text[1:-1].replace("\\'", "'")
    elif text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_BLANKS)


def split_unit(text: str) -> tuple[str, str]:
    """The text without a currency or percent sign, and that sign."""
    match = _AFFIXED.fullmatch(text.translate(_SIGNS))
    assert match
    return match[1] + match[3], match[2] + match[4]


def read_number(text: str, decimal: str) -> float | None:
    """The number under this decimal mark, or None if the text is none."""
    if len(text) > 400:
        return None
    bare = split_unit(text)[0]
    if match := _NUMBERS[decimal].fullmatch(bare):
        return float((bare.replace(match["g"], "") if match["g"] else bare).replace(decimal, "."))
    return (
        float(bare) if re.fullmatch(r"[+-]?inf(inity)?", bare, re.IGNORECASE | re.ASCII) else None
    )


def read_date(text: str, order: str) -> datetime | None:
    """The date in a text, or None.

    `order`, dmy or mdy, decides only where the spelling leaves it open.
    """
    try:
        if _ISO.fullmatch(text):
            return datetime.fromisoformat(text)
        match = _DATE.fullmatch(text)
        if not match:
            return None
        first, separator, second, third = match.group(1, 2, 3, 4)
        if len(first) == 4 and first.isdigit():
            year, month, day = first, second, third
        elif first.isalpha() or (order == "mdy" and second.isdigit() and separator != "."):
            month, day, year = first, second, third
        else:
            day, month, year = first, second, third
        # 1.2.10 and 3-4-12 are as likely to be versions or codes.
        is_surely_date = month.isalpha() or separator == "/" or len(day) == len(month) == 2
        if len(year) != 4 and not (len(year) == 2 and is_surely_date):
            return None
        full_year = int(year) if len(year) == 4 else 1969 + (int(year) - 69) % 100
        hour, minute, seconds = (int(part or 0) for part in match.group(5, 6, 7))
        if match[9]:
            hour = hour % 12 + 12 * (match[9].upper() == "PM")
        micro = int((match[8] or "").ljust(6, "0")[:6])
        month_number = _MONTH_NUMBERS.get(month.lower()) or int(month)
        return datetime(full_year, month_number, int(day), hour, minute, seconds, micro)
    except ValueError:
        return None


def is_number(text: str) -> bool:
    """Whether a text is a number under either decimal mark."""
    return any(read_number(text, decimal) is not None for decimal in ".,")


def is_date(text: str) -> bool:
    """Whether a text is a date, with either the day or the month first."""
    return any(read_date(text, order) for order in ("dmy", "mdy"))


def looks_like_value(text: str) -> bool:
    """A number or a date, as the name of a column seldom is."""
    return is_number(text) or is_date(text)
