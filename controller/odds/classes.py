"""Hands in classes that no paytable can tell apart: one example of each, and how many it has.

Small hands are counted here. Those of five cards or more, and beaten hands, need NumPy and time,
so their counts come with the package. `python -m controller.odds.counting` writes them afresh.
"""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from math import comb, prod
from typing import TypeAlias

from controller.errors import BadInput
from controller.games.game import Game
from controller.games.layout import BEATEN, Wager
from controller.games.showing import Showing
from controller.games.stud import ACE_KING
from controller.poker.cards import RANKS, SUITS, Card
from controller.poker.hands import FIVE_CARD
from controller.poker.ranking import Hand

Cards: TypeAlias = tuple[Card, ...]
Classes: TypeAlias = dict[Cards, int]

COUNTS_FILE = "counts.json"


def class_of(hand: Hand) -> tuple[str | None, bool]:
    """Its narrowest line, and whether it reaches the ace-king that stud's own tables start from."""
    return FIVE_CARD.line_of(hand), hand.strength >= ACE_KING


def _classes_for(game: Game, wager: Wager) -> Classes:
    """Each example's cards are in the order of `game.judged_places`."""
    return _stored(beaten_title(game)) if BEATEN in wager.cards else dealt(wager.judged_on)


def showings(game: Game, wager: Wager) -> Iterator[tuple[Showing, int]]:
    """Each class, laid out for the game to judge."""
    places = game.judged_places(wager)
    for cards, count in _classes_for(game, wager).items():
        yield Showing(dict(zip(places, cards, strict=True)), 1), count


@cache
def dealt(size: int) -> Classes:
    if size in FIVE_CARD.sizes:
        return _stored(dealt_title(size))
    classes = {}
    for ranks in combinations_with_replacement(RANKS, size):
        copies = Counter(ranks).values()
        suited = len(SUITS) * (len(copies) == size)
        classes[unsuited(ranks)] = prod(comb(len(SUITS), n) for n in copies) - suited
        if suited:
            classes[tuple(rank + SUITS[-1] for rank in ranks)] = suited
    return {cards: count for cards, count in classes.items() if count}


def unsuited(ranks: tuple[str, ...], suits: str = SUITS) -> Cards:
    """Cards of these ranks, which must be in order, spread evenly over the suits."""
    return tuple(rank + suits[i % len(suits)] for i, rank in enumerate(ranks))


def dealt_title(size: int) -> str:
    return f"{size} cards"


def beaten_title(game: Game) -> str:
    return f"the beaten hand, with {game.hand_size} cards each and {game.board_size} on the board"


@cache
def _stored(title: str) -> Classes:
    counts = json.loads((files("controller.odds") / COUNTS_FILE).read_bytes())
    if title not in counts:
        raise BadInput(f"the odds of {title} have not been counted")
    return {tuple(cards.split()): count for cards, count in counts[title].items()}
