import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from controller.cli.options import PATH, config_option, json_option, print_json
from controller.cli.printing import print_table
from controller.cli.staff_lists import Target
from controller.cli.staff_slips import print_slips, slips_option, slips_saved
from controller.errors import BadInput, counted, listed
from controller.files.durable import write_durably
from controller.files.text import name_of
from controller.staff.changes import Entry, member_with, told
from controller.staff.importing import doubt, issue_pins, read_incoming
from controller.staff.members import Member, Role, new_member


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
        def run(config_file: Path, users: Path | None, office: Path | None, **others: Any) -> None:
            function(Target(config_file, users, office), **others)

        run.__dict__ |= function.__dict__
        users = click.option("--users", type=PATH, help="The console's users, in place of a table.")
        office = click.option(
            "--list", "office", type=PATH, help="The office's list for all tables, in place of one."
        )
        return command.command(name, help=function.__doc__)(config_option(office(users(run))))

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
    if id in target.roster(damaged=True).members and not replace:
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


@subcommand("reset")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@slips_option
def reset(target: Target, ids: tuple[str, ...], slips_file: Path | None) -> None:
    """Replace a forgotten PIN with a one-time PIN, which is shown once.

    \b
    Example:
      tablectl staff reset 1041
    """
    if target.users:
        raise BadInput("the console has no one-time passwords: use tablectl staff add --replace")
    members = target.roster().members
    slips = issue_pins([member_with(id, members) for id in dict.fromkeys(ids)], members)
    with slips_saved(slips, slips_file):
        target.change(merge=[slip.member for slip in slips])
    print_slips(slips, slips_file)


@subcommand("list")
@json_option
def list_(target: Target, as_json: bool) -> None:
    """List everyone.

    \b
    Example:
      tablectl staff list
    """
    roster = target.roster()
    rows = [
        {**each.public, "locked": roster.is_locked(each), "one_time": each.one_time}
        for each in roster.members.values()
    ]
    if as_json:
        for row in rows:
            print_json(row)
    else:
        marks = {"locked": "locked out", "one_time": "one-time PIN"}
        cells = (
            [row["id"], row["name"], row["role"], listed(marks[key] for key in marks if row[key])]
            for row in rows
        )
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
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--force", is_flag=True, help="Replace the list though the file looks wrong.")
@click.option("--encoding", help="For a CSV in, say, windows-1252.")
@slips_option
def import_(
    target: Target,
    file: Path,
    replace: bool,
    dry_run: bool,
    force: bool,
    encoding: str | None,
    slips_file: Path | None,
) -> None:
    """Add and update everyone in an exported list, or in a CSV with id, name and role.

    Each new person in a CSV gets a one-time PIN, which is shown once. A PIN that its owner chose
    is kept, unless the file has a later choice or a reset.

    \b
    Example:
      tablectl staff import hr.csv --replace --list office.json --slips slips.csv
      tablectl staff import office.json --replace
    """
    roster = target.roster(damaged=True)
    incoming = read_incoming(file, encoding, roster.members)
    if incoming.from_hr and target.users:
        raise BadInput("a CSV is for dealers and supervisors: add the console's users one by one")
    if incoming.unread:
        click.echo(f"Columns that weren't read: {listed(map(repr, incoming.unread))}.")
    wanted = {each.id for each in incoming.everyone}
    absent = sorted(roster.members.keys() - wanted) if replace else []
    news = target.preview(roster, merge=incoming.everyone, remove=absent)
    if replace and not force and (why := doubt(incoming, roster.members)):
        if dry_run:
            _report(news, incoming.everyone, roster.members)
        raise BadInput(
            f"{name_of(file)}: {why}, so nothing was changed. --dry-run lists the changes, "
            "and --force makes them"
        )
    slips = [] if dry_run else issue_pins(incoming.new, roster.former | roster.members)
    if not dry_run:
        with slips_saved(slips, slips_file):
            target.change(merge=[*incoming.members, *(s.member for s in slips)], remove=absent)
    _report(news, incoming.everyone, roster.members)
    if dry_run:
        click.echo("This was a dry run: nothing was changed.")
    else:
        print_slips(slips, slips_file)


def _report(news: list[Entry], incoming: tuple[Member, ...], before: dict[str, Member]) -> None:
    for entry in news:
        click.echo(told(entry))
    kinds = Counter((bool(entry["old"]), bool(entry["new"])) for entry in news)
    added, changed, removed = kinds[False, True], kinds[True, True], kinds[True, False]
    same = len(before) - changed - removed
    click.echo(f"{added:,} added, {changed:,} changed, {removed:,} removed, {same:,} unchanged.")
    if newer := sum(before.get(each.id, each).pin_order > each.pin_order for each in incoming):
        click.echo(f"Kept {counted(newer, 'PIN')} newer than the file's.")
