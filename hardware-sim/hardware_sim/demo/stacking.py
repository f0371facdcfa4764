"""Stacking a deck, so that a seat gets a hand that it would wait years for."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, cycle

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.layout import BOARD, Place, Source
from controller.games.showing import Showing
from controller.poker.cards import DECK, RANKS, SUITS, UNREAD, Card
from controller.poker.hands import Ranking
from controller.poker.lines import Line

Planted = Mapping[Place, Card]

_MOST_IN_A_HAND = 5
_FILLINGS = 20  # of the places beyond those, before a hand is given up


def plant(
    game: Game,
    seat: int,
    cards: Sequence[Source],
    ranking: Ranking,
    line: Line,
    chance: random.Random,
) -> Planted:
    """Cards that make that line. The seat's own are the best of them, so the hand isn't shared."""
    showing = Showing(dict.fromkeys(game.full_deal([seat]), UNREAD), seat)
    places = sorted(game.places(cards, showing), key=lambda place: place.hand != seat)
    for hand in _hands(min(len(places), _MOST_IN_A_HAND)):
        if ranking.line(hand) in line.covers:
            rest = [card for card in DECK if card not in hand]
            for _ in range(_FILLINGS):
                filled = (*hand, *chance.sample(rest, len(places) - len(hand)))
                if ranking.line(filled) in line.covers:
                    return dict(zip(places, filled, strict=True))
    raise BadInput(f"The demo can't stack a deck for {line.label}.")


def best_hand(game: Game, seat: int, chance: random.Random) -> tuple[Line, Planted]:
    line = game.ranking.read(game.ranking.lines[0])
    return line, plant(game, seat, ("seat", BOARD), game.ranking, line, chance)


def stacked(deck: list[Card], places: Sequence[Place], planted: Planted) -> list[Card]:
    """That deck, with the planted cards moved so as to come out at their places."""
    due = {card for place, card in planted.items() if place in places}
    rest = [card for card in deck if card not in due]
    return [planted.get(place) or rest.pop(0) for place in places] + rest


def _hands(size: int) -> Iterator[tuple[Card, ...]]:
    """Every set of ranks from the highest down, in one suit and then in several."""
    for ranks in combinations_with_replacement(RANKS[::-1], size):
        for suits in "s", SUITS:
            hand = tuple(rank + suit for rank, suit in zip(ranks, cycle(suits)))
            if len(set(hand)) == size:
                yield hand
