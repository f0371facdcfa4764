"""Seeded rounds with mishaps, late rulings and restarts, over the real state machine."""

import random
from contextlib import ExitStack

from controller.audit.state_dir import StateDir
from tests.pit import HOLDEM, STUD
from tests.simulation import model
from tests.simulation.untidy import UntidyRound
from tests.simulation.watched import WatchedPit
from tests.simulation.wild import play_wildly

TABLES = [
    (HOLDEM, {}),
    (HOLDEM, {"deal": "packets", "board": "first"}),
    (HOLDEM, {"burn": ["deal_flop", "deal_river"], "confirm_payout": 200}),
    (HOLDEM, {"board": "after_hands", "hold_on": ["late_bet"]}),
    (STUD, {}),
    (STUD, {"deal": "packets", "limits": {"ante": {"max": 20}}}),
    (STUD, {"exchange": False}),
]
WILD, TWINNED = 0.04, 0.01  # each one's share of the rounds


def simulate(seed, rounds, folder=None, **setup):
    """Returns how often each thing happened. With a folder, it runs on a real journal there."""
    with ExitStack() as stack:
        state = folder and StateDir(folder)
        if state:
            stack.enter_context(state.locked())
        simulation = Simulation(random.Random(seed), state, *TABLES[seed % len(TABLES)], **setup)
        if state:
            stack.callback(lambda: simulation.recorder.journal.close())
        for number in range(1, rounds + 1):
            try:
                simulation.play_round()
            except Exception as error:
                error.add_note(
                    f"Seed {seed}, round {number}: make soak SEED={seed} ROUNDS={number} KILLS=0"
                )
                raise
        return simulation.tally


class Simulation(WatchedPit):
    def play_round(self, wild=False):
        chance, self.events = self.chance, []
        wild = wild or chance.random() < WILD
        if chance.random() < TWINNED:
            self.deal_a_twin()
        self.presence, self.may_restart = not wild and chance.random() < 0.5, wild
        round = model.honest_round(chance, self.game, self.rules)
        play_wildly(self, round) if wild else UntidyRound(self, round).play()
        self.may_restart, self.twin = False, None
        for spot in list(self.table.felt.sensed):
            self.chips(spot.seat, **{spot.wager: 0})
        self.wait(11)
        assert self.table.between_rounds
        self.tally.update(["rounds", "rounds on light sensors"][: 1 + self.presence])
