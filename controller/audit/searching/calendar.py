"""The casino's own time: its zone, gaming day and shifts, and times as people type them."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from controller.audit.records import timestamp
from controller.errors import BadInput
from controller.table.setup import GamingDay

_AGO = re.compile(r"(\d{1,5}) ?(m|min|minute|h|hr|hour|d|day|w|week)s?( ago)?")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d{1,2})[/.-](\d{1,2})(?:[/.-]\d{2,4})?(?![\d:])")
_EXAMPLES = "write 21:40, 9:40pm, yesterday 21:40, 1 March 21:40, 2026-03-01 21:40 or 2h ago"


class Calendar:
    def __init__(self, day: GamingDay) -> None:
        try:
            self.zone: tzinfo | None = ZoneInfo(day.zone) if day.zone else None
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise BadInput(
                f"{day.zone!r} is not a time zone: write one like Europe/Malta"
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
        # By the wall clock, so that the day on which the clocks change has 23 or 25 hours.
        return (self.local(stamp).replace(tzinfo=None) - self._starts).date()

    def day_before(self, stamp: str) -> str:
        """When the gaming day before this time's began, as a person would type it."""
        began = datetime.combine(self.day_of(stamp) - timedelta(1), time()) + self._starts
        return f"{began:%Y-%m-%d %H:%M}"

    def shift_of(self, stamp: str) -> str:
        now = _since_midnight(f"{self.local(stamp):%H:%M}")
        return next((n for start, n in reversed(self._shifts) if start <= now), self._shifts[-1][1])

    def day_span(self, typed: str, now: datetime | None = None) -> tuple[str, str]:
        """The gaming day that begins on a date. "today" is the one that is running."""
        now = now or datetime.now(UTC)
        running = self.day_of(now.isoformat())
        named = {"today": running, "yesterday": running - timedelta(1)}
        day = named.get(typed.strip().lower()) or self.local(self.span(typed, now)[0]).date()
        start = datetime.combine(day, time()) + self._starts
        return self._stamp(start), self._stamp(start + timedelta(1))

    def span(self, typed: str, now: datetime | None = None) -> tuple[str, str]:
        """The stretch that a typed time names, in UTC: a day, a minute or a second.

        What is left out means the latest such time. An hour that happens twice covers both.
        """
        now = (now or datetime.now(UTC)).astimezone(self.zone)
        text = " ".join(typed.lower().split())
        if ago := _AGO.fullmatch("0m" if text == "now" else text):
            moment = now.astimezone(UTC) - timedelta(**{_UNITS[ago[2][0]]: int(ago[1])})
            return self._stamp(moment), self._stamp(moment)
        try:
            start, length = _read(text, now.replace(tzinfo=None))
            return self._stamp(start), self._stamp((start + length).replace(fold=1))
        except BadInput:
            raise
        except (ValueError, OverflowError):
            raise BadInput(f"{typed!r} is not a time: {_EXAMPLES}") from None

    def _stamp(self, moment: datetime) -> str:
        return timestamp(
            (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).timestamp()
        )


def _read(text: str, now: datetime) -> tuple[datetime, timedelta]:
    from dateutil import parser  # slow to import, and the daemon never needs it

    text = re.sub(r"^(.*\s)?(\d{1,2})\.(\d\d) ?([ap]m)?$", r"\1\2:\3\4", text)  # 21.40
    if (
        (both := _DAY_AND_MONTH.search(text))
        and both[1] != both[2]
        and max(map(int, both.groups())) <= 12
    ):
        raise BadInput(f"{both[0]!r} could be two dates: write the month's name, or year-month-day")
    if text.isdigit() and len(text) < 8:
        raise ValueError
    word, _, rest = text.partition(" ")
    days_ago = {"today": 0, "yesterday": 1}.get(word)
    weekly = any(parser.parserinfo().weekday(w) is not None for w in re.findall("[a-z]+", text))
    text = (text if days_ago is None else rest).upper() or "0:00"
    midnight = datetime.combine(now.date(), time()) - timedelta(days_ago or 0)
    read = partial(parser.parse, text, dayfirst=bool(both and int(both[1]) > 12))
    moment = read(default=midnight)

    # A field was typed if another default leaves it as it is.
    other = read(default=datetime.combine(date(1904, now.month % 12 + 1, 1), time(1, 1, 1)))
    if days_ago is None and not moment.tzinfo and moment > now and other.year != moment.year:
        dated, back = other.month == moment.month, timedelta(7 if weekly else 1)
        moment = moment.replace(year=now.year - 1) if dated else moment - back
    if other.hour != moment.hour or (days_ago is not None and not rest):
        return moment, timedelta(days=1)
    return moment, timedelta(seconds=1 if other.second == moment.second else 60)


def _since_midnight(typed: str) -> timedelta:
    hours, minutes = typed.split(":")
    return timedelta(hours=int(hours), minutes=int(minutes))
