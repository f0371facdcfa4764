"""Times as people type them: 21:40, 3. 11. 2026, yesterday 15:00-17:00, 21:40+01:00.

dateutil reads the words and digits. It is never shown a zone or a span: it takes -17:00 for an
offset, turns UTC+1 into UTC-1, and passes over a zone that it doesn't know.
"""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import partial
from zoneinfo import ZoneInfo, available_timezones

from controller.errors import BadInput, quoted

DAY = timedelta(days=1)

_AGO = re.compile(r"(\d{1,5}) ?(m|min|minute|h|hr|hour|d|day|w|week)s?( ago)?")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_CLOCK = r"\d\d?(?:[:.h]\d\d)(?::\d\d)?(?: ?[ap]m)?|\d\d? ?[ap]m"
_HALF_DAY = r"\d ?[ap]m"

# Spans. A bare hyphen parts only two times of day, since dates and offsets have their own.
_BETWEEN = re.compile(r" (?:-|to|until) | ?(?:[\u2013\u2014]|\.\.(?!\.)) ?")
_HYPHENED = re.compile(rf"((?:.* )?(?:{_CLOCK}|\d\d?(?=-.*[ap]m)))- ?((?:{_CLOCK})(?:[ +].*)?)")
_STAMP = re.compile(r".*:\d\d:\d\d-\d\d:\d\d")  # as a program writes an offset
# A night's span begins on the hour or the half, so only 21:40-05:00 and its like are in doubt.
_OFFSET_OR_END = re.compile(r".*:(?!00|30)\d\d-(0[2-9]|1[0-2]):[03]0")

# Up to a time of day; an offset's sign, hours and minutes, or else a zone's name; and the rest.
_ZONED = re.compile(
    r"(.*?(?:\d:\d\d(?:\.\d+)?|t\d{4,6}|\d ?[ap]m\b)(?: ?[ap]m\b)?+) ?"
    r"(?:(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?|([a-z]{1,5}|[a-z]+/[\w/+-]+))( .*)?"
)

# 3. 11. 2026, 3.11. and 2026.11.03 are dates. 3.11 is a time, unless another time follows it.
_DOTTED_DATE = re.compile(
    r"(?<![\d.:])(\d{4}|\d\d?)\. ?(\d\d?)(?:\. ?(\d{4}|\d\d?(?![\d:h]|\.\d))\.?|\.|(?=,? \d\d?:))"
)
_DOTTED_CLOCK = re.compile(r"(?<![\d.:])(\d\d?)[.h](\d\d)(?= ?[ap]m|$| ?[+-]\d| [a-z])")

# Dates whose order dateutil would guess: 3/11, 3-11-2026, 3 11 2026.
_DAY_AND_MONTH = re.compile(
    r"(?<![\d/.:-])(\d\d?)(?: ?[/.,-] ?| |\.-)(\d\d?)(?![\d:h]| ?[ap]m)"
    r"(?:(?: ?[/.-] ?| )\d{2,4}(?![\d:]))?"
)
_YEAR_FIRST = re.compile(r"\d\d([./-]) ?\d\d?\1 ?\d(?![\d:h]|\.\d| ?[ap]m)")  # 26/11/3

_FIELDS = ("year", "month", "day", "hour", "second")
_UNLIKE = [datetime.fromisoformat(x) for x in ("1908-08-08 08:08:08", "1912-12-20 20:20:20")]
_EXAMPLES = "write 21:40, 9:40pm, yesterday 21:40, 1 March 21:40, 2026-03-01 21:40 or 2h ago"


@dataclass(frozen=True)
class Stretch:
    """What one typed time names, by the wall clock: a month, a day, a minute or a second."""

    start: datetime
    length: timedelta
    zone: tzinfo | None
    dated: bool = True  # if not, only a time of day was typed

    @property
    def is_days(self) -> bool:
        return self.length >= DAY

    def instants(self) -> tuple[float, float]:
        """An hour that happens twice covers both; one that is skipped is the hour after it."""
        first, second = (self.start.replace(tzinfo=self.zone, fold=n).timestamp() for n in (0, 1))
        if self.is_days:
            return first, (self.start + self.length).replace(tzinfo=self.zone).timestamp()
        return first, max(first, second) + self.length.total_seconds()


