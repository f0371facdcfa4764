"""Any side bet, on the cards as dealt, against counts that were made in other ways."""

import json
from collections import Counter
from fractions import Fraction
from importlib.resources import files
from itertools import combinations
from math import comb

import pytest

from controller.games.defaults import house_game
from controller.games.game import LOSE
from controller.games.showing import Showing
from controller.odds import classes
from controller.odds.counting.beaten import count_beaten
from controller.odds.counting.dealt import count_dealt
from controller.odds.side_bets import side_bet_odds, worst_case_edges
from controller.poker.cards import DECK
from controller.poker.hands import FIVE_CARD
from tests.odds.marks import slow, together
from tests.pit import HOLDEM, STUD, THREE_CARD

pytestmark = [together, pytest.mark.timeout(1800)]

STORED = json.loads((files("controller.odds") / classes.COUNTS_FILE).read_text())
PUBLISHED = {  # from a royal flush down
    5: [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
    6: [188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900],
    7: [4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
}


def felt(game, cards, pays, **rules):
    return house_game(game, {"side_bets": {"own": {"cards": cards, "pays": pays}}, **rules})


def odds(game, cards, pays):
    return side_bet_odds(felt(game, cards, pays))["own"]


def written(counted):
    return {" ".join(cards): count for cards, count in counted.items()}


@pytest.mark.parametrize("size", PUBLISHED)
def test_the_classes_add_up_to_the_published_counts(size):
    counts = Counter()
    for cards, count in classes.dealt(size).items():
        counts[FIVE_CARD.best(cards).category] += count
    assert [counts[category] for category in sorted(counts, reverse=True)] == PUBLISHED[size]


@pytest.mark.parametrize("size", FIVE_CARD.sizes)
def test_the_classes_hold_every_hand_and_just_the_lines_that_a_table_may_list(size):
    dealt = classes.dealt(size)
    assert sum(dealt.values()) == comb(52, size)
    assert set(map(FIVE_CARD.line, dealt)) == FIVE_CARD.possible(size)
    [royals] = (n for cards, n in dealt.items() if FIVE_CARD.line(cards) == "straight_flush A")
    assert royals == 4 * comb(47, size - 5) - 6 * (size == 10)


@pytest.mark.parametrize("size", [5, 6, 7, *(pytest.param(n, marks=slow) for n in (8, 9, 10))])
def test_the_stored_classes_are_what_the_counting_gives(size):
    assert written(count_dealt(size)) == STORED[classes.dealt_title(size)]


@pytest.mark.parametrize(
    "name", [THREE_CARD, *(pytest.param(n, marks=slow) for n in (STUD, HOLDEM))]
)
def test_the_stored_beaten_hands_are_what_the_counting_gives(name):
    game = house_game(name)
    assert written(count_beaten(game)) == STORED[classes.beaten_title(game)]


@pytest.mark.parametrize(
    ("game", "cards", "line", "chance"),
    [
        (STUD, ["seat"], "pair J+", Fraction(4 * 84_480, comb(52, 5))),
        (STUD, ["dealer"], "pair 6-T", Fraction(5 * 84_480, comb(52, 5))),
        (STUD, ["seat"], "straight 5", Fraction(4**5 - 4, comb(52, 5))),
        (STUD, ["seat", "up_card"], "four_of_a_kind A", Fraction(comb(48, 2), comb(52, 6))),
        (HOLDEM, ["seat", "board"], "four_of_a_kind 2", Fraction(comb(48, 3), comb(52, 7))),
        (HOLDEM, ["seat", "flop"], "two_pair A", Fraction(12 * 36 * 44, comb(52, 5))),
        (HOLDEM, ["flop"], "straight_flush 3", Fraction(4, comb(52, 3))),
        (HOLDEM, ["dealer"], "AKo JJ-KK", Fraction(12 + 18, comb(52, 2))),
        # Either hand may be one of the 4, and the other one of the 3 royals in other suits.
        (THREE_CARD, ["beaten"], "straight_flush K", Fraction(2 * 4 * 3, 22_100 * 18_424)),
    ],
)
def test_a_narrowed_line_has_the_chance_that_is_counted_by_hand(game, cards, line, chance):
    found = odds(game, cards, {line: 2})
    assert (found.hit_rate, found.house_edge) == (chance, 1 - 3 * chance)


@pytest.mark.parametrize(
    ("cards", "pays"),
    [
        (["seat"], {"AA": 30, "QQ+": 40, "A2s": "7 for 1", "72o": "push", "T9": "3:2"}),
        (["flop"], {"straight A": 9, "straight": 4, "pair 9+": 2, "high_card 5-8": "push"}),
    ],
)
def test_a_small_bet_s_edge_is_that_of_settling_every_hand(cards, pays):
    game = felt(HOLDEM, cards, pays)
    places = game.places_of(cards)
    verdicts = Counter(
        game.judge("own", Showing(dict(zip(places, hand, strict=True)), 1))
        for hand in combinations(DECK, len(places))
    )
    assert len(verdicts.keys() - {LOSE}) >= 4
    gain = sum(verdict.gain * count for verdict, count in verdicts.items())
    assert side_bet_odds(game)["own"].house_edge == -gain / verdicts.total()


def test_the_bet_s_table_as_a_bonus_gives_the_player_25_percent():
    table = house_game(STUD).rules.model_dump(mode="json")["paytables"]["bet"]
    bonus = side_bet_odds(house_game(STUD, {"paytables": {"bonus": table}}))["bonus"]
    assert bonus.hit_rate == Fraction(1_463_700, 2_598_960)
    assert f"{float(bonus.house_edge):.0%}" == "-25%"


@pytest.mark.parametrize(
    ("cards", "line", "chance"),
    [
        # A royal is dealt 4 ways; each of its 20 four-card parts is dealt 47, and fills 1 in 47.
        (["final"], "royal_flush", Fraction(4 + 20, comb(52, 5))),
        # Quads are dealt 624 ways, and the 54,912 + 3,744 hands with trips each fill 1 in 47.
        (["final"], "four_of_a_kind", (624 + Fraction(54_912 + 3_744, 47)) / comb(52, 5)),
        # Among six cards a spare one can always go, and then 1 in 46 fills.
        (["final", "up_card"], "royal_flush", (188 + Fraction(20 * comb(47, 2), 46)) / comb(52, 6)),
        (
            ["final", "up_card"],
            "four_of_a_kind A",
            (comb(48, 2) + Fraction(4 * comb(48, 3), 46)) / comb(52, 6),
        ),
    ],
)
def test_a_bet_on_the_final_hand_is_judged_against_a_player_who_draws_for_it(cards, line, chance):
    assert worst_case_edges(felt(STUD, cards, {line: 99}))["own"] == 1 - 100 * chance


def test_the_sample_bonus_favours_a_player_who_may_draw_for_it():
    assert worst_case_edges(house_game(STUD, {"bonus_hand": "final"}))["bonus"] < Fraction(-1, 4)
