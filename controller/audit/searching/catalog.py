"""Finding rounds, in one table's index or on a whole floor.

Rows only say where to look. A round that is shown is read from its signed records.
"""

import json
import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from controller.audit.proving.chain import Segment
from controller.audit.proving.source import BadLog
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import Search, Where, filters, marks
from controller.audit.searching.rows import Row
from controller.audit.searching.succession import Successions
from controller.audit.telling.recall import ClosedRound, closed_summary
from controller.errors import BadInput, listed
from controller.files.names import is_named
from controller.files.schema import BadKey, under
from controller.games.summary import Json
from controller.poker.money import Currency
from controller.stored.codec import read_setup
from controller.stored.upgrades import upgraded
from controller.table.setup import GamingDay, Setup
from controller.view.notation import PLAIN, Notation, notation_of, parse_locale


@dataclass(frozen=True)
class Found:
    log: int
    table: str
    seq: int
    round: int
    opened: str
    closed: str
    dealer: str
    dealer_name: str
    setup: str
    facts: str


class Flaw(NamedTuple):
    """A part of a log that fails its check. Every search, list and total leaves it out."""

    log: int
    after: int  # the last good seal before it
    problem: str
    lacking: str  # such as "round 12 of table T7"

    def __str__(self) -> str:
        return f"{self.problem}. Searches, lists and totals lack {self.lacking}"


class Cursor(NamedTuple):
    """A round's place among those that are listed newest first."""

    closed: str
    seq: int
    log: int

    @classmethod
    def parse(cls, typed: str) -> "Cursor":
        if not (match := re.fullmatch(r"([\dT:.Z-]{24})_(\d{1,18})_(\d{1,9})", typed)):
            raise BadInput("that is not a page of results: search again")
        return cls(match[1], int(match[2]), int(match[3]))

    def __str__(self) -> str:
        return "_".join(map(str, self))


class FoundRound(ClosedRound):
    opened: str
    rulings: list[Json]  # each a RulingEvent, with its time
    amendments: list[Json]  # each an AmendmentEvent, with where and when it was recorded


