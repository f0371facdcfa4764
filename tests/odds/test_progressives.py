from decimal import Decimal
from fractions import Fraction

from controller.games.defaults import house_game
from controller.odds.progressives import break_even, house_edge_at, long_run_edge, share_chances
from controller.odds.side_bets import side_bet_odds
from tests.pit import STUD

HANDS = 2_598_960


def jackpot(**changes):
    game = house_game(STUD, {"side_bets": {"jackpot": {"from": "stud-progressive", **changes}}})
    return game, "jackpot", side_bet_odds(game)["jackpot"]


def test_the_published_progressive_breaks_even_where_it_should():
    game, name, odds = jackpot()
    assert share_chances(game, name) == {1: Fraction(4, HANDS), Decimal("0.1"): Fraction(36, HANDS)}
    assert f"{float(odds.tray_return):.4%}" == "36.2376%"
    assert odds.hit_rate == Fraction(4 + 36 + 624 + 3744 + 5108, HANDS)
    assert odds.house_edge == house_edge_at(game, name, Decimal(10_000))
    assert break_even(game, name, odds) == Decimal("218047.37")
    assert house_edge_at(game, name, Decimal(218_047)) > 0
    assert house_edge_at(game, name, Decimal(218_048)) < 0


def test_a_larger_stake_needs_a_larger_meter():
    assert break_even(*jackpot(stake=5)) == Decimal("1090236.84")


def test_a_linked_meter_is_left_out_of_the_edge_and_still_breaks_even():
    game, name, odds = jackpot(meter={"linked": "house"})
    assert odds.house_edge == 1 - odds.tray_return
    assert break_even(game, name, odds) == Decimal("218047.37")
    assert long_run_edge(game, name, odds) is None


def test_in_the_long_run_the_house_pays_all_that_it_puts_on_the_meter():
    game, name, odds = jackpot()
    put_on = Fraction(25, 100) + 10_000 * Fraction(4, HANDS)
    assert long_run_edge(game, name, odds) == 1 - odds.tray_return - put_on
    assert long_run_edge(*jackpot(meter={"seed": 10_000, "contribution": "1%"})) is None
