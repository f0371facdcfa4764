"""The options that name a log and search it, shared by the audit, console and floor commands."""

import functools
import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from controller.audit.proving.source import BadLog, Source, StateSource, open_export
from controller.audit.searching.index import Index
from controller.audit.searching.query import Search
from controller.audit.state_dir import INSTALLED_STATE, StateDir
from controller.cli.options import PATH
from controller.cli.progress import progress_bar
from controller.errors import CheckFailed
from controller.files.paths import parse_path
from controller.files.schema import BadKey, under
from controller.view.notation import parse_locale

Command = Callable[..., None]
FLAWS_SHOWN = 10

_SEARCH = {
    "since": "From this time: 21:40, yesterday 9pm, 2026-03-01, 2h ago.",
    "until": "Up to this time.",
    "at": "Within ten minutes of this time.",
    "day": "One gaming day: today, yesterday, 2026-03-01.",
    "round": "A round's number, or a range: 120-125.",
    "dealer": "A dealer's id, or part of the name.",
    "seat": "Rounds that this seat played; --hand and --min-win then mean this seat's.",
    "hand": "A player's hand: flush, full house...",
    "min_win": "A seat's wins come to at least this much.",
    "incident": "A kind of incident, or any.",
}

state_option = click.option(
    "--state", type=PATH, help=f"A state directory. [default: {INSTALLED_STATE}]"
)


@contextmanager
def open_source(file: Path | None, state: Path | None) -> Iterator[Source]:
    if file and state:
        raise click.UsageError("name either an exported file or --state, not both")
    if file and not file.is_dir():
        with open_export(file) as source:
            yield source
    else:
        yield StateSource(StateDir(state or file or INSTALLED_STATE))


def with_source(command: Command) -> Command:
    """Adds [FILE] and --state, and passes the `source` that they name."""

    @click.argument("file", type=PATH, required=False)
    @state_option
    @functools.wraps(command)
    def run(file: Path | None, state: Path | None, **others: Any) -> None:
        with open_source(file, state) as source:
            command(source=source, **others)

    return run


def with_round(command: Command) -> Command:
    """As `with_source`, with a round's number after the file."""

    @click.argument("words", nargs=-1, required=True, metavar="[FILE] ROUND")
    @state_option
    @functools.wraps(command)
    def run(words: tuple[str, ...], state: Path | None, **others: Any) -> None:
        if len(words) > 2 or not re.fullmatch(r"[0-9]{1,12}", words[-1]):
            raise click.UsageError("give the round's number, after the file if there is one")
        with open_source(parse_path(words[0]) if len(words) == 2 else None, state) as source:
            command(source=source, round=words[-1], **others)

    return run


def with_search(command: Command) -> Command:
    """Adds the filters, and passes them as one `search`."""

    @functools.wraps(command)
    def run(**options: Any) -> None:
        typed = {name: options.pop(name) for name in Search.model_fields if name in options}
        try:
            with under():
                search = Search.model_validate(typed)
        except BadKey as error:
            raise BadKey((f"--{str(error.path[0]).replace('_', '-')}",), error.problem) from None
        command(search=search, **options)

    for name, help in reversed(_SEARCH.items()):
        run = click.option(f"--{name.replace('_', '-')}", help=help)(run)
    return run


def fresh_index(source: Source, *, seconds: float = math.inf) -> Index:
    """What fails its check, or isn't read within so many `seconds`, is in the index's `flaws`."""
    index, give_up = Index(source, workers=True), time.monotonic() + seconds
    try:
        with showing_progress(source, "Indexing"), closing(index.refreshing()) as batches:
            for _ in batches:
                if time.monotonic() > give_up:
                    return index
    except BadLog:
        if not any(index.select("SELECT log FROM logs")):
            raise
    else:
        if not source.whole and (skipped := index.rounds_skipped()):
            note = f"Note: {source.name} skips {skipped:,} of the rounds that it spans."
            click.echo(note, err=True)
    return index


def fail_if_incomplete(flaws: Sequence[object]) -> None:
    if flaws:
        for flaw in flaws[:FLAWS_SHOWN]:
            click.echo(f"WARNING: {flaw}.", err=True)
        more = f" in {len(flaws):,} places" * (len(flaws) > 1)
        raise CheckFailed(f"this is INCOMPLETE, since the log fails its check{more}")


@contextmanager
def showing_progress(source: Source, doing: str) -> Iterator[None]:
    try:
        with progress_bar(doing) as source.progress:
            yield
    finally:
        source.progress = None


zone_option = click.option("--zone", help="The time zone to use, in place of the table's.")
locale_option = click.option(
    "--locale",
    callback=lambda _context, _option, name: name if name is None else parse_locale(name),
    metavar="NAME",
    help="Write the pages' amounts and dates this way, such as cs_CZ, in place of the table's.",
)
