"""The tables' days, and the sheets that are printed for them."""

import sys
from decimal import Decimal

import click

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.cli.catalogs import Reader
from controller.cli.options import WholeRange, json_option, print_json
from controller.cli.printing import console
from controller.cli.sources import locale_option
from controller.errors import BadInput, counted
from controller.games.summary import Money
from controller.pit.amounts import percent, written
from controller.pit.tray import paper
from controller.pit.tray.days import Day, days, days_csv
from controller.pit.tray.picking import single_papers, whole_days
from controller.pit.tray.sheets import Sheets, has_paper


def add_to(reader: Reader) -> None:
    @reader.command("days", "--since '7 days ago'")
    @click.option("--csv", is_flag=True, help="Print CSV, for a spreadsheet.")
    @json_option
    def list_days(catalog: Catalog, search: Search, csv: bool, as_json: bool) -> None:
        """Each opening of a table: its drop, win and hold, and whether the hands agree."""
        found, calendar = days(catalog, search), catalog.calendar(search)
        if csv:
            click.echo(days_csv(found), nl=False)
            return
        for day in found:
            if as_json:
                print_json(day)
            else:
                _print_day(day, calendar)
        if not found:
            print("No opening of a table matches.", file=sys.stderr)

    @reader.command("sheet", "--day yesterday --with-slips > sheets.html")
    @click.option("--with-slips", is_flag=True, help="Add a page for each slip and count.")
    @click.option("--slip", metavar="NUMBER", help="Only this fill or credit slip.")
    @click.option("--entry", type=WholeRange(1), help="Only this slip or count, by its entry.")
    @locale_option
    @json_option
    def sheet(
        catalog: Catalog,
        search: Search,
        with_slips: bool,
        slip: str | None,
        entry: int | None,
        locale: str | None,
        as_json: bool,
    ) -> None:
        """A day's sheet, a slip or a count, as HTML to print and sign.

        With no filter it is each table's latest day. --json gives the entries instead.
        """
        catalog.locale = locale
        alone = slip is not None or entry is not None
        picked = list(
            single_papers(catalog, search, slip, entry) if alone else whole_days(catalog, search)
        )
        if not picked:
            what = "slip or count" if alone else "opening of a table"
            raise BadInput(f"no {what} matches: `{reader.group.name} days` lists the openings")
        pages = []
        for opening, entries in picked:
            sheets = Sheets(catalog, opening)
            pages += [] if alone else [sheets.day_page()]
            pages += [
                sheets.entry_page(x) for x in entries if has_paper(x) and (alone or with_slips)
            ]
            for each in entries if as_json else ():
                print_json(each)
        if not as_json:
            click.echo(paper.document("The table's day", pages).encode(errors="replace"))


def _print_day(day: Day, calendar: Calendar) -> None:
    def money(amount: Money) -> str:
        return written(amount, day["currency"], "unknown")

    until = f"to {calendar.words(day['closed'])[:16]}" if day["closed"] else "and not closed"
    differs = Decimal(day["difference"] or 0)
    marks = ["TEST TABLE"] * day["test"]
    if differs:
        marks.append(f"TRAY {'OVER' if differs > 0 else 'SHORT'} BY {money(str(abs(differs)))}")
    title = f"{day['table']}, {day['gaming_day']}, opening {day['day']}"
    console.print("  ".join([title, *marks]), style="bold", soft_wrap=True)
    counts = [f"Opener {money(day['opener'])}", f"fills {money(day['fills'])}"]
    counts += [f"credits {money(day['credits'])}", f"drop {money(day['drop'])}"]
    counts += [f"closer {money(day['closer'])}"] * bool(day["closed"])
    estimated = day["computed_win"] is None and day["estimated_win"]
    hands = f"about {money(estimated)}" if estimated else money(day["computed_win"])
    held = f", hold {percent(day['hold'])}" * (day["hold"] is not None)
    won = f"Win {money(day['win'])}{held}; by the hands {hands}"
    so_far = f"Win by the hands so far: {hands}"
    lines = [
        f"From {calendar.words(day['opened'])[:16]} {until}, {counted(day['rounds'], 'round')}",
        ", ".join(counts),
        f"{won}, difference {money(day['difference'])}" if day["closed"] else so_far,
        *(f"Note: {note}" for note in day["notes"]),
    ]
    console.print("".join(f"  {line}\n" for line in lines), soft_wrap=True)
