"""Sending sealed records to the floor: in order, once, from wherever the floor stands.

Damage costs only its own records, and the floor keeps a hole for them. But what is well signed and
differs from the floor's copy is a fork, however much damage lies around it.
"""

import hashlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from controller.audit.proving.chain import Segment
from controller.audit.proving.salvage import Bookmark, Break, salvaged
from controller.audit.proving.source import (
    START,
    BadLog,
    Position,
    Source,
    StateSource,
    file_holding,
)
from controller.audit.sealed import file_status
from controller.audit.state_dir import StateDir, log_name
from controller.errors import CheckFailed
from controller.floor.database import Connection, keeps
from controller.floor.parcels import Parcel, parcels

_END = 2**62


class Refused(CheckFailed):
    """The floor won't take this log, and an alarm has been raised."""


class NotEnrolled(Refused):
    """A restored log waits for the floor's admin."""


class Standing(NamedTuple):
    """How far the floor has a log."""

    who: str  # what its functions know the log by: the key, or on an older floor the table's name
    seq: int
    hash: str
    retired: bool


class Hole(NamedTuple):
    """Records that the floor went on without."""

    first: int
    last: int


class Shipper:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.damage: list[str] = []  # that the last push met
        self._mark = Bookmark()  # the floor's last seal in our log, as last seen
        self._tried: dict[Hole, list[str]] = {}  # with how its files stood then
        self._is_earlier = False
        self._identify()

    def standing(self, db: Connection) -> Standing:
        by_key = keeps(db, "holes")
        logs = "floor.logs_of(%s)" if by_key else "floor.own_log(%s)"
        asked = f"SELECT seq, hash, retired IS NOT NULL FROM {logs} WHERE key = %s"
        for seq, digest, retired in db.execute(asked, [self.table, self.key]):
            return Standing(self.key if by_key else self.table, seq, digest, retired)
        if self._follows or self._is_earlier:
            what = "its earlier log" if self._is_earlier else "it was restored, and"
            command = f"tablectl floor enroll {self.table} --key {self.key} --restored"
            why = f"{what} waits for the floor's admin to run: {command}"
            raise NotEnrolled(self._alarm(db, self.table, "not_enrolled", why))
        why = f"the log is signed by {self.key}, not by the enrolled key"
        raise Refused(self._alarm(db, self.table, "wrong_key", why))

    def push(self, db: Connection) -> int:
        """Send what the floor lacks, and return how many records that was."""
        if self._mark.seq and not self._hash_at_mark():
            self._identify()  # the table may have been restored under us
        sent, self.damage = 0, []
        while True:
            floor = self.standing(db)
            for parcel in self._unsent(db, floor):
                if parcel.damage:
                    self.damage.append(parcel.damage)
                    self._alarm(db, floor.who, "bad_log", parcel.damage)
                if not parcel.texts:
                    continue
                if not self._append(db, floor.who, parcel):
                    break
                sent += parcel.records
                self._mark = max(self._mark, parcel.end)
            else:
                return sent

    def earlier(self) -> Iterator["Shipper"]:
        """For the logs that a restored table keeps. Each vouches for the one that comes next."""
        state, shipper, seen = StateDir(self.source.path.parent), self, set()
        while self.source.whole and (key := shipper._follows) and key not in seen:
            if not (kept := state.earlier_log(log_name(key))).sealed.exists():
                return
            shipper = Shipper(StateSource(kept))
            shipper._is_earlier = True
            seen.add(key)
            yield shipper

    def _identify(self) -> None:
        found = salvaged(self.source, Bookmark())
        if (first := next((each for each in found if isinstance(each, Segment)), None)) is None:
            raise BadLog(f"{self.source.name}: holds no sealed records")
        created = first.first("created")
        follows = created.data.get("follows", {}) if created else {}
        self.table, self.key = str(first.seal.data["table"]), str(first.seal.data["key"])
        self._follows: str | None = follows.get("key")
        self._mark = Bookmark()

    def _unsent(self, db: Connection, floor: Standing) -> Iterator[Parcel]:
        holes = []
        if floor.who == self.key:
            holes = [Hole(*x) for x in db.execute("SELECT * FROM floor.holes_in(%s)", [self.key])]
        if self._hash_at_mark() != floor.hash:
            self._mark = self._compare(db, floor)
        nothing_more = self._mark.seq < floor.seq and not floor.retired
        for parcel in parcels(self._read(self._mark, _END)):
            nothing_more = nothing_more and not parcel.texts
            yield parcel
        if nothing_more:
            why = f"the log ends at record {self._mark.seq}, and the floor holds {floor.seq}"
            raise Refused(self._alarm(db, floor.who, "shorter", why))
        for hole in holes:
            yield from self._put_back(hole)

    def _put_back(self, hole: Hole) -> Iterator[Parcel]:
        """What we now have of a hole. It is looked for again whenever its files have changed."""
        files = self.source.files()
        start = file_holding(files, hole.first)
        now = [file_status(path) for first, path in files.items() if start <= first <= hole.last]
        if self._tried.get(hole) != now:
            before = self._seal_by(hole.first - 1)
            mark = Bookmark.after(before) if before else Bookmark(key=self.key)
            found = self._read(mark, hole.last)
            yield from parcels(
                x for x in found if isinstance(x, Break) or x.records[0].seq >= hole.first
            )
            self._tried[hole] = now

    def _compare(self, db: Connection, floor: Standing) -> Bookmark:
        """Our last good seal within the floor's copy, which must be the floor's too."""
        if (ours := self._seal_by(floor.seq)) is None:
            return Bookmark(key=self.key)
        seal, forks = ours.seal, False
        if seal.seq == floor.seq:
            forks = seal.hash != floor.hash
        elif floor.who == self.key:
            asked = "SELECT floor.contradicts(%s, %s, %s)"
            [(forks,)] = db.execute(asked, [floor.who, seal.seq, seal.hash])
        if forks:
            why = f"record {seal.seq} is not the one that the floor holds"
            raise Refused(self._alarm(db, floor.who, "fork", why))
        return Bookmark.after(ours)

    def _seal_by(self, seq: int) -> Segment[Position] | None:
        """The last good segment that ends by this record."""
        for file in sorted((first for first in self.source.files() if first <= seq), reverse=True):
            found = salvaged(self.source, Bookmark(0, START._replace(file=file), self.key))
            good = (each for each in found if isinstance(each, Segment))
            if last := deque(takewhile(lambda each: each.seal.seq <= seq, good), maxlen=1):
                return last[0]
        return None

    def _read(self, mark: Bookmark, last: int) -> Iterator[Segment[Position] | Break]:
        for each in salvaged(self.source, mark):
            if isinstance(each, Segment) and each.seal.seq > last:
                return
            # A part of a log begins with a seal, whose own records aren't there.
            if isinstance(each, Break) or each.opening_seal or len(each.records) > 1:
                yield each

    def _hash_at_mark(self) -> str | None:
        with suppress(BadLog):
            _, line = next(self.source.lines(self._mark.at), (START, b""))
            if line.startswith(b'{"seq":%d,' % self._mark.seq):
                return hashlib.sha256(line).hexdigest()
        return None

    def _append(self, db: Connection, who: str, parcel: Parcel) -> bool:
        """False if another shipper has sent some of these meanwhile."""
        call = "SELECT floor.append(%s, %b::text[], %s::json)"
        [(refusal,)] = db.execute(call, [who, parcel.texts, parcel.derived()])
        if refusal not in (None, "again"):
            raise Refused(self._refusal(refusal))
        return refusal is None

    def _alarm(self, db: Connection, who: str, kind: str, why: str) -> str:
        [(raised,)] = db.execute("SELECT floor.raise_alarm(%s, %s, %s)", [who, kind, why])
        return self._refusal(raised)

    def _refusal(self, why: str) -> str:
        return f"the floor refused table {self.table}, and raised an alarm: {why}"
