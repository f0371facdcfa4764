"""Caribbean Stud under best play, over every deal.

Hands are swept from weakest to strongest, which gives the weaker ones that the dealer can really
hold against each. A draw is worth the sum of the final hands that it can make.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from controller.games.game import Game
from controller.odds.figures import MainGame
from controller.odds.payouts import Payouts
from controller.odds.played import followed, played_odds
from controller.odds.solving.hands import (
    SUIT_SWAPS,
    UNSWAPS,
    Array,
    by_level,
    row_of,
    subsets,
    up_to_suit,
)
from controller.odds.solving.levels import row_levels
from controller.odds.solving.showdowns import TIES, nets_by_level, qualifying_level
from controller.odds.solving.stud_sides import NO_DISCARD, Play
from controller.odds.solving.sweep import DRAWING, KEPT, STANDING, WAYS, Sweep

NET, HITS = 0, 1


class Solver:
    def __init__(self, game: Game) -> None:
        self.exchange, bet = game.fee is not None, game.decisions()[0].size.high
        fees = range(1 + self.exchange)
        self.bet_nets = [nets_by_level(game, bet, fee) for fee in fees]
        self.fold_nets = [nets_by_level(game, 0, fee)[:, TIES] for fee in fees]
        self.levels, self.qualifier = row_levels(), qualifying_level(game)
        self.rows, self.weights, _ = up_to_suit(5)
        self.hands = subsets(5)[self.rows].astype(np.intp)
        self.standing = np.zeros((len(self.hands), 2, 52), np.int64)  # [hand, NET or HITS, up card]
        # [four kept cards up to suit, NET or HITS, discard, up card], over every new card, 24 times
        self.drawing = np.zeros((len(up_to_suit(4)[0]) * self.exchange, 2, 52, 52), np.int64)
        self.play = Play(exchange=self.exchange) if followed(game) else None

    def sweep(self, progress: Callable[[float], None]) -> None:
        sweep, every, mine = Sweep(), by_level(self.levels), by_level(self.levels[self.rows])
        for rows in every[: self.qualifier]:
            sweep.add(subsets(5)[rows].astype(np.intp))
        unqualified, done = sweep.counts.copy(), 0
        for level, chosen in enumerate(mine):
            hands = self.hands[chosen]
            absent = weaker = no_better = sweep.swept(unqualified, hands, discards=self.exchange)
            if level >= self.qualifier:
                weaker = sweep.swept(sweep.counts, hands, discards=self.exchange)
                sweep.add(subsets(5)[every[level]].astype(np.intp))
                no_better = sweep.swept(sweep.counts, hands, discards=self.exchange)
            standing, drawing = zip(absent, weaker, no_better, strict=True)
            self.standing[chosen], bets = self._play(level, STANDING, *standing)
            self._note_bets(chosen, NO_DISCARD, bets)
            if self.exchange:
                values, bets = self._play(level, DRAWING, *drawing, fee=1)
                self._note_bets(chosen, slice(NO_DISCARD), bets)
                self._add_draws(chosen, values)
            done += len(chosen)
            progress(done / len(self.hands))

    def _play(
        self, level: int, ways: int, absent: Array, weaker: Array, no_better: Array, fee: int = 0
    ) -> tuple[Array, Array]:
        """The net and the hits of betting, or of folding if that is better; and where it bets."""
        easy, won, tied, _, lost = self.bet_nets[fee][level]
        net = easy * absent + won * (weaker - absent) + tied * (no_better - weaker)
        net += lost * (ways - no_better)
        fold = ways * self.fold_nets[fee][level]
        bets = np.asarray(net > fold)
        return np.stack([np.maximum(net, fold), weaker * bets], axis=1), bets

    def _note_bets(self, chosen: Array, discards: int | slice, bets: Array) -> None:
        if self.play:
            self.play.bets[chosen, discards] = bets

    def _add_draws(self, chosen: Array, values: Array) -> None:
        """Credit each final hand to the five sets of four that can be drawn to it."""
        for n, value, (classes, fits) in zip(chosen, values, self._kept(chosen), strict=True):
            value[:, self.hands[n]] = value[:, :, self.hands[n]] = 0
            value *= self.weights[n]
            for swap, gone in zip(*np.nonzero(fits), strict=True):
                self.drawing[classes[gone]] += value.take(UNSWAPS[swap], 1).take(UNSWAPS[swap], 2)

    def _kept(self, chosen: Array) -> Iterator[tuple[Array, Array]]:
        """For each discard: the class of what is kept, and the renamings that give its example."""
        firsts, _, class_of = up_to_suit(4)
        renamed = row_of(SUIT_SWAPS[:, self.hands[chosen][:, KEPT]]).swapaxes(0, 1)
        classes = class_of[renamed[:, 0]]
        return zip(classes, renamed == firsts[classes][:, None], strict=True)

    def choices(self, chosen: Array) -> Array:
        """[hand, keep or each discard, NET or HITS, up card], out of WAYS."""
        options = np.zeros((len(chosen), 6 if self.exchange else 1, 2, 52), np.int64)
        options[:, 0] = self.standing[chosen] * (WAYS // STANDING)
        for i, (classes, fits) in enumerate(self._kept(chosen) if self.exchange else ()):
            swaps = SUIT_SWAPS[fits.argmax(0)]
            values = self.drawing[classes, :, swaps[range(5), self.hands[chosen[i]]]]
            options[i, 1:] = np.take_along_axis(values, swaps[:, None], 2) // 24
        return options


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    solver = Solver(game)
    solver.sweep(lambda share: progress(0.9 * share))
    gain = hits = 0
    plays = Counter[str]()
    for chosen in np.array_split(np.arange(len(solver.hands)), 100):
        hands, options = solver.hands[chosen], solver.choices(chosen)
        best = options[:, :, NET].argmax(1)  # [hand, up card]; on a tie the hand is kept
        value = np.take_along_axis(options, best[:, None, None], 1)[:, 0]
        weight = solver.weights[chosen, None] * (hands[:, :, None] != np.arange(52)).all(1)
        gain += int((weight * value[:, NET].astype(object)).sum())
        hits += int((weight * value[:, HITS]).sum())
        folds = (best == 0) & (value[:, NET] == WAYS * solver.fold_nets[0][0])
        for name, taken in ("Bet", (best == 0) & ~folds), ("Exchange", best > 0), ("Fold", folds):
            plays[name] += int(weight[taken].sum())
        if solver.play:
            solver.play.discards[chosen] = best
        progress(0.9 + 0.1 * chosen[-1] / len(solver.hands))
    starts = plays.total()
    return MainGame(
        house_edge=Fraction(-gain, starts * WAYS * Payouts(game).scale),
        hit_rate=Fraction(hits, starts * WAYS),
        plays={name: Fraction(count, starts) for name, count in plays.items() if count},
        side_bets=played_odds(game, solver.play.follow) if solver.play else {},
    )
