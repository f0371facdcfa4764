"""A dealer who pays onto amount sensors, a few chips at a time, and now and then wrongly."""

import random
from collections import Counter

from tests.pit import Pit
from tests.simulation import clean
from tests.simulation.faults import TABLES
from tests.simulation.house import Meter

CHIPS = (100_00, 25_00, 5_00, 1_00, 50)
MISTAKES = {
    "win": ("overpaid", "short", "short, and left down", "swept"),
    "push": ("overpaid",),
    "lose": ("overpaid", "left down"),
}


def pay_rounds(seed, rounds, *, wrongly=False):
    """Returns how often each thing happened. With `wrongly`, each round has one mistake."""
    chance, (game, rules) = random.Random(seed), TABLES[seed % len(TABLES)]
    rules = {name: value for name, value in rules.items() if name != "hold_on"}
    pit = Pit(game, rules | {"check_payouts": True}, grace_ms=chance.choice((0, 3000, 3000)))
    meter, tally = Meter(), Counter()
    for _ in range(rounds):
        pit.events = []
        showdown = clean.settle(*clean.deal(pit, chance, game, rules), meter, rules)
        if pit.table.round.incidents:  # shares and large wins
            assert pit.supervisor("resume") is None
        Payout(pit, chance, showdown, tally).make(wrongly)
        clean.sweep(pit)
        tally["rounds"] += 1
    return tally


class Payout:
    def __init__(self, pit, chance, showdown, tally):
        self.pit, self.chance, self.showdown, self.tally = pit, chance, showdown, tally
        self.lying = dict(showdown.stakes)

    def make(self, wrongly):
        pit, chance, showdown = self.pit, self.chance, self.showdown
        checked = [spot for spot in showdown.stakes if self.is_checked(spot)]
        wrong = chance.choice(checked) if wrongly and checked else None
        hands = {spot: self.rightly(spot) for spot in showdown.stakes if spot != wrong}
        if wrong:
            hands[wrong], found = self.wrongly(wrong)
        while hands := {spot: levels for spot, levels in hands.items() if levels}:
            spot = max(hands) if chance.random() < 0.7 else chance.choice(list(hands))
            self.lay(spot, hands[spot].pop(0))
            if self.lying[spot] or not hands[spot]:  # a lifted stack is put straight back
                pit.wait(chance.choice((0.4, 1, 5)))
            else:
                self.lay(spot, hands[spot].pop(0))
            if chance.random() < 0.002:
                pit.restart()
        if not wrong:
            seats = pit.view["seats"]
            assert all(seats[spot.seat - 1]["spots"][spot.wager].get("paid") for spot in checked)
            self.tally["spots paid rightly"] += len(checked)
        pit.press()
        if wrong:
            self.mend(wrong, found)
        assert pit.step == "betting"
        raised = [each for each in pit.recorded("incident") if each["kind"] == "wrong_payout"]
        assert len(raised) == bool(wrong)

    def is_checked(self, spot):
        showdown = self.showdown
        handed_over = spot.wager in clean.COLLECTED and self.result(spot) != "lose"
        return not (spot.seat in showdown.over_cap or spot in showdown.awards or handed_over)

    def result(self, spot):
        net = self.showdown.nets[spot]
        return "win" if net > 0 else "lose" if net else "push"

    def due(self, spot):
        return self.showdown.stakes[spot] + self.showdown.nets[spot]

    def rightly(self, spot):
        """What the spot holds, in turn."""
        stake, due, chance = self.showdown.stakes[spot], self.due(spot), self.chance
        if spot.seat in self.showdown.over_cap:
            due = min(due, stake + 5_00)
        due += self.showdown.awards.get(spot, 0)
        lifts = due > stake and self.pit.table.setup.grace_ms and chance.random() < 0.1
        paid = [*([0, stake] if lifts else []), *self.by_handfuls(stake, due)]
        return paid + (self.by_handfuls(due, 0) if chance.random() < 0.7 else [])

    def wrongly(self, spot):
        stake, due, chance = self.showdown.stakes[spot], self.due(spot), self.chance
        mistake = chance.choice(MISTAKES[self.result(spot)])
        self.tally[f"{self.result(spot)}: {mistake}"] += 1
        if mistake == "overpaid":
            found = max(due, stake) + chance.choice(CHIPS)
            taken = due and chance.random() < 0.5
            return [*self.by_handfuls(stake, found), *([0] if taken else [])], found
        found = max(stake, due - chance.choice(CHIPS)) if mistake.startswith("short") else stake
        taken = [] if mistake.endswith("left down") else self.by_handfuls(found, 0)
        return self.by_handfuls(stake, found) + taken, found

    def mend(self, spot, found):
        pit = self.pit
        [hold] = pit.view["holds"]
        assert (hold["kind"], hold["seat"], hold["spot"]) == ("wrong_payout", *spot)
        assert (hold["due"], hold["found"]) == (f"{self.due(spot) / 100:.2f}", f"{found / 100:.2f}")
        assert pit.press() is not None
        if put_right := self.chance.random() < 0.5:
            stake, lying, due = self.showdown.stakes[spot], self.lying[spot], self.due(spot)
            extra_first = [stake, 0] if lying > stake and not due else None
            for level in extra_first or self.by_handfuls(lying, due):
                self.lay(spot, level)
        else:
            assert pit.supervisor("resume") is None
        assert pit.press() is None
        [recorded] = [each for each in pit.summary["incidents"] if each["kind"] == "wrong_payout"]
        assert (recorded["found"], recorded["put_right"]) == (hold["found"], put_right)
        self.tally["caught"] += 1

    def by_handfuls(self, start, end):
        low, high = sorted((start, end))
        between = range(low + 50, high, 50)
        stops = self.chance.sample(between, min(len(between), self.chance.randint(0, 3)))
        return sorted([*stops, end], reverse=end < start) if end != start else []

    def lay(self, spot, cents):
        self.lying[spot] = cents
        self.pit.chips(spot.seat, **{spot.wager: cents / 100})
