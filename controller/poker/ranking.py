"""The best five of five to seven cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from controller.poker.cards import DECK, RANKS, SUITS, Card, rank_of

ACE = 14


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    @property
    def key(self) -> str:
        """The name used in paytables and JSON."""
        return self.name.lower()


Strength = tuple[Category, tuple[int, ...]]
"""A category, then the ranks of the five cards in the order that they count. Higher wins."""


@dataclass(frozen=True)
class Hand:
    category: Category
    ranks: tuple[int, ...]
    best_five: tuple[Card, ...]

    @property
    def strength(self) -> Strength:
        return self.category, self.ranks


_SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)

# A hand is summed into one number: three bits count each rank, four count each suit, and one bit
# marks each card. Suits start at 3, so that a fifth card carries into the top bit of the four.
_SUITS_AT, _CARDS_AT = 39, 55
_RANK_COUNTS = (1 << _SUITS_AT) - 1
_SUITS_START, _FLUSHES = 0x3333 << _SUITS_AT, 0x8888 << _SUITS_AT
_WEIGHT = {
    card: 1 << 3 * RANKS.index(card[0])
    | 1 << _SUITS_AT + 4 * SUITS.index(card[1])
    | 1 << _CARDS_AT + position
    for position, card in enumerate(DECK)
}


def strength(cards: Sequence[Card], remember: bool = True) -> Strength:
    """With `remember`, answers build up a table: quick in bulk, but it grows for days."""
    total = _SUITS_START
    for card in cards:  # measured to be quicker than sum(), on numbers this long
        total += _WEIGHT[card]
    marks = total >> _CARDS_AT
    # A repeated card carries, and so leaves fewer marks than cards.
    if not 5 <= marks.bit_count() == len(cards) <= 7:
        raise ValueError("a hand is five to seven different cards")
    if flush := total & _FLUSHES:
        suit = (flush.bit_length() - _SUITS_AT) // 4 - 1
        return _suited_strength(marks >> 13 * suit & 0x1FFF)
    return (_remembered if remember else _unsuited_strength)(total & _RANK_COUNTS)


@lru_cache(maxsize=64)
def best_hand(cards: tuple[Card, ...]) -> Hand:
    """Rank a hand and pick its five cards. Among equals, the earlier card is picked."""
    category, ranks = strength(cards, remember=False)
    pool = list(cards)
    if category in _SUITED:
        [(suit, _)] = Counter(card[1] for card in cards).most_common(1)
        pool = [card for card in cards if card[1] == suit]
    five: list[Card] = []
    for rank in ranks:
        five.append(next(card for card in pool if rank_of(card) == rank and card not in five))
    return Hand(category, ranks, tuple(five))


@cache
def _suited_strength(marks: int) -> Strength:
    ranks = [rank for rank in range(ACE, 1, -1) if marks >> rank - 2 & 1]
    if run := _straight(ranks):
        return Category.ROYAL_FLUSH if run[0] == ACE else Category.STRAIGHT_FLUSH, run
    return Category.FLUSH, tuple(ranks[:5])


def _unsuited_strength(packed: int) -> Strength:
    counts = {rank: n for rank in range(ACE, 1, -1) if (n := packed >> 3 * (rank - 2) & 7)}
    first, second, *_ = sorted(counts, key=lambda rank: -counts[rank])

    def with_kickers(*made: int) -> tuple[int, ...]:
        return (*made, *(rank for rank in counts if rank not in made))[:5]

    match counts[first], counts[second]:
        case 4, _:
            return Category.FOUR_OF_A_KIND, with_kickers(*[first] * 4)
        case 3, 2 | 3:
            return Category.FULL_HOUSE, (first, first, first, second, second)
        case _ if run := _straight(list(counts)):
            return Category.STRAIGHT, run
        case 3, _:
            return Category.THREE_OF_A_KIND, with_kickers(first, first, first)
        case 2, 2:
            return Category.TWO_PAIR, with_kickers(first, first, second, second)
        case 2, _:
            return Category.PAIR, with_kickers(first, first)
    return Category.HIGH_CARD, with_kickers()


_remembered = cache(_unsuited_strength)


def _straight(descending: list[int]) -> tuple[int, ...] | None:
    for top, bottom in zip(descending, descending[4:], strict=False):
        if top - bottom == 4:
            return tuple(range(top, bottom - 1, -1))
    wheel = (5, 4, 3, 2, ACE)
    return wheel if set(wheel) <= set(descending) else None
