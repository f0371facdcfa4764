import json
from fractions import Fraction
from pathlib import Path

import pytest

from controller.errors import BadInput
from controller.games.calculator import settle_line

HANDS = Path(__file__).with_name("hands.jsonl").read_text().splitlines()
FELTS = Path(__file__).with_name("felt.jsonl").read_text().splitlines()
FLUSH = {
    "game": "ultimate-holdem",
    "player": "Ah 9h",
    "dealer": "Kc Kd",
    "board": "2h 7h Jh 3c 4s",
    "bets": {"ante": 5, "blind": 5, "play": 20},
}
EXCHANGE = {
    "game": "caribbean-stud",
    "player": "9c 9d 4h 4s 2c",
    "discard": "2c",
    "draw": "9h",
    "dealer": "As Kd 7c 5d 3h",
    "bets": {"ante": 10, "exchange": 10, "bet": 20},
}


def seat(hand, **changes):
    return settle_line(json.dumps(hand | changes), 1)["seats"][0]


def signed_odds(wager):
    won = Fraction(wager["odds"].replace(":", "/")) if wager["odds"] else None
    return {"win": won, "push": 0, "lose": -1}[wager["result"]]


@pytest.mark.parametrize("line", HANDS, ids=range(1, len(HANDS) + 1))
def test_a_worked_hand(line):
    expect, summary = json.loads(line)["expect"], settle_line(line, 1)
    wagers = summary["seats"][0]["wagers"]
    assert {
        "hand": summary["seats"][0]["hand"],
        "dealer_hand": summary["dealer"]["hand"],
        "dealer_qualifies": summary["dealer"]["qualifies"],
        "odds": {name: signed_odds(wager) for name, wager in wagers.items()},
        "net": {name: wager["net"] for name, wager in wagers.items()},
    } == expect | {"odds": {name: Fraction(odds) for name, odds in expect["odds"].items()}}


@pytest.mark.parametrize("line", FELTS, ids=range(1, len(FELTS) + 1))
def test_a_worked_hand_on_another_felt(line):
    [settled] = settle_line(line, 1)["seats"]
    paid = settled["wagers"] | settled.get("awards", {})
    assert {name: each["net"] for name, each in paid.items()} == json.loads(line)["expect"]


def test_a_win_is_rounded_down_to_the_cent_or_the_smallest_chip():
    pennies = {"ante": 0.05, "blind": 0.05, "play": 0.05}
    assert seat(FLUSH, bets=pennies)["wagers"]["blind"]["net"] == "0.07"
    assert seat(FLUSH, rules={"smallest_chip": 5})["wagers"]["blind"]["net"] == "5.00"


def test_the_cap_comes_off_the_seat_s_net_only():
    capped = seat(FLUSH, rules={"max_payout": 30}, bets=FLUSH["bets"] | {"pocket_aces_plus": 1})
    assert (capped["over_cap"], capped["net"]) == ("2.50", "29.00")
    assert capped["wagers"]["blind"]["net"] == "7.50"


def test_a_paytable_replaces_that_wager_s_whole_table_and_no_other():
    bets = FLUSH["bets"] | {"five_card_bonus": 1}
    wagers = seat(FLUSH, bets=bets, rules={"paytables": {"five_card_bonus": {"full_house": 9}}})[
        "wagers"
    ]
    assert (wagers["five_card_bonus"]["result"], wagers["blind"]["odds"]) == ("lose", "3:2")


def test_a_hand_with_no_line_is_paid_as_the_lesser_hand_that_it_also_is():
    rules = {"paytables": {"pocket_aces_plus": {"pair": 5}}}
    aces = seat(FLUSH, player="As Ad", bets=FLUSH["bets"] | {"pocket_aces_plus": 1}, rules=rules)
    assert aces["wagers"]["pocket_aces_plus"]["odds"] == "5:1"


def test_a_discard_may_be_left_out_when_nothing_depends_on_it():
    unqualified = seat(EXCHANGE, discard=None, dealer="As Qd 7c 5d 3h")
    assert (unqualified["net"], unqualified["hand"]) == ("0.00", None)
    assert unqualified["cards"] == ["9c", "9d", "4h", "4s", "2c"]


@pytest.mark.parametrize(
    ("hand", "changes", "message"),
    [
        (FLUSH, {"dealer": "Ah Kd"}, "Ah can't be in the hand twice"),
        (FLUSH, {"board": "2h 7h"}, "board: should have 5 cards, not 2"),
        (FLUSH, {"bets": {"ante": 5, "blnd": 5}}, "bets.blnd: unknown spot; did you mean blind"),
        (FLUSH, {"bets": {"ante": 5}}, "Blind must equal the Ante"),
        (FLUSH, {"bets": {"blind": 5}}, "bets.ante: is missing"),
        (FLUSH, {"bets": {"ante": 5, "blind": 5, "play": 25}}, "Play must be 3 to 4 times"),
        (
            FLUSH,
            {"bets": {"ante": 5, "blind": 5, "play": 17}, "rules": {"preflop_play": "exact"}},
            "3 or 4",
        ),
        (FLUSH, {"game": "holdem"}, "game: unknown game"),
        (FLUSH, {"rules": {"burn": ["flop"]}}, "not a deal step"),
        (FLUSH, {"rules": {"exchange": False}}, "rules.exchange: unknown key"),
        (FLUSH, {"rules": {"max_payout": 0}}, "should be above 0"),
        (
            FLUSH,
            {"rules": {"paytables": {"blind": {"flush": 1, "straight": 2}}}},
            "pays more than flush",
        ),
        (FLUSH, {"draw": "5s"}, "needs an exchange fee"),
        (EXCHANGE, {"discard": None}, "the result depends on it"),
        (EXCHANGE, {"discard": "3s"}, "not one of the player's cards"),
        (EXCHANGE, {"draw": None}, "draw: is missing"),
        (EXCHANGE, {"rules": {"exchange": False}}, "bets.exchange: unknown spot"),
        (EXCHANGE, {"bets": {"ante": 10, "exchange": 5}}, "fee must equal the Ante"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause(hand, changes, message):
    with pytest.raises(BadInput, match=message):
        seat(hand, **changes)
