"""Every hold'em board, with how each hand on it fares against all that the dealer can hold.

A suit matters only if the board has three or more of it. Boards with the same ranks, and the same
of them in such a suit, are of one texture: the 2,598,960 boards have 42,783. Each texture's 1,081
hands are ranked once, and running totals for each card say how many of the dealer's 990 each beats.

A hand is a pair of the 47 cards that a board leaves, and a hole is a pair of the deck's 52. The
cards left are put in such an order that a hand fares the same on every board of a texture.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from controller.games.game import Game
from controller.odds.solving.hands import SUIT_SWAPS, Array, ranked, row_of, subsets, up_to_suit
from controller.odds.solving.levels import by_suited_bits, unsuited_levels
from controller.odds.solving.ranks import rank_sets
from controller.odds.solving.showdowns import qualifying_level

HOLES = subsets(2).astype(np.intp)
HOLE_OF = np.zeros((52, 52), np.intp)
HOLE_OF[*HOLES.T] = HOLE_OF[*HOLES.T[::-1]] = range(len(HOLES))
HOLE_SWAPS = row_of(SUIT_SWAPS[:, HOLES])  # [renaming, hole]
HOLE_RANKS = rank_sets(2).row[*HOLES.T % 13]
HOLE_BITS = (1 << HOLES).sum(1)

LEFT = 47
HANDS = HOLES[: comb(LEFT, 2)]
DEALER_HANDS, FLOPS = comb(LEFT - 2, 2), np.array(list(combinations(range(5), 3)))
_CARDS = HANDS.T.copy()  # [first or second, hand]


class Texture(NamedTuple):
    """It lists one board for each set of its boards that differ only by a renaming of the suits."""

    boards: Array  # [board, card]
    weights: Array  # by board: how many it stands for
    flops: Array  # [board, flop]: rows of `subsets(3)`
    holes: Array  # [board, hand]
    levels: Array  # by hand
    outcomes: Array  # [outcome, hand]


class Rivals:
    """The hands on one board, as each other's opponents. Each may be given a weight."""

    def __init__(self, levels: Array, weights: Array | None = None) -> None:
        self._own = 1 if weights is None else weights
        present, steps = np.zeros(len(ranked()), bool), np.empty(len(ranked()), np.intp)
        present[levels] = True
        self._levels = present.nonzero()[0]
        steps[self._levels] = np.arange(len(self._levels))
        self._steps = steps.take(levels)  # by hand: how many of the levels here are lower
        self._cells = LEFT * self._steps + _CARDS
        holding = np.zeros((len(self._levels) + 1, LEFT), np.int64)
        twice = 1 if weights is None else np.tile(weights, 2)
        np.add.at(holding[1:].ravel(), self._cells.ravel(), twice)
        # By [step, card]: the hands below that step that hold the card. By step: all below it.
        self._holding = holding.cumsum(0)
        self._all = self._holding.sum(1) // 2

    def weaker(self) -> Array:
        """For each hand, among those that share no card with it."""
        first, second = self._holding.take(self._cells)
        return np.asarray(self._all.take(self._steps) - first - second)

    def no_better(self) -> Array:
        """The hand itself holds both of its cards, and so is taken away once too often."""
        first, second = self._holding[1:].take(self._cells)
        return np.asarray(self._all[1:].take(self._steps) - first - second + self._own)

    def weaker_than(self, level: int) -> Array:
        step = self._levels.searchsorted(level)
        first, second = self._holding[step].take(_CARDS)
        return np.asarray(self._all[step] - first - second + self._own * (self._steps < step))


def textures(game: Game, progress: Callable[[float], None]) -> Iterator[Texture]:
    rows, weights, _ = up_to_suit(5)
    boards, qualifier = subsets(5)[rows], qualifying_level(game)
    kinds = np.sort(np.take_along_axis(_kinds(boards), boards, 1))
    order = np.lexsort(kinds.T)
    alike = np.split(order, np.flatnonzero(np.diff(kinds[order], axis=0).any(1)) + 1)
    flops, left = row_of(boards[:, FLOPS]), _cards_left(boards)
    for n, some in enumerate(alike):
        if not n % 500:
            progress(n / len(alike))
        holes = _holes_among(left[some])
        levels = _levels(boards[some[0]].tolist(), holes[0])
        yield Texture(
            boards[some], weights[some], flops[some], holes, levels, outcomes(levels, qualifier)
        )


def hands_on(board: list[int]) -> tuple[Array, Array]:
    """By hand: its hole, and its level."""
    [holes] = _holes_among(_cards_left(np.array([board])))
    return holes, _levels(board, holes)


def outcomes(levels: Array, qualifier: int) -> Array:
    """By [outcome, hand]: how many of the dealer's hands give it."""
    dealer = Rivals(levels)
    weaker, no_better = dealer.weaker(), dealer.no_better()
    unqualified = dealer.weaker_than(qualifier)
    easy, lucky = np.minimum(weaker, unqualified), np.maximum(unqualified - no_better, 0)
    return np.array(
        [easy, weaker - easy, no_better - weaker, lucky, DEALER_HANDS - no_better - lucky]
    )


def _kinds(boards: Array) -> Array:
    """By [board, card of the deck], all that matters of it: its rank, and if its suit can flush."""
    can_flush = (boards[:, :, None] // 13 == np.arange(4)).sum(1) >= 3
    return np.asarray(np.arange(52, dtype=np.int8) % 13 * 2 + can_flush.repeat(13, 1))


def _cards_left(boards: Array) -> Array:
    """By [board, place], in the order of their kinds."""
    kinds = _kinds(boards)
    np.put_along_axis(kinds, boards, -1, 1)
    return kinds.argsort(kind="stable")[:, -LEFT:].astype(np.int16)


def _holes_among(left: Array) -> Array:
    return np.asarray(HOLE_OF.take((52 * left).take(_CARDS[0], 1) + left.take(_CARDS[1], 1)))


def _levels(board: list[int], holes: Array) -> Array:
    """`best_levels`, with less to do: 91 pairs of ranks, and at most one suit."""
    levels = _unsuited(sum(5 ** (card % 13) for card in board)).take(HOLE_RANKS.take(holes))
    bits = sum(1 << card for card in board)
    for shift in range(0, 52, 13):
        if (bits >> shift & 0x1FFF).bit_count() >= 3:
            suited = (HOLE_BITS.take(holes) | bits) >> shift & 0x1FFF
            levels = np.maximum(levels, by_suited_bits().take(suited))
    return np.asarray(levels)


@cache
def _unsuited(board_key: int) -> Array:
    return unsuited_levels(board_key + rank_sets(2).keys, 7).astype(np.intp)
