"""What the table remembers of its day and its players.

Every round's opening record carries this, so it holds only what the next entry is judged by. The
day's totals are added up from the log.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from controller.table.values import Amount, Draft

SLIPS_REMEMBERED = 100
LINES_REMEMBERED = 8


@dataclass(frozen=True)
class Line:
    """An entry that can still be struck."""

    entry: int
    do: Literal["buy_in", "fill", "credit"]
    amount: Amount
    slip: str | None = None
    seat: int | None = None
    buyer: str | None = None  # whose cash in `Players` has it
    awaits_card: bool = False  # it was taken with none, and no round has been dealt since


@dataclass(frozen=True)
class Reminder:
    """An incident between rounds, which stays on the screen until a supervisor has seen it."""

    number: int
    kind: Literal["tray_differs", "reportable_cash"]
    code: str
    facts: Mapping[str, str]


@dataclass
class Day(Draft):
    number: int = 0  # how many times the table has been opened
    is_open: bool = False
    entries: int = 0  # how many there have ever been
    closer: dict[Amount, int] | None = None  # the last one
    slips: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    reminders: tuple[Reminder, ...] = ()

    @property
    def is_closed(self) -> bool:
        """A table that nobody has ever opened is neither open nor closed."""
        return self.number > 0 and not self.is_open

    @property
    def last_closed(self) -> int:
        return self.number - self.is_open


@dataclass
class Players(Draft):
    cards: dict[int, str] = field(default_factory=dict)  # by seat
    gaming_day: str = ""
    cash: dict[str, Amount] = field(default_factory=dict)  # in it, by card or else by seat
    away: dict[int, int] = field(default_factory=dict)  # rounds running, of seats named in `cash`
