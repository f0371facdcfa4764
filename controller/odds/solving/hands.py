"""Sets of cards, as arrays of positions in DECK; and hands ranked by the table's own code."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, combinations_with_replacement, permutations
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from controller.odds.classes import Cards, unsuited
from controller.poker.cards import DECK, RANKS, Card
from controller.poker.ranking import Hand, strength

Array: TypeAlias = NDArray[Any]

# SUIT_SWAPS[g, card] is that card once the suits have been renamed in the g-th of the 24 ways.
SUIT_SWAPS = np.array(
    [[13 * g[c // 13] + c % 13 for c in range(52)] for g in permutations(range(4))]
)
UNSWAPS = np.argsort(SUIT_SWAPS)
_CHOOSE = np.array([[comb(card, k) for card in range(52)] for k in range(1, 6)])


@cache
def subsets(size: int) -> Array:
    """Every set of this many cards, each in rising order, at the row that `row_of` gives."""
    if not size:
        return np.zeros((1, 0), np.int8)
    # Rows go by their highest card, so the sets of the cards below any one are the first rows.
    below = [subsets(size - 1)[: comb(top, size - 1)] for top in range(52)]
    return np.concatenate([np.insert(rest, size - 1, top, 1) for top, rest in enumerate(below)])


def row_of(cards: Array) -> Array:
    ordered = np.sort(cards, axis=-1)
    return np.asarray(sum(_CHOOSE[k, ordered[..., k]] for k in range(cards.shape[-1])))


@cache
def ranked() -> list[Hand]:
    """The 7,462 hands that differ, weakest first and with no cards. A level is a place here."""
    plain = (r for r in combinations_with_replacement(RANKS, 5) if len(set(r)) > 1)
    hands = chain(map(unsuited, plain), combinations(DECK[:13], 5))
    return [Hand(*each, ()) for each in sorted(map(strength, hands))]


def level_of(cards: Sequence[Card]) -> int:
    """Of the best five among five to seven cards."""
    return _levels()[strength(cards)]


@cache
def _levels() -> dict[tuple[int, tuple[int, ...]], int]:
    return {hand.strength: level for level, hand in enumerate(ranked())}


def by_level(levels: Array) -> list[Array]:
    """The rows that have each level."""
    return np.split(np.argsort(levels, kind="stable"), np.cumsum(np.bincount(levels))[:-1])


def made_at(counts: Array) -> Iterator[tuple[Hand, int]]:
    """From counts by level."""
    return ((hand, int(n)) for hand, n in zip(ranked(), counts, strict=True) if n)


def made_of(sets: Array, counts: Array) -> Iterator[tuple[Cards, int]]:
    return ((named(cards), int(n)) for cards, n in zip(sets, counts, strict=True) if n)


def named(cards: Array) -> Cards:
    return tuple(DECK[card] for card in cards)


@cache
def up_to_suit(size: int) -> tuple[Array, Array, Array]:
    """The row of one set from each class of sets that differ only in suits; each class's size;
    and the class of every row."""
    cards, deck = subsets(size), np.arange(52)
    bits = ((deck // 13 == np.arange(4)[:, None]) << deck % 13).astype(np.int16)  # [suit, card]
    suits = [sum(in_suit[column] for column in cards.T) for in_suit in bits]
    for a, b in (0, 1), (2, 3), (0, 2), (1, 3), (1, 2):  # sorts four, far quicker than np.sort
        suits[a], suits[b] = np.minimum(suits[a], suits[b]), np.maximum(suits[a], suits[b])
    shapes = sum(np.asarray(held, np.int64) << 13 * n for n, held in enumerate(suits))
    _, first, classes, sizes = np.unique(
        shapes, return_index=True, return_inverse=True, return_counts=True
    )
    return first, sizes, classes
