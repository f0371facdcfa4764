"""Caribbean Stud under best play, over every deal.

Hands are swept from weakest to strongest. For any set of up to four cards and any up card, a
running table holds how many swept hands contain them all. Inclusion and exclusion over the cards
that the player has seen then gives the weaker hands that the dealer can really hold.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np

from controller.games.game import Game
from controller.odds.classes import Classes
from controller.odds.figures import MainGame
from controller.odds.hands import (
    SUIT_SWAPS,
    Array,
    by_level,
    examples,
    ranked,
    row_of,
    subsets,
    up_to_suit,
)
from controller.odds.payouts import Payouts
from controller.odds.played import Part, played_odds

# The dealer's hidden four, with five or with six of the player's cards and the up card known.
STANDING, DRAWING = comb(46, 4), comb(45, 4)
NEW_CARDS = 46
WAYS = NEW_CARDS * DRAWING  # a whole multiple of STANDING, and so the common measure
PARTS = [part for size in range(5) for part in combinations(range(5), size)]
KEPT = np.array([[n for n in range(5) if n != gone] for gone in range(5)])
UNSWAPS = np.argsort(SUIT_SWAPS)
NET, HITS = 0, 1


class Sweep:
    def __init__(self) -> None:
        # grown[row, card] is the row of that set with one more card; the last row stays empty.
        starts = np.cumsum([0, *(comb(52, size) for size in range(5))])
        self._grown = np.full((starts[4], 52), starts[5])
        for size in range(1, 5):
            cards = subsets(size)
            for n in range(size):
                rest = starts[size - 1] + (row_of(np.delete(cards, n, 1)) if size > 1 else 0)
                self._grown[rest, cards[:, n]] = starts[size] + np.arange(len(cards))
        self.counts = np.zeros((starts[5] + 1, 52), np.int32)

    def rows(self, hands: Array) -> dict[tuple[int, ...], Array]:
        rows: dict[tuple[int, ...], Array] = {(): np.zeros(len(hands), np.intp)}
        for part in PARTS[1:]:
            rows[part] = self._grown[rows[part[:-1]], hands[:, part[-1]]]
        return rows

    def add(self, hands: Array) -> None:
        rows = self.rows(hands)
        cells = [
            52 * rows[part] + hands[:, up] for part in PARTS for up in range(5) if up not in part
        ]
        np.add.at(self.counts.ravel(), np.concatenate(cells), np.int32(1))

    def swept(self, counts: Array, hands: Array, *, discards: bool) -> tuple[Array, Array]:
        """Swept hands that miss each of these: by [hand, up] and by [hand, discard, up]."""
        standing = np.zeros((len(hands), 52), np.int32)
        holding = np.zeros((len(hands), 52 * discards, 52), np.int32)
        for part, rows in self.rows(hands).items():
            include = np.subtract if len(part) % 2 else np.add
            include(standing, counts[rows], out=standing)
            if discards and len(part) < 4:
                include(holding, counts[self._grown[rows]], out=holding)
        return standing.astype(np.int64), standing[:, None].astype(np.int64) - holding


class Solver:
    def __init__(self, game: Game) -> None:
        self.payouts = Payouts(game)
        self.exchange = game.fee is not None
        self.bet = game.decisions()[0].size.high
        self.ranking, self.levels = ranked()
        self.qualifier = next(n for n, hand in enumerate(self.ranking) if game.qualifies(hand))
        self.rows, self.weights, _ = up_to_suit(5)
        self.hands = subsets(5)[self.rows].astype(np.intp)
        self.fold = self.payouts.net(0, self.ranking[0], self.ranking[0])
        self.standing = np.zeros((len(self.hands), 2, 52), np.int64)  # [hand, NET or HITS, up card]
        # [four kept cards up to suit, NET or HITS, discard, up card], over every new card, 24 times
        self.drawing = np.zeros((len(up_to_suit(4)[0]) * self.exchange, 2, 52, 52), np.int64)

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
            self.standing[chosen] = self._play(level, STANDING, *standing)
            if self.exchange:
                self._add_draws(chosen, self._play(level, DRAWING, *drawing, fee=1))
            done += len(chosen)
            progress(done / len(self.hands))

    def _play(
        self, level: int, ways: int, absent: Array, weaker: Array, no_better: Array, fee: int = 0
    ) -> Array:
        """The net and the hits of betting, or of folding where that is better."""
        own = self.ranking[level]
        dealers = [self.ranking[n] for n in (0, self.qualifier, level, -1)]
        counts = absent, weaker - absent, no_better - weaker, ways - no_better
        net = sum(
            self.payouts.net(self.bet, own, d, fee) * n
            for d, n in zip(dealers, counts, strict=True)
        )
        fold = ways * self.payouts.net(0, own, own, fee)
        return np.stack([np.maximum(net, fold), weaker * (net > fold)], axis=1)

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
    firsts, finals, folded = np.zeros((3, len(solver.ranking)))  # by level; whole numbers
    for chosen in np.array_split(np.arange(len(solver.hands)), 100):
        hands, options = solver.hands[chosen], solver.choices(chosen)
        best = options[:, :, NET].argmax(1)  # [hand, up card]; on a tie the hand is kept
        value = np.take_along_axis(options, best[:, None, None], 1)[:, 0]
        weight = solver.weights[chosen, None] * (hands[:, :, None] != np.arange(52)).all(1)
        gain += int((weight * value[:, NET].astype(object)).sum())
        hits += int((weight * value[:, HITS]).sum())
        folds = (best == 0) & (value[:, NET] == WAYS * solver.fold)
        for name, taken in ("Bet", (best == 0) & ~folds), ("Exchange", best > 0), ("Fold", folds):
            plays[name] += int(weight[taken].sum())
        levels = solver.levels[solver.rows[chosen]]
        firsts += np.bincount(levels, NEW_CARDS * weight.sum(1), len(firsts))
        folded += np.bincount(levels, NEW_CARDS * (weight * folds).sum(1), len(folded))
        finals += _final_levels(solver, chosen, best, weight)
        progress(0.9 + 0.1 * chosen[-1] / len(solver.hands))

    def ending(part: Part, stayed: bool) -> Classes:
        """The sweep keeps no record of folds after an exchange, so those hands count as played."""
        return examples(5, (finals if part == "hand" else firsts) - stayed * folded)

    starts = plays.total()
    return MainGame(
        house_edge=Fraction(-gain, starts * WAYS * solver.payouts.scale),
        hit_rate=Fraction(hits, starts * WAYS),
        plays={name: Fraction(count, starts) for name, count in plays.items() if count},
        side_bets=played_odds(game, starts * NEW_CARDS, ending),
    )


def _final_levels(solver: Solver, chosen: Array, best: Array, weight: Array) -> Array:
    """How often each level is the final hand, out of 46 new cards for each hand and up card."""
    hands, size = solver.hands[chosen], len(solver.ranking)
    counts = np.bincount(
        solver.levels[solver.rows[chosen]], NEW_CARDS * (weight * (best == 0)).sum(1), size
    )
    for gone, kept in enumerate(KEPT if solver.exchange else ()):
        ups = weight * (best == gone + 1)
        ways = (ups.sum(1, keepdims=True) - ups) * (weight > 0)  # a new card isn't the up card
        hand, card = np.nonzero(ways)
        finals = row_of(np.column_stack([hands[hand][:, kept], card]))
        counts = counts + np.bincount(solver.levels[finals], ways[hand, card], size)
    return counts
