"""Sending sealed records to the floor: in order, once, from wherever the floor stands."""

import json
from collections.abc import Iterator
from itertools import islice

from controller.audit.proving.chain import Segment, read_segments
from controller.audit.proving.source import START, BadLog, Position, Source
from controller.audit.records import SEAL, is_type, parse_record
from controller.audit.searching.rows import COLUMNS, rows_of
from controller.errors import CheckFailed
from controller.floor.database import Connection

BATCH = 100  # segments in one transaction


class Refused(CheckFailed):
    """The floor won't take this log, and an alarm has been raised."""


class Shipper:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._place = START  # of the floor's last seal in our log, as last seen
        seals = (line for _, line in source.lines() if is_type(line, SEAL))
        try:
            seal = parse_record(next(seals)).data
            self.table, self._key = str(seal["table"]), str(seal["key"])
        except (StopIteration, ValueError, KeyError):
            raise BadLog(f"{source.name}: holds no sealed records") from None

    def push(self, db: Connection) -> int:
        """Send what the floor lacks, and return how many records that was."""
        sent = 0
        try:
            segments = self._unsent(db)
            while batch := list(islice(segments, BATCH)):
                if not self._append(db, batch):
                    return sent + self.push(db)
                sent += sum(len(segment.records) for segment in batch)
                self._place = batch[-1].end
        except BadLog as problem:
            raise self._refusal(db, "bad_log", str(problem)) from None
        return sent

    def _unsent(self, db: Connection) -> Iterator[Segment[Position]]:
        [(key, seq, digest)] = db.execute(
            "SELECT key, seq, hash FROM floor.own_log(%s)", [self.table]
        )
        if key != self._key:
            raise self._refusal(
                db, "wrong_key", f"the log is signed by {self._key}, not by the enrolled key"
            )
        start = self._find(db, seq, digest) if seq else START
        segments = read_segments(self.source, start, key=key)
        return (segment for segment in segments if segment.seal.seq > seq)

    def _find(self, db: Connection, seq: int, digest: str) -> Position:
        """Where the floor's last record is in our log."""
        file = max((first for first in self.source.files() if first <= seq), default=0)
        wanted = b'{"seq":%d,' % seq
        _, line = next(self.source.lines(self._place), (START, b""))
        start, last = self._place if line.startswith(wanted) else Position(file, 0, 1), 0
        for place, line in self.source.lines(start):
            try:
                record = parse_record(line)
            except ValueError as why:
                raise BadLog(f"{self.source.where(place)}: {why}") from None
            if (last := record.seq) > seq:
                return place  # the floor itself judges whether this follows on
            if last == seq:
                if record.hash != digest:
                    raise self._refusal(
                        db, "fork", f"record {seq} is not the one that the floor holds"
                    )
                self._place = place
                return place
        raise self._refusal(
            db, "shorter", f"the log ends at record {last}, and the floor holds {seq}"
        )

    def _append(self, db: Connection, batch: list[Segment[Position]]) -> bool:
        """False if another shipper has sent some of these meanwhile."""
        texts = [
            b"\n".join(record.line for record in segment.records).decode() for segment in batch
        ]
        rows = [rows_of(segment) for segment in batch]
        derived = {
            name: [
                dict(zip(columns, row, strict=True))
                for row in dict.fromkeys(row for each in rows for row in each[name])
            ]
            for name, columns in COLUMNS.items()
            if name != "notes"  # the floor picks those out itself
        }
        call = "SELECT floor.append(%s, %b::text[], %s::json)"
        [(refusal,)] = db.execute(call, [self.table, texts, json.dumps(derived)])
        if refusal not in (None, "again"):
            raise self._refused(refusal)
        return refusal is None

    def _refusal(self, db: Connection, kind: str, why: str) -> Refused:
        [(refusal,)] = db.execute("SELECT floor.raise_alarm(%s, %s, %s)", [self.table, kind, why])
        return self._refused(refusal)

    def _refused(self, why: str) -> Refused:
        return Refused(f"the floor refused table {self.table}, and raised an alarm: {why}")
