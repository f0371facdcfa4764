"""The game and rules that a simulated table deals by, from a command's GAME and --rules."""

from pathlib import Path

import click

from controller.cli.options import PATH
from controller.games.catalog import game_named
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.rules_file import house_rules, stated_currency, stated_game

rules_option = click.option(
    "--rules",
    "rules_file",
    type=PATH,
    help="A file of house rules: your own felt and limits.",
)


def simulated_house(game: str | None, rules_file: Path | None) -> Game:
    name = stated_game(rules_file) if game is None else game_named(game).name
    with house_rules(str(rules_file) if rules_file else None, name, Path()) as rules:
        house = house_game(name, rules, stated_currency(rules_file))
    for wager, meter in house.progressives.items():
        if meter.linked:
            click.echo(
                f"{house.labels[wager]} is linked, and this table has no floor, so it stays "
                "closed. To see it dealt, give its meter a seed and a contribution instead.",
                err=True,
            )
    return house
