"""Reading a console's own log."""

import sys
from itertools import islice
from pathlib import Path

import click

from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import Search
from controller.cli.options import PATH, WholeRange, json_option, print_json
from controller.cli.printing import console
from controller.files.schema import under
from controller.files.shown import as_text
from controller.surveillance.access import FILE_NAME, AccessLog, default_path
from controller.table.setup import GamingDay

users_option = click.option(
    "--users", type=PATH, default="/var/lib/tablectl-console/users.json", show_default=True
)
access_log_option = click.option(
    "--access-log",
    type=PATH,
    help=f"The console's log of its users. [default: {FILE_NAME}, beside the users]",
)


@click.command("access")
@users_option
@access_log_option
@click.option("--user", help="A user's id, or part of the name.")
@click.option("--since", help="From this time: 21:40, yesterday 9pm, 2026-03-01, 2h ago.")
@click.option("--until", help="Up to this time.")
@click.option("--zone", help="The time zone to use, in place of this machine's.")
@click.option("--last", type=WholeRange(1, 10**9), help="Only the newest so many.")
@json_option
def command(
    users: Path,
    access_log: Path | None,
    user: str | None,
    since: str | None,
    until: str | None,
    zone: str | None,
    last: int | None,
    as_json: bool,
) -> None:
    """Who signed in to a console, and what they searched for, viewed and took away.

    \b
    Example:
      sudo -u tablectl-console tablectl audit access --user eye1 --since yesterday
    """
    with under():
        search, calendar = Search(since=since, until=until), Calendar(GamingDay(zone=zone))
    newest = AccessLog(access_log or default_path(users)).newest(user, search, calendar)
    entries = [entry for _, entry in islice(newest, last)]
    for entry in reversed(entries):
        if as_json:
            print_json(entry)
            continue
        who = f"{entry['user'] or '?':<8} {entry['address'] or '':<15}"
        line = f"{calendar.words(entry['time'])}  {who} {entry['did']:<14} {entry['what']}"
        console.print(as_text(line).rstrip(), soft_wrap=True)
    if not entries:
        print("No entry matches.", file=sys.stderr)
