"""The commands that list and check the floor's logs."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from controller.audit.proving.source import BadLog
from controller.cli.database import with_database
from controller.cli.options import json_option, print_json
from controller.errors import BadInput, CheckFailed, counted
from controller.files.shown import as_text
from controller.table.setup import parse_table_name

if TYPE_CHECKING:
    from controller.floor.catalog import FloorCatalog
    from controller.floor.database import Database
    from controller.floor.keys import Log


@click.command("logs")
@with_database
@click.option("--table", help="Only this table.")
@json_option
def list_logs(database: "Database", table: str | None, as_json: bool) -> None:
    """Each table's logs: their rounds, what each follows, and what each lacks.

    \b
    Example:
      tablectl floor logs --table T7 --dsn postgresql://eye@db/casino
    """
    from controller.floor.catalog import FloorCatalog

    for log in _logs(FloorCatalog(database), table):
        if as_json:
            print_json(log)
            continue
        rounds = f"rounds {log['first_round']} to {log['last_round']}"
        _print(log, f"{rounds if log['last_round'] else 'no rounds yet'}, key {log['key']}")


@click.command("last-round")
@with_database
@click.argument("table")
def last_round(database: "Database", table: str) -> None:
    """Print a table's highest round number, for `restore --after-round`. Its own DSN will do.

    \b
    Example:
      tablectl floor last-round T7 --dsn-file /etc/tablectl/floor.dsn
    """
    from controller.floor import keys

    with database.connect() as db:
        sealed, begun = keys.last_round(db, parse_table_name(table))
    if begun > sealed:
        click.echo(f"Round {begun} had begun, and the last to arrive was {sealed}.", err=True)
    click.echo(begun)


@click.command()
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
    logs = _logs(catalog, table)
    for log in logs:
        try:
            result = catalog.verify_log(log["log"]) if log["records"] else None
        except BadLog as problem:
            failures += 1
            click.echo(f"tablectl: {problem}", err=True)
            continue
        failures += bool(log["holes"] or log["follows"] == "differs")
        if as_json:
            print_json({**log, **(asdict(result) if result else {})})
        elif result:
            _print(log, f"{counted(result.rounds, 'round')} verified, to {result.head}")
        else:
            _print(log, "no records yet")
    for name, kind, text in catalog.select(
        """SELECT name, kind, text FROM alarms JOIN logs USING (log)
        WHERE log = ANY (?) ORDER BY first_seen""",
        [[log["log"] for log in logs]],
    ):
        click.echo(as_text(f"Alarm on record for {name}, {kind}: {text}"), err=True)
    if failures:
        raise CheckFailed(f"{failures} of {len(logs)} logs failed")


def _logs(catalog: "FloorCatalog", table: str | None) -> list["Log"]:
    if not (found := catalog.described_logs(table)) and table:
        raise BadInput(f"table {table} isn't enrolled")
    return found


def _print(log: "Log", what: str) -> None:
    retired = f" (retired: {log['retired']})" * bool(log["retired"])
    click.echo(as_text(f"{log['table']}{retired}: {what} (log {log['log']})"))
    for note in log["notes"]:
        click.echo(as_text(f"  {note}."))
