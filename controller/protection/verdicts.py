"""What was found of each round, kept in the reader's own cache."""

import hashlib
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from controller import __version__
from controller.errors import CheckFailed
from controller.files.cache import cache_folder
from controller.protection.guesses import Fit
from controller.protection.played import Played

_AT_ONCE = 500
_STALE_SECONDS = 7 * 24 * 3600  # after which another release's cache is taken to be abandoned
_SCHEMA = "CREATE TABLE IF NOT EXISTS rounds (name TEXT PRIMARY KEY, log, seal, judged)"


class Verdict(NamedTuple):
    fits: list[Fit]  # by guess; none in a game that has no guesses
    decisions: int
    best: int  # how many of those follow best play
    estimate: bool


class Judged(NamedTuple):
    game: str
    played: Played | None  # None if the round can't be trusted
    seats: dict[int, Verdict]


class Entry(NamedTuple):
    name: str
    log: str  # its public key
    seal: str  # the hash of the seal that closes the round
    judged: Judged


_JUDGED = TypeAdapter(Judged)


class Verdicts:
    def __init__(self) -> None:
        if not (folder := cache_folder()):
            self._scratch = tempfile.TemporaryDirectory(prefix="tablectl-")
        self._file = Path(folder or self._scratch.name, f"verdicts-{_model()}.db")
        with suppress(OSError):
            for other in self._file.parent.glob("verdicts-*.db"):
                if other != self._file and other.stat().st_mtime < time.time() - _STALE_SECONDS:
                    other.unlink()
        with suppress(CheckFailed), self._open():
            pass  # which clears away a damaged file before anything relies on it

    def seals(self, names: Sequence[str]) -> dict[str, str]:
        """Of those rounds that are here."""
        return dict(self._select("seal", names))

    def get(self, names: Sequence[str]) -> dict[str, Judged]:
        return {name: _JUDGED.validate_json(text) for name, text in self._select("judged", names)}

    def put(self, entries: Iterable[Entry]) -> None:
        rows = [(*entry[:-1], _JUDGED.dump_json(entry.judged)) for entry in entries]
        with self._open() as db:
            db.executemany("INSERT OR REPLACE INTO rounds VALUES (?, ?, ?, ?)", rows)

    def forget(self, log: str) -> None:
        with self._open() as db:
            db.execute("DELETE FROM rounds WHERE log = ?", [log])

    def _select(self, column: str, names: Sequence[str]) -> Iterator[tuple[str, Any]]:
        with self._open() as db:
            for start in range(0, len(names), _AT_ONCE):
                some = names[start : start + _AT_ONCE]
                marks = ", ".join("?" * len(some))
                yield from db.execute(
                    f"SELECT name, {column} FROM rounds WHERE name IN ({marks})", some
                )

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as db, db:
                db.execute(_SCHEMA)
                yield db
        except sqlite3.OperationalError as error:
            raise CheckFailed(
                f"{self._file} can't keep the rounds that are judged: {error}"
            ) from None
        except sqlite3.DatabaseError:
            self._file.unlink(missing_ok=True)
            raise CheckFailed(
                f"{self._file} was damaged, and has been emptied: try again"
            ) from None


@cache
def _model() -> str:
    """Names the code and tables that judge, so that any change to them starts a fresh cache."""
    digest = hashlib.sha256(__version__.encode())
    for package in "controller.protection", "controller.odds", "controller.odds.solving":
        for file in sorted(files(package).iterdir(), key=lambda file: file.name):
            if file.name.endswith((".py", ".npz")):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
