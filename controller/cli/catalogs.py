"""Commands that read one table's log as `audit NAME`, and a whole floor's as `floor NAME`."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from controller.audit.proving.source import Source
from controller.cli.database import with_database
from controller.cli.sources import Command, fresh_index, with_search, with_source, zone_option

if TYPE_CHECKING:
    from controller.floor.database import Database

_day_starts_option = click.option(
    "--day-starts", metavar="HH:MM", help="In place of the table's own gaming day."
)


@dataclass(frozen=True)
class Reader:
    group: click.Group
    opens: Callable[[Command], Command]  # adds the options that name the log, and passes `catalog`
    source: str  # as an example names it

    def command(self, name: str, example: str) -> Callable[[Command], click.Command]:
        """The command is given a `catalog` and a `search`. `example` is its other options."""

        def register(run: Command) -> click.Command:
            words = f"tablectl {self.group.name} {name} {self.source} {example}".strip()
            command = self.group.command(name)(self.opens(with_search(run)))
            command.help = f"{command.help}\n\n\b\nExample:\n  {words}"
            return command

        return register


def on_table(group: click.Group) -> Reader:
    def opens(command: Command) -> Command:
        @with_source
        @zone_option
        @_day_starts_option
        @functools.wraps(command)
        def run(source: Source, zone: str | None, day_starts: str | None, **others: Any) -> None:
            command(catalog=fresh_index(source, zone, day_starts), **others)

        return run

    return Reader(group, opens, "--state /var/lib/tablectl")


def on_floor(group: click.Group) -> Reader:
    def opens(command: Command) -> Command:
        @with_database
        @click.option("--table", help="Only this table.")
        @click.option("--tests", is_flag=True, help="Take in test tables too.")
        @zone_option
        @_day_starts_option
        @functools.wraps(command)
        def run(
            database: "Database", zone: str | None, day_starts: str | None, **others: Any
        ) -> None:
            from controller.floor.catalog import FloorCatalog

            catalog = FloorCatalog(database)
            catalog.override_day(zone=zone, starts=day_starts)
            command(catalog=catalog, **others)

        return run

    return Reader(group, opens, "--dsn-file reader.dsn")
