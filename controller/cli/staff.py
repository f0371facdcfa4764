import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from controller.audit.state_dir import InUse
from controller.audit.writing.journal import Journal
from controller.audit.writing.recorder import Recorder
from controller.cli.options import PATH, config_option, json_option, operator, print_json
from controller.cli.printing import print_table
from controller.daemon.config import Config, load_config
from controller.display.control import ask_daemon
from controller.errors import BadInput
from controller.files.durable import write_durably
from controller.staff.members import Role, new_member
from controller.staff.roster import TABLE_STAFF, Roster, StaffChange, read_staff


@dataclass(frozen=True)
class Target:
    """A table's staff, or a console's users."""

    config_file: Path
    users: Path | None

    def roster(self) -> Roster:
        return Roster(self.users or load_config(self.config_file).state.private / TABLE_STAFF)

    def change(self, **what: Any) -> None:
        change = StaffChange(by=operator(), **what)
        if any((member.role == "surveillance") != bool(self.users) for member in change.add):
            raise BadInput(
                "surveillance users go in the console's file, with --users FILE; "
                "dealers and supervisors go to a table, with --config FILE"
            )
        if self.users:
            self.roster().change(change, record=lambda _: None)
        else:
            _change_table(load_config(self.config_file), change)


def _change_table(config: Config, change: StaffChange) -> None:
    try:
        with config.state.locked(), closing(Journal(config.state)) as journal:
            recorder = Recorder(journal, config.setup)

            def record(entries: list[dict[str, Any]]) -> None:
                for entry in entries:
                    recorder.note("staff_changed", **entry)
                recorder.seal()
                recorder.commit()
                journal.publish()

            Roster(config.state.private / TABLE_STAFF).change(change, record)
    except InUse:
        ask_daemon(config.state, "/api/staff", change.model_dump(mode="json"))


@click.group("staff")
def command() -> None:
    """Manage dealers, supervisors and surveillance users.

    Run as the table's user. It works while the table runs, and each change is an audit record.

    \b
    Example:
      sudo -u tablectl tablectl staff add 1041 "Dealer One" --role dealer
    """


def subcommand(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """A staff command, whose first argument is the list that the options point at."""

    def register(function: Callable[..., None]) -> click.Command:
        def run(config_file: Path, users: Path | None, **arguments: Any) -> None:
            function(Target(config_file, users), **arguments)

        run.__dict__ |= function.__dict__
        users = click.option("--users", type=PATH, help="The console's users, in place of a table.")
        return command.command(name, help=function.__doc__)(config_option(users(run)))

    return register


@subcommand("add")
@click.argument("id")
@click.argument("name")
@click.option("--role", type=click.Choice(["dealer", "supervisor", "surveillance"]), required=True)
@click.option("--replace", is_flag=True, help="Give an existing id a new name, role or secret.")
def add(target: Target, id: str, name: str, role: Role, replace: bool) -> None:
    """Add someone. The PIN or password is asked for, or read from standard input.

    \b
    Example:
      tablectl staff add 2001 "Pit Supervisor" --role supervisor
    """
    if id in target.roster().members and not replace:
        raise BadInput(f"the id {id} is taken: choose another, or add --replace")
    if sys.stdin.isatty():
        prompt = "Password" if role == "surveillance" else "PIN"
        secret = click.prompt(prompt, hide_input=True, confirmation_prompt=True)
    else:
        secret = sys.stdin.readline().rstrip("\r\n")
    target.change(add=[new_member(id, name, role, secret)])
    click.echo(f"Added {role} {id}.")


@subcommand("remove")
@click.argument("id")
def remove(target: Target, id: str) -> None:
    """Remove someone, and end their sessions.

    \b
    Example:
      tablectl staff remove 1041
    """
    target.change(remove=[id])
    click.echo(f"Removed {id}.")


@subcommand("unlock")
@click.argument("id")
def unlock(target: Target, id: str) -> None:
    """End a lock-out.

    \b
    Example:
      tablectl staff unlock 1041
    """
    target.change(unlock=[id])
    click.echo(f"Unlocked {id}.")


@subcommand("list")
@json_option
def list_(target: Target, as_json: bool) -> None:
    """List everyone.

    \b
    Example:
      tablectl staff list
    """
    roster = target.roster()
    rows = [{**each.public, "locked": roster.is_locked(each)} for each in roster.members.values()]
    if as_json:
        for row in rows:
            print_json(row)
    else:
        cells = ([r["id"], r["name"], r["role"], "locked out" if r["locked"] else ""] for r in rows)
        print_table(["Id", "Name", "Role", ""], cells)


@subcommand("export")
@click.argument("file", type=PATH, default="-")
def export(target: Target, file: Path) -> None:
    """Write the list, for another table. It holds the hashed PINs: keep it private.

    \b
    Example:
      tablectl staff export staff.json
    """
    text = target.roster().export()
    if str(file) == "-":
        click.echo(text)
    else:
        write_durably(file, f"{text}\n".encode())
        click.echo(f"Wrote {file}.")


@subcommand("import")
@click.argument("file", type=PATH)
@click.option("--replace", is_flag=True, help="Also remove everyone who isn't in the file.")
def import_(target: Target, file: Path, replace: bool) -> None:
    """Add and update everyone in an exported list.

    \b
    Example:
      tablectl staff import staff.json
    """
    members = read_staff(file)
    absent = target.roster().members.keys() - {member.id for member in members} if replace else ()
    target.change(add=members, remove=sorted(absent))
    click.echo(f"Imported {len(members)}, and removed {len(absent)}.")
