import pytest

from tests.pit import STUD, Pit


def deciding(dealer="As Kd 7c 5d 3h", own="9c 9d 4h 4s 2c", rules=None, **options):
    pit = Pit(STUD, {"deal": "packets", **(rules or {})}, **options)
    pit.chips(1, ante=10, bonus=1)
    pit.draw(f"{own} {dealer}")
    return pit


def exchanged(**options):
    pit = deciding(**options)
    pit.chips(1, exchange=10)
    pit.draw("9h")
    pit.chips(1, bet=20)
    pit.press()
    return pit


@pytest.mark.parametrize(
    ("seconds", "bet", "step"), [(9, 0, "decide_again"), (11, 0, "decide"), (1, 20, "decide")]
)
def test_a_lifted_fee_counts_for_ten_seconds_unless_the_seat_bets(seconds, bet, step):
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0, bet=bet)
    pit.wait(seconds)
    pit.draw("9h")
    assert (pit.step, pit.incidents) == (step, ["extra_card"] if step == "decide" else [])


def test_a_player_may_take_the_fee_back_and_fold():
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0)
    assert (pit.press(), pit.net(1)) == (None, "-11.00")


def test_a_folded_hand_on_a_light_sensor_is_no_fee():
    pit = deciding(presence=True)
    pit.chips(1, exchange=1)
    pit.press()
    assert set(pit.seat(1)["result"]["wagers"]) == {"ante", "bonus"}


def test_a_read_discard_keeps_its_fee_alive_and_a_second_one_is_a_duplicate():
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.draw("2c")
    pit.chips(1, exchange=0)
    pit.wait(60)
    pit.draw("2c 9h")
    assert (pit.step, pit.incidents) == ("decide_again", [])
    pit.draw("4h")
    assert "duplicate_card" in pit.holds


def test_a_wrong_fee_is_an_invalid_bet():
    pit = deciding()
    pit.chips(1, exchange=5)
    pit.draw("9h")
    assert pit.holds == ["invalid_bet"]


def test_a_tap_is_final_and_only_a_supervisor_corrects_it():
    pit = exchanged()
    assert "isn't one of" in pit.dealer("discard", seat=1, card="9h")
    pit.dealer("discard", seat=1, index=1)
    assert pit.net(1) == "39.00"
    assert "is final" in pit.dealer("discard", seat=1, card="2c")
    pit.supervisor("set_discard", seat=1, card="2c")
    assert (pit.net(1), pit.seat(1)["result"]["corrected"]) == ("139.00", True)


def test_naming_a_discard_early_tells_nothing_about_the_hand():
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.draw("9h")
    assert pit.dealer("discard", seat=1, card="2c") == pit.dealer("discard", seat=1, card="Qs")
    assert not pit.seat(1)["discard_known"]


@pytest.mark.parametrize(("bonus_hand", "needed"), [("first_five", False), ("final", True)])
def test_against_an_unqualified_dealer_only_a_final_hand_bonus_needs_the_discard(
    bonus_hand, needed
):
    pit = exchanged(dealer="As Qd 7c 5d 3h", rules={"bonus_hand": bonus_hand})
    assert pit.seat(1)["needs_discard"] is needed


def test_an_unread_card_that_was_discarded_stops_mattering():
    pit = exchanged(own="9c 9d 4h 4s ??", rules={"bonus_hand": "final"})
    assert pit.holds == ["unread_card"]
    pit.dealer("discard", seat=1, index=5)
    assert (pit.holds, pit.net(1)) == ([], "240.00")


def test_a_fee_that_no_sensor_saw_is_added_by_following_the_round_again():
    pit = deciding()
    pit.draw("9h")
    assert pit.holds == ["extra_card"]
    pit.supervisor("set_stake", seat=1, spot="exchange", amount=10)
    assert (pit.step, pit.holds, pit.view["reads"][-1]) == ("decide_again", [], "1.6")


def test_a_seat_whose_discard_was_read_has_paid_even_if_it_is_then_folded():
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.draw("2c")
    pit.dealer("fold", seat=1)
    pit.draw("9h")
    pit.press()
    assert (pit.incidents, pit.net(1)) == ([], "-21.00")


@pytest.mark.parametrize("read", [True, False])
def test_a_corrected_card_is_still_the_discard_when_the_round_is_followed_again(read):
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.draw("2c 9h" if read else "9h")
    pit.chips(1, bet=20)
    pit.press()
    pit.dealer("discard", seat=1, card="2c")
    pit.supervisor("enter_card", seat=1, index=5, card="2s")
    pit.supervisor("set_stake", seat=1, spot="exchange", amount=10)
    assert (pit.incidents, pit.net(1)) == ([], "139.00")


def test_chips_taken_from_a_seat_that_then_exchanges_are_judged_as_that_decision_ends():
    pit = deciding()
    pit.chips(1, ante=5, exchange=10)
    pit.draw("9h")
    assert (pit.step, pit.incidents) == ("decide_again", ["bet_reduced"])


@pytest.mark.parametrize(
    ("tapped", "discard", "net"),
    [({"index": 5}, "4s", "59.00"), ({"card": "4s"}, "4s", "59.00"), ({"index": 1}, None, None)],
)
def test_a_tap_stays_with_its_card_when_the_round_is_followed_again(tapped, discard, net):
    pit = exchanged(own="8s 9c 9d 4h 4s 2c")
    pit.dealer("discard", seat=1, **tapped)
    pit.supervisor("burn_card", at=1)
    assert (pit.seat(1)["discard"], pit.net(1)) == (discard, net)


def test_the_screen_names_the_seat_that_a_lifted_fee_would_give_the_card_to():
    pit = deciding()
    pit.chips(1, exchange=10)
    pit.chips(1, exchange=0)
    assert pit.view["prompt"] == "Fee lifted: draw for seat 1, or press NEXT"
    assert (pit.view["next_card"]["hand"], pit.seat(1)["state"]) == (1, "exchanging")
    pit.wait(11)
    assert (pit.view["next_card"], pit.seat(1)["state"]) == (None, "deciding")


def test_a_fee_that_won_t_count_on_presence_isn_t_shown_as_paid():
    pit = deciding(presence=True)
    pit.dealer("stake", seat=1, spot="ante", amount=10)
    pit.chips(1, exchange=10)
    assert pit.seat(1)["spots"]["exchange"] == {"sensed": "?", "stake": "?", "ignored": True}
    pit.chips(1, bet=1)
    assert pit.seat(1)["spots"]["exchange"] == {"sensed": "?", "stake": "10.00"}


@pytest.mark.parametrize(("bet_box", "went"), [(1, "1.6"), (0, "extra")])
def test_a_dead_hand_s_fee_counts_on_a_light_sensor_once_its_cards_cover_the_bet(bet_box, went):
    pit = deciding(presence=True)
    pit.chips(1, exchange=1)
    pit.supervisor("dead_hand", seat=1)
    pit.chips(1, bet=bet_box)
    pit.draw("9h")
    assert pit.view["reads"][-1] == went
