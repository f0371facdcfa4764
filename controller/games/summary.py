"""The round summary: the one JSON shape for a closed round."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal, NotRequired, TypeAlias, cast

from typing_extensions import TypedDict

from controller.games.game import Game, Result
from controller.games.incidents import IncidentKind
from controller.games.layout import BOARD, DEALER, Place
from controller.games.settlement import SeatResult, WagerResult
from controller.games.showing import NotKnown, Showing
from controller.poker.announce import announce
from controller.poker.cards import Card
from controller.poker.money import Currency, odds_text, percent_text
from controller.poker.ranking import Hand

Json: TypeAlias = dict[str, Any]
"""For what has no fixed shape, or hasn't been checked yet."""

Money: TypeAlias = str | None
"""A decimal in the currency's precision, or None if nobody knows it."""


class Apart(TypedDict):
    """Money that is no part of a wager's own figures."""

    stake: Money
    net: Money


class AssumedTotals(TypedDict):
    net: Money
    paid: Money


class WagerSummary(TypedDict):
    stake: Money
    result: Result
    odds: str | None
    share: NotRequired[str]  # of a meter. Its `net` is unknown until a linked meter has awarded it
    net: Money
    keyed_late: NotRequired[bool]
    assumed: NotRequired[Apart]
    toke: NotRequired[Apart]


class AwardSummary(TypedDict):
    odds: str | None
    net: Money
    assumed: NotRequired[Apart]


class ResultSummary(TypedDict):
    folded: bool
    net: Money
    wagers: dict[str, WagerSummary]
    awards: NotRequired[dict[str, AwardSummary]]
    over_cap: NotRequired[Money]
    assumed: NotRequired[AssumedTotals]


class HandSummary(TypedDict):
    cards: list[Card]
    hand: str | None
    best_five: list[Card] | None
    call: str | None
    draw: NotRequired[Card]
    discard: NotRequired[Card | None]


class DealerSummary(HandSummary):
    qualifies: bool | None


class SeatSummary(HandSummary, ResultSummary):
    seat: int
    player: NotRequired[str]  # a loyalty card's number
    corrected: NotRequired[bool]


class Whereabouts(TypedDict, total=False):
    seat: int
    spot: str


class Mispayment(TypedDict, total=False):
    due: str
    found: str
    put_right: bool


class IncidentSummary(Whereabouts, Mispayment):
    kind: IncidentKind
    text: str


class RoundSummary(TypedDict):
    round: int
    game: str
    outcome: Literal["settled", "void"]
    board: list[Card]
    dealer: DealerSummary
    seats: list[SeatSummary]
    incidents: list[IncidentSummary]


def round_summary(
    game: Game,
    number: int,
    cards: Mapping[Place, Card],
    seats: Iterable[tuple[Showing, SeatResult]],
    *,
    void: bool = False,
) -> RoundSummary:
    """A void round's cards are listed but not ranked: they may be short, or foul."""
    house = Showing(cards)
    return {
        "round": number,
        "game": game.name,
        "outcome": "void" if void else "settled",
        "board": house.faces(house.places(BOARD)),
        "dealer": dealer_summary(game, house, ranked=not void),
        "seats": [_seat(game, showing, result, ranked=not void) for showing, result in seats],
        "incidents": [],
    }


def dealer_summary(game: Game, showing: Showing, *, ranked: bool) -> DealerSummary:
    hand = _if_known(game.dealer_hand, showing) if ranked and game.dealer_plays else None
    cards = showing.faces(showing.places(DEALER))
    return {**_describe(cards, hand), "qualifies": game.qualifies(hand) if hand else None}


def hand_summary(game: Game, showing: Showing, *, ranked: bool) -> HandSummary:
    held = game.held_by(showing)
    hand = _if_known(game.seat_hand, showing) if ranked and held else None
    summary = _describe(showing.faces(held), hand)
    if drawn := showing.cards.get(Place(showing.seat, game.hand_size + 1)):
        summary["draw"] = drawn
        summary["discard"] = showing.cards.get(Place(showing.seat, showing.discard or 0))
    return summary


def result_summary(result: SeatResult, currency: Currency) -> ResultSummary:
    summary: ResultSummary = {
        "folded": result.folded,
        "net": currency.text(result.net),
        "wagers": {name: _wager(each, currency) for name, each in result.wagers.items()},
    }
    if result.awards:
        won = {name: _wager(each, currency) for name, each in result.awards.items()}
        summary["awards"] = {name: {"odds": w["odds"], "net": w["net"]} for name, w in won.items()}
    if result.over_cap:
        summary["over_cap"] = currency.text(result.over_cap)
    for name, toke in result.tokes.items():
        summary["wagers"][name]["toke"] = _apart(toke, currency)
    if assumed := result.assumed:
        summary["assumed"] = {
            "net": currency.text(assumed.net),
            "paid": currency.text(assumed.paid),
        }
        for name, wager in assumed.wagers.items():
            if wager != result.wagers[name]:
                summary["wagers"][name]["assumed"] = _apart(wager, currency)
        for name, award in assumed.awards.items():
            if award != result.awards[name]:
                summary["awards"][name]["assumed"] = _apart(award, currency)
    return summary


def payments(result: ResultSummary) -> dict[str, WagerSummary]:
    """A seat's wagers in paying order, and then its awards, as wins with a blank for a stake."""
    return result["wagers"] | {
        name: cast(WagerSummary, {"stake": "", "result": "win", **award})
        for name, award in result.get("awards", {}).items()
    }


def amount_won(result: ResultSummary) -> Decimal:
    """What its wins with known stakes come to, under any cap."""
    wins = (Decimal(w["net"] or 0) for w in payments(result).values() if w["result"] == "win")
    return sum(wins, Decimal(0)) - Decimal(result.get("over_cap") or 0)


def _if_known(rank: Callable[[Showing], Hand], showing: Showing) -> Hand | None:
    try:
        return rank(showing)
    except NotKnown:
        return None


def _seat(game: Game, showing: Showing, result: SeatResult, *, ranked: bool) -> SeatSummary:
    hand, money = hand_summary(game, showing, ranked=ranked), result_summary(result, game.currency)
    return {"seat": showing.seat, **hand, **money}  # type: ignore[typeddict-item]


def _wager(wager: WagerResult, currency: Currency) -> WagerSummary:
    summary: WagerSummary = {
        "stake": currency.text(wager.stake),
        "result": wager.verdict.result,
        "odds": odds_text(wager.verdict.odds) if wager.verdict.odds else None,
        "net": currency.text(wager.net),
    }
    if wager.verdict.share:
        summary["share"] = percent_text(wager.verdict.share)
    return summary


def _apart(wager: WagerResult, currency: Currency) -> Apart:
    return {"stake": currency.text(wager.stake), "net": currency.text(wager.net)}


def _describe(cards: list[Card], hand: Hand | None) -> HandSummary:
    if hand is None:
        return {"cards": cards, "hand": None, "best_five": None, "call": None}
    best, call = list(hand.best_five), announce(hand)
    return {"cards": cards, "hand": hand.category.key, "best_five": best, "call": call}
