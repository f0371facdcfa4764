"""Checking the chain and its seals. Searches, reports and replay read through here."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from controller.audit.proving.source import START, BadLog, Position, Source
from controller.audit.records import (
    MAX_UNSEALED_BYTES,
    NO_HASH,
    SEAL,
    Record,
    new_record,
    parse_record,
    signed_text,
)
from controller.errors import BadInput

At = TypeVar("At")


@dataclass(frozen=True)
class Segment(Generic[At]):
    """The records that one seal closes: at most one round, or what came between two."""

    opening_seal: Record | None  # the seal before, unless the log or a part of it begins here
    records: list[Record]  # its own seal is the last
    start: At  # of the opening seal, if there is one
    end: At  # of its own seal

    @property
    def seal(self) -> Record:
        return self.records[-1]

    @property
    def evidence(self) -> list[Record]:
        """What it takes to verify and replay it alone."""
        return [self.opening_seal, *self.records] if self.opening_seal else self.records

    def first(self, type: str) -> Record | None:
        return next((record for record in self.records if record.type == type), None)


@contextmanager
def understanding(segment: Segment[Any]) -> Iterator[None]:
    """A signature shows who wrote some records, and not that they make sense."""
    try:
        yield
    except BadInput:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        span = f"records {segment.records[0].seq} to {segment.seal.seq}"
        raise BadLog(f"{span} are signed, but aren't what a table writes ({error!r:.80})") from None


def parse_key(typed: str) -> str:
    key = typed.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", key):
        raise BadInput("a table's public key is 64 hex digits: `tablectl audit verify` prints it")
    return key


def read_segments(
    source: Source, start: Position = START, *, key: str | None = None, parts: bool = True
) -> Iterator[Segment[Position]]:
    """With `parts`, an export may skip from one seal to another, as a filtered one does."""
    empty = True
    whole = source.whole and start == START
    checker = Checker(source.where, key, from_first=whole, parts=parts and not source.whole)
    for segment in checker.segments(source.lines(start)):
        empty = False
        yield segment
    if empty:
        raise BadLog(f"{source.name}: holds no records")


class Checker(Generic[At]):
    def __init__(
        self,
        where: Callable[[At], str],
        key: str | None = None,
        *,
        from_first: bool = False,
        parts: bool = False,
    ) -> None:
        self._where, self._from_first, self._parts = where, from_first, parts
        self._key, self._table = key, ""

    def segments(self, lines: Iterable[tuple[At, bytes]]) -> Iterator[Segment[At]]:
        """A segment is given out only once its seal has been checked."""
        last: tuple[At, Record] | None = None
        opening: Record | None = None
        records: list[Record] = []
        size = 0
        for at, line in lines:
            try:
                record = parse_record(line)
            except ValueError as why:
                after = f"the line after record {last[1].seq}" if last else "the first line"
                raise BadLog(f"{self._where(at)}: {after} {why}") from None
            if not self._follows(last, at, record):
                opening, start = None, at
            records.append(record)
            last, size = (at, record), size + len(line)
            if size > MAX_UNSEALED_BYTES:
                raise self._bad(at, record, f"comes {size:,} bytes after any seal")
            if record.type == SEAL:
                self._check_seal(at, record)
                yield Segment(opening, records, start, at)
                opening, start, records, size = record, at, [], 0
        if last and records:
            raise self._bad(*last, "is the last, and is not a seal: the log has been cut")

    def _follows(self, last: tuple[At, Record] | None, at: At, record: Record) -> bool:
        """Whether it goes on from the last record. False begins a part of the log."""
        if last is None:
            if record.seq == 1 and record.prev != NO_HASH:
                raise self._bad(at, record, "has been changed: the first `prev` is all zeros")
            if record.seq > 1 and (self._from_first or not (self._parts or record.type == SEAL)):
                raise self._bad(at, record, "comes first: the records before it are missing")
            return False
        before = last[1]
        if record.seq == before.seq + 1:
            if record.prev != before.hash:
                raise self._bad(*last, f"has been changed, or record {record.seq}'s link to it has")
            return True
        between_seals = before.type == record.type == SEAL and record.seq > before.seq
        if between_seals and self._parts:
            return False
        hint = " (if this is a filtered export, add --parts)" if between_seals else ""
        problem = (
            f"stands where record {before.seq + 1} should: records are missing or out of order"
        )
        raise self._bad(at, record, problem + hint)

    def _check_seal(self, at: At, seal: Record) -> None:
        try:
            table, key, signature = (seal.data[name] for name in ("table", "key", "signature"))
            # Nothing hashes the last seal, so it may hold nothing that its signature doesn't cover.
            data = {
                "table": str(table),
                "key": parse_key(key),
                "signature": bytes.fromhex(signature).hex(),
            }
            if new_record(seal.seq, seal.prev, seal.time, SEAL, data).line != seal.line:
                raise ValueError
            text = signed_text(table, seal.seq, seal.time, seal.prev)
            Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(
                bytes.fromhex(signature), text
            )
        except InvalidSignature:
            raise self._bad(
                at, seal, "has a wrong signature: it, or what it seals, was changed"
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._bad(at, seal, "is not a well-formed seal") from None
        if key != (self._key or key):
            expected = "the key of the seals before it" if self._table else "the pinned key"
            raise self._bad(at, seal, f"is signed by {key}, which is not {expected}")
        self._key, self._table = key, self._table or table
        if table != self._table:
            raise self._bad(at, seal, f"is from another table than {self._table}")

    def _bad(self, at: At, record: Record, problem: str) -> BadLog:
        return BadLog(f"{self._where(at)}: record {record.seq} {problem}")
