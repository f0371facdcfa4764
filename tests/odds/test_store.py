from fractions import Fraction

import pytest

from controller.games.defaults import house_game
from controller.odds import store
from controller.odds.figures import MainGame
from controller.odds.side_bets import side_bet_odds
from tests.pit import STUD

FINAL = {"from": "stud-progressive", "cards": ["final"]}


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
    assert store.load(felt(**change)) is None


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
