"""One hand of Caribbean Stud against an up card: what each choice is worth, in antes.

The solver sweeps every hand at once. This counts the same deals for one hand, by the ranks of the
dealer's hole cards, with the flushes apart.
"""

from functools import cache
from itertools import groupby

import numpy as np

from controller.games.game import Game
from controller.odds.classes import class_of
from controller.odds.hands import Array, ranked
from controller.odds.levels import DIGITS, best_levels, by_suited_bits
from controller.odds.payouts import Payouts
from controller.odds.ranks import rank_sets, unsuited_levels
from controller.odds.sweep import KEPT

HOLE_CARDS = 4


class StudHands:
    def __init__(self, game: Game) -> None:
        payouts, ranking, bet = Payouts(game), ranked(), game.decisions()[0].size.high
        self.qualifier = next(n for n, hand in enumerate(ranking) if game.qualifies(hand))
        low, high = ranking[0], ranking[-1]
        self.fold = payouts.net(0, low, low) / payouts.scale
        self.fee = self.fold - payouts.net(0, low, low, 1) / payouts.scale
        self._absent = payouts.net(bet, low, low) / payouts.scale
        self._lost = payouts.net(bet, low, high) / payouts.scale
        won: list[int] = []
        for _, group in groupby(ranking, class_of):
            hands = list(group)
            won += [payouts.net(bet, hands[-1], ranking[self.qualifier])] * len(hands)
        self._won = np.array(won) / payouts.scale

    def nets(self, own: Array | int, dealer: Array) -> Array:
        """Of a bet, by the two hands' levels."""
        compared = np.where(own > dealer, self._won[own], np.where(own < dealer, self._lost, 0))
        return np.where(dealer < self.qualifier, self._absent, compared)

    def betting(self, own: Array, up: int, left: Array) -> Array:
        """By [pack, hand]: a bet on those levels, where `left` masks each pack over the deck."""
        _, suited, order, levels = _dealer_hands(up % 13)
        four, in_suit = rank_sets(HOLE_CARDS), left[:, up - up % 13 :][:, :13]
        packs, pack = np.unique(left.reshape(-1, 4, 13).sum(1), axis=0, return_inverse=True)
        flushes = in_suit[:, four.ranks[suited]].all(-1)
        ways: Array = np.concatenate([four.ways(packs)[pack], flushes], 1)
        ways[:, suited] -= flushes
        below = np.zeros((len(left), len(levels) + 1))
        below[:, 1:] = ways[:, order].cumsum(1)

        def share(level: Array) -> Array:
            at = levels.searchsorted(np.maximum(level, self.qualifier))
            return np.asarray(np.take_along_axis(below, at, 1) / below[:, -1:])

        absent, weaker, no_better = share(0 * own), share(own), share(own + 1)
        won, lost = weaker - absent, 1 - no_better
        return np.asarray(absent * self._absent + won * self._won[own] + lost * self._lost)

    def exchanging(self, own: Array, up: int, left: Array) -> Array:
        """For each discard, with the fee, and with the best choice after the new card."""
        new = np.flatnonzero(left)
        finals = best_levels(own[KEPT], new[:, None, None])
        bets = self.betting(finals, up, left & (np.arange(52) != new[:, None]))
        return np.asarray(np.maximum(bets, self.fold).mean(0) - self.fee)


def unsuited_dealer(up_rank: int) -> Array:
    """The dealer's level for each set of hole cards' ranks, short of a flush."""
    return _dealer_hands(up_rank)[0]


@cache
def _dealer_hands(up_rank: int) -> tuple[Array, Array, Array, Array]:
    """Those levels; the sets that can be a flush; and the order and levels of both together."""
    four = rank_sets(HOLE_CARDS)
    plain = unsuited_levels(four.keys + DIGITS[up_rank], 5)
    bits = np.bitwise_or.reduce(1 << four.ranks, 1) | 1 << up_rank
    suited = np.flatnonzero(np.bitwise_count(bits) == 5)
    levels = np.concatenate([plain, by_suited_bits()[bits[suited]]])
    order = levels.argsort()
    return plain, suited, order, levels[order]
