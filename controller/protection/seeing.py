"""What the games' models of a player who sees a card have in common.

A model only has to be rough. A poor one finds a player later, but can never flag an honest one
more often: that rests on each ratio's being taken over cards that nobody at the table can see.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from controller.odds.solving.hands import Array
from controller.poker.cards import DECK, Card
from controller.protection.guesses import Fit

SLIPS = 0.03  # the share of decisions that even a player who sees a card makes at random
BLIND_SLIPS = 0.1  # and that a player who sees none does
_NUMBER = {card: n for n, card in enumerate(DECK)}


def numbers(cards: Iterable[Card]) -> list[int]:
    return [_NUMBER[card] for card in cards]


def deck_without(cards: Iterable[int]) -> Array:
    left = np.ones(len(DECK), bool)
    left[list(cards)] = False
    return left


def chance_of(
    taken: Array | float, others: Sequence[Array | float], blur: float, slips: float = SLIPS
) -> Array:
    """That a choice worth `taken` is made. Worths within `blur` of each other are hard to part."""
    odds = sum(np.exp(np.minimum((other - taken) / blur, 30)) for other in others)
    return np.asarray((1 - slips) / (1 + odds) + slips / (1 + len(others)))


def fit(real: float, average: float, blind: float) -> Fit:
    """From the chance of some decisions: on the real cards, on average, and with none seen."""
    return Fit(float(real / average), float(average / blind))
