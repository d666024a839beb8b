"""Dates under Java's SimpleDateFormat patterns, as milliseconds since 1970.

Like WEKA, a date without a zone is in the machine's time zone, and names are English.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from functools import lru_cache

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ZONE_HOURS = {
    **dict.fromkeys(("Z", "UTC", "GMT", "WET"), 0),
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "JST": 9,
    "NZST": 12,
    "NZDT": 13,
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
}
_PART = re.compile(r"'((?:[^']|'')*)'|(([A-Za-z])\3*)|(.)", re.DOTALL)
_NUMERIC = "yYMLdDHkKhmsSuwWF"
_WORDS = {"M": r"[A-Za-z]+", "L": r"[A-Za-z]+", "E": r"[A-Za-z]+", "a": "[AaPp][Mm]", "G": "AD"}
_ZONE = r"(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?|[A-Za-z]+"


@lru_cache(maxsize=256)
def _parts(pattern: str) -> tuple[tuple[str, str], ...]:
    """Each part of a pattern as (field letters, "") or ("", literal text)."""
    parts = []
    for match in _PART.finditer(pattern):
        if match[2] and match[3] not in _NUMERIC + "EaGzZX":
            raise ValueError(f"the letter {match[3]!r} has no meaning in a date format")
        literal = match[4] or (match[1] or "").replace("''", "'") or "'"
        parts.append((match[2], "") if match[2] else ("", literal))
    return tuple(parts)


def _is_numeric(field: str) -> bool:
    return bool(field) and field[0] in _NUMERIC and not (field[0] in "ML" and len(field) > 2)


@lru_cache(maxsize=256)
def reader(pattern: str) -> re.Pattern[str]:
    """Raises ValueError if the pattern is not one of Java's."""
    parts = _parts(pattern)
    pieces = []
    for (field, literal), (following, _) in zip(parts, (*parts[1:], ("", "")), strict=False):
        if _is_numeric(field):
            pieces.append(rf" *+(\d{{{len(field)}}})" if _is_numeric(following) else r" *+(\d++)")
        else:
            pieces.append(f"({_WORDS.get(field[0], _ZONE)})" if field else re.escape(literal))
    return re.compile("".join(pieces), re.ASCII)


def _zone(text: str) -> timezone:
    if offset := re.search(r"([+-])(\d\d?):?(\d\d)?$", text):
        minutes = int(offset[2]) * 60 + int(offset[3] or 0)
        return timezone(timedelta(minutes=-minutes if offset[1] == "-" else minutes))
    if text.upper() not in _ZONE_HOURS:
        raise ValueError(text)
    return timezone(timedelta(hours=_ZONE_HOURS[text.upper()]))


def milliseconds(moment: datetime) -> float:
    """A date as WEKA stores it. One without a zone is local time."""
    if moment.tzinfo is None:
        try:
            # In the hour that the clocks repeat, Java takes the second reading.
            moment = moment.replace(fold=1).astimezone()
        except (OSError, OverflowError, ValueError):
            moment = moment.replace(tzinfo=UTC)
    return float((moment - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(milliseconds=1))


def local_time(value: float) -> datetime:
    """What the machine's clock showed at a stored date: the reverse of `milliseconds`."""
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=value)
    with suppress(OSError, OverflowError, ValueError):
        moment = moment.astimezone()
    return moment.replace(tzinfo=None)


def parse_date(text: str, pattern: str) -> float:
    """Raises ValueError if the text does not start with such a date; Java ignores what follows."""
    match = reader(pattern).match(text)
    if not match:
        raise ValueError(text)
    found: dict[str, int] = {}
    zone = None
    fields = [field for field, _ in _parts(pattern) if field]
    for field, value in zip(fields, match.groups(), strict=True):
        letter = {"Y": "y", "L": "M"}.get(field[0], field[0])
        if letter == "y" and len(field) <= 2 and len(value) == 2:
            earliest = datetime.now().year - 80
            found["y"] = earliest + (int(value) - earliest) % 100
        elif _is_numeric(field):
            found[letter] = int(value)
        elif letter == "M":
            found["M"] = [month[:3].lower() for month in MONTHS].index(value[:3].lower()) + 1
        elif letter == "a":
            found["a"] = 12 * (value.upper() == "PM")
        elif letter in "zZX":
            zone = _zone(value)
    on_dial = found.get("K", found.get("h", 0) % 12) + found.get("a", 0)
    hour = found.get("H", found["k"] % 24 if "k" in found else on_dial)
    try:
        day = (found.get("y", 1970), found.get("M", 1), found.get("d", 1))
        time = (hour, found.get("m", 0), found.get("s", 0), found.get("S", 0) * 1000)
        moment = datetime(*day, *time, tzinfo=zone)
        if "D" in found and "d" not in found:
            moment += timedelta(days=found["D"] - 1)
        elif "w" in found and "d" not in found:
            first_sunday = moment - timedelta(days=moment.isoweekday() % 7)
            moment = first_sunday + timedelta(weeks=found["w"] - 1, days=found.get("u", 0) % 7)
        return milliseconds(moment)
    except OverflowError:
        raise ValueError(text) from None


def format_date(value: float, pattern: str) -> str:
    """A stored date, spelled by a pattern: the reverse of `parse_date`."""
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=value)
    if not any(field[:1] in ("z", "Z", "X") for field, _ in _parts(pattern)):
        moment = moment.astimezone()
    new_year = moment.replace(month=1, day=1).isoweekday() % 7
    day_of_year = moment.timetuple().tm_yday
    numbers = {
        "y": moment.year,
        "Y": moment.year,
        "M": moment.month,
        "L": moment.month,
        "d": moment.day,
        "D": day_of_year,
        "w": (day_of_year - 1 + new_year) // 7 + 1,
        "H": moment.hour,
        "k": moment.hour or 24,
        "K": moment.hour % 12,
        "h": moment.hour % 12 or 12,
        "m": moment.minute,
        "s": moment.second,
        "S": moment.microsecond // 1000,
        "u": moment.isoweekday(),
    }
    names = {"M": MONTHS[moment.month - 1], "L": MONTHS[moment.month - 1]}
    names["E"] = _DAYS[moment.weekday()]
    fixed = {"a": "PM" if moment.hour >= 12 else "AM", "G": "AD", "X": "Z", "z": "UTC"}
    pieces = []
    for field, literal in _parts(pattern):
        if _is_numeric(field):
            number = numbers.get(field[0], 1)
            pieces.append(str(number % 100 if field == "yy" else number).zfill(len(field)))
        elif field[:1] in names:
            pieces.append(names[field[0]] if len(field) > 3 else names[field[0]][:3])
        else:
            pieces.append(fixed.get(field[0], "+0000") if field else literal)
    return "".join(pieces)
