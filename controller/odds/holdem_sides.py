"""Hold'em's side bets that a fold loses, counted board by board over the hands that stay."""

from math import comb

import numpy as np

from controller.games.layout import BEATEN, BOARD, DEALER, Wager
from controller.odds.boards import DEALER_HANDS, HOLES, LOSSES, Board, Rivals
from controller.odds.hands import Array, level_of, made_at, made_of, named, ranked, subsets
from controller.odds.levels import best_levels
from controller.odds.played import Ended

_HOLDS = (HOLES[:, :, None] == np.arange(52)).any(1).astype(float)  # [hole, card]


class Tally:
    """A bet is judged on the seat's two cards, the dealer's or neither, with any of the board."""

    def __init__(self, bet: Wager) -> None:
        self._cards = bet.cards
        self._has_hole = bool({*bet.cards} - {"flop", BOARD})
        self._by_level = np.zeros(len(ranked()), np.int64)
        self._by_flop = np.zeros((comb(52, 3) if "flop" in bet.cards else 1, len(HOLES)), np.int64)

    def add(self, board: Board, stays: Array) -> None:
        """`stays` says, by [flop, hand], whether the seat reaches the showdown."""
        if "flop" not in self._cards:
            stays = stays.sum(0, keepdims=True)
        if BEATEN in self._cards:
            np.add.at(self._by_level, board.levels, board.weight * _beaten(board, stays[0]))
            return
        deals = board.weight * (
            _facing(board, stays) if DEALER in self._cards else DEALER_HANDS * stays
        )
        if BOARD not in self._cards:
            rows = board.flops if "flop" in self._cards else np.zeros(1, np.intp)
            self._by_flop[rows[:, None], board.holes] += deals
        elif self._has_hole:
            np.add.at(self._by_level, board.levels, deals[0])
        else:
            self._by_level[level_of(named(board.cards))] += deals.sum()

    def ended(self, deals: int) -> Ended:
        if BEATEN in self._cards or BOARD in self._cards:
            return Ended(made_at(self._by_level), deals)
        if "flop" not in self._cards:
            return Ended(made_of(HOLES, self._by_flop[0]), deals)
        if not self._has_hole:
            return Ended(made_of(subsets(3), self._by_flop.sum(1)), deals)
        by_level = np.zeros_like(self._by_level)
        for flop, counts in zip(subsets(3), self._by_flop, strict=True):
            np.add.at(by_level, best_levels(flop, HOLES), counts)
        return Ended(made_at(by_level), deals)


def _facing(board: Board, stays: Array) -> Array:
    """For each hand as the dealer's: the seat's hands that stay and share no card with it."""
    holds = _HOLDS[board.holes]
    sharing = (stays @ holds @ holds.T).astype(np.int64) - stays  # its own is counted twice
    return np.asarray(stays.sum(1, keepdims=True) - sharing)


def _beaten(board: Board, stays: Array) -> Array:
    """The deals in which each hand is the lower: as the seat's, and then as the dealer's."""
    seats = Rivals(board.holes, board.levels, stays)
    stronger = seats.weaker_than(len(ranked())) - seats.weaker_than(board.levels + 1)
    return np.asarray(stays * board.outcomes[LOSSES].sum(0) + stronger)
