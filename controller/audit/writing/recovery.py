"""Checking a journal at start-up, and setting a damaged one aside. Neither reads the history."""

import os
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from controller.audit import sealed
from controller.audit.records import SEAL, Record, next_link, parse_record, timestamp
from controller.audit.state_dir import StateDir
from controller.audit.writing import journal_db
from controller.audit.writing.holes import Ending
from controller.errors import BadInput
from controller.files.durable import sync_folder, write_durably
from controller.stored.upgrades import FromNewerRelease

KEY = "signing.key"
_DISK_TROUBLE = sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN


class DamagedJournal(BadInput):
    def __init__(self, state: StateDir, why: object) -> None:
        super().__init__(
            f"{state.private / journal_db.DATABASE} is damaged: {why}. Nothing was changed. "
            "To keep it as evidence and go on from the last seal, run: "
            "tablectl set-aside --config FILE --reason WHY"
        )


class SoundJournal(BadInput):
    """There is nothing to set aside."""


class DamagedHistory(BadInput):
    def __init__(self, path: Path, why: object) -> None:
        super().__init__(
            f"{path}: {why}. Nothing was changed. To go on under a new key, run tablectl backup, "
            "move the state directory away as evidence, and run tablectl restore"
        )


@dataclass(frozen=True)
class Recovered:
    records: list[Record]
    end: sealed.End | None
    published: int
    key: Ed25519PrivateKey | None  # a new directory has none yet


def recover(state: StateDir) -> Recovered:
    """All that a start checks. It changes nothing, so it may run beside the table."""
    # These are read first because they may lag behind the journal, but never lead it.
    seal, mark = sealed.last_seal(state.sealed), journal_db.read_mark(state.private)
    try:
        records, end = journal_db.inspect(state.private)
    except FromNewerRelease:
        raise  # it is sound, and mustn't be set aside
    except (sqlite3.DatabaseError, ValueError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_TROUBLE:
            raise OSError(str(error)) from None  # it may pass, and says nothing of the journal
        raise DamagedJournal(state, error) from None
    for earlier, record in pairwise(records):
        if (record.seq, record.prev) != next_link(earlier):
            raise DamagedJournal(state, f"record {record.seq} doesn't follow the one before it")

    hashes = {record.seq: record.hash for record in records}
    reached = max(hashes, default=0)
    if (known := max(mark.seq, seal[0].seq if seal else 0)) > reached:
        raise DamagedJournal(state, f"it ends at record {reached}, but had reached {known}")
    if hashes.get(mark.seq, mark.hash) != mark.hash:
        raise DamagedJournal(state, f"record {mark.seq} has changed since it was written")

    published = _check_sealed(state, records, end)
    return Recovered(records, end, published, _signing_key(state, records))


def set_aside(state: StateDir) -> tuple[Path, journal_db.Mark]:
    """Move a damaged journal into a folder of its own, and begin another at the last seal."""
    with suppress(DamagedJournal):
        recover(state)
        raise SoundJournal(f"{state.root}: the journal is sound, so nothing was set aside")
    mark = journal_db.read_mark(state.private)
    evidence = state.private / f"damaged-{timestamp(time.time()).replace(':', '')}"
    evidence.mkdir(0o700)
    for name in journal_db.FILES:
        if (state.private / name).exists():
            (state.private / name).rename(evidence / name)
    seal = sealed.last_seal(state.sealed)
    _move_torn_tail(state, seal[1] if seal else sealed.End("", 0), evidence)
    sync_folder(evidence)
    if seal:
        tail = [parse_record(line) for line, _ in islice(sealed.lines_backwards(state.sealed), 2)]
        fresh = journal_db.Store(state.private)
        fresh.commit(tail[::-1], mark.round)
        fresh.prune(0, seal[1])
        fresh.close()
    return evidence, mark


def _check_sealed(state: StateDir, records: list[Record], end: sealed.End | None) -> int:
    """The last published seal's number. If `sealed/` has lost it, the journal will find a hole."""
    published = records[1].seq if end else 0
    if end and not Ending.of(end, records[1]).is_in_place(state):
        return published

    # A crash while publishing leaves some of the bytes that are about to be written again.
    last = max((record.seq for record in records if record.type == SEAL), default=0)
    unpublished = sum(len(r.line) + 1 for r in records if published < r.seq <= last)
    if sum(size for _, size in _beyond(state, end or sealed.End("", 0))) > unpublished:
        raise DamagedJournal(state, "sealed/ goes on past its last seal")
    return published


def _beyond(state: StateDir, end: sealed.End) -> list[tuple[Path, int]]:
    """Each file that has bytes after `end`, with how many."""
    archived = f"{end.file}.gz"  # which was whole, and ended on its seal
    files = [p for p in sealed.sealed_files(state.sealed) if end.file <= p.name != archived]
    return [(p, p.stat().st_size - (end.size if p.name == end.file else 0)) for p in files]


def _move_torn_tail(state: StateDir, end: sealed.End, evidence: Path) -> None:
    for path, torn in _beyond(state, end):
        if path.name != end.file:
            path.rename(evidence / path.name)
        elif torn:
            write_durably(evidence / path.name, path.read_bytes()[end.size :])
            os.truncate(path, end.size)


def new_key(state: StateDir) -> Ed25519PrivateKey:
    key = Ed25519PrivateKey.generate()
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    write_durably(state.private / KEY, pem)
    return key


def _signing_key(state: StateDir, records: list[Record]) -> Ed25519PrivateKey | None:
    path = state.private / KEY
    if not records and not path.exists():
        return None
    try:
        key = serialization.load_pem_private_key(path.read_bytes(), None)
    except (OSError, ValueError):
        raise DamagedHistory(path, "the signing key is missing or damaged") from None
    signers = {record.data["key"] for record in records if record.type == SEAL}
    if not isinstance(key, Ed25519PrivateKey) or signers - {
        key.public_key().public_bytes_raw().hex()
    }:
        raise DamagedHistory(path, "this is not the key that signed the table's log")
    return key
