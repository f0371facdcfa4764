from datetime import UTC, datetime, timedelta

import pytest

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import Search
from controller.errors import BadInput
from controller.table.setup import GamingDay

MALTA = Calendar(GamingDay(zone="Europe/Malta"))
NOW = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
EVENING = ("2026-03-01T20:40:00.000Z", "2026-03-01T20:41:00.000Z")


@pytest.mark.parametrize(
    "typed",
    [
        "21:40",
        "21.40",
        "9:40pm",
        "9:40 PM",
        "Yesterday 21:40",
        "1 March 21:40",
        "Sunday 21:40",
        "21:40 sun",
        "Sunday 1 March 21:40",
        "2026-03-01 21:40",
        "2026-03-01T20:40Z",
    ],
)
def test_last_night_as_people_type_it(typed):
    assert MALTA.span(typed, NOW) == EVENING


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("2026-03-01", "2026-02-28T23:00:00", "2026-03-01T23:00:00"),
        ("yesterday", "2026-02-28T23:00:00", "2026-03-01T23:00:00"),
        ("monday", "2026-03-01T23:00:00", "2026-03-02T23:00:00"),
        ("tuesday", "2026-02-23T23:00:00", "2026-02-24T23:00:00"),
        ("monday 21:40", "2026-02-23T20:40:00", "2026-02-23T20:41:00"),
        ("25/12", "2025-12-24T23:00:00", "2025-12-25T23:00:00"),
        ("2h ago", "2026-03-02T07:30:00", "2026-03-02T07:30:00"),
        ("10:00:05", "2026-03-02T09:00:05", "2026-03-02T09:00:06"),
        ("2025-10-26 02:30", "2025-10-26T00:30:00", "2025-10-26T01:31:00"),  # happened twice
    ],
)
def test_a_typed_time_names_a_stretch(typed, start, end):
    assert MALTA.span(typed, NOW) == (f"{start}.000Z", f"{end}.000Z")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("01/02/2026", "two dates"),
        ("25:00", "not a time"),
        ("7", "not a time"),
        ("soon", "not a time"),
    ],
)
def test_a_doubtful_time_is_refused(typed, why):
    with pytest.raises(BadInput, match=why):
        MALTA.span(typed, NOW)


def test_the_gaming_day_and_its_shifts_follow_the_wall_clock():
    assert (str(MALTA.day_of("2026-03-02T04:59:00Z")), MALTA.shift_of("2026-03-02T04:59:00Z")) == (
        "2026-03-01",
        "grave",
    )
    assert (str(MALTA.day_of("2026-03-02T05:00:00Z")), MALTA.shift_of("2026-03-02T05:00:00Z")) == (
        "2026-03-02",
        "day",
    )
    assert MALTA.day_span("2026-03-28") == ("2026-03-28T05:00:00.000Z", "2026-03-29T04:00:00.000Z")


def utc(span):
    return tuple(stamp[5:16].replace("T", " ") for stamp in span)


