"""Compressing finished sealed files, in place or onto another disk."""

import gzip
import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from controller.audit.proving.one_file import closing_seal, from_disk, unpacked
from controller.audit.proving.source import BadLog
from controller.audit.records import Record
from controller.audit.sealed import first_seq, make_shared, sealed_files
from controller.audit.state_dir import StateDir
from controller.audit.writing.holes import read_holes
from controller.errors import BadInput
from controller.files.durable import sync_folder, write_durably
from controller.files.locks import alone_in

KEPT = 2  # of the newest files, since the table may be moving from one to the other


def archive(sealed: Path, older_than: timedelta, to: Path | None) -> Iterator[tuple[int, int]]:
    """Gives each file's size before and after. A moved file leaves a link behind.

    A damaged file is left as it is, and raises BadLog once all the others are done.
    """
    if sealed.stat().st_uid != os.geteuid():
        raise BadInput(f"{sealed}: archive as its owner, {sealed.owner()}")
    return _archive_each(pairwise(sealed_files(sealed)[: 1 - KEPT]), older_than, to)


def pack_finished(state: StateDir, current: int) -> Iterator[tuple[int, int]]:
    """As `archive`, in place, for each file before the one that the journal has moved on to.

    A file with a hole stays plain: the table looks at it every second, until it is put back.
    """
    holes = {first_seq(hole.file) for hole in read_holes(state)}
    finished = [
        (path, following)
        for path, following in pairwise(sealed_files(state.sealed))
        if first_seq(path) < current and first_seq(path) not in holes
    ]
    return _archive_each(finished, timedelta(0), None)


def _archive_each(
    files: Iterable[tuple[Path, Path]], older_than: timedelta, to: Path | None
) -> Iterator[tuple[int, int]]:
    problems = []
    for path, following in files:
        try:
            with alone_in(path.parent):  # for one file, so that a backup needn't wait for all
                sizes = _archive(path, following, older_than, to)
        except BadLog as problem:
            problems.append(str(problem))
        else:
            yield from filter(None, [sizes])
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
    # In place it gets its group as any sealed file does: the table's sandbox forbids chown.
    write_durably(target, smaller, 0o640, path.parent.stat().st_gid if to else -1)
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