class Catalog(ABC):
    _day_override: Mapping[str, str] = MappingProxyType({})
    locale: str | None = None  # in place of each table's own
    _failed: Mapping[tuple[int, int], str] = MappingProxyType({})  # why, by log and seal

    @abstractmethod
    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        """The rows of a query that marks its values with "?"."""

    @property
    def is_behind(self) -> bool:
        """Whether much of the log is still to be read. `flaws` then says so."""
        return False

    def stream(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        """As `select`, for more rows than memory should hold."""
        return self.select(sql, values)

    @abstractmethod
    def segment(self, log: int, seq: int) -> Segment[Any]:
        """The verified records that this seal closes."""

    def segment_holding(self, seq: int, log: int = 1) -> Segment[Any]:
        sql = "SELECT min(seq) FROM segments WHERE log = ? AND seq >= ?"
        [(seal,)] = self.select(sql, [log, seq])
        return self.segment(log, seal or seq)

    def segments(self, log: int, after: int, last: int) -> Iterator[Segment[Any]]:
        """Those from one seal up to another that verify."""
        sql = "SELECT seq FROM segments WHERE log = ? AND seq > ? AND seq <= ? ORDER BY seq"
        for (seq,) in self.stream(sql, [log, after, last]):
            if segment := self.segment_if_good(log, seq):
                yield segment

    def segment_if_good(self, log: int, seq: int) -> Segment[Any] | None:
        """For a list, which goes on without a round that fails. `flaws` then has it."""
        try:
            return self.segment(log, seq)
        except BadLog as problem:
            self._failed = {**self._failed, (log, seq): str(problem)}
            return None

    def flaws(self) -> list[Flaw]:
        """Whoever shows a list or a total must show these with it."""
        for place in self._failed:
            if self.segment_if_good(*place):  # it has been put right
                self._failed = {at: why for at, why in self._failed.items() if at != place}
        return [self.flaw(log, seq - 1, why, seq) for (log, seq), why in self._failed.items()]

    def lacking(self, search: Search) -> list[Flaw]:
        """The flaws, and any lasting hole that this search reaches into."""
        return self.flaws()

    def holes(self, log: int) -> list[tuple[int, int]]:
        """The first and last record of each stretch that a floor has gone on without."""
        return []

    def described_logs(self, table: str | None) -> Sequence[Mapping[str, object]]:
        """A floor's, each with what it follows and what it lacks."""
        return []

    def lines_of_logs(self) -> list[tuple[int, ...]]:
        """Those that go on one from another, oldest first. Only a floor holds more than one."""
        return []

    def shared_names(self) -> set[int]:
        """The logs of tables that have had several. A round's number doesn't say which it is in."""
        several = "SELECT name FROM logs GROUP BY name HAVING count(*) > 1"
        return {log for (log,) in self.select(f"SELECT log FROM logs WHERE name IN ({several})")}

    def flaw(self, log: int, after: int, problem: str, last: int = 0) -> Flaw:
        """Of the records between `after` and the next good ones, which are beyond `last`."""
        near = "SELECT round FROM rounds WHERE log = ? AND seq {} ? ORDER BY seq {} LIMIT 1"
        [(table, before, beyond)] = self.select(
            f"""SELECT (SELECT name FROM logs WHERE log = ?),
                ({near.format("<=", "DESC")}), ({near.format(">", "ASC")})""",
            [log, log, after, log, max(after, last)],
        )
        return Flaw(log, after, problem, f"{_rounds_between(before or 0, beyond)} of table {table}")

    def scope(self, search: Search, where: Where) -> Where:
        """Narrow a query over `logs l` to the tables that were asked for."""
        where.add("lower(l.name) = lower(?)", search.table)
        where.add("l.log = ?", search.log)
        return where

    def override_day(self, **typed: str | None) -> None:
        """Use another zone or start of day than the table's own."""
        self._day_override = {name: value for name, value in typed.items() if value}
        with under():
            Calendar(GamingDay.model_validate(self._day_override))

    def calendar(self, search: Search | None = None) -> Calendar:
        """The one that the newest round was dealt under."""
        where = self.scope((search or Search()).model_copy(update={"tests": True}), Where())
        newest = f"SELECT r.setup FROM rounds r JOIN logs l ON l.log = r.log WHERE {where.sql}"
        ids = [
            id for (id,) in self.select(f"{newest} ORDER BY r.closed DESC LIMIT 1", where.values)
        ]
        day = self.setup(ids[0]).gaming_day if ids else GamingDay()
        return Calendar(day.model_copy(update=self._day_override))

    def notation(self, log: int | None = None, *currencies: Currency) -> Notation:
        """That of a log's table when it last started. Many tables together have none of their own.

        It knows the currency of every round, and any other `currencies`.
        """
        if not (locale := self.locale or self._last_locale(log)):
            return PLAIN
        setups = (json.loads(text) for (text,) in self.select("SELECT DISTINCT setup FROM setups"))
        dealt_in = [Currency(**upgraded("setup", each)["currency"]) for each in setups]
        return notation_of(locale, [*dealt_in, *currencies])

    def _last_locale(self, log: int | None) -> str | None:
        logs = [log] if log else [each for (each,) in self.select("SELECT log FROM logs LIMIT 2")]
        if len(logs) == 1 and self.keeps("notes"):
            sql = "SELECT data FROM notes WHERE log = ? AND type = 'started' ORDER BY seq DESC"
            for (data,) in self.select(f"{sql} LIMIT 1", logs):
                with suppress(KeyError, BadInput):  # none, or one that only a newer Babel knows
                    return parse_locale(json.loads(data)["locale"])
        return None

    def setup(self, id: str) -> Setup:
        [(text,)] = self.select("SELECT setup FROM setups WHERE id = ? LIMIT 1", [id])
        return read_setup(json.loads(text))

    def rounds_where(self, search: Search) -> Where:
        """Over `rounds r` and `logs l`."""
        where = self.scope(search, filters(search, self.calendar(search)))
        if search.min_win is not None:
            self._in_its_currency(search, where)
        if search.dealer:
            names = [] if search.dealer.isdigit() else self._dealers_named(search)
            where.add(f"(r.dealer = ? OR r.dealer_name IN ({marks(names)}))", search.dealer, *names)
        return where

    def _dealers_named(self, search: Search) -> list[str]:
        """Matched here, since SQLite and PostgreSQL each have their own idea of a letter."""
        wide = search.model_copy(update=dict.fromkeys(("seat", "hand", "min_win", "incident")))
        where = self.scope(wide, filters(wide, self.calendar(search)))
        sql = "SELECT DISTINCT r.dealer_name FROM rounds r JOIN logs l ON l.log = r.log"
        names = self.select(f"{sql} WHERE {where.sql}", where.values)
        return [name for (name,) in names if is_named(search.dealer or "", name)]

    def _in_its_currency(self, search: Search, where: Where) -> None:
        """A win of €500 isn't one of $500, and only some currencies can read 1.000."""
        with suppress(BadInput):
            Currency(symbol="").read(search.min_win)
            return  # it reads the same in every one
        within = self.scope(search.model_copy(update={"log": None}), Where())
        fitting, problems = [], []
        sql = "SELECT DISTINCT s.id, s.setup FROM setups s JOIN logs l ON l.log = s.log"
        for id, setup in self.select(f"{sql} WHERE {within.sql}", within.values):
            currency = Currency.model_validate(json.loads(setup)["currency"])
            if problem := currency.mismatch(search.min_win):
                problems.append(problem)
                continue
            with under("min_win"):
                currency.read(search.min_win)
            fitting.append(id)
        if problems and not fitting:
            raise BadKey(("min_win",), problems[0])
        if problems:
            where.add(f"r.setup IN ({marks(fitting)})", *fitting)

    def find(
        self, search: Search, newest: int | None = None, before: Cursor | None = None
    ) -> Iterator[Found]:
        """In the log's order, or only the `newest` so many, newest first."""
        where = self.rounds_where(search)
        if before:
            earlier = "r.closed <= ? AND (r.closed, r.seq, r.log) < (?, ?, ?)"
            where.add(earlier, before.closed, *before)
        order = "r.log, r.seq"
        if newest:
            order = f"r.closed DESC, r.seq DESC, r.log DESC LIMIT {newest:d}"
        sql = f"""SELECT r.log, l.name, r.seq, r.round, r.opened, r.closed, r.dealer, r.dealer_name,
            r.setup, r.facts FROM rounds r JOIN logs l ON l.log = r.log WHERE {where.sql}"""
        rows = self.select if newest or search.round else self.stream
        return (Found(*row) for row in rows(f"{sql} ORDER BY {order}", where.values))

    def one(self, round: object, log: int | None = None, table: str | None = None) -> Found:
        search = Search.model_validate({"round": round, "log": log, "table": table, "tests": True})
        if found := list(self.find(search)):
            self.only_log({each.log for each in found}, f"round {round} is")
            return found[-1]
        for flaw in self.lacking(search):
            raise BadLog(f"there is no good round {round} here: {flaw}")
        raise BadInput(f"there is no closed round {round} here: `rounds` lists them")

    def only_log(self, logs: Collection[int], what: str) -> int:
        """Round numbers, and signed records, mean something only within one log."""
        if len(logs) == 1:
            return next(iter(logs))
        every = self.select("SELECT log, name, key FROM logs ORDER BY name, log")
        names = [f"log {n} (table {name}, key {key[:8]})" for n, name, key in every if n in logs]
        shown = listed([*names[:6], *[f"{len(names) - 6} more"] * (len(names) > 6)])
        raise BadInput(
            f"{what} in {shown}: choose one with --log, or with --table if theirs differ"
        )

    def summaries(self, rounds: Iterable[Found]) -> Iterator[tuple[Found, FoundRound]]:
        """Of those that verify."""
        for found in rounds:
            if segment := self.segment_if_good(found.log, found.seq):
                yield found, self.summary(found, segment)

    def summary(self, found: Found, segment: Segment[Any] | None = None) -> FoundRound:
        segment = segment or self.segment(found.log, found.seq)
        closed = segment.first("round_closed")
        if closed is None or closed.data["summary"]["round"] != found.round:
            raise BadLog(f"the index is wrong about round {found.round}: run verify")
        amended = self._amending(Where("l.name = ? AND e.round = ?", (found.table, found.round)))
        rulings = (record for record in segment.records if record.type == "ruling")
        return {
            **closed_summary(closed),
            "opened": found.opened,
            "rulings": [r.data | {"time": r.time} for r in rulings if r.data["round"]],
            "amendments": amended.get((found.log, found.round), []),
        }

    def amendments(self, search: Search) -> dict[tuple[int, int], list[Json]]:
        """To any round of the search's tables, by that round's log and number."""
        return self._amending(self.scope(search.in_any_log(), Where()))

    def _amending(self, where: Where) -> dict[tuple[int, int], list[Json]]:
        where.add("e.type = 'amendment'")
        successions, found = Successions(self), defaultdict(list)
        for each in list(self.events(where)):
            found[successions.round_named(each)].append(each)
        return dict(found)

    def keeps(self, rows: str) -> bool:
        """A floor that hasn't been migrated lacks the newer kinds."""
        return True

    def events(self, where: Where, newest: int | None = None) -> Iterator[Json]:
        """Incidents, rulings and amendments, over `events e` and `logs l`."""
        return self._recorded("events", where, newest)

    def notes(self, where: Where, newest: int | None = None) -> Iterator[Json]:
        """The records that rows.NOTED lists, over `notes e` and `logs l`."""
        return self._recorded("notes", where, newest)

    def _recorded(self, rows: str, where: Where, newest: int | None) -> Iterator[Json]:
        order = f"e.time DESC, e.seq DESC LIMIT {newest:d}" if newest else "e.log, e.seq"
        sql = f"""SELECT e.log, l.name, e.seq, e.time, e.round, e.type, e.data
            FROM {rows} e JOIN logs l ON l.log = e.log WHERE {where.sql} ORDER BY {order}"""
        for log, table, seq, time, round, type, data in self.select(sql, where.values):
            place = {"log": log, "table": table, "seq": seq, "time": time, "type": type}
            yield {**place, "round": round, **upgraded(type, json.loads(data))}

    def incidents(self, search: Search, newest: int) -> list[Json]:
        return list(self.events(self.scope(search, Where("e.type = 'incident'")), newest))


def _rounds_between(before: int, beyond: int | None) -> str:
    if beyond is None:
        return f"what follows round {before}" if before else "every round"
    if beyond - before > 2:
        return f"rounds {before + 1} to {beyond - 1}"
    return f"round {before + 1}" if beyond - before == 2 else f"some records before round {beyond}"
