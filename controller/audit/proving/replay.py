"""`audit replay`: each round must follow from its inputs, by the rules that it was dealt under."""

from collections.abc import Iterable, Iterator
from typing import Any

from controller import __version__
from controller.audit.playback import Playback
from controller.audit.proving.chain import Segment
from controller.audit.proving.owed import Owed, under_todays_rules
from controller.table.state import Table


class Replay:
    def __init__(self, *, list_owed: bool = False) -> None:
        self.rounds = self.parts = 0
        self.owed: dict[int, Owed] = {}  # rightly dealt, and today's rules would pay them otherwise
        self._list_owed = list_owed

    def differences(self, segments: Iterable[Segment[Any]]) -> Iterator[str]:
        """The first difference in each round, or between two."""
        playback = None
        for segment in segments:
            self.parts += segment.opening_seal is None
            if playback is None or segment.opening_seal is None:
                playback = Playback(in_place=True)
            opened = segment.first("round_opened")
            self.rounds += opened is not None
            for record, difference in playback.follow(segment.records):
                if difference:
                    where = f"round {opened.data.get('round')}" if opened else "between rounds"
                    yield f"{where}, record {record.seq}: {difference.what}.{_by(playback.table)}"
                    playback = None
                    break
                if record.type == "amendment" and record.data["round"] in self.owed:
                    self.owed[record.data["round"]]["amended"] = True
            else:
                if self._list_owed and (owed := under_todays_rules(segment)):
                    self.owed[owed["round"]] = owed


def _by(table: Table | None) -> str:
    if table is None or table.engine == __version__:
        return ""
    return (
        f" It was dealt by engine {table.engine}, and this is {__version__}: "
        "the difference may come from that."
    )
