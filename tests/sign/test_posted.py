"""What a table posts, in the players' words."""

import pytest

from controller.view.posted import posted
from controller.view.public import posted_rules
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD, Pit, new_setup

JACKPOT = {"side_bets": {"jackpot": "stud-progressive"}}
STAYS, LOSES = "Plays even if you fold.", "Loses if you fold."
SEVEN = "On the best five of your two cards and the board."


def side_bet(shipped):
    return {"side_bets": {"extra": shipped}}


def post(game, rules=None, closed=()):
    setup = new_setup(game, rules)
    return posted(setup, setup.house.limits, closed)


def by_wager(content):
    return {each["wager"]: each for each in content["paytables"]}


@pytest.mark.parametrize(
    ("game", "rules", "wager", "phrase"),
    [
        (STUD, {}, "bonus", f"On your first five cards. {STAYS}"),
        (STUD, {"bonus_hand": "final"}, "bonus", f"On your final five cards. {STAYS}"),
        (STUD, {"exchange": False}, "bonus", f"On your five cards. {STAYS}"),
        (STUD, {"side_bets_on_fold": False}, "bonus", f"On your first five cards. {LOSES}"),
        (STUD, {}, "bet", "On your final five cards. Pays when you beat the dealer."),
        (HOLDEM, {}, "blind", f"{SEVEN} Pays when you beat the dealer. Other wins push."),
        (HOLDEM, {}, "five_card_bonus", f"{SEVEN} {STAYS}"),
        (
            HOLDEM,
            side_bet("bad-beat"),
            "extra",
            f"On the losing hand, yours or the dealer's. A tie loses. {STAYS}",
        ),
        (THREE_CARD, {}, "pair_plus", f"On your three cards. {LOSES} Needs no Ante."),
        (
            THREE_CARD,
            {},
            "ante_bonus",
            "On your three cards. Pays on your Ante if you play, win or lose.",
        ),
        (
            THREE_CARD,
            side_bet("six-card-bonus"),
            "extra",
            f"On the best five of your three cards and the dealer's three cards. {STAYS}",
        ),
        (
            MISSISSIPPI,
            {},
            "ante",
            f"On your two cards and the board. Pays the Ante and every street. {LOSES}",
        ),
        (MISSISSIPPI, {}, "three_card_bonus", f"On the three board cards. {STAYS}"),
    ],
)
def test_a_paytable_says_what_it_is_judged_on(game, rules, wager, phrase):
    assert by_wager(posted_rules(Pit(game, rules).table))[wager]["judged_on"] == phrase
    assert by_wager(post(game, rules))[wager]["judged_on"] == phrase


def test_the_rules_keep_their_odds_and_gain_envy():
    tables = by_wager(posted_rules(Pit(STUD, JACKPOT).table))
    assert tables["jackpot"]["envy"] == [("Royal flush", "1000.00"), ("Straight flush", "300.00")]
    assert (tables["bonus"]["lines"][0], tables["bonus"]["envy"]) == (("Royal flush", "1000:1"), [])


def test_odds_are_posted_as_a_felt_prints_them():
    stud = by_wager(post(STUD, JACKPOT))
    assert stud["bonus"]["lines"][0] == ("Royal flush", "1,000 to 1")
    assert [pays for _, pays in stud["jackpot"]["lines"][:3]] == [
        "100% of the meter",
        "10% of the meter",
        "500 for 1",
    ]
    assert stud["jackpot"]["envy"][0] == ("Royal flush", "$1,000")
    assert ("Flush", "3 to 2") in by_wager(post(HOLDEM))["blind"]["lines"]
    assert by_wager(post(MISSISSIPPI))["ante"]["lines"][-1] == ("Pair of sixes to tens", "Push")


def test_limits_are_posted_with_the_ante_first():
    same = {"min": 5, "max": 1000}
    limits = {"play": {"max": 4000}, "blind": same, "ante": same, "five_card_bonus": {"min": 2.5}}
    content = post(HOLDEM, {"limits": limits}, closed={"pocket_aces_plus"})
    assert content["limits"] == [
        {"heading": "Ante and Blind", "text": "$5 to $1,000"},
        {"heading": "Play", "text": "$4,000 maximum"},
    ]
    assert [each["limits"] for each in content["paytables"]] == [None, "$2.50 minimum", "Closed"]
    assert by_wager(post(STUD, JACKPOT))["jackpot"]["limits"] == "$1 to play"


@pytest.mark.parametrize(
    ("rules", "applies_to"),
    [
        ({}, "on all wagers."),
        (JACKPOT, "on all wagers but Progressive."),
        ({**JACKPOT, "capped": ["bet", "ante"]}, "on Bet and Ante."),
        (
            {**JACKPOT, "capped": ["bet", "ante", "bonus", "jackpot"]},
            "on all wagers. A share of a meter is paid in full.",
        ),
    ],
)
def test_the_maximum_payout_says_what_it_applies_to(rules, applies_to):
    content = post(STUD, {**rules, "max_payout": 50_000, "max_table_payout": 200_000})
    assert content["max_payout"] == {
        "amounts": ["$50,000 per seat", "$200,000 per table"],
        "applies_to": f"Each round, {applies_to}",
    }
