"""Seat 1's aces beat a dealer who doesn't qualify: Ante and Blind push, and the Play of 40 wins."""

import pytest

from controller.table import inputs as i
from controller.table.values import Spot
from tests.pit import THREE_CARD, Pit

WINS, LOSES = "Ah Kc As Qd 2h 7d 9h 3c 4s", "2c Ac 8d Ad Kh Jd 9h 3c 4s"


def showdown(cards=WINS, rules=None, **options):
    pit = Pit(rules={"check_payouts": True} | (rules or {}), **options)
    hands, board = cards.split()[:4], cards.split()[4:]
    pit.chips(1, ante=10, blind=10)
    pit.draw(hands)
    pit.chips(1, play=40)
    pit.draw(board)
    pit.press()
    return pit


def wrong(pit):
    holds = pit.view["holds"]
    return [(hold["spot"], hold["due"], hold["found"]) for hold in holds if "due" in hold]


def ticked(pit):
    return sorted(name for name, spot in pit.seat(1)["spots"].items() if spot.get("paid"))


def test_a_spot_is_ticked_once_it_is_right_and_stays_so_when_the_player_takes_it():
    pit = showdown()
    pit.chips(1, play=65)
    assert ticked(pit) == ["ante", "blind"]
    for level in 80, 30, 0:
        pit.chips(1, play=level)
        assert ticked(pit) == ["ante", "blind", "play"]
    assert pit.press() is None
    assert pit.summary["incidents"] == []


def test_an_overpayment_holds_the_close_until_it_is_put_right_and_stays_on_record():
    pit = showdown()
    pit.chips(1, play=85)
    pit.chips(1, play=90)
    assert (wrong(pit), ticked(pit)) == ([("play", "80.00", "90.00")], ["ante", "blind"])
    assert pit.view["prompt"] == "Put seat 1 right, or call a supervisor"
    assert not pit.seat(1)["result"]["call_supervisor"]
    assert pit.press() == "A payout is wrong: put it right, or call a supervisor"
    pit.chips(1, play=80)
    assert (pit.press(), pit.step) == (None, "betting")
    [incident] = pit.summary["incidents"]
    assert (incident["found"], incident["put_right"]) == ("90.00", True)


def test_a_player_who_takes_an_overpayment_does_not_put_it_right():
    pit = showdown()
    for level in 80, 85, 60, 0:
        pit.chips(1, play=level)
    assert wrong(pit) == [("play", "80.00", "85.00")]


def test_a_spot_that_was_put_right_is_still_watched():
    pit = showdown()
    for level in 85, 80, 105:
        pit.chips(1, play=level)
    assert wrong(pit) == [("play", "80.00", "105.00")]
    assert len(pit.recorded("incident")) == 2


def test_a_resume_accepts_what_was_seen_and_no_more():
    pit = showdown()
    pit.chips(1, play=85)
    pit.supervisor("resume")
    pit.chips(1, ante=0)
    assert pit.holds == []
    pit.chips(1, play=185)
    assert wrong(pit) == [("play", "80.00", "185.00")]


def test_a_spot_is_watched_only_until_it_is_first_emptied():
    pit = showdown(LOSES)
    pit.chips(1, ante=0, blind=0, play=0)
    pit.chips(1, ante=25, blind=25)
    assert (pit.press(), pit.summary["incidents"]) == (None, [])


def test_a_losing_stake_that_is_left_down_holds_the_close_until_it_is_taken():
    pit = showdown(LOSES)
    pit.chips(1, ante=0, play=0)
    assert pit.holds == []
    pit.press()
    assert (pit.step, wrong(pit)) == ("showdown", [("blind", "0.00", "10.00")])
    pit.chips(1, blind=0)
    assert (pit.press(), pit.step) == (None, "betting")


def test_a_card_that_would_close_an_unpaid_round_is_an_extra_card():
    pit = showdown()
    pit.draw("5d")
    assert (pit.step, pit.holds) == ("showdown", ["wrong_payout", "extra_card"])


def test_a_stack_that_is_lifted_to_pay_it_has_the_grace_to_come_back():
    pit = showdown(grace_ms=3000)
    pit.chips(1, play=0)
    pit.wait(2)
    pit.chips(1, play=80)
    pit.wait(5)
    assert (pit.incidents, "play" in ticked(pit)) == ([], True)


def test_a_winner_that_is_swept_is_found_once_the_grace_is_over():
    pit = showdown(grace_ms=3000)
    pit.chips(1, play=0)
    assert pit.holds == []
    pit.wait(4)
    assert wrong(pit) == [("play", "80.00", "40.00")]


def test_the_key_waits_for_a_sweep_that_the_sensors_have_yet_to_report():
    pit = showdown(LOSES)
    pit.chips(1, ante=0, blind=0)
    pit.settles, swept = False, pit.now
    pit.press()
    pit.chips(1, since=swept, play=0)
    pit.settle()
    assert (pit.step, pit.summary["incidents"]) == ("betting", [])


def test_a_card_behind_a_waiting_key_does_not_come_out_with_the_round_that_it_closes():
    pit = showdown()
    pit.chips(1, play=80)
    pit.settles = False
    pit.press()
    pit.take(i.Draw, card="5d")
    assert len(pit.recorded("round_closed")) == 1
    assert [each.do for each in pit.table.waiting] == ["card"]


