"""Dates under Java's SimpleDateFormat patterns, as milliseconds since 1970.

As in WEKA, parsing is strict, a date without a zone is in the machine's time zone, names are
English, weeks start on Sunday, and the calendar is Julian before 15 October 1582.
"""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from classeval_weka.data.time_zones import local_zone, named_offset, offset_at, offset_on_clock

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
_NAMES = {"M": MONTHS, "L": MONTHS, "E": _DAYS, "a": ("AM", "PM"), "G": ("AD",)}
_SAME_FIELD = {"L": "M", "E": "u"}
_PART = re.compile(r"('')|'((?:[^']|'')*+)'|(([A-Za-z])\4*)|(.)", re.DOTALL)
_NUMERIC = "yYMLdDHkKhmsSuwWF"
_HOURS, _MINUTES = r"(?:[01]\d|2[0-3])", r"[0-5]\d"
_ZONE = (
    rf"[+-]{_HOURS}{_MINUTES}|(?i:GMT)[+-](?:{_HOURS}|\d):{_MINUTES}"
    r"|(?!(?i:GMT)[+-])[A-Za-z]{2,}"
)
_ISO_ZONES = {"X": "", "XX": _MINUTES, "XXX": f":{_MINUTES}"}
_EPOCH = datetime(1970, 1, 1)
_GREGORIAN = datetime(1582, 10, 15)
_MILLISECOND = timedelta(milliseconds=1)


@lru_cache(maxsize=256)
def _parts(pattern: str) -> tuple[tuple[str, str], ...]:
    """Each part of a pattern as (field letters, "") or ("", literal text)."""
    parts = []
    for _, quoted, field, letter, other in _PART.findall(pattern):
        if other == "'":
            raise ValueError("a quote in the date format is not closed")
        if field and letter not in _NUMERIC + "EaGzZ" and field not in _ISO_ZONES:
            raise ValueError(f"{field!r} has no meaning in a date format")
        parts.append((field, "") if field else ("", other or quoted.replace("''", "'") or "'"))
    return tuple(parts)


@lru_cache(maxsize=256)
def _fields(pattern: str) -> tuple[str, ...]:
    return tuple(field for field, _ in _parts(pattern) if field)


def _is_numeric(field: str) -> bool:
    return bool(field) and field[0] in _NUMERIC and not (field[0] in "ML" and len(field) > 2)


def _field_pattern(field: str, following: str) -> str:
    if _is_numeric(field):
        return rf"([ \t\d]{{{len(field)}}})" if _is_numeric(following) else r"[ \t]*+(\d++)"
    if names := _NAMES.get(field[0]):
        return f"((?>(?i:{'|'.join([*names, *(name[:3] for name in names)])})))"
    if field in _ISO_ZONES:
        return rf"[ \t]*+(Z|[+-]{_HOURS}{_ISO_ZONES[field]})"
    return rf"[ \t]*+((?>{_ZONE}))"


@lru_cache(maxsize=256)
def reader(pattern: str) -> re.Pattern[str]:
    """The regular expression for a date pattern. Raises ValueError if it is not one of Java's."""
    parts = _parts(pattern)
    pieces = [
        _field_pattern(field, following) if field else re.escape(literal)
        for (field, literal), (following, _) in zip(parts, (*parts[1:], ("", "")), strict=False)
    ]
    return re.compile("".join(pieces))


def uses_week_year(pattern: str) -> bool:
    """Whether the year is Y, the year of the week, beside which Java ignores month and day."""
    years = [field[0] for field in _fields(pattern) if field[0] in "yY"]
    return years[-1:] == ["Y"]


def ignores_the_day(pattern: str) -> bool:
    """Whether Y stands where y was surely meant: with a month or day, and without a week."""
    letters = {field[0] for field in _fields(pattern)}
    return uses_week_year(pattern) and "w" not in letters and not letters.isdisjoint("MLdD")


