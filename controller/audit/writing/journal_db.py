"""The SQLite file that holds what isn't in `sealed/` yet."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from controller.audit.records import Record, parse_record
from controller.audit.sealed import End
from controller.files.durable import sync_folder
from controller.stored.upgrades import JOURNAL_FORMAT, FromNewerRelease

DATABASE, MARK = "journal.db", "journal.mark"
FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", MARK)

_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    BEGIN;
    CREATE TABLE IF NOT EXISTS records (seq INTEGER PRIMARY KEY, line BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS sealed_end (file TEXT NOT NULL, size INTEGER NOT NULL);
    PRAGMA user_version = {JOURNAL_FORMAT};
    COMMIT;
"""


@dataclass(frozen=True)
class Mark:
    """How far the journal is known to have reached.

    SQLite drops a damaged write-ahead log without a word. This is written beside it after each
    commit, unsynced: it can lag after a power cut, but can never lead an intact journal.
    """

    seq: int = 0
    hash: str = ""
    round: int = 0


def read_mark(private: Path) -> Mark:
    try:
        seq, digest, round = (private / MARK).read_text().split()
        return Mark(int(seq), digest, int(round))
    except (FileNotFoundError, ValueError):
        return Mark()


def inspect(private: Path) -> tuple[list[Record], End | None]:
    """Read a copy, since merely opening a damaged journal would destroy the evidence."""
    with tempfile.TemporaryDirectory(dir=private, prefix=".inspect-") as scratch:
        for name in FILES[:2]:
            if (private / name).exists():
                shutil.copyfile(private / name, Path(scratch, name))
        with closing(sqlite3.connect(Path(scratch, DATABASE))) as db:
            [version] = db.execute("PRAGMA user_version").fetchone()
            if version == 0:
                return [], None
            if version > JOURNAL_FORMAT:
                raise FromNewerRelease(f"{private / DATABASE}, in format {version},")
            if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise ValueError("SQLite finds it corrupt")
            rows = db.execute("SELECT CAST(line AS BLOB) FROM records ORDER BY seq").fetchall()
            end = db.execute("SELECT file, size FROM sealed_end").fetchone()
    return [parse_record(line) for (line,) in rows], end and End(*end)


class Store:
    def __init__(self, private: Path) -> None:
        self._db = sqlite3.connect(private / DATABASE)
        self._db.executescript(_SCHEMA)
        self._mark = os.open(private / MARK, os.O_WRONLY | os.O_CREAT, 0o600)
        sync_folder(private)

    def commit(self, records: list[Record], round: int) -> None:
        """Synced when it returns. A failed commit may have landed, so a retry replaces."""
        with self._db:
            rows = [(record.seq, record.line) for record in records]
            self._db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?)", rows)
        os.pwrite(self._mark, f"{records[-1].seq:20} {records[-1].hash} {round:20}\n".encode(), 0)

    def prune(self, keep_from: int, end: End) -> None:
        with self._db:
            self._db.execute("DELETE FROM records WHERE seq < ?", (keep_from,))
            self._db.execute("DELETE FROM sealed_end")
            self._db.execute("INSERT INTO sealed_end VALUES (?, ?)", (end.file, end.size))

    def close(self) -> None:
        self._db.close()
        os.close(self._mark)
