import pytest

from tests.pit import HOLDEM, STUD
from tests.simulation.faults import TABLES, simulate
from tests.simulation.kills import survive_kills

MISHAPS = ("gap", "missed_card", "burn_card", "set_seats", "set_stake", "dead_hand", "extra_card")


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_rounds_with_faults_are_paid_rightly(seed, tmp_path):
    tally = simulate(seed, 80, tmp_path)
    assert 0 < tally["rounds on light sensors"] < tally["rounds"] == 80
    assert all(tally[what] for what in (*MISHAPS, "restarts from the journal", "assumed stakes"))


@pytest.mark.parametrize("seed", [0, 4])
def test_the_first_rules_do_not_survive_late_remedies(seed):
    with pytest.raises(AssertionError):
        simulate(seed, 80, revision=1)


@pytest.mark.parametrize("game", [HOLDEM, STUD])
def test_sigkills_lose_nothing_that_was_shown(game):
    assert survive_kills(1, game, kills=4) >= 1
