"""Incidents of the day. They hold no round, so they stay on the screen instead."""

from typing import Literal

from controller.table.day.book import Reminder
from controller.table.holds import report
from controller.table.round import Incident
from controller.table.state import Table

MOST_SHOWN = 4


def remind(
    table: Table,
    kind: Literal["tray_differs", "reportable_cash"],
    code: str,
    facts: dict[str, str],
    seat: int | None = None,
) -> None:
    number = report(table, Incident(kind, code, facts, seat)).number
    table.day.reminders = (*table.day.reminders, Reminder(number, kind, code, facts))[-MOST_SHOWN:]


def text_of(reminder: Reminder) -> str:
    return Incident(reminder.kind, reminder.code, reminder.facts).text
