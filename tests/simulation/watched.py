"""A table that is checked at every input. On a real journal, it is also rebuilt from that."""

from collections import Counter
from dataclasses import replace

from controller import __version__
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.stored import codec
from controller.table import inputs as i
from controller.table import machine
from controller.table.holds import holds
from controller.table.state import Refusal
from controller.view.preview import preview
from controller.view.public import public_view
from tests.pit import Pit, new_setup
from tests.simulation.house import Meter
from tests.simulation.model import DECK

RESTART = 0.004  # the chance at each input of a wild round


class WatchedPit(Pit):
    def __init__(self, chance, state, game, rules, **setup):
        self.chance, self.state, self.game, self.rules = chance, state, game, rules
        setup["grace_ms"] = chance.choice((0, 3000, 3000))
        self.setup = new_setup(game, rules, **setup)
        self.tally, self.twin, self.may_restart = Counter(), None, False
        self.meter = Meter()
        super().__init__(
            game, rules, recorder=state and Recorder(Journal(state), self.setup), **setup
        )

    @property
    def held_by(self):
        """The holds' numbers. A whole view for each glance would double a run's time."""
        return [hold.number for hold in holds(self.table)]

    def rule(self, do, **fields):
        if self.twin and not self.table.waiting:
            ruling = {"do": do, "ms": self.now, "by": "9", "reason": "preview", **fields}
            ruling = codec.decode(ruling, self.setup.currency)
            assert previewed(self.twin, ruling) == previewed(self.table, ruling)
            self.tally["twin previews"] += 1
        return self.supervisor(do, **fields)

    def apply_part(self, input):
        if self.recorder or isinstance(input, i.Action | i.Ruling | i.Press):
            outcome = super().apply_part(input)
        else:  # the wires are never refused, so the table needs no copy
            outcome = machine.Outcome(self.table, machine.advance(self.table, input))
        assert "failed" not in (outcome.refusal or ""), self.recorder.journal.records[-3]
        if self.recorder:
            self.recorder.commit()
            self.recorder.journal.publish()
        for event in outcome.events:
            if event.type in ("incident", "ruling"):
                self.tally[event.data.get("kind") or event.data["do"]] += 1
        if self.twin:
            self.compare_twin(input, outcome)
        return outcome

    def apply(self, input):
        refusal = super().apply(input)
        if self.may_restart and self.chance.random() < RESTART:
            self.cut_power()
        return refusal

    def deal_a_twin(self):
        self.twin, self.swap = (
            self.table.copy(),
            dict(zip(DECK, self.chance.sample(DECK, 52), strict=True)),
        )

    def compare_twin(self, input, outcome):
        """The same round with every card swapped for another must look the same from outside."""
        if isinstance(input, i.Draw):
            input = replace(input, card=self.swap.get(input.card, input.card))
        twin = machine.apply(self.twin, input)
        closed = any(event.type == "round_closed" for event in outcome.events)
        self.twin = None if closed or outcome.table.step == "showdown" else twin.table
        if self.twin:
            assert from_outside(twin) == from_outside(outcome)
            self.tally["twin views"] += 1

    def start_again(self):
        if self.recorder:
            before = self.table
            self.recorder.journal.close()
            self.recorder = Recorder(Journal(self.state), self.setup)
            self.table = self.recorder.table
            assert vars(self.table) == vars(before)
            self.tally["restarts from the journal"] += 1
        self.take(i.Restart, engine=__version__)

    def cut_power(self):
        """At any input, even one that is waiting for the sensors."""
        self.may_restart, now = False, self.now
        settled = machine.apply(self.table, i.Settled(ms=now + 1, covers=now + 1, timed_out=True))
        expected = machine.apply(settled.table, i.Tick(ms=now + 2)).table
        self.start_again()
        self.take(i.Found, device=i.POWER)
        assert without_gaps(self.table) == without_gaps(expected)
        self.may_restart = True


def previewed(table, ruling):
    try:
        return preview(table, ruling)
    except Refusal as refusal:
        return str(refusal)


def from_outside(outcome):
    events = [event for event in outcome.events if event.type != "ruling"]
    return public_view(outcome.table), outcome.refusal, events


def without_gaps(table):
    view = public_view(table)
    incidents = [each for each in view["incidents"] if each["kind"] != "gap"]
    return (
        view["step"],
        view["reads"],
        view["seats"],
        view["dealer"],
        incidents,
        table.engine == __version__,
    )
