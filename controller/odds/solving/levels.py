"""The best five of many hands at once, as levels of `ranked`.

Without a flush a hand's level follows from its ranks, and with one from its suited cards. Some
ranks are one number, a key, with a base-5 digit for each.
"""

from functools import cache

import numpy as np

from controller.odds.classes import unsuited
from controller.odds.solving.hands import Array, level_of, subsets
from controller.poker.cards import RANKS, SUITS

DIGITS = 5 ** np.arange(13)
_KEYS, _BITS = np.tile(DIGITS, 4), 1 << np.arange(52)  # by card


def best_levels(*parts: Array) -> Array:
    """Of five to seven cards. Each part's last axis holds cards, and its others broadcast.

    A hand that holds a card twice gets a level that means nothing.
    """
    # einsum adds up a short axis several times quicker than sum does.
    key, bits = (sum(np.einsum("...c->...", of.take(p)) for p in parts) for of in (_KEYS, _BITS))
    best = unsuited_levels(np.asarray(key), sum(part.shape[-1] for part in parts))
    for shift in range(0, 52, 13):
        best = np.maximum(best, by_suited_bits().take(bits >> shift & 0x1FFF))
    return np.asarray(best)


def unsuited_levels(keys: Array, size: int) -> Array:
    """Five of a rank gets a level that means nothing."""
    known, levels = by_ranks(size)
    return np.asarray(levels.take(known.searchsorted(keys), mode="clip"))


@cache
def row_levels() -> Array:
    """Of each five-card hand in `subsets`."""
    return np.concatenate([best_levels(part) for part in np.array_split(subsets(5), 50)])


@cache
def by_ranks(size: int) -> tuple[Array, Array]:
    """Every key of so many cards, rising, and its level with no flush."""
    keys = rank_keys(size, 4)
    if size == 5:
        return keys, np.array([level_of(unsuited(ranks_of(key))) for key in keys], np.int16)
    return keys, _best_without_one(keys, *by_ranks(size - 1))


@cache
def flushes(size: int) -> tuple[Array, Array]:
    """The same, for cards that are all of one suit."""
    keys = rank_keys(size, 1)
    if size == 5:
        return keys, np.array([level_of(unsuited(ranks_of(key), SUITS[-1])) for key in keys])
    return keys, _best_without_one(keys, *flushes(size - 1))


@cache
def by_suited_bits() -> Array:
    """The level of up to seven cards of one suit, with a bit for each rank. 0 for under five."""
    levels = np.zeros(1 << 13, np.int16)
    for keys, made in map(flushes, (5, 6, 7)):
        levels[(keys[:, None] // DIGITS % 5) @ (1 << np.arange(13))] = made
    return levels


def _best_without_one(keys: Array, smaller: Array, levels: Array) -> Array:
    best = np.zeros(len(keys), levels.dtype)
    for digit in DIGITS:
        held = keys // digit % 5 > 0
        best[held] = np.maximum(best[held], levels[smaller.searchsorted(keys[held] - digit)])
    return best


def rank_keys(size: int, most: int) -> Array:
    """Every way to hold so many cards, with at most `most` of a rank."""
    keys, held = np.zeros((2, 1), np.int64)
    for digit in DIGITS:
        copies = np.arange(most + 1)[:, None]
        fits = held + copies <= size
        keys, held = (keys + digit * copies)[fits], (held + copies)[fits]
    return np.sort(keys[held == size])


def ranks_of(key: int) -> tuple[str, ...]:
    return tuple(RANKS[n] for n in reversed(range(13)) for _ in range(key // 5**n % 5))
