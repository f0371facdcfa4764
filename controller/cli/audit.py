from dataclasses import asdict
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import click

from controller.audit.proving.chain import parse_key
from controller.audit.proving.replay import Replay
from controller.audit.proving.salvage import past_damage
from controller.audit.proving.source import Source
from controller.audit.proving.verify import Head, verify_source
from controller.audit.searching.index import IndexCheck, index_path
from controller.audit.telling.meters import statements
from controller.audit.writing import archive as archiving
from controller.cli import catalogs, listings, sources
from controller.cli.meters import print_accounts
from controller.cli.options import UsersPath, WholeRange, json_option, print_json
from controller.cli.printing import console
from controller.cli.progress import progress_bar
from controller.cli.sources import with_source
from controller.errors import CheckFailed, counted, listed
from controller.files.shown import as_text

# Modules of commands that `floor` has too. They are slow to import, so the quickest come first.
_SHARED = ("rounds", "days", "reports", "players", "events")


class _Commands(click.Group):
    """Imports only as much as it takes to find the command."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._find(None)
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        self._find(name)
        return super().get_command(ctx, name)

    def _find(self, name: str | None) -> None:
        for module in _SHARED:
            if name not in self.commands:
                import_module(f"controller.cli.{module}").add_to(catalogs.on_table(self))
        if name not in self.commands:
            self.add_command(import_module("controller.cli.access").command)


@click.group("audit", cls=_Commands)
def command() -> None:
    """Search, replay and prove a table's sealed log.

    Each command reads an exported FILE, or --state DIR, or with neither the installed table.

    \b
    Example:
      tablectl audit rounds --at 21:40 --seat 3
    """


@command.command("verify")
@with_source
@click.option("--key", help="The table's public key, in hex, from your own records.")
@click.option("--head", metavar="SEQ:HASH", help="A record that must be there, as CCTV shows it.")
@click.option("--parts", is_flag=True, help="Allow gaps between seals, as a filtered export has.")
@json_option
def verify_(source: Source, key: str | None, head: str | None, parts: bool, as_json: bool) -> None:
    """Check the chain and the seals, and name the first bad record.

    \b
    Example:
      tablectl audit verify export.jsonl --key 3b6a...da29 --head 9120:5f0c11a2d94be07731aa
    """
    witness = Head.parse(head) if head is not None else None
    key = None if key is None else parse_key(key)
    index = IndexCheck(source) if (path := index_path(source)) and path.exists() else None
    with sources.showing_progress(source, "Verifying"):
        result = verify_source(source, key, witness, index, parts=parts)
    whole = len(result.parts) == result.parts[0][0] == 1
    if as_json:
        print_json(asdict(result) | {"from_the_start": whole, "pinned": bool(key)})
        return
    stretches = listed(f"{first} to {last}" for first, last in result.parts)
    lines = [
        f"Verified {'the log' if whole else 'PART of the log'} of table {result.table}: "
        f"records {stretches}, with {counted(result.rounds, 'round')}.",
        f"Signed by {result.key}, "
        + ("the pinned key." if key else "which was not pinned: give the key on file with --key."),
        f"It ends on {result.head}. "
        + (
            f"The witness's record {witness.seq} is there."
            if witness
            else "Only --head shows a cut-off tail."
        ),
        *(f"Note: {flag}." for flag in result.flags),
    ]
    console.print("\n".join(lines), soft_wrap=True)


@command.command()
@with_source
@json_option
def replay(source: Source, as_json: bool) -> None:
    """Play every round's recorded inputs again, and compare.

    A round is replayed by the rules that it was dealt under. Any that today's rules would pay
    otherwise is listed, and is no failure.

    \b
    Example:
      tablectl audit replay --state /var/lib/tablectl
    """
    again, differences, breaks = Replay(list_owed=True), 0, list[str]()
    with sources.showing_progress(source, "Replaying"):
        for difference in again.differences_in(source, breaks):
            differences += 1
            click.echo(as_text(f"tablectl: {difference}"), err=True)
    if again.parts > 1 and not breaks:
        click.echo(f"Note: {source.name} skips records: it is in {again.parts} parts.", err=True)
    owed = list(again.owed.values())
    if as_json:
        print_json({"rounds": again.rounds, "differences": differences, "paid_otherwise": owed})
    else:
        if not differences:
            replayed = counted(again.rounds, "good round" if breaks else "round")
            click.echo(f"Replayed {replayed}: every result is as recorded.")
        listings.print_owed(owed)
    sources.fail_if_incomplete(breaks)
    if differences:
        raise CheckFailed(
            f"{source.name}: replay differs {differences} times in {again.rounds} rounds"
        )


@command.command()
@with_source
@json_option
def meters(source: Source, as_json: bool) -> None:
    """Each progressive's account, with every share, top-up and correction.

    \b
    Example:
      tablectl audit meters --state /var/lib/tablectl
    """
    breaks: list[str] = []
    with sources.showing_progress(source, "Adding up"):
        found = statements(past_damage(source, breaks))
    print_accounts(found, as_json)
    sources.fail_if_incomplete(breaks)


@command.command()
@sources.state_option
@click.option("--older-than", metavar="DAYS", type=WholeRange(0, 36500), default=0)
@click.option("--to", type=UsersPath(exists=True, file_okay=False), help="Move them here.")
def archive(state: Path | None, older_than: int, to: Path | None) -> None:
    """Compress finished sealed files, which go on verifying as one chain. Run as the table's user.

    \b
    Example:
      sudo -u tablectl tablectl audit archive --older-than 90 --to /mnt/archive
    """
    files = before = after = 0
    with sources.open_source(None, state) as source, progress_bar("Archiving") as progress:
        total = len(source.files())
        for old, new in archiving.archive(source.path, timedelta(older_than), to):
            files, before, after = files + 1, before + old, after + new
            progress(files / total)
    sizes = f"{before / 2**20:.1f} MiB became {after / 2**20:.1f} MiB"
    click.echo(f"Archived {counted(files, 'file')}: {sizes}. The newest two are always left.")
