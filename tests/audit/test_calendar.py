from datetime import UTC, datetime

import pytest

from controller.audit.searching.calendar import Calendar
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
