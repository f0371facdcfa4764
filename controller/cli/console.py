import asyncio
import functools
from pathlib import Path
from typing import Any

import click

from controller import logs
from controller.audit.proving.source import Source
from controller.cli.options import PATH
from controller.cli.sources import Command, fresh_index, with_source, zone_option
from controller.surveillance.console import serve_console
from controller.surveillance.door import Door
from controller.surveillance.room import Room, TableRoom

PORT = click.IntRange(1, 65535)


def with_door(command: Command) -> Command:
    """Adds the options that say where a console listens, and passes them as one `door`."""

    @click.option(
        "--listen", default="127.0.0.1", show_default=True, help="Off loopback needs TLS."
    )
    @click.option("--port", type=PORT, default=8701, show_default=True)
    @click.option(
        "--users", type=PATH, default="/var/lib/tablectl-console/users.json", show_default=True
    )
    @click.option("--cert", type=PATH, help="A TLS certificate, as PEM.")
    @click.option("--cert-key", type=PATH, help="Its private key, if that is in another file.")
    @functools.wraps(command)
    def run(
        listen: str, port: int, users: Path, cert: Path | None, cert_key: Path | None, **others: Any
    ) -> None:
        door = Door(listen, port, users, cert, cert_key)
        door.tls(), door.roster()  # mistakes here are better found before a long indexing
        command(door=door, **others)

    return run


def serve(room: Room, door: Door) -> None:
    logs.configure("info")
    asyncio.run(
        serve_console(room, door, lambda address: click.echo(f"The console is at {address}"))
    )


@click.command("console")
@with_source
@with_door
@zone_option
@click.option(
    "--live-port", type=PORT, default=8700, show_default=True, help="The table's display."
)
def command(source: Source, door: Door, zone: str | None, live_port: int) -> None:
    """Surveillance's web console, over a running table or an exported FILE.

    \b
    Example:
      tablectl staff add eye1 "Night Shift" --role surveillance --users users.json
      tablectl console export.jsonl --users users.json
    """
    serve(TableRoom(fresh_index(source, zone), live_port if source.whole else None), door)