def test_a_second_press_behind_the_one_that_shows_the_cards_closes_nothing():
    pit = Pit(rules={"check_payouts": True})
    pit.chips(1, ante=10, blind=10)
    pit.draw(WINS)
    pit.settles = False
    pit.press()
    covers = pit.now
    pit.press()
    assert pit.take(i.Settled, covers=covers) == "The results weren't showing yet"
    assert (pit.table.waiting, pit.incidents) == ([], [])


@pytest.mark.parametrize(("level", "found"), [(0, []), (90, [("play", "80.00", "90.00")])])
def test_a_spot_that_was_emptied_while_its_sensor_was_out_is_not_called_short(level, found):
    pit = showdown()
    pit.take(i.Lost, device="spots", role="sensors", spots=(Spot(1, "play"),))
    pit.chips(1, play=level)
    pit.take(i.Found, device="spots")
    assert (wrong(pit), "play" in ticked(pit)) == (found, False)


def test_a_late_bet_that_lies_on_a_loser_is_no_payout():
    pit = Pit(rules={"check_payouts": True})
    pit.chips(1, ante=10, blind=10)
    pit.draw(LOSES)
    pit.chips(1, ante=35, play=10)
    pit.press()
    pit.chips(1, ante=0, blind=0, play=0)
    pit.press()
    assert [each["kind"] for each in pit.summary["incidents"]] == ["late_bet"]


def test_a_ruling_that_makes_the_payout_right_lifts_its_hold():
    pit = showdown()
    pit.chips(1, play=60)
    pit.chips(1, play=0)
    assert wrong(pit) == [("play", "80.00", "60.00")]
    pit.supervisor("set_stake", seat=1, spot="play", amount=30)
    assert (pit.holds, pit.press()) == ([], None)


def test_chips_that_are_paid_during_a_hold_are_judged_when_the_result_comes():
    pit = Pit(rules={"check_payouts": True})
    pit.chips(1, ante=10, blind=10)
    pit.draw(WINS)
    pit.take(i.Damaged, device="shoe")
    pit.chips(1, play=10)
    pit.press()
    pit.chips(1, play=25)
    assert pit.holds == ["gap"]
    pit.supervisor("resume")
    assert wrong(pit) == [("play", "20.00", "25.00")]


@pytest.mark.parametrize("options", [{"presence": True}, {"rules": {"max_payout": 20}}])
def test_light_sensors_and_capped_seats_are_not_checked(options):
    pit = showdown(**options)
    for spot in "ante", "play":
        pit.dealer("stake", seat=1, spot=spot, amount={"ante": 10, "play": 40}[spot])
    pit.chips(1, ante=0, blind=0, play=0)
    assert (ticked(pit), pit.press(), pit.summary["incidents"]) == ([], None, [])


def test_an_award_may_be_laid_on_the_spot_that_earned_it():
    pit = Pit(THREE_CARD, {"check_payouts": True, "deal": "packets"})
    pit.chips(1, ante=10)
    pit.draw("9c Td Jh Kc 5d 2h")
    pit.chips(1, play=10)
    pit.press()
    pit.chips(1, ante=30, play=25)
    assert wrong(pit) == [("play", "20.00", "25.00")]


def test_nothing_is_checked_unless_the_house_asks():
    pit = showdown(rules={"check_payouts": False})
    pit.chips(1, ante=50)
    assert (ticked(pit), pit.press(), pit.summary["incidents"]) == ([], None, [])


def test_a_paid_ante_is_not_taken_for_the_next_round_s_bet():
    pit = showdown("Ah Kc As Kd 2h 7d 9h 3c 4s")
    pit.chips(1, ante=20, play=80)
    pit.chips(1, play=0)
    assert pit.view["notes"] == []


def endings(pit):
    assert (pit.press(), pit.step) == (None, "betting")
    return [(each["found"], each["put_right"]) for each in pit.summary["incidents"]]


@pytest.mark.parametrize(("levels", "put_right"), [((80, 40, 0), True), ((80, 0), False)])
def test_a_paid_loser_that_goes_all_at_once_may_have_gone_to_the_player(levels, put_right):
    pit = showdown(LOSES)
    pit.chips(1, ante=0, blind=0)
    for level in levels:
        pit.chips(1, play=level)
    assert endings(pit) == [("80.00", put_right)]


def test_a_ruling_that_turns_a_win_that_was_taken_into_a_loss_holds_the_close():
    pit = showdown()
    pit.chips(1, play=80)
    pit.chips(1, ante=0, blind=0, play=0)
    pit.supervisor("enter_card", hand="dealer", index=2, card="Kd")
    pit.supervisor("enter_card", hand="board", index=1, card="Ks")
    assert wrong(pit) == [("play", "0.00", "80.00")]


def test_a_short_payout_is_what_was_paid_and_not_what_the_player_has_left_down():
    pit = showdown()
    pit.chips(1, play=75)
    pit.chips(1, play=10)
    pit.press()
    assert wrong(pit) == [("play", "80.00", "75.00")]


def test_a_payout_can_still_be_put_right_after_a_resume():
    pit = showdown()
    pit.chips(1, play=85)
    pit.supervisor("resume")
    pit.chips(1, play=80)
    assert "play" in ticked(pit)
    assert endings(pit) == [("85.00", True)]
