"""A recorded input in plain words, for looking back over a closed round."""

from controller.games.game import Game
from controller.games.summary import Json
from controller.table.dealing import place_name
from controller.table.inputs import Draw
from controller.table.state import Table
from controller.table.values import parse_spot

_ENVELOPE = ("do", "ms", "by", "reason", "refused", "fault")
_PLAIN = {
    "restart": "The controller restarted",
    "fault": "The controller failed on an input",
    "close": "The next card closed the round",
    "sign_out": "The dealer signed out",
    "configure": "New rules took effect",
}


def narrate(input: Json, game: Game, table: Table | None) -> str | None:
    """`table` has taken the input, and any wait for the sensors is over.

    This names cards: use it on sealed records only.
    """
    words = _words(input, game, table)
    return f"{words} (refused: {input['refused']})" if words and "refused" in input else words


def _words(input: Json, game: Game, table: Table | None) -> str | None:
    match input:
        case {"do": "card", "card": card}:
            return f"Card {card}{_went_to(table, Draw(ms=input['ms'], card=card)) if table else ''}"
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
    words = ", ".join([f"{input['do'].replace('_', ' ').capitalize()} by {input['by']}", *details])
    return f"{words}: {input['reason']}" if "reason" in input else words


def _went_to(table: Table, draw: Draw) -> str:
    if table.deck.count:
        return ", counted"
    if round := table.open_round:
        entries = {entry.id for entry in round.script.entries if entry.input == draw}
        for read in reversed(round.reads):
            if read.entry in entries:
                return f" to {place_name(read.place)}" if read.place else f", {read.use}"
    return ""
