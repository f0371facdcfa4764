"""Drop, win and hold over several openings. A tray's win exists only between two counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from controller.errors import counted
from controller.games.summary import Json
from controller.pit.amounts import plain
from controller.pit.tray.days import Day, hold


@dataclass
class TrayTotals:
    days: list[Day] = field(default_factory=list)
    buy_ins: Decimal | None = None  # by when each was made, so they need no count
    uncounted: bool = False  # an opening runs through this shift and another

    @property
    def closed(self) -> list[Day]:
        return [] if self.uncounted else [day for day in self.days if day["closed"]]

    def as_json(self, places: int) -> Json:
        drop, win = self._total("drop"), self._total("win")
        return {
            "openings": len(self.closed),
            "buy_ins": plain(self.buy_ins, places),
            "drop": plain(drop, places),
            "win": plain(win, places),
            "hold": hold(win, drop),
            "difference": plain(self._total("difference"), places),
        }

    def notes(self, rounds: int) -> Iterator[str]:
        """`rounds` is how many the report has beside these trays."""
        if self.uncounted:
            yield "A tray was not counted at the change of shift, so only its day has a win."
            return
        if still_open := len(self.days) - len(self.closed):
            yield f"Drop, win and hold leave out {counted(still_open, 'opening')} not yet closed."
        if any(day["win"] is None for day in self.closed):
            yield "An opening can't be added up: the list of days says why."
        if self.closed and (own := sum(day["rounds"] for day in self.days)) != rounds:
            yield f"Drop, win and hold cover {counted(own, 'round')}, and the rest {rounds:,}."

    def _total(self, figure: Literal["drop", "win", "difference"]) -> Decimal | None:
        amounts = [day[figure] for day in self.closed]
        if not amounts or None in amounts:
            return None
        return sum((Decimal(amount or 0) for amount in amounts), Decimal(0))
