"""Compressing old sealed files, in place or onto another disk."""

import fcntl
import gzip
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from controller.audit.proving.chain import Checker
from controller.audit.proving.source import BadLog
from controller.audit.records import Record
from controller.audit.sealed import sealed_files
from controller.errors import BadInput
from controller.files.durable import sync_folder, write_durably

KEPT = 2  # the newest files stay as they are: the daemon may be moving from one to the other


def archive(sealed: Path, older_than: timedelta, to: Path | None) -> Iterator[tuple[int, int]]:
    """Gives each file's size before and after. A moved file leaves a link behind."""
    with _alone_in(sealed):
        for path in sealed_files(sealed)[:-KEPT]:
            plain, packed = sealed / path.name.removesuffix(".gz"), sealed / f"{path.name[:18]}.gz"
            if not plain.exists() and (to is None or packed.is_symlink()):
                continue
            original = plain if plain.exists() else packed
            content, size = _content(original), original.stat().st_size
            seal = _last_seal(original, content)
            if datetime.fromisoformat(seal.time) > datetime.now(UTC) - older_than and older_than:
                continue
            target = _target(to, seal, packed)
            write_durably(target, gzip.compress(content, 6, mtime=0), 0o640)
            try:
                if _content(target) != content:
                    raise BadLog(f"{target}: doesn't read back as written; {original} is kept")
            except BadLog:
                target.unlink()  # or readers would take it for the original
                raise
            if target != packed:
                link = sealed / ".link"
                link.unlink(missing_ok=True)
                link.symlink_to(target)
                link.replace(packed)
                sync_folder(sealed)
            plain.unlink(missing_ok=True)
            yield size, target.stat().st_size


def _target(to: Path | None, seal: Record, packed: Path) -> Path:
    if to is None:
        return packed
    # Every log's files have the same names, so each gets a folder of its own.
    folder = to.resolve() / f"{seal.data['table']}-{seal.data['key'][:8]}"
    if not folder.exists():
        folder.mkdir()
        os.chown(folder, -1, packed.parent.stat().st_gid)  # surveillance must still read them
        folder.chmod(0o2750)
    sync_folder(folder.parent)
    return folder / packed.name


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        if hasattr(os, "posix_fadvise"):  # from the disk, and not from memory
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        stored = file.read()
    try:
        return gzip.decompress(stored) if path.suffix == ".gz" else stored
    except Exception:  # noqa: BLE001 - gzip has three kinds of error for the one thing
        raise BadLog(f"{path}: the archive is damaged") from None


def _last_seal(path: Path, content: bytes) -> Record:
    checker = Checker[int](lambda line: f"{path}, line {line}", parts=True)
    seals = [segment.seal for segment in checker.segments(enumerate(content.splitlines(), 1))]
    if not seals:
        raise BadLog(f"{path}: holds no records")
    return seals[-1]


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        if os.fstat(descriptor).st_uid != os.geteuid():
            raise BadInput(f"{folder}: archive as its owner, {folder.owner()}")
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
