"""A side bet that is judged after one card may be exchanged, for a player who draws only for it.

That is the most that the bet can return, and the figure to refuse a paytable on. It is counted by
ranks: suits matter only where four cards or more share one.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, lcm, prod
from typing import NamedTuple

from controller.games.game import LOSE, Game
from controller.odds.classes import unsuited
from controller.odds.figures import gain_at_seed
from controller.poker.cards import RANKS, SUITS, Card
from controller.poker.hands import HandRanking
from controller.poker.ranking import Hand, Strength, strength

Ranks = tuple[str, ...]
DRAW = 4  # cards to a flush


class Shape(NamedTuple):
    suited: Ranks  # none, unless they are a flush or a draw to one
    others: Ranks


def can_be_drawn_for(game: Game, wager: str) -> bool:
    """Whether it is judged after an exchange, and only on cards that the player sees."""
    return game.is_redrawn(wager) and {*game.wagers[wager].cards} <= {"final", "up_card"}


def lowest_house_edge(game: Game, wager: str, above_seed: Fraction = Fraction(0)) -> Fraction:
    """`above_seed` is how far any meter has risen, in stakes."""
    bet = game.wagers[wager]
    size, unseen, ranking = bet.judged_on, 52 - bet.judged_on, bet.ranking
    assert isinstance(ranking, HandRanking)
    paid = {line: game.pay_by_table(wager, line, LOSE) for line in (*ranking.possible(size), None)}
    gains = {
        line: gain_at_seed(game, wager, verdict) + Fraction(verdict.share or 0) * above_seed
        for line, verdict in paid.items()
    }
    scale = lcm(*(gain.denominator for gain in gains.values()))  # whole numbers are much quicker

    @cache
    def pays(made: Strength) -> int:
        return int(scale * gains[ranking.line_of(Hand(*made, ()))])

    @cache
    def over_the_deck(kept: Shape) -> int:
        """With each other card as the new one, the discard among them."""
        return sum(count * pays(strength(cards)) for cards, count in _completed(kept))

    gain = 0
    for shape, count in _shapes(size):
        stands = pays(strength(_cards(shape)))
        best, second, *_ = sorted((over_the_deck(k) - stands for k in _kept(shape)), reverse=True)
        best, second = max(best, unseen * stands), max(second, unseen * stands)
        # Each card is as likely as any other to be the dealer's, which can't be exchanged.
        gain += count * (game.hand_size * best + (size - game.hand_size) * second)
    return Fraction(-gain, scale * size * unseen * comb(52, size))


def _cards(shape: Shape) -> tuple[Card, ...]:
    rest = unsuited(shape.others, SUITS[:-1] if shape.suited else SUITS)
    return *(rank + SUITS[-1] for rank in shape.suited), *rest


def _shapes(size: int) -> Iterator[tuple[Shape, int]]:
    """With how many hands have each."""
    for ranks in combinations_with_replacement(RANKS, size):
        copies = Counter(ranks)
        if not (rest := prod(comb(4, n) for n in copies.values())):
            continue
        for suited in (s for n in range(DRAW, size + 1) for s in combinations(copies, n)):
            if count := len(SUITS) * prod([comb(3, n - (r in suited)) for r, n in copies.items()]):
                others = list(ranks)
                for rank in suited:
                    others.remove(rank)
                yield Shape(suited, tuple(others)), count
                rest -= count
        if rest:
            yield Shape((), ranks), rest


def _kept(shape: Shape) -> Iterator[Shape]:
    """Without each card in turn."""
    suited, others = shape
    for n in range(len(others)):
        yield Shape(suited, others[:n] + others[n + 1 :])
    for n in range(len(suited)):
        left = suited[:n] + suited[n + 1 :]
        if len(left) >= DRAW:
            yield Shape(left, others)
        else:
            yield Shape((), tuple(sorted(left + others, key=RANKS.index)))


def _completed(kept: Shape) -> Iterator[tuple[tuple[Card, ...], int]]:
    """For `strength`, which minds only how many cards each rank and suit has."""
    cards, held = _cards(kept), kept.suited + kept.others
    for rank in RANKS:
        in_suit = bool(kept.suited) and rank not in kept.suited
        if in_suit:
            yield (*cards, rank + SUITS[-1]), 1
        if left := 4 - held.count(rank) - in_suit:
            yield (*cards, rank + SUITS[0]), left
