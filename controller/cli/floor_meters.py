"""The commands for the meters that the floor keeps."""

from typing import TYPE_CHECKING, Annotated

import click
from pydantic import Field, TypeAdapter

from controller.cli.database import with_database
from controller.cli.meters import print_accounts
from controller.cli.options import json_option
from controller.errors import BadInput
from controller.files.schema import BadKey, OneLine, under
from controller.games.side_bets import MeterName, MeterTerms
from controller.poker.money import parse_in_any_currency

if TYPE_CHECKING:
    from controller.floor.database import Database

Reason = Annotated[str, Field(max_length=200), OneLine]


@click.group()
def meter() -> None:
    """Add or correct a linked meter.

    \b
    Example:
      tablectl floor meter add Mega --seed 10,000 --contribution 20% --reserve 5%
    """


@meter.command()
@with_database
@click.argument("name")
@click.option("--seed", required=True, metavar="AMOUNT", help="What the meter starts from.")
@click.option(
    "--contribution", required=True, metavar="N%", help="The part of each stake for the meter."
)
@click.option(
    "--reserve", default="0%", metavar="N%", help="The part of each stake for the next meter."
)
def add(database: "Database", name: str, seed: str, contribution: str, reserve: str) -> None:
    """Start a meter, which a table joins with `meter: {linked: NAME}`.

    \b
    Example:
      tablectl floor meter add Mega --seed 10,000 --contribution 20% --reserve 5%
    """
    from controller.floor.meters import add_meter

    with under("name"):
        name = TypeAdapter[str](MeterName).validate_python(name)
    try:
        with under("seed"):
            parse_in_any_currency(seed)
        with under():
            typed = {"seed": seed, "contribution": contribution, "reserve": reserve}
            terms = MeterTerms.model_validate(typed)
    except BadKey as problem:
        raise BadInput(f"--{problem}") from None
    with database.connect() as db:
        add_meter(db, name, terms)
    click.echo(f"Added meter {name} at {terms.seed:,f}. The first table to join fixes its terms.")


@meter.command("set")
@with_database
@click.argument("name")
@click.option("--amount", required=True, help="What the meter should stand at.")
@click.option("--reason", required=True, help="Why, for the account.")
def set_(database: "Database", name: str, amount: str, reason: str) -> None:
    """Correct a meter, on record.

    \b
    Example:
      tablectl floor meter set Mega --amount 48,250.60 --reason "Carried over from the old sign"
    """
    from controller.floor.meters import set_meter

    with under("--reason"):
        reason = TypeAdapter[str](Reason).validate_python(reason)
    with database.connect() as db:
        before, after = set_meter(db, name, amount, reason)
    click.echo(f"Meter {name} stood at {before}, and now stands at {after}.")


@click.command()
@with_database
@json_option
def meters(database: "Database", as_json: bool) -> None:
    """Each linked meter's account, with its shares and corrections. Exits 1 unless they balance.

    \b
    Example:
      tablectl floor meters --dsn postgresql://eye@db/casino
    """
    from controller.floor.meters import statements

    with database.connect() as db:
        found = statements(db)
    print_accounts(found, as_json)
