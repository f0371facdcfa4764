"""A side bet that is judged after one card may be exchanged, for a player who draws only for it.

That is the most that the bet can return, and the figure to refuse a paytable on. It is counted by
ranks: suits matter only in a flush, or in four cards to one.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from controller.games.game import Game
from controller.games.layout import Place
from controller.games.showing import Showing
from controller.odds.figures import gain_at_seed
from controller.poker.cards import RANKS, SUITS

Ranks = tuple[int, ...]
UNSEEN = 47


def can_be_drawn_for(game: Game, wager: str) -> bool:
    """Whether it is judged on the final hand and nothing else, after an exchange."""
    return game.is_redrawn(wager) and game.wagers[wager].cards == ("final",)


def lowest_house_edge(game: Game, wager: str) -> Fraction:
    @cache
    def pays(ranks: Ranks, flush: bool) -> Fraction:
        cards = (RANKS[rank] + SUITS[0 if flush else i % 4] for i, rank in enumerate(ranks))
        showing = Showing({Place(1, i): card for i, card in enumerate(cards, 1)}, 1)
        return gain_at_seed(game, wager, game.judge(wager, showing))

    def made(kept: Ranks, rank: int, flush: bool) -> Fraction:
        return pays(tuple(sorted((*kept, rank))), flush)

    @cache
    def over_48(kept: Ranks, suited: bool) -> Fraction:
        total = Fraction(0)
        for rank in range(13):
            if left := 4 - kept.count(rank):
                in_suit = suited and left == 4
                total += (left - in_suit) * made(kept, rank, False)
                total += made(kept, rank, True) if in_suit else 0
        return total

    gain = Fraction(0)
    for ranks, flush, odd, count in _hands():
        stands = pays(ranks, flush)
        draws = (
            over_48(ranks[:i] + ranks[i + 1 :], flush or i == odd) - stands  # the discard is gone
            for i in range(5)
        )
        gain += count * max(UNSEEN * stands, *draws)
    return -gain / (UNSEEN * comb(52, 5))


def _hands() -> Iterator[tuple[Ranks, bool, int | None, int]]:
    """Ranks; whether it is a flush; the one card that is out of suit, if any; and how many such."""
    for ranks in combinations_with_replacement(range(13), 5):
        copies = Counter(ranks)
        rest = prod(comb(4, n) for n in copies.values())
        if len(copies) == 5:
            yield ranks, True, None, 4
            rest -= 4
        odd_cards = [ranks.index(r) for r, n in copies.items() if len(copies) + n == 6 and n <= 2]
        yield from ((ranks, False, odd, 12) for odd in odd_cards)
        if rest := rest - 12 * len(odd_cards):
            yield ranks, False, None, rest
