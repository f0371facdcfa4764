"""`audit replay`: each round must follow from its inputs, by the rules that it was dealt under."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from controller import __version__
from controller.audit.playback import Playback
from controller.audit.proving.chain import Segment, understanding
from controller.audit.proving.owed import Owed, under_todays_rules
from controller.audit.proving.salvage import BEGINNING, noting_breaks
from controller.audit.proving.source import Source
from controller.audit.proving.spreading import Task, spread
from controller.table.state import Table


class _Replayed(NamedTuple):
    """What came of one segment."""

    begins_part: bool
    is_round: bool
    difference: str | None  # the first
    amended: set[int]  # earlier rounds
    owed: Owed | None


class _Replaying(Task[_Replayed]):
    def __init__(self, list_owed: bool) -> None:
        self._list_owed = list_owed
        self._playback: Playback | None = None

    def __call__(self, segment: Segment[Any]) -> _Replayed:
        begins_part, opened = segment.opening_seal is None, segment.first("round_opened")
        if self._playback is None or begins_part:
            self._playback = Playback(in_place=True)
        said, amended, owed = None, set(), None
        with understanding(segment):
            for record, difference in self._playback.follow(segment.records):
                if difference:
                    where = f"round {opened.data.get('round')}" if opened else "between rounds"
                    by = _by(self._playback.table)
                    said = f"{where}, record {record.seq}: {difference.what}.{by}"
                    self._playback = None
                    break
                if record.type == "amendment":
                    amended.add(record.data["round"])
            else:
                owed = under_todays_rules(segment) if self._list_owed else None
        # Playback goes on from a checkpoint with nothing but what that holds.
        before_seal = segment.records[-2:][0]
        self.can_hand_over = said is None and before_seal.type == "checkpoint"
        return _Replayed(begins_part, opened is not None, said, amended, owed)


class Replay:
    def __init__(self, *, list_owed: bool = False) -> None:
        self.rounds = self.parts = 0
        self.owed: dict[int, Owed] = {}  # rightly dealt, and today's rules would pay them otherwise
        self._list_owed = list_owed

    def differences(self, segments: Iterable[Segment[Any]]) -> Iterator[str]:
        """The first difference in each round, or between two."""
        return self._counting(map(_Replaying(self._list_owed), segments))

    def differences_in(self, source: Source, breaks: list[str]) -> Iterator[str]:
        """As `differences`, for every good segment of a log, adding to `breaks`."""
        replayed = spread(source, BEGINNING, _Replaying(self._list_owed))
        return self._counting(noting_breaks(source, replayed, breaks))

    def _counting(self, replayed: Iterable[_Replayed]) -> Iterator[str]:
        for each in replayed:
            self.parts += each.begins_part
            self.rounds += each.is_round
            for round in self.owed.keys() & each.amended:
                self.owed[round]["amended"] = True
            if each.owed:
                self.owed[each.owed["round"]] = each.owed
            if each.difference:
                yield each.difference


def _by(table: Table | None) -> str:
    if table is None or table.engine == __version__:
        return ""
    return (
        f" It was dealt by engine {table.engine}, and this is {__version__}: "
        "the difference may come from that."
    )
