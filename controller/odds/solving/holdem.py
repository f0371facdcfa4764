"""Ultimate Texas Hold'em under best play, over every deal.

A first pass over the boards sums each hand's worth up to flops and starts, which decides the play.
A second counts how that play ends.
"""

from collections.abc import Callable
from fractions import Fraction
from math import comb

import numpy as np

from controller.games.game import Game
from controller.odds.figures import MainGame
from controller.odds.payouts import Payouts
from controller.odds.played import followed, played_odds
from controller.odds.solving.boards import DEALER_HANDS, FLOPS, HOLE_SWAPS, HOLES, Texture, textures
from controller.odds.solving.hands import SUIT_SWAPS, Array, row_of, subsets, up_to_suit
from controller.odds.solving.holdem_sides import Tally
from controller.odds.solving.showdowns import WINS, nets_by_level


class Endings:
    """How the deals end under a play. Streets are before the flop, on it, the river, and a fold."""

    def __init__(self, game: Game) -> None:
        self.gain = self.hits = 0
        self.streets = np.zeros(4, np.int64)
        self.sides = {name: Tally(game.wagers[name]) for name in followed(game)}

    def add(self, texture: Texture, raises: Array, flop_bets: Array, worth: Array) -> None:
        """`raises` is by hole, `flop_bets` by [flop, hole] and `worth` by [street, hand]."""
        weights, holes, river_bets = texture.weights, texture.holes, worth[2] > worth[3]
        raised, bets = raises.take(holes), flop_bets[texture.flops]
        flops_bet = np.take_along_axis(bets.sum(1, np.int8), holes, 1)
        # By hand: on how many of the boards, each with each of its flops, it ends at each street.
        preflop, on_flop = len(FLOPS) * weights @ raised, weights @ (flops_bet * ~raised)
        undecided = len(FLOPS) * weights.sum() - preflop - on_flop
        on_river = undecided * river_bets
        ends = np.array([preflop, on_flop, on_river, undecided - on_river])
        self.gain += int(np.vdot(ends, worth))
        self.hits += int(ends[:-1].sum(0) @ texture.outcomes[WINS].sum(0))
        self.streets += DEALER_HANDS * ends.sum(1)
        if self.sides:
            by_hand = np.array([each.take(at, 1) for each, at in zip(bets, holes, strict=True)])
            stays = raised[:, None] | by_hand | river_bets
            for tally in self.sides.values():
                tally.add(texture, stays)


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    payouts, nets, endings = Payouts(game), street_nets(game), Endings(game)
    raises, flop_bets, best = decide(game, nets, lambda share: progress(share / 2))
    for texture in textures(game, lambda share: progress(0.5 + share / 2)):
        endings.add(texture, raises, flop_bets, _worth(texture, nets))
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


def street_nets(game: Game) -> Array:
    """By [level, street, outcome]."""
    return np.stack([nets_by_level(game, size) for size in _sizes(game)], 1)


def _worth(texture: Texture, nets: Array) -> Array:
    """By [street, hand], over the dealer's hands."""
    return np.asarray(np.einsum("hso,oh->sh", nets.take(texture.levels, 0), texture.outcomes))


def decide(game: Game, nets: Array, progress: Callable[[float], None]) -> tuple[Array, Array, int]:
    """Which starts raise, which holes bet on each flop, and the player's gain over all deals."""
    by_flop = np.zeros((comb(52, 3), len(HOLES)), np.int64)  # what betting gains over checking
    early, late = np.zeros((2, len(HOLES)), np.int64)
    for texture in textures(game, progress):
        preflop, flop, river, fold = _worth(texture, nets)
        checked, weights = np.maximum(river, fold), texture.weights[:, None]
        np.add.at(early, texture.holes.ravel(), (weights * preflop).ravel())
        np.add.at(late, texture.holes.ravel(), (weights * checked).ravel())
        gains = weights * (flop - checked)
        for flops, holes, by_hand in zip(texture.flops.tolist(), texture.holes, gains, strict=True):
            gain = np.zeros(len(HOLES), np.int64)
            gain[holes] = by_hand
            for row in flops:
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
