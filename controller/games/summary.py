"""The round summary: the one JSON shape for a closed round."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from controller.games.game import Game
from controller.games.layout import BOARD, DEALER, Place
from controller.games.settlement import SeatResult
from controller.games.showing import NotKnown, Showing
from controller.poker.announce import announce
from controller.poker.cards import Card
from controller.poker.money import Currency, odds_text
from controller.poker.ranking import Hand

Json: TypeAlias = dict[str, Any]


def round_summary(
    game: Game,
    number: int,
    cards: Mapping[Place, Card],
    seats: Iterable[tuple[Showing, SeatResult]],
    *,
    void: bool = False,
) -> Json:
    """A void round's cards are listed but not ranked: they may be short, or foul."""
    house = Showing(cards)
    return {
        "round": number,
        "game": game.name,
        "outcome": "void" if void else "settled",
        "board": house.faces(house.places(BOARD)),
        "dealer": dealer_summary(game, house, ranked=not void),
        "seats": [
            {
                "seat": showing.seat,
                **hand_summary(game, showing, ranked=not void),
                **result_summary(result, game.currency),
            }
            for showing, result in seats
        ],
        "incidents": [],
    }


def dealer_summary(game: Game, showing: Showing, *, ranked: bool) -> Json:
    hand = _if_known(game.dealer_hand, showing) if ranked else None
    return {
        "cards": showing.faces(showing.places(DEALER)),
        **_describe(hand),
        "qualifies": hand and game.qualifies(hand),
    }


def hand_summary(game: Game, showing: Showing, *, ranked: bool) -> Json:
    held = game.held_by(showing)
    hand = _if_known(game.seat_hand, showing) if ranked and held else None
    summary = {"cards": showing.faces(held), **_describe(hand)}
    if drawn := showing.cards.get(Place(showing.seat, game.hand_size + 1)):
        summary["draw"] = drawn
        summary["discard"] = showing.discard and showing.cards[Place(showing.seat, showing.discard)]
    return summary


def result_summary(result: SeatResult, currency: Currency) -> Json:
    summary: Json = {
        "folded": result.folded,
        "net": currency.text(result.net),
        "wagers": {
            name: {
                "stake": currency.text(wager.stake),
                "result": wager.verdict.result,
                "odds": wager.verdict.odds and odds_text(wager.verdict.odds),
                "net": currency.text(wager.net),
            }
            for name, wager in result.wagers.items()
        },
    }
    if result.over_cap:
        summary["over_cap"] = currency.text(result.over_cap)
    return summary


def _if_known(rank: Callable[[Showing], Hand], showing: Showing) -> Hand | None:
    try:
        return rank(showing)
    except NotKnown:
        return None


def _describe(hand: Hand | None) -> Json:
    return {
        "hand": hand and hand.category.key,
        "best_five": hand and list(hand.best_five),
        "call": hand and announce(hand),
    }
