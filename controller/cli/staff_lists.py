"""The lists that `tablectl staff` works on, and how a change reaches each."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from controller.audit.state_dir import InUse
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.cli.options import operator
from controller.daemon.config import Config, load_config
from controller.display.control import ask_daemon
from controller.errors import BadInput
from controller.staff.changes import Entry, StaffChange, applied, entries
from controller.staff.roster import TABLE_STAFF, Note, Roster


@dataclass(frozen=True)
class Target:
    """A table's staff, a console's users, or the office's list."""

    config_file: Path
    users: Path | None
    office: Path | None

    def __post_init__(self) -> None:
        if self.users and self.office:
            raise BadInput("--users and --list are two lists: name one")

    @property
    def file(self) -> Path | None:
        return self.users or self.office

    def roster(self, *, damaged: bool = False) -> Roster:
        """With `damaged`, a list that can't be read is empty, and a change starts it anew."""
        roster = Roster(self.file or load_config(self.config_file).state.private / TABLE_STAFF)
        if roster.evidence() and roster.path.suffix != ".json":
            # More likely than damage, some other file was named by mistake.
            raise BadInput(f"{roster.path}: not a staff list: name another file, or move this one")
        if roster.damage and not damaged:
            raise BadInput(roster.damage)
        return roster

    def preview(self, roster: Roster, **what: Any) -> list[Entry]:
        change = self._checked(what)
        after = applied(change, roster.members, roster.former)
        return entries(change.by, roster.members, after, roster.is_locked)

    def change(self, **what: Any) -> None:
        change = self._checked(what)
        roster = self.roster(damaged=bool(change.add or change.merge))
        evidence = roster.evidence()
        if self.file:
            roster.change(change, record=lambda _: None)
        else:
            _change_table(load_config(self.config_file), change)
        if evidence:
            click.echo(f"The list was damaged, and has begun anew. The old file is {evidence}.")

    def _checked(self, what: dict[str, Any]) -> StaffChange:
        change = StaffChange(by=operator(), **what)
        roles = {member.role for member in (*change.add, *change.merge)}
        if any((role == "surveillance") != bool(self.users) for role in roles):
            raise BadInput(
                "surveillance users go in the console's file, with --users FILE; "
                "dealers and supervisors go to a table, with --config FILE"
            )
        return change


def _change_table(config: Config, change: StaffChange) -> None:
    try:
        with config.state.locked(), closing(Journal(config.state)) as journal:
            recorder = Recorder(journal, config.setup)

            def record(notes: list[Note]) -> None:
                for type, data in notes:
                    recorder.note(type, **data)
                recorder.seal()
                recorder.commit()
                journal.publish()

            Roster(config.state.private / TABLE_STAFF).change(change, record)
    except InUse:
        ask_daemon(config.state, "/api/staff", change.model_dump(exclude_defaults=True))
