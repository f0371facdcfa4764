from contextlib import closing
from pathlib import Path

import click

from controller.audit.writing.holes import read_holes
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.audit.writing.recovery import SoundJournal, set_aside
from controller.cli.options import config_option, operator
from controller.daemon.config import load_config
from controller.errors import BadInput


@click.command("set-aside")
@config_option
@click.option("--reason", required=True, help="Why, for the audit log.")
def command(config_file: Path, reason: str) -> None:
    """Keep a damaged journal as evidence and go on from the last seal, or accept a lost file.

    A round that was open in a damaged journal is lost to the controller: a supervisor settles it
    from the felt.

    \b
    Example:
      sudo -u tablectl tablectl set-aside --reason "SD card fault"
    """
    config = load_config(config_file)
    state, by, reason = config.state, operator(), reason[:200]
    with state.locked():
        try:
            aside = set_aside(state)
        except SoundJournal:
            if not read_holes(state):
                raise
            aside = None
        with closing(Journal(state)) as journal:
            recorder = Recorder(journal, config.setup)
            if aside:
                evidence, mark = aside
                click.echo(f"The damaged journal is kept in {evidence}.")
                if lost := recorder.go_on_after_loss(mark, evidence.name, by, reason):
                    click.echo(
                        f"Round {lost} was never sealed: a supervisor settles it from the felt."
                    )
            elif not recorder.table.between_rounds:
                raise BadInput("a round is open: start the table, and finish it first")
            for file in recorder.accept_holes(by, reason):
                click.echo(f"The loss in {state.sealed / file} is recorded, and its alert ends.")
    click.echo("The table can be started again.")
