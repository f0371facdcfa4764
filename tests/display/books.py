"""What the signed log has of the table's day."""

from controller.audit.records import is_type, parse_record
from controller.audit.sealed import lines_backwards
from tests.waiting import until


def sealed(table, type):
    lines = [line for line, _ in lines_backwards(table.state.sealed) if is_type(line, type)]
    return [parse_record(line).data for line in reversed(lines)]


def tray_entries(table, at_least):
    until(lambda: len(sealed(table, "tray")) >= at_least)
    return sealed(table, "tray")
