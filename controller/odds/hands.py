"""Every five-card hand as arrays, ranked by the table's own code. Cards are positions in DECK."""

from functools import cache
from itertools import chain, combinations, permutations
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from controller.poker.cards import DECK
from controller.poker.ranking import Strength, strength

Array: TypeAlias = NDArray[Any]

# SUIT_SWAPS[g, card] is that card once the suits have been renamed in the g-th of the 24 ways.
SUIT_SWAPS = np.array(
    [[13 * g[c // 13] + c % 13 for c in range(52)] for g in permutations(range(4))]
)
_CHOOSE = np.array([[comb(card, k) for card in range(52)] for k in range(1, 6)])


@cache
def subsets(size: int) -> Array:
    """Every set of this many cards, each in rising order, at the row that `row_of` gives."""
    flat = np.fromiter(chain.from_iterable(combinations(range(52), size)), np.int8)
    return np.ascontiguousarray(51 - flat.reshape(-1, size)[::-1, ::-1])


def row_of(cards: Array) -> Array:
    ordered = np.sort(cards, axis=-1)
    return np.asarray(sum(_CHOOSE[k, ordered[..., k]] for k in range(cards.shape[-1])))


@cache
def ranked() -> tuple[list[Strength], Array]:
    """The 7,462 strengths from weakest up, and each five-card hand's level among them."""
    seen: dict[Strength, int] = {}
    hands = combinations(DECK[::-1], 5)  # the reverse of the order of `subsets`
    found = np.fromiter((seen.setdefault(strength(hand), len(seen)) for hand in hands), np.int16)
    strengths = sorted(seen)
    levels = np.argsort([seen[each] for each in strengths]).astype(np.int16)
    return strengths, levels[found[::-1]]


@cache
def up_to_suit(size: int) -> tuple[Array, Array, Array]:
    """The row of one set from each class of sets that differ only in suits; each class's size;
    and the class of every row."""
    cards = subsets(size)
    held = np.zeros(len(cards), np.int64)
    for column in cards.T:
        held |= np.int64(1) << column.astype(np.int64)
    suits = np.sort(
        np.stack([(held >> 13 * suit & 0x1FFF).astype(np.int16) for suit in range(4)]), axis=0
    )
    shapes = sum(suits[suit].astype(np.int64) << 13 * suit for suit in range(4))
    _, first, classes, sizes = np.unique(
        shapes, return_index=True, return_inverse=True, return_counts=True
    )
    return first, sizes, classes
