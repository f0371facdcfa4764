"""The casino's own time: its zone, gaming day and shifts."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from controller.audit.records import timestamp
from controller.audit.searching.typed_times import DAY, read_stretches
from controller.errors import BadInput, quoted
from controller.table.setup import GamingDay


class Calendar:
    def __init__(self, day: GamingDay) -> None:
        try:
            self.zone: tzinfo | None = ZoneInfo(day.zone) if day.zone else None
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise BadInput(
                f"{quoted(day.zone)} is not a time zone: write one like Europe/Malta"
            ) from None
        self._starts = _since_midnight(day.starts)
        self._shifts = sorted((_since_midnight(start), name) for name, start in day.shifts.items())

    def local(self, stamp: str) -> datetime:
        return datetime.fromisoformat(stamp).astimezone(self.zone)

    def words(self, stamp: str) -> str:
        return f"{self.local(stamp):%Y-%m-%d %H:%M:%S}"

    def clock(self, stamp: str) -> str:
        """To the millisecond, for matching video."""
        return self.local(stamp).time().isoformat("milliseconds")

    def day_of(self, stamp: str) -> date:
        return self._last_struck(self._starts, self.local(stamp))[1]

    def day_before(self, stamp: str) -> str:
        """When the gaming day before this time's began, as a person would type it."""
        began = datetime.combine(self.day_of(stamp) - DAY, time()) + self._starts
        return f"{began:%Y-%m-%d %H:%M}"

    def shift_of(self, stamp: str) -> str:
        now = self.local(stamp)
        return max((self._last_struck(start, now), name) for start, name in self._shifts)[1]

    def day_span(self, typed: str, now: datetime | None = None) -> tuple[str, str]:
        """The gaming days that begin on some dates. "today" is the one that is running."""
        now = now or datetime.now(UTC)
        if any(word in typed.lower() for word in ("today", "yesterday")):
            now = datetime.combine(self.day_of(now.isoformat()), time(12), self.zone)
        ends = read_stretches(typed, now, self.zone)
        if not ends[0].dated or (ends[1:] and not all(end.is_days for end in ends)):
            raise BadInput(f"{quoted(typed)} is not a day: write today, 3. 11. 2026 or 2026-11-03")
        first, last = (
            self.local(timestamp(end.instants()[0])).date() for end in (ends[0], ends[-1])
        )
        days = first, last + max(ends[-1].length, DAY)
        start, end = (timestamp(_struck(day, self._starts, self.zone)) for day in days)
        return start, end

    def span(self, typed: str, now: datetime | None = None) -> tuple[str, str]:
        """The stretch that a typed time names, in UTC."""
        ends = read_stretches(typed, now or datetime.now(UTC), self.zone)
        return timestamp(ends[0].instants()[0]), timestamp(ends[-1].instants()[1])

    def _last_struck(self, start: timedelta, now: datetime) -> tuple[float, date]:
        """When a time of day last came, and on what date.

        Instants are compared, since the wall clock runs backwards for an hour each year.
        """
        day, instant = now.date() + DAY, now.timestamp()
        while (struck := _struck(day, start, self.zone)) > instant:
            day -= DAY
        return struck, day


def _struck(day: date, start: timedelta, zone: tzinfo | None) -> float:
    """The first time, if the clocks repeat it; an hour later, if they skip it."""
    return (datetime.combine(day, time(), zone) + start).timestamp()


def _since_midnight(typed: str) -> timedelta:
    hours, minutes = typed.split(":")
    return timedelta(hours=int(hours), minutes=int(minutes))
