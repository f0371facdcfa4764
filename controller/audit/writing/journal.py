"""The one writer of a table's chain: append, seal, commit, and then publish to `sealed/`."""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from controller.audit import sealed
from controller.audit.records import SEAL, Record, new_record, next_link, signed_text, timestamp
from controller.audit.state_dir import StateDir
from controller.audit.writing.holes import Ending, read_holes, save_holes
from controller.audit.writing.journal_db import Store, read_mark
from controller.audit.writing.recovery import new_key, recover
from controller.stored.upgrades import stamped

WRITE_ERRORS = (OSError, sqlite3.Error)


class Journal:
    """The caller holds the state directory's lock."""

    def __init__(self, state: StateDir, clock: Callable[[], float] = time.time) -> None:
        self.state, self._clock = state, clock
        found = recover(state)
        # Always begins with the last published checkpoint and seal, once there are any.
        self.records = found.records
        self._end = found.end
        self.holes = self._saved_holes = read_holes(state)
        self._round = read_mark(state.private).round
        self._published = found.published
        self._committed = self.records[-1].seq if self.records else 0
        self._sealed = max((r.seq for r in self.records if r.type == SEAL), default=0)
        self._key: Ed25519PrivateKey = found.key or new_key(state)
        self.public_key = self._key.public_key().public_bytes_raw().hex()
        self._db = Store(state.private)

    @property
    def last(self) -> Record | None:
        return self.records[-1] if self.records else None

    @property
    def has_unpublished(self) -> bool:
        return self._sealed > self._published

    @property
    def current_file(self) -> int:
        """The first record of the file that it adds to, or 0. It never goes back to another."""
        return sealed.first_seq(self._end.file) if self._end else 0

    def append(self, type: str, data: dict[str, Any]) -> None:
        data = stamped(type, data)
        self.records.append(new_record(*next_link(self.last), timestamp(self._clock()), type, data))

    def seal(self, table: str) -> None:
        now, (seq, prev) = timestamp(self._clock()), next_link(self.last)
        signature = self._key.sign(signed_text(table, seq, now, prev)).hex()
        data = {"table": table, "key": self.public_key, "signature": signature}
        self.records.append(new_record(seq, prev, now, SEAL, data))
        self._sealed = seq

    def commit(self, round: int) -> None:
        """Sync everything appended. After an error nothing is dropped: try again."""
        self._round = round
        if fresh := self._after(self._committed):
            self._db.commit(fresh, round)
            self._committed = fresh[-1].seq

    def publish(self) -> list[Record]:
        """Copy committed, sealed records to `sealed/`, and only then prune them here."""
        self._watch_sealed()
        waiting = self._after(self._published)
        seals = [r.seq for r in waiting if r.type == SEAL and r.seq <= self._committed]
        if not seals:
            return []
        batch = waiting[: seals[-1] - self._published]
        end = sealed.append(self.state.sealed, self._end, batch)
        checkpoint = seals[-1] - 1
        self._db.prune(checkpoint, end)
        self.records, self._end, self._published = self._after(checkpoint - 1), end, seals[-1]
        return batch

    def forget_holes(self) -> None:
        save_holes(self.state, [])
        self.holes = self._saved_holes = []

    def close(self) -> None:
        self._db.close()

    def _watch_sealed(self) -> None:
        """Leave a harmed file for a new one, and forget any hole that has been filled."""
        newest = [Ending.of(self._end, self.records[1])] if self._end else []
        holes = [x for x in dict.fromkeys(self.holes + newest) if not x.is_in_place(self.state)]
        for hole in (each for each in holes if each not in self.holes):
            self.append("sealed_damaged", {"file": hole.file, "last": self._published})
        self.holes = holes
        if holes != self._saved_holes:
            self.commit(self._round)
            save_holes(self.state, holes)
            self._saved_holes = holes
        if set(newest) & set(holes):
            self._end = None

    def _after(self, seq: int) -> list[Record]:
        return self.records[seq + 1 - self.records[0].seq :] if self.records else []
