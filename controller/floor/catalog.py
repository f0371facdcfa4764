"""Searching and verifying the floor's copy."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from controller.audit.proving.chain import Checker, Segment
from controller.audit.proving.source import BadLog
from controller.audit.proving.verify import Head, Verified, verify
from controller.audit.searching.catalog import Catalog, Flaw
from controller.audit.searching.crosscheck import Crosscheck
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Row, rows_of
from controller.audit.searching.succession import END
from controller.errors import CheckFailed
from controller.floor.database import Connection, Database, explained, schema_version
from controller.floor.keys import Log, logs

# A hole lies between the closes of the rounds on either side.
_HOLES = """
    SELECT h.log, h.first, h.why FROM holes h JOIN logs l USING (log)
    LEFT JOIN LATERAL (SELECT round, closed FROM rounds WHERE log = h.log AND seq < h.first
        ORDER BY seq DESC LIMIT 1) before ON true
    LEFT JOIN LATERAL (SELECT round, closed FROM rounds WHERE log = h.log AND seq > h.last
        ORDER BY seq LIMIT 1) beyond ON true"""


class FloorCatalog(Catalog):
    def __init__(self, database: Database) -> None:
        self.database = database
        self._local = threading.local()

    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        db: Connection | None = getattr(self._local, "db", None)
        if db is None or db.closed:
            db = self.database.open(watched=True)
            schema_version(db)
            self._local.db = db
        with explained():
            # Unprepared: the best plan depends on the values, such as which table is asked for.
            return iter(
                db.execute(sql.replace("?", "%s").encode(), values, prepare=False).fetchall()
            )

    def stream(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        with (
            self.database.connect(watched=True) as db,
            db.transaction(),
            db.cursor("rows") as cursor,
        ):
            yield from cursor.execute(sql.replace("?", "%s").encode(), values)

    def scope(self, search: Search, where: Where) -> Where:
        if not (search.tests or search.table or search.log):
            where.add("NOT l.test")
        if search.table:
            # By number, so that the planner sees how few rounds one table has.
            own = self.select("SELECT log FROM logs WHERE lower(name) = lower(?)", [search.table])
            where.add("l.log = ANY (?)", [log for (log,) in own])
        where.add("l.log = ?", search.log)
        return where

    def keeps(self, rows: str) -> bool:
        [(found,)] = self.select("SELECT to_regclass(?) IS NOT NULL", [f"floor.{rows}"])
        return bool(found)

    def lacking(self, search: Search) -> list[Flaw]:
        if not self.keeps("holes"):
            return self.flaws()
        where, (since, until) = self.scope(search, Where()), search.period(self.calendar(search))
        first, last = search.round or (None, None)
        where.add("(beyond.closed < ?) IS NOT TRUE", since)
        where.add("(before.closed >= ?) IS NOT TRUE", until)
        where.add("(beyond.round <= ?) IS NOT TRUE", first)
        where.add("(before.round >= ?) IS NOT TRUE", last)
        holes = self.select(f"{_HOLES} WHERE {where.sql} ORDER BY 1, 2", where.values)
        return self.flaws() + [self.flaw(*hole) for hole in holes]

    def holes(self, log: int) -> list[tuple[int, int]]:
        sql = "SELECT first, last FROM holes WHERE log = ? ORDER BY first"
        return list(self.select(sql, [log])) if self.keeps("holes") else []

    def described_logs(self, table: str | None) -> list[Log]:
        return logs(self, table)

    def lines_of_logs(self) -> list[tuple[int, ...]]:
        sql = """SELECT array_agg(log ORDER BY turn) FROM successions
            GROUP BY name, line HAVING count(*) > 1"""
        return [tuple(line) for (line,) in self.select(sql)] if self.keeps("successions") else []

    def lines(self, log: int, last: int = END, first: int = 0) -> Iterator[bytes]:
        """A log's records as they are stored, up to a seal."""
        sql = "SELECT lines FROM segments WHERE log = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        for (text,) in self.stream(sql, [log, first, last]):
            yield from text.encode().split(b"\n")

    def segment(self, log: int, seq: int) -> Segment[Any]:
        sql = """SELECT l.name, l.key, s.seq, s.lines FROM segments s JOIN logs l USING (log)
            WHERE s.log = ? AND s.seq <= ? ORDER BY s.seq DESC LIMIT 2"""
        rows = list(self.select(sql, [log, seq]))
        if rows:
            name, key, last, text = rows[0]
            own = text.split("\n")
            opening = [before.rpartition("\n")[2] for *_, before in rows[1:]]
            seals = self._seal_ending_hole(log, last - len(own), rows[1][2] if rows[1:] else 0)
            opening = opening if seals is None else seals
            checker = _checker(name, key, from_first=seals is None and not opening)
            *_, segment = checker.segments((None, line.encode()) for line in opening + own)
            if segment.seal.seq == seq:
                return segment
        raise BadLog(f"the floor's copy lacks seal {seq}: run floor verify")

    def _seal_ending_hole(self, log: int, last: int, seal_before: int) -> list[str] | None:
        """None if no hole ends at this record, and empty if its seal was damaged too."""
        if last != seal_before and self.keeps("holes"):
            sql = "SELECT seal FROM holes WHERE log = ? AND last = ?"
            for (seal,) in self.select(sql, [log, last]):
                return [seal] if seal else []
        return None

    def verify_log(self, log: int) -> Verified:
        """Check a log's chain, signatures and search rows, on both sides of every known hole.

        A failure is also raised as an alarm.
        """
        [(name, key, seq, digest)] = self.select(
            "SELECT name, key, seq, hash FROM logs WHERE log = ?", [log]
        )
        holes = self.holes(log)
        starts = [1, *(last + 1 for _, last in holes if last < seq)]
        ends = [*(first - 1 for first, last in holes if last < seq), seq]
        parts = [[start, end] for start, end in zip(starts, ends, strict=True) if start <= end]

        def segments() -> Iterator[Segment[Any]]:
            for first, last in parts:
                lines = ((None, line) for line in self.lines(log, last, first))
                yield from _checker(name, key, from_first=first == 1).segments(lines)

        def checked() -> Iterator[Segment[Any]]:
            check = Crosscheck(self, log, seq)
            for segment in segments():
                check.compare(rows_of(segment))
                yield segment
            if not check.passes():
                raise BadLog(f"table {name}: its search rows don't match its records")

        try:
            result = verify(checked(), f"table {name}", Head(seq, digest))
            if result.parts != parts:
                raise BadLog(f"table {name}: records are missing that the table did send")
        except BadLog as problem:
            if self.holes(log) != holes:  # one was filled while we read
                return self.verify_log(log)
            alarm = """INSERT INTO alarms (log, kind, text) VALUES (?, 'bad_copy', left(?, 500))
                ON CONFLICT (log, kind, text) DO UPDATE SET last_seen = now() RETURNING log"""
            with suppress(CheckFailed):  # a reader's role may only look
                self.select(alarm, [log, str(problem)])
            raise
        return result


def _checker(name: str, key: str, *, from_first: bool) -> Checker[None]:
    return Checker(lambda _: f"table {name}", key, from_first=from_first, parts=not from_first)
