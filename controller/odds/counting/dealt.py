"""How many hands of five to ten cards fall in each class.

Every hand is first counted by its ranks alone. Then those with five or more of a suit are moved up
to their flush, where that is the better hand. Levels are those of `ranked`.
"""

from collections import Counter
from math import comb

import numpy as np

from controller.odds.classes import Cards, Classes, class_of, unsuited
from controller.odds.solving.hands import Array, ranked
from controller.odds.solving.levels import DIGITS, by_ranks, flushes, rank_keys, ranks_of
from controller.poker.cards import SUITS


def count_dealt(size: int) -> Classes:
    ranking = ranked()
    counts = np.zeros(len(ranking), np.int64)
    keys, levels = by_ranks(size)
    np.add.at(counts, levels, _suitings(keys, 4))
    samples = {
        int(level): unsuited(ranks_of(keys[row]))
        for level, row in zip(*np.unique(levels, return_index=True), strict=True)
    }
    for suited in range(5, size + 1):
        rest = rank_keys(size - suited, 3)
        ways = len(SUITS) * _suitings(rest, 3)
        for key, flush in zip(*flushes(suited), strict=True):
            plain = levels[keys.searchsorted(key + rest)]
            if len(raised := np.flatnonzero(plain < flush)):
                np.subtract.at(counts, plain[raised], ways[raised])
                counts[flush] += ways[raised].sum()
                others = unsuited(ranks_of(rest[raised[0]]), SUITS[:-1])
                samples.setdefault(int(flush), unsuited(ranks_of(key), SUITS[-1]) + others)
    if size == 10:
        _mend_two_flushes(counts)

    classes, example = Counter[Cards](), dict[object, Cards]()
    for level in np.flatnonzero(counts)[::-1]:
        classes[example.setdefault(class_of(ranking[level]), samples[level])] += int(counts[level])
    return dict(classes)


def _mend_two_flushes(counts: Array) -> None:
    """Five and five in two suits were moved up twice, so the move to the lower one is undone."""
    (keys, levels), (fives, made), pairs = by_ranks(10), flushes(5), comb(len(SUITS), 2)
    np.add.at(counts, levels[keys.searchsorted(fives[:, None] + fives)], pairs)
    np.subtract.at(counts, np.minimum(made[:, None], made), pairs)


def _suitings(keys: Array, suits: int) -> Array:
    choose = np.array([comb(suits, copies) for copies in range(5)])
    return np.asarray(choose[keys[:, None] // DIGITS % 5].prod(1))
