"""How many hands of five to ten cards fall in each class.

Every hand is first counted by its ranks alone. Then those with five or more of a suit are moved up
to their flush, where that is the better hand. Levels are those of `ranked`.
"""

from collections import Counter
from functools import cache
from math import comb

import numpy as np

from controller.odds.classes import Cards, Classes, class_of, unsuited
from controller.odds.hands import Array, level_of, ranked
from controller.poker.cards import RANKS, SUITS

DIGITS = 5 ** np.arange(13)  # some ranks are one number, with a base-5 digit for each


def count_dealt(size: int) -> Classes:
    ranking = ranked()[0]
    counts = np.zeros(len(ranking), np.int64)
    keys, levels = _by_ranks(size)
    np.add.at(counts, levels, _suitings(keys, 4))
    samples = {
        int(level): unsuited(_ranks(keys[row]))
        for level, row in zip(*np.unique(levels, return_index=True), strict=True)
    }
    for suited in range(5, size + 1):
        rest = _rank_keys(size - suited, 3)
        ways = len(SUITS) * _suitings(rest, 3)
        for key, flush in zip(*_flushes(suited), strict=True):
            plain = levels[keys.searchsorted(key + rest)]
            if len(raised := np.flatnonzero(plain < flush)):
                np.subtract.at(counts, plain[raised], ways[raised])
                counts[flush] += ways[raised].sum()
                others = unsuited(_ranks(rest[raised[0]]), SUITS[:-1])
                samples.setdefault(int(flush), unsuited(_ranks(key), SUITS[-1]) + others)
    if size == 10:
        _mend_two_flushes(counts)

    classes, example = Counter[Cards](), dict[object, Cards]()
    for level in np.flatnonzero(counts)[::-1]:
        classes[example.setdefault(class_of(ranking[level]), samples[level])] += int(counts[level])
    return dict(classes)


def _mend_two_flushes(counts: Array) -> None:
    """Five and five in two suits were moved up twice, so the move to the lower one is undone."""
    (keys, levels), (fives, flushes), pairs = _by_ranks(10), _flushes(5), comb(len(SUITS), 2)
    np.add.at(counts, levels[keys.searchsorted(fives[:, None] + fives)], pairs)
    np.subtract.at(counts, np.minimum(flushes[:, None], flushes), pairs)


@cache
def _by_ranks(size: int) -> tuple[Array, Array]:
    """Every key of so many cards, rising, and its level with no flush."""
    keys = _rank_keys(size, 4)
    if size == 5:
        return keys, np.array([level_of(unsuited(_ranks(key))) for key in keys])
    return keys, _best_without_one(keys, *_by_ranks(size - 1))


@cache
def _flushes(size: int) -> tuple[Array, Array]:
    """The same, for cards that are all of one suit."""
    keys = _rank_keys(size, 1)
    if size == 5:
        return keys, np.array([level_of(unsuited(_ranks(key), SUITS[-1])) for key in keys])
    return keys, _best_without_one(keys, *_flushes(size - 1))


def _best_without_one(keys: Array, smaller: Array, levels: Array) -> Array:
    best = np.zeros(len(keys), levels.dtype)
    for digit in DIGITS:
        held = keys // digit % 5 > 0
        best[held] = np.maximum(best[held], levels[smaller.searchsorted(keys[held] - digit)])
    return best


def _rank_keys(size: int, most: int) -> Array:
    """Every way to hold so many cards, with at most `most` of a rank."""
    keys, held = np.zeros((2, 1), np.int64)
    for digit in DIGITS:
        copies = np.arange(most + 1)[:, None]
        fits = held + copies <= size
        keys, held = (keys + digit * copies)[fits], (held + copies)[fits]
    return np.sort(keys[held == size])


def _suitings(keys: Array, suits: int) -> Array:
    choose = np.array([comb(suits, copies) for copies in range(5)])
    return np.asarray(choose[keys[:, None] // DIGITS % 5].prod(1))


def _ranks(key: int) -> tuple[str, ...]:
    return tuple(RANKS[n] for n in reversed(range(13)) for _ in range(key // 5**n % 5))
