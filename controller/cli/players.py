"""`audit players` and `floor players`."""

import sys

import click

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.cli.catalogs import Reader
from controller.cli.options import json_option, print_json
from controller.cli.printing import console, print_table
from controller.cli.progress import progress_bar
from controller.files.schema import under
from controller.files.shown import as_text
from controller.games.summary import Money
from controller.pit.amounts import written
from controller.pit.rating.players import Review, in_order, player_id, reviews
from controller.pit.rating.ratings import Rating, ratings_csv
from controller.pit.rating.verdict import times, verdict
from controller.pit.solving import worked_out

TRAIL_LINES = 12
_HEADINGS = ("Player", "Came", "Rounds", "Time", "Buy-ins", "Average bet", "Net", "Theoretical")


def add_to(reader: Reader) -> None:
    @reader.command("players", "--day today --suspects --evidence")
    @click.option("--card", "--player", "who", help="Only this card's number, or this stay's id.")
    @click.option("--suspects", is_flag=True, help="Only those whose video should be reviewed.")
    @click.option("--evidence", is_flag=True, help="Give each one's evidence too.")
    @click.option("--csv", is_flag=True, help="Print CSV, for a spreadsheet.")
    @json_option
    def players(
        catalog: Catalog,
        search: Search,
        who: str | None,
        suspects: bool,
        evidence: bool,
        csv: bool,
        as_json: bool,
    ) -> None:
        """Rate each player, and judge whether they see hidden cards."""
        if evidence and csv:
            raise click.UsageError("--evidence has no CSV form: use --json")
        with under("--card"):
            only = None if who is None else player_id(who)
        with progress_bar("Rating players") as progress:
            found = reviews(catalog, search, progress, only, lambda g: worked_out(g, progress))
            wanted = (each for each in found if each["case"]["suspect"] or not suspects)
            # A case is large, so it is kept only if it will be printed.
            cases = {each["ratings"][0]["id"]: each for each in wanted} if evidence else {}
            ratings = in_order(cases.values() if evidence else wanted)
        if as_json:
            for rating in ratings:
                print_json(rating | ({"case": cases[rating["id"]]["case"]} if evidence else {}))
        elif csv:
            click.echo(ratings_csv(ratings), nl=False)
        elif not ratings:
            print(f"No {'suspect' if suspects else 'player'} matches.", file=sys.stderr)
        else:
            print_ratings(ratings, calendar := catalog.calendar(search))
            for review in cases.values():
                print_case(review, calendar)
            if not evidence and any(rating["suspect"] for rating in ratings):
                print("For a suspect, review the video. --suspects --evidence says where to start.")


def print_ratings(ratings: list[Rating], calendar: Calendar) -> None:
    """No figure is ever folded, however narrow the terminal."""
    rows = [[*_HEADINGS, "Best play", ""], *(_row(rating, calendar) for rating in ratings)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures, note in rows:
        cells = name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), note
        print("  ".join(cells).rstrip())
    if any(rating["test"] for rating in ratings):
        print("These include play at a TEST table.")
    if any("~" in figure for row in rows for figure in row[1:]):
        print("~ marks an estimate. Money that is so marked takes assumed stakes for unknown ones.")


def print_case(review: Review, calendar: Calendar) -> None:
    def table(title: str, headings: list[str], rows: list[list[object]]) -> None:
        if rows:
            print_table(headings, rows, title)

    said, case, rating = verdict(review, calendar), review["case"], review["ratings"][0]
    console.print()
    headline = as_text(f"{rating['name']} ({rating['id']}). {said['headline']}")
    console.print(headline, style="bold", soft_wrap=True)
    console.print("".join(f"{as_text(reason)}\n" for reason in said["reasons"]), soft_wrap=True)
    trail = case["trail"]
    shown = {round(n * (len(trail) - 1) / (TRAIL_LINES - 1)) for n in range(TRAIL_LINES) if trail}
    points = [trail[n] for n in sorted(shown)]
    table(
        "The evidence as it grew",
        ["Closed", "Table", ">Round", ">Evidence"],
        [[calendar.words(p["closed"]), p["table"], p["round"], times(p["log10"])] for p in points],
    )
    table(
        "The decisions that weigh most",
        ["Table", ">Round", ">Seat", ">Factor", "Decision"],
        [
            [w["table"], w["round"], w["seat"], f"{w['factor']:.1f}", w["text"]]
            for w in case["weightiest"]
        ],
    )
    table(
        "Who was dealing",
        ["Dealer", ">Rounds", ">Evidence multiplied by"],
        [
            [f"{d['name']} ({d['id']})" if d["id"] else "Nobody", d["rounds"], times(d["log10"])]
            for d in case["dealers"]
        ],
    )


def _row(rating: Rating, calendar: Calendar) -> list[str]:
    def money(exact: Money, estimate: Money = None) -> str:
        if exact is None and estimate is None:
            return "unknown" if rating["rounds"] else ""
        return as_text("~" * (exact is None) + written(exact or estimate, rating["currency"]))

    best, (hours, minutes) = rating["best_play"], divmod(round(rating["seconds"] / 60), 60)
    return [
        as_text(rating["name"]),
        str(calendar.local(rating["first"]).date()),
        f"{rating['rounds']:,}",
        f"{hours}:{minutes:02}",
        money(rating["buy_ins"]),
        money(rating["average_bet"], rating["estimated_average_bet"]),
        money(rating["net"], rating["estimated_net"]),
        money(rating["theoretical"], rating["estimated_theoretical"]),
        "" if best is None else "~" * rating["best_play_is_estimate"] + f"{best:.0%}",
        "suspect" if rating["suspect"] else "not judged" if rating["suspect"] is None else "",
    ]
