from pathlib import Path

import click

from controller.cli.options import PATH, WholeRange
from controller.commission.template import READERS, WIRINGS, config_text
from controller.errors import BadInput
from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.games.rules_file import house_rules, stated_currency, stated_game
from controller.table.setup import parse_table_name
from controller.table.values import MAX_SEATS


@click.command("init")
@click.argument("file", type=PATH, default="-")
@click.option(
    "--game",
    type=click.Choice(list(GAMES)),
    help=f"[default: the rules file's, or {next(iter(GAMES))}]",
)
@click.option("--wiring", type=click.Choice(WIRINGS), default=WIRINGS[0], show_default=True)
@click.option("--reader", type=click.Choice(READERS), default=READERS[0], show_default=True)
@click.option("--table", default="T1", show_default=True, help="The table's name.")
@click.option("--seats", type=WholeRange(1, MAX_SEATS), default=MAX_SEATS, show_default=True)
@click.option("--rules", type=PATH, help="A file of house options to name, and to wire for.")
def command(
    file: Path,
    game: str | None,
    wiring: str,
    reader: str,
    table: str,
    seats: int,
    rules: Path | None,
) -> None:
    """Write a commented config to FILE, or print it. An existing file is never replaced.

    \b
    Example:
      tablectl init /etc/tablectl/table.yaml --table T7 --game caribbean-stud --wiring chain
      tablectl init /etc/tablectl/table.yaml --rules /etc/tablectl/felt.yaml
    """
    game = game or stated_game(rules)
    named = str(rules.absolute()) if rules else None
    with house_rules(named, game, Path()) as options:
        house = house_game(game, options, stated_currency(rules))
    text = config_text(house, parse_table_name(table), seats, wiring, reader, named)
    if str(file) == "-":
        click.echo(text, nl=False)
        return
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(text)
    except FileExistsError:
        raise BadInput(f"{file}: exists already: move it away first") from None
    to_set = "ports" if rules else "ports and paytables"
    click.echo(f"Wrote {file}. Set its {to_set}, then run: tablectl check {file}")
