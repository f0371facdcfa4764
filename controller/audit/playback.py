"""Applying recorded inputs again. Recovery, recall and timelines come through here."""

from collections.abc import Iterable, Iterator

from controller.audit.records import Record
from controller.stored import codec
from controller.table.inputs import Fault
from controller.table.machine import Outcome, apply
from controller.table.state import Table

STARTING_POINTS = ("checkpoint", "round_opened")
_NOTES = ("refused", "fault")  # what the recorder adds to an input's own fields


def apply_record(table: Table, record: Record) -> Outcome:
    """An input that failed or was refused changed nothing then, and changes nothing now."""
    if any(note in record.data for note in _NOTES):
        return Outcome(table, [], record.data.get("refused"))
    return apply(table, codec.decode(record.data, table.setup.currency))


def tables_through(records: Iterable[Record]) -> Iterator[tuple[Record, Table]]:
    """The table after each record, from the first starting point on."""
    table = None
    for record in records:
        if record.type in STARTING_POINTS:
            table = codec.restore(record.data)
        elif table and record.type == "input":
            table = apply_record(table, record).table
        if table:
            yield record, table


def resume(records: list[Record]) -> Table | None:
    """The table as a journal left it."""
    starts = [i for i, record in enumerate(records) if record.type in STARTING_POINTS]
    if not starts:
        return None
    table = codec.restore(records[starts[-1]].data)
    for record in records[starts[-1] :]:
        try:
            table = apply_record(table, record).table if record.type == "input" else table
        except Exception:  # noqa: BLE001 - another version's input must not stop the table starting
            table = apply(table, Fault(ms=table.now)).table
    return table
