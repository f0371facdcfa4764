"""Mississippi Stud under best play, over every deal.

One table pays every bet, so all that matters of a seat's past is its cards and how many antes it
has staked. For each start, up to suit, the best play is found from the last street back to the
first. The deals are then followed forward through that play.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import comb, perm

import numpy as np

from controller.games.game import Game
from controller.games.layout import Wager
from controller.odds.classes import Classes, dealt
from controller.odds.figures import MainGame
from controller.odds.payouts import Payouts
from controller.odds.played import Ended, Made, played_odds
from controller.odds.solving.hands import Array, made_at, made_of, ranked, row_of, subsets
from controller.odds.solving.levels import best_levels
from controller.odds.solving.showdowns import by_class
from controller.poker.cards import DECK

UNSEEN, STREETS = 50, 3
BOARDS = perm(UNSEEN, STREETS)
_CARDS = np.indices((UNSEEN,) * STREETS)
DISTINCT = (_CARDS[0] != _CARDS[1]) & (_CARDS[0] != _CARDS[2]) & (_CARDS[1] != _CARDS[2])
TURNED = np.moveaxis(_CARDS, 0, -1)[DISTINCT]  # every board, in the order that it is turned
UNORDERED = row_of(TURNED)
_TO_COME = [DISTINCT.sum(tuple(range(street, STREETS))) for street in range(STREETS)]


class Start:
    """Two cards, and what each choice is worth with them. Other cards are numbered without them."""

    def __init__(self, game: Game, pays: Array, made: Array) -> None:
        self.bets = [decision.size.multiples for decision in game.decisions()]
        paid = np.zeros(DISTINCT.shape, np.int64)
        paid[DISTINCT] = pays[made]
        self._per_ante, self._ante = paid.sum(-1), Payouts(game).scale
        self._best = cache(lambda street, staked: self.options(street, staked).max(0).sum(-1))

    def options(self, street: int, staked: float) -> Array:
        """By [fold or each bet, cards seen so far], summed over the cards still to come."""
        if street == STREETS - 1:
            betting = [(staked + bet) * self._per_ante for bet in self.bets[street]]
        else:
            betting = [self._best(street + 1, staked + bet) for bet in self.bets[street]]
        return np.stack([-staked * self._ante * _TO_COME[street], *betting])


def pays_by_level(game: Game) -> Array:
    """With one ante on each street, and so per ante staked."""
    payouts = Payouts(game)
    return by_class(lambda hand, _: payouts.net(1, hand, hand) // (1 + STREETS))


def boards_beside(own: list[int]) -> tuple[Array, Array]:
    """For each of TURNED: the level that it makes with these cards, and its row in the deck's."""
    boards = np.delete(np.arange(52), own)[subsets(STREETS)[: comb(UNSEEN, STREETS)]]
    return best_levels(np.array(own), boards)[UNORDERED], row_of(boards)[UNORDERED]


def solve(game: Game, progress: Callable[[float], None]) -> MainGame:
    payouts, ranking, starts = Payouts(game), ranked(), dealt(2)
    pays = pays_by_level(game)
    gain = hits = 0
    plays = Counter[str]()
    by_start: Classes = {}
    by_board, by_level = np.zeros(comb(52, STREETS)), np.zeros(len(ranking))
    for n, (start, weight) in enumerate(starts.items()):
        made, rows = boards_beside([DECK.index(card) for card in start])
        best, choices = _best_play(Start(game, pays, made))
        stays = np.ones(BOARDS, bool)
        for decision, bet in zip(game.decisions(), choices, strict=True):
            plays[f"Fold at {decision.name} street"] += weight * int((stays & (bet == 0)).sum())
            stays &= bet > 0
        plays["Stay to the showdown"] += weight * int(stays.sum())
        gain += weight * best
        hits += weight * int((pays[made[stays]] > 0).sum())
        by_start[start] = weight * int(stays.sum())
        by_board += weight * np.bincount(rows[stays], minlength=len(by_board))
        by_level += weight * np.bincount(made[stays], minlength=len(by_level))
        progress(n / len(starts))

    deals = plays.total()

    def follow(bet: Wager, _: bool) -> Ended:
        """With no exchange, only a fold changes a bet."""
        made: dict[int, Made] = {
            2: by_start.items(),
            3: made_of(subsets(3), by_board),
            5: made_at(by_level),
        }
        return Ended(made[bet.judged_on], deals)

    return MainGame(
        house_edge=Fraction(-gain, deals * payouts.scale),
        hit_rate=Fraction(hits, deals),
        plays={name: Fraction(count, deals) for name, count in plays.items()},
        side_bets=played_odds(game, follow),
    )


def _best_play(start: Start) -> tuple[int, list[Array]]:
    """One start's gain over all boards, and its bet at each street on each board. 0 is a fold."""
    choices, staked = [], np.ones(BOARDS, np.int64)
    for street in range(STREETS):
        bet, sizes = np.zeros(BOARDS, np.int64), np.array([0, *start.bets[street]])
        for total in np.unique(staked).tolist():
            chosen = start.options(street, total).argmax(0)[tuple(TURNED[:, :street].T)]
            bet = np.where(staked == total, sizes[chosen], bet)
        choices.append(bet)
        staked += bet
    return int(start.options(0, 1).max()), choices
