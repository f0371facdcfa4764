"""Searches and reports as a terminal shows them, for one table or a floor."""

import sys

from controller.audit.proving.owed import Owed
from controller.audit.searching.catalog import Catalog
from controller.audit.searching.query import Search
from controller.cli.options import print_json
from controller.cli.printing import console, print_round
from controller.errors import counted
from controller.games.errata import errata_since
from controller.games.summary import SeatSummary
from controller.surveillance.evidence import Evidence


def print_rounds(catalog: Catalog, search: Search, as_json: bool, last: int | None) -> None:
    calendar, summary = catalog.calendar(search), None
    shared = catalog.shared_names()
    rounds = reversed(list(catalog.find(search, last))) if last else catalog.find(search)
    for found, summary in catalog.summaries(rounds):
        if as_json:
            print_json({**summary, "log": found.log} if found.log in shared else summary)
            continue
        seats = [seat for seat in summary["seats"] if search.seat in (None, seat["seat"])]
        notes = ["VOID"] * (summary["outcome"] == "void") + ["AMENDED"] * bool(
            summary["amendments"]
        )
        notes += dict.fromkeys(incident["kind"] for incident in summary["incidents"])
        table = found.table + f" log {found.log}" * (found.log in shared)
        where = f"{calendar.words(found.closed)}  {table} round {found.round:<6}"
        money = "  ".join(_seat(seat, named=len(seats) == 1) for seat in seats)
        line = f"{where} dealer {found.dealer or 'none':<6} {money}  {' '.join(notes)}"
        console.print(line.rstrip(), soft_wrap=True)
    if summary is None:
        print("No round matches.", file=sys.stderr)


def _seat(seat: SeatSummary, *, named: bool) -> str:
    hand = f" {(seat['hand'] or '').replace('_', ' ')}" if named else ""
    return f"S{seat['seat']}{hand} {seat['net'] or '?':>8}"


def print_evidence(round: Evidence) -> None:
    summary, proof = round["summary"], round["proof"]
    dealer = "{name} ({id})".format(**summary["dealt_by"]) if summary["dealt_by"] else "nobody"
    kind = "TEST table" if summary["test"] else "Table"
    print_round(summary, f"{kind} {round['name']}", round["labels"])
    lines = [f"Closed {round['closed']}, dealt by {dealer}"]
    lines += [f"AMENDED {words}" for words in round["amendments"]]
    lines += ["", *(f"  {entry['clock']}  {entry['what']}" for entry in round["timeline"]), ""]
    lines += [f"Sealed at {proof['head']}. Replay: {proof['replay'] or 'the same results.'}"]
    console.print("\n".join(lines), soft_wrap=True)


def print_owed(rounds: list[Owed]) -> None:
    if not rounds:
        return
    lines = [f"Today's rules would pay {counted(len(rounds), 'round')} otherwise:"]
    for owed in rounds:
        seats = (
            f"seat {seat['seat']} netted {seat['paid'] or 'an unknown amount'}, "
            f"and would net {seat['today'] or 'another'}"
            for seat in owed["seats"]
        )
        what = "; ".join(seats) or "they would give no result, so settle it from the timeline"
        amended = " It has been amended since." * owed["amended"]
        lines.append(f"  Round {owed['round']}: {what}.{amended}")
    lines.append("The rules have been corrected since:")
    for erratum in errata_since(min(owed["revision"] for owed in rounds)):
        lines.append(f"  {erratum.name}: {erratum.sentence}")
    console.print("\n".join(lines), soft_wrap=True)
