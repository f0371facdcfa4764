import asyncio
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from controller import logs
from controller.audit.proving.chain import parse_key
from controller.audit.proving.source import Source
from controller.cli import (
    access,
    catalogs,
    days,
    events,
    floor_logs,
    floor_meters,
    players,
    reports,
    rounds,
)
from controller.cli.console import serve, with_door
from controller.cli.database import with_database
from controller.cli.options import PATH, PORT
from controller.cli.sources import locale_option, showing_progress, with_source, zone_option
from controller.errors import CheckFailed, counted
from controller.files.durable import write_durably
from controller.surveillance.door import Door
from controller.table.setup import parse_table_name

if TYPE_CHECKING:
    from controller.floor.database import Database


@click.group("floor")
def command() -> None:
    """Many tables in PostgreSQL.

    \b
    Example:
      tablectl floor rounds --dsn postgresql://eye@db/casino --table T7 --at 21:40
    """


command.add_command(floor_meters.meter)
command.add_command(floor_meters.meters)
command.add_command(access.command)
for each in floor_logs.list_logs, floor_logs.last_round, floor_logs.verify:
    command.add_command(each)
for module in rounds, reports, days, players, events:
    module.add_to(catalogs.on_floor(command))


@command.command()
@with_database
def init(database: "Database") -> None:
    """Create the floor's schema, or bring it up to date.

    \b
    Example:
      tablectl floor init --dsn postgresql://admin@db/casino
    """
    from controller.floor.admin import migrate

    before, after = migrate(database)
    click.echo(f"The floor is {'already' if before == after else 'now'} at version {after}.")
    click.echo(f"Its server has connections for {counted(_check_room(database), 'table')}.")


def _check_room(database: "Database") -> int:
    from controller.floor.admin import room_for_tables

    enrolled, room = room_for_tables(database)
    if enrolled > room:
        click.echo(
            f"WARNING: {counted(enrolled, 'table')} enrolled, and max_connections has room for "
            f"{room:,}. Raise it, here and on any standby, and restart PostgreSQL: each table "
            "needs one connection.",
            err=True,
        )
    return room


@command.command()
@with_database
@click.argument("table")
@click.option("--key", required=True, help="The table's public key, as audit verify prints it.")
@click.option(
    "--replace", metavar="WHY", help="Retire the table's present key, keeping its history."
)
@click.option(
    "--restored",
    is_flag=True,
    help="The table was restored from a backup: retire its present key, and keep its DSN working.",
)
@click.option("--save", type=PATH, help="Write the table's own DSN here, in place of printing it.")
def enroll(
    database: "Database",
    table: str,
    key: str,
    replace: str | None,
    restored: bool,
    save: Path | None,
) -> None:
    """Pin a table's key, and make it a role that can only append its own records.

    \b
    Example:
      tablectl floor enroll T7 --key 3b6a...da29 --save T7.dsn --dsn postgresql://admin@db/casino
    """
    from controller.floor import admin
    from controller.floor.dsn import files_named

    table = parse_table_name(table)
    dsn = admin.enroll(database, table, parse_key(key), replace, restored=restored)
    where = f"Enrolled {table}. Its DSN belongs in /etc/tablectl/floor.dsn on that table"
    click.echo(f"{where}{', unless that has its earlier one' * restored}.", err=True)
    for path in files_named(dsn):
        click.echo(f"It names {path}, which the table must have too, outside /home.", err=True)
    if save:
        write_durably(save, f"{dsn}\n".encode())
    else:
        click.echo(dsn)
    _check_room(database)


@command.command()
@with_database
@with_source
@click.option(
    "--follow",
    is_flag=True,
    help="Keep shipping, with a heartbeat, live incidents and linked meters.",
)
@click.option(
    "--live-port", type=PORT, default=8700, show_default=True, help="The table's display."
)
def push(database: "Database", source: Source, follow: bool, live_port: int) -> None:
    """Send a table's sealed records, from wherever the floor stands.

    \b
    Example:
      tablectl floor push export.jsonl --dsn-file T7.dsn
    """
    from controller.floor.following import Follower
    from controller.floor.shipping import Shipper

    shipper = Shipper(source)
    if follow:
        logs.configure("info")
        asyncio.run(Follower(database, shipper).run(live_port))
        return
    damage = []
    with database.connect() as db:
        for each in chain([shipper], shipper.earlier()):
            with showing_progress(each.source, "Sending"):
                sent = each.push(db)
            which = "this log" if each is shipper else f"the earlier log {each.key[:8]}"
            held = f"{'all that is sound' if each.damage else 'all'} of {which}"
            click.echo(
                f"Sent {counted(sent, 'record')}. The floor has {held} of table {each.table}."
            )
            damage += each.damage
    for why in damage:
        click.echo(f"WARNING: {why}.", err=True)
    if damage:
        raise CheckFailed("the log is damaged, and the floor has raised an alarm: bad_log")


@command.command("serve")
@with_database
@with_door
@zone_option
@locale_option
def serve_(database: "Database", door: Door, zone: str | None, locale: str | None) -> None:
    """The surveillance console, over every table.

    \b
    Example:
      tablectl floor serve --dsn-file reader.dsn --users users.json
    """
    from controller.floor.catalog import FloorCatalog
    from controller.floor.room import FloorRoom

    catalog = FloorCatalog(database)
    catalog.override_day(zone=zone)
    catalog.locale = locale
    serve(FloorRoom(catalog), door)
