import asyncio
import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from controller import logs
from controller.audit.proving.source import Source
from controller.cli.access import access_log_option, users_option
from controller.cli.options import PATH, PORT, NumberRange
from controller.cli.sources import Command, fresh_index, locale_option, with_source, zone_option
from controller.surveillance.door import IDLE_SECONDS, Door

if TYPE_CHECKING:  # the floor's other commands import this module, and need no web server
    from controller.surveillance.room import Room

PATIENCE_SECONDS = 3.0  # a log that takes longer is read on once the console is open


def with_door(command: Command) -> Command:
    """Adds the options that say where a console listens, and passes them as one `door`."""

    @click.option(
        "--listen", default="127.0.0.1", show_default=True, help="Off loopback needs TLS."
    )
    @click.option("--port", type=PORT, default=8701, show_default=True)
    @users_option
    @access_log_option
    @click.option(
        "--idle-minutes",
        type=NumberRange(0.01, 24 * 60),
        default=IDLE_SECONDS // 60,
        show_default=True,
        help="Sign out whoever does nothing for so long, except on a wall monitor.",
    )
    @click.option("--cert", type=PATH, help="A TLS certificate, as PEM.")
    @click.option("--cert-key", type=PATH, help="Its private key, if that is in another file.")
    @functools.wraps(command)
    def run(
        listen: str,
        port: int,
        users: Path,
        access_log: Path | None,
        idle_minutes: float,
        cert: Path | None,
        cert_key: Path | None,
        **others: Any,
    ) -> None:
        door = Door(listen, port, users, cert, cert_key, access_log, 60 * idle_minutes)
        door.tls(), door.roster()  # mistakes here are better found before any indexing
        if (path := door.access().path).parent != users.parent and not access_log:
            note = f"Note: {users.parent} is read-only, so the console's log of its users is {path}"
            click.echo(f"{note}. --access-log FILE puts it elsewhere.", err=True)
        command(door=door, **others)

    return run


def serve(room: "Room", door: Door) -> None:
    from controller.surveillance.console import serve_console

    logs.configure("info")
    asyncio.run(
        serve_console(room, door, lambda address: click.echo(f"The console is at {address}"))
    )


@click.command("console")
@with_source
@with_door
@zone_option
@locale_option
@click.option(
    "--live-port", type=PORT, default=8700, show_default=True, help="The table's display."
)
def command(
    source: Source, door: Door, zone: str | None, locale: str | None, live_port: int
) -> None:
    """Surveillance's web console, over a running table or an exported FILE.

    \b
    Example:
      tablectl staff add eye1 "Night Shift" --role surveillance --users users.json
      tablectl console export.jsonl --users users.json
    """
    from controller.surveillance.room import TableRoom

    index = fresh_index(source, seconds=PATIENCE_SECONDS)
    index.override_day(zone=zone)
    index.locale = locale
    serve(TableRoom(index, live_port if source.whole else None), door)
