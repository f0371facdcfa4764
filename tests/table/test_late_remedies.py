"""Rulings that come after play has gone on, and holds that last."""

import pytest

from controller.table import inputs as i
from tests.pit import MISSISSIPPI, STUD, Pit, heads_up

HOLE, FLOP = "Ah Kc 9h Kd", "2h 7h Jh"
NINES_UP = "9c 9d 4h 4s 2c"  # a full house, if it draws the 9h
ACE_KING = "As Kd 7c 5d 3h"


def holdem(cards=HOLE, seats=(1,), **options):
    pit = Pit(**options)
    for seat in seats:
        pit.chips(seat, ante=10, blind=10)
        pit.dealer("stake", seat=seat, spot="ante", amount=10)
    pit.draw(cards)
    return pit


def stud(cards=f"{NINES_UP} {ACE_KING}", seats=(1,), **options):
    pit = Pit(STUD, {"deal": "packets"}, **options)
    for seat in seats:
        pit.chips(seat, ante=10)
    pit.draw(cards)
    return pit


def unplug(pit):
    pit.take(i.Lost, device="shoe", role="reader")


def plug(pit):
    pit.take(i.Found, device="shoe")


def play(pit, seat=1):
    return pit.seat(seat)["spots"]["play"]


def numbers(pit):
    return [hold["number"] for hold in pit.view["holds"]]


# A ruling belongs to what the supervisor saw


@pytest.mark.parametrize(
    ("do", "fields"), [("set_stake", {"seat": 1, "spot": "play", "amount": 30}), ("void", {})]
)
@pytest.mark.parametrize("closed_by", ["card", "key"])
def test_a_ruling_on_a_round_that_has_closed_is_refused(do, fields, closed_by):
    pit = heads_up(Pit())
    pit.draw("5c") if closed_by == "card" else pit.press()
    before = pit.table
    assert "Round 1 has closed" in pit.supervisor(do, round=1, **fields)
    assert "Round 3 isn't" in pit.supervisor(do, round=3, **fields)
    assert pit.table is before


@pytest.mark.parametrize("second", ["shoe", "discard reader"])
def test_a_resume_lifts_only_the_holds_that_it_names(second):
    pit = holdem()
    pit.take(i.Damaged, device="shoe")
    seen = numbers(pit)
    pit.take(i.Damaged, device=second)
    pit.supervisor("resume", incidents=seen)
    assert (pit.holds, numbers(pit)) == (["gap"], [pit.recorded("incident")[1]["number"]])


def test_a_shoe_that_stays_out_after_a_resume_holds_again_when_it_is_back():
    pit = holdem()
    unplug(pit)
    pit.supervisor("resume")
    plug(pit)
    assert pit.holds == ["gap"]


@pytest.mark.parametrize(("cards", "holds"), [(FLOP, ["gap"]), ([], [])])
def test_sensors_that_stay_out_hold_again_only_if_a_bet_locked_meanwhile(cards, holds):
    pit = holdem(presence=True)
    pit.take(i.Lost, device="bank", role="sensors", spots=pit.table.setup.spots)
    assert pit.view["holds"][0]["rulings"][0] == "set_stake"
    pit.supervisor("resume")
    pit.draw(cards)
    pit.take(i.Found, device="bank")
    assert pit.holds == holds


def test_a_void_between_rounds_only_clears_stray_cards():
    pit = Pit(presence=True)
    pit.draw("5c")
    pit.chips(1, ante=10, blind=10)
    pit.dealer("stake", seat=1, spot="ante", amount=10)
    pit.supervisor("void")
    assert pit.view["prompt_code"] == "bets_down"
    pit.draw("Ah")
    assert (pit.step, pit.holds, pit.seat(1)["spots"]["ante"]["stake"]) == ("deal", [], "10.00")


# Missed cards


@pytest.mark.parametrize(("first", "stake"), [("chips", "20.00"), ("card", "10.00")])
def test_on_light_sensors_the_supervisor_says_which_came_first_in_the_gap(first, stake):
    pit = holdem(f"{HOLE} {FLOP}", presence=True)
    unplug(pit)
    pit.chips(1, play=1)
    plug(pit)
    pit.supervisor("missed_card", cards=2, first=first)
    assert (pit.step, play(pit)["stake"]) == ("river", stake)


