"""The best five of five to seven cards."""

from collections.abc import Iterable, Sequence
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
    def strength(self) -> tuple[int, tuple[int, ...]]:
        return self.category, self.ranks


# A hand is summed into one number: a base-5 digit counts each rank, and four bits count each suit.
# Suits start at 3, so that a fifth card carries into the top bit of the four.
_SUITS_AT = (5**13).bit_length()
_RANK_COUNTS = (1 << _SUITS_AT) - 1
_SUITS_START, _FLUSHES = 0x3333 << _SUITS_AT, 0x8888 << _SUITS_AT
_WEIGHT = {
    card: 5 ** RANKS.index(card[0]) | 1 << _SUITS_AT + 4 * SUITS.index(card[1]) for card in DECK
}
_SUIT_OF_FLUSH = {8 << _SUITS_AT + 4 * n: suit for n, suit in enumerate(SUITS)}
_BY_RANK_COUNTS: dict[int, Strength] = {}


@lru_cache(maxsize=64)
def best_hand(cards: tuple[Card, ...]) -> Hand:
    """Rank a hand and pick its five cards. Among equals, the earlier card is picked."""
    if not 5 <= len(_WEIGHT.keys() & cards) == len(cards) <= 7:
        raise ValueError("a hand is five to seven different cards")
    suits = [card[1] for card in cards]
    suit = max(SUITS, key=suits.count)
    # Seven cards can't hold both a flush and a full house or quads.
    flush = suits.count(suit) >= 5
    pool = [card for card in cards if card[1] == suit] if flush else cards
    category, ranks = _suited_strength(pool) if flush else _unsuited_strength(pool)
    by_rank: dict[int, list[Card]] = {}
    for card in pool:
        by_rank.setdefault(rank_of(card), []).append(card)
    return Hand(category, ranks, tuple([by_rank[rank].pop(0) for rank in ranks]))


def strength(cards: Sequence[Card]) -> Strength:
    """For counting odds: it trusts the hand to be a legal one, and keeps its answers in a table.

    A live table uses `best_hand`, which checks the hand and doesn't grow.
    """
    total = _SUITS_START
    for card in cards:  # measured to be quicker than sum(), on numbers this long
        total += _WEIGHT[card]
    if total & _FLUSHES:
        suit = _SUIT_OF_FLUSH[total & _FLUSHES]
        return _flush_of(sum([1 << RANKS.index(card[0]) for card in cards if card[1] == suit]))
    try:
        return _BY_RANK_COUNTS[total & _RANK_COUNTS]
    except KeyError:
        return _BY_RANK_COUNTS.setdefault(total & _RANK_COUNTS, _shared(_unsuited_strength(cards)))


@cache
def _flush_of(rank_bits: int) -> Strength:
    return _shared(_suited_strength(DECK[n] for n in range(13) if rank_bits >> n & 1))


@cache
def _shared(value: Strength) -> Strength:
    """One object for equal strengths, so that the table fits the processor's cache."""
    return value


def _suited_strength(cards: Iterable[Card]) -> Strength:
    ranks = sorted(map(rank_of, cards), reverse=True)
    if run := _straight(ranks):
        return Category.ROYAL_FLUSH if run[0] == ACE else Category.STRAIGHT_FLUSH, run
    return Category.FLUSH, tuple(ranks[:5])


def _unsuited_strength(cards: Iterable[Card]) -> Strength:
    ranks = sorted(map(rank_of, cards), reverse=True)
    counts = {rank: ranks.count(rank) for rank in ranks}
    first, second, *_ = sorted(counts, key=counts.__getitem__, reverse=True)

    def with_kickers(*made: int) -> tuple[int, ...]:
        return (*made, *[rank for rank in counts if rank not in made])[:5]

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


def _straight(descending: list[int]) -> tuple[int, ...] | None:
    for top, bottom in zip(descending, descending[4:], strict=False):
        if top - bottom == 4:
            return tuple(range(top, bottom - 1, -1))
    wheel = (5, 4, 3, 2, ACE)
    return wheel if set(wheel) <= set(descending) else None