def _julian_lag(clock: datetime) -> timedelta:
    """How much later than Python's a date of the same spelling is in Java's calendar."""
    if clock >= _GREGORIAN:
        return timedelta(0)
    year = clock.year - (clock.month <= 2)
    return timedelta(days=year // 100 - year // 400 - 2)


def _stored(clock: datetime, offset: timedelta) -> float:
    return float((clock - _EPOCH + _julian_lag(clock) - offset) // _MILLISECOND)


def _clock(since_epoch: timedelta) -> datetime:
    """The date that Java spells for a time since 1970."""
    if since_epoch >= _GREGORIAN - _EPOCH:
        return _EPOCH + since_epoch
    for days in range(10, -3, -1):
        lag = timedelta(days=days)
        clock = _EPOCH + max(since_epoch - lag, datetime.min - _EPOCH)
        if _julian_lag(clock) >= lag:
            break
    return clock


def milliseconds(moment: datetime) -> float:
    """A date as WEKA stores it. One without a zone is local time."""
    clock, offset = moment.replace(tzinfo=None), moment.utcoffset()
    return _stored(clock, offset_on_clock(local_zone(), clock) if offset is None else offset)


def local_time(value: float) -> datetime:
    """What the machine's clock showed at a stored date: the reverse of `milliseconds`."""
    since_epoch = timedelta(milliseconds=value)
    utc = _EPOCH + min(max(since_epoch, datetime.min - _EPOCH), datetime.max - _EPOCH)
    return _clock(since_epoch + offset_at(local_zone(), utc))


def _days_since_sunday(clock: datetime) -> int:
    return (clock.isoweekday() + _julian_lag(clock).days) % 7


def _numbers(clock: datetime) -> dict[str, int]:
    """The value of each letter of a pattern. A name counts from 1."""
    weekday = _days_since_sunday(clock)
    day_of_year = clock.toordinal() - clock.replace(month=1, day=1).toordinal() + 1
    # A week belongs to the year of its Saturday.
    is_next_years = clock.month == 12 and clock.day + 6 - weekday > 31
    return {
        "G": 1,
        "y": clock.year,
        "Y": clock.year + is_next_years,
        "M": clock.month,
        "d": clock.day,
        "D": day_of_year,
        "w": 1 if is_next_years else (day_of_year - weekday + 12) // 7,
        "W": (clock.day - weekday + 12) // 7,
        "F": (clock.day + 6) // 7,
        "u": weekday or 7,
        "a": 1 + clock.hour // 12,
        "H": clock.hour,
        "k": clock.hour or 24,
        "K": clock.hour % 12,
        "h": clock.hour % 12 or 12,
        "m": clock.minute,
        "s": clock.second,
        "S": clock.microsecond // 1000,
    }


def _in_week(first: datetime, week: int, weekday: int) -> datetime:
    """A day in the weeks that are counted from the one which holds `first`."""
    return first + timedelta(weeks=week - 1, days=weekday % 7 - _days_since_sunday(first))


def _day(found: dict[str, int]) -> datetime:
    year, weekday = found.get("y", 1970), found.get("u", 7)
    if "Y" in found:
        return _in_week(datetime(found["Y"], 1, 1), found.get("w", 1), weekday)
    if "D" in found:
        return datetime(year, 1, 1) + timedelta(days=found["D"] - 1)
    first = datetime(year, found.get("M", 1), 1)
    if "d" in found:
        return first.replace(day=found["d"])
    if "w" in found:
        return _in_week(first.replace(month=1), found["w"], weekday)
    if "W" in found:
        return _in_week(first, found["W"], weekday)
    if "F" in found or "u" in found:
        days = (weekday - _days_since_sunday(first)) % 7
        return first + timedelta(weeks=found.get("F", 1) - 1, days=days)
    return first


def _moment(found: dict[str, int]) -> datetime:
    """The date that the fields spell. Raises ValueError if one of them contradicts it."""
    on_dial = found.get("K", found.get("h", 0) % 12) + 12 * (found.get("a", 1) - 1)
    hour = found.get("H", found["k"] % 24 if "k" in found else on_dial)
    minute, second, micro = found.get("m", 0), found.get("s", 0), found.get("S", 0) * 1000
    clock = _day(found).replace(hour=hour, minute=minute, second=second, microsecond=micro)
    if not found.items() <= _numbers(clock).items() or (
        _GREGORIAN - timedelta(days=10) <= clock < _GREGORIAN
    ):
        raise ValueError(clock)
    return clock


def _with_century(found: dict[str, int], year: str) -> dict[str, int]:
    """Two digits stand for a year from 80 years ago to 20 years ahead."""
    now = datetime.now()
    earliest = now.year - 80
    full = earliest + (found[year] - earliest) % 100
    if full == earliest:
        clock = _moment(found | {year: full})
        full += 100 * (clock.timetuple()[:6] < (earliest, *now.timetuple()[1:6]))
    return found | {year: full}


def _zone_offset(text: str, clock: datetime) -> timedelta:
    if offset := re.search(r"([+-])(\d\d?):?(\d\d)?$", text):
        minutes = int(offset[2]) * 60 + int(offset[3] or 0)
        if minutes > 60 * (13 if offset[1] == "-" else 14):
            raise ValueError(text)
        return timedelta(minutes=-minutes if offset[1] == "-" else minutes)
    return timedelta(0) if text.upper() in ("Z", "GMT") else named_offset(text, clock)


def parse_date(text: str, pattern: str) -> float:
    """The milliseconds since 1970 of the date that a text starts with.

    Raises ValueError if there is none; Java ignores what follows.
    """
    match = reader(pattern).match(text)
    if not match:
        raise ValueError(text)
    found: dict[str, int] = {}
    zone, has_century = "", True
    year, ignored = ("Y", "yMdD") if uses_week_year(pattern) else ("y", "Y")
    for field, value in zip(_fields(pattern), match.groups(), strict=True):
        letter = _SAME_FIELD.get(field[0], field[0])
        if letter in "zZX":
            zone = value
        elif letter in ignored:
            continue
        elif _is_numeric(field):
            found[letter] = int(value)
        else:
            found[letter] = 1 + [name[:3].lower() for name in _NAMES[field[0]]].index(
                value[:3].lower()
            )
        if letter == year:
            has_century = len(field) > 2 or len(value.strip()) != 2
    try:
        clock = _moment(found if has_century else _with_century(found, year))
        if zone:
            return _stored(clock, _zone_offset(zone, clock))
        stored = milliseconds(clock)
        if local_time(stored) != clock:
            raise ValueError("the clocks skipped that time")
    except OverflowError:
        raise ValueError(text) from None
    return stored


def format_date(value: float, pattern: str) -> str:
    """A stored date, spelled by a pattern: the reverse of `parse_date`. A zone is always UTC."""
    has_zone = any(field[0] in "zZX" for field in _fields(pattern))
    numbers = _numbers(_clock(timedelta(milliseconds=value)) if has_zone else local_time(value))
    pieces = []
    for field, literal in _parts(pattern):
        number = numbers.get(_SAME_FIELD.get(field[:1], field[:1]), 0)
        if not field:
            pieces.append(literal)
        elif _is_numeric(field):
            pieces.append(str(number % 100 if field in ("yy", "YY") else number).zfill(len(field)))
        elif names := _NAMES.get(field[0]):
            pieces.append(names[number - 1] if len(field) > 3 else names[number - 1][:3])
        else:
            pieces.append({"X": "Z", "z": "UTC", "Z": "+0000"}[field[0]])
    return "".join(pieces)
