"""Three Card Poker under best play, over every deal.

Hands are swept from weakest to strongest, with a running count of how many hold each card, each
two and each three. Inclusion and exclusion then gives those that share no card with the player's.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations, groupby
from math import comb

from controller.games.game import Game
from controller.odds.classes import Cards, Classes
from controller.odds.figures import MainGame
from controller.odds.payouts import Payouts
from controller.odds.played import played_odds
from controller.poker.cards import DECK
from controller.poker.ranking import Hand

DEALER_HANDS = comb(49, 3)


class Swept:
    def __init__(self) -> None:
        self._holding = Counter[Cards]()

    def add(self, hands: list[Hand]) -> None:
        self._holding.update(part for hand in hands for part in _parts(hand))

    def beside(self, hand: Hand) -> int:
        """How many of the swept hands the dealer can hold against this one."""
        return sum((-1 if len(part) % 2 else 1) * self._holding[part] for part in _parts(hand))


def _parts(hand: Hand) -> Iterator[Cards]:
    cards = sorted(hand.best_five)
    return (part for size in range(4) for part in combinations(cards, size))


def every_hand(game: Game) -> list[Hand]:
    """Weakest first."""
    return sorted(map(game.ranking.best, combinations(DECK, 3)), key=lambda hand: hand.strength)


def standings(hands: list[Hand]) -> Iterator[tuple[Hand, int, int]]:
    """Each hand, with how many of the dealer's are weaker, and how many are no better."""
    swept = Swept()
    for _, group in groupby(hands, lambda hand: hand.strength):
        equals = list(group)
        weaker = list(map(swept.beside, equals))
        swept.add(equals)
        yield from zip(equals, weaker, map(swept.beside, equals), strict=True)


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    payouts, hands, unqualified = Payouts(game), every_hand(game), Swept()
    unqualified.add([hand for hand in hands if not game.qualifies(hand)])
    qualifier, play = next(filter(game.qualifies, hands)), game.decisions()[0].size.high
    gain = hits = 0
    played: Classes = {}
    for n, (hand, weaker, no_better) in enumerate(standings(hands)):
        absent = unqualified.beside(hand)
        weaker, no_better = max(weaker, absent), max(no_better, absent)
        dealers = hands[0], qualifier, hand, hands[-1]
        counts = absent, weaker - absent, no_better - weaker, DEALER_HANDS - no_better
        net = sum(payouts.net(play, hand, d) * c for d, c in zip(dealers, counts, strict=True))
        fold = DEALER_HANDS * payouts.net(0, hand, hand)
        gain += max(net, fold)
        if net > fold:
            hits += weaker
            played[hand.best_five] = 1
        progress(n / len(hands))
    deals, plays = len(hands) * DEALER_HANDS, Fraction(len(played), len(hands))
    return MainGame(
        house_edge=Fraction(-gain, deals * payouts.scale),
        hit_rate=Fraction(hits, deals),
        plays={"Play": plays, "Fold": 1 - plays},
        side_bets=played_odds(game, len(hands), lambda *_: played),
    )
