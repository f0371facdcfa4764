"""The one loop that applies recorded inputs again, and sees whether they cause what was recorded.

Start-up, `check`, replay and recall all come through here. Each round is followed by the revision
of the rules that it was dealt under.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from pydantic import ValidationError

from controller.audit.records import Record
from controller.errors import BadInput
from controller.files.schema import explained
from controller.stored import codec
from controller.stored.upgrades import NOT_ALWAYS_RECORDED, FromNewerRelease, Stored
from controller.table import machine
from controller.table.events import EVENTS, WORDING, Event
from controller.table.inputs import Fault
from controller.table.state import Refusal, Table

STARTING_POINTS = ("checkpoint", "round_opened")


@dataclass(frozen=True)
class Difference:
    what: str  # may name a card
    failed: bool = False  # the record couldn't be applied at all


class Playback:
    """With `in_place` the table isn't copied for each input, and is spoilt by a difference."""

    def __init__(self, table: Table | None = None, *, in_place: bool = False) -> None:
        self.table, self._in_place = table, in_place
        self.caused: list[Event] = []  # by the last input, and not yet met in the log

    def follow(self, records: Iterable[Record]) -> Iterator[tuple[Record, Difference | None]]:
        """Each record once it has been taken, with how the rules differ from it, if they do."""
        for record in records:
            try:
                what = self._match(record) if record.type in EVENTS else self._take(record)
                difference = Difference(what) if what else None
            except FromNewerRelease:
                raise
            except Exception as error:  # noqa: BLE001 - a signed record may hold anything
                difference = Difference(f"it can't be replayed ({_cause(error)})", failed=True)
            yield record, difference

    def _match(self, record: Record) -> str | None:
        if self.table is None and record.type not in ("result", "round_closed"):
            return None  # between rounds, before the first starting point of a part
        if not self.caused or self.caused[0].type != record.type:
            return f"the log has a {record.type} that no input causes"
        return _compare(record.data, self.caused.pop(0).data, record.type)

    def _take(self, record: Record) -> str | None:
        if record.type not in ("input", "journal_set_aside", *STARTING_POINTS):
            return None  # a note, or something from a later release
        unmet, self.caused, what = self.caused, [], None
        if record.type == "input":
            what = self._apply(self.table, record.data) if self.table else None
        elif record.type in STARTING_POINTS:
            reached, self.table = self.table, codec.restore(record.data)
            if reached:
                what = _compare(_carried(self.table), _carried(reached), record.type)
        else:
            self.table = None
        return f"the log lacks a {unmet[0].type} that its inputs cause" if unmet else what

    def _apply(self, table: Table, data: Stored) -> str | None:
        if "fault" in data:
            return None  # it changed nothing then, and changes nothing now
        if "refused" in data:
            fields = {name: value for name, value in data.items() if name != "refused"}
            if machine.apply(table, codec.decode(fields, table.setup.currency)).refusal is None:
                return f"the log says that this {data['do']} was refused, and replay takes it"
            return None
        draft = table if self._in_place else table.copy()
        try:
            self.caused = machine.advance(draft, codec.decode(data, table.setup.currency))
        except Refusal as refusal:
            return f"the log says that this {data['do']} was taken, and replay says: {refusal}"
        self.table = draft
        return None


def tables_through(records: Iterable[Record]) -> Iterator[tuple[Record, Table]]:
    """The table after each record, from the first starting point on."""
    playback = Playback()
    for record, _ in playback.follow(records):
        if playback.table:
            yield record, playback.table


def from_last_start(records: list[Record]) -> tuple[Playback, list[Record]] | None:
    """A journal's last starting point, restored, and the records that follow it."""
    starts = [i for i, record in enumerate(records) if record.type in STARTING_POINTS]
    if not starts:
        return None
    return Playback(codec.restore(records[starts[-1]].data)), records[starts[-1] + 1 :]


def resume(records: list[Record]) -> Table | None:
    """The table as a journal left it."""
    if (start := from_last_start(records)) is None:
        return None
    playback, later = start
    for _, difference in playback.follow(later):
        if difference and difference.failed and (table := playback.table):
            # Another version's input must not stop the table starting.
            playback.table = machine.apply(table, Fault(ms=table.now)).table
    return playback.table


def _carried(table: Table) -> dict[str, object]:
    """The facts that one round hands on to the next, however the state happens to keep them."""
    felt, deck = table.felt, table.deck
    return {
        "setup": table.setup,
        "clock": (table.now, table.last_press, table.last_stray, table.void_until),
        "rounds": table.rounds,
        "incidents": table.incidents,
        "dealer": table.dealer,
        "sensed": felt.sensed,
        "keyed": (felt.keyed, felt.tokes, felt.lapsed),
        "by_hand": felt.by_hand,
        "closed_seats": felt.closed_seats,
        "lost": (felt.starting, felt.lost),
        "limits": table.limits,
        "last_stakes": (table.last_stakes, table.sat_out),
        "meters": (table.meters, table.linked),
        "day": (table.day, table.players),
        "waiting": table.waiting,
        "doubt": (table.doubt, table.strays),
        "deck": (deck.last_order, deck.unseen, deck.rounds_since_count, deck.count),
    }


def _compare(logged: Any, replayed: Any, path: str) -> str | None:
    """The first fact that differs."""
    if logged == replayed:
        return None
    if isinstance(logged, dict) and isinstance(replayed, dict):
        facts = (key for key in logged | replayed if _is_fact(path, key, key in logged))
        parts = [(logged.get(key), replayed.get(key), f"{path}.{key}") for key in facts]
    elif isinstance(logged, list) and isinstance(replayed, list) and len(logged) == len(replayed):
        pairs = enumerate(zip(logged, replayed, strict=True), 1)
        parts = [(*pair, f"{path}[{i}]") for i, pair in pairs]
    else:
        return f"{path} is {logged!r:.80} in the log, and {replayed!r:.80} on replay"
    return next(filter(None, (_compare(*part) for part in parts)), None)


def _is_fact(path: str, key: str, is_logged: bool) -> bool:
    """Wording isn't, nor an event's form, nor what the log's release may not have recorded."""
    field = re.sub(r"\[\d+]", "", f"{path}.{key}")
    if field in WORDING or (key == "form" and path in EVENTS):
        return False
    return is_logged or not any(fnmatchcase(field, each) for each in NOT_ALWAYS_RECORDED)


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return str(explained(error))
    return str(error) if isinstance(error, BadInput) else repr(error)
