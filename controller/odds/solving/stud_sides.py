"""Stud's side bets that a fold or an exchange changes, followed forward through the best play.

Hands are those of `up_to_suit(5)`, by number. A seat ends with a final hand, a discard and an up
card, whose suits are renamed along with the hand's.
"""

from collections.abc import Iterator
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from controller.games.layout import BEATEN, DEALER, Wager
from controller.odds.played import Ended
from controller.odds.solving.hands import (
    SUIT_SWAPS,
    UNSWAPS,
    Array,
    by_level,
    made_at,
    ranked,
    row_of,
    subsets,
    up_to_suit,
)
from controller.odds.solving.levels import best_levels, row_levels
from controller.odds.solving.sweep import DRAWING, KEPT, NEW_CARDS, STANDING, WAYS, SeatSweep, Sweep

STARTS = comb(52, 5) * 47  # a first hand and an up card
NO_DISCARD = -1  # the last of a hand's discards in `Play.bets`


class Endings(NamedTuple):
    first: Array
    first_up: Array
    final: Array
    discard: Array
    up: Array
    weight: Array  # out of STARTS, for a seat that stands; and out of every new card too, if not


class Play:
    """The decisions, which the solver fills in as it finds them."""

    def __init__(self, *, exchange: bool) -> None:
        rows, self._weights, self._hand_of = up_to_suit(5)
        self._hands, self._levels = subsets(5)[rows].astype(np.intp), row_levels()[rows]
        self.discards = np.zeros((len(rows), 52), np.int8)  # [hand, up card]: which, from 1, or 0
        self.bets = np.zeros((len(rows), 52 * exchange + 1, 52), bool)  # [hand, discard, up card]
        self._exchange = exchange

    def follow(self, bet: Wager, folds_lose: bool) -> Ended:
        if BEATEN in bet.cards or DEALER in bet.cards:
            beaten, dealer = self._against_dealer(folds_lose)
            return Ended(made_at(beaten if BEATEN in bet.cards else dealer), STARTS * WAYS)
        if "up_card" in bet.cards:
            levels = best_levels(self._hands[:, None], np.arange(52)[:, None])
        else:
            levels = np.broadcast_to(self._levels[:, None], self.discards.shape)
        counts = np.zeros(len(ranked()), np.int64)
        for each in self._endings(folds_lose):
            judged = (each.final, each.up) if "final" in bet.cards else (each.first, each.first_up)
            new_cards = np.where(each.discard == NO_DISCARD, NEW_CARDS, 1)
            np.add.at(counts, levels[judged], each.weight * new_cards)
        return Ended(made_at(counts), STARTS * NEW_CARDS)

    def _endings(self, folds_lose: bool) -> Iterator[Endings]:
        """Those in which the bet is still in action."""
        for chosen in np.array_split(np.arange(len(self._hands)), 400):
            unseen = (self._hands[chosen, :, None] != np.arange(52)).all(1)
            n, up = np.nonzero(unseen & (self.discards[chosen] == 0))
            stood = Endings(
                chosen[n], up, chosen[n], np.full(len(n), NO_DISCARD), up, self._weights[chosen[n]]
            )
            drawn = (self._drawn(chosen, unseen, gone) for gone in range(5 * self._exchange))
            for each in stood, *drawn:
                stays = self.bets[each.final, each.discard, each.up] if folds_lose else slice(None)
                yield Endings(*(column[stays] for column in each))

    def _drawn(self, chosen: Array, unseen: Array, gone: int) -> Endings:
        ups = unseen & (self.discards[chosen] == gone + 1)
        n, new = np.nonzero(unseen & ups.any(1, keepdims=True))
        first = chosen[n]
        rows = row_of(np.column_stack([self._hands[first][:, KEPT[gone]], new]))
        final, rename = self._hand_of[rows], UNSWAPS[self._renamings[rows]]
        discard = rename[range(len(n)), self._hands[first, gone]]
        at, up = np.nonzero(ups[n] & (new[:, None] != np.arange(52)))
        return Endings(
            first[at], up, final[at], discard[at], rename[at, up], self._weights[first[at]]
        )

    @cached_property
    def _renamings(self) -> Array:
        """For every row, a renaming of the suits that makes it from its class's hand."""
        renamings = np.zeros(comb(52, 5), np.int8)
        for n, swap in enumerate(SUIT_SWAPS):
            renamings[row_of(swap[self._hands])] = n
        return renamings

    def _against_dealer(self, folds_lose: bool) -> tuple[Array, Array]:
        """By level, out of every deal: the beaten hand, and the dealer's."""
        reached = np.zeros(self.bets.shape, np.uint8)  # at most 24 renamings of 5 new cards
        for each in self._endings(folds_lose):
            np.add.at(reached, (each.final, each.discard, each.up), each.weight.astype(np.uint8))
        every = [subsets(5)[rows] for rows in by_level(row_levels())]
        dealers, seats = Sweep(), SeatSweep()
        lost, not_beaten = np.zeros((2, len(every)), np.int64)
        for level, chosen in enumerate(by_level(self._levels)):
            hands, equals = self._hands[chosen], every[level].astype(np.intp)
            stood = reached[chosen, NO_DISCARD].astype(np.int64) * (WAYS // STANDING)
            drew = reached[chosen, :NO_DISCARD]
            dealers.add(equals)
            standing, drawing = dealers.swept(dealers.counts, hands, discards=self._exchange)
            lost[level] = (stood * (STANDING - standing)).sum() + (drew * (DRAWING - drawing)).sum()
            seats.add_seats(hands, stood, drew)
            not_beaten[level] = seats.facing(equals)
        dealt = np.array([seats.facing(equals.astype(np.intp)) for equals in every])
        return lost + dealt - not_beaten, dealt