@pytest.mark.parametrize(
    ("forms", "start", "end"),
    [
        (["3. 11. 2026", "3.11.2026", "03.11.26", "2026. 11. 03."], "11-02 23:00", "11-03 23:00"),
        (
            ["3.11. 21.40", "3.11 21:40", "3. 11. 2026 21:40", "21:40 on 3 Nov"],
            "11-03 20:40",
            "11-03 20:41",
        ),
        (["February", "2026-02"], "01-31 23:00", "02-28 23:00"),
        (["1.2.2026 - 3.2.2026", "1 Feb to 3 Feb"], "01-31 23:00", "02-03 23:00"),
        (["15:00-17:00", "15.00 - 17.00", "15:00\u201317:00"], "03-01 14:00", "03-01 16:00"),
        (["3pm-5pm", "1. 3. 2026 15:00-17:00", "14:00-16:00 UTC"], "03-01 14:00", "03-01 16:00"),
        (["15:00-17:00 today"], "03-02 14:00", "03-02 16:00"),
        (["22:00-06:00", "yesterday 22:00 to 6:00"], "03-01 21:00", "03-02 05:00"),
        (["21:40+01:00", "21:40 CET", "21:40 UTC+1", "20:40 GMT"], "03-01 20:40", "03-01 20:41"),
        (["21:40 -05:00", "21:40 UTC-5", "21:40 America/New_York"], "03-02 02:40", "03-02 02:41"),
        (["2026-03-01T21:40-05:00", "21:40-0500"], "03-02 02:40", "03-02 02:41"),
        (["2026-03-29 02:30", "2026-03-29 03:30"], "03-29 01:30", "03-29 01:31"),  # skipped
        (["2026-03-29 01:59"], "03-29 00:59", "03-29 01:00"),
        (["2026-10-25 01:59"], "10-24 23:59", "10-25 00:00"),
        (["2026-10-25 02:30 CEST"], "10-25 00:30", "10-25 00:31"),  # the first of two
        (["2026-10-25 02:30 CET"], "10-25 01:30", "10-25 01:31"),
    ],
)
def test_dates_spans_and_zones(forms, start, end):
    assert {typed: utc(MALTA.span(typed, NOW)) for typed in forms} == dict.fromkeys(
        forms, (start, end)
    )


@pytest.mark.parametrize(
    ("forms", "why"),
    [
        (["3/11/2026", "3-11-2026", "3 11 2026", "3 / 11 / 2026"], "two dates"),
        (["26/11/3", "26. 11. 3."], "two dates"),
        (["1 Feb - 21:40"], "a time at one end only"),
        (["21:40 EST", "9pm est"], "EST isn't the table's zone"),
        (["1 July 21:40 CET"], "CET isn't the table's zone at that time, which is CEST"),
        (["21:40 Mars/Olympus"], "mars/olympus' is not a time zone"),
        (["21:40-05:00"], "could be a zone or the end of a span"),
        (["3-5pm", "3:30-5pm"], "am or pm at both ends"),
        (["3 Feb to 1 Feb"], "ends before it begins"),
        (["1-3 Feb", "today 2140", "31.2.2026", "0001-01-01", "9999-12-31", "9" * 5000], "a time"),
    ],
)
def test_what_could_be_misread_is_refused(forms, why):
    for typed in forms:
        with pytest.raises(BadInput, match=why):
            MALTA.span(typed, NOW)


def test_gaming_days_as_people_type_them():
    assert utc(MALTA.day_span("1. 2. 2026 - 3. 2. 2026")) == ("02-01 05:00", "02-04 05:00")
    assert utc(MALTA.day_span("today", NOW.replace(hour=2))) == ("03-01 05:00", "03-02 05:00")
    for typed in "3.11", "yesterday 15:00-17:00":
        with pytest.raises(BadInput, match="is not a day"):
            MALTA.day_span(typed, NOW)


@pytest.mark.parametrize("field", ["since", "until", "at"])
def test_a_span_means_that_span_in_any_field(field):
    period = Search(**{field: "1. 3. 2026 15:00-17:00"}).period(MALTA)
    assert utc(period) == ("03-01 14:00", "03-01 16:00")


@pytest.mark.parametrize(
    ("zone", "starts", "day"),
    [
        ("Europe/Malta", "02:30", "2026-10-25"),
        ("Europe/Malta", "02:30", "2026-03-29"),
        ("America/Havana", "00:30", "2026-11-01"),
        ("America/Santiago", "23:30", "2026-04-04"),
        ("Australia/Lord_Howe", "01:45", "2026-04-05"),
    ],
)
def test_a_gaming_day_and_its_shifts_never_run_backwards(zone, starts, day):
    calendar = Calendar(GamingDay(zone=zone, starts=starts, shifts={"a": starts, "b": "12:00"}))
    began = datetime.fromisoformat(calendar.day_span(day)[0])
    for minutes in range(-180, 180, 5):
        stamp = (began + timedelta(minutes=minutes)).isoformat()
        found = str(calendar.day_of(stamp)) == day, calendar.shift_of(stamp)
        assert found == ((True, "a") if minutes >= 0 else (False, "b")), stamp