@pytest.mark.parametrize("first", ["chips", "card"])
def test_amounts_put_each_seat_s_bet_on_its_own_side_of_cards_missed_in_a_power_cut(first):
    pit = holdem("Ah 8c Qs Kc 9h 5d Qd Kd", seats=(1, 2, 3))
    pit.take(i.Restart, engine=pit.table.engine)
    for seat, bet in (1, 10), (2, 40), (3, 20):  # reported by seat, and not as they were laid
        pit.chips(seat, play=bet)
    pit.take(i.Found, device=i.POWER)
    for _ in range(5):
        pit.supervisor("missed_card", first=first)
    locked = [play(pit, seat).get("locked") for seat in (1, 2, 3)]
    assert (pit.step, pit.holds, locked) == ("river", ["gap"], [None, True, True])


def test_a_stake_keyed_after_the_gap_tells_the_order_too():
    pit = holdem(presence=True)
    unplug(pit)
    pit.chips(1, play=1)
    plug(pit)
    pit.dealer("stake", seat=1, spot="play", amount=20)
    pit.supervisor("missed_card", cards=3)
    assert (pit.step, play(pit)["stake"], "locked" in play(pit)) == ("flop", "20.00", False)


@pytest.mark.parametrize("later", ["chips", "card"])
@pytest.mark.parametrize(("first", "shown"), [("chips", "?"), ("card", "20.00")])
def test_a_card_missed_later_in_the_outage_leaves_an_earlier_ruling_s_order(first, later, shown):
    pit = holdem(presence=True)
    unplug(pit)
    pit.chips(1, play=1)
    pit.supervisor("missed_card", cards=3, first=first)
    pit.supervisor("missed_card", cards=2, first=later)
    assert play(pit)["stake"] == shown


def test_a_bet_laid_between_two_gaps_stays_before_a_card_that_came_first_in_the_second():
    pit = holdem("Ah 8c Kc 9h 5d Kd", seats=(1, 2), presence=True)
    pit.take(i.Damaged, device="shoe")
    pit.chips(1, play=1)
    unplug(pit)
    pit.chips(2, play=1)
    plug(pit)
    pit.supervisor("missed_card", cards=3, first="card")
    assert (play(pit, 1)["assumed"], play(pit, 2)["stake"]) == ("40.00", "20.00")


def test_with_no_gap_a_missed_card_comes_now():
    pit = holdem(presence=True)
    pit.chips(1, play=1)
    pit.supervisor("missed_card", first="card")
    assert play(pit)["assumed"] == "40.00"


def test_a_whole_exchange_inside_a_gap_is_followed_up_to_the_key():
    pit = stud()
    unplug(pit)
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0, bet=20)
    pit.press()
    plug(pit)
    pit.supervisor("missed_card")
    assert (pit.step, pit.view["reads"][-1]) == ("showdown", "1.6")


def test_two_missed_cards_are_two_holds_each_logged_once():
    pit = holdem("Ah Kd 2h 7h Jh 3c 4s")
    for _ in range(2):
        pit.supervisor("missed_card", at=2)
    pit.chips(1, play=10)
    pit.press()
    texts = ["Card 2 wasn't read (dealer, card 1)", "Card 3 wasn't read (seat 1, card 2)"]
    assert [hold["text"] for hold in pit.view["holds"]] == texts
    assert [incident["text"] for incident in pit.recorded("incident")] == texts


def test_an_unread_card_that_a_burn_moves_is_still_one_incident():
    pit = holdem("5c Ah ??")
    pit.supervisor("burn_card", at=1)
    assert [(each.get("seat"), each["text"]) for each in pit.view["incidents"]] == [
        (None, "Card 3 wasn't read (dealer, card 1)")
    ]


def test_two_mishaps_that_cancel_out_can_both_be_mended_at_the_showdown():
    pit = holdem(f"Kc 9h Kd 5c {FLOP}")  # the Ah was missed, and the 5c exposed
    pit.chips(1, play=20)
    pit.draw("3c 4s")
    pit.press()
    assert pit.supervisor("missed_card", at=1) is None
    assert pit.supervisor("burn_card", at=5) is None
    pit.supervisor("enter_card", card="Ah")
    assert (pit.holds, pit.net(1)) == ([], "45.00")