def has_both_ends(typed: str) -> bool:
    return len(_ends(typed)) > 1


def read_stretches(typed: str, now: datetime, zone: tzinfo | None) -> list[Stretch]:
    """One, or the two ends of a span. What is left out means the latest such time."""
    try:
        first, *others = map(_zone_apart, _ends(typed))
        if len(others) > 1:
            raise ValueError
        return _span(first, others[0], now, zone) if others else [_one(*first, now, zone)]
    except BadInput:
        raise
    except (ValueError, ArithmeticError):
        raise BadInput(f"{quoted(typed)} is not a time: {_EXAMPLES}") from None


def _ends(typed: str) -> list[str]:
    text = " ".join(typed.lower().replace("\u2212", "-").split())
    if len(text) > 100:
        raise BadInput(f"{quoted(typed)} is too long to be a time: {_EXAMPLES}")
    if _STAMP.fullmatch(text) or not (span := _HYPHENED.fullmatch(text)):
        return _BETWEEN.split(text)
    if _OFFSET_OR_END.fullmatch(text) and span[1].rpartition(" ")[2].zfill(5) > span[2]:
        raise BadInput(
            f"-{span[2]} could be a zone or the end of a span: write UTC-{span[2]} or "
            f"'to {span[2]}' after the time"
        )
    return [span[1], span[2]]


def _span(
    first: tuple[str, str], last: tuple[str, str], now: datetime, own: tzinfo | None
) -> list[Stretch]:
    """Each end lends the other its date and zone. It takes in its last day, but not last minute."""
    if len({bool(re.search(_HALF_DAY, text)) for text, _ in (first, last) if _is_clock(text)}) > 1:
        raise BadInput("give am or pm at both ends of that span, or at neither")
    start_by = partial(_one, first[0], first[1] or last[1], own=own)
    start = start_by(now)
    end = _one("0:00" if last[0] == "24:00" else last[0], last[1] or first[1], now, own)
    if start.is_days and not end.dated:
        raise BadInput("that span has a time at one end only: give both, or neither")
    if not end.dated:
        moment = datetime.combine(start.start.date(), end.start.time())
        end = replace(end, start=moment + DAY * (moment <= start.start))
    elif not start.dated:
        start = start_by(datetime.fromtimestamp(end.instants()[1], UTC))
    if not end.is_days:
        end = replace(end, length=timedelta())
    if end.instants()[1] <= start.instants()[0]:
        raise BadInput("that span ends before it begins: give each end its date and year")
    return [start, end]


def _is_clock(text: str) -> bool:
    return bool(re.search(rf"{_CLOCK}|^\d\d?$", text))


def _zone_apart(text: str) -> tuple[str, str]:
    """With the dots in dates and times made into what dateutil reads rightly."""
    if _YEAR_FIRST.match(text):
        raise BadInput(f"{text!r} could be two dates: write the year in full")
    text = _DOTTED_CLOCK.sub(r"\1:\2", _DOTTED_DATE.sub(_dotted_date, text)).strip()
    if (zoned := _ZONED.fullmatch(text)) is None:
        return text, ""
    rest = zoned[1] + (zoned[6] or "")
    if zoned[2]:
        return rest, f"{zoned[2]}{zoned[3]:0>2}:{zoned[4] or '00'}"
    return (text, "") if _is_date_word(zoned[5]) else (rest, zoned[5])


def _dotted_date(typed: re.Match[str]) -> str:
    """Wherever dates have dots, the month is in the middle."""
    day, month, year = typed.groups("")
    if len(day) == 4:
        day, year = year, day
    elif int(month) > 12:
        day, month = month, day
    if not (day and 1 <= int(month) <= 12 and 1 <= int(day) <= 31):
        raise ValueError
    return f"{day} {date(2000, int(month), 1).ctime()[4:7].lower()} {year and f'{year:0>2}'} "


def _is_date_word(word: str) -> bool:
    from dateutil import parser

    words = parser.parserinfo()
    return (
        word == "today"
        or words.jump(word)
        or words.weekday(word) is not None
        or words.month(word) is not None
    )


