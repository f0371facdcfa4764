"""Totals, for one table or a floor."""

import sys

import click

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.cli.catalogs import Reader
from controller.cli.options import json_option, print_json
from controller.cli.printing import console, print_table
from controller.errors import counted
from controller.games.summary import Json
from controller.surveillance import report as reports
from controller.surveillance.spreadsheet import as_csv


def add_to(reader: Reader) -> None:
    @reader.command("report", "--day yesterday --by shift --csv > shifts.csv")
    @click.option("--by", type=click.Choice(reports.GROUPINGS), default="day", show_default=True)
    @click.option("--csv", is_flag=True, help="Print CSV, for a spreadsheet.")
    @json_option
    def report(
        catalog: Catalog, search: Search, by: reports.GroupBy, csv: bool, as_json: bool
    ) -> None:
        """Totals by gaming day, shift or dealer."""
        groups = reports.report(catalog, search, by)
        if csv:
            click.echo(as_csv(groups), nl=False)
        elif as_json:
            for group in groups:
                print_json(group)
        else:
            print_report(groups)


def print_report(groups: list[Json]) -> None:
    if not groups:
        print("No round matches.", file=sys.stderr)
    for group in groups:
        theory = f" (theoretical {group['theoretical_win']})" if group["theoretical_win"] else ""
        lines = [
            counted(group["rounds"], "round")
            + ", {rounds_an_hour} an hour, {voids} void".format(**group),
            "Wagered {currency}{wagered}, house win {house_win}".format(**group) + theory,
            f"Rulings by supervisor: {_counts(group['rulings'])}",
            f"Incidents: {_counts(group['incidents'])}",
        ]
        if group["amendments"]:
            lines.append(
                f"{group['amendments']} amended, paying players {group['adjustments']} more"
            )
        if group["shares"]:
            lines.append(
                "The house win is after {currency}{shares_paid} from meters, in ".format(**group)
                + counted(group["shares"], "share")
            )
        if group["unknown_stakes"]:
            lines.append(
                f"{group['unknown_stakes']} stakes are unknown, and in none of the amounts"
            )
        if group["assumed_stakes"]:
            lines.append(
                "{assumed_stakes} of those are assumed: wagered {currency}{assumed_wagered}, "
                "house win {assumed_house_win}".format(**group)
            )
        if group["tokes"]:
            lines.append(
                counted(group["tokes"], "toke")
                + ", apart: wagered {currency}{tokes_wagered}, house win {tokes_house_win}".format(
                    **group
                )
            )
        console.print(group["group"], style="bold")
        console.print("\n".join(lines), soft_wrap=True)
        keys = "label", "bets", "unknown_stakes", "wagered", "house_win", "hits", "expected_hits"
        print_table(
            ["Wager", ">Bets", ">Unknown", ">Wagered", ">House win", ">Hits", ">Expected"],
            ([wager[key] for key in keys] for wager in group["wagers"]),
        )
        if awards := [[each["label"], each["hits"], each["paid"]] for each in group["awards"]]:
            print_table(["Award", ">Hits", ">Paid"], awards)


def _counts(counted: dict[str, int]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counted.items()) or "none"
