"""How likely a hold'em seat's decisions are, for each card that it might have seen."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.layout import DEALER
from controller.odds.solving.boards import HOLE_OF, HOLE_RANKS, HOLES, hands_on
from controller.odds.solving.hands import Array, ranked
from controller.odds.solving.levels import DIGITS, unsuited_levels
from controller.odds.solving.ranks import rank_sets
from controller.odds.solving.showdowns import qualifying_level
from controller.poker.ranking import Category
from controller.protection.charts import charts
from controller.protection.guesses import GUESSES, Fit, Guess
from controller.protection.played import Choice, Played, Seat
from controller.protection.seeing import BLIND_SLIPS, SLIPS, chance_of, deck_without, fit, numbers

# For each decision: the lead, or on the river the gain in antes, from which a bet is the better
# choice; and how near to that a player may go either way.
BETS_FROM = {"preflop": (0.08, 0.05), "flop": (0.05, 0.12), "river": (0.0, 0.25)}

FLOP = 3
FIRST, SECOND = HOLES.T.copy()
_SUITED = (HOLES[:, :, None] // 13 == np.arange(4)).sum(1).T  # [suit, hole]


class Worth(NamedTuple):
    """Of a bet, to a player who sees each of these."""

    left: Array  # the cards that the seat can't see by the rules
    both: Array  # by the dealer's hole
    one: Array  # by one card of the dealer's
    board: Array | None  # by one card of the board that is still face down


def fits(_: Game, played: Played) -> dict[int, list[Fit]]:
    """For each seat that made a decision, and each guess."""
    deal = _Deal(played)
    return {number: deal.fits(seat) for number, seat in played.seats.items() if seat.choices}


class _Deal:
    def __init__(self, played: Played) -> None:
        self.dealer, self.board = numbers(played.hole), numbers(played.board)
        self.unseen = deck_without([*self.board, *numbers(played.others())])
        self.unseen_holes = _holes_among(self.unseen)

    def fits(self, seat: Seat) -> list[Fit]:
        own = numbers(seat.cards)
        both, one, board, blind = np.ones(len(HOLES)), np.ones(52), np.ones(52), 1.0
        before_turning = []  # a card that has been turned up is everybody's to see
        for choice in seat.choices:
            worth = _STREETS[choice.step](self, own)
            both, one = both * _chance(worth.both, choice), one * _chance(worth.one, choice)
            blind *= float(_chance(worth.one[worth.left].mean(), choice, BLIND_SLIPS))
            if worth.board is not None:
                board = board * _chance(worth.board, choice)
                before_turning.append((board, blind))

        def of(guess: Guess) -> Fit:
            n = guess.cards[0]
            if len(guess.cards) > 1:
                return fit(both[HOLE_OF[*self.dealer]], both[self.unseen_holes].mean(), blind)
            if guess.hand == DEALER:
                return fit(one[self.dealer[n]], one[self.unseen].mean(), blind)
            chances, blind_then = before_turning[0 if n < FLOP else -1]
            real, others = chances[self.board[n]], chances[self.unseen]
            return fit(real, (others.sum() + real) / (len(others) + 1), blind_then)

        return list(map(of, GUESSES[Holdem.name]))

    def preflop(self, own: list[int]) -> Worth:
        hole, left = HOLE_OF[*own], deck_without(own)
        both = charts().lead_by_dealer[hole][HOLE_RANKS] / 100
        return Worth(left, both, _by_card(both, left), charts().lead_by_board[hole] / 100)

    def flop(self, own: list[int]) -> Worth:
        """The dealer's suits are left out, which leaves 91 hands for each of 91 ends."""
        known = [*own, *self.board[:FLOP]]
        left = deck_without(known)
        levels = _levels_after(int(DIGITS[np.array(self.board[:FLOP]) % 13].sum()))  # [end, hole]
        mine = levels[:, HOLE_RANKS[HOLE_OF[*own]], None]
        plain, flush = np.sign(mine - levels), np.sign(np.maximum(mine, _a_flush()) - levels)

        suits = np.bincount(np.array(known) // 13, minlength=4)
        flushes, ends = _SUITED[suits.argmax()] + suits.max() >= 5, _holes_among(left)
        plain_ends, flush_ends = (
            np.bincount(HOLE_RANKS[ends & which], minlength=len(levels)) / ends.sum()
            for which in (~flushes, flushes)
        )
        both = (plain_ends @ plain + flush_ends @ flush)[HOLE_RANKS]
        dealers = plain_ends + flush_ends
        by_end = np.where(flushes, (flush @ dealers)[HOLE_RANKS], (plain @ dealers)[HOLE_RANKS])
        return Worth(left, both, _by_card(both, left), _by_card(by_end, left))

    def river(self, own: list[int]) -> Worth:
        levels = self._levels
        mine, qualifies = levels[HOLE_OF[*own]], levels >= _qualifier()
        both = 2 + np.sign(mine - levels) * (1 + qualifies) - (mine < levels)  # a fold loses 2
        left = deck_without([*own, *self.board])
        return Worth(left, both, _by_card(both, left), None)

    @cached_property
    def _levels(self) -> Array:
        levels = np.zeros(len(HOLES), np.int16)
        holes, levels_there = hands_on(self.board)
        levels[holes] = levels_there
        return levels


_STREETS = {"preflop": _Deal.preflop, "flop": _Deal.flop, "river": _Deal.river}


def _chance(worth: Array, choice: Choice, slips: float = SLIPS) -> Array:
    bar, blur = BETS_FROM[choice.step]
    taken, other = (worth, bar) if choice.move == "bet" else (bar, worth)
    return chance_of(taken, [other], blur, slips)


def _holes_among(cards: Array) -> Array:
    return np.asarray(cards[FIRST] & cards[SECOND])


def _by_card(by_hole: Array, left: Array) -> Array:
    """The mean for each card, over the other one."""
    kept = by_hole * _holes_among(left)
    return np.asarray(
        (np.bincount(FIRST, kept, 52) + np.bincount(SECOND, kept, 52)) / (left.sum() - 1)
    )


@cache
def _levels_after(flop: int) -> Array:
    two = rank_sets(2).keys
    return unsuited_levels(flop + two[:, None] + two, 7)


@cache
def _a_flush() -> int:
    return next(n for n, hand in enumerate(ranked()) if hand.category is Category.FLUSH)


@cache
def _qualifier() -> int:
    return qualifying_level(house_game(Holdem.name))
