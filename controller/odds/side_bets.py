"""Side bets, counted at once: hands are grouped by shape, and the game judges one of each."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, prod

from controller.games.game import Game, Verdict
from controller.games.layout import Role
from controller.games.showing import Showing
from controller.odds.figures import SideBetOdds, odds_from
from controller.odds.redraw import lowest_house_edge
from controller.poker.cards import DECK, RANKS, SUITS, Card

__all__ = ["SideBetOdds", "odds_as_dealt", "side_bet_odds", "worst_case_edges"]

Cards = tuple[Card, ...]
_STRAIGHTS = [frozenset(("A" + RANKS)[low : low + 5]) for low in range(10)]


def side_bet_odds(game: Game) -> dict[str, SideBetOdds]:
    """On the cards as first dealt, for a player who never folds a winner."""
    sides = (wager for wager in game.wagers.values() if wager.role is Role.SIDE)
    return {wager.name: odds_as_dealt(game, wager.name) for wager in sides}


def worst_case_edges(game: Game) -> dict[str, Fraction]:
    """The least that the house keeps of each side bet, however it is played."""
    return {
        name: lowest_house_edge(game, name)
        if game.is_redrawn(name) and game.wagers[name].cards == ("final",)
        else odds.house_edge
        for name, odds in side_bet_odds(game).items()
    }


def odds_as_dealt(game: Game, name: str) -> SideBetOdds:
    wager = game.wagers[name]
    places, verdicts = game.judged_places(wager), Counter[Verdict]()
    for cards, count in hand_shapes(wager.judged_on).items():
        showing = Showing(dict(zip(places, cards, strict=False)), 1)
        verdicts[game.judge(name, showing)] += count
    return odds_from(game, name, verdicts)


@cache
def hand_shapes(size: int) -> dict[Cards, int]:
    """One hand of each shape that a paytable can tell apart, with how many hands share it."""
    if size < 5:
        return dict.fromkeys(combinations(DECK, size), 1)
    return dict([*_flushes(size), *_others(size)])


@cache
def _rank_sets(size: int) -> list[tuple[tuple[str, ...], int]]:
    """Sets of different ranks, alike in their best straight and in holding ace-king."""
    alike: dict[object, list[tuple[str, ...]]] = {}
    for ranks in combinations(RANKS, size):
        held = set(ranks)
        shape = any(map(held.issuperset, _STRAIGHTS)), held >= _STRAIGHTS[-1], held >= {"A", "K"}
        alike.setdefault(shape, []).append(ranks)
    return [(sets[0], len(sets)) for sets in alike.values()]


def _flushes(size: int) -> Iterator[tuple[Cards, int]]:
    # With five of seven cards in one suit, the rest can't make anything better.
    for suited in range(5, size + 1):
        for ranks, sets in _rank_sets(suited):
            hand = (*(rank + "s" for rank in ranks), *DECK[: size - suited])
            yield hand, 4 * sets * comb(39, size - suited)


def _others(size: int) -> Iterator[tuple[Cards, int]]:
    for distinct in range(2, size + 1):
        for copies in combinations_with_replacement(range(1, 5), distinct):
            if sum(copies) != size:
                continue
            suitings = prod(comb(4, n) for n in copies) - _flush_suitings(copies)
            orders = len(set(permutations(copies)))
            for ranks, sets in _rank_sets(distinct):
                spread = [rank for rank, n in zip(ranks, copies, strict=True) for _ in range(n)]
                hand = tuple(rank + SUITS[i % 4] for i, rank in enumerate(spread))
                yield hand, sets * orders * suitings


def _flush_suitings(copies: tuple[int, ...]) -> int:
    """The ways to give suits to ranks held this many times each, with five or more in one suit."""
    ranks = range(len(copies))
    return 4 * sum(
        prod(comb(3, copies[rank] - (rank in suited)) for rank in ranks)
        for size in range(5, len(copies) + 1)
        for suited in combinations(ranks, size)
    )
