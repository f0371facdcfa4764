"""A table's own meter: a seed of 10,000, with 20% of each stake of 1 on it and 5% in reserve."""

import pytest

from controller.table import inputs as i
from tests.jackpots import (
    FLUSH,
    NOTHING,
    OTHER_ROYAL,
    OTHER_STRAIGHT_FLUSH,
    ROYAL,
    STRAIGHT_FLUSH,
    confirm_and_close,
    deal,
    jackpot_pit,
    jackpot_rules,
    meter,
    show_down,
)
from tests.pit import HOLDEM, MISSISSIPPI, STUD, Pit, new_setup


def account(pit):
    figures = pit.recorded("meter")[-1]["account"]
    return {name: amount for name, amount in figures.items() if float(amount)}


def jackpot(pit, seat):
    return pit.seat(seat)["result"]["wagers"]["jackpot"]


def envy(pit, seat):
    return pit.seat(seat)["result"].get("awards", {}).get("jackpot_envy", {}).get("net")


def test_the_meter_moves_at_the_lock_and_collecting_the_stake_raises_nothing():
    pit = jackpot_pit()
    pit.chips(1, ante=5, jackpot=1)
    assert meter(pit) == "10000.00"
    deal(pit, NOTHING, FLUSH)
    assert meter(pit) == "10000.40"
    pit.chips(1, jackpot=0)
    pit.chips(2, jackpot=0)
    pit.press()
    assert (pit.incidents, jackpot(pit, 2)["net"]) == ([], "49.00")
    assert pit.seat(2)["result"]["hand_over"] == {"jackpot": "50.00"}
    pit.press()
    assert account(pit) == {
        "seeds": "10000.00",
        "contributions": "0.50",
        "meter": "10000.40",
        "reserve": "0.10",
    }


def test_fractions_of_a_cent_are_kept_and_the_meter_shows_rounded_down():
    pit = Pit(STUD, jackpot_rules(meter={"seed": 100, "contribution": "33.5%"}))
    assert [meter(confirm_and_close(show_down(pit, NOTHING))) for _ in "12"] == ["100.33", "100.67"]


@pytest.mark.parametrize("at_showdown", [False, True])
def test_a_void_takes_back_the_contributions_and_the_share(at_showdown):
    pit = (show_down if at_showdown else deal)(jackpot_pit(), ROYAL, NOTHING)
    pit.supervisor("void")
    assert (meter(pit), pit.recorded("meter")) == ("10000.00", [])


def test_a_dead_hand_takes_back_its_contribution_its_share_and_the_envy_for_it():
    pit = show_down(jackpot_pit(), ROYAL, NOTHING)
    assert envy(pit, 2) == "1000.00"
    pit.supervisor("dead_hand", seat=1)
    assert (meter(pit), envy(pit, 2), pit.holds) == ("10000.20", None, [])
    pit.press()
    assert account(pit)["contributions"] == "0.25"


def test_a_share_needs_a_supervisor_escapes_the_caps_and_leaves_the_meter_at_the_close():
    pit = show_down(jackpot_pit({"max_payout": 50, "max_table_payout": 50}), ROYAL)
    assert jackpot(pit, 1) == {
        "stake": "1.00",
        "result": "win",
        "odds": None,
        "share": "100%",
        "net": "9999.20",
    }
    assert pit.press()
    assert (pit.step, pit.net(1), meter(pit)) == ("showdown", "9994.20", "10000.20")
    assert meter(confirm_and_close(pit)) == "10000.05"


def test_lesser_shares_come_first_in_paying_order_and_whole_ones_split_the_rest():
    pit = jackpot_pit()
    pit.supervisor("set_meter", wager="jackpot", amount="19999.21")
    show_down(pit, ROYAL, STRAIGHT_FLUSH, OTHER_STRAIGHT_FLUSH, OTHER_ROYAL)
    # Of 20,000.01, seat 3 takes 2,000, seat 2 takes 1,800, and one cent can't be split.
    nets = [jackpot(pit, seat)["net"] for seat in (1, 2, 3, 4)]
    assert nets == ["8099.00", "1799.00", "1999.00", "8099.00"]
    assert [envy(pit, seat) for seat in (1, 2)] == ["1600.00", "2300.00"]
    assert account(confirm_and_close(pit)) == {
        "seeds": "20000.00",
        "contributions": "1.00",
        "corrections": "9999.21",
        "shares": "20000.00",
        "meter": "10000.20",
        "reserve": "0.01",
    }


