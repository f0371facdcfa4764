"""Every hold'em board, with how each hand on it fares against all that the dealer can hold.

Each board, up to suit, is counted once: its 1,081 hands are ranked, and running totals for each
card say how many of the dealer's 990 hands each one beats.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from controller.games.game import Game
from controller.odds.classes import unsuited
from controller.odds.hands import Array, level_of, ranked, row_of, subsets, up_to_suit
from controller.poker.cards import DECK, RANKS

HOLES = subsets(2).astype(np.intp)
DEALER_HANDS, FLOPS = comb(45, 2), np.array(list(combinations(range(5), 3)))
WINS, LOSSES = slice(0, 2), slice(3, 5)  # of the five outcomes in `Boards.outcomes`


class Board(NamedTuple):
    cards: Array
    weight: int  # how many boards differ from it only in suits
    flops: Array
    holes: Array  # the rest are by hand
    levels: Array
    outcomes: Array


class Boards:
    def __init__(self, game: Game) -> None:
        self.ranking = ranked()[0]
        self.qualifier = next(n for n, hand in enumerate(self.ranking) if game.qualifies(hand))

        # Without a flush a hand's level follows from its ranks; with one, from the suited cards.
        by_ranks = {
            sum(5 ** RANKS.index(rank) for rank in ranks): level_of(unsuited(ranks))
            for ranks in combinations_with_replacement(RANKS, 7)
            if max(Counter(ranks).values()) <= 4
        }
        self._keys = np.array(sorted(by_ranks))
        self._unsuited = np.array([by_ranks[key] for key in self._keys], np.int16)
        self._suited = np.zeros(1 << 13, np.int16)
        for ranks in (each for size in (5, 6, 7) for each in combinations(range(13), size)):
            self._suited[sum(1 << r for r in ranks)] = level_of([DECK[r] for r in ranks])
        self._hole_keys, self._key_of_hole = np.unique(
            (5 ** (HOLES % 13)).sum(1), return_inverse=True
        )
        self._hole_bits = (1 << HOLES).sum(1)

    def each(self, progress: Callable[[float], None]) -> Iterator[Board]:
        rows, weights, _ = up_to_suit(5)
        boards = subsets(5)[rows].astype(np.intp)
        for n, (board, weight, flops) in enumerate(
            zip(boards, weights, row_of(boards[:, FLOPS]), strict=True)
        ):
            if not n % 1000:
                progress(n / len(rows))
            holes, levels = self.rank(board.tolist())
            yield Board(board, int(weight), flops, holes, levels, self.outcomes(holes, levels))

    def rank(self, board: list[int]) -> tuple[Array, Array]:
        bits = sum(1 << card for card in board)
        holes = np.flatnonzero(self._hole_bits & bits == 0)
        keys = self._hole_keys + sum(5 ** (card % 13) for card in board)
        levels = self._unsuited.take(self._keys.searchsorted(keys), mode="clip")[
            self._key_of_hole[holes]
        ]
        for shift in range(0, 52, 13):
            if (bits >> shift & 0x1FFF).bit_count() >= 3:
                levels = np.maximum(
                    levels, self._suited[(self._hole_bits[holes] | bits) >> shift & 0x1FFF]
                )
        return holes, levels

    def outcomes(self, holes: Array, levels: Array) -> Array:
        """How many dealer's hands each hand [beats unqualified, beats qualified, ties, loses to
        unqualified, loses to qualified]."""
        present = np.zeros(len(self.ranking), bool)
        present[levels] = True
        distinct = np.flatnonzero(present)
        step = np.zeros(len(present), np.intp)
        step[distinct] = np.arange(len(distinct))
        at, first, second = step[levels], HOLES[holes, 0], HOLES[holes, 1]
        # below[n, card]: the hands that hold this card and are weaker than the n-th level here.
        cells = np.concatenate([52 * at + 52 + first, 52 * at + 52 + second])
        below = np.bincount(cells, minlength=52 * (len(distinct) + 1)).reshape(-1, 52).cumsum(0)
        total, flat = below.sum(1) // 2, below.ravel()

        def weaker_than(n: Array | int) -> Array:
            """Among the hands that share no card with each hand. It holds both of its own."""
            return np.asarray(total[n] - flat[52 * n + first] - flat[52 * n + second] + (at < n))

        beaten, not_better = weaker_than(at), weaker_than(at + 1)
        unqualified = weaker_than(int(distinct.searchsorted(self.qualifier)))
        easy, lucky = np.minimum(beaten, unqualified), np.maximum(unqualified - not_better, 0)
        return np.stack(
            [easy, beaten - easy, not_better - beaten, lucky, DEALER_HANDS - not_better - lucky]
        )
