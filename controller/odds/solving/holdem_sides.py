"""Hold'em's side bets that a fold loses, counted by texture over the hands that stay."""

from math import comb

import numpy as np

from controller.games.layout import BEATEN, BOARD, DEALER, Wager
from controller.odds.played import Ended
from controller.odds.solving.boards import DEALER_HANDS, HANDS, HOLES, LEFT, Rivals, Texture
from controller.odds.solving.hands import Array, level_of, made_at, made_of, named, ranked, subsets
from controller.odds.solving.levels import best_levels
from controller.odds.solving.showdowns import LOSSES

_HOLDS = (HANDS[:, :, None] == np.arange(LEFT)).any(1).astype(float)  # [hand, card]


class Tally:
    """A bet is judged on the seat's two cards, the dealer's or neither, with any of the board."""

    def __init__(self, bet: Wager) -> None:
        self._cards = bet.cards
        self._has_hole = bool({*bet.cards} - {"flop", BOARD})
        self._by_level = np.zeros(len(ranked()), np.int64)
        self._by_flop = np.zeros((comb(52, 3) if "flop" in bet.cards else 1, len(HOLES)), np.int64)

    def add(self, texture: Texture, stays: Array) -> None:
        """`stays` says, by [board, flop, hand], whether the seat reaches the showdown."""
        if "flop" not in self._cards:
            stays = stays.sum(1, keepdims=True)
        stays = texture.weights[:, None, None] * stays
        if BEATEN in self._cards:
            np.add.at(self._by_level, texture.levels, _beaten(texture, stays.sum((0, 1))))
            return
        deals = _facing(stays) if DEALER in self._cards else DEALER_HANDS * stays
        if BOARD not in self._cards:
            rows = texture.flops[:, :, None] if "flop" in self._cards else 0
            cells = len(HOLES) * rows + texture.holes[:, None]
            np.add.at(self._by_flop.ravel(), cells.ravel(), deals.ravel())
        elif self._has_hole:
            np.add.at(self._by_level, texture.levels, deals.sum((0, 1)))
        else:
            self._by_level[level_of(named(texture.boards[0]))] += deals.sum()

    def ended(self, deals: int) -> Ended:
        if BEATEN in self._cards or BOARD in self._cards:
            return Ended(made_at(self._by_level), deals)
        if "flop" not in self._cards:
            return Ended(made_of(HOLES, self._by_flop[0]), deals)
        if not self._has_hole:
            return Ended(made_of(subsets(3), self._by_flop.sum(1)), deals)
        by_level = np.zeros_like(self._by_level)
        for flop, counts in zip(subsets(3), self._by_flop, strict=True):
            if counts.any():
                np.add.at(by_level, best_levels(flop, HOLES), counts)
        return Ended(made_at(by_level), deals)


def _facing(stays: Array) -> Array:
    """For each hand as the dealer's: the seat's hands that stay and share no card with it."""
    sharing = (stays @ _HOLDS @ _HOLDS.T).astype(np.int64) - stays  # its own is counted twice
    return np.asarray(stays.sum(-1, keepdims=True) - sharing)


def _beaten(texture: Texture, stays: Array) -> Array:
    """The deals in which each hand is the lower: as the seat's, and then as the dealer's."""
    seats = Rivals(texture.levels, stays)
    stronger = seats.weaker_than(len(ranked())) - seats.no_better()
    return np.asarray(stays * texture.outcomes[LOSSES].sum(0) + stronger)
