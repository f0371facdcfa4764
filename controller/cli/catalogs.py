"""Commands that read one table's log as `audit NAME`, and a whole floor's as `floor NAME`."""

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from controller.audit.proving.source import Source, Unreadable
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.newest import Sought, newest_part
from controller.audit.searching.query import Search, Where
from controller.cli import sources
from controller.cli.database import with_database
from controller.cli.options import WholeRange
from controller.cli.sources import FLAWS_SHOWN, Command, fresh_index, with_search, zone_option
from controller.errors import BadInput

if TYPE_CHECKING:
    from controller.floor.database import Database

Options = Callable[[Command], Command]

_day_starts_option = click.option(
    "--day-starts", metavar="HH:MM", help="In place of the table's own gaming day."
)


@dataclass(frozen=True)
class Logs:
    """What a command line names. Nothing is read until it is asked for."""

    catalog: Callable[[Sought | None], Catalog]
    stored: Callable[[Search], Iterator[bytes]]  # all of one log's lines, unchecked

    @contextmanager
    def searching(
        self, search: Search | None = None, sought: Sought | None = None
    ) -> Iterator[Catalog]:
        """What fails its check is left out, and then the command fails too, saying so."""
        catalog = self.catalog(sought)
        yield catalog
        sources.fail_if_incomplete(catalog.lacking(search) if search else catalog.flaws())


@dataclass(frozen=True)
class Reader:
    group: click.Group
    source: str  # as an example names it
    with_logs: Options  # adds the options that name the logs, and passes `logs`
    with_round: Options  # the same, and it passes a `round` too
    with_tests: Options  # adds the choice of test tables, where there is one

    def command(self, name: str, example: str) -> Callable[[Command], click.Command]:
        """The command is given a `catalog` and a `search`. `example` is its other options."""

        def register(command: Command) -> click.Command:
            @functools.wraps(command)
            def run(logs: Logs, search: Search, **others: Any) -> None:
                with logs.searching(search) as catalog:
                    command(catalog=catalog, search=_or_tests(catalog, search), **others)
                    if not (others.get("as_json") or others.get("csv") or sys.stdout.isatty()):
                        for flaw in catalog.lacking(search)[:FLAWS_SHOWN]:  # for a saved copy
                            click.echo(f"INCOMPLETE: this lacks {flaw.lacking}.")

            return self.add(name, example)(self.with_logs(self.with_tests(with_search(run))))

        return register

    def add(self, name: str, example: str) -> Callable[[Command], click.Command]:
        """For a command that has all of its options already."""

        def register(run: Command) -> click.Command:
            words = f"tablectl {self.group.name} {name} {self.source} {example}".strip()
            command = self.group.command(name)(run)
            command.help = f"{command.help}\n\n\b\nExample:\n  {words}"
            return command

        return register


def _or_tests(catalog: Catalog, search: Search) -> Search:
    """A floor that is being tried out has no live table for its test tables to be mixed up with."""
    live = catalog.scope(Search(), Where())
    live.add("l.seq > ?", 0)  # only its first record says whether a log is a test table's
    if any(catalog.select(f"SELECT 1 FROM logs l WHERE {live.sql} LIMIT 1", live.values)):
        return search
    return search.model_copy(update={"tests": True})


def on_table(group: click.Group) -> Reader:
    def opens(command: Command) -> Command:
        @zone_option
        @_day_starts_option
        @functools.wraps(command)
        def run(source: Source, zone: str | None, day_starts: str | None, **others: Any) -> None:
            def stored(_: Search) -> Iterator[bytes]:
                problems: list[Unreadable] = []
                with sources.showing_progress(source, "Exporting"):
                    for each in source.readable_lines():
                        if isinstance(each, Unreadable):
                            problems.append(each)
                        else:
                            yield each[1]
                sources.fail_if_incomplete(problems)

            def catalog(sought: Sought | None) -> Catalog:
                day = {"zone": zone, "starts": day_starts}
                if sought and (newest := newest_part(source, sought, day)):
                    read = f"only the rounds after {newest.after} were read and checked"
                    click.echo(f"Note: the log hasn't been indexed yet, so {read}.", err=True)
                    return newest.catalog
                index = fresh_index(source)
                index.override_day(**day)
                return index

            command(logs=Logs(catalog, stored), **others)

        return run

    return Reader(
        group,
        "--state /var/lib/tablectl",
        with_logs=lambda command: sources.with_source(opens(command)),
        with_round=lambda command: sources.with_round(opens(command)),
        with_tests=lambda command: command,
    )


def on_floor(group: click.Group) -> Reader:
    def opens(command: Command) -> Command:
        @with_database
        @click.option("--table", help="Only this table.")
        @click.option(
            "--log",
            type=WholeRange(1, 2**31 - 1),
            metavar="N",
            help="Only this log: a table has one for each key that it has had.",
        )
        @zone_option
        @_day_starts_option
        @functools.wraps(command)
        def run(
            database: "Database", zone: str | None, day_starts: str | None, **others: Any
        ) -> None:
            from controller.floor.catalog import FloorCatalog

            catalog = FloorCatalog(database)
            catalog.override_day(zone=zone, starts=day_starts)

            def stored(search: Search) -> Iterator[bytes]:
                where = catalog.scope(search, Where("l.seq > 0"))
                rows = catalog.select(f"SELECT log FROM logs l WHERE {where.sql}", where.values)
                if not (logs := [log for (log,) in rows]):
                    raise BadInput("the floor has no such records: `floor logs` lists its logs")
                what = "an export holds one log, and these records are"
                return catalog.lines(catalog.only_log(logs, what))

            command(logs=Logs(lambda _: catalog, stored), **others)

        return run

    round_argument = click.argument("round", type=WholeRange(0, 10**12 - 1))
    return Reader(
        group,
        "--dsn-file reader.dsn",
        with_logs=opens,
        with_round=lambda command: round_argument(opens(command)),
        with_tests=click.option("--tests", is_flag=True, help="Take in test tables too."),
    )
