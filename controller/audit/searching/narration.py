"""The words of a closed round's timeline. They name cards: use them on sealed records only."""

from collections.abc import Sequence
from typing import Any

from controller.audit.records import Record
from controller.games.game import Game
from controller.games.layout import parse_place
from controller.stored.upgrades import Stored
from controller.table.state import Table
from controller.table.values import parse_spot
from controller.words import place_name

_ENVELOPE = ("do", "ms", "by", "reason", "refused", "fault", "form")
_PLAIN = {
    "restart": "The controller restarted",
    "fault": "The controller failed on an input",
    "close": "The next card closed the round",
    "sign_out": "The dealer signed out",
    "configure": "New rules took effect",
}

Arrivals = Sequence[Sequence[Any]]


def narrate(
    input: Stored, game: Game, table: Table | None, arrivals: Arrivals | None = None
) -> str | None:
    """`table` has taken the input. `arrivals` say where cards went, in place of its open round."""
    if arrivals is None:
        arrivals = table.open_round.script.arrivals if table and table.open_round else []
    words = _words(input, game)
    if input["do"] == "card":
        words = f"{words}{', counted' if table and table.deck.count else _went(input, arrivals)}"
    return f"{words} (refused: {input['refused']})" if words and "refused" in input else words


def narrate_event(record: Record) -> str | None:
    match record.type:
        case "incident":
            return f"INCIDENT: {record.data['text']}"
        case "step":
            return f"Step: {record.data['step'].replace('_', ' ')}"
        case "round_closed":
            return f"Round closed: {record.data['summary']['outcome']}"
    return None


def _words(input: Stored, game: Game) -> str | None:
    match input:
        case {"do": "card", "card": card}:
            return f"Card {card}"
        case {"do": "chips", "spot": name, "amount": amount}:
            spot = parse_spot(name)
            label = game.wagers[spot.wager].label if spot.wager in game.wagers else spot.wager
            now = "covered" if amount is None else amount if amount.strip("0.") else "empty"
            return f"Seat {spot.seat} {label}: {now}"
        case {"do": "next"}:
            return "NEXT pressed"
        case {"do": "settled", "timed_out": False} | {"do": "tick"}:
            return None
        case {"do": "settled"}:
            return "Bets locked without waiting longer for the sensors"
        case {"do": "found", "device": "power"}:
            return "Every device has reported"
        case {"do": "lost" | "found" | "damaged" as what, "device": device}:
            outcome = {"lost": "was lost", "found": "is back", "damaged": "sent a damaged message"}
            return f"The {device} {outcome[what]}"
        case {"do": "sign_in", "dealer": dealer}:
            return f"{dealer['name']} ({dealer['id']}) signed in"
        case {"do": what} if what in _PLAIN:
            return _PLAIN[what]
    details = [f"{k} {v}" for k, v in input.items() if k not in _ENVELOPE and v is not None]
    by = f" by {input['by']}" if "by" in input else ""
    words = ", ".join([input["do"].replace("_", " ").capitalize() + by, *details])
    return f"{words}: {input['reason']}" if "reason" in input else words


def _went(draw: Stored, arrivals: Arrivals) -> str:
    for ms, card, went in reversed(arrivals):
        if (ms, card) == (draw["ms"], draw["card"]):
            return f" to {place_name(parse_place(went))}" if "." in went else f", {went}"
    return ""
