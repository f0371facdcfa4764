import pytest

from tests.pit import HOLDEM, MISSISSIPPI, STUD
from tests.simulation.faults import TABLES, simulate
from tests.simulation.kills import survive_kills
from tests.simulation.untidy import NEVER_OPENED, PRESSED_AGAIN

MISHAPS = ("gap", "missed_card", "burn_card", "set_seats", "set_stake", "dead_hand")


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_rounds_with_faults_are_paid_rightly(seed, tmp_path):
    rules = TABLES[seed][1]
    expected = [*MISHAPS, "restarts from the journal", "assumed stakes"]
    expected += ["shares", "stakes collected before a card was read"] * ("side_bets" in rules)
    expected += ["capped seats"] * any(option.startswith("max_") for option in rules)

    def enough(tally):
        return tally["rounds"] >= 30 and all(tally[what] for what in expected)

    tally = simulate(seed, 200, tmp_path, enough)
    assert enough(tally)
    assert 0 < tally["rounds on light sensors"] < tally["rounds"]


@pytest.mark.repeats
@pytest.mark.parametrize(("seed", "rarity"), [(1230751, NEVER_OPENED), (1230767, PRESSED_AGAIN)])
def test_the_guide_covers_what_happens_once_in_a_million_rounds(seed, rarity):
    assert simulate(seed, 300)[rarity] == 1


@pytest.mark.parametrize("seed", [0, 4])
def test_the_first_rules_do_not_survive_late_remedies(seed):
    with pytest.raises(AssertionError):
        simulate(seed, 80, revision=1)


@pytest.mark.parametrize("game", [HOLDEM, STUD, MISSISSIPPI])
def test_sigkills_lose_nothing_that_was_shown(game):
    assert survive_kills(1, game, kills=4) >= 1
