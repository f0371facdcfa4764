"""What each showdown of five-card hands nets, by the level of the seat's hand."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

import numpy as np

from controller.games.game import Game
from controller.odds.classes import class_of
from controller.odds.payouts import Payouts
from controller.odds.solving.hands import Array, ranked
from controller.poker.ranking import Hand

# The five outcomes for the seat. "Unqualified" is said of the dealer's hand.
BEATS_UNQUALIFIED, BEATS, TIES, LOSES_TO_UNQUALIFIED, LOSES = range(5)
WINS, LOSSES = slice(TIES), slice(TIES + 1, None)


def qualifying_level(game: Game) -> int:
    return next(level for level, hand in enumerate(ranked()) if game.qualifies(hand))


def nets_by_level(game: Game, stay: int, fee: int = 0) -> Array:
    """By [level, outcome], as `Payouts.net` gives them. One that can't happen means nothing."""
    payouts, ranking, qualifier = Payouts(game), ranked(), qualifying_level(game)

    def nets(low: Hand, high: Hand) -> list[int]:
        wins = (high, ranking[0]), (high, ranking[qualifier])
        losses = (low, ranking[qualifier - 1]), (low, ranking[-1])
        return [payouts.net(stay, *hands, fee) for hands in (*wins, (low, low), *losses)]

    return by_class(nets)


def by_class(value: Callable[[Hand, Hand], object]) -> Array:
    """By level. No paytable splits a class, so each is asked once, of its lowest and highest."""
    classes = _classes()
    return np.repeat(np.array([value(c[0], c[-1]) for c in classes]), list(map(len, classes)), 0)


@cache
def _classes() -> list[list[Hand]]:
    return [list(hands) for _, hands in groupby(ranked(), class_of)]
