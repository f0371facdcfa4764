import pytest

from controller.table import inputs as i
from tests.pit import Pit, heads_up


def test_a_ruling_is_recorded_with_who_why_and_the_values_before_and_after():
    pit = heads_up(Pit())
    pit.supervisor("set_stake", seat=1, spot="blind", amount=4, reason="tip on top")
    assert pit.recorded("ruling") == [
        {
            "round": 1,
            "do": "set_stake",
            "by": "9",
            "reason": "tip on top",
            "before": {"stake 1.blind": "5.00"},
            "after": {"stake 1.blind": "4.00"},
        }
    ]
    assert [(each["net"], each["corrected"]) for each in pit.recorded("result")] == [
        ("17.50", False),
        ("16.00", True),
    ]


def test_a_stake_undoes_a_fold_and_removing_it_folds_again():
    pit = heads_up(Pit(), play=0)
    pit.supervisor("set_stake", seat=1, spot="play", amount=5)
    assert (pit.seat(1)["state"], pit.net(1)) == ("in", "17.50")
    pit.supervisor("set_stake", seat=1, spot="play", amount=0)
    assert (pit.seat(1)["state"], pit.net(1)) == ("folded", "-10.00")


def test_removing_an_early_play_lets_the_seat_decide_again():
    pit = Pit()
    pit.chips(1, ante=5, blind=5, play=20)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh")
    pit.supervisor("set_stake", seat=1, spot="play", amount=0)
    pit.chips(1, play=10)
    pit.draw("3c 4s")
    pit.press()
    assert (pit.incidents, pit.net(1)) == ([], "22.50")


def test_a_shown_result_stays_under_a_new_hold_and_goes_if_a_ruling_makes_it_doubtful():
    pit = heads_up(Pit())
    pit.restart(engine="99.0")
    assert pit.net(1) == "17.50"
    pit.supervisor("enter_card", seat=1, index=1, card="Kc")
    assert pit.net(1) is None
    pit.supervisor("enter_card", hand="dealer", index=1, card="Ah")
    pit.supervisor("resume")
    assert (pit.net(1), pit.seat(1)["result"]["corrected"]) == ("-10.00", True)


def test_a_card_is_entered_only_at_the_showdown():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah ??")
    assert "at the showdown" in pit.supervisor("enter_card", card="Ah")


def test_no_ruling_takes_a_round_out_of_the_showdown():
    pit = heads_up(Pit())
    before = pit.table
    assert "out of the showdown" in pit.supervisor("burn_card", at=3)
    assert "out of the showdown" in pit.supervisor("set_seats", seats=[1, 2])
    assert pit.table is before


def test_burning_a_card_lifts_the_holds_that_it_caused():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 5c 9h Kd")  # the fifth card passed for the flop, and locked a check
    pit.chips(1, play=20)
    pit.draw("2h 7h Jh 3c 4s")
    assert pit.holds == ["invalid_bet", "extra_card"]
    pit.supervisor("burn_card", at=3)
    assert (pit.holds, pit.incidents) == ([], ["invalid_bet", "extra_card"])
    pit.press()
    assert pit.net(1) == "32.50"


def test_an_earlier_resume_does_not_lift_a_hold_that_nobody_has_seen():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.supervisor("resume")
    pit.supervisor("missed_card", at=2)
    assert pit.holds == ["extra_card"]


def test_a_press_that_was_refused_stays_refused():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c")
    assert "A card is due" in pit.press()
    pit.supervisor("missed_card", at=1)
    assert pit.step == "river"


def test_a_seat_that_was_skipped_gets_its_wagers_back_and_an_empty_one_can_take_cards():
    pit = Pit()
    pit.chips(2, ante=10, blind=10)
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah 8c")
    pit.supervisor("set_seats", seats=[1, 3])
    heads_up(pit, "Kc 9h 5d Kd 2h 7h Jh 3c 4s").press()
    seats = {seat["seat"]: (seat["cards"], seat["net"]) for seat in pit.summary["seats"]}
    assert seats == {1: (["Ah", "9h"], "17.50"), 2: ([], "0.00"), 3: (["8c", "5d"], "0.00")}


