"""A table's search index: derived from its records, and kept in the reader's own cache."""

import hashlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from controller.audit.proving.chain import Checker, Segment
from controller.audit.proving.salvage import Bookmark, Break, salvaged
from controller.audit.proving.source import BadLog, Position, Source
from controller.audit.searching.catalog import Catalog, Flaw
from controller.audit.searching.fingerprints import Fingerprint, fresh_prints
from controller.audit.searching.rows import COLUMNS, Row, rows_of
from controller.files.cache import cache_folder
from controller.stored.upgrades import INDEX_FORMAT

LOG = 1  # an index holds one log
_BATCH = 500
_QUICK_SECONDS, _REST = 0.05, 50  # a slower look at the files is followed by so many times as long
_BY_SEQ = ("segments", "rounds", "seats", "events", "notes")
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS logs (log PRIMARY KEY, name, key, seq, hash, file, offset, line);
    CREATE TABLE IF NOT EXISTS segments (
        log, seq INTEGER PRIMARY KEY, first, file, offset, line, end_file, end_offset, end_line);
    CREATE TABLE IF NOT EXISTS breaks (after INTEGER PRIMARY KEY, problem);
    CREATE TABLE IF NOT EXISTS files (file INTEGER PRIMARY KEY, status, length, digest);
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
    CREATE INDEX IF NOT EXISTS notes_by_time ON notes (time);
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
        self._rebuilding, self._next_look = False, 0.0
        try:
            self._connect().close()
        except sqlite3.DatabaseError:
            self.discard()

    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        with closing(sqlite3.connect(self._file, timeout=60)) as db:
            yield from db.execute(sql, values)

    def segment(self, log: int, seq: int) -> Segment[Any]:
        sql = "SELECT key, first, s.file, s.offset, s.line FROM logs, segments s WHERE s.seq = ?"
        for key, first, *place in self.select(sql, [seq]):
            checker = Checker(self.source.where, key, parts=True)
            for segment in islice(checker.segments(self.source.lines(Position(*place))), 2):
                if (segment.evidence[0].seq, segment.seal.seq) == (first, seq):
                    return segment
        raise BadLog(f"{self.source.name}: seal {seq} isn't where the index says: run verify")

    def segments(self, log: int, after: int, last: int) -> Iterator[Segment[Any]]:
        for each in salvaged(self.source, self._bookmark("seq <= ?", after)):
            if isinstance(each, Segment):
                if each.seal.seq <= last:
                    yield each
                if each.seal.seq >= last:
                    return

    def flaws(self) -> list[Flaw]:
        breaks = self.select("SELECT after, problem FROM breaks ORDER BY after")
        found = [self.flaw(LOG, after, problem) for after, problem in breaks]
        if self._rebuilding:
            found.append(Flaw(LOG, 0, "The log was changed", "what hasn't been indexed again yet"))
        return found + super().flaws()

    def rounds_skipped(self) -> int:
        [(skipped,)] = self.select("SELECT max(round) - min(round) + 1 - count(*) FROM rounds")
        return int(skipped or 0)

    def refresh(self) -> None:
        """Take in what has been sealed, or changed, since last time, verifying it on the way.

        A record that fails raises BadLog, but only once all the rest has been taken in.
        """
        with closing(self._connect()) as db:
            if not self.matches_source():
                self._rebuilding = True
                with db:
                    for name in (*_BY_SEQ, "logs", "setups", "breaks", "files"):
                        db.execute(f"DELETE FROM {name}")
            self._follow_changes(db)
            self._read_on(db)
        self._rebuilding = False
        for (problem,) in self.select("SELECT problem FROM breaks ORDER BY after LIMIT 1"):
            raise BadLog(problem)
        if self._head() is None:
            raise BadLog(f"{self.source.name}: holds no records")

    def matches_source(self) -> bool:
        """Whether the last seal that was indexed is still there: a file may be replaced."""
        if (head := self._head()) is None:
            return True
        try:
            _, line = next(self.source.lines(head[0].at), (None, b""))
        except BadLog:
            return False
        return hashlib.sha256(line).hexdigest() == head[1]

    def checked(self, segments: Iterable[Segment[Position]]) -> Iterator[Segment[Position]]:
        """Pass segments on, and see that the index holds exactly what they give."""
        if not (head := self._head()) or not self.matches_source():
            yield from segments  # the next search builds it afresh
        elif self.flaws():
            yield from segments
            self.discard()  # the log has been put right
        elif not (yield from self.checking(LOG, head[0].seq, segments)):
            self.discard()
            raise BadLog(
                f"the log verifies, but its search index, {self._file}, didn't match it. "
                "It has been emptied: repeat any search that relied on it"
            )

    def discard(self) -> None:
        for suffix in "", "-wal", "-shm":
            Path(f"{self._file}{suffix}").unlink(missing_ok=True)
        self._connect().close()

    def _read_on(self, db: sqlite3.Connection) -> None:
        mark = head[0] if (head := self._head()) else Bookmark()
        found = salvaged(self.source, mark)
        stale: int | None = mark.seq  # a break at the very end is found again, while it is there
        while True:
            batch = [(_head_row(each), indexed(each)) for each in islice(found, _BATCH)]
            with db:
                db.execute("DELETE FROM breaks WHERE after >= ?", [stale])
                for _, tables in batch:
                    _insert(db, tables)
                for row in [row for row, _ in batch if row][-1:]:
                    db.execute("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            if len(batch) < _BATCH:
                return
            stale = None

    def _follow_changes(self, db: sqlite3.Connection) -> None:
        """Index again any file that has been altered, removed or put back."""
        if (began := time.monotonic()) < self._next_look:
            return
        known = {file: Fingerprint(*rest) for file, *rest in db.execute("SELECT * FROM files")}
        files, head = self.source.files(), self._head()
        prints, gone = list(fresh_prints(files, known)), known.keys() - files.keys()
        if known and (took := time.monotonic() - began) > _QUICK_SECONDS:
            self._next_look = began + min(_REST * took, 60)
        # A file that only grew has been added to, unless it had been cut and is now put back.
        broken = db.execute("SELECT 1 FROM breaks").fetchone()
        for file in sorted(gone.union(file for file, _, same in prints if broken or not same)):
            if head and file <= head[0].at.file:
                with db:
                    self._read_again(db, file, head[0])
        with db:
            db.executemany("DELETE FROM files WHERE file = ?", [[file] for file in gone])
            rows = [(file, *fingerprint) for file, fingerprint, _ in prints]
            db.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", rows)

    def _read_again(self, db: sqlite3.Connection, file: int, head: Bookmark) -> None:
        """From the seal before the file, to the first one beyond it."""
        mark = self._bookmark("seq < ?", file)
        [(last,)] = db.execute("SELECT min(seq) FROM segments WHERE file > ?", [file])
        last = last or head.seq
        for name in _BY_SEQ:
            db.execute(f"DELETE FROM {name} WHERE seq > ? AND seq <= ?", [mark.seq, last])
        db.execute("DELETE FROM breaks WHERE after >= ? AND after < ?", [mark.seq, last])
        for each in salvaged(self.source, mark._replace(key=head.key)):
            _insert(db, indexed(each))
            if isinstance(each, Segment) and each.seal.seq >= last:
                return

    def _bookmark(self, where: str, seq: int) -> Bookmark:
        """The last good seal of those."""
        sql = f"""SELECT seq, (SELECT key FROM logs), end_file, end_offset, end_line FROM segments
            WHERE {where} ORDER BY seq DESC LIMIT 1"""
        for seal, key, *place in self.select(sql, [seq]):
            return Bookmark(seal, Position(*place), key)
        return Bookmark()

    def _head(self) -> tuple[Bookmark, str] | None:
        """The last seal that was indexed, and its hash."""
        for key, seq, digest, *place in self.select(
            "SELECT key, seq, hash, file, offset, line FROM logs"
        ):
            return Bookmark(seq, Position(*place), key), digest
        return None

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._file, timeout=60)
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
        return db


def indexed(found: Segment[Position] | Break) -> dict[str, list[Row]]:
    if isinstance(found, Break):
        return {"breaks": [found]}
    try:
        rows = rows_of(found)
    except BadLog as problem:
        return {"breaks": [(found.records[0].seq - 1, str(problem))]}
    place = LOG, found.seal.seq, found.evidence[0].seq, *found.start, *found.end
    return {name: [(LOG, *row) for row in rows[name]] for name in COLUMNS} | {"segments": [place]}


def _head_row(found: Segment[Position] | Break) -> Row | None:
    if isinstance(found, Break):
        return None
    seal = found.seal
    return LOG, seal.data["table"], seal.data["key"], seal.seq, seal.hash, *found.end


def _insert(db: sqlite3.Connection, tables: dict[str, list[Row]]) -> None:
    for name, rows in tables.items():
        if rows:
            marks = ", ".join("?" * len(rows[0]))
            db.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", rows)
