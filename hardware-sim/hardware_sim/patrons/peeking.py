"""How simulated players decide once they have seen a card that is face down.

They reckon for themselves, by dealing out the rest in their heads. Nothing here is the detector's,
so that finding them proves something.
"""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from controller.games.holdem import Holdem
from controller.games.stud import ACE_KING
from controller.poker.cards import DECK, Card, rank_of
from controller.poker.ranking import Category, Strength, strength
from hardware_sim.patrons.habits import Move, Sight, good, least_wanted, paired_rank

DEALS = 200  # that a player imagines for one decision
STUD_PAYS = (1, 1, 2, 3, 4, 5, 7, 20, 50, 100)  # by category


class Glimpse(NamedTuple):
    dealer: list[Card]
    board: list[Card]  # that haven't been turned yet


class Plan(NamedTuple):
    move: Move
    discard: Card | None = None


Peeking = Callable[[Sight, Glimpse, random.Random], Plan]


def by_reckoning(sight: Sight, seen: Glimpse, chance: random.Random) -> Plan:
    known = {*sight.own, *sight.board, *sight.up, *seen.dealer, *seen.board}
    rest = [card for card in DECK if card not in known]
    return (_holdem if sight.game.name == Holdem.name else _stud)(sight, seen, rest, chance)


def by_thumb(sight: Sight, seen: Glimpse, chance: random.Random) -> Plan:
    """Bets when ahead of the cards in view, and otherwise goes by the card or gives up."""
    board, theirs = [*sight.board, *seen.board], [*sight.up, *seen.dealer]
    mine, dealers = (
        (paired_rank(cards, [*cards, *board]), max(map(rank_of, cards), default=0))
        for cards in (sight.own, theirs)
    )
    whole = len(cards := [*sight.own, *board]) >= 5
    if whole and strength(cards)[0] >= Category.TWO_PAIR and mine[0]:
        return Plan("bet")
    if dealers[0] > mine[0] or (not sight.step.folds and dealers > mine):
        return Plan("pass")
    if sight.game.name == Holdem.name and mine > dealers > (0, 0):
        return Plan("bet")
    return Plan(good(sight, chance), least_wanted(sight.own))


def _holdem(sight: Sight, seen: Glimpse, rest: list[Card], chance: random.Random) -> Plan:
    known, unseen = [*sight.board, *seen.board], 2 - len(seen.dealer)
    lead = calling = 0
    for _ in range(DEALS):
        more = chance.sample(rest, unseen + 5 - len(known))
        board = known + more[unseen:]
        mine, dealers = strength(sight.own + board), strength(seen.dealer + more[:unseen] + board)
        ante = dealers[0] >= Category.PAIR
        lead += (mine > dealers) - (mine < dealers)
        calling += (mine > dealers) * (1 + ante) - (mine < dealers) * (2 + ante)
    # An early bet gives up the chance to fold, so it needs a little more than an even hand.
    bets = calling > -2 * DEALS if sight.step.folds else lead > 0.1 * DEALS
    return Plan("bet" if bets else "pass")


def _stud(sight: Sight, seen: Glimpse, rest: list[Card], chance: random.Random) -> Plan:
    theirs = [*sight.up, *seen.dealer]
    dealers = sorted(strength(theirs + chance.sample(rest, 5 - len(theirs))) for _ in range(DEALS))
    absent = bisect_left(dealers, ACE_KING)

    def betting(mine: Strength) -> float:
        beaten = max(bisect_left(dealers, mine) - absent, 0)
        lost = DEALS - max(bisect_right(dealers, mine), absent)
        return (absent + beaten * (1 + 2 * STUD_PAYS[mine[0]]) - 3 * lost) / DEALS

    worths = {Plan("pass"): -1.0, Plan("bet"): betting(strength(sight.own))}
    for gone in sight.own if sight.step.offers_exchange else ():
        kept = [card for card in sight.own if card != gone]
        drawn = fmean(max(betting(strength([*kept, new])), -1) for new in rest)
        worths[Plan("exchange", gone)] = drawn - 1
    return max(worths, key=worths.__getitem__)
