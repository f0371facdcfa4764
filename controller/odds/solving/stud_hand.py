"""One hand of Caribbean Stud against an up card: what each choice is worth, in antes.

The solver sweeps every hand at once. This counts the same deals for one hand, by the ranks of the
dealer's hole cards, with the flushes apart.
"""

from functools import cache
from math import comb

import numpy as np

from controller.games.game import Game
from controller.odds.payouts import Payouts
from controller.odds.solving.hands import Array, ranked
from controller.odds.solving.levels import DIGITS, best_levels, by_suited_bits, unsuited_levels
from controller.odds.solving.ranks import rank_sets, ranks_among
from controller.odds.solving.showdowns import (
    BEATS,
    BEATS_UNQUALIFIED,
    LOSES,
    nets_by_level,
    qualifying_level,
)
from controller.odds.solving.sweep import KEPT

HOLE_CARDS = 4
_ANY = 13  # in place of a rank


class StudHands:
    def __init__(self, game: Game) -> None:
        payouts, low, self.qualifier = Payouts(game), ranked()[0], qualifying_level(game)
        self.fold = payouts.net(0, low, low) / payouts.scale
        self.fee = self.fold - payouts.net(0, low, low, 1) / payouts.scale
        nets = nets_by_level(game, game.decisions()[0].size.high) / payouts.scale
        self._absent, self._lost = nets[0, [BEATS_UNQUALIFIED, LOSES]]
        self._won = nets[:, BEATS]

    def nets(self, own: Array | int, dealer: Array) -> Array:
        """Of a bet, by the two hands' levels."""
        compared = np.where(own > dealer, self._won[own], np.where(own < dealer, self._lost, 0))
        return np.where(dealer < self.qualifier, self._absent, compared)

    def betting(self, own: Array, dealer: "Dealer", new: Array | None = None) -> Array:
        """On hands of these levels, each made with that new card, if any."""
        levels = np.maximum([0 * own, own, own + 1], self.qualifier)
        absent, weaker, no_better = dealer.share_below(levels, new)
        won, lost = weaker - absent, 1 - no_better
        return np.asarray(absent * self._absent + won * self._won[own] + lost * self._lost)

    def exchanging(self, own: Array, dealer: "Dealer") -> Array:
        """For each discard, with the fee, and with the best choice after the new card."""
        new = np.flatnonzero(dealer.left)
        bets = self.betting(best_levels(own[KEPT][:, None], new[:, None]), dealer, new)
        return np.asarray(np.maximum(bets, self.fold).mean(1) - self.fee)


class Dealer:
    """All that the dealer can hold beside an up card, from the cards that `left` masks."""

    def __init__(self, up: int, left: Array) -> None:
        self.left, self._suit, self._ranks = left, up // 13, ranks_among(left)
        self._plain, self._flushes = _tallies(up % 13)
        four = rank_sets(HOLE_CARDS)
        in_suit = left.reshape(4, 13)[self._suit].astype(np.intp)
        self._plain_below = self._plain.running(four.ways(self._ranks))
        self._flushes_below = self._flushes.running(four.ways(in_suit))

    def share_below(self, levels: Array, new: Array | None) -> Array:
        """Of the dealer's hands, leaving out those that hold the seat's new card."""
        plain, flushes = (each.levels.searchsorted(levels) for each in (self._plain, self._flushes))
        below = self._plain_below[_ANY, plain] + self._flushes_below[_ANY, flushes]
        if new is not None:
            below = below - self._plain_below[new % 13, plain] / self._ranks[new % 13]
            below -= self._flushes_below[new % 13, flushes] * (new // 13 == self._suit)
        return np.asarray(below / comb(self.left.sum() - (new is not None), HOLE_CARDS))


class _Tally:
    """Sets of ranks in the order of their levels. Each counts for, or against, by its sign."""

    def __init__(self, rows: Array, levels: Array, signs: Array) -> None:
        order = levels.argsort()
        self._rows, self.levels = rows[order], levels[order]
        held = (rank_sets(HOLE_CARDS).ranks[self._rows, :, None] == np.arange(13)).sum(1)
        self._counts = (np.column_stack([held, np.ones(len(rows))]).T * signs[order]).astype(int)

    def running(self, ways: Array) -> Array:
        """By [rank, sets so far]: how many cards of it their ways hold. _ANY counts the ways."""
        totals = np.zeros((len(self._counts), len(self._rows) + 1), int)
        np.cumsum(self._counts * ways[self._rows], 1, out=totals[:, 1:])
        return totals


@cache
def unsuited_dealer(up_rank: int) -> Array:
    """The dealer's level for each set of hole cards' ranks, short of a flush."""
    return unsuited_levels(rank_sets(HOLE_CARDS).keys + DIGITS[up_rank], 5)


@cache
def _tallies(up_rank: int) -> tuple[_Tally, _Tally]:
    """Every set as if it made no flush; and what moves a flush from that level to its own."""
    plain = unsuited_dealer(up_rank)
    bits = np.bitwise_or.reduce(1 << rank_sets(HOLE_CARDS).ranks, 1) | 1 << up_rank
    suited = np.flatnonzero(np.bitwise_count(bits) == 5)
    levels = np.concatenate([plain[suited], by_suited_bits()[bits[suited]]])
    return (
        _Tally(np.arange(len(plain)), plain, np.ones(len(plain))),
        _Tally(np.tile(suited, 2), levels, np.repeat([-1, 1], len(suited))),
    )
