import random

import pytest

from controller.view.public import public_view
from controller.view.since import view_since
from tests.simulation.faults import TABLES, Simulation


class Comparing(Simulation):
    last_view = None

    def apply_part(self, input):
        earlier = self.table.copy()
        outcome = super().apply_part(input)
        was, due = self.last_view or public_view(earlier), public_view(outcome.table)
        assert view_since(outcome.table, earlier, was) == due, input
        self.last_view = due
        return outcome


@pytest.mark.parametrize("seed", range(0, len(TABLES), 2))
def test_a_view_that_is_made_from_the_last_one_is_the_whole_view(seed):
    simulation = Comparing(random.Random(seed), None, *TABLES[seed])
    for round in range(8):
        simulation.play_round(wild=round == 7)
    assert simulation.tally["rounds"] == 8
