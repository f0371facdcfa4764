import asyncio
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from controller import logs
from controller.audit.proving.chain import parse_key
from controller.audit.proving.source import BadLog, Source
from controller.cli import access, catalogs, days, events, floor_meters, players, reports, rounds
from controller.cli.console import PORT, serve, with_door
from controller.cli.database import with_database
from controller.cli.options import PATH, json_option, print_json
from controller.cli.sources import locale_option, showing_progress, with_source, zone_option
from controller.errors import BadInput, CheckFailed, counted
from controller.files.durable import write_durably
from controller.files.shown import as_text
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


@command.command()
@with_database
@click.argument("table")
@click.option("--key", required=True, help="The table's public key, as audit verify prints it.")
@click.option(
    "--replace", metavar="WHY", help="Retire the table's present key, keeping its history."
)
@click.option("--save", type=PATH, help="Write the table's own DSN here, in place of printing it.")
def enroll(
    database: "Database", table: str, key: str, replace: str | None, save: Path | None
) -> None:
    """Pin a table's key, and make it a role that can only append its own records.

    \b
    Example:
      tablectl floor enroll T7 --key 3b6a...da29 --save T7.dsn --dsn postgresql://admin@db/casino
    """
    from controller.floor import admin

    dsn = admin.enroll(database, parse_table_name(table), parse_key(key), replace)
    click.echo(
        f"Enrolled {table}. Its DSN belongs in /etc/tablectl/floor.dsn on that table.", err=True
    )
    if save:
        write_durably(save, f"{dsn}\n".encode())
    else:
        click.echo(dsn)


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
    with database.connect() as db, showing_progress(source, "Sending"):
        sent = shipper.push(db)
    click.echo(
        f"Sent {counted(sent, 'record')}. The floor has all of this log of table {shipper.table}."
    )


@command.command()
@with_database
@click.option("--table", help="Only this table.")
@json_option
def verify(database: "Database", table: str | None, as_json: bool) -> None:
    """Check every log's chain, signatures and search rows against its enrolled key.

    \b
    Example:
      tablectl floor verify --dsn postgresql://eye@db/casino
    """
    from controller.floor.catalog import FloorCatalog

    catalog, failures = FloorCatalog(database), 0
    sql = """SELECT log, name, seq, retired_why FROM logs
        WHERE name = coalesce(?, name) ORDER BY name, log"""
    logs = list(catalog.select(sql, [table]))
    if table and not logs:
        raise BadInput(f"table {table} isn't enrolled")
    for log, name, seq, retired in logs:
        try:
            result = catalog.verify_log(log) if seq else None
        except BadLog as problem:
            failures += 1
            click.echo(f"tablectl: {problem}", err=True)
            continue
        if as_json:
            print_json(
                {
                    "table": name,
                    "log": log,
                    "retired": retired,
                    **(asdict(result) if result else {}),
                }
            )
        else:
            found = (
                f"{counted(result.rounds, 'round')} verified, to {result.head}"
                if result
                else "no records yet"
            )
            click.echo(f"{name}{f' (retired: {retired})' if retired else ''}: {found} (log {log})")
    for name, kind, text in catalog.select(
        "SELECT name, kind, text FROM alarms JOIN logs USING (log)"
    ):
        click.echo(as_text(f"Alarm on record for {name}, {kind}: {text}"), err=True)
    if failures:
        raise CheckFailed(f"{failures} of {len(logs)} logs failed")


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
