"""All that a sign is sent. It is picked from the public view, and names no person or incident."""

from collections.abc import Iterator, Mapping
from typing import Any

from typing_extensions import TypedDict

from controller.errors import listed
from controller.games.incidents import INCIDENTS, Holds
from controller.poker.cards import Card
from controller.table.events import CurrencyFacts
from controller.view import posted_words as words
from controller.view.posted import Notice, Posted
from controller.view.shapes import View, shows_table

PAGE_WORDS = {
    "board": words.BOARD_CARDS,
    "dealer": words.DEALER_CARDS,
    "envy": words.ENVY,
    "envy_is": words.ENVY_IS,
    "max_payout": words.MAX_PAYOUT,
    "meter_closed": words.METER_CLOSED,
    "no_meter": words.NO_METER,
    "test_table": words.TEST_TABLE,
}


class Showdown(Notice):
    dealer: list[Card]
    board: list[Card]
    best_five: list[Card]  # the dealer's; empty if the hand isn't called
    won: dict[str, list[str]]  # by wager or award: the lines that any seat won on
    jackpots: dict[str, str]  # by wager: the words for a meter that has been hit


class Felt(TypedDict):
    """What stays the same from round to round."""

    posted: Posted
    words: dict[str, str]
    currency: CurrencyFacts
    dealer_size: int
    board_size: int
    progressives: list[str]


class SignMessage(TypedDict):
    felt: Felt
    meters: dict[str, str | None]  # by wager; one that can't be vouched for is null or left out
    showdown: Showdown | None


def sign_message(felt: Felt, view: Mapping[str, Any]) -> SignMessage:
    # A table that has stopped still sends its last view, which may no longer be true.
    if not shows_table(view) or view["stopped"]:
        return {"felt": felt, "meters": {}, "showdown": None}
    meters = {meter["wager"]: meter["amount"] for meter in view["meters"]}
    return {"felt": felt, "meters": meters, "showdown": _showdown(view)}


def _showdown(view: View) -> Showdown | None:
    dealer = view["dealer"]
    if "cards" not in dealer or _results_are_in_doubt(view):
        return None
    heading = words.DEALER_SHOWS if dealer["size"] else words.BOARD_SHOWS
    qualifies = dealer.get("qualifies")
    return {
        "heading": dealer["call"] or heading,
        "text": "" if qualifies is None else words.QUALIFIES[qualifies],
        "dealer": dealer["cards"],
        "board": view["board"]["cards"],
        "best_five": dealer["best_five"] or [],
        "won": _won(view),
        "jackpots": dict(_jackpots(view)),
    }


def _results_are_in_doubt(view: View) -> bool:
    """A jackpot that only waits to be confirmed is not: its line should be lit."""
    return any(INCIDENTS[hold["kind"]].holds is not Holds.CLOSE for hold in view["holds"])


def _won(view: View) -> dict[str, list[str]]:
    won: dict[str, set[str]] = {}
    for seat in view["seats"]:
        for wager, line in seat["result"].get("lines", {}).items() if "result" in seat else ():
            won.setdefault(wager, set()).add(line)
    return {wager: sorted(lines) for wager, lines in won.items()}


def _jackpots(view: View) -> Iterator[tuple[str, str]]:
    """Only until it is confirmed: a linked meter then drops, and is no longer what was hit."""
    results = {seat["seat"]: seat["result"] for seat in view["seats"] if "result" in seat}
    paid = {seat: each["wagers"] for seat, each in results.items() if each["call_supervisor"]}
    for wager in (meter["wager"] for meter in view["meters"]):
        hits = [
            words.HIT.format(seat=seat, share=wagers[wager]["share"])
            for seat, wagers in paid.items()
            if "share" in wagers.get(wager, ())
        ]
        if hits:
            yield wager, words.JACKPOT.format(hits=listed(hits))
