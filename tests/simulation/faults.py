"""Seeded rounds with mishaps, late rulings and restarts, over the real state machine."""

import random
from contextlib import ExitStack

from controller.audit.state_dir import StateDir
from tests.pit import HOLDEM, MISSISSIPPI, STUD, THREE_CARD
from tests.simulation import model
from tests.simulation.house import jackpot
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
    (STUD, {"side_bets": {"jackpot": jackpot("seat")}, "max_table_payout": 150}),
    (HOLDEM, {"side_bets": {"jackpot": jackpot("seat", "flop")}, "max_payout": 100}),
    (THREE_CARD, {}),
    (THREE_CARD, {"deal": "packets", "max_payout": 60, "max_table_payout": 100}),
    (MISSISSIPPI, {"side_bets": {"jackpot": jackpot("seat", "board")}}),
    (MISSISSIPPI, {"burn": ["deal_third", "deal_fourth", "deal_fifth"], "confirm_payout": 200}),
    (MISSISSIPPI, {"deal": "packets", "board": "first"}),
]
WILD, TWINNED = 0.04, 0.01  # each one's share of the rounds


def simulate(seed, rounds, folder=None, enough=None, **setup):
    """Returns how often each thing happened. With a folder, it runs on a real journal there.

    It stops early once that tally is `enough`.
    """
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
            if enough and enough(simulation.tally):
                break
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
        for meter in self.view["meters"] if "side_bets" in self.rules else ():
            assert int(meter["amount"].replace(".", "")) == int(self.meter.meter)
            assert all(account.balances for account in self.table.meters.values())
        self.tally.update(["rounds", "rounds on light sensors"][: 1 + self.presence])
