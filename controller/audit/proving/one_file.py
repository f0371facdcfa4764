"""Checking one sealed file alone, before it is archived or backed up."""

import gzip
import os
from pathlib import Path

from controller.audit.proving.chain import Checker
from controller.audit.proving.source import BadLog, cannot_read
from controller.audit.records import Record, parse_record
from controller.audit.sealed import BAD_ARCHIVE, first_seq


def from_disk(path: Path) -> bytes:
    """As it is stored, and not as memory remembers it."""
    try:
        with path.open("rb") as file:
            if hasattr(os, "posix_fadvise"):
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return file.read()
    except OSError as error:
        raise BadLog(cannot_read(path, error)) from None


def unpacked(path: Path, stored: bytes) -> bytes:
    try:
        return gzip.decompress(stored) if path.suffix == ".gz" else stored
    except BAD_ARCHIVE:
        raise BadLog(f"{path}: the archive is damaged") from None


def closing_seal(path: Path, content: bytes, following: Path | None) -> Record:
    """Raises BadLog unless the file verifies, and reaches to the one that follows it."""
    lines = content.splitlines()
    if path.suffix == ".gz":  # it was verified as it was packed, and its checksum holds
        lines = lines[-1:]
    checker = Checker[int](lambda line: f"{path}, line {line}", parts=True)
    seals = [segment.seal for segment in checker.segments(enumerate(lines, 1))]
    if not seals:
        raise BadLog(f"{path}: holds no records")
    if path.suffix != ".gz" and parse_record(lines[0]).seq != first_seq(path):
        raise BadLog(f"{path}: its first records are missing")
    if following and first_seq(following) != seals[-1].seq + 1:
        raise BadLog(f"{path}: ends at record {seals[-1].seq}, and {following.name} doesn't follow")
    return seals[-1]
