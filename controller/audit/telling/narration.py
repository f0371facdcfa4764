"""The words of a closed round's timeline. They name cards: use them on sealed records only."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from controller.audit.records import Record
from controller.errors import listed
from controller.files.shown import as_text
from controller.games.game import Game
from controller.games.layout import SHOWDOWN, Place, parse_place
from controller.poker.cards import Card
from controller.stored.upgrades import Stored
from controller.table.state import Table
from controller.table.values import parse_spot
from controller.view.changes import RULINGS, changes, in_a_line, label, money, spaced, spot_name
from controller.words import place_name, seats_name

_PLAIN = {
    "restart": "The controller restarted",
    "stalled": "The controller stalled, and can't tell if the cards or the chips came first",
    "fault": "The controller failed on an input",
    "close": "The next card closed the round",
    "sign_out": "The dealer signed out",
    "configure": "New rules took effect",
}

Arrivals = Sequence[Sequence[Any]]
Cards = Mapping[Place, Card]


def narrate(
    input: Stored, game: Game, table: Table | None, arrivals: Arrivals | None = None
) -> str | None:
    """`table` has taken the input. `arrivals` say where cards went, in place of its open round."""
    if arrivals is None:
        arrivals = table.open_round.script.arrivals if table and table.open_round else []
    words = _words(input, game, _cards(table))
    if input["do"] == "card":
        words = f"{words}{', counted' if table and table.deck.count else _went(input, arrivals)}"
    refusal = f" (refused: {input['refused']})" if "refused" in input else ""
    return words and as_text(words + refusal)


def narrate_event(record: Record, game: Game, table: Table | None = None) -> str | None:
    words = _event(record, game, table)
    return words and as_text(words)


def chips_counted(chips: Mapping[str, int], symbol: str) -> str:
    """Like "80 x $25 and 4 x $0.50"."""

    def value(text: str) -> str:
        return (
            f"{symbol}{Decimal(text):,f}" if Decimal(text) % 1 else f"{symbol}{Decimal(text):,.0f}"
        )

    return listed(f"{count:,} x {value(text)}" for text, count in chips.items()) or "no chips"


def payout_ending(put_right: bool, outcome: str) -> str:
    if put_right:
        return "It was put right"
    return "The round was then voided" if outcome == "void" else "It was not seen put right"


def _event(record: Record, game: Game, table: Table | None) -> str | None:
    match record.type:
        case "ruling" if record.data["after"]:
            return f"RULED: {ruled(record.data, game, _cards(table))}"
        case "amendment":
            return f"AMENDED round {record.data['round']}: {amended(record.data)}"
        case "incident":
            return f"INCIDENT: {record.data['text']}"
        case "claim":
            shares = record.data["shares"].items()
            won = listed(f"{share} for seat {seat}" for seat, share in shares)
            return f"Claim {record.data['claim']} on the floor's {record.data['linked']}: {won}"
        case "meter" if record.data["entries"]:
            return _booked(record.data)
        case "step":
            return f"Step: {spaced(record.data['step'])}"
        case "round_closed":
            summary = record.data["summary"]
            return ". ".join([f"Round closed: {summary['outcome']}", *_mispaid(summary, game)])
    return None


def _mispaid(summary: Stored, game: Game) -> Iterator[str]:
    for each in summary["incidents"]:
        if each["kind"] == "wrong_payout":
            due, found = money(game, each["due"]), money(game, each["found"])
            yield f"Seat {each['seat']} {label(game, each['spot'])} held {found}, with {due} due"
            yield payout_ending(each["put_right"], summary["outcome"])


def ruled(ruling: Stored, game: Game, cards: Cards | None = None) -> str:
    """The values before and after."""
    before, after = ruling["before"], ruling["after"]
    if ruling["do"] == "void" and not ruling["round"]:
        return f"no round was open; {in_a_line(changes(game, before, after))}"
    if ruling["do"] == "void":
        late = " after the showdown" * (before.get("step") == SHOWDOWN)
        return f"the round is void{late}, and every wager is returned: {_stakes(before, game)}"
    return in_a_line(changes(game, before, after, cards))


def amended(amendment: Stored) -> str:
    moved = ""
    if adjustment := amendment["adjustment"]:
        action = "collect {} from" if adjustment.startswith("-") else "pay {} to"
        moved = f"{action.format(adjustment.lstrip('-'))} seat {amendment['seat']}, "
    return as_text(f"supervisor {amendment['by']}: {moved}{amendment['note']}")


def _stakes(facts: Stored, game: Game) -> str:
    """Seat by seat."""
    seats: dict[int, list[str]] = {}
    for name, amount in facts.items():
        fact, _, of = name.partition(" ")
        if fact in ("stake", "toke") and amount:
            seat, wager = parse_spot(of)
            what = label(game, wager) + " toke" * (fact == "toke")
            seats.setdefault(seat, []).append(f"{what} {money(game, amount)}")
    said = (f"Seat {seat} {listed(stakes)}" for seat, stakes in sorted(seats.items()))
    return "; ".join(said) or "there were none"


def _booked(meter: Stored) -> str:
    """To the fraction of a cent, as the meter's account has it."""

    def entry(booking: Stored) -> str:
        whose = f" ({booking['share']} to seat {booking['seat']})" if "seat" in booking else ""
        return f"{spaced(booking['kind'])} {booking['amount']}{whose}"

    return f"Booked on the {meter['label']} meter: {listed(map(entry, meter['entries']))}"


