"""Chips that a sensor reports."""

from controller.table.chips import watch
from controller.table.inputs import Chips
from controller.table.round import Entry
from controller.table.state import Table
from controller.table.steps.kind import kind_now


def move_chips(table: Table, chips: Chips, entry: Entry) -> None:
    kind_now(table).sense(table, chips)
    watch.chips_moved(table, chips.spot, entry.id)
