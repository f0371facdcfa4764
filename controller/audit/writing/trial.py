"""Trying a table's real checkpoint, as its next start would, without changing anything."""

import os
from contextlib import suppress

from controller.audit.playback import from_last_start
from controller.audit.records import Record
from controller.audit.sealed import last_checkpoint
from controller.audit.state_dir import StateDir
from controller.audit.writing.recorder import why_not_this_table
from controller.audit.writing.recovery import DamagedJournal, recover
from controller.errors import BadInput, CheckFailed
from controller.table.setup import Setup
from controller.view.public import public_view

_TRIES = 3  # a running table may be writing the journal while it is copied


def try_checkpoint(state: StateDir, setup: Setup) -> str | None:
    """What was found, if there is any state. Raises CheckFailed if the table couldn't go on."""
    whole = os.access(state.private, os.R_OK | os.W_OK)
    if not whole and not os.access(state.sealed, os.R_OK):
        untried = f"The state in {state.root} wasn't tried: run this as the table's user."
        return untried if os.access(state.root, os.F_OK) else None
    try:
        start = from_last_start(_journal(state) if whole else last_checkpoint(state.sealed))
        if start is None:
            return None
        playback, later = start
        for record, difference in playback.follow(later):
            if difference:  # which isn't quoted: it may name a card that is still in play
                raise BadInput(f"record {record.seq} doesn't follow as it did when it was written")
    except (ValueError, LookupError, TypeError, EOFError, OSError) as error:
        cause = error if isinstance(error, BadInput) else "its last checkpoint can't be read"
        raise CheckFailed(f"this version can't go on from {state.root}: {cause}") from None
    table = playback.table
    assert table, "a journal is only set aside just before a checkpoint"
    try:
        public_view(table)
    except Exception:  # noqa: BLE001 - a traceback may name a card
        raise CheckFailed(f"this version can't show the table in {state.root}") from None
    if why := why_not_this_table(table, setup):
        raise CheckFailed(f"the config is valid, but the table won't start: {state.root}: {why}")
    if not whole:
        return "The last sealed checkpoint restores. Only the table's user can try an open round."
    where = f"in round {table.rounds}" if table.open_round else f"after round {table.rounds}"
    return f"The checkpoint in {state.root} restores, {where}."


def _journal(state: StateDir) -> list[Record]:
    for _ in range(_TRIES - 1):
        with suppress(DamagedJournal):
            return recover(state).records
    return recover(state).records
