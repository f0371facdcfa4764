"""What surveillance is looking for: as typed, and as SQL that SQLite and PostgreSQL both run."""

import re
from collections.abc import Sized
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from controller.audit.records import timestamp
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.rows import thousandths
from controller.audit.searching.typed_times import has_both_ends
from controller.errors import BadInput, suggest
from controller.files.schema import Model, OneLine, under
from controller.games.game import HAND_LINES
from controller.games.incidents import INCIDENT_KINDS
from controller.poker.money import TypedAmount
from controller.table.values import MAX_SEATS

ABOUT = timedelta(minutes=10)  # either side of `at`


def _one_of(choices: tuple[str, ...]) -> PlainValidator:
    def check(typed: object) -> str:
        word = re.sub(r"[ -]+", "_", str(typed).strip().lower())
        if word not in choices:
            raise BadInput(f"{typed!r} is unknown; {suggest(word, choices)}")
        return word

    return PlainValidator(check)


def _round_range(typed: object) -> tuple[int, int]:
    match = re.fullmatch(r"#?(\d{1,12})(?: ?(?:-|\.\.|to) ?(\d{1,12}))?", str(typed).strip())
    if not match:
        raise BadInput(f"{typed!r} is not a round: write a number, or a range such as 120-125")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise BadInput(f"{typed!r} runs backwards: write {last}-{first}")
    return first, last


Text = Annotated[str, OneLine]


class Search(Model):
    table: Text | None = None
    log: int | None = Field(None, ge=1, lt=2**31)  # a table has one for each key that it has had
    since: Text | None = None
    until: Text | None = None
    at: Text | None = None
    day: Text | None = None
    round: Annotated[tuple[int, int], PlainValidator(_round_range)] | None = None
    dealer: Text | None = None
    seat: int | None = Field(None, ge=1, le=MAX_SEATS)
    hand: Annotated[str, _one_of(HAND_LINES)] | None = None
    min_win: TypedAmount | None = None
    incident: Annotated[str, _one_of((*INCIDENT_KINDS, "any"))] | None = None
    tests: bool = False  # on a floor: take in test tables too

    @property
    def is_scattered(self) -> bool:
        """Whether it can skip rounds that lie between two that it finds."""
        return any(
            x is not None for x in (self.dealer, self.seat, self.hand, self.min_win, self.incident)
        )

    def in_any_log(self) -> "Search":
        """For what a later log may say of this search's records."""
        return self.model_copy(update={"log": None, "tests": self.tests or bool(self.log)})

    def period(self, calendar: Calendar) -> tuple[str | None, str | None]:
        starts, ends = [], []
        for name in "since", "until", "at", "day":
            if typed := getattr(self, name):
                with under(name):
                    start, end = calendar.day_span(typed) if name == "day" else calendar.span(typed)
                both = has_both_ends(typed)
                if name == "at" and not both:
                    start, end = moved(start, -ABOUT), moved(end, ABOUT)
                starts += [start] * (both or name != "until")
                ends += [end] * (both or name != "since")
        if starts and ends and max(starts) > min(ends):
            first, last = calendar.words(max(starts)), calendar.words(min(ends))
            raise BadInput(f"that period begins at {first}, after it ends at {last}: add the dates")
        return max(starts, default=None), min(ends, default=None)


@dataclass
class Where:
    """Conditions with their values. What people type only ever travels as a value."""

    sql: str = "1 = 1"
    values: tuple[Any, ...] = ()

    def add(self, sql: str, *values: Any) -> None:
        if None not in values:
            self.sql, self.values = f"{self.sql} AND {sql}", (*self.values, *values)


def marks(values: Sized) -> str:
    """For an IN, which PostgreSQL won't have empty."""
    return ", ".join("?" * len(values)) or "NULL"


def filters(search: Search, calendar: Calendar) -> Where:
    """Over `rounds r`. A round belongs to the time at which it closed.

    What depends on the names and currencies in the logs is added by `Catalog.rounds_where`.
    """
    where, seat = Where(), Where()
    since, until = search.period(calendar)
    where.add("r.closed >= ?", since)
    where.add("r.closed < ?", until)
    if search.round:
        where.add("r.round BETWEEN ? AND ?", *search.round)
    seat.add("s.seat = ?", search.seat)
    seat.add("s.hand = ?", search.hand)
    seat.add("s.won >= ?", None if search.min_win is None else thousandths(search.min_win))
    if seat.values:
        of_round = "s.log = r.log AND s.seq = r.seq"
        where.add(f"EXISTS (SELECT 1 FROM seats s WHERE {of_round} AND {seat.sql})", *seat.values)
    if search.incident:
        of_round = "e.log = r.log AND e.round = r.round AND e.type = 'incident'"
        kind = "? IN (e.kind, 'any')"
        where.add(f"EXISTS (SELECT 1 FROM events e WHERE {of_round} AND {kind})", search.incident)
    return where


def moved(stamp: str, by: timedelta) -> str:
    return timestamp((datetime.fromisoformat(stamp) + by).timestamp())
