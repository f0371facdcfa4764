"""`audit replay`: each round must follow from its inputs, by the rules that it was dealt under."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from controller import __version__
from controller.audit.playback import Playback
from controller.audit.proving.chain import Segment
from controller.audit.proving.owed import Owed, under_todays_rules


class Replay:
    """`on_owed` hears of each rightly dealt round that today's rules would pay otherwise."""

    def __init__(self, on_owed: Callable[[Owed], None] | None = None) -> None:
        self.rounds = self.parts = 0
        self._on_owed = on_owed
        self._playback = Playback(in_place=True)

    def differences(self, segments: Iterable[Segment[Any]]) -> Iterator[str]:
        """The first difference in each round, or between two."""
        for segment in segments:
            if segment.opening_seal is None:
                self._playback, self.parts = Playback(in_place=True), self.parts + 1
            opened = segment.first("round_opened")
            self.rounds += opened is not None
            for record, difference in self._playback.follow(segment.records):
                if difference:
                    where = f"round {opened.data.get('round')}" if opened else "between rounds"
                    yield f"{where}, record {record.seq}: {difference.what}.{self._engine_note()}"
                    self._playback = Playback(in_place=True)
                    break
            else:
                if self._on_owed and (owed := under_todays_rules(segment)):
                    self._on_owed(owed)

    def _engine_note(self) -> str:
        table = self._playback.table
        if table is None or table.engine == __version__:
            return ""
        return (
            f" It was dealt by engine {table.engine}, and this is {__version__}: "
            "the difference may come from that."
        )
