"""Three Card Poker under best play, over every deal.

Hands are swept from weakest to strongest, with a running count of how many hold each card, each
two and each three. Inclusion and exclusion then gives those that share no card with the player's.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from fractions import Fraction
from itertools import chain, combinations, groupby
from math import comb
from operator import mul
from typing import NamedTuple

import numpy as np

from controller.games.game import Game
from controller.games.layout import BEATEN, DEALER, Wager
from controller.odds.classes import Cards
from controller.odds.figures import MainGame
from controller.odds.hands import Array, made_at, named, ranked, subsets, up_to_suit
from controller.odds.levels import best_levels
from controller.odds.payouts import Payouts
from controller.odds.played import Ended, Made, played_odds
from controller.poker.cards import DECK, Card
from controller.poker.ranking import Hand

DEALER_HANDS = comb(49, 3)


class Swept:
    def __init__(self, hands: list[Hand]) -> None:
        self._holding = Counter[Cards]()
        self.add(hands)

    def add(self, hands: list[Hand]) -> None:
        self._holding.update(part for hand in hands for part in _parts(hand))

    def beside(self, hand: Hand) -> int:
        """How many of the swept hands can be dealt against this one."""
        return sum((-1 if len(part) % 2 else 1) * self._holding[part] for part in _parts(hand))


def _parts(hand: Hand) -> Iterator[Cards]:
    cards = sorted(hand.best_five)
    return (part for size in range(4) for part in combinations(cards, size))


def every_hand(game: Game) -> list[Hand]:
    """Weakest first."""
    return sorted(map(game.ranking.best, combinations(DECK, 3)), key=lambda hand: hand.strength)


def standings(hands: list[Hand], rivals: Container[Hand]) -> Iterator[tuple[Hand, int, int]]:
    """Each hand, with how many of the rivals beside it are weaker, and how many are no better."""
    swept = Swept([])
    for _, group in groupby(hands, lambda hand: hand.strength):
        equals = list(group)
        weaker = list(map(swept.beside, equals))
        swept.add([hand for hand in equals if hand in rivals])
        yield from zip(equals, weaker, map(swept.beside, equals), strict=True)


class Worth(NamedTuple):
    """A hand's nets and counts, over all that the dealer can hold beside it."""

    hand: Hand
    playing: int
    folding: int
    wins: int
    stronger: int


def worths(game: Game, hands: list[Hand]) -> Iterator[Worth]:
    payouts = Payouts(game)
    unqualified = Swept([hand for hand in hands if not game.qualifies(hand)])
    qualifier, play = next(filter(game.qualifies, hands)), game.decisions()[0].size.high
    for _, group in groupby(standings(hands, set(hands)), lambda each: each[0].strength):
        equals = list(group)
        own = equals[0][0]
        nets = [payouts.net(play, own, dealer) for dealer in (hands[0], qualifier, own, hands[-1])]
        fold = DEALER_HANDS * payouts.net(0, own, own)
        for hand, weaker, no_better in equals:
            absent = unqualified.beside(hand)
            won, not_lost = max(weaker, absent), max(no_better, absent)
            counts = absent, won - absent, not_lost - won, DEALER_HANDS - not_lost
            yield Worth(hand, sum(map(mul, nets, counts)), fold, won, DEALER_HANDS - no_better)


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    payouts, hands = Payouts(game), every_hand(game)
    gain = hits = 0
    played: dict[Hand, int] = {}  # with how many of the dealer's hands beat it
    for worth in worths(game, hands):
        gain += max(worth.playing, worth.folding)
        if worth.playing > worth.folding:
            hits += worth.wins
            played[worth.hand] = worth.stronger
        progress(len(played) / len(hands))
    deals, plays = len(hands) * DEALER_HANDS, Fraction(len(played), len(hands))
    return MainGame(
        house_edge=Fraction(-gain, deals * payouts.scale),
        hit_rate=Fraction(hits, deals),
        plays={"Play": plays, "Fold": 1 - plays},
        side_bets=played_odds(game, lambda bet, _: Ended(_made(bet, hands, played), deals)),
    )


def _made(bet: Wager, hands: list[Hand], played: dict[Hand, int]) -> Made:
    """What a bet that a fold loses is judged on, over the deals that are played."""
    if not {BEATEN, DEALER} & {*bet.cards}:
        return ((hand, DEALER_HANDS) for hand in played)
    if len(bet.cards) > 1:
        return made_at(_six_card_levels({frozenset(hand.best_five) for hand in played}))
    seats = Swept(list(played))
    if DEALER in bet.cards:
        return ((hand, seats.beside(hand)) for hand in hands)
    dealers = (
        (hand, seats.beside(hand) - no_better) for hand, _, no_better in standings(hands, played)
    )
    return chain(played.items(), dealers)


def _six_card_levels(played: Container[frozenset[Card]]) -> Array:
    counts, (rows, weights, _) = np.zeros(len(ranked()), np.int64), up_to_suit(3)
    for own, weight in zip(subsets(3)[rows], weights, strict=True):
        if frozenset(named(own)) in played:
            dealers = np.delete(np.arange(52), own)[subsets(3)[:DEALER_HANDS]]
            np.add.at(counts, best_levels(own, dealers), weight)
    return counts
