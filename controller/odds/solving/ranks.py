"""Unseen cards by their ranks alone: 1,820 sets of four, where the cards make 270,725."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from controller.odds.solving.hands import Array
from controller.odds.solving.levels import DIGITS


class RankSets:
    """Every way for so many cards to have ranks, each in rising order."""

    def __init__(self, size: int) -> None:
        self.ranks = np.array(list(combinations_with_replacement(range(13), size)), np.intp)
        self.keys = DIGITS[self.ranks].sum(1)
        self._columns = np.ascontiguousarray(self.ranks.T)
        # How many of the same rank come before each card.
        self._before = np.tril(self.ranks[:, :, None] == self.ranks[:, None], -1).sum(2).T.copy()
        self._orders = (self._before + 1).prod(0)
        row = {tuple(ranks): n for n, ranks in enumerate(self.ranks.tolist())}
        self.row = np.array([row[tuple(sorted(at))] for at in np.ndindex((13,) * size)])
        self.row = self.row.reshape((13,) * size)  # by each card's rank, in any order

    def ways(self, left: Array) -> Array:
        """How many sets of cards have each, from a pack with `left` of each rank."""
        choices = np.maximum(left[self._columns] - self._before, 0)
        return np.asarray(choices.prod(0) // self._orders)


@cache
def rank_sets(size: int) -> RankSets:
    return RankSets(size)


def ranks_among(cards: Array) -> Array:
    """How many of each rank a mask over the deck has."""
    return np.asarray(cards.reshape(4, 13).sum(0))


def without_one(values: Array, size: int, left: Array) -> Array:
    """From a value for each set of that size, each smaller set's mean over one more card."""
    grown, held = _grown(size)
    ways = np.maximum(left[:, None] - held, 0)
    return np.asarray((values[grown] * ways).sum(0) / (left.sum() - size + 1))


@cache
def _grown(size: int) -> tuple[Array, Array]:
    """By [rank, smaller set]: its row with that rank added, and how many of them it has."""
    smaller = rank_sets(size - 1).ranks
    held = (smaller == np.arange(13)[:, None, None]).sum(2)
    return rank_sets(size).row[tuple(smaller.T)].T.copy(), held