def _cards(table: Table | None) -> Cards:
    return table.open_round.cards if table and table.open_round else {}


def _words(input: Stored, game: Game, cards: Cards) -> str | None:
    match input:
        case {"do": "card", "card": card}:
            return f"Card {card}"
        case {"do": "chips", "spot": name, "amount": amount}:
            now = "covered" if amount is None else amount if amount.strip("0.") else "empty"
            return f"{spot_name(game, name)}: {now}"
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
        case {"do": "meter", "wager": wager, "amount": None}:
            return f"The {label(game, wager)} lost its link to the floor"
        case {"do": "meter", "wager": wager, "amount": amount}:
            return f"The floor's {label(game, wager)} meter stood at {money(game, amount)}"
        case {"do": "award", "wager": wager, "shares": shares}:
            won = (f"{money(game, amount)} to seat {seat}" for seat, amount in shares.items())
            return f"The floor awarded {listed(won)}, from the {label(game, wager)} meter"
        case {"do": "sign_in", "dealer": dealer}:
            return f"{dealer['name']} ({dealer['id']}) signed in"
        case {"do": what} if what in _PLAIN:
            return _PLAIN[what]
    if entry := _entry(input, game):
        who = "Supervisor" if "reason" in input else "Dealer"
        return f"{who} {input['by']} {entry}" + (
            f": {input['reason']}" if input.get("reason") else ""
        )
    if (deed := _deed(input, game, cards)) is None:
        return spaced(input["do"]).capitalize()
    if "reason" in input:
        return f"Supervisor {input['by']}, {RULINGS[input['do']]}{deed}: {input['reason']}"
    return f"Dealer {input['by']} {deed}"


def _entry(input: Stored, game: Game) -> str | None:
    """Of the table's day."""

    def counted(chips: Mapping[str, int]) -> str:
        total = sum(Decimal(value) * count for value, count in chips.items())
        return f"{money(game, str(total))} ({chips_counted(chips, game.currency.symbol)})"

    match input:
        case {"do": "seat_player", "seat": seat, "player": card}:
            return f"seated card {card} at seat {seat}" if card else f"freed seat {seat}"
        case {"do": "buy_in", "amount": amount, "seat": seat}:
            return f"took a buy-in of {money(game, amount)}" + (f" at seat {seat}" if seat else "")
        case {"do": "open_table", "tray": tray}:
            return f"opened the table with {counted(tray)}"
        case {"do": "close_table", "tray": tray}:
            return f"closed the table with {counted(tray)}"
        case {"do": "recount", "tray": tray}:
            return f"recounted the tray as {counted(tray)}"
        case {"do": "fill" | "credit" as do, "chips": chips, "slip": slip}:
            return f"signed {do} slip {slip} for {counted(chips)}"
        case {"do": "count_drop", "amount": amount}:
            return f"keyed a counted drop of {money(game, amount)}"
        case {"do": "strike", "entry": entry}:
            return f"struck entry {entry}"
    return None


def _deed(input: Stored, game: Game, cards: Cards) -> str | None:
    """What a dealer did, or what a supervisor named. A ruling's own record has what it changed."""
    spot = f"seat {input.get('seat')} {label(game, input.get('spot') or 'every spot')}"
    match input:
        case {"do": "stake", "amount": amount}:
            return f"keyed {spot}: {money(game, amount) if amount.strip('0.') else 'no bet'}"
        case {"do": "toke", "amount": amount}:
            return f"keyed a toke of {money(game, amount)} on {spot}"
        case {"do": "same_stakes"}:
            whose = f"seat {input['seat']}" if input.get("seat") else "every seat"
            return f"confirmed the last stakes of {whose}"
        case {"do": "fold", "seat": seat}:
            return f"folded seat {seat}"
        case {"do": "discard", "seat": seat}:
            return f"named seat {seat}'s discard: {_discard(input, cards)}"
        case {"do": "count", "what": what}:
            return f"began to count the {what}"
        case {"do": "cancel_count"}:
            return "cancelled the count"
        case {"do": "set_stake", "amount": amount}:
            return f" ({spot} to {money(game, amount)})"
        case {"do": "key_share", "seat": seat, "amount": amount}:
            return f" (seat {seat}, {money(game, amount)})"
        case {"do": "enter_card", "card": card}:
            return f" ({card})"
        case {"do": "set_discard", "seat": seat}:
            return f" (seat {seat}, {_discard(input, cards)})"
        case {"do": "missed_card" | "burn_card", "at": at}:
            many = f"{input['cards']} cards from " if input.get("cards", 1) > 1 else ""
            return f" ({many}{f'card {at}' if at else 'the last card'})"
        case {"do": "set_seats", "seats": seats}:
            return f" ({seats_name(seats)})"
        case {"do": "dead_hand" | "close_seat", "seat": seat}:
            undone = False in (input.get("dead"), input.get("closed"))
            return f" (seat {seat}{', undone' * undone})"
        case {"do": "amend", "round": round}:
            return f" (round {round})"
    return "" if input["do"] in RULINGS else None


def _discard(input: Stored, cards: Cards) -> str:
    index = input["index"]
    return input["card"] or cards.get(Place(input["seat"], index), f"its card {index}")


def _went(draw: Stored, arrivals: Arrivals) -> str:
    for ms, card, went in reversed(arrivals):
        if (ms, card) == (draw["ms"], draw["card"]):
            return f" to {place_name(parse_place(went))}" if "." in went else f", {went}"
    return ""
