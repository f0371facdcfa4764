from tests.pit import Pit, heads_up


def stakes(pit, seat=1):
    return {name: spot["stake"] for name, spot in pit.seat(seat)["spots"].items() if spot["stake"]}


def test_presence_settles_in_odds_and_invents_no_stake():
    pit = heads_up(Pit(presence=True))
    assert pit.seat(1)["result"]["wagers"]["blind"] == {
        "stake": None,
        "result": "win",
        "odds": "3:2",
        "net": None,
    }
    assert pit.net(1) is None


def test_stakes_follow_from_one_that_was_keyed_but_a_preflop_play_does_not():
    pit = Pit(presence=True)
    pit.chips(1, ante=1, blind=1, five_card_bonus=1)
    pit.chips(2, ante=1, blind=1)
    pit.dealer("stake", seat=1, spot="blind", amount=10)
    pit.dealer("stake", seat=2, spot="ante", amount=5)
    pit.draw("Ah 8c Kc 9h 5d Kd")
    pit.chips(1, play=1)
    pit.draw("2h 7h Jh")
    pit.chips(2, play=1)
    pit.draw("3c")
    assert stakes(pit, 1) == {
        "ante": "10.00",
        "blind": "10.00",
        "play": "?",
        "five_card_bonus": "?",
    }
    assert stakes(pit, 2) == {"ante": "5.00", "blind": "5.00", "play": "10.00"}


def test_a_keyed_stake_lapses_if_the_sensor_changes_before_the_lock():
    pit = Pit()
    pit.chips(1, ante=6)
    pit.dealer("stake", seat=1, spot="ante", amount=5)
    pit.chips(1, ante=10)
    assert stakes(pit) == {"ante": "10.00"}


def test_after_the_lock_the_dealer_can_only_fill_in_an_amount_that_fits():
    pit = Pit(presence=True)
    pit.chips(1, ante=1, blind=1, play=1)
    pit.draw("Ah Kc 9h Kd 2h 7h Jh 3c 4s")
    pit.press()
    assert "is locked" in pit.dealer("stake", seat=1, spot="five_card_bonus", amount=5)
    assert "is locked" in pit.dealer("stake", seat=1, spot="play", amount=0)
    assert pit.dealer("stake", seat=1, spot="play", amount=20) is None
    assert "Play must be 3 to 4 times" in pit.dealer("stake", seat=1, spot="ante", amount=10)
    assert pit.dealer("stake", seat=1, spot="ante", amount=5) is None
    assert "is locked" in pit.dealer("stake", seat=1, spot="blind", amount=6)
    assert (pit.net(1), pit.seat(1)["result"]["corrected"]) == ("32.50", False)
    pit.press()
    assert pit.summary["seats"][0]["wagers"]["ante"]["keyed_late"]


def test_same_as_last_round_keys_only_the_spots_that_are_covered():
    pit = Pit(presence=True)
    pit.chips(1, ante=1, blind=1, five_card_bonus=1)
    pit.dealer("stake", seat=1, spot="ante", amount=15)
    pit.dealer("stake", seat=1, spot="five_card_bonus", amount=5)
    heads_up(pit).press()
    pit.chips(1, five_card_bonus=0, play=0, pocket_aces_plus=1)
    assert pit.view["can_repeat"]
    pit.dealer("same_stakes")
    assert stakes(pit) == {"ante": "15.00", "blind": "15.00", "pocket_aces_plus": "?"}


def test_a_seat_with_a_locked_play_cannot_be_folded():
    pit = Pit()
    pit.chips(1, ante=5, blind=5, play=20)
    pit.draw("Ah Kc 9h Kd 2h")
    assert pit.dealer("fold", seat=1) == "Seat 1 can't fold: its Play is locked"
    assert pit.dealer("fold", seat=2) == "Seat 2 wasn't dealt in"


def test_the_screen_says_what_is_wrong_before_the_lock():
    pit = Pit(rules={"limits": {"ante": {"min": 5, "max": 100}}})
    for chips, prompt in [
        ({"blind": 5}, "Seat 3: Blind needs an Ante"),
        ({"ante": 10}, "Seat 3: Blind must equal the Ante"),
        ({"ante": 200, "blind": 200}, "Seat 3: Ante is over the $100 maximum"),
        ({"ante": 5, "blind": 5}, "Deal when the bets are down"),
    ]:
        pit.chips(3, **chips)
        assert pit.view["prompt"] == prompt
