from pathlib import Path

import click

from controller.cli.options import config_option
from controller.daemon.config import load_config
from controller.daemon.run import run


@click.command("run")
@config_option
def command(config_file: Path) -> None:
    """Run the table, until SIGTERM or Ctrl-C.

    A round that was open goes on where it was.

    \b
    Example:
      tablectl run --config /etc/tablectl/table.yaml
    """
    run(load_config(config_file))
