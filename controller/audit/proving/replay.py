"""`audit replay`: every recorded input is applied again, and must cause what was recorded."""

from collections.abc import Iterable, Iterator
from typing import Any

from controller import __version__
from controller.audit.proving.chain import Segment
from controller.audit.records import Record
from controller.stored import codec
from controller.table import machine
from controller.table.state import Event, Table

# The records that only an input can cause.
_CAUSED = {
    "step",
    "locked",
    "incident",
    "refused",
    "result",
    "result_withdrawn",
    "ruling",
    "amendment",
    "count",
    "round_closed",
}
_WORDING = ("text", "call", "why")


class _Differs(Exception):
    pass


class Replay:
    def __init__(self) -> None:
        self.rounds = self.parts = 0
        self._table: Table | None = None
        self._engine = __version__

    def differences(self, segments: Iterable[Segment[Any]]) -> Iterator[str]:
        """The first difference in each round, or between two."""
        for segment in segments:
            if segment.opening_seal is None:
                self._table, self.parts = None, self.parts + 1
            opened = segment.first("round_opened")
            self.rounds += opened is not None
            due: list[Event] = []
            try:
                for record in segment.records:
                    due = self._take(record, due)
            except Exception as error:  # noqa: BLE001 - a signed record may hold anything
                what = error if isinstance(error, _Differs) else f"it can't be replayed ({error!r})"
                where = f"round {opened.data.get('round')}" if opened else "between rounds"
                note = f" It was dealt by engine {self._engine}, and this is {__version__}: the "
                note += "difference may come from that."
                self._table = None
                yield f"{where}, record {record.seq}: {what}.{note * (self._engine != __version__)}"

    def _take(self, record: Record, due: list[Event]) -> list[Event]:
        """`due` is what the last input caused that hasn't been met in the log yet."""
        if record.type in _CAUSED:
            if self._table is None and record.type not in ("result", "round_closed"):
                return []  # between rounds, before the first starting point of a part
            if not due or due[0].type != record.type:
                raise _Differs(f"the log has a {record.type} that no input causes")
            self._compare(record.data, due[0].data, record.type)
            return due[1:]
        if due:
            raise _Differs(f"the log lacks a {due[0].type} that its inputs cause")
        if record.type in ("checkpoint", "round_opened"):
            self._start_from(record)
        elif record.type == "journal_set_aside":
            self._table = None
        elif record.type == "input" and self._table and "fault" not in record.data:
            return self._apply(self._table, record.data)
        return []

    def _start_from(self, record: Record) -> None:
        self._engine = record.data["state"]["engine"]
        if self._table is None or self._engine != __version__:
            self._table = codec.restore(record.data)
        else:
            recorded = {"setup": record.data["setup"], "state": record.data["state"]}
            self._compare(recorded, codec.snapshot(self._table), record.type)

    def _apply(self, table: Table, data: dict[str, Any]) -> list[Event]:
        if "refused" not in data:
            return machine.advance(table, codec.decode(data, table.setup.currency))
        fields = {name: value for name, value in data.items() if name != "refused"}
        if machine.apply(table, codec.decode(fields, table.setup.currency)).refusal is None:
            raise _Differs(f"the log says that this {data['do']} was refused, and replay takes it")
        return []

    def _compare(self, logged: Any, replayed: Any, path: str) -> None:
        if logged == replayed:
            return
        if isinstance(logged, dict) and isinstance(replayed, dict):
            # Another version may word things differently, and may have added fields.
            same_engine = self._engine == __version__
            for key in logged | replayed if same_engine else logged.keys() - _WORDING:
                self._compare(logged.get(key), replayed.get(key), f"{path}.{key}")
        elif (
            isinstance(logged, list) and isinstance(replayed, list) and len(logged) == len(replayed)
        ):
            for i, pair in enumerate(zip(logged, replayed, strict=True), 1):
                self._compare(*pair, path=f"{path}[{i}]")
        else:
            raise _Differs(f"{path} is {logged!r:.80} in the log, and {replayed!r:.80} on replay")
