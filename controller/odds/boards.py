"""Every hold'em board, with how each hand on it fares against all that the dealer can hold.

Each board, up to suit, is counted once: its 1,081 hands are ranked, and running totals for each
card say how many of the dealer's 990 hands each one beats.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from controller.games.game import Game
from controller.odds.hands import Array, ranked, row_of, subsets, up_to_suit
from controller.odds.levels import by_ranks, by_suited_bits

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


class Rivals:
    """The hands on one board, as each other's opponents. Each may be given a weight."""

    def __init__(self, holes: Array, levels: Array, weights: Array | None = None) -> None:
        self._levels, self._own = levels, 1 if weights is None else weights
        self._first, self._second = HOLES[holes, 0], HOLES[holes, 1]
        present = np.zeros(len(ranked()) + 1, np.int16)
        present[levels + 1] = 1
        self._step = present.cumsum()  # for any level: how many of those here are lower
        # below[step, card]: the hands that hold this card and are weaker than that step.
        above = 52 * self._step[levels + 1]
        cells = np.concatenate([above + self._first, above + self._second])
        twice = None if weights is None else np.tile(weights, 2)
        counts = np.bincount(cells, twice, 52 * (self._step[-1] + 1)).astype(np.int64, copy=False)
        below = counts.reshape(-1, 52).cumsum(0)
        self._total, self._below = below.sum(1) // 2, below.ravel()

    def weaker_than(self, level: Array | int) -> Array:
        """For each hand, among those that share no card with it. It holds both of its own."""
        n = self._step[level]
        sharing = self._below[52 * n + self._first] + self._below[52 * n + self._second]
        return np.asarray(self._total[n] - sharing + self._own * (self._levels < level))


class Boards:
    def __init__(self, game: Game) -> None:
        self.ranking = ranked()
        self.qualifier = next(n for n, hand in enumerate(self.ranking) if game.qualifies(hand))

        (self._keys, self._unsuited), self._suited = by_ranks(7), by_suited_bits()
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
        """The holes beside a board, and their levels: `best_levels`, with less to do each time."""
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
        dealer = Rivals(holes, levels)
        beaten, not_better = dealer.weaker_than(levels), dealer.weaker_than(levels + 1)
        unqualified = dealer.weaker_than(self.qualifier)
        easy, lucky = np.minimum(beaten, unqualified), np.maximum(unqualified - not_better, 0)
        return np.stack(
            [easy, beaten - easy, not_better - beaten, lucky, DEALER_HANDS - not_better - lucky]
        )
