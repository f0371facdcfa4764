import json
import os
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards

from controller.games.defaults import house_game
from controller.odds import holdem, store, stud
from controller.odds.boards import HOLES, Boards
from controller.odds.classes import dealt
from controller.odds.hands import ranked, row_of, subsets, up_to_suit
from controller.odds.side_bets import side_bet_odds, worst_case_edges
from controller.poker.cards import DECK
from controller.poker.ranking import strength
from tests.pit import HOLDEM, STUD

SEVEN = [
    23_294_460,
    58_627_800,
    31_433_400,
    6_461_620,
    6_180_020,
    4_047_644,
    3_473_184,
    224_848,
    37_260,
    4_324,
]
pytestmark = pytest.mark.xdist_group("odds")  # they share the ranking of every hand


def test_the_shapes_add_up_to_the_published_seven_card_counts():
    counts = Counter()
    for hand, count in dealt(7).items():
        counts[strength(hand)[0]] += count
    assert [counts[category] for category in sorted(counts)] == SEVEN


def test_the_side_bets_have_their_published_edges():
    odds = side_bet_odds(house_game(HOLDEM)) | side_bet_odds(house_game(STUD))
    assert odds["pocket_aces_plus"].house_edge == Fraction(72, 1326)
    assert [f"{float(odds[name].house_edge):.4%}" for name in ("five_card_bonus", "bonus")] == [
        "3.4979%",
        "43.2448%",
    ]


def test_the_bet_s_table_as_a_bonus_gives_the_player_25_percent():
    table = house_game(STUD).rules.model_dump(mode="json")["paytables"]["bet"]
    bonus = side_bet_odds(house_game(STUD, {"paytables": {"bonus": table}}))["bonus"]
    assert (bonus.hit_rate, f"{float(bonus.house_edge):.0%}") == (
        Fraction(1_463_700, 2_598_960),
        "-25%",
    )


def test_a_bonus_on_the_final_hand_is_judged_against_a_player_who_draws_for_it():
    def edge(table):
        game = house_game(STUD, {"bonus_hand": "final", "paytables": {"bonus": table}})
        return worst_case_edges(game)["bonus"]

    # A royal is dealt 4 ways; each of its 20 four-card parts is dealt 47 ways, and fills 1 in 47.
    assert edge({"royal_flush": 999}) == 1 - Fraction(1000 * (4 + 20), 2_598_960)
    # Quads are dealt 624 ways, and the 54,912 + 3,744 hands with trips each fill 1 in 47.
    assert (
        edge({"four_of_a_kind": 99}) == 1 - 100 * (624 + Fraction(54_912 + 3_744, 47)) / 2_598_960
    )
    assert worst_case_edges(house_game(STUD, {"bonus_hand": "final"}))["bonus"] < Fraction(-1, 4)


def test_classic_stud_is_exact_and_is_then_remembered(tmp_path, tablectl):
    assert len(up_to_suit(5)[0]) == 134_459
    game = house_game(STUD, {"exchange": False})
    main = stud.solve(game, lambda _: None)
    assert main.house_edge == Fraction(1_041_372_912_372, 19_933_230_517_200)
    store.save(game, main)
    (file := tmp_path / "rules.yaml").write_text(
        "game: caribbean-stud\nrules: {exchange: no, deal: packets}"
    )
    assert json.loads(tablectl("odds", file, "--json").stdout)["house_edge"]["main"] == float(
        main.house_edge
    )
    assert "5.2243058%" in tablectl("odds", file).stdout


def test_a_board_s_counts_match_dealing_out_every_hand():
    boards, chance = Boards(house_game(HOLDEM)), random.Random(1)
    for board in [0, 2, 4, 7, 24], [12, 25, 3, 17, 47], [0, 15, 31, 46, 11]:
        holes, levels = boards.rank(board)
        outcomes = boards.outcomes(holes, levels)
        for n in chance.sample(range(len(holes)), 5):
            own, counted = HOLES[holes[n]].tolist(), [0] * 5
            mine = evaluate_cards(*(DECK[c] for c in board + own))
            for dealer in combinations(set(range(52)) - {*board, *own}, 2):
                theirs = evaluate_cards(*(DECK[c] for c in (*board, *dealer)))
                counted[2 if mine == theirs else (theirs <= 6185) + 3 * (mine > theirs)] += 1
            assert outcomes[:, n].tolist() == counted


def test_the_sweep_s_count_with_a_discard_matches_dealing_out_every_hand():
    sweep, levels, own, discard, up = stud.Sweep(), ranked()[1], [0, 13, 5, 20, 51], 33, 9
    sweep.add(subsets(5)[(levels >= 3000) & (levels < 3300)].astype(np.intp))
    rest = np.array(list(combinations(set(range(52)) - {*own, discard, up}, 4)))
    made = levels[row_of(np.column_stack([rest, np.full(len(rest), up)]))]
    _, counted = sweep.swept(sweep.counts, np.array([sorted(own)]), discards=True)
    assert counted[0, discard, up] == ((made >= 3000) & (made < 3300)).sum() > 0


@pytest.mark.skipif(not os.environ.get("ALL_ODDS"), reason="takes minutes: run `make odds`")
@pytest.mark.timeout(1200)
def test_the_other_main_games_have_their_published_edges():
    main = holdem.solve(house_game(HOLDEM), lambda _: None)
    assert main.house_edge == Fraction(607_723_787_676, 27_813_810_024_000)
    assert main.plays["Play 4x"] == Fraction(500, 1326)
    assert f"{float(stud.solve(house_game(STUD), lambda _: None).house_edge):.7%}" == "1.0371534%"
