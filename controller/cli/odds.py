from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path

import click

from controller import __version__
from controller.cli.options import json_option, print_json, require_extra
from controller.cli.printing import console, print_table
from controller.cli.progress import progress_bar
from controller.errors import BadInput, suggest
from controller.files.schema import BadKey
from controller.files.yaml_file import YamlFile
from controller.games.catalog import GAMES
from controller.games.defaults import house_game
from controller.games.game import Game
from controller.games.rules_file import house_rules
from controller.odds import store
from controller.odds.figures import MainGame
from controller.odds.side_bets import SideBetOdds, side_bet_odds
from controller.poker.money import Currency, odds_text

NOTES = """\
Every deal is counted: nothing is sampled. The main game's edge is per Ante, under best play.
A hit is a round in which the wager is paid. Payout caps and rounding to a chip are left out."""


@click.command("odds")
@click.argument("target", metavar="FILE_OR_GAME")
@click.option(
    "--side-bets", "sides_only", is_flag=True, help="Leave out the main game, which is slow."
)
@json_option
def command(target: str, sides_only: bool, as_json: bool) -> None:
    """Exact house edges, for a game's defaults or any YAML with `game` and `rules`.

    \b
    Example:
      tablectl odds /etc/tablectl/table.yaml > odds.txt
    """
    game = _game(target)
    main = None if sides_only else store.load(game) or _work_out(game)
    sides = side_bet_odds(game) | (main.side_bets if main else {})
    if not as_json:
        _print_sheet(game, main, sides)
        return
    figures: dict[str, MainGame | SideBetOdds] = {**({"main": main} if main else {}), **sides}
    print_json(
        {
            "game": game.name,
            "house_edge": {name: float(each.house_edge) for name, each in figures.items()},
            "hit_rate": {name: float(each.hit_rate) for name, each in figures.items()},
            "exact": {name: str(each.house_edge) for name, each in figures.items()},
        }
    )


def _game(target: str) -> Game:
    if target.lower() in GAMES:
        return house_game(target)
    if target != "-" and not Path(target).exists():
        raise BadInput(f"{target}: is neither a file nor a game; {suggest(target, GAMES)}")
    file = YamlFile(target)
    with file.blamed():
        if not isinstance(file.data, dict) or "game" not in file.data:
            raise BadKey(("game",), "is missing")
        if not isinstance(typed := file.data.get("rules") or {}, dict | str):
            raise BadKey(("rules",), "should hold keys and values, or name a file of them")
        for key in file.data.keys() - {"rules"}:
            if get_close_matches(key.lower(), ["rules"]):
                raise BadKey((key,), "unknown key; did you mean rules?")
        name, currency = str(file.data["game"]), file.data.get("currency", {})
        with house_rules(typed, name, Path(target).parent) as rules:
            return house_game(name, rules, Currency.model_validate(currency))


def _work_out(game: Game) -> MainGame:
    require_extra("numpy", "odds")
    from controller.odds import holdem, stud

    solve = {"ultimate-holdem": holdem.solve, "caribbean-stud": stud.solve}.get(game.name)
    if solve is None:
        raise BadInput(f"{game.title}'s main game has no solver: `check` gives its side bets' odds")
    with progress_bar("Counting every deal") as progress:
        main = solve(game, progress)
    store.save(game, main)
    return main


def _print_sheet(game: Game, main: MainGame | None, sides: dict[str, SideBetOdds]) -> None:
    def percent(share: Fraction) -> str:
        return f"{float(share):.7%}"

    console.print(f"{game.title}: exact odds, by tablectl {__version__}", style="bold")
    options = (f"{name}: {value}" for name, value in store.deciding_options(game).items())
    console.print(f"Options: {', '.join(options)}\n", soft_wrap=True)
    rows = [["Main game", percent(main.house_edge), percent(main.hit_rate)]] if main else []
    rows += [
        [game.wagers[n].label, percent(o.house_edge), percent(o.hit_rate)] for n, o in sides.items()
    ]
    print_table(["Wager", ">House edge", ">Hit rate"], rows)
    if main:
        print_table(
            ["Best play", ">Share of deals"], ([how, percent(n)] for how, n in main.plays.items())
        )
    for name in game.rules.paytables:
        print_table([game.paid[name].label, ">Pays"], game.posted(name))
        if name in sides:
            hits = (
                [odds_text(o), percent(n), f"{float(1 / n):,.1f}"]
                for o, n in sides[name].chances.items()
            )
            print_table([">Paid at", ">Chance", ">One in"], hits)
    console.print(NOTES, soft_wrap=True)
    for name in filter(game.depends_on_play, sides):
        played = main and name in main.side_bets
        how = "the main game's best play" if played else "the cards as dealt, with no winner folded"
        console.print(f"{game.wagers[name].label} depends on play. Its figure is for {how}.")
