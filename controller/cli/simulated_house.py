"""The game and rules that a simulated table deals by, from a command's GAME and --rules."""

from pathlib import Path

import click

from controller.cli.options import PATH
from controller.files.yaml_file import YamlFile
from controller.games.catalog import GAMES, game_named
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.rules_file import house_rules, stated_currency

rules_option = click.option(
    "--rules",
    "rules_file",
    type=PATH,
    help="A file of house rules: your own felt and limits.",
)


def simulated_house(game: str | None, rules_file: Path | None) -> Game:
    """With no game named, it is the one that the file is for, or else the first."""
    name = _game_of(rules_file) if game is None else game_named(game).name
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


def _game_of(rules_file: Path | None) -> str:
    file = rules_file and YamlFile(rules_file)
    if file and isinstance(file.data, dict) and "game" in file.data:
        with file.blamed("game"):
            return game_named(file.data["game"]).name
    return next(iter(GAMES))
