"""`audit events` and `floor events`."""

import shutil
import sys
import textwrap

import click

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.cli.catalogs import Reader
from controller.cli.options import json_option, print_json
from controller.files.schema import under
from controller.pit.exceptions.kinds import GROUPS, parse_kinds
from controller.pit.exceptions.listing import Listed, exceptions, exceptions_csv


def add_to(reader: Reader) -> None:
    kinds = "\n\n".join(f"{group}: {', '.join(kinds)}" for group, kinds in GROUPS.items())

    @reader.command("events", "--day yesterday --kind void,wrong_payout")
    @click.option("--kind", multiple=True, help="Only these kinds or groups, which are below.")
    @click.option("--csv", is_flag=True, help="Print CSV, for a spreadsheet.")
    @json_option
    def events(
        catalog: Catalog, search: Search, kind: tuple[str, ...], csv: bool, as_json: bool
    ) -> None:
        """List the exceptions: voids, rulings, incidents, slips and changes."""
        with under("--kind"):
            wanted = parse_kinds(kind)
        lines, calendar = exceptions(catalog, search, wanted), catalog.calendar(search)
        if as_json:
            for line in lines:
                print_json(line)
        elif csv:
            click.echo(exceptions_csv(lines, calendar), nl=False)
        else:
            print_events(lines, calendar, catalog.shared_names())

    events.epilog = kinds


def print_events(lines: list[Listed], calendar: Calendar, shared: set[int]) -> None:
    """In a pipe each is one line, for grep. In a terminal its text is wrapped underneath."""
    if not lines:
        print("No exception matches.", file=sys.stderr)
    heads = [
        (
            calendar.words(line["time"]),
            line["table"]
            + f" log {line['round_log']}" * (line["log"] in shared)
            + " (TEST)" * line["test"],
            f"round {line['round']}" if line["round"] else "",
            line["kind"],
            f"by {line['by']}" if line["by"] else "",
        )
        for line in lines
    ]
    widths = [max(map(len, column)) for column in zip(*heads, strict=True)]
    for line, cells in zip(lines, heads, strict=True):
        head = "  ".join(map(str.ljust, cells, widths))
        if sys.stdout.isatty():
            click.secho(head.rstrip(), bold=True)
            text = textwrap.fill(line["text"], max(shutil.get_terminal_size().columns - 4, 20))
            click.echo(textwrap.indent(text, "    "))
        else:
            click.echo(f"{head}  {line['text']}")
