"""Starting a spare Pi's state from a backup.

The old key stayed with the dead table, so the old log can never grow: it is kept beside a new one,
whose first record says where it left off.
"""

import shutil
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from controller import __version__
from controller.audit import sealed
from controller.audit.proving.salvage import last_good_segment
from controller.audit.proving.source import BadLog, Progress, StateSource
from controller.audit.state_dir import StateDir, log_name
from controller.audit.writing import journal_db
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import begin_log
from controller.audit.writing.recovery import KEY
from controller.backup.contents import Manifest, opened
from controller.errors import BadInput
from controller.files.durable import replacing, sync_folder, write_durably
from controller.staff.roster import TABLE_STAFF
from controller.stored import codec
from controller.table.chips.felt import Felt
from controller.table.state import Table


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    table: Table
    key: str
    config: dict[Path, str]  # each file, and where the dead table had it


def restore(
    file: Path,
    state: StateDir,
    by: str,
    after_round: int | None,
    config: Path | None,
    progress: Progress,
) -> Restored:
    """The config is written at `config`, or else into the state directory."""
    with opened(file) as (backup, manifest), state.locked(restoring=True):
        if after_round is not None and after_round < manifest.round:
            raise BadInput(
                f"--after-round {after_round}: the backup already has round {manifest.round}, "
                "and a round's number is never used twice"
            )
        places = _config_places(backup, manifest, config or state.root / "config" / "table.yaml")
        _begin(state, sum(backup.getinfo(name).file_size for name in manifest.files))
        _unpack_logs(backup, manifest, state, progress)
        table = _carried_over(_last_table(file, manifest, state))
        table.rounds = after_round or table.rounds
        if manifest.staff:
            _unpack(backup, TABLE_STAFF, state.private / TABLE_STAFF, 0o600)
        for name, place in places.items():
            place.parent.mkdir(parents=True, exist_ok=True)
            _unpack(backup, name, place, 0o644)
        with closing(Journal(state)) as journal:
            follows = manifest.model_dump(include={"key", "seq", "hash", "round"})
            begin_log(journal, table, follows=follows, after_round=table.rounds, by=by)
            journal.commit(table.rounds)
            journal.publish()
        state.restoring.unlink()
        sync_folder(state.private)
    were = {place: manifest.config[name] for name, place in places.items()}
    return Restored(manifest, table, journal.public_key, were)


def _config_places(backup: ZipFile, manifest: Manifest, config: Path) -> dict[str, Path]:
    places = {
        name: config.parent / PurePosixPath(name).relative_to("config") if i else config
        for i, name in enumerate(manifest.config)
    }
    for name, place in places.items():
        if place.exists() and place.read_bytes() != backup.read(name):
            raise BadInput(f"{place}: is there already, and isn't the backup's: move it away")
    return places


def _begin(state: StateDir, needed: int) -> None:
    """Until the mark is removed, no table starts here, and another restore begins afresh."""
    own = [state.private / name for name in (*journal_db.FILES, KEY)]
    if state.restoring.exists():
        for path in (*own, state.private / TABLE_STAFF, *sealed.sealed_files(state.sealed)):
            path.unlink(missing_ok=True)
        for earlier in state.earlier():
            shutil.rmtree(earlier.root)
    elif any(path.exists() for path in own) or sealed.sealed_files(state.sealed) or state.earlier():
        raise BadInput(
            f"{state.root}: is in use: it holds a table's log already. Restore into an empty "
            "directory, or move this one away first. Each restore makes another key"
        )
    if needed > (free := shutil.disk_usage(state.root).free):
        raise BadInput(f"{state.root}: has {free >> 20:,} MiB free, and needs {needed >> 20:,}")
    write_durably(state.restoring, b"")


def _unpack_logs(backup: ZipFile, manifest: Manifest, state: StateDir, progress: Progress) -> None:
    for done, name in enumerate(manifest.files, 1):
        _, log, file = name.split("/")
        folder = state.earlier_log(log).sealed
        if not folder.exists():
            for each in folder.parent.parent, folder.parent, folder:
                sealed.make_shared(each, state.sealed)
        _unpack(backup, name, folder / file, 0o640, folder.stat().st_gid)
        progress(done / len(manifest.files))


def _unpack(backup: ZipFile, name: str, path: Path, mode: int, group: int = -1) -> None:
    with backup.open(name) as packed, replacing(path, mode, group) as file:
        shutil.copyfileobj(packed, file)


def _last_table(file: Path, manifest: Manifest, state: StateDir) -> Table:
    """Limits and meters are taken only from a checkpoint that the old key signed."""
    head = last_good_segment(StateSource(state.earlier_log(log_name(manifest.key))))
    table = codec.restore(head.records[-2].data)
    found = head.seal.data["key"], head.seal.seq, head.seal.hash, table.rounds
    if found != (manifest.key, manifest.seq, manifest.hash, manifest.round):
        raise BadLog(f"{file}: has been changed: its log no longer ends at seal {manifest.seq}")
    return table


def _carried_over(old: Table) -> Table:
    """What lasts between rounds. Whoever and whatever was at the table then has long gone."""
    return Table(
        old.setup,
        __version__,
        now=old.now,
        rounds=old.rounds,
        incidents=old.incidents,
        felt=Felt(by_hand=old.felt.by_hand, closed_seats=old.felt.closed_seats),
        deck=replace(old.deck, count=None),
        limits=old.limits,
        meters=old.meters,
        day=old.day,
        players=replace(old.players, cards={}),
    )
