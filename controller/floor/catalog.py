"""Searching and verifying the floor's copy."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from controller.audit.proving.chain import Checker, Segment
from controller.audit.proving.source import BadLog
from controller.audit.proving.verify import Head, Verified, verify
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search, Where
from controller.audit.searching.rows import Row
from controller.errors import CheckFailed
from controller.floor.database import Connection, Database, explained, schema_version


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
            logs = self.select("SELECT log FROM logs WHERE lower(name) = lower(?)", [search.table])
            where.add("l.log = ANY (?)", [log for (log,) in logs])
        where.add("l.log = ?", search.log)
        return where

    def keeps(self, rows: str) -> bool:
        [(found,)] = self.select("SELECT to_regclass(?) IS NOT NULL", [f"floor.{rows}"])
        return bool(found)

    def lines(self, log: int, last: int = 2**62) -> Iterator[bytes]:
        """A log's records as they are stored, up to a seal."""
        sql = "SELECT lines FROM segments WHERE log = ? AND seq <= ? ORDER BY seq"
        for (text,) in self.stream(sql, [log, last]):
            yield from text.encode().split(b"\n")

    def segment(self, log: int, seq: int) -> Segment[Any]:
        sql = """SELECT l.name, l.key, s.lines FROM segments s JOIN logs l USING (log)
            WHERE s.log = ? AND s.seq <= ? ORDER BY s.seq DESC LIMIT 2"""
        rows = list(self.select(sql, [log, seq]))
        if rows:
            name, key, own = rows[0]
            lines = [*(before.rpartition("\n")[2] for *_, before in rows[1:]), *own.split("\n")]
            checker = _checker(name, key, from_first=len(rows) == 1)
            *_, segment = checker.segments((None, line.encode()) for line in lines)
            if segment.seal.seq == seq:
                return segment
        raise BadLog(f"the floor's copy lacks seal {seq}: run floor verify")

    def verify_log(self, log: int) -> Verified:
        """Check a log's chain, signatures and search rows. A failure is also raised as an alarm."""
        [(name, key, seq, digest)] = self.select(
            "SELECT name, key, seq, hash FROM logs WHERE log = ?", [log]
        )
        lines = ((None, line) for line in self.lines(log, seq))

        def checked() -> Iterator[Segment[Any]]:
            segments = _checker(name, key, from_first=True).segments(lines)
            if not (yield from self.checking(log, seq, segments)):
                raise BadLog(f"table {name}: its search rows don't match its records")

        try:
            return verify(checked(), f"table {name}", Head(seq, digest))
        except BadLog as problem:
            alarm = """INSERT INTO alarms (log, kind, text) VALUES (?, 'bad_copy', left(?, 500))
                ON CONFLICT (log, kind, text) DO UPDATE SET last_seen = now() RETURNING log"""
            with suppress(CheckFailed):  # a reader's role may only look
                self.select(alarm, [log, str(problem)])
            raise


def _checker(name: str, key: str, *, from_first: bool = False) -> Checker[None]:
    return Checker(lambda _: f"table {name}", key, from_first=from_first)
