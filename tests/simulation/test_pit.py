import pytest

from tests.simulation.faults import TABLES
from tests.simulation.paying import MISTAKES, pay_rounds
from tests.simulation.tray import BUSY_TABLES, keep_days


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_rounds_that_are_paid_rightly_raise_nothing(seed):
    assert pay_rounds(seed, 10)["spots paid rightly"]


def test_every_planted_wrong_payout_is_caught():
    first, *others = (pay_rounds(seed, 10, wrongly=True) for seed in range(len(TABLES)))
    tally = sum(others, first)
    planted = [tally[f"{result}: {each}"] for result in MISTAKES for each in MISTAKES[result]]
    assert all(planted)
    assert tally["caught"] == sum(planted)


def test_the_hands_agree_with_a_tray_that_the_simulator_keeps_and_a_missing_chip_shows(tmp_path):
    first, *others = (keep_days(n, 10, 4, tmp_path / str(n)) for n in range(len(BUSY_TABLES)))
    tally = sum(others, first)
    happened = "fill", "credit", "tokes", "jackpots", "awards", "caps", "void", "amend"
    assert all(tally[what] for what in (*happened, "strike", "recount", "chips taken out"))
