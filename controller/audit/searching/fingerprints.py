"""Noticing that a file has been changed since it was indexed, without reading every file again."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from controller.audit.sealed import file_status, open_sealed

_BLOCK = 1 << 20


class Fingerprint(NamedTuple):
    """A new file's has only its status at first, so that indexing needn't wait for the rest."""

    status: str  # any write changes this
    length: int = 0
    digest: str | None = None


def fresh_prints(
    files: Mapping[int, Path], known: Mapping[int, Fingerprint]
) -> Iterator[tuple[int, Fingerprint, bool]]:
    """For each file that was touched: its new print, and whether it still begins as it did."""
    for file, path in files.items():
        with suppress(OSError):  # an archive's disk may be away; reading the file says so
            status, old = file_status(path), known.get(file)
            if old is None:
                yield file, Fingerprint(status), False
            elif old.status != status:
                beginning, length, digest = _digests(path, old.length)
                yield file, Fingerprint(status, length, digest), old.digest == beginning


def filled_in(path: Path, status: str) -> Fingerprint | None:
    """None if the file has been touched since it had that status."""
    with suppress(OSError):
        _, length, digest = _digests(path, 0)
        if file_status(path) == status:
            return Fingerprint(status, length, digest)
    return None


def _digests(path: Path, first: int) -> tuple[str, int, str]:
    """Of the `first` bytes, and then the length and digest of them all."""
    digest, length, beginning = hashlib.sha256(), 0, ""
    with open_sealed(path) as content:
        try:
            while length < first and (block := content.read(min(_BLOCK, first - length))):
                digest.update(block)
                length += len(block)
            beginning = digest.hexdigest()
            while block := content.read(_BLOCK):
                digest.update(block)
                length += len(block)
        except (EOFError, zlib.error, OSError):
            return "", 0, "damaged"
    return beginning, length, digest.hexdigest()
