import pytest

from tests.simulation.faults import TABLES
from tests.simulation.paying import MISTAKES, pay_rounds


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_rounds_that_are_paid_rightly_raise_nothing(seed):
    assert pay_rounds(seed, 10)["spots paid rightly"]


def test_every_planted_wrong_payout_is_caught():
    first, *others = (pay_rounds(seed, 10, wrongly=True) for seed in range(len(TABLES)))
    tally = sum(others, first)
    planted = [tally[f"{result}: {each}"] for result in MISTAKES for each in MISTAKES[result]]
    assert all(planted)
    assert tally["caught"] == sum(planted)
