"""Totals, for one table or a floor."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

import click

from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.cli.catalogs import Reader
from controller.cli.options import json_option, print_json
from controller.cli.printing import console, print_table
from controller.cli.progress import progress_bar
from controller.errors import counted
from controller.games.game import Game
from controller.games.summary import Json
from controller.odds.figures import MainGame
from controller.pit.amounts import percent, written
from controller.pit.expected import at_hand
from controller.pit.reporting.report import GROUPINGS, GroupBy, report, report_csv
from controller.pit.solving import worked_out


def add_to(reader: Reader) -> None:
    @reader.command("report", "--day yesterday --by shift --csv > shifts.csv")
    @click.option("--by", type=click.Choice(GROUPINGS), default="day", show_default=True)
    @click.option("--quick", is_flag=True, help="Don't stop to work out unusual rules' odds.")
    @click.option("--csv", is_flag=True, help="Print CSV, for a spreadsheet.")
    @json_option
    def totals(
        catalog: Catalog, search: Search, by: GroupBy, quick: bool, csv: bool, as_json: bool
    ) -> None:
        """Drop, win and hold by period, and totals by dealer or table."""
        groups = report(catalog, search, by, at_hand if quick else _with_progress)
        if csv:
            click.echo(report_csv(groups), nl=False)
        elif as_json:
            for group in groups:
                print_json(group)
        else:
            print_report(groups)


def _with_progress(game: Game) -> MainGame | str:
    with progress_bar(f"Working out the odds of this {game.title}, once") as progress:
        return worked_out(game, progress)


def print_report(groups: list[Json]) -> None:
    if not groups:
        print("No round matches.", file=sys.stderr)
    for group in groups:
        marks = ["PART ONLY"] * group["partial"] + ["TEST TABLE"] * group["test"]
        console.print("  ".join([group["group"], *marks]), style="bold", soft_wrap=True)
        lines = [*_headlines(group), *_apart(group), *(f"Note: {x}" for x in group["notes"])]
        console.print("\n".join(lines), end="\n\n", soft_wrap=True)
        _print_tables(group)


def _headlines(group: Json) -> Iterator[str]:
    def money(key: str) -> str:
        return written(group[key], group["currency"], "unknown")

    pace = f", {group['rounds_an_hour']} an hour" if group["rounds_an_hour"] else ""
    yield f"{counted(group['rounds'], 'round')}{pace}, {group['voids']:,} void"
    if group["openings"]:
        held = f", hold {percent(group['hold'])}" * (group["hold"] is not None)
        yield f"Drop {money('drop')}, win {money('win')}{held}, difference {money('difference')}"
    elif group["buy_ins"]:
        yield f"Buy-ins {money('buy_ins')}"
    if group["rounds"]:
        known = " in known stakes" * bool(group["unknown_stakes"])
        yield f"Wagered {money('wagered')}{known}, house win {_or_about(group, 'house_win', group)}"
    if group["rounds"] and group["estimated_theoretical_win"]:
        allowed = f"; 95 times in 100 chance gives {money('range_low')} to {money('range_high')}"
        theory = _or_about(group, "theoretical_win", group)
        yield f"Theoretical win {theory}{allowed * bool(group['range_low'])}"
    yield f"Rulings by supervisor: {_counts(group['rulings'])}"
    yield f"Incidents: {_counts(group['incidents']).replace('_', ' ')}"


def _apart(group: Json) -> Iterator[str]:
    money = partial(written, symbol=group["currency"])
    if group["amendments"]:
        amount = money(group["adjustments"].lstrip("-"))
        moved = Decimal(group["adjustments"])
        words = (
            f"paying players {amount} more" if moved > 0 else f"collecting {amount} from players"
        )
        yield counted(group["amendments"], "amendment") + f", {words}" * bool(moved)
    if group["shares"]:
        shares = counted(group["shares"], "share")
        yield f"The house win is after {money(group['shares_paid'])} from meters, in {shares}"
    if group["tokes"]:
        figures = (
            f"wagered {money(group['tokes_wagered'])}, house win {money(group['tokes_house_win'])}"
        )
        yield f"{counted(group['tokes'], 'toke')}, apart: {figures}"


def _print_tables(group: Json) -> None:
    money = partial(written, symbol=group["currency"])
    if wagers := [
        [
            *(each["label"], f"{each['bets']:,}", f"{each['unknown_stakes']:,}"),
            *(money(each["wagered"]), _or_about(each, "house_win", group), f"{each['hits']:,}"),
            each["expected_hits"] and f"{each['expected_hits']:,.1f}",
        ]
        for each in group["wagers"]
    ]:
        print_table(
            ["Wager", ">Bets", ">Unknown", ">Wagered", ">House win", ">Hits", ">Expected"], wagers
        )
    if awards := [[each["label"], each["hits"], money(each["paid"])] for each in group["awards"]]:
        print_table(["Award", ">Hits", ">Paid"], awards)
    if wrong := [
        [
            f"  to {each['player']}" if "player" in each else each["dealer"],
            *(each["wrong_payouts"], money(each["overpaid"]), money(each["underpaid"])),
            each["left_wrong"],
        ]
        for dealer in group["wrong_payouts_by_dealer"]
        for each in (dealer, *group["wrong_payouts_by_dealer_and_player"])
        if each["dealer"] == dealer["dealer"]
    ]:
        print_table(
            ["Wrong payouts", ">Count", ">Too much", ">Too little", ">Not put right"], wrong
        )


def _or_about(figures: Json, key: str, group: Json) -> str:
    if figures[key] is None and (estimate := figures[f"estimated_{key}"]):
        return f"about {written(estimate, group['currency'])}"
    return written(figures[key], group["currency"], "unknown")


def _counts(by_name: dict[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in by_name.items()) or "none"
