"""Finding rounds, in one table's index or on a whole floor.

Rows only say where to look. A round that is shown is read from its signed records.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from types import MappingProxyType
from typing import Any

from controller.audit.proving.chain import Segment
from controller.audit.proving.source import BadLog
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import Search, Where, rounds_where
from controller.audit.searching.recall import ClosedRound, closed_summary
from controller.audit.searching.rows import COLUMNS, Row, rows_of
from controller.errors import BadInput
from controller.files.schema import under
from controller.games.summary import Json
from controller.stored.codec import read_setup
from controller.stored.upgrades import upgraded
from controller.table.setup import GamingDay, Setup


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


class FoundRound(ClosedRound):
    opened: str
    rulings: list[Json]  # each a RulingEvent, with its time
    amendments: list[Json]  # each an AmendmentEvent, with where and when it was recorded


class Catalog(ABC):
    _day_override: Mapping[str, str] = MappingProxyType({})

    @abstractmethod
    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        """The rows of a query that marks its values with "?"."""

    def stream(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        """As `select`, for more rows than memory should hold."""
        return self.select(sql, values)

    @abstractmethod
    def segment(self, log: int, seq: int) -> Segment[Any]:
        """The verified records that this seal closes."""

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

    def setup(self, id: str) -> Setup:
        [(text,)] = self.select("SELECT setup FROM setups WHERE id = ? LIMIT 1", [id])
        return read_setup(json.loads(text))

    def find(self, search: Search, newest: int | None = None) -> Iterator[Found]:
        """In the log's order, or only the `newest` so many, newest first."""
        where = self.scope(search, rounds_where(search, self.calendar(search)))
        order = f"r.closed DESC, r.seq DESC LIMIT {newest:d}" if newest else "r.log, r.seq"
        sql = f"""SELECT r.log, l.name, r.seq, r.round, r.opened, r.closed, r.dealer, r.dealer_name,
            r.setup, r.facts FROM rounds r JOIN logs l ON l.log = r.log WHERE {where.sql}"""
        rows = self.select if newest or search.round else self.stream
        return (Found(*row) for row in rows(f"{sql} ORDER BY {order}", where.values))

    def one(self, round: object, log: int | None = None) -> Found:
        found = list(self.find(Search.model_validate({"round": round, "log": log, "tests": True})))
        if not found:
            raise BadInput(f"there is no closed round {round} here: `audit rounds` lists them")
        return found[-1]

    def summary(self, found: Found, segment: Segment[Any] | None = None) -> FoundRound:
        segment = segment or self.segment(found.log, found.seq)
        closed = segment.first("round_closed")
        if closed is None or closed.data["summary"]["round"] != found.round:
            raise BadLog(f"the index is wrong about round {found.round}: run verify")
        amended = Where(
            "e.log = ? AND e.round = ? AND e.type = 'amendment'", (found.log, found.round)
        )
        rulings = (record for record in segment.records if record.type == "ruling")
        return {
            **closed_summary(closed),
            "opened": found.opened,
            "rulings": [r.data | {"time": r.time} for r in rulings if r.data["round"]],
            "amendments": list(self.events(amended)),
        }

    def checking(
        self, log: int, last: int, segments: Iterable[Segment[Any]]
    ) -> Generator[Segment[Any], None, bool]:
        """Pass segments on, and return whether the rows up to record `last` are just theirs."""
        stored = {
            name: self.stream(
                f"SELECT {', '.join(columns)} FROM {name} WHERE log = ? AND seq <= ? ORDER BY 1, 2",
                [log, last],
            )
            for name, columns in COLUMNS.items()
            if name != "setups"
        }
        setups, right = set(self.select("SELECT id, setup FROM setups WHERE log = ?", [log])), True
        for segment in segments:
            if right and segment.seal.seq <= last:
                rows = rows_of(segment)
                right = setups.issuperset(rows.pop("setups")) and all(
                    list(islice(stored[name], len(rows[name]))) == rows[name] for name in rows
                )
            yield segment
        return right and not any(next(rest, None) for rest in stored.values())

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
