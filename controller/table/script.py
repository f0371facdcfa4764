"""A round's script: the inputs that it took, each with the move that it made."""

from collections.abc import Callable
from typing import Any, TypeAlias

from controller.table.chips import watch
from controller.table.inputs import Input
from controller.table.round import Entry
from controller.table.state import Table

Handler: TypeAlias = Callable[[Table, Any], None]
"""Takes an input that the table has just been given."""

Move: TypeAlias = Callable[[Table, Any, Entry], None]
"""What an input does to a round, each time that the round is followed.

A ruling can make it land in any step, so it checks the step itself. It raises Refusal before it
changes anything.
"""


def scripted(move: Move) -> Handler:
    return lambda table, input: play(table, input, move)


def play(table: Table, input: Input, move: Move, *, blind: bool = False) -> None:
    """Take an input into the open round, and into its script unless it is refused."""
    script = table.round.script
    entry = script.entry(input, move, blind=blind or table.felt.misses_cards)
    follow(table, entry)
    script.entries.append(entry)


def follow(table: Table, entry: Entry) -> None:
    entry.move(table, entry.input, entry)
    watch.judge_changes(table)
