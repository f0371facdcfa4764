import pytest

from tests.pit import HOLDEM, STUD
from tests.simulation.faults import TABLES, simulate
from tests.simulation.kills import survive_kills


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_rounds_with_faults_are_paid_rightly(seed, tmp_path):
    tally = simulate(seed, 60, tmp_path)
    assert tally["rounds"] == 60
    assert all(
        tally[what] for what in ("restarts", "wild rounds", "burn_card", "missed_card", "gap")
    )


@pytest.mark.parametrize("game", [HOLDEM, STUD])
def test_sigkills_lose_nothing_that_was_shown(game):
    assert survive_kills(1, game, kills=4) >= 1
