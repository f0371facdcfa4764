"""What a ruling changed, or would change, in the pit's words.

It is given as facts before and after, named as `ruling` records name them: "stake 3.play".
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any, TypeAlias

from controller import words
from controller.errors import listed
from controller.games.game import Game
from controller.games.layout import Place, parse_place
from controller.poker.cards import Card
from controller.table.values import parse_spot
from controller.view.shapes import Change

Facts: TypeAlias = Mapping[str, Any]

NONE = "none"
RULINGS = {
    "resume": "Resume",
    "set_stake": "Correct a stake",
    "enter_card": "Enter a card",
    "set_discard": "Correct a discard",
    "missed_card": "Missed card",
    "burn_card": "Burn a card",
    "set_seats": "Seats dealt",
    "dead_hand": "Dead hand",
    "void": "Void the round",
    "key_share": "Key a share",
    "close_seat": "Close or open a seat",
    "key_by_hand": "Key a spot by hand",
    "set_limits": "Change limits",
    "set_meter": "Correct a meter",
    "amend": "Amend a round",
}
_SEATS = {
    "seats": "Seats dealt",
    "folded": "Folded",
    "returned": "Wagers returned",
    "closed_seats": "Closed",
}


def changes(
    game: Game, before: Facts, after: Facts, cards: Mapping[Place, Card] | None = None
) -> list[Change]:
    """`cards` let a discard be named by its face."""
    changed = [name for name in {**before, **after} if before.get(name) != after.get(name)]
    if game.fee:  # one that has locked is told once, as a stake
        changed = [
            n for n in changed if f"stake {n.removeprefix('fee ')}.{game.fee.name}" not in changed
        ]
    places = [parse_place(name[5:]) for name in changed if name.startswith("card ")]
    found = [
        _change(game, name, before.get(name), after.get(name), cards or {})
        for name in changed
        if not name.startswith("card ")
    ]
    return [*found, *_cards(places, before, after)]


def in_a_line(changes: Sequence[Change]) -> str:
    said = ("{what}: was {before}, now {after}".format(**change) for change in changes)
    return "; ".join(said) or "nothing changed"


def money(game: Game, text: str | None) -> str:
    """A recorded amount, as it is spoken. Words, such as "unknown", stay as they are."""
    if text is None or not text.replace(".", "").isdecimal():
        return text or NONE
    return game.currency.spoken(int(Decimal(text).scaleb(game.currency.places)))


def spot_name(game: Game, name: str) -> str:
    spot = parse_spot(name)
    return f"Seat {spot.seat} {label(game, spot.wager)}"


def label(game: Game, wager: str) -> str:
    return game.labels.get(wager, wager)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _change(game: Game, name: str, old: Any, new: Any, cards: Mapping[Place, Card]) -> Change:
    def said(what: str, say: Any) -> Change:
        before, after = (say(value) if value else NONE for value in (old, new))
        return {"what": what, "before": before, "after": after}

    fact, _, of = name.partition(" ")
    match fact:
        case "stake" | "toke" | "share":
            what = spot_name(game, of) + ("" if fact == "stake" else f" {fact}")
            return said(what, lambda amount: money(game, amount))
        case "meter":
            return said(f"{label(game, of)} meter", lambda amount: money(game, amount))
        case "fee":
            return said(f"Seat {of}'s fee, not yet locked", lambda amount: money(game, amount))
        case "limits":
            return said(f"{label(game, of)} limits", lambda ends: _limits(game, *ends))
        case "discard":
            faces = {place.number: card for place, card in cards.items() if place.hand == int(of)}
            change = said(f"Seat {of}'s discard", lambda n: faces.get(n, f"its card {n}"))
            return {**change, "cards": True} if old in faces and new in faces else change
        case "holds":
            return said("Holds", _holds)
        case "by_hand":
            return said("Keyed by hand", lambda spots: listed(spot_name(game, s) for s in spots))
        case "reminder":
            return said("Warning", spaced)
        case "suspect_deck":
            return said("Warning", lambda code: words.CHANGE_THE_DECK.get(code, code))
        case _ if fact in _SEATS:
            return said(_SEATS[fact], words.seats_name)
    return said(spaced(name).capitalize(), lambda value: spaced(str(value)))


def _holds(kinds: list[str]) -> str:
    return listed(spaced(k) + f" ({n} times)" * (n > 1) for k, n in Counter(kinds).items())


def _limits(game: Game, low: str | None, high: str | None) -> str:
    ends = [low and f"from {money(game, low)}", high and f"up to {money(game, high)}"]
    return " ".join(filter(None, ends)) or NONE


def _cards(places: list[Place], before: Facts, after: Facts) -> Iterator[Change]:
    places.sort(key=lambda place: (str(place.hand), place.number))
    for hand, group in groupby(places, key=lambda place: place.hand):
        numbers = [place.number for place in group]
        old, new = ([f.get(f"card {hand}.{n}") for n in numbers] for f in (before, after))
        change: Change = {
            "what": f"{words.hand_name(hand).capitalize()}, {words.cards_name(numbers)}",
            "before": " ".join(filter(None, old)) or NONE,
            "after": " ".join(filter(None, new)) or NONE,
        }
        yield {**change, "cards": True} if any(old) and any(new) else change
