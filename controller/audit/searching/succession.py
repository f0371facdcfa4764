"""A table that was restored from a backup goes on in a new log, which numbers from that backup.

So two logs may each have a round 101, and the newer may amend a round, or strike an entry, that is
in the older. A number means the latest log to have used it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from controller.audit.searching.query import Where
from controller.games.summary import Json

if TYPE_CHECKING:
    from controller.audit.searching.catalog import Catalog

END = 2**62  # after every record


class Place(NamedTuple):
    """A record's place in a line of logs."""

    turn: int
    seq: int


@dataclass(frozen=True)
class Line:
    """Logs that go on one from another, oldest first. Most are alone."""

    logs: tuple[int, ...]

    @property
    def end(self) -> Place:
        return Place(len(self.logs) - 1, END)

    def place(self, record: Json) -> Place:
        return Place(self.logs.index(record["log"]), record["seq"])

    def spans(self, first: Place, last: Place) -> Iterator[tuple[int, int, int]]:
        """Each log from one place to another, with the first and last of its records there."""
        for turn in range(first.turn, last.turn + 1):
            start, end = max(first, Place(turn, 0)), min(last, Place(turn, END))
            yield self.logs[turn], start.seq, end.seq

    def between(self, first: Place, last: Place, also: str = "1 = 1") -> Iterator[Where]:
        """Over any rows `e`, a log at a time."""
        for span in self.spans(first, last):
            yield Where(f"e.log = ? AND e.seq BETWEEN ? AND ? AND {also}", span)


class Successions:
    """As they stand when first asked, so make one for each piece of work."""

    def __init__(self, catalog: "Catalog") -> None:
        self._catalog = catalog

    @cached_property
    def _lines(self) -> dict[int, Line]:
        return {log: Line(logs) for logs in self._catalog.lines_of_logs() for log in logs}

    def line(self, log: int) -> Line:
        return self._lines.get(log) or Line((log,))

    def round_named(self, record: Json) -> tuple[int, int]:
        """The log and number of the round that a record is about."""
        log, round = record["log"], record["round"]
        if record.get("type") == "amendment":
            log = self._holder(log, "rounds WHERE log = ? AND round <= ?", round)
        return log, round

    def entry_named(self, record: Json, entry: int) -> tuple[int, int]:
        """The log and number of a tray entry that a record names."""
        holds = "notes WHERE log = ? AND type = 'tray' AND data LIKE ?"
        return self._holder(record["log"], holds, f'%"entry":{entry:d},%'), entry

    def _holder(self, own: int, holds: str, value: object) -> int:
        logs = self.line(own).logs
        for log in logs[logs.index(own) :: -1] if own != logs[0] else ():
            if list(self._catalog.select(f"SELECT 1 FROM {holds} LIMIT 1", [log, value])):
                return log
        return own
