"""Taking a backup beside a table that is dealing.

Of `private/`, it reads the staff list alone. All else that lasts between rounds is in the last
sealed checkpoint, so a backup can hold neither the signing key nor a card that is in play.
"""

import math
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from controller.audit import sealed
from controller.audit.proving.one_file import closing_seal, from_disk, unpacked
from controller.audit.proving.salvage import last_good_segment
from controller.audit.proving.source import BadLog, Progress, StateSource
from controller.audit.records import timestamp
from controller.audit.state_dir import StateDir, log_name
from controller.backup.contents import DAMAGE, MANIFEST, Manifest, opened
from controller.errors import BadInput, CheckFailed
from controller.files.durable import replacing
from controller.files.locks import alone_in
from controller.staff.list_file import parse_list
from controller.staff.roster import TABLE_STAFF
from controller.stored.codec import restore


@dataclass
class Taken:
    path: Path
    manifest: Manifest
    problems: list[str] = field(default_factory=list)  # damaged files, each kept as it was found
    set_aside: Path | None = None  # the backup that was there, if it holds what this one lacks


def take_backup(state: StateDir, to: Path, config: Sequence[Path], progress: Progress) -> Taken:
    """`config` is the table's config, and then the files that it names."""
    source = StateSource(state)
    with alone_in(state.sealed):  # no file is archived meanwhile
        newest, head = sealed.last_seal(state.sealed), last_good_segment(source)
        # A damaged round at the very end is kept too, and named.
        end = newest[1] if newest and newest[0].seq > head.seal.seq else head.end
        table, key = head.seal.data["table"], head.seal.data["key"]
        manifest = Manifest(
            table=table,
            key=key,
            seq=head.seal.seq,
            hash=head.seal.hash,
            round=restore(head.records[-2].data).rounds,
            taken=timestamp(time.time()),
            files={},
            staff=False,
            config={},
        )
        taken = Taken(to / f"{table}.backup" if to.is_dir() else to, manifest)
        if not taken.path.parent.is_dir():
            raise BadInput(f"{taken.path.parent}: there is no such folder: is its disk mounted?")
        with replacing(taken.path) as draft:
            with ZipFile(draft, "w") as backup:
                for earlier in state.earlier():
                    _add_log(backup, taken, earlier.root.name, earlier, None, lambda _: None)
                _add_log(backup, taken, log_name(key), state, end, progress)
                _add_staff(backup, taken, state)
                _add_config(backup, manifest, config)
                _add(backup, MANIFEST, manifest.model_dump_json(indent=1).encode())
            if not _reads_back(draft):
                raise CheckFailed(f"{taken.path}: doesn't read back as written")
            taken.set_aside = _keep_if_needed(taken.path, manifest, backup)
    return taken


def _add_log(
    backup: ZipFile,
    taken: Taken,
    log: str,
    state: StateDir,
    end: sealed.End | None,
    progress: Progress,
) -> None:
    """Up to `end`: what the table has added since belongs to the next backup."""
    last = sealed.first_seq(end.file) if end else math.inf
    paths = [path for path in sealed.sealed_files(state.sealed) if sealed.first_seq(path) <= last]
    for done, (path, following) in enumerate(zip_longest(paths, paths[1:]), 1):
        name = f"logs/{log}/{path.name}"
        try:
            stored = from_disk(path)
            if end and path.name == end.file:
                stored = stored[: end.size]
            _add(backup, name, stored)
            taken.manifest.files[name] = None
            taken.manifest.files[name] = closing_seal(path, unpacked(path, stored), following).seq
        except BadLog as problem:
            if sealed.first_seq(path) == last and name not in taken.manifest.files:
                raise  # there would be no checkpoint to restore
            taken.problems.append(str(problem))
        progress(done / len(paths))


def _add_staff(backup: ZipFile, taken: Taken, state: StateDir) -> None:
    """A damaged list is kept as it was found, but isn't restored."""
    try:
        staff = (path := state.private / TABLE_STAFF).read_bytes()
    except FileNotFoundError:
        return
    except PermissionError:
        raise BadInput(f"{state.private}: can't be read: back up as the table's user") from None
    _add(backup, TABLE_STAFF, staff)
    try:
        parse_list(staff.decode("utf-8-sig", "replace"), path)
        taken.manifest.staff = True
    except BadInput as problem:
        taken.problems.append(str(problem))


def _add_config(backup: ZipFile, manifest: Manifest, paths: Sequence[Path]) -> None:
    """A file keeps its place beside the config, if it has one."""
    paths = [Path(os.path.normpath(path.absolute())) for path in paths]
    for path in dict.fromkeys(paths):
        beside = path.is_relative_to(paths[0].parent)
        inner = path.relative_to(paths[0].parent) if beside else f"elsewhere{path}"
        _add(backup, f"config/{inner}", path.read_bytes())
        manifest.config[f"config/{inner}"] = str(path)


def _add(backup: ZipFile, name: str, content: bytes) -> None:
    # A Pi that has lost the time thinks it is 1970, which is before any date that zip can hold.
    entry = ZipInfo(name, max(time.gmtime()[:6], (1980, 1, 1, 0, 0, 0)))
    backup.writestr(entry, content, ZIP_STORED if name.endswith(".gz") else ZIP_DEFLATED)


def _reads_back(draft: BinaryIO) -> bool:
    with suppress(*DAMAGE), ZipFile(draft) as written:
        return written.testzip() is None
    return False


def _keep_if_needed(path: Path, new: Manifest, made: ZipFile) -> Path | None:
    """A spare with a fresh log, or a table with a damaged one, mustn't wipe out the good copy."""
    if not path.exists() or not (status := path.stat()).st_size:
        return None
    with suppress(BadInput), opened(path) as (held, old):
        if new.has_all_of(old) and _has_same_archives(made, held):
            return None
    stamp = timestamp(status.st_mtime).replace(":", "")
    return path.rename(path.with_name(f"{path.stem}-{stamp}{path.suffix}"))


def _has_same_archives(new: ZipFile, old: ZipFile) -> bool:
    """An archive's records aren't verified again, but nothing may ever change one."""
    sums = {each.filename: each.CRC for each in new.infolist() if each.filename.endswith(".gz")}
    return all(sums.get(each.filename, each.CRC) == each.CRC for each in old.infolist())
