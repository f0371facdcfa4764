"""Money on light sensors: what is assumed, what must be keyed, and tokes."""

import pytest

from controller.errors import BadInput
from tests.pit import STUD, Pit, heads_up, new_setup

FLUSH, OTHER_FLUSH = "Ah Kc 9h Kd 2h 7h Jh 3c 4s", "As Kc 9s Kd 2s 7s Js 3c 4h"
ROYAL = "Ah Kc Kh Kd Qh Jh Th 3c 4s"


def after_a_round(ante=10, rules=None, **setup):
    pit = Pit(rules=rules, presence=True, **setup)
    pit.chips(1, ante=1, blind=1)
    pit.dealer("stake", seat=1, spot="ante", amount=ante)
    heads_up(pit, "2c Kc 7d Kd 2h 9h Jh 3c 4s").press()
    pit.chips(1, play=0)
    return pit


def raised(pit, cards=FLUSH):
    pit.chips(1, play=1)
    pit.draw(cards)
    pit.press()
    return pit


def spot(pit, name):
    return pit.seat(1)["spots"][name]


def test_the_last_stake_is_assumed_with_all_that_follows_and_is_never_a_stake():
    pit = raised(after_a_round())
    assert (pit.net(1), pit.seat(1)["result"]["assumed"]["net"]) == (None, "65.00")
    pit.press()
    wagers = pit.summary["seats"][0]["wagers"]
    assumed = {"stake": "10.00", "net": "15.00"}
    assert wagers["blind"] == {
        "stake": None,
        "result": "win",
        "odds": "3:2",
        "net": None,
        "assumed": assumed,
    }
    assert wagers["play"]["assumed"] == {"stake": "40.00", "net": "40.00"}


def test_nothing_is_assumed_if_the_house_says_so_and_the_last_stakes_can_still_be_repeated():
    pit = raised(after_a_round(rules={"assume_stakes": False}))
    assert "assumed" not in str(pit.view)
    pit.dealer("same_stakes")
    assert [spot(pit, name)["stake"] for name in ("ante", "blind", "play")] == [
        "10.00",
        "10.00",
        "?",
    ]


@pytest.mark.parametrize(("away", "assumed"), [(2, "10.00"), (3, None)])
def test_a_seat_that_sits_out_three_rounds_is_forgotten(away, assumed):
    pit = after_a_round()
    pit.chips(1, ante=0, blind=0)
    pit.chips(2, ante=1, blind=1)
    for _ in range(away):
        pit.draw("Ah")
        pit.supervisor("void")
        pit.press()
    pit.chips(1, ante=1)
    assert spot(pit, "ante").get("assumed") == assumed


def test_closing_a_seat_forgets_its_player():
    pit = after_a_round()
    for closed in True, False:
        pit.supervisor("close_seat", seat=1, closed=closed)
    assert "assumed" not in spot(pit, "ante")


def test_a_keyed_play_that_doesn_t_fit_the_last_ante_ends_its_assumption():
    pit = after_a_round()
    pit.draw("Ah Kc 9h Kd")
    pit.chips(1, play=1)
    assert (spot(pit, "play")["assumed"], pit.seat(1)["multiples"]) == ("40.00", {"play": [3, 4]})
    pit.dealer("stake", seat=1, spot="play", amount=100)
    assert "assumed" not in spot(pit, "ante")


def test_after_repeating_the_last_stakes_the_blind_follows_a_new_ante():
    pit = after_a_round()
    pit.dealer("same_stakes")
    pit.dealer("stake", seat=1, spot="ante", amount=25)
    assert spot(pit, "blind") == {"sensed": "?", "stake": "25.00"}


def test_assumed_stakes_are_confirmed_at_the_showdown_and_correct_nothing():
    pit = raised(after_a_round())
    assert pit.view["can_repeat"]
    pit.dealer("same_stakes", seat=1)
    result = pit.seat(1)["result"]
    assert (result["net"], result["corrected"], pit.view["can_repeat"]) == ("65.00", False, False)


@pytest.mark.parametrize(
    ("limit", "holds", "asks"), [(131, [], False), (130, [], True), (65, ["large_payout"], True)]
)
def test_an_assumed_win_reaches_the_limit_and_from_half_of_it_must_be_keyed(limit, holds, asks):
    pit = raised(after_a_round(rules={"confirm_payout": limit}))
    assert (pit.holds, "needs_stake" in pit.seat(1)) == (holds, asks)
    assert all("wins an assumed $65" in hold["text"] for hold in pit.view["holds"])
    pit.supervisor("resume")
    if asks:
        assert "Key the stakes of seat 1" in pit.press()
        pit.dealer("same_stakes")
    assert pit.press() is None


def test_long_odds_need_no_supervisor_once_a_small_stake_is_assumed():
    pit = raised(after_a_round(1, {"confirm_payout": 5000}), ROYAL)
    assert (pit.holds, pit.press()) == ([], None)


