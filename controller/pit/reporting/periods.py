"""The periods that a report is cut into, and whether it has the whole of each."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from controller.audit.records import timestamp
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import moved

# A count is made a little before or after the change of shift, and is still that shift's.
LEEWAY = timedelta(hours=1)
_INSTANT = timedelta(milliseconds=1)

PERIODS: dict[str, Callable[[Calendar, str], str]] = {
    "day": lambda calendar, time: str(calendar.day_of(time)),
    "shift": lambda calendar, time: f"{calendar.day_of(time)} {calendar.shift_of(time)}",
    "month": lambda calendar, time: f"{calendar.day_of(time):%Y-%m}",
    "year": lambda calendar, time: f"{calendar.day_of(time):%Y}",
}


def cuts(
    calendar: Calendar, by: str, since: str | None, until: str | None
) -> Iterator[tuple[str, str]]:
    """Each period that a search from `since` to `until` has only a part of, and why."""
    now, name = timestamp(datetime.now(UTC).timestamp()), PERIODS[by]
    for time, words in (since, "from"), (until, "up to"):
        if time and time < now and name(calendar, time) == name(calendar, moved(time, -_INSTANT)):
            yield (
                name(calendar, time),
                f"This is only the part {words} {calendar.words(time)[:16]}.",
            )
    if not until or until >= now:
        yield name(calendar, now), f"This {by} is not over yet."


def shifts_through(calendar: Calendar, opened: str, middle: str, closed: str) -> set[str]:
    """Those that an opening runs through."""
    time, last = min(moved(opened, LEEWAY), middle), max(moved(closed, -LEEWAY), middle)
    shifts = {PERIODS["shift"](calendar, each) for each in (middle, last)}
    while time < last:
        shifts.add(PERIODS["shift"](calendar, time))
        time = moved(time, LEEWAY)
    return shifts


def recently(calendar: Calendar, by: str, days: int) -> str:
    """The start of the last few gaming days, or of the last few months or years, to be typed."""
    today = calendar.day_of(datetime.now(UTC).isoformat())
    first = today - timedelta(days - 1)
    if by in ("month", "year"):
        first = first.replace(day=1, month=1 if by == "year" else first.month)
    return calendar.day_span(str(first))[0]
