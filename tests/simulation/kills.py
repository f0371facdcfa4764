"""SIGKILLs of the real daemon at random moments of honest rounds."""

import random
import time

from controller.audit.telling.recall import recent_rounds
from controller.table.values import Spot
from hardware_sim.bench import KEY_PIN, Layout, virtual_table
from tests.simulation import model
from tests.simulation.model import paid


def survive_kills(seed, game, kills):
    """Returns the number of rounds that it took."""
    chance, owed = random.Random(seed), []
    with virtual_table(Layout(game=game, seats=3)) as table:
        killer = Killer(chance, table, kills)
        try:
            while killer.left:
                round = model.honest_round(chance, game, {}, seats=3)
                killer.play(round)
                owed.append(round.owed)
            table.stop()
            assert [
                paid(each) for each in recent_rounds(table.state.sealed, len(owed) + 1)
            ] == owed[::-1]
        except Exception as error:
            error.add_note(f"Seed {seed}, {game}, round {len(owed) + 1}")
            raise
    return len(owed)


class Killer:
    def __init__(self, chance, table, kills):
        self.chance, self.table, self.left = chance, table, kills

    def play(self, round):
        table = self.table
        for move in round.moves:
            match move:
                case "chips", seat, wager, dollars:
                    chips = {Spot(seat, wager): dollars * 100}
                    self.maybe_kill(0.05, lambda chips=chips: table.lay(chips, wait=False))
                    table.lay(chips)
                case "card", card, _:
                    count = len(table.view["reads"])
                    self.maybe_kill(0.1, lambda card=card: table.shoe.draw(card))
                    if len(table.view["reads"]) == count:
                        table.draw([card])  # it never reached the disk, so it was never shown
                case _:
                    self.press()
        table.supervisor("resume")
        for seat in table.view["seats"]:
            if seat.get("needs_discard"):
                table.dealer("discard", seat=seat["seat"], card=round.discards[seat["seat"]])
        table.clear()
        self.press()

    def press(self):
        step = self.table.view["step"]
        self.maybe_kill(0.7, lambda: self.table.header.ground(KEY_PIN, True), within=0.08)
        if self.table.view["step"] == step:
            self.table.press()

    def maybe_kill(self, chance, begin, within=0.012):
        if not self.left or self.chance.random() > chance:
            return
        self.left -= 1
        table, seen = self.table, [self.table.view]
        table.screen.on_view = seen.append
        begin()
        time.sleep(self.chance.uniform(0, within))  # the random moment
        table.stop(9)
        shown = seen[-1]
        table.header.ground(KEY_PIN, False)
        table.start()
        now = table.view
        assert now["round"] >= shown["round"]
        if now["round"] == shown["round"]:
            assert now["reads"][: len(shown["reads"])] == shown["reads"]
            for before, after in zip(shown["seats"], now["seats"], strict=True):
                assert before.get("result") in (None, after.get("result"))
                for name, spot in before["spots"].items():
                    assert not spot.get("locked") or spot["stake"] == after["spots"][name]["stake"]
