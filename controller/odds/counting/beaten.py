"""How often each class is the beaten hand, over every deal of one seat and the dealer.

The two hands are dealt alike, so that is twice the deals in which the seat's is the lower.
"""

from collections import Counter
from collections.abc import Iterator
from math import comb, prod

import numpy as np

from controller.games.game import Game
from controller.odds.classes import Cards, Classes
from controller.odds.solving import three_card
from controller.odds.solving.boards import HOLES, textures
from controller.odds.solving.hands import by_level, named, ranked, subsets, up_to_suit
from controller.odds.solving.levels import row_levels
from controller.odds.solving.showdowns import LOSSES
from controller.odds.solving.sweep import Sweep
from controller.poker.cards import DECK
from controller.poker.ranking import Hand

Losses = Iterator[tuple[Hand, int, Cards]]
"""A hand of the seat's, the deals in which it is the lower, and one such deal."""


def count_beaten(game: Game) -> Classes:
    """The last class is that of the ties."""
    counter = {2: _holdem, 3: _three_card, 5: _stud}[game.hand_size]
    classes, example = Counter[Cards](), dict[str | None, Cards]()
    for hand, deals, deal in counter(game):
        classes[example.setdefault(game.ranking.line_of(hand), deal)] += 2 * deals
    sizes = game.hand_size, game.board_size, game.hand_size
    total = prod(comb(52 - sum(sizes[:n]), size) for n, size in enumerate(sizes))
    return {**classes, _tie(game): total - classes.total()}


def _tie(game: Game) -> Cards:
    """The same ranks in clubs and in diamonds, and any board in hearts."""
    return DECK[: game.hand_size] + DECK[26:][: game.board_size] + DECK[13:][: game.hand_size]


def _three_card(game: Game) -> Losses:
    hands, (ranking, levels) = three_card.HANDS, three_card.ranked_threes()
    stronger, rows = three_card.stronger_rivals(), levels.argsort(kind="stable")
    straight_flushes = hands[rows[:-17:-1]]
    for row in rows[stronger[rows] > 0]:
        winner = next(cards for cards in straight_flushes if {*cards}.isdisjoint(hands[row]))
        yield ranking[levels[row]], int(stronger[row]), named(hands[row]) + named(winner)


def _stud(game: Game) -> Losses:
    ranking, levels, (rows, weights, _), sweep = ranked(), row_levels(), up_to_suit(5), Sweep()
    every = by_level(levels)
    straight_flushes = subsets(5)[np.concatenate(every[:-11:-1])]
    for hand, equals, chosen in zip(ranking, every, by_level(levels[rows]), strict=True):
        sweep.add(subsets(5)[equals].astype(np.intp))
        hands = subsets(5)[rows[chosen]].astype(np.intp)
        by_up_card, _ = sweep.swept(sweep.counts, hands, discards=False)
        np.put_along_axis(by_up_card, hands, 0, 1)
        stronger = comb(47, 5) - by_up_card.sum(1) // 5
        if stronger.any():
            own = hands[stronger.argmax()]
            winner = straight_flushes[~np.isin(straight_flushes, own).any(1)][0]
            yield hand, int(weights[chosen] @ stronger), named(own) + named(winner)


def _holdem(game: Game) -> Losses:
    ranking = ranked()
    counts, deals = np.zeros(len(ranking), np.int64), dict[int, Cards]()
    for texture in textures(game, lambda _: None):
        levels, stronger = texture.levels, texture.outcomes[LOSSES].sum(0)
        for n in np.flatnonzero((stronger > 0) & (counts[levels] == 0)):
            if levels[n] not in deals:
                hands = HOLES[texture.holes[0]]
                winners = hands[(levels > levels[n]) & ~np.isin(hands, hands[n]).any(1)]
                deals[levels[n]] = named(hands[n]) + named(texture.boards[0]) + named(winners[0])
        np.add.at(counts, levels, texture.weights.sum() * stronger)
    for level in sorted(deals):
        yield ranking[level], int(counts[level]), deals[level]
