"""`audit verify`: the chain, the seals, an outside witness, and what a reviewer should notice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from controller.audit.proving.chain import Segment, understanding
from controller.audit.proving.source import BadLog
from controller.audit.records import Record
from controller.errors import BadInput

HEAD_DIGITS = 20
MAX_FLAGS = 100
_FLAGGED = {"created", "started", "clock_jump", "journal_set_aside", "sealed_damaged"}


class Head(NamedTuple):
    """A record that an outside witness has seen."""

    seq: int
    hash: str

    @classmethod
    def of(cls, record: Record) -> "Head":
        return cls(record.seq, record.hash[:HEAD_DIGITS])

    @classmethod
    def parse(cls, typed: str) -> "Head":
        match = re.fullmatch(rf"(\d{{1,18}}):([0-9a-f]{{{HEAD_DIGITS},64}})", typed.strip().lower())
        if not match:
            raise BadInput(
                f"a head is SEQ:HASH, with at least {HEAD_DIGITS} hex digits of the hash"
            )
        return cls(int(match[1]), match[2])

    def __str__(self) -> str:
        return f"{self.seq}:{self.hash}"


@dataclass
class Verified:
    table: str = ""
    key: str = ""
    parts: list[list[int]] = field(default_factory=list)  # the first and last record of each
    head: str = ""
    rounds: int = 0
    flags: list[str] = field(default_factory=list)  # the latest


def verify(segments: Iterable[Segment[Any]], name: str, witness: Head | None = None) -> Verified:
    result, digest, witnessed = Verified(), None, False
    for segment in segments:
        if segment.opening_seal is None:
            result.parts.append([segment.records[0].seq, 0])
        result.parts[-1][1] = segment.seal.seq
        for record in segment.records:
            if witness and record.seq == witness.seq:
                witnessed = True
                if not record.hash.startswith(witness.hash):
                    problem = "is not the one that the witness saw: the log has been rewritten"
                    raise BadLog(f"{name}: record {record.seq} {problem}")
            if record.type == "round_closed":
                result.rounds += 1
            elif record.type in _FLAGGED:
                with understanding(segment):
                    flag = _flag(record, digest)
                result.flags = [*result.flags, flag][-MAX_FLAGS:] if flag else result.flags
                digest = record.data.get("digest", digest)
        seal = segment.seal
    if not result.parts:
        raise BadLog(f"{name}: holds no records")
    result.table, result.key, result.head = seal.data["table"], seal.data["key"], str(Head.of(seal))
    if witness and not witnessed:
        why = (
            f"the log has been cut at record {seal.seq}"
            if witness.seq > seal.seq
            else "it is not in this part"
        )
        raise BadLog(f"{name}: record {witness.seq}, which the witness saw, is missing: {why}")
    return result


def _flag(record: Record, digest: str | None) -> str | None:
    match record.type, record.data:
        case "clock_jump", {"seconds": seconds}:
            what = f"the clock jumped by {seconds:+} seconds"
        case "journal_set_aside", {"lost_round": lost}:
            what = "a damaged journal was set aside" + (f", and round {lost} lost" if lost else "")
        case "created", {"follows": {"key": key, "seq": seq, "hash": hash}}:
            what = f"restored from a backup of the log of key {key}, at {seq}:{hash[:HEAD_DIGITS]}"
        case "sealed_damaged", {"file": file}:
            what = f"the table found {file} cut, changed or gone, and went on in a new file"
        case "started", data if data["digest_changed"] or digest not in (None, data["digest"]):
            what = f"the software changed, to {data['version']} with digest {data['digest'][:16]}"
        case _:
            return None
    return f"record {record.seq}, {record.time}: {what}"
