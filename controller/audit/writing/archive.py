"""Compressing old sealed files, in place or onto another disk."""

import gzip
import os
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from controller.audit.proving.one_file import closing_seal, from_disk, unpacked
from controller.audit.proving.source import BadLog
from controller.audit.records import Record
from controller.audit.sealed import make_shared, sealed_files
from controller.errors import BadInput
from controller.files.durable import sync_folder, write_durably
from controller.files.locks import alone_in

KEPT = 2  # the newest files stay as they are: the daemon may be moving from one to the other


def archive(sealed: Path, older_than: timedelta, to: Path | None) -> Iterator[tuple[int, int]]:
    """Gives each file's size before and after. A moved file leaves a link behind.

    A damaged file is left as it is, and raises BadLog once all the others are done.
    """
    if sealed.stat().st_uid != os.geteuid():
        raise BadInput(f"{sealed}: archive as its owner, {sealed.owner()}")
    problems = []
    with alone_in(sealed):
        for path, following in pairwise(sealed_files(sealed)[: 1 - KEPT]):
            try:
                if sizes := _archive(path, following, older_than, to):
                    yield sizes
            except BadLog as problem:
                problems.append(str(problem))
    if problems:
        raise BadLog("\n".join([*problems, "Every other file was archived."]))


def _archive(
    path: Path, following: Path, older_than: timedelta, to: Path | None
) -> tuple[int, int] | None:
    plain = path.with_name(path.name.removesuffix(".gz"))
    packed = plain.with_name(f"{plain.name}.gz")
    if not plain.exists() and (to is None or packed.is_symlink()):
        return None
    original = plain if plain.exists() else packed
    stored = from_disk(original)
    content = unpacked(original, stored)
    seal = closing_seal(original, content, following)
    if datetime.fromisoformat(seal.time) > datetime.now(UTC) - older_than and older_than:
        return None
    target, smaller = _target(to, seal, packed), gzip.compress(content, 6, mtime=0)
    write_durably(target, smaller, 0o640, path.parent.stat().st_gid)
    try:
        if unpacked(target, from_disk(target)) != content:
            raise BadLog(f"{target}: doesn't read back as written; {original} is kept")
    except BadLog:
        target.unlink()  # or readers would take it for the original
        raise
    if target != packed:
        link = path.with_name(".link")
        link.unlink(missing_ok=True)
        link.symlink_to(target)
        link.replace(packed)
        sync_folder(path.parent)
    plain.unlink(missing_ok=True)
    return len(stored), len(smaller)


def _target(to: Path | None, seal: Record, packed: Path) -> Path:
    if to is None:
        return packed
    # Every log's files have the same names, so each gets a folder of its own.
    folder = to.resolve() / f"{seal.data['table']}-{seal.data['key'][:8]}"
    make_shared(folder, packed.parent)
    return folder / packed.name
