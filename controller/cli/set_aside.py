from contextlib import closing
from pathlib import Path

import click

from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.audit.writing.recovery import set_aside
from controller.cli.options import config_option, operator
from controller.daemon.config import load_config


@click.command("set-aside")
@config_option
@click.option("--reason", required=True, help="Why, for the audit log.")
def command(config_file: Path, reason: str) -> None:
    """Keep a damaged journal as evidence, and go on from the last seal.

    A round that was open is lost to the controller: a supervisor settles it from the felt.

    \b
    Example:
      sudo -u tablectl tablectl set-aside --reason "SD card fault"
    """
    config = load_config(config_file)
    with config.state.locked():
        evidence, mark = set_aside(config.state)
        with closing(Journal(config.state)) as journal:
            recorder = Recorder(journal, config.setup)
            lost = recorder.go_on_after_loss(mark, evidence.name, operator(), reason[:200])
            recorder.commit()
            journal.publish()
    click.echo(f"The damaged journal is kept in {evidence}.")
    if lost:
        click.echo(f"Round {lost} was never sealed: a supervisor settles it from the felt.")
    click.echo("The table can be started again.")
