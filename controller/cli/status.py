import http.client
import sys
import time
from pathlib import Path

import click

from controller.cli.options import (
    PORT,
    config_option,
    json_option,
    print_json,
)
from controller.daemon.config import load_config
from controller.display.control import call
from controller.display.health import status
from controller.errors import CheckFailed
from controller.view.shapes import Message, shows_table


@click.command("status")
@config_option
@click.option("--port", type=PORT, help="The display's port, in place of a config.")
@click.option(
    "--wait-idle", is_flag=True, help="First wait until no round is open and no Ante is down."
)
@json_option
def command(config_file: Path, port: int | None, wait_idle: bool, as_json: bool) -> None:
    """Say how the running table is. The exit status is 1 if it needs a technician.

    \b
    Example:
      tablectl status --wait-idle && sudo systemctl restart tablectl
    """
    port = port or load_config(config_file).keys.display.port
    view = _view(port)
    while wait_idle and (view["step"] != "betting" or view["next_card"] or view["settling"]):
        time.sleep(0.2)
        view = _view(port)
    now = status(view)
    if as_json:
        print_json(now)
    else:
        dealer = view["dealt_by"]["name"] if view["dealt_by"] else "no dealer"
        state = f"round {view['round']}, {view['step']}" + ", HELD" * view["held"]
        click.echo(f"{view['table']}{' (test)' * view['test']}: {view['title']}, {state}, {dealer}")
        click.echo("\n".join(now["troubles"]) or "Healthy.")
    sys.exit(0 if now["healthy"] else 1)


def _view(port: int) -> Message:
    try:
        _, view = call(port, "/api/view")
        if shows_table(view):
            return view
    except (OSError, ValueError, http.client.HTTPException):
        pass
    raise CheckFailed(f"no table answers on port {port}: see systemctl status tablectl")