@pytest.mark.parametrize("assumed", [False, True])
def test_a_royal_s_unknown_stake_is_asked_for_where_there_is_a_cap(assumed):
    rules = {"max_payout": 2000}
    pit = heads_up(after_a_round(1, rules) if assumed else Pit(rules=rules, presence=True), ROYAL)
    assert (pit.view["prompt_code"], pit.view["next_key"]) == ("stake", None)
    pit.dealer("stake", seat=1, spot="ante", amount=10)
    assert (pit.net(1), pit.press()) == ("2000.00", None)


@pytest.mark.parametrize(("seconds", "stake"), [(2, "30.00"), (4, "?")])
def test_a_keyed_stake_outlives_a_lift_within_the_grace(seconds, stake):
    pit = after_a_round(grace_ms=3000)
    pit.draw("Ah Kc 9h Kd")
    pit.chips(1, play=1)
    pit.dealer("stake", seat=1, spot="play", amount=30)
    pit.chips(1, play=0)
    pit.wait(seconds)
    pit.chips(1, play=1)
    assert spot(pit, "play")["stake"] == stake


@pytest.mark.parametrize("sensor", ["faulty", "none"])
def test_a_play_that_is_keyed_by_hand_is_asked_for_before_the_seat_folds(sensor):
    pit = Pit(without_sensor=["1.play"] * (sensor == "none"))
    pit.supervisor("key_by_hand", seat=1, spot="play", by_hand=sensor == "faulty")
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd")
    pit.dealer("stake", seat=1, spot="play", amount=0)  # a check
    pit.draw("2h 7h Jh 3c 4s")
    assert pit.press() == pit.view["prompt"] == "Seat 1: key the Play, or No bet"
    pit.dealer("stake", seat=1, spot="play", amount=0)
    assert (pit.press(), pit.net(1)) == (None, "-10.00")


def test_bets_laid_during_the_showdown_are_checked_before_a_card_locks_them():
    pit = heads_up(Pit())
    pit.chips(1, ante=10)  # its payout
    assert pit.view["notices"] == []
    pit.chips(1, play=0)
    assert pit.view["notices"] == ["Next round, seat 1: Blind must equal the Ante"]


def test_a_late_bet_is_not_taken_for_the_next_round_s():
    pit = Pit()
    pit.chips(1, ante=5, blind=5)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.chips(1, ante=30)
    pit.press()
    assert (pit.step, pit.view["notices"]) == ("showdown", [])


def test_a_toke_counts_toward_no_size_limit_or_cap_and_is_paid_apart():
    pit = Pit(rules={"limits": {"blind": {"max": 5}}, "max_payout": 40})
    pit.chips(1, ante=5, blind=15)
    pit.dealer("toke", seat=1, spot="blind", amount=10)
    pit.draw("Ah Kc 9h Kd")
    pit.chips(1, play=21)
    pit.dealer("toke", seat=1, spot="play", amount=1)
    pit.draw("2h 7h Jh 3c 4s")
    assert "is locked" in pit.dealer("toke", seat=1, spot="play", amount=2)
    pit.press()
    pit.supervisor("set_stake", seat=1, spot="play", amount=20, toke=2)
    pit.press()
    [seat] = pit.summary["seats"]
    assert (seat["net"], pit.summary["incidents"]) == ("32.50", [])
    assert {name: wager.get("toke") for name, wager in seat["wagers"].items()} == {
        "play": {"stake": "2.00", "net": "2.00"},
        "ante": None,
        "blind": {"stake": "10.00", "net": "15.00"},
    }
    assert spot(pit, "blind")["stake"] == "15.00"  # it doesn't ride into the next round


def test_on_a_light_sensor_a_toke_leaves_the_assumed_stake_alone_and_a_void_returns_it():
    pit = after_a_round()
    pit.dealer("toke", seat=1, spot="ante", amount=1)
    pit.draw("Ah")
    pit.supervisor("void")
    ante = pit.summary["seats"][0]["wagers"]["ante"]
    assert (ante["assumed"]["stake"], ante["toke"]) == ("10.00", {"stake": "1.00", "net": "0.00"})


def test_a_toke_needs_a_bet_under_it_and_goes_with_the_chips():
    pit = Pit(STUD)
    pit.chips(1, ante=6, exchange=6)
    assert "takes no toke" in pit.dealer("toke", seat=1, spot="exchange", amount=1)
    for name, amount in ("bonus", 1), ("ante", 6):
        assert "there would be none" in pit.dealer("toke", seat=1, spot=name, amount=amount)
    pit.dealer("toke", seat=1, spot="ante", amount=1)
    pit.chips(1, ante=11)
    assert (spot(pit, "ante")["stake"], spot(pit, "ante")["toke"]) == ("10.00", "1.00")
    pit.chips(1, ante=10)
    assert spot(pit, "ante") == {"sensed": "10.00", "stake": "10.00"}


def test_the_pad_s_amounts_come_from_the_house():
    assert Pit(rules={"quick_amounts": ["1,000", 7.5]}).view["quick_amounts"] == ["7.50", "1000.00"]
    for wrong in [], [1, 0], [500, 2, 500], ["1.005"], list(range(1, 10)):
        with pytest.raises(BadInput, match="quick_amounts"):
            new_setup(rules={"quick_amounts": wrong})
