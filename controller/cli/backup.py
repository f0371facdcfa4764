from pathlib import Path

import click

from controller.audit.state_dir import INSTALLED_STATE, StateDir
from controller.backup.taking import take_backup
from controller.cli.options import PATH
from controller.cli.progress import progress_bar
from controller.cli.sources import state_option
from controller.daemon.config import load_config
from controller.errors import BadInput, CheckFailed, listed


@click.command("backup")
@state_option
@click.option("--to", type=PATH, required=True, help="A file, or a folder for TABLE.backup.")
@click.option("--config", type=PATH, help="Add this config, with its rules and taught codes.")
def command(state: Path | None, to: Path, config: Path | None) -> None:
    """Save all that a spare Pi needs, while the table deals. Run as the table's user.

    It holds the sealed log, the staff, and the limits, meters and open day. It never holds the
    signing key or an open round.

    \b
    Example:
      sudo -u tablectl tablectl backup --to /mnt/backup --config /etc/tablectl/table.yaml
    """
    folder, files, problems = StateDir(state or INSTALLED_STATE), [], []
    if config:
        try:
            loaded = load_config(config)
            folder, files = folder if state else loaded.state, loaded.files
        except BadInput as problem:
            if not config.is_file():
                raise
            # A half-edited config is no reason to leave the night's rounds unsaved.
            files, problems = [config], [f"{problem}. The files that it names were left out"]
    problems += [f"{path}: isn't there" for path in files if not path.exists()]
    with progress_bar("Backing up") as progress:
        taken = take_backup(folder, to, [path for path in files if path.exists()], progress)
    manifest = taken.manifest
    parts = [
        f"the log up to round {manifest.round} (record {manifest.seq})",
        *["the staff"] * manifest.staff,
        *["the config"] * bool(manifest.config),
    ]
    click.echo(f"Backed up table {manifest.table} to {taken.path}: {listed(parts)}.")
    if taken.set_aside:
        click.echo(f"The file that was there holds something else, and is now {taken.set_aside}.")
    if problems := problems + taken.problems:
        raise CheckFailed("\n".join(["the backup was made, but is INCOMPLETE:", *problems]))