def test_the_house_makes_up_a_meter_that_a_share_leaves_below_its_seed():
    pit = confirm_and_close(show_down(jackpot_pit(), STRAIGHT_FLUSH))
    assert (meter(pit), account(pit)["top_ups"]) == ("10000.00", "999.82")


def test_a_hand_that_all_seats_share_splits_the_meter_and_pays_no_envy():
    pit = Pit(HOLDEM, {"side_bets": {"jackpot": {"from": "stud-progressive", "cards": ["board"]}}})
    for seat in 1, 2:
        pit.chips(seat, ante=5, blind=5, jackpot=1)
    pit.draw("2c 3d 4c 7d 8c 9d " + ROYAL)
    pit.press()
    assert [(jackpot(pit, seat)["net"], envy(pit, seat)) for seat in (1, 2)] == [
        ("4999.20", None)
    ] * 2


def test_a_light_sensor_knows_the_fixed_stake_and_another_amount_is_flagged():
    assert jackpot(show_down(jackpot_pit(presence=True), FLUSH), 1)["stake"] == "1.00"
    pit = deal(jackpot_pit(), FLUSH, stake=5)
    pit.press()
    assert (pit.holds, meter(pit)) == (["invalid_bet"], "10000.20")
    pit.supervisor("resume")
    assert jackpot(pit, 1)["net"] == "49.00"


def test_set_meter_is_refused_in_a_round_and_below_the_seed():
    pit = jackpot_pit()
    assert "10,000" in pit.supervisor("set_meter", wager="jackpot", amount=9999)
    assert pit.supervisor("set_meter", wager="ante", amount=20000)
    assert deal(pit, NOTHING).supervisor("set_meter", wager="jackpot", amount=20000)
    assert meter(pit) == "10000.20"


def test_the_meter_is_kept_while_the_wager_is_off_the_felt_and_follows_a_higher_seed():
    pit = confirm_and_close(show_down(jackpot_pit(), NOTHING))
    pit.take(i.Configure, setup=new_setup(STUD))
    assert pit.view["meters"] == []
    pit.take(i.Configure, setup=new_setup(STUD, jackpot_rules()))
    assert meter(pit) == "10000.20"
    higher = jackpot_rules(meter={"seed": 15000, "contribution": "20%"})
    pit.take(i.Configure, setup=new_setup(STUD, higher))
    assert account(confirm_and_close(show_down(pit, NOTHING)))["top_ups"] == "4999.80"


def with_envy(game, cards, line, dealt):
    bet = {"from": "stud-progressive", "cards": cards, "pays": {"four_of_a_kind": "1%"}}
    pit = Pit(game, {"deal": "packets", "side_bets": {"jackpot": bet | {"envy": {line: 50}}}})
    for seat in 1, 2:
        pit.chips(seat, **dict.fromkeys({"ante", "blind"} & {*pit.table.game.wagers}, 5), jackpot=1)
    pit.draw(dealt)
    if pit.step != "showdown":
        pit.press()
    return [envy(pit, 1), envy(pit, 2)]


@pytest.mark.parametrize(
    ("dealt", "paid"),
    [
        ("9c 4d  3c 7d  9d Kc  9h 9s Kh 4s 2d", [None, "50.00"]),  # seat 1's own hand is beaten
        ("Ks Kd  9c 9d  2c 2h  9h 9s Kh 4s 2d", [None, None]),  # both seats beat the dealer's
    ],
)
def test_a_beaten_hand_is_shared_only_if_it_is_the_dealer_s(dealt, paid):
    assert with_envy(HOLDEM, ["beaten"], "full_house", dealt) == paid


@pytest.mark.parametrize(
    ("dealt", "paid"),
    [("2c 4d 3c 7d 9h 9s 9d", [None, None]), ("9d 4d 3c 7d 9h 9s 2d", [None, "50.00"])],
)
def test_a_hand_that_a_short_board_makes_alone_pays_no_envy(dealt, paid):
    assert with_envy(MISSISSIPPI, ["seat", "board"], "three_of_a_kind", dealt) == paid
