"""A table's search index: derived from its records, and kept in the reader's own cache."""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from controller.audit.proving.chain import Segment, read_segments
from controller.audit.proving.source import START, BadLog, Position, Source
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.rows import COLUMNS, Row, rows_of
from controller.files.cache import cache_folder
from controller.stored.upgrades import INDEX_FORMAT

LOG = 1  # an index holds one log
_BATCH = 500
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS logs (log PRIMARY KEY, name, key, seq, hash, file, offset, line);
    CREATE TABLE IF NOT EXISTS places (seq INTEGER PRIMARY KEY, file, offset, line);
    CREATE TABLE IF NOT EXISTS rounds (
        log, seq INTEGER PRIMARY KEY, round, opened, closed, dealer, dealer_name, setup, facts);
    CREATE TABLE IF NOT EXISTS seats (
        log, seq, seat, hand, won, PRIMARY KEY (seq, seat)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS events (log, seq INTEGER PRIMARY KEY, time, round, type, kind, data);
    CREATE TABLE IF NOT EXISTS notes (log, seq INTEGER PRIMARY KEY, time, round, type, data);
    CREATE TABLE IF NOT EXISTS setups (log, id PRIMARY KEY, setup);
    CREATE INDEX IF NOT EXISTS rounds_by_number ON rounds (round);
    CREATE INDEX IF NOT EXISTS rounds_by_time ON rounds (closed);
    CREATE INDEX IF NOT EXISTS events_by_round ON events (round);
    CREATE INDEX IF NOT EXISTS events_by_time ON events (time);
"""


def index_path(source: Source) -> Path | None:
    """None for a passing copy, such as standard input's, or where there is no cache."""
    folder = cache_folder() if source.name == str(source.path) else None
    name = hashlib.sha256(os.fsencode(source.path.resolve())).hexdigest()[:24]
    return folder and folder / f"index-{INDEX_FORMAT}-{name}.db"


class Index(Catalog):
    def __init__(self, source: Source) -> None:
        self.source, self.path = source, index_path(source)
        if self.path is None:
            self._scratch = tempfile.TemporaryDirectory(prefix="tablectl-")
        self._file = self.path or Path(self._scratch.name, "index.db")
        try:
            self._connect().close()
        except sqlite3.DatabaseError:
            self.discard()

    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        with closing(sqlite3.connect(self._file, timeout=60)) as db:
            yield from db.execute(sql, values)

    def segment(self, log: int, seq: int) -> Segment[Any]:
        sql = "SELECT key, p.file, p.offset, p.line FROM logs, places p WHERE p.seq = ?"
        for key, *place in self.select(sql, [seq]):
            for segment in islice(read_segments(self.source, Position(*place), key=key), 2):
                if segment.seal.seq == seq:
                    return segment
        raise BadLog(f"{self.source.name}: seal {seq} isn't where the index says: run verify")

    def segment_holding(self, seq: int) -> Segment[Position]:
        [(round_before,)] = self.select("SELECT max(seq) FROM places WHERE seq < ?", [seq])
        start = self.segment(LOG, round_before).end if round_before else START
        return next(each for each in read_segments(self.source, start) if each.seal.seq >= seq)

    def rounds_skipped(self) -> int:
        [(skipped,)] = self.select("SELECT max(round) - min(round) + 1 - count(*) FROM rounds")
        return int(skipped or 0)

    def refresh(self) -> None:
        """Take in what has been sealed since last time, verifying it on the way."""
        if not self.matches_source():
            self.discard()
        with closing(self._connect()) as db:
            key, _, _, start = self._head() or (None, 0, "", START)
            segments = read_segments(self.source, start, key=key)
            while batch := [(s.seal, s.end, indexed(s)) for s in islice(segments, _BATCH)]:
                seal, end, _ = batch[-1]
                if end == start and key:
                    return
                with db:
                    for name in batch[0][2]:
                        if rows := [row for *_, tables in batch for row in tables[name]]:
                            marks = ", ".join("?" * len(rows[0]))
                            db.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", rows)
                    head = LOG, seal.data["table"], seal.data["key"], seal.seq, seal.hash, *end
                    db.execute("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", head)

    def matches_source(self) -> bool:
        """Whether the last seal that was indexed is still there: a file may be replaced."""
        if (head := self._head()) is None:
            return True
        _, line = next(self.source.lines(head[3]), (None, b""))
        return hashlib.sha256(line).hexdigest() == head[2]

    def checked(self, segments: Iterable[Segment[Position]]) -> Iterator[Segment[Position]]:
        """Pass segments on, and see that the index holds exactly what they give."""
        if not (head := self._head()) or not self.matches_source():
            yield from segments  # the next search builds it afresh
        elif not (yield from self.checking(LOG, head[1], segments)):
            self.discard()
            raise BadLog(
                f"the log verifies, but its search index, {self._file}, didn't match it. "
                "It has been emptied: repeat any search that relied on it"
            )

    def discard(self) -> None:
        for suffix in "", "-wal", "-shm":
            Path(f"{self._file}{suffix}").unlink(missing_ok=True)
        self._connect().close()

    def _head(self) -> tuple[str, int, str, Position] | None:
        for key, seq, digest, *place in self.select(
            "SELECT key, seq, hash, file, offset, line FROM logs"
        ):
            return key, seq, digest, Position(*place)
        return None

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._file, timeout=60)
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
        return db


def indexed(segment: Segment[Position]) -> dict[str, list[Row]]:
    rows = rows_of(segment)
    places = [(segment.seal.seq, *segment.start)] if rows["rounds"] else []
    return {name: [(LOG, *row) for row in rows[name]] for name in COLUMNS} | {"places": places}
