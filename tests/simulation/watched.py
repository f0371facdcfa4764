"""A table on a real journal that is checked at every input, and restarted at random ones."""

from collections import Counter
from dataclasses import replace

from controller import __version__
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.table import inputs as i
from controller.table import machine
from controller.view.public import public_view
from tests.pit import Pit, new_setup

RESTART = 0.004  # the chance at each input


class WatchedPit(Pit):
    def __init__(self, chance, state, game, rules, **setup):
        self.chance, self.state, self.game, self.rules = chance, state, game, rules
        self.setup = new_setup(game, rules, grace_ms=chance.choice((0, 3000)), **setup)
        self.tally, self.twin, self.may_restart = Counter(), None, False
        super().__init__(recorder=Recorder(Journal(state), self.setup))

    def apply_part(self, input):
        outcome = super().apply_part(input)
        assert outcome.refusal is None or "failed" not in outcome.refusal, (
            self.recorder.journal.records[-3]
        )
        self.recorder.commit()
        self.recorder.journal.publish()
        self.tally.update(
            e.data.get("kind") or e.data["do"]
            for e in outcome.events
            if e.type in ("incident", "ruling")
        )
        self.compare_twin(input, outcome)
        return outcome

    def apply(self, input):
        refusal = super().apply(input)
        if self.may_restart and self.chance.random() < RESTART:
            self.cut_power()
        return refusal

    def compare_twin(self, input, outcome):
        """The same round with every card swapped for another must look the same from outside."""
        if self.twin is None:
            return
        if isinstance(input, i.Draw):
            input = replace(input, card=self.swap.get(input.card, input.card))
        twin = machine.apply(self.twin, input)
        closed = any(event.type == "round_closed" for event in outcome.events)
        self.twin = None if closed or outcome.table.step == "showdown" else twin.table
        if self.twin:
            assert (public_view(twin.table), twin.refusal) == (
                public_view(outcome.table),
                outcome.refusal,
            )
            assert [e for e in twin.events if e.type != "ruling"] == [
                e for e in outcome.events if e.type != "ruling"
            ]
            self.tally["twin views"] += 1

    def cut_power(self):
        self.may_restart, before = False, self.table
        self.recorder.journal.close()
        self.recorder = Recorder(Journal(self.state), self.setup)
        self.table = self.recorder.table
        assert vars(self.table) == vars(before)
        settled = machine.apply(
            before, i.Settled(ms=self.now + 1, covers=self.now + 1, timed_out=True)
        ).table
        expected = machine.apply(settled, i.Tick(ms=self.now + 2)).table
        self.restart()
        assert without_gaps(self.table) == without_gaps(expected)
        self.tally["restarts"] += 1
        self.may_restart = True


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
