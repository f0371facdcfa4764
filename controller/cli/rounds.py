"""Finding, showing and exporting rounds, for one table or a floor. Test tables are taken in."""

import sys
from collections.abc import Iterable

import click

from controller.audit.searching.export import amendments_of, chosen_records, log_of, together_with
from controller.audit.searching.newest import Sought
from controller.audit.searching.query import Search
from controller.cli import listings
from controller.cli.catalogs import Logs, Reader
from controller.cli.options import WholeRange, json_option, print_json
from controller.cli.sources import locale_option, with_search
from controller.games.summary import Json
from controller.surveillance.evidence import evidence, printable_page


def add_to(reader: Reader) -> None:
    @reader.add("rounds", '--at "yesterday 21:40" --seat 3')
    @reader.with_logs
    @with_search
    @click.option("--last", type=WholeRange(1, 10**9), help="Only the newest so many.")
    @json_option
    def rounds(logs: Logs, search: Search, last: int | None, as_json: bool) -> None:
        """Find rounds. Times are the table's local time."""
        search = search.model_copy(update={"tests": True})
        with logs.searching(search, Sought(search, last)) as catalog:
            listings.print_rounds(catalog, search, as_json, last)

    @reader.add("show", "1207 --html > round-1207.html")
    @reader.with_round
    @click.option("--html", is_flag=True, help="Print a page for paper.")
    @locale_option
    @json_option
    def show(
        logs: Logs,
        round: object,
        html: bool,
        locale: str | None,
        as_json: bool,
        table: str | None = None,
        log: int | None = None,
    ) -> None:
        """One round in full, with its amendments and its timeline."""
        # A page is written in the table's locale, which may have been recorded long before.
        sought = None if html else Sought(Search.model_validate({"round": round}))
        with logs.searching(sought=sought) as catalog:
            catalog.locale = locale
            found = evidence(catalog, one := catalog.one(round, log, table))
            if as_json:
                extras: Json = {"timeline": found["timeline"], "proof": found["proof"]}
                extras |= {"log": found["log"]} if found["log"] else {}
                print_json({**found["summary"], **extras})
            elif html:
                click.echo(printable_page(found, catalog.notation(one.log)).encode())
            else:
                listings.print_evidence(found)

    @reader.add("export", "--round 1207 > round-1207.jsonl")
    @reader.with_logs
    @with_search
    @click.option("--amendments", is_flag=True, help="Add later amendments to these rounds.")
    def export(logs: Logs, search: Search, amendments: bool) -> None:
        """Print one log's records, as stored: all of them, or those of the rounds that match."""
        search = search.model_copy(update={"tests": True})
        if search == Search(table=search.table, log=search.log, tests=True):
            _write(logs.stored(search))
            return
        with logs.searching(search) as catalog:
            log = log_of(catalog, search)
            search = search.model_copy(update={"log": log})
            every = amendments_of(catalog, search)
            amending = {each["seq"]: each["round"] for each in every if each["log"] == log}
            added = list(amending) if amendments else []
            for record in together_with(chosen_records(catalog, search), catalog, added, log):
                _write([record.line])
                amending.pop(record.seq, None)
            for round in sorted(set(amending.values())):
                click.echo(f"Round {round} was amended later: --amendments adds that.", err=True)
            for round, other in sorted({(x["round"], x["log"]) for x in every if x["log"] != log}):
                click.echo(f"Round {round} was amended in log {other}: export that too.", err=True)
            if search.is_scattered or added or catalog.lacking(search):
                click.echo("This export may skip rounds: verify it with --parts.", err=True)


def _write(lines: Iterable[bytes]) -> None:
    sys.stdout.buffer.writelines(line + b"\n" for line in lines)
