"""What one player's hands come to. A sum with an unknown stake in it is unknown."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from controller.audit.searching.rows import Facts
from controller.games.layout import ANTE
from controller.pit.expected import Expected


@dataclass
class Sum:
    estimate: Decimal | None = Decimal(0)  # with assumed stakes in place of unknown ones
    is_assumed: bool = False

    @property
    def exact(self) -> Decimal | None:
        return None if self.is_assumed else self.estimate

    def add(self, amount: str | None, assumed: str | None = None, times: float | None = 1) -> None:
        self.is_assumed |= amount is None
        likely = assumed if amount is None else amount
        if likely is None or times is None or self.estimate is None:
            self.estimate = None
        else:
            self.estimate += Decimal(likely) * Decimal(times)


class Action:
    def __init__(self) -> None:
        self.wagered, self.antes, self.net, self.theoretical = Sum(), Sum(), Sum(), Sum()
        self.hands = self.unknown_stakes = 0

    def add_stakes(self, facts: Facts, seat: int, expected: Expected) -> bool:
        """Whether the seat had anything in action. Tokes are the dealer's, so they are left out."""
        assumed = {name: stake for name, stake, _, _ in _at(seat, facts.get("assumed"))}
        wagers = [each for each in _at(seat, facts["wagers"]) if each[2] != "returned"]
        for name, stake, _, _ in wagers:
            self.unknown_stakes += stake is None
            self.wagered.add(stake, assumed.get(name))
            if (edge := expected.edge(name, facts)) != 0:
                self.theoretical.add(stake, assumed.get(name), edge)
            if name == ANTE:
                self.antes.add(stake, assumed.get(name))
        self.hands += bool(wagers)
        return bool(wagers)

    def add_results(self, facts: Facts, seat: int) -> None:
        assumed = {name: net for name, _, _, net in _at(seat, facts.get("assumed"))}
        for name, _, result, net in _at(seat, facts["wagers"]):
            if result != "returned":
                self.net.add(net, assumed.get(name))
        for _, net, assumed_net in _at(seat, facts.get("awards")):
            self.net.add(net, assumed_net)


def _at(seat: int, rows: Iterable[list[Any]] | None) -> list[list[Any]]:
    return [row[1:] for row in rows or () if row[0] == seat]
