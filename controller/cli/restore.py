from collections.abc import Iterator
from pathlib import Path

import click

from controller.audit.state_dir import INSTALLED_STATE, StateDir, log_name
from controller.backup.restoring import Restored, restore
from controller.cli.options import PATH, WholeRange, operator
from controller.cli.progress import progress_bar
from controller.cli.sources import state_option
from controller.errors import BadInput, listed


@click.command("restore")
@click.argument("file", type=PATH)
@state_option
@click.option(
    "--after-round",
    metavar="N",
    type=WholeRange(0, 10**9),
    help="The dead table's last round, if it dealt on after the backup.",
)
@click.option("--config", type=PATH, help="Where to write the config. [default: in STATE/config]")
def command(file: Path, state: Path | None, after_round: int | None, config: Path | None) -> None:
    """Make a spare Pi the table that a backup came from. Run as the table's user.

    The old log is kept beside a new one, which has a new key.

    \b
    Example:
      sudo -u tablectl tablectl restore /mnt/backup/T7.backup --after-round 1207
    """
    if file.is_dir():
        found = listed(sorted(path.name for path in file.glob("*.backup")), "or") or "it has none"
        raise BadInput(f"{file}: is a folder. Name a backup in it: {found}")
    folder = StateDir(state or INSTALLED_STATE)
    with progress_bar("Restoring") as progress:
        done = restore(file, folder, operator(), after_round, config, progress)
    lines = _account(done, folder, placed=config is not None, numbered=after_round is not None)
    click.echo("\n".join(lines))


def _account(done: Restored, state: StateDir, *, placed: bool, numbered: bool) -> Iterator[str]:
    old, table = done.manifest, done.table
    yield f"Restored table {old.table}, as it was at {old.taken}, after round {old.round}."
    yield f"The next round is {table.rounds + 1}."
    if not numbered:
        yield "If the dead table dealt on after the backup, those numbers will be used again."
        yield "To avoid that, move this directory away now, and restore with --after-round."
    yield f"The old log is read with: --state {state.earlier_log(log_name(old.key)).root}"
    if None in old.files.values():
        yield "Some of it was damaged before the backup: `tablectl audit verify` says where."
    yield f"The new log's key is {done.key}"
    yield "\nStill to do:"
    for i, (place, was) in enumerate(done.config.items()):
        if Path(was).is_relative_to(Path(next(iter(done.config.values()))).parent):
            if not (i or placed):
                yield f"- Install the config: sudo cp -r {place.parent}/. /etc/tablectl/"
        else:
            yield f"- Copy {place} to {was}, where the config looks for it."
    if not done.config:
        yield "- Write a config: the backup has none."
    if not old.staff:
        yield "- Add the staff: the backup has none."
    yield "- Give surveillance the new key. If there is a floor, its admin runs:"
    enroll = f"tablectl floor enroll {old.table} --key {done.key} --restored"
    yield f"    {enroll} --save {old.table}.dsn"
    if table.meters:
        yield "- Have a supervisor check each meter, which is as it was at the backup."
    if table.day.is_open:
        yield "- The table's day is open: key any fill, credit or buy-in made since the backup."
        yield "  On a floor, key only those that the day's sheet on its console lacks."