def _one(text: str, typed_zone: str, now: datetime, own: tzinfo | None) -> Stretch:
    if ago := _AGO.fullmatch("0m" if text == "now" else text):
        moment = now.astimezone(UTC) - timedelta(**{_UNITS[ago[2][0]]: int(ago[1])})
        return Stretch(moment.replace(tzinfo=None), timedelta(), UTC)
    zone = (named := _zone_named(typed_zone)) or own
    stretch = _read(text, now.astimezone(zone).replace(tzinfo=None), zone)
    if named or not typed_zone:
        return stretch
    # Letters such as CST or IST mean several zones, so only the table's own are taken.
    folds = (stretch.start.replace(tzinfo=own, fold=n) for n in (0, 1))
    offsets = {each.tzname(): each.utcoffset() for each in (x.astimezone(own) for x in folds)}
    if (offset := offsets.get(typed_zone.upper())) is None:
        raise BadInput(
            f"{typed_zone.upper()} isn't the table's zone at that time, which is "
            f"{next(iter(offsets))}: write an offset such as UTC-5, or a zone such as Europe/Malta"
        )
    return replace(stretch, zone=timezone(offset))


def _zone_named(typed: str) -> tzinfo | None:
    if typed in ("z", "utc", "gmt"):
        return UTC
    if typed.startswith(("+", "-")):
        if int(typed[1:3]) > 14:
            raise BadInput(f"{typed} is no zone's offset: for a span, write 15:00-17:00")
        return datetime.fromisoformat(f"2000-01-01T00:00{typed}").tzinfo or UTC
    if "/" not in typed:
        return None
    for name in available_timezones():
        if name.lower() == typed:
            return ZoneInfo(name)
    raise BadInput(f"{quoted(typed)} is not a time zone: write one like Europe/Malta")


def _read(text: str, now: datetime, zone: tzinfo | None) -> Stretch:
    from dateutil import parser  # slow to import, and the daemon never needs it

    words = re.findall("[a-z]+", text)
    if text.isdigit() and len(text) < 8:
        raise ValueError
    day_first = _is_day_first(text, month_is_named=any(map(parser.parserinfo().month, words)))
    days_ago = next((n for n, word in enumerate(("today", "yesterday")) if word in words), None)
    weekly = any(parser.parserinfo().weekday(word) is not None for word in words)
    rest = re.sub("today|yesterday", "", text, count=1).strip()
    midnight = datetime.combine(now.date(), time()) - timedelta(days_ago or 0)
    if days_ago is not None and not rest:
        return Stretch(midnight, DAY, zone)
    read = partial(parser.parse, rest, dayfirst=day_first, tzinfos=_no_zone)
    moment = read(default=midnight)

    # A field was typed if two other defaults leave it the same.
    one, other = (read(default=default) for default in _UNLIKE)
    typed = {name for name in _FIELDS if getattr(one, name) == getattr(other, name)}
    ordinal = {"st", "nd", "rd", "th"}.intersection(words) and moment <= now
    in_month = "month" in typed and "day" not in typed
    if (
        (in_month and (weekly or "hour" in typed))
        or ("month" not in typed and typed & {"day", "year"} and not ordinal)
        or (days_ago is not None and typed & {"year", "month", "day"})
        or not 1900 <= moment.year < 9999
    ):
        raise ValueError
    moment = moment.replace(day=1) if in_month else moment
    if days_ago is None and moment > now and "year" not in typed:
        back = timedelta(7 if weekly else 1)
        moment = moment.replace(year=now.year - 1) if "month" in typed else moment - back
    length = (moment + 31 * DAY).replace(day=1) - moment if in_month else DAY
    if "hour" in typed:
        length = timedelta(seconds=1 if "second" in typed else 60)
    return Stretch(moment, length, zone, bool(typed & {"month", "day"} or weekly or rest != text))


def _is_day_first(text: str, *, month_is_named: bool) -> bool:
    both = None if re.match(r"\d{4}", text) else _DAY_AND_MONTH.search(text)
    if both and month_is_named:  # 1-3 March would be in 2001
        raise ValueError
    if both and int(both[1]) != int(both[2]) and max(map(int, both.groups())) <= 12:
        raise BadInput(f"{both[0]!r} could be two dates: write the month's name, or year-month-day")
    return bool(both and int(both[1]) > 12)


def _no_zone(name: str | None, offset: int | None) -> None:
    """One that dateutil still finds is in a place where it might be something else."""
    if name or offset is not None:
        raise ValueError
