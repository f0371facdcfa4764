"""Three Card Poker under best play, over every deal.

For each level, a running count says how many weaker hands hold each card, and each two. Inclusion
and exclusion then gives those that share no card with the seat's. Arrays are by row of `HANDS`.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from controller.games.game import Game
from controller.games.layout import BEATEN, DEALER, Wager
from controller.odds.figures import MainGame
from controller.odds.payouts import Payouts
from controller.odds.played import Ended, Made, played_odds
from controller.odds.solving.hands import (
    Array,
    made_at,
    named,
    ranked,
    row_of,
    subsets,
    up_to_suit,
)
from controller.odds.solving.levels import best_levels
from controller.poker.hands import THREE_CARD
from controller.poker.ranking import Hand

HANDS, DEALER_HANDS = subsets(3), comb(49, 3)


@cache
def ranked_threes() -> tuple[list[Hand], Array]:
    """One hand of each level, weakest first; and the level of each of HANDS."""
    rows, _, classes = up_to_suit(3)
    hands = [THREE_CARD.best(named(cards)) for cards in HANDS[rows]]
    examples = {hand.strength: hand for hand in hands}
    levels = {strength: level for level, strength in enumerate(sorted(examples))}
    return [examples[s] for s in levels], np.array([levels[h.strength] for h in hands])[classes]


def rivals_below(level: Array | int, among: Array | int = 1) -> Array:
    """For each hand: those under that level that can be dealt against it. `among` masks them."""
    ranking, levels = ranked_threes()
    found = np.where(levels < level, -among, 0)  # only the hand itself holds all three cards
    for size in range(3):
        parts = row_of(HANDS[:, np.array(list(combinations(range(3), size)), np.intp)])
        holding = np.zeros((len(ranking) + 1, comb(52, size)), np.int64)
        np.add.at(holding, (levels[:, None] + 1, parts), np.reshape(among, (-1, 1)))
        found += (-1) ** size * holding.cumsum(0)[np.reshape(level, (-1, 1)), parts].sum(1)
    return found


def stronger_rivals(among: Array | int = 1) -> Array:
    ranking, levels = ranked_threes()
    return np.asarray(rivals_below(len(ranking), among) - rivals_below(levels + 1, among))


class Worths(NamedTuple):
    """Each hand's nets and wins, over all that the dealer can hold beside it."""

    playing: Array
    folding: Array
    wins: Array


def worths(game: Game) -> Worths:
    payouts, (ranking, levels) = Payouts(game), ranked_threes()
    qualifier = next(level for level, hand in enumerate(ranking) if game.qualifies(hand))
    play = game.decisions()[0].size.high
    nets = [
        [payouts.net(play, own, d) for d in (ranking[0], ranking[qualifier], own, ranking[-1])]
        for own in ranking
    ]
    folds = np.array([payouts.net(0, own, own) for own in ranking])
    absent = rivals_below(qualifier)
    won, not_lost = (rivals_below(np.maximum(each, qualifier)) for each in (levels, levels + 1))
    counts = np.column_stack([absent, won - absent, not_lost - won, DEALER_HANDS - not_lost])
    return Worths((np.array(nets)[levels] * counts).sum(1), DEALER_HANDS * folds[levels], won)


def solve(game: Game, _: Callable[[float], None]) -> MainGame:
    playing, folding, wins = worths(game)
    played, deals = (playing > folding).astype(np.int64), len(HANDS) * DEALER_HANDS
    plays = Fraction(int(played.sum()), len(HANDS))
    gain = sum(np.maximum(playing, folding).tolist())
    return MainGame(
        house_edge=Fraction(-gain, deals * Payouts(game).scale),
        hit_rate=Fraction(int(wins @ played), deals),
        plays={"Play": plays, "Fold": 1 - plays},
        side_bets=played_odds(game, lambda bet, _: Ended(_made(bet, played), deals)),
    )


def _made(bet: Wager, played: Array) -> Made:
    """What a bet that a fold loses is judged on, over the deals that are played."""
    if not {BEATEN, DEALER} & {*bet.cards}:
        return _by_level(DEALER_HANDS * played)
    if len(bet.cards) > 1:
        return made_at(_six_card_levels(played))
    if DEALER in bet.cards:
        return _by_level(rivals_below(len(ranked_threes()[0]), played))
    # A hand is the beaten one as the seat's, or as the dealer's.
    return _by_level(played * stronger_rivals() + stronger_rivals(played))


def _by_level(counts: Array) -> Made:
    ranking, levels = ranked_threes()
    totals = np.zeros(len(ranking), np.int64)
    np.add.at(totals, levels, counts)
    return zip(ranking, totals.tolist(), strict=True)


def _six_card_levels(played: Array) -> Array:
    counts, (rows, weights, _) = np.zeros(len(ranked()), np.int64), up_to_suit(3)
    for own, weight in zip(HANDS[rows], weights * played[rows], strict=True):
        if weight:
            dealers = np.delete(np.arange(52), own).take(HANDS[:DEALER_HANDS])
            np.add.at(counts, best_levels(own, dealers), weight)
    return counts
