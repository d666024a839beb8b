"""Dates mean what they mean to Java's SimpleDateFormat, in any time zone."""

from contextlib import contextmanager
from datetime import datetime
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest
from helpers import FIXTURES, python
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.data import java_dates, time_zones

ZONES = ["UTC", "Europe/Stockholm", "America/New_York", "Asia/Kolkata", "Australia/Sydney"]
PATTERNS = [
    "yyyy-MM-dd'T'HH:mm:ss",
    "yyyy-MM-dd hh:mm",
    "YYYY-MM-dd",
    "YYYY-'W'ww-u",
    "yyyy ww",
    "yyyyMMddHHmmssSSS",
    "EEE, d MMMM yy K:mm a Z",
    "dd/MM/yyyy kk:mm X",
    "yyyy-DDD G XXX",
    "yyyy MMM W E",
    "yyyy MM F EEEE",
    "HH 'o''clock' a",
]
INSTANTS = st.integers(-2 * 10**9, 2 * 10**9).map(lambda seconds: seconds * 1000 + seconds % 1000)


@contextmanager
def living_in(zone):
    with (
        patch.object(java_dates, "local_zone", lambda: ZoneInfo(zone)),
        patch.object(time_zones, "local_zone", lambda: ZoneInfo(zone)),
    ):
        yield


def javas(pattern, zone):
    made = jvm.java("java.text.SimpleDateFormat")(pattern)
    made.setLenient(False)
    made.setTimeZone(jvm.java("java.util.TimeZone").getTimeZone(zone))
    return made


def assert_read_alike(text, pattern, zone):
    date = javas(pattern, zone).parse(text, jvm.java("java.text.ParsePosition")(0))
    with living_in(zone):
        try:
            ours = java_dates.parse_date(text, pattern)
        except ValueError:
            ours = None
    assert ours == (None if date is None else date.getTime()), (text, pattern, zone)


@pytest.mark.parametrize("pattern", PATTERNS)
@given(instant=INSTANTS, zone=st.sampled_from(ZONES), source=st.data())
def test_a_date_is_written_read_or_refused_as_by_java(pattern, instant, zone, source):
    date = jvm.java("java.util.Date")(instant)
    with living_in(zone):
        written = java_dates.format_date(instant, pattern)
    assert written == javas(pattern, "UTC" if pattern[-1] in "ZX" else zone).format(date)
    text = str(javas(pattern, zone).format(date))
    assert_read_alike(text, pattern, zone)
    place = source.draw(st.sampled_from([i for i, c in enumerate(text) if c.isdigit()][-8:]))
    for digit in "0139":
        slip = text[:place] + digit + text[place + 1 :]
        # Java's week dates before 1583 follow neither calendar.
        if not (slip.startswith(("0", "10", "11", "13")) and "Y" in pattern):
            assert_read_alike(slip, pattern, zone)


@pytest.mark.parametrize("zone", [*ZONES, "Asia/Shanghai", "Europe/Dublin"])
def test_every_short_name_of_a_zone(zone):
    rows = jvm.java("java.text.DateFormatSymbols")().getZoneStrings()
    names = {str(row[place]) for row in rows for place in (2, 4)}
    names = sorted(name for name in names if name.isalpha())
    assert {"IST", "AEST"} <= set(names)
    for name in [*names, "XYZ", "Z", "GMT+5:30", "GMT+5", "+01:00", "-0330", "cest"]:
        for day in ("2021-01-15", "2021-07-15", "1995-07-15"):
            assert_read_alike(f"{day} 12:00 {name}", "yyyy-MM-dd HH:mm z", zone)


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize(
    "text",
    [
        *("0001-01-01 12:00", "1000-03-01 00:00", "1582-10-04 12:00", "1582-10-10 12:00"),
        *("1582-10-15 12:00", "1850-06-01 00:00", "9999-12-31 23:59", "2021-02-30 00:00"),
        *("2021-03-28 02:30", "2021-10-31 02:30", "2021-03-14 02:30", "2021-11-07 01:30"),
    ],
)
def test_old_dates_and_the_hours_when_clocks_change(text, zone):
    assert_read_alike(text, "yyyy-MM-dd HH:mm", zone)


def dated(pattern, text, write):
    return write("t.arff", f"@relation r\n@attribute d date '{pattern}'\n@data\n'{text}'\n")


def test_the_usual_slips_in_a_pattern_are_explained(write):
    with pytest.raises(cw.DataError, match="H from 0 to 23"):
        cw.load(dated("hh:mm", "15:30", write))
    with pytest.warns(cw.Note, match="write y"):
        data = cw.load(dated("YYYY-MM-dd", "2021-03-04", write))
    assert java_dates.local_time(data.values[0, 0]) == datetime(2020, 12, 27)


def test_dates_before_1970_do_not_go_through_the_systems_clock(tmp_path):
    """Windows fails there. Here the system is told of another zone once ours is known."""
    ran = python(
        "import os, time; os.environ['TZ'] = 'America/New_York'\n"
        "import classeval_weka as cw\n"
        "from classeval_weka.data.time_zones import local_zone\n"
        "local_zone(); os.environ['TZ'] = 'UTC'; time.tzset()\n"
        f"data = cw.load({str(FIXTURES / 'faults' / 'born.csv')!r})\n"
        "print(int(data.values[0, 0]), data.cells('born')[0], data.to_frame()['born'][0])"
    )
    instant = javas("yyyy-MM-dd", "America/New_York").parse("1965-03-02").getTime()
    assert ran.out == f"{instant} 1965-03-02 1965-03-02 00:00:00\n", ran.err
