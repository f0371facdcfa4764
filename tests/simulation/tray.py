"""Days at a table whose tray the simulator keeps itself, by the model's idea of each round."""

import random
from collections import Counter
from contextlib import closing
from decimal import Decimal

from controller.audit.proving.source import StateSource
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import StateDir
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.pit.tray.days import days as read_days
from controller.table.inputs import SignIn
from tests.pit import DEALER, Pit, new_setup
from tests.simulation import clean
from tests.simulation.faults import TABLES
from tests.simulation.house import Meter

CHIPS = (100_00, 25_00, 5_00, 1_00, 50, 1)  # a table cap is shared out to the cent
FLOAT = 50_000_00
BUSY_TABLES = [i for i, (_, rules) in enumerate(TABLES) if any("max_" in name for name in rules)]
BUSY_TABLES += [5, 11]


def keep_days(seed, days, rounds, folder):
    """Each day's difference must be just what was taken. Returns how often each thing happened."""
    game, rules = TABLES[BUSY_TABLES[seed % len(BUSY_TABLES)]]
    state = StateDir(folder)
    with state.locked(), closing(Journal(state)) as journal:
        pit = Pit(recorder=Recorder(journal, new_setup(game, rules)))
        table, missing = KeptTable(pit, random.Random(seed), game, rules), []
        for _ in range(days):
            missing.append(Decimal(table.keep_day(rounds)) / 100)
            pit.recorder.commit()
            journal.publish()
    index = Index(StateSource(state))
    index.refresh()
    for day, taken in zip(read_days(index, Search()), missing, strict=True):
        assert Decimal(day["difference"]) == -taken, (seed, taken, day)
    index.discard()
    return table.tally


class KeptTable:
    def __init__(self, pit, chance, game, rules):
        self.pit, self.chance, self.game, self.rules = pit, chance, game, rules
        self.meter, self.tally = Meter(), Counter()
        self.tray, self.box = FLOAT, 0
        self.closer = self.counted(FLOAT)

    def keep_day(self, rounds):
        chance, pit = self.chance, self.pit
        pit.take(SignIn, dealer=DEALER)
        self.book("open_table", tray=self.closer)
        self.box, keyed_every_buy_in = 0, True
        for _ in range(chance.randint(0, 2 * rounds)):
            keyed_every_buy_in &= self.buy_in()
            self.go_to_the_cage()
            self.play_round()
            self.amend()
        stolen = chance.choice(CHIPS[:-1]) if chance.random() < 0.1 else 0
        self.tray -= stolen
        self.closer = self.counted(self.tray)
        if chance.random() < 0.1:
            self.book("close_table", tray=self.counted(self.tray + 25_00))
            pit.take(SignIn, dealer=DEALER)
            self.book("recount", tray=self.closer)
        else:
            self.book("close_table", tray=self.closer)
        if not keyed_every_buy_in or chance.random() < 0.5:
            self.book("count_drop", amount=self.box / 100)
        assert not [each for each in pit.recorded("incident") if each["kind"] == "tray_differs"]
        pit.events = []
        self.tally.update({"days": 1, "chips taken out": bool(stolen)})
        return stolen

    def buy_in(self):
        """Says whether the dealer remembered to key it."""
        chance, cash = self.chance, self.chance.choice((0, 0, 20_00, 100_00, 500_00))
        self.tray, self.box = self.tray - cash, self.box + cash
        if not cash or chance.random() < 0.05:
            return not cash
        if chance.random() < 0.1:
            assert self.pit.dealer("buy_in", amount=cash / 10) is None
            self.book("strike", entry=self.pit.recorded("tray")[-1]["entry"])
        assert self.pit.dealer("buy_in", amount=cash / 100, seat=chance.randint(1, 7)) is None
        return True

    def go_to_the_cage(self):
        if self.chance.random() < 0.1 or self.tray < FLOAT // 2:
            cents = self.chance.randint(1, 20) * 100_00 + max(0, FLOAT // 2 - self.tray)
            do = "fill" if self.tray < FLOAT + self.chance.choice((-5000_00, 5000_00)) else "credit"
            self.tray += cents if do == "fill" else -cents
            self.book(do, chips=self.counted(cents), slip=f"S-{self.pit.table.day.entries}")

    def play_round(self):
        pit, chance = self.pit, self.chance
        round, tokes = clean.deal(pit, chance, self.game, self.rules)
        if chance.random() < 0.05:
            self.book("void")
        else:
            showdown = clean.settle(round, tokes, self.meter, self.rules)
            for spot, net in showdown.nets.items():
                # The cage pays a share, and its stake was collected like any other.
                self.tray += showdown.stakes[spot] if spot in showdown.shares else -net
            self.tray += sum(showdown.over_cap.values()) - sum(showdown.awards.values())
            counts = {"jackpots": showdown.shares, "caps": showdown.over_cap, "tokes": tokes}
            self.tally.update({name: len(each) for name, each in counts.items()})
            self.tally.update(awards=len(showdown.awards))
            if pit.table.round.incidents:
                assert pit.supervisor("resume") is None
        clean.sweep(pit)
        assert pit.press() is None
        self.tally["rounds"] += 1

    def amend(self):
        """It may be a round of an earlier day. The money moves now."""
        chance = self.chance
        if chance.random() < 0.1:
            way, dollars = chance.choice(("pay", "collect")), chance.randint(1, 60)
            self.tray += 100 * dollars * (1 if way == "collect" else -1)
            self.book(
                "amend", round=chance.randint(1, self.pit.table.rounds), seat=1, **{way: dollars}
            )

    def counted(self, cents):
        chips = {}
        for value in CHIPS:
            most = cents // value
            chips[value] = most if value == 1 else self.chance.randint(most * 9 // 10, most)
            cents -= value * chips[value]
        return {f"{value / 100:.2f}": count for value, count in chips.items()}

    def book(self, do, **fields):
        assert self.pit.supervisor(do, **fields) is None
        self.tally[do] += 1
