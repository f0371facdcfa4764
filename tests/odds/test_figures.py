"""The published figures, and those that the shipped side bets state of themselves."""

import re
from fractions import Fraction
from importlib.resources import files

import pytest

from controller.errors import BadInput
from controller.games.defaults import house_game
from controller.games.shipped import side_bet_names
from controller.odds.progressives import break_even
from controller.odds.side_bets import side_bet_odds
from controller.odds.solvers import SOLVERS
from tests.odds.marks import slow, together
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD

pytestmark = [together, pytest.mark.timeout(1800)]

FROM_A_ROYAL = [
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
]
PAIR_PLUS = {"straight_flush": 40, "three_of_a_kind": 30, "straight": 6, "flush": 3, "pair": 1}
HOLE_CARDS = {"AA": 30, "AKs": 25, "AQs AJs": 20, "AK": 15, "JJ-KK": 10, "AQ AJ": 5, "22-TT": 3}


def paying(*odds):
    return dict(zip(FROM_A_ROYAL[-len(odds) :], odds, strict=True))


@pytest.mark.parametrize(
    ("game", "cards", "pays", "edge"),
    [
        (THREE_CARD, ["seat"], PAIR_PLUS, "7.2760%"),
        (THREE_CARD, ["seat"], PAIR_PLUS | {"flush": 4}, "2.3167%"),
        (MISSISSIPPI, ["board"], PAIR_PLUS, "7.2760%"),
        (HOLDEM, ["seat", "board"], paying(50, 40, 30, 9, 7, 4, 3), "0.9018%"),
        (HOLDEM, ["seat", "board"], paying(50, 40, 30, 8, 6, 5, 3), "1.9040%"),
        (HOLDEM, ["seat", "board"], paying(50, 40, 30, 8, 7, 4, 3), "3.4979%"),
        (HOLDEM, ["seat", "board"], paying(50, 40, 20, 7, 6, 5, 3), "6.1808%"),
        (HOLDEM, ["seat"], HOLE_CARDS, "8.8989%"),
        (HOLDEM, ["beaten"], paying(7500, 500, 50, 30, 20, 9), "14.7868%"),
        (STUD, ["seat", "up_card"], paying(1000, 200, 100, 20, 15, 10, 7), "8.5614%"),
        (THREE_CARD, ["seat", "dealer"], paying(1000, 200, 100, 20, 15, 10, 7), "8.5614%"),
    ],
)
def test_a_side_bet_has_its_published_edge(game, cards, pays, edge):
    felt = house_game(game, {"side_bets": {"own": {"cards": cards, "pays": pays}}})
    assert f"{float(side_bet_odds(felt)['own'].house_edge):.4%}" == edge


def test_the_built_in_side_bets_have_their_published_edges():
    odds = {}
    for game in HOLDEM, STUD, THREE_CARD, MISSISSIPPI:
        odds |= side_bet_odds(house_game(game))
    assert {name: f"{float(each.house_edge):.4%}" for name, each in odds.items()} == {
        "five_card_bonus": "3.4979%",
        "pocket_aces_plus": "5.4299%",
        "bonus": "43.2448%",
        "pair_plus": "7.2760%",
        "three_card_bonus": "7.2760%",
    }


@pytest.mark.parametrize("name", side_bet_names())
def test_a_shipped_side_bet_states_its_true_edge(name):
    text = (files("controller.config") / "side-bets" / f"{name}.yaml").read_text()
    stated = re.findall(r"# House edge in ([\w-]+): (\S+)", text)
    assert stated
    for game, edge in stated:
        felt = house_game(game, {"side_bets": {"own": name}})
        odds = side_bet_odds(felt)["own"]
        assert f"{float(odds.house_edge):.4%}" == edge
        if felt.progressives:
            assert f"breaks even at a meter of {break_even(felt, 'own', odds):,}." in text


def solved(game, rules=None):
    return SOLVERS[game](house_game(game, rules), lambda _: None)


def test_odds_so_small_and_fine_that_an_ante_could_overflow_the_count_are_refused():
    bonus = {"three_of_a_kind": "1:99989", "straight": "1:99991"}
    with pytest.raises(BadInput, match="too fine to be counted exactly"):
        solved(THREE_CARD, {"paytables": {"ante_bonus": bonus}})


def test_three_card_poker_plays_queen_six_four():
    main = solved(THREE_CARD)
    assert main.house_edge == Fraction(13_733_780, 407_170_400)
    assert main.plays["Play"] == Fraction(14_900, 22_100)


def test_classic_stud_has_its_published_edge_on_a_felt_without_the_bonus():
    main = solved(STUD, {"exchange": False, "side_bets": {"bonus": None, "five": "five-plus-one"}})
    assert main.house_edge == Fraction(1_041_372_912_372, 19_933_230_517_200)


@slow
def test_holdem_has_its_published_edge():
    main = solved(HOLDEM)
    assert main.house_edge == Fraction(607_723_787_676, 27_813_810_024_000)
    assert main.plays["Play 4x"] == Fraction(500, 1326)


@slow
def test_stud_with_the_exchange_has_its_published_edge():
    assert f"{float(solved(STUD).house_edge):.7%}" == "1.0371534%"