# Cards that were set aside, and fees


def test_a_card_that_was_set_aside_does_not_fill_the_place_of_a_burned_one():
    pit = holdem(f"{HOLE} {FLOP} 3c 4s Ks")
    pit.supervisor("resume")
    pit.supervisor("burn_card", at=9)
    assert (pit.step, pit.view["reads"][-2:]) == ("deal_river", ["burn", "extra"])


def test_cards_that_were_set_aside_come_back_for_an_added_seat_or_fee():
    pit = stud(f"Qc Qd 8h 6s 2d {NINES_UP} {ACE_KING} 9h")
    pit.chips(2, ante=10)
    pit.supervisor("resume")
    pit.supervisor("set_seats", seats=[1, 2])
    assert pit.view["reads"][-2:] == ["dealer.5", "extra"]
    pit.supervisor("set_stake", seat=2, spot="exchange", amount=10)
    assert pit.view["reads"][-1] == "2.6"


@pytest.mark.parametrize("drawn", [True, False])
def test_correcting_a_fee_s_amount_leaves_even_an_unanswered_extra_card_aside(drawn):
    pit = stud(f"{NINES_UP} {ACE_KING} Kh")
    pit.chips(1, exchange=5)
    pit.draw(["9h"] * drawn)
    pit.supervisor("set_stake", seat=1, spot="exchange", amount=10)
    pit.draw(["9h"] * (not drawn))
    assert (pit.view["reads"][-2:], pit.holds) == (["extra", "1.6"], ["extra_card"])


def test_a_fee_that_the_sensors_saw_only_after_its_card_takes_that_card():
    pit = stud(f"{NINES_UP} {ACE_KING} 9h")
    pit.chips(1, exchange=10)
    pit.supervisor("set_stake", seat=1, spot="exchange", amount=10)
    assert (pit.step, pit.holds) == ("decide_again", [])


@pytest.mark.parametrize(("after", "step"), [(3, "decide_again"), (5, "decide")])
def test_a_lifted_fee_s_ten_seconds_stop_while_the_round_is_held(after, step):
    pit = stud()
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0)
    pit.wait(6)
    pit.take(i.Damaged, device="shoe")
    pit.wait(300)
    pit.supervisor("resume")
    pit.wait(after)
    pit.draw("9h")
    assert pit.step == step
    pit.supervisor("set_seats", seats=[1])  # following it again finds the same
    assert pit.step == step


def test_a_dead_hand_whose_fee_is_down_is_still_dealt_its_card():
    pit = stud(f"Qc Qd 8h 6s 2d {NINES_UP} {ACE_KING}", seats=(1, 2))
    for seat in 1, 2:
        pit.chips(seat, exchange=10)
    pit.supervisor("dead_hand", seat=1)
    pit.chips(1, ante=0, exchange=0)
    pit.wait(60)
    pit.draw("Kh 9h")
    pit.chips(2, bet=20)
    pit.press()
    pit.dealer("discard", seat=2, card="2c")
    assert (pit.incidents, pit.net(1), pit.net(2)) == ([], "0.00", "140.00")


def test_a_dead_hand_that_is_undone_has_the_bet_that_it_made_meanwhile():
    pit = holdem()
    assert "isn't dead" in pit.supervisor("dead_hand", seat=1, dead=False)
    pit.supervisor("dead_hand", seat=1)
    pit.chips(1, play=40)
    pit.draw(f"{FLOP} 3c 4s")
    pit.press()
    pit.supervisor("dead_hand", seat=1, dead=False)
    assert (pit.net(1), pit.seat(1)["result"]["corrected"]) == ("65.00", True)