def test_a_void_returns_every_wager_even_after_the_results():
    pit = heads_up(Pit())
    pit.supervisor("void")
    [seat] = pit.summary["seats"]
    assert (pit.summary["outcome"], seat["net"]) == ("void", "0.00")
    assert {wager["result"] for wager in seat["wagers"].values()} == {"returned"}


def test_the_table_s_own_rulings_wait_until_between_rounds():
    pit = heads_up(Pit())
    assert pit.supervisor("close_seat", seat=2) == "That is done between rounds"
    pit.press()
    assert pit.supervisor("amend", round=2) == "There is no closed round 2"
    pit.supervisor("amend", round=1, seat=1, collect=2.5, reason="overpaid")
    assert pit.recorded("amendment") == [
        {"round": 1, "seat": 1, "adjustment": "-2.50", "note": "overpaid", "by": "9"}
    ]


def test_a_seat_s_wagers_are_in_action_just_while_it_has_an_ante():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.chips(2, blind=5)
    pit.draw("Qs Ah Kc Qd 9h Kd")
    pit.supervisor("set_seats", seats=[1, 2])
    pit.supervisor("set_stake", seat=2, spot="ante", amount=5)
    pit.supervisor("set_stake", seat=1, spot="ante", amount=0)
    pit.supervisor("resume")
    pit.chips(2, play=20)
    pit.draw("2h 7h Jh 3c 4s")
    pit.press()
    assert (pit.seat(1)["result"]["wagers"]["blind"]["result"], pit.net(2)) == ("returned", "32.50")


def test_chips_that_came_with_a_fault_survive_following_the_round_again():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd")
    pit.settles = False
    pit.draw("2h")
    pit.chips(1, play=20)
    pit.take(i.Fault)
    pit.supervisor("missed_card")
    assert pit.seat(1)["spots"]["play"] == {"sensed": "20.00", "stake": "20.00", "locked": True}


def test_only_a_result_that_differs_is_marked_as_corrected():
    pit = Pit()
    pit.chips(2, ante=5, blind=5)
    heads_up(pit, "Ah 5d Kc 9h 8c Kd 2h 7h Jh 3c 4s")
    pit.supervisor("enter_card", seat=1, index=1, card="Kc")
    pit.supervisor("enter_card", hand="dealer", index=1, card="Ah")
    assert [pit.seat(seat)["result"]["corrected"] for seat in (1, 2)] == [True, False]


@pytest.mark.parametrize("dealt", [4, 5, 7, 9])
def test_no_ante_is_invented_from_a_play_that_a_ruling_sets(dealt):
    pit, cards = Pit(presence=True), ["Ah", "Kc", "9h", "Kd", "2h", "7h", "Jh", "3c", "4s"]
    pit.chips(1, ante=5, blind=5)
    pit.draw(cards[:dealt])
    pit.supervisor("set_stake", seat=1, spot="play", amount=20)
    pit.draw(cards[dealt:])
    pit.press()
    assert pit.seat(1)["result"]["wagers"]["ante"]["stake"] is None
    pit.dealer("stake", seat=1, spot="ante", amount=5)
    assert pit.net(1) == "32.50"


def test_a_key_that_waits_for_the_sensors_isn_t_completed_by_another_device():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.settles = False
    pit.press()
    assert "press NEXT again" in pit.take(i.Found, device="seat 7 Ante sensor")
    assert pit.seat(1)["state"] == "deciding"


def test_a_wrong_bet_s_hold_offers_only_rulings_that_can_mend_it():
    pit = Pit()
    pit.chips(1, ante=5, blind=10)
    pit.chips(2, blind=5)
    pit.draw("Ah")
    sized, undealt = (hold["rulings"] for hold in pit.view["holds"])
    assert (sized[0], undealt) == ("set_stake", ["resume", "set_seats", "void"])
    pit.supervisor("set_stake", seat=1, spot="blind", amount=5)
    assert pit.view["holds"][0]["rulings"] == ["resume", "void"]
