from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from controller.cli.odds_sheet import print_sheet
from controller.cli.options import json_option, print_json, require_extra
from controller.cli.progress import progress_bar
from controller.errors import BadInput, suggest
from controller.files.paths import parse_path
from controller.files.schema import BadKey, under
from controller.files.yaml_file import YamlFile
from controller.games.catalog import GAMES, game_named
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.rules_file import house_rules
from controller.games.summary import Json
from controller.odds import store
from controller.odds.figures import MainGame
from controller.odds.progressives import break_even
from controller.odds.side_bets import SideBetOdds, side_bet_odds
from controller.poker.money import Currency


@click.command("odds")
@click.argument("target", metavar="FILE_OR_GAME")
@click.option("--game", "named", metavar="GAME", help="For a rules file that names no game.")
@click.option(
    "--side-bets", "sides_only", is_flag=True, help="Leave out the main game, which is slow."
)
@json_option
def command(target: str, named: str | None, sides_only: bool, as_json: bool) -> None:
    """Exact house edges, for a game's defaults, a table's config or a rules file.

    \b
    Example:
      tablectl odds /etc/tablectl/table.yaml > odds.txt
    """
    game = _game(target, named and game_named(named).name)
    main = None if sides_only else store.cached(game) or _work_out(game)
    sides = side_bet_odds(game) | (main.side_bets if main else {})
    if as_json:
        print_json(_as_json(game, main, sides))
    else:
        print_sheet(game, main, sides)


def _game(target: str, named: str | None) -> Game:
    if target.lower() in GAMES:
        game = house_game(target)
    elif target == "-" or parse_path(target).exists():
        file = YamlFile(path := parse_path(target))
        with file.blamed():
            game = _from_file(file.data, named, path.parent)
    else:
        raise BadInput(f"{target}: is neither a file nor a game; {suggest(target, GAMES)}")
    if named not in (None, game.name):
        raise BadInput(f"{target} is for {game.name}, and --game says {named}: leave it out")
    return game


def _from_file(data: object, named: str | None, beside: Path) -> Game:
    """The house options are under `rules`, or in the file that it names, or at the top."""
    if not isinstance(data, dict) or not (name := data.get("game", named)):
        raise BadKey(("game",), "is missing: name the game in the file, or with --game")
    with under("game"):
        kind = game_named(name)
    with under("currency"):
        currency = Currency.model_validate(data.get("currency", {}))
    for key in data.keys() - {"rules"}:
        if get_close_matches(key.lower(), ["rules"]):
            raise BadKey((key,), "unknown key; did you mean rules?")
    options = [key for key in data if get_close_matches(key, kind.rules_model.model_fields, 1, 0.8)]
    if options and "rules" in data:
        raise BadKey((options[0],), "is outside `rules`: indent it, or remove it")
    if options:
        return _from_options(kind.name, data, currency)
    if not isinstance(typed := data.get("rules") or {}, dict | str):
        raise BadKey(("rules",), "should hold keys and values, or name a file of them")
    with house_rules(typed, kind.name, beside) as rules:
        return house_game(kind.name, rules, currency)


def _from_options(name: str, data: Mapping[str, Any], currency: Currency) -> Game:
    rules = {key: data[key] for key in data if key not in ("game", "currency")}
    try:
        return house_game(name, rules, currency)
    except BadKey as error:
        raise BadKey(error.path[1:], error.problem) from None  # this file has no key `rules`


def _work_out(game: Game) -> MainGame:
    require_extra("numpy", "odds")
    from controller.odds.solvers import SOLVERS

    if game.name not in SOLVERS:
        raise BadInput(f"{game.title}'s main game has no solver: add --side-bets")
    with progress_bar("Counting every deal") as progress:
        return store.work_out(game, progress)


def _as_json(game: Game, main: MainGame | None, sides: dict[str, SideBetOdds]) -> Json:
    figures: dict[str, MainGame | SideBetOdds] = {**({"main": main} if main else {}), **sides}
    meters = {name: break_even(game, name, sides[name]) for name in game.progressives}
    played = main.side_bets if main else {}
    where_any = {
        "break_even": {name: None if at is None else float(at) for name, at in meters.items()},
        "as_dealt": [name for name in sides if game.depends_on_play(name) and name not in played],
    }
    return {
        "game": game.name,
        "house_edge": {name: float(each.house_edge) for name, each in figures.items()},
        "hit_rate": {name: float(each.hit_rate) for name, each in figures.items()},
        "exact": {name: str(each.house_edge) for name, each in figures.items()},
        **{key: value for key, value in where_any.items() if value},
    }
