"""Time zones as Java has them: the machine's own, and those that a date names."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

# Many zones share a short name. Java takes the machine's own if it fits, and else these.
_NAMED = {
    "Africa/Casablanca": ("WEST",),
    "Africa/Lagos": ("WAT",),
    "Africa/Maputo": ("CAT",),
    "Africa/Maseru": ("SAST",),
    "Africa/Nairobi": ("EAT",),
    "America/Adak": ("HAST", "HADT"),
    "America/Anchorage": ("AKST", "AKDT"),
    "America/Chicago": ("CST", "CDT"),
    "America/Denver": ("MST", "MDT"),
    "America/Halifax": ("AST", "ADT"),
    "America/Los_Angeles": ("PST", "PDT"),
    "America/New_York": ("EST", "EDT"),
    "America/St_Johns": ("NST", "NDT"),
    "Asia/Hong_Kong": ("HKT", "HKST"),
    "Asia/Jakarta": ("WIB",),
    "Asia/Jayapura": ("WIT", "WITA"),
    "Asia/Jerusalem": ("IST", "IDT"),
    "Asia/Karachi": ("PKT", "PKST"),
    "Asia/Seoul": ("KST", "KDT"),
    "Asia/Tokyo": ("JST", "JDT"),
    "Australia/Darwin": ("ACST", "ACDT"),
    "Australia/Perth": ("AWST", "AWDT"),
    "Australia/Sydney": ("AEST", "AEDT"),
    "Etc/UTC": ("UTC", "WET"),
    "Europe/Bucharest": ("EET", "EEST"),
    "Europe/London": ("GMT", "BST"),
    "Europe/Moscow": ("MSK",),
    "Europe/Paris": ("CET", "CEST"),
    "Pacific/Auckland": ("NZST", "NZDT"),
    "Pacific/Guam": ("CHST",),
    "Pacific/Honolulu": ("HST", "HDT"),
    "Pacific/Pago_Pago": ("SST",),
}
_NO_TIME = timedelta(0)
_FIRST_YEAR = 1900
"""The year before which Java knows no zone's history, and takes today's standard time."""


@cache
def local_zone() -> tzinfo:
    """The machine's zone with its history, which Windows itself refuses before 1970."""
    from tzlocal import get_localzone

    try:
        return get_localzone()
    except (LookupError, ValueError):
        # A zone without a name, such as TZ=CET-1: Java too takes its present offset.
        return datetime.now().astimezone().tzinfo or UTC


def _offset(zone: tzinfo, clock: datetime) -> timedelta:
    # In the hour that the clocks repeat, Java takes the second reading.
    return zone.utcoffset(clock.replace(fold=1)) or _NO_TIME


@cache
def _seasons(zone: tzinfo) -> list[datetime]:
    """A day of this year in standard time, and one in summer time if there is any."""
    days = (datetime(datetime.now().year, month, 15) for month in (1, 7))
    return sorted(days, key=lambda day: _offset(zone, day))


def offset_on_clock(zone: tzinfo, clock: datetime) -> timedelta:
    """How far the zone is ahead of UTC when its clocks show this."""
    return _offset(zone, _seasons(zone)[0] if clock.year < _FIRST_YEAR else clock)


def offset_at(zone: tzinfo, utc: datetime) -> timedelta:
    """How far the zone is ahead of UTC at this moment."""
    if utc.year < _FIRST_YEAR or utc.date() == datetime.max.date():
        return offset_on_clock(zone, utc)
    return utc.replace(tzinfo=UTC).astimezone(zone).utcoffset() or _NO_TIME


@cache
def _named_zone(name: str, local: tzinfo) -> tuple[tzinfo, Sequence[str]]:
    """The zone that a short name stands for, and its names for standard and for summer time."""
    own = [(local.tzname(day) or "").upper() for day in _seasons(local)]
    if name in own and (own[0] != own[1] or name == "IST"):
        return local, list(dict.fromkeys(own))
    for key, names in _NAMED.items():
        if name in names:
            # A zone such as China's CST keeps the name of a summer time that it no longer has.
            is_own = own == [names[0]] * 2 and names[0] not in ("GMT", "IST")
            return local if is_own else ZoneInfo(key), names
    raise ValueError(name)


def named_offset(name: str, clock: datetime) -> timedelta:
    """The offset of a name such as CEST. Raises ValueError for one that Java does not know."""
    zone, names = _named_zone(name.upper(), local_zone())
    is_summer = name.upper() != names[0]
    winter, summer = (_offset(zone, day) for day in _seasons(zone))
    offset = offset_on_clock(zone, clock)
    if len(names) == 1 or (is_summer and summer == winter):
        return offset
    saving = zone.dst(clock.replace(fold=1)) if clock.year >= _FIRST_YEAR else None
    # The zone database calls Ireland's winter a negative summer time, which Java undoes.
    standard = offset - max(saving or _NO_TIME, _NO_TIME)
    if not saving and (zone.dst(_seasons(zone)[0]) or _NO_TIME) < _NO_TIME:
        standard = winter
    return standard + (summer - winter if is_summer else _NO_TIME)
