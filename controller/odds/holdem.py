"""Ultimate Texas Hold'em under best play, over every deal.

A first pass over the boards sums each hand's worth up to flops and starts, which decides the play.
A second counts how that play ends.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from math import comb

import numpy as np

from controller.games.game import Game
from controller.odds.boards import DEALER_HANDS, FLOPS, HOLES, WINS, Board, Boards
from controller.odds.classes import class_of
from controller.odds.figures import MainGame
from controller.odds.hands import (
    SUIT_SWAPS,
    Array,
    row_of,
    subsets,
    up_to_suit,
)
from controller.odds.holdem_sides import Tally
from controller.odds.payouts import Payouts
from controller.odds.played import followed, played_odds

HOLE_SWAPS = row_of(SUIT_SWAPS[:, HOLES])  # [renaming, hole]


class Endings:
    """How the deals end under a play. Streets are before the flop, on it, the river, and a fold."""

    def __init__(self, game: Game) -> None:
        self.gain = self.hits = 0
        self.streets = np.zeros(4, np.int64)
        self.sides = {name: Tally(game.wagers[name]) for name in followed(game)}

    def add(self, board: Board, raises: Array, flop_bets: Array, worth: Array) -> None:
        """`raises` is by hand, `flop_bets` by [flop, hand] and `worth` by [street, hand]."""
        checks, river_bets = ~raises, worth[2] > worth[3]
        on_flop = flop_bets.sum(0) * checks
        undecided = len(FLOPS) * checks - on_flop
        on_river = undecided * river_bets
        flops = np.stack([len(FLOPS) * raises, on_flop, on_river, undecided - on_river])
        self.gain += board.weight * int((flops * worth).sum())
        self.hits += board.weight * int(flops[:-1].sum(0) @ board.outcomes[WINS].sum(0))
        self.streets += board.weight * DEALER_HANDS * flops.sum(1)
        for tally in self.sides.values():
            tally.add(board, (raises | flop_bets | river_bets).astype(np.int64))


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    boards, payouts = Boards(game), Payouts(game)
    nets = street_nets(game, boards)
    raises, flop_bets, best = decide(boards, nets, lambda share: progress(share / 2))
    endings = Endings(game)
    for board in boards.each(lambda share: progress(0.5 + share / 2)):
        bets = flop_bets[board.flops].take(board.holes, 1)
        endings.add(board, raises[board.holes], bets, _worth(board, nets))
    assert endings.gain == best, "the two passes must agree"

    deals = int(endings.streets.sum())
    names = [f"Play {size}x" if size else "Fold" for size in _sizes(game)]
    return MainGame(
        house_edge=Fraction(-best, deals * payouts.scale),
        hit_rate=Fraction(endings.hits, deals),
        plays={how: Fraction(int(n), deals) for how, n in zip(names, endings.streets, strict=True)},
        side_bets=played_odds(game, lambda bet, _: endings.sides[bet.name].ended(deals)),
    )


def _sizes(game: Game) -> list[int]:
    """A bet worth making is worth making in full, so only each street's largest matters."""
    return [*(decision.size.high for decision in game.decisions()), 0]


def street_nets(game: Game, boards: Boards) -> Array:
    """By [level, street, outcome]."""
    return np.stack([_nets(boards, Payouts(game), size) for size in _sizes(game)], 1)


def _nets(boards: Boards, payouts: Payouts, stay: int) -> Array:
    """By level and outcome. One that can't happen is never counted, whatever it is given."""
    ranking, q = boards.ranking, boards.qualifier
    nets = []
    for _, group in groupby(ranking, class_of):
        hands = list(group)
        low, high = hands[0], hands[-1]
        wins = (high, ranking[0]), (high, ranking[q])
        losses = (low, ranking[q - 1]), (low, ranking[-1])
        nets += [[payouts.net(stay, *each) for each in (*wins, (low, low), *losses)]] * len(hands)
    return np.array(nets)


def _worth(board: Board, nets: Array) -> Array:
    """By [street, hand], over the dealer's hands. `nets` are by [level, street, outcome]."""
    return np.asarray(np.einsum("hso,oh->sh", nets[board.levels], board.outcomes))


def decide(
    boards: Boards, nets: Array, progress: Callable[[float], None]
) -> tuple[Array, Array, int]:
    """Which starts raise, which holes bet on each flop, and the player's gain over all deals."""
    by_flop = np.zeros((comb(52, 3), len(HOLES)), np.int64)  # what betting gains over checking
    early, late = np.zeros((2, len(HOLES)), np.int64)
    for board in boards.each(progress):
        holes, (preflop, flop, river, fold) = board.holes, _worth(board, nets) * board.weight
        checked = np.maximum(river, fold)
        early[holes] += preflop
        late[holes] += checked
        gain = np.zeros(len(HOLES), np.int64)
        gain[holes] = flop - checked
        for row in board.flops:
            by_flop[row] += gain

    # Summing over every renaming of the suits gives each true total 24 times.
    flop_bets = np.zeros(by_flop.shape, bool)
    flop_gain = np.zeros(len(HOLES), np.int64)
    for row, weight in zip(*up_to_suit(3)[:2], strict=True):
        twins = row_of(SUIT_SWAPS[:, subsets(3)[row]])[:, None]
        gain = by_flop[twins, HOLE_SWAPS].sum(0) // 24
        flop_bets[twins, HOLE_SWAPS] = gain > 0
        flop_gain += weight * np.maximum(gain, 0)
    raising, checking = (
        total.astype(object)[HOLE_SWAPS].sum(0) // 24
        for total in (
            len(FLOPS) * early.astype(object),
            len(FLOPS) * late.astype(object) + flop_gain,
        )
    )
    return raising > checking, flop_bets, int(np.maximum(raising, checking).sum())
