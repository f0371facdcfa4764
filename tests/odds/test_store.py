from fractions import Fraction

import pytest

from controller.games.defaults import house_game
from controller.games.shipped import game_defaults
from controller.odds import store, usual
from controller.odds.figures import MainGame
from controller.odds.side_bets import side_bet_odds
from tests.odds.marks import slow, together
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD

FINAL = {"from": "stud-progressive", "cards": ["final"]}
PAYS = game_defaults(STUD)["side_bets"]["bonus"]["pays"]


def felt(final=None, **rules):
    bets = {"final": FINAL | (final or {}), **rules.pop("side_bets", {})}
    return house_game(STUD, {"side_bets": bets, **rules})


@pytest.fixture
def saved():
    sides = {"final": side_bet_odds(felt())["final"]}
    store.save(
        felt(), main := MainGame(Fraction(1, 3), Fraction(1, 7), {"Bet": Fraction(1)}, sides)
    )
    return main


@pytest.mark.parametrize(
    "change",
    [
        {"exchange": False},
        {"paytables": {"bet": {"pair J+": 1}}},
        {"final": {"cards": ["final", "up_card"]}},
        {"final": {"on_fold": "loses"}},
        {"final": {"pays": {"royal_flush": "50%"}}},
        {"final": {"stake": 5}},
        {"final": {"meter": {"seed": 20_000, "contribution": "20%"}}},
        {"side_bets": {"beat": "bad-beat"}},
    ],
)
def test_a_change_to_any_figure_is_counted_afresh(saved, change):
    assert store.load(felt(**change)) != saved


@pytest.mark.parametrize(
    "change",
    [
        {"deal": "packets", "max_table_payout": 1000, "capped": ["ante"]},
        {"final": {"label": "Jackpot", "envy": {"flush": 5}}},
        {"side_bets": {"bonus": None, "five": "five-plus-one"}},
    ],
)
def test_other_changes_to_the_felt_keep_the_figures(saved, change):
    assert store.load(felt(**change)) == saved


@pytest.mark.parametrize(
    ("game", "rules", "edge"),
    [
        (HOLDEM, {}, "2.1850%"),
        (HOLDEM, {"preflop_play": "exact", "side_bets": {"beat": "bad-beat"}}, "2.1850%"),
        (STUD, {}, "1.0372%"),
        (STUD, {"bonus_hand": "final", "side_bets": {"jackpot": "stud-progressive"}}, "1.0372%"),
        (STUD, {"exchange": False}, "5.2243%"),
        (THREE_CARD, {"side_bets": {"six": "six-card-bonus"}}, "3.3730%"),
        (MISSISSIPPI, {"max_payout": 25_000}, "4.9149%"),
    ],
)
def test_the_usual_rules_come_with_their_published_edges(game, rules, edge):
    assert f"{float(store.load(house_game(game, rules)).house_edge):.4%}" == edge


def test_a_shipped_side_bet_is_known_by_its_terms_and_not_its_name():
    own = {"bonus": None, "own": {"cards": ["final"], "pays": PAYS}}
    [bonus] = store.load(house_game(STUD, {"bonus_hand": "final"})).side_bets.values()
    assert store.load(house_game(STUD, {"side_bets": own})).side_bets == {"own": bonus}
    own["own"]["pays"] = PAYS | {"flush": 61}
    assert store.load(house_game(STUD, {"side_bets": own})) is None


@together
@pytest.mark.timeout(1800)
@pytest.mark.parametrize(
    ("game", "rules"),
    [pytest.param(*each, marks=[slow] * (each[0] != THREE_CARD)) for each in usual.USUAL],
)
def test_the_shipped_figures_are_the_solvers(game, rules):
    assert store.shipped(house_game(game, rules)) == usual.solved(game, rules).figures
