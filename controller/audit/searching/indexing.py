"""Keeping a table's search index up with its log.

Several processes may do so at once, and none waits for another to finish: each writes the same
rows, a batch at a time, and the index's head only ever moves on.
"""

import hashlib
import sqlite3
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from controller.audit.proving.chain import Segment
from controller.audit.proving.salvage import Bookmark, Break, salvaged
from controller.audit.proving.source import BadLog, Position, Source
from controller.audit.proving.spreading import Task, spread
from controller.audit.searching.fingerprints import Fingerprint, filled_in, fresh_prints
from controller.audit.searching.rows import COLUMNS, Row, Rows, rows_of
from controller.files.locks import alone_in

LOG = 1  # an index holds one log
BATCH = 250  # segments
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


class Indexer:
    """`start` leaves out what comes before it."""

    def __init__(self, source: Source, file: Path, start: Bookmark, workers: bool) -> None:
        self.file, self.is_behind = file, False
        self._source, self._start, self._workers = source, start, workers
        self._next_look = 0.0
        try:
            self._connect().close()
        except sqlite3.DatabaseError:
            self.discard()

    def select(self, sql: str, values: Sequence[Any] = ()) -> Iterator[Row]:
        with closing(sqlite3.connect(self.file, timeout=60)) as db:
            yield from db.execute(sql, values)

    def head(self) -> Bookmark | None:
        """The last seal that was indexed."""
        for key, seq, digest, *place in self.select(
            "SELECT key, seq, hash, file, offset, line FROM logs"
        ):
            return Bookmark(seq, Position(*place), key, digest)
        return None

    def bookmark(self, last: int) -> Bookmark:
        """The last good seal up to this record."""
        sql = """SELECT seq, (SELECT key FROM logs), end_file, end_offset, end_line FROM segments
            WHERE seq <= ? ORDER BY seq DESC LIMIT 1"""
        for seal, key, *place in self.select(sql, [last]):
            return Bookmark(seal, Position(*place), key)
        return self._start

    def matches_source(self) -> bool:
        """Whether the last seal that was indexed is still there: a file may be replaced."""
        if (head := self.head()) is None:
            return True
        try:
            _, line = next(self._source.lines(head.at), (None, b""))
        except BadLog:
            return False
        return hashlib.sha256(line).hexdigest() == head.hash

    def discard(self) -> None:
        with alone_in(self.file.parent):
            for suffix in "", "-wal", "-shm":
                Path(f"{self.file}{suffix}").unlink(missing_ok=True)
        self._connect().close()

    def catching_up(self) -> Generator[None, None, None]:
        """Takes in what has been sealed or changed, and pauses after each batch but the last."""
        reached_end = False
        while not reached_end:
            with closing(self._connect()) as db:
                if not self.matches_source():
                    self.is_behind = True
                    with db:
                        for name in (*_BY_SEQ, "logs", "setups", "breaks", "files"):
                            db.execute(f"DELETE FROM {name}")
                first = self._start.at.file
                files = {n: path for n, path in self._source.files().items() if n >= first}
                self._follow_changes(db, files)
                reached_end = yield from self._read_on(db, files)
        self.is_behind = False

    def _read_on(
        self, db: sqlite3.Connection, files: Mapping[int, Path]
    ) -> Generator[None, None, bool]:
        """False if another process has emptied the index meanwhile."""
        mark = self.head() or self._start
        written = mark.seq
        stale: int | None = mark.seq  # a break at the very end is found again, while it is there
        with closing(spread(self._source, mark, _Indexing(), workers=self._workers)) as found:
            while True:
                batch = [_as_rows(each) for each in islice(found, BATCH)]
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    if (self.head() or self._start).seq < written:
                        return False
                    db.execute("DELETE FROM breaks WHERE after = ?", [stale])
                    for rows in batch:
                        _insert(db, rows)
                    for head in [row for rows in batch for row in rows.get("logs", ())][-1:]:
                        written = head[3]
                        db.execute("DELETE FROM logs WHERE seq < ?", [written])
                        db.execute("INSERT OR IGNORE INTO logs VALUES (?,?,?,?,?,?,?,?)", head)
                self._finish_prints(db, files)
                if len(batch) < BATCH:
                    return True
                stale, self.is_behind = None, True
                yield

    def _follow_changes(self, db: sqlite3.Connection, files: Mapping[int, Path]) -> None:
        """Index again any file that has been altered, removed or put back."""
        if (began := time.monotonic()) < self._next_look:
            return
        known = {file: Fingerprint(*rest) for file, *rest in db.execute("SELECT * FROM files")}
        head = self.head()
        prints, gone = list(fresh_prints(files, known)), known.keys() - files.keys()
        if known and (took := time.monotonic() - began) > _QUICK_SECONDS:
            self._next_look = began + min(_REST * took, 60)
        # A file that only grew has been added to, unless it had been cut and is now put back.
        broken = db.execute("SELECT 1 FROM breaks").fetchone()
        for file in sorted(gone.union(file for file, _, same in prints if broken or not same)):
            if head and file <= head.at.file:
                with db:
                    self._read_again(db, file, head)
        with db:
            db.executemany("DELETE FROM files WHERE file = ?", [[file] for file in gone])
            rows = [(file, *fingerprint) for file, fingerprint, _ in prints]
            db.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", rows)

    def _finish_prints(self, db: sqlite3.Connection, files: Mapping[int, Path]) -> None:
        """Of the files that have been reached."""
        reached = "digest IS NULL AND file <= (SELECT file FROM logs)"
        for file, status in db.execute(
            f"SELECT file, status FROM files WHERE {reached}"
        ).fetchall():
            if file in files and (whole := filled_in(files[file], status)):
                with db:
                    sql = "UPDATE files SET length = ?, digest = ? WHERE file = ? AND status = ?"
                    db.execute(sql, [whole.length, whole.digest, file, status])

    def _read_again(self, db: sqlite3.Connection, file: int, head: Bookmark) -> None:
        """From the seal before the file, to the first one beyond it."""
        mark = self.bookmark(file - 1)
        [(last,)] = db.execute("SELECT min(seq) FROM segments WHERE file > ?", [file])
        last = last or head.seq
        for name in _BY_SEQ:
            db.execute(f"DELETE FROM {name} WHERE seq > ? AND seq <= ?", [mark.seq, last])
        db.execute("DELETE FROM breaks WHERE after >= ? AND after < ?", [mark.seq, last])
        for each in salvaged(self._source, mark._replace(key=head.key)):
            _insert(db, _as_rows(each if isinstance(each, Break) else _Indexing()(each)))
            if isinstance(each, Segment) and each.seal.seq >= last:
                return

    def _connect(self) -> sqlite3.Connection:
        """A console takes each batch in whichever thread is free."""
        db = sqlite3.connect(self.file, timeout=60, check_same_thread=False)
        with alone_in(self.file.parent):  # SQLite won't wait its turn to begin a write-ahead log
            db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
        return db


class _Indexing(Task[Rows]):
    def __call__(self, segment: Segment[Position]) -> Rows:
        seal = segment.seal
        head = LOG, seal.data["table"], seal.data["key"], seal.seq, seal.hash, *segment.end
        try:
            rows = rows_of(segment)
        except BadLog as problem:
            return {"logs": [head], "breaks": [(segment.records[0].seq - 1, str(problem))]}
        place = LOG, seal.seq, segment.evidence[0].seq, *segment.start, *segment.end
        own = {name: [(LOG, *row) for row in rows[name]] for name in COLUMNS}
        return own | {"logs": [head], "segments": [place]}


def _as_rows(found: Rows | Break) -> Rows:
    return {"breaks": [found]} if isinstance(found, Break) else found


def _insert(db: sqlite3.Connection, tables: Rows) -> None:
    """All but the head, which moves once for a whole batch."""
    for name, rows in tables.items():
        if rows and name != "logs":
            marks = ", ".join("?" * len(rows[0]))
            db.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", rows)
