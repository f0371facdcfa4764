"""The solvers' quick ways of counting, against dealing the hands out."""

import random
from itertools import combinations, islice

import numpy as np
from phevaluator import evaluate_cards

from controller.games.defaults import house_game
from controller.odds.solving.boards import HOLES, hands_on, outcomes, textures
from controller.odds.solving.hands import level_of, named, ranked, row_of, subsets
from controller.odds.solving.levels import best_levels, row_levels
from controller.odds.solving.showdowns import qualifying_level
from controller.odds.solving.sweep import Sweep
from controller.poker.cards import DECK
from tests.odds.marks import together
from tests.pit import HOLDEM

pytestmark = together


def test_many_hands_at_once_rank_as_each_does_alone():
    chance = random.Random(1)
    for size in 5, 6, 7:
        hands = np.array([chance.sample(range(deck), size) for deck in [20, 52] * 1000], np.int8)
        alone = [level_of(named(hand)) for hand in hands]
        assert best_levels(hands[:, :2], hands[:, 2:]).tolist() == alone
    assert (len(ranked()), np.bincount(row_levels()).min()) == (7462, 4)


def test_a_board_s_counts_match_dealing_out_every_hand():
    qualifier, chance = qualifying_level(house_game(HOLDEM)), random.Random(1)
    for board in [0, 2, 4, 7, 24], [12, 25, 3, 17, 47], [0, 15, 31, 46, 11]:
        holes, levels = hands_on(board)
        found = outcomes(levels, qualifier)
        for n in chance.sample(range(len(holes)), 5):
            own, counted = HOLES[holes[n]].tolist(), [0] * 5
            mine = evaluate_cards(*(DECK[c] for c in board + own))
            for dealer in combinations(set(range(52)) - {*board, *own}, 2):
                theirs = evaluate_cards(*(DECK[c] for c in (*board, *dealer)))
                counted[2 if mine == theirs else (theirs <= 6185) + 3 * (mine > theirs)] += 1
            assert found[:, n].tolist() == counted


def test_a_hand_has_its_texture_s_level_on_every_board_of_it():
    suited = set()
    for texture in islice(textures(house_game(HOLDEM), lambda _: None), 0, 3000, 7):
        holes, boards = HOLES[texture.holes], texture.boards[:, None]
        assert (best_levels(holes, boards) == texture.levels).all()
        assert (holes[..., None] != boards[:, None]).all()
        assert np.diff(np.sort(texture.holes)).all()
        suited |= {np.bincount(board // 13).max() for board in texture.boards}
    assert suited == {2, 3, 4, 5}


def test_the_sweep_s_count_with_a_discard_matches_dealing_out_every_hand():
    sweep, levels, own, discard, up = Sweep(), row_levels(), [0, 13, 5, 20, 51], 33, 9
    sweep.add(subsets(5)[(levels >= 3000) & (levels < 3300)].astype(np.intp))
    rest = np.array(list(combinations(set(range(52)) - {*own, discard, up}, 4)))
    made = levels[row_of(np.column_stack([rest, np.full(len(rest), up)]))]
    _, counted = sweep.swept(sweep.counts, np.array([sorted(own)]), discards=True)
    assert counted[0, discard, up] == ((made >= 3000) & (made < 3300)).sum() > 0
