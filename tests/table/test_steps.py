import copy

import pytest

from controller.stored import codec
from controller.table import inputs as i
from controller.table import machine
from controller.table.values import Person, Spot
from tests.pit import STUD, Pit, heads_up, new_setup


def test_apply_leaves_the_table_that_it_was_given_alone():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc")
    before = copy.deepcopy(vars(pit.table))
    assert len(machine.apply(pit.table, i.Draw(ms=9999, card="Ah")).table.round.reads) == 3
    assert vars(pit.table) == before


def test_a_snapshot_between_rounds_restores_the_same_table():
    pit = heads_up(Pit())
    pit.press()
    pit.supervisor("set_limits", spot="ante", max=50)
    pit.supervisor("key_by_hand", seat=2)
    pit.dealer("stake", seat=2, spot="ante", amount=7.5)
    pit.take(i.Lost, device="bank", role="sensors", spots=(Spot(3, "ante"),))
    pit.settles = False
    pit.draw("As")
    assert codec.restore(codec.snapshot(pit.table)) == pit.table


@pytest.mark.parametrize(
    ("rules", "places"),
    [
        ({}, "1.1 3.1 dealer.1 1.2 3.2 dealer.2 board.1 board.2 board.3"),
        (
            {"deal": "packets", "burn": ["deal"]},
            "burn 1.1 1.2 3.1 3.2 dealer.1 dealer.2 board.1 board.2",
        ),
        ({"board": "first"}, "board.1 board.2 board.3 board.4 board.5 1.1 3.1 dealer.1 1.2"),
        ({"board": "after_hands"}, "1.1 3.1 dealer.1 1.2 3.2 dealer.2 board.1 board.2 board.3"),
    ],
)
def test_each_card_goes_where_the_screen_said(rules, places):
    pit, said = Pit(rules=rules), []
    pit.chips(1, ante=5, blind=5)
    pit.chips(3, ante=5, blind=5)
    for rank in "23456789T":
        said.append("{hand}.{index}".format(**pit.view["next_card"]).replace("burn.1", "burn"))
        pit.draw(f"{rank}s")
    assert said == pit.view["reads"] == places.split()


@pytest.mark.parametrize(
    ("up_card", "before"), [("first", "2c"), ("last", "2c 3c 4c 5c 6c 7c 8c 9c Tc")]
)
def test_the_stud_dealer_is_told_which_card_goes_face_up(up_card, before):
    pit = Pit(STUD, {"up_card": up_card})
    pit.chips(1, ante=5)
    pit.draw(before)
    assert pit.view["next_card"]["words"] == "Dealer, face up"


def test_chips_laid_before_the_card_count_and_chips_laid_after_it_do_not():
    pit = Pit()
    pit.settles, before = False, pit.now
    pit.draw("Ah")
    pit.chips(2, ante=5, blind=5)
    pit.chips(1, ante=5, blind=5, since=before)
    pit.draw("Kc")
    assert pit.step == "betting"
    pit.settle()
    assert (pit.view["reads"], pit.incidents) == (["1.1", "dealer.1"], ["late_bet", "late_bet"])


def test_a_second_lock_in_the_queue_waits_for_the_sensors_again():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.settles = False
    pit.draw("Ah")
    asked = pit.now
    pit.draw("Kc 9h Kd 2h")
    pit.take(i.Settled, covers=asked)
    assert (pit.step, pit.view["settling"]) == ("preflop", True)
    pit.chips(1, play=20, since=asked + 2)
    pit.settle()
    assert pit.seat(1)["spots"]["play"] == {"sensed": "20.00", "stake": "20.00", "locked": True}


def test_nothing_queued_behind_the_key_can_wipe_the_showdown():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.settles = False
    pit.press()
    pit.press()
    pit.draw("Qs")
    pit.settle()
    assert (pit.step, pit.holds) == ("showdown", ["extra_card"])


def test_a_double_press_neither_folds_the_table_nor_wipes_the_results():
    pit = Pit(rules={"board": "first"}, double_press_ms=1500)
    pit.chips(1, ante=5, blind=5)
    pit.draw("2h 7h Jh 3c 4s Ah Kc 9h Kd")
    for step in "flop", "river", "showdown":
        pit.wait(2)
        assert (pit.press(), pit.press(), pit.step) == (None, "Double press ignored", step)


def test_next_is_refused_for_a_wrong_size_or_an_unknown_sensor_until_the_dealer_mends_it():
    pit = heads_up(Pit(), play=7)
    assert pit.view["prompt"] == pit.press() == "Seat 1: Play must equal the Ante"
    pit.chips(1, play=5)
    pit.take(i.Lost, device="bank", role="sensors", spots=(Spot(1, "play"),))
    assert "sensor doesn't answer" in pit.press()
    pit.dealer("stake", seat=1, spot="play", amount=5)
    assert (pit.press(), pit.step, pit.holds) == (None, "showdown", ["gap"])


def test_a_card_takes_a_lost_sensor_s_last_reading():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.take(i.Lost, device="bank", role="sensors", spots=(Spot(1, "ante"),))
    pit.draw("Ah")
    assert (pit.seat(1)["spots"]["ante"]["stake"], pit.holds) == ("5.00", ["gap"])


def test_a_card_closes_the_showdown_and_the_wagers_ride():
    pit = heads_up(Pit())
    pit.draw("2c")
    assert (pit.summary["round"], pit.view["round"], pit.view["reads"]) == (1, 2, ["1.1"])


def test_dealers_hand_over_only_between_rounds_and_a_round_with_none_is_flagged():
    pit, relief = heads_up(Pit()), Person("2", "Relief Dealer")
    assert pit.take(i.SignIn, dealer=relief) == "Dealers hand over between rounds"
    pit.press()
    assert (pit.summary["dealt_by"]["id"], pit.summary["flags"]) == ("1", [])
    pit.take(i.SignOut, by="1")
    heads_up(pit, "As Kc 9s Kd 2h 7h Jh 3c 4s").take(i.SignIn, dealer=relief)
    assert "You dealt this round" in pit.supervisor("void", by="2")
    pit.press()
    assert (pit.summary["dealt_by"], pit.summary["flags"]) == (None, ["no_dealer"])


def test_new_rules_wait_for_the_round_to_close():
    pit = heads_up(Pit())
    assert pit.take(i.Configure, setup=new_setup(STUD)) == "New rules take effect between rounds"
    pit.press()
    assert (pit.take(i.Configure, setup=new_setup(STUD)), pit.view["game"]) == (None, STUD)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (i.Settled, {"covers": 10**9, "timed_out": True}),
        (i.Lost, {"device": "bank", "role": "sensors", "spots": (Spot(1, "play"),)}),
        (i.Restart, {"engine": "0"}),
    ],
)
def test_a_press_that_the_sensors_never_confirm_folds_nobody(kind, fields):
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.settles = False
    pit.press()
    assert "didn't confirm" in pit.take(kind, **fields)
    assert (pit.step, pit.seat(1)["state"]) == ("river", "deciding")
