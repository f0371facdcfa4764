import pytest

from controller.display.two_lines import pages
from controller.surveillance.cctv import Commentary
from tests.jackpots import NOTHING, ROYAL, jackpot_pit, show_down
from tests.pit import HOLDEM, THREE_CARD, Pit, heads_up

SHUT = {"limits": {"five_card_bonus": {"max": 0}}}


def two_winners(**rules):
    """Seat 1's straight flush wins 10 + 10, an Ante Bonus of 50 and 200; seat 2's pair wins 45."""
    pit = Pit(THREE_CARD, {"deal": "packets", **rules})
    pit.chips(1, ante=10, pair_plus=5)
    pit.chips(2, ante=20, pair_plus=5)
    pit.draw("9s 8s 7s Kc Kd 2h Qd 6c 3h")
    pit.chips(1, play=10)
    pit.chips(2, play=20)
    pit.press()
    return pit


@pytest.mark.parametrize(
    ("rules", "nets"),
    [
        ({}, ["270.00", "45.00"]),
        ({"max_payout": 100}, ["100.00", "45.00"]),
        ({"max_payout": 100, "capped": ["pair_plus"]}, ["170.00", "45.00"]),
        ({"max_table_payout": 100}, ["85.71", "14.28"]),
        ({"max_table_payout": 100, "smallest_chip": 1}, ["85.00", "14.00"]),
        ({"max_table_payout": 100, "max_payout": 55}, ["55.00", "45.00"]),
        ({"max_table_payout": 41, "capped": ["pair_plus"]}, ["110.00", "41.00"]),
    ],
)
def test_each_seat_s_cap_comes_first_and_the_table_s_is_shared_in_proportion(rules, nets):
    pit = two_winners(**rules)
    assert [pit.net(1), pit.net(2)] == nets
    pit.press()
    assert [seat["net"] for seat in pit.summary["seats"]] == nets


def test_a_dead_hand_frees_its_part_of_the_table_s_cap():
    pit = two_winners(max_table_payout=100)
    pit.supervisor("dead_hand", seat=1)
    assert pit.net(2) == "45.00"


def said(pit):
    view = pit.view | {"alerts": [], "stopped": False}
    return [line.partition(" R1 ")[2] for line in Commentary().on_view(view)], pages(view, 20)


def test_a_capped_seat_is_paid_in_one_line():
    video, shown = said(two_winners(max_payout=100))
    assert [page for page in shown if page[0].startswith("S1")] == [("S1 table maximum", "PAY 100")]
    assert any(line.startswith("S1") and line.endswith("MAX 100 NET 100") for line in video)


def test_the_video_and_two_lines_give_the_meter_a_share_and_envy():
    pit = show_down(jackpot_pit(), ROYAL, NOTHING)
    pit.supervisor("resume")
    video, shown = said(pit)
    assert {"PROG METER 10000.40", "S2 ANTE TAKE PROG TAKE ENVY PAY 1000 NET 994"} <= {*video}
    assert {("S1 Prog", "PAY 10000.40"), ("S2 Envy", "PAY 1000")} <= {*shown}


@pytest.mark.parametrize(("revision", "result"), [(2, "win"), (3, "returned")])
def test_a_side_bet_with_a_maximum_of_nothing_is_returned(revision, result):
    pit = Pit(HOLDEM, SHUT, revision=revision)
    pit.chips(1, five_card_bonus=1)
    assert heads_up(pit).seat(1)["result"]["wagers"]["five_card_bonus"]["result"] == result


def test_a_closed_bet_lets_no_other_play_without_an_ante():
    rules = {"limits": {"pair_plus": {"max": 0}}, "side_bets": {"six": "six-card-bonus"}}
    pit = Pit(THREE_CARD, rules | {"deal": "packets"})
    pit.chips(1, pair_plus=5, six=5)
    pit.chips(2, ante=5)
    assert pit.seat(1)["spots"]["six"]["problem"] == "Six Card Bonus needs an Ante"
    pit.draw("As Ks Qs 2c 7d 9h Js Ts 2d")
    pit.press()
    pit.supervisor("resume")
    assert (pit.seat(1)["state"], pit.net(1)) == ("returned", "0.00")
