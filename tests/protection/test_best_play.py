"""Best play for one hand, against published strategy and against counting every deal."""

from itertools import combinations
from statistics import fmean

import numpy as np
import pytest

from controller.games.defaults import house_game
from controller.games.stud import ACE_KING
from controller.odds.solving.boards import HOLES
from controller.odds.solving.levels import best_levels
from controller.odds.solving.stud_hand import Dealer, StudHands
from controller.poker.cards import DECK
from controller.poker.ranking import strength
from controller.protection import charts
from controller.protection.judging import judge_round
from controller.protection.played import Choice, Played, Seat
from controller.protection.seeing import numbers
from tests.odds.marks import slow
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD

GAMES = {name: house_game(name) for name in (HOLDEM, STUD, THREE_CARD, MISSISSIPPI)}
GAMES["classic"] = house_game(STUD, {"exchange": False})
GAMES["other blind"] = house_game(
    HOLDEM, {"paytables": {"blind": {"royal_flush": 100, "flush": 1}}}
)


def verdict(name, cards, shown, moves, draw=None, discard=None):
    """`moves` has a word for each decision, or a bet's size in antes, or ? if nobody keyed it."""
    game, cards, shown = GAMES[name], tuple(cards.split()), tuple(shown.split())
    choices = tuple(
        Choice(step.name, move)
        if move.isalpha()
        else Choice(step.name, "bet", None if move == "?" else int(move))
        for step, move in zip(game.decisions(), moves.split(), strict=False)
    )
    rest = tuple(card for card in DECK if card not in (*cards, *shown, draw))
    up, board = ((), shown) if game.board_size else (shown, ())
    seats = {1: Seat(cards, choices, draw, discard)}
    return judge_round(
        game, Played(up, rest[: game.dealer_size - len(up)], board, (), seats)
    ).seats[1]


@pytest.mark.parametrize(
    ("game", "cards", "shown", "best", "worse"),
    [
        (HOLDEM, "Kh 5d", "2c 7s 9d Jc 3h", "4", "3"),
        (HOLDEM, "Kh 2h", "2c 7s 9d Jc 3h", "4", "check 2"),
        (HOLDEM, "Kh 4d", "4c 7s 9d Jc 3h", "check 2", "4"),
        (HOLDEM, "Th 6h", "Ah 7h 2s Jc 3d", "check 2", "4"),
        (HOLDEM, "Td 6d", "Ah 7h 2s Jc 3d", "check check fold", "check check 1"),
        (HOLDEM, "Td 6d", "Ah 7h 2s Jc 6c", "check check 1", "check check fold"),
        ("classic", "2h 2d 5c 7s 9d", "Ah", "2", "fold"),
        ("classic", "Ah Kd Jc 8s 3d", "8h", "2", "fold"),
        ("classic", "Ah Kd 7c 4s 3d", "Qh", "fold", "2"),
        (STUD, "Ah 9h 3s 2h 7h", "8d", "exchange", "fold"),
        (STUD, "Jh 9d 6s 4h 2c", "Ad", "fold", "exchange"),
        (THREE_CARD, "Qh 6d 4c", "", "1", "fold"),
        (THREE_CARD, "Qh 6d 3c", "", "fold", "1"),
        (MISSISSIPPI, "8h 8d", "2c Ks 4d", "3 3 3", "3 1 3"),
        (MISSISSIPPI, "Ks 3d", "Kh 9c 4d", "1 3 3", "1 3 1"),
        (MISSISSIPPI, "7s 3d", "Kh 9c 4d", "fold", "1"),
    ],
)
def test_the_published_play_is_best_and_another_is_not(game, cards, shown, best, worse):
    right, wrong = (verdict(game, cards, shown, moves) for moves in (best, worse))
    assert right.best == right.decisions == len(best.split())
    assert wrong.best == wrong.decisions - 1


def test_an_exchange_is_best_only_with_the_right_discard_and_a_missed_flush_folds():
    hand = STUD, "Ah 9h 3s 2h 7h", "8d"
    assert verdict(*hand, "exchange fold", "Tc", "3s")[1:] == (2, 2, False)
    assert verdict(*hand, "exchange 2", "Th", "Ah")[1:] == (2, 0, False)


@pytest.mark.parametrize(
    ("game", "moves", "estimate"),
    [
        (HOLDEM, "4", False),
        (HOLDEM, "?", True),
        ("other blind", "4", True),
        (MISSISSIPPI, "3 3 3", False),
        (MISSISSIPPI, "3 ? 3", True),
    ],
)
def test_best_play_is_an_estimate_where_a_size_or_a_chart_is_assumed(game, moves, estimate):
    found = verdict(game, "Ah Ad", "2c 7s 9d Jc 3h", moves)
    assert (found.best, found.estimate) == (found.decisions, estimate)


def test_a_stud_hands_worth_is_that_of_every_deal_counted_one_by_one():
    own, up = ["Ah", "9h", "9s", "2h", "7h"], "Kd"
    pack = ["Ad", "Qd", "Jd", "Td", "9d", "3d", "Kh", "Ks", "3h", "3c", "As", "9c", "4s"]
    pays = 1, 1, 2, 3, 4, 5

    def betting(cards, left):
        mine, dealers = strength(cards), [strength([up, *hole]) for hole in combinations(left, 4)]
        return fmean(
            1 if d < ACE_KING else (mine > d) * (1 + 2 * pays[mine[0]]) - 3 * (mine < d)
            for d in dealers
        )

    def exchanging(gone):
        kept = [card for card in own if card != gone]
        return fmean(max(betting([*kept, new], {*pack} - {new}), -1) for new in pack) - 1

    hands, cards = StudHands(GAMES[STUD]), np.array(numbers(own))
    dealer = Dealer(*numbers([up]), np.isin(DECK, pack))
    assert hands.betting(best_levels(cards), dealer) == pytest.approx(betting(own, pack))
    assert list(hands.exchanging(cards, dealer)) == pytest.approx(list(map(exchanging, own)))


def test_the_shipped_charts_have_the_published_share_of_raises_and_the_leads_of_a_fresh_sample():
    shipped = charts.charts()
    assert shipped.raises.sum() == 500  # of 1,326: 37.7%
    by_dealer, _ = charts.sampled_leads(GAMES[HOLDEM], 30)
    assert np.corrcoef(by_dealer.ravel(), shipped.lead_by_dealer.ravel())[0, 1] > 0.8
    assert shipped.lead_by_board.shape == (len(HOLES), len(DECK))


@slow
@pytest.mark.timeout(1800)
def test_the_shipped_charts_are_what_the_code_works_out():
    for shipped, fresh in zip(charts.charts(), charts.work_out(), strict=True):
        assert np.array_equal(shipped, fresh)
