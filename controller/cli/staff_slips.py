"""Handing one-time PINs over. They are shown once, and only their hashes are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from controller.cli.options import PATH
from controller.cli.printing import print_table
from controller.errors import BadInput, counted
from controller.files.durable import write_durably
from controller.pit.spreadsheet import as_csv
from controller.staff.importing import Slip

slips_option = click.option(
    "--slips",
    "slips_file",
    type=PATH,
    help="Write the one-time PINs to this new CSV file, and not to the screen.",
)


@contextmanager
def slips_saved(slips: list[Slip], file: Path | None) -> Iterator[None]:
    """Around the change that issues them, so that nobody gets a PIN that couldn't be written."""
    if not (file and slips):
        yield
        return
    if file.exists():
        raise BadInput(f"{file}: exists, and may hold PINs not yet handed out: name a new file")
    write_durably(file, as_csv(map(_row, slips)))
    try:
        yield
    except (BadInput, OSError):
        file.unlink()
        raise


def print_slips(slips: list[Slip], file: Path | None) -> None:
    pins = counted(len(slips), "one-time PIN")
    if slips and file:
        click.echo(f"Wrote {pins} to {file}. Delete it once the slips are handed out.")
    elif slips:
        rows = ([slip.member.id, slip.member.name, slip.pin] for slip in slips)
        print_table(["Id", "Name", "One-time PIN"], rows, f"{pins}, shown only this once")


def _row(slip: Slip) -> dict[str, str]:
    # Within a sentence, an id keeps its leading zeros when a spreadsheet opens the file.
    words = f"At the table, key the id {slip.member.id} and the PIN {slip.pin}. Then choose a PIN."
    return {**slip.member.public, "one_time_pin": slip.pin, "slip": words}
