"""How likely a stud seat's decisions are, for each set of hole cards that it might have seen.

The dealer's suits are left out. A glimpse is the ranks of one to four hole cards, and every array
here has all the glimpses end to end. No discard is looked at, since the dealer is asked for one
only when the hole cards make it matter.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np

from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.stud import ACE_KING, Stud
from controller.odds.solving.hands import Array, ranked
from controller.odds.solving.levels import best_levels
from controller.odds.solving.ranks import rank_sets, ranks_among, without_one
from controller.odds.solving.stud_hand import HOLE_CARDS, StudHands, unsuited_dealer
from controller.odds.solving.sweep import KEPT
from controller.poker.ranking import Category, Hand
from controller.protection.guesses import GUESSES, Fit
from controller.protection.played import Played, Seat
from controller.protection.seeing import BLIND_SLIPS, SLIPS, chance_of, deck_without, fit, numbers

BLUR = 0.1  # in antes
_SIZES = range(1, HOLE_CARDS + 1)


def fits(game: Game, played: Played) -> dict[int, list[Fit]]:
    """For each seat that made a decision, and each guess."""
    (up,), hidden = numbers(played.up), numbers(played.hole)
    unseen = ranks_among(deck_without([up, *numbers(played.others())]))
    ways = [rank_sets(size).ways(unseen) for size in _SIZES]
    starts = np.cumsum([0, *map(len, ways[:-1])])
    likely = np.concatenate([each / each.sum() for each in ways])
    sizes = np.array([len(guess.cards) - 1 for guess in GUESSES[Stud.name]])
    real = starts[sizes] + [
        rank_sets(len(guess.cards)).row[*(hidden[n] % 13 for n in guess.cards)]
        for guess in GUESSES[Stud.name]
    ]

    found = {}
    for number, seat in played.seats.items():
        if seat.choices:
            chances, blind = _chances(seat, up, exchange=game.fee is not None)
            means = np.add.reduceat(chances * likely, starts)[sizes]
            found[number] = [
                fit(on, mean, blind) for on, mean in zip(chances[real], means, strict=True)
            ]
    return found


def _chances(seat: Seat, up: int, *, exchange: bool) -> tuple[Array, float]:
    """Of the seat's decisions: for each glimpse, and for a player who has none."""
    own, hands = np.array(sorted(numbers(seat.cards))), _hands()
    left = deck_without([*own, up])
    ranks = ranks_among(left)
    worths = {"bet": _betting(int(best_levels(own)), up % 13, ranks)}
    if exchange:
        finals = best_levels(own[KEPT][:, None], np.flatnonzero(left)[:, None])  # [discard, new]
        draws = _drawing(finals, up % 13)
        worths["exchange"] = draws.max(0) - hands.fee
    first, *again = seat.choices
    chances, blind = _chance(worths, first.move, ranks)
    if again and seat.draw:
        gone = (draws[:, :13] @ ranks).argmax()  # the likeliest discard
        final = best_levels(own[KEPT[gone]], np.array(numbers([seat.draw])))
        worths = {"bet": _betting(int(final), up % 13, ranks)}
        then, blind_then = _chance(worths, again[0].move, ranks)
        chances, blind = chances * then, blind * blind_then
    return chances, blind


def _chance(worths: dict[str, Array], move: str, ranks: Array) -> tuple[Array, float]:
    def among(staying: Mapping[str, Array], slips: float) -> Array:
        others: dict[str, Array | float] = {"fold": _hands().fold, **staying}
        return chance_of(others.pop(move), [*others.values()], BLUR, slips)

    blind = {name: worth[:13] @ ranks / ranks.sum() for name, worth in worths.items()}
    return among(worths, SLIPS), float(among(blind, BLIND_SLIPS))


def _betting(level: int, up_rank: int, left: Array) -> Array:
    by_size = [_hands().nets(level, unsuited_dealer(up_rank))]
    for size in reversed(_SIZES[1:]):
        by_size.append(without_one(by_size[-1], size, left))
    return np.concatenate(by_size[::-1])


def _drawing(finals: Array, up_rank: int) -> Array:
    """By [discard, glimpse], before the fee."""
    kinds, which = np.unique(_kinds()[0][finals], return_inverse=True)
    shares = (which[:, None] == np.arange(len(kinds))[:, None]).mean(-1)
    return np.asarray(shares @ _worth_by_kind(up_rank)[kinds])


@cache
def _worth_by_kind(up_rank: int) -> Array:
    left = 4 - (np.arange(13) == up_rank)
    return np.maximum([_betting(level, up_rank, left) for level in _kinds()[1]], _hands().fold)


@cache
def _kinds() -> tuple[Array, list[int]]:
    """The kind of each level, where hands of a kind are worth about the same; and one of each."""

    def kind(hand: Hand) -> tuple[int, int]:
        if hand.category is Category.HIGH_CARD:
            return hand.category, hand.strength >= ACE_KING
        return hand.category, hand.ranks[0] * (hand.category <= Category.TWO_PAIR)

    _, firsts, kinds, sizes = np.unique(
        [kind(hand) for hand in ranked()],
        axis=0,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    return kinds, (firsts + sizes // 2).tolist()


@cache
def _hands() -> StudHands:
    """A house's own paytable hardly changes how a glimpse is played."""
    return StudHands(house_game(Stud.name))