def test_a_read_keeps_its_place_though_a_supervisor_enters_the_same_card_in_that_hand():
    pit = stud(f"9c 9d 4h 4s ?? {ACE_KING}")
    pit.chips(1, exchange=10)
    pit.draw("9h")
    pit.chips(1, bet=20)
    pit.press()
    pit.supervisor("enter_card", seat=1, index=5, card="9h")
    assert pit.supervisor("set_seats", seats=[1]) is None
    assert (pit.view["reads"][-1], pit.holds) == ("1.6", ["duplicate_card"])


def test_a_lifted_fee_outlives_a_long_power_cut():
    pit = stud()
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0)
    pit.now += 60_000
    pit.restart()
    pit.supervisor("resume")
    pit.draw("9h")
    assert pit.step == "decide_again"


def two_seats():
    return stud(f"Qc Qd 8h 6s 2d {NINES_UP} {ACE_KING}", seats=(1, 2))


def test_a_ruled_fee_stands_when_a_missed_card_is_put_before_its_own():
    pit = two_seats()
    pit.chips(1, exchange=10)
    pit.take(i.Damaged, device="shoe")
    pit.draw("9h")
    pit.supervisor("set_stake", seat=2, spot="exchange", amount=10)
    pit.supervisor("missed_card", at=16)
    assert (pit.view["reads"][-2:], pit.seat(2)["state"]) == (["1.6", "2.6"], "deciding")


@pytest.mark.parametrize("seen", [True, False])
def test_a_ruled_fee_takes_its_own_card_and_neither_an_older_one_nor_the_discard(seen):
    pit = stud(f"{NINES_UP} {ACE_KING} 3d")
    pit.supervisor("resume")
    pit.chips(1, exchange=10 * seen)
    pit.chips(1, exchange=0)
    pit.wait(15)
    pit.draw("2c 9h")
    pit.supervisor("resume")
    pit.supervisor("set_stake", seat=1, spot="exchange", amount=10)
    assert pit.view["reads"][-3:] == ["extra", "discard", "1.6"]


def test_a_ruled_fee_undoes_a_fold():
    pit = two_seats()
    for seat in 1, 2:
        pit.chips(seat, exchange=10)
    pit.dealer("fold", seat=1)
    pit.draw("Kh 9h")
    pit.supervisor("set_stake", seat=1, spot="exchange", amount=10)
    assert (pit.seat(1)["state"], pit.holds) == ("deciding", [])


def test_the_key_can_t_hide_an_exchange_from_a_shoe_that_is_still_out():
    pit = stud()
    unplug(pit)
    pit.supervisor("resume")
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0, bet=20)
    pit.press()
    assert (pit.step, pit.holds, pit.net(1)) == ("showdown", ["gap"], None)


def test_a_card_that_folds_a_seat_whose_bet_is_keyed_by_hand_holds_the_round():
    pit = stud(f"Qc Qd 8h 6s 2d {NINES_UP} {ACE_KING}", seats=(1, 2), without_sensor=["1.bet"])
    pit.chips(2, exchange=10)
    pit.draw("9h")
    [hold] = pit.view["holds"]
    assert (hold["text"], hold["rulings"][0]) == ("Seat 1 folded: no Bet was keyed", "set_stake")


def test_a_lifted_fee_outlives_a_shoe_that_stays_out_after_a_resume():
    pit = stud()
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0)
    unplug(pit)
    pit.supervisor("resume")
    pit.wait(40)
    plug(pit)
    pit.supervisor("missed_card")
    assert pit.step == "decide_again"


def test_a_fee_that_was_lifted_in_the_gap_that_hid_the_deal_s_last_cards_is_paid():
    pit = stud(NINES_UP)
    unplug(pit)
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0)
    plug(pit)
    pit.supervisor("missed_card", cards=5)
    pit.draw("9h")
    assert pit.step == "decide_again"


def test_a_card_that_starts_the_showdown_while_the_sensors_are_out_holds_the_results():
    pit = Pit(MISSISSIPPI)
    pit.chips(1, ante=5, third_street=5, fourth_street=5, fifth_street=5)
    pit.draw("Jc Js 2d 7h")
    pit.take(i.Lost, device="bank", role="sensors", spots=pit.table.setup.spots)
    pit.supervisor("resume")
    pit.draw("Kc")
    assert (pit.step, pit.holds, pit.net(1)) == ("showdown", ["gap"], None)
