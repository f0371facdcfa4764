"""The sheet that `odds` prints, for a gaming manager to file."""

from collections.abc import Iterator
from fractions import Fraction

from controller import __version__
from controller.cli.paytables import break_even_words, paytable_warnings
from controller.cli.printing import console, print_table, print_warnings
from controller.games.game import Game
from controller.odds import store
from controller.odds.figures import MainGame, SideBetOdds
from controller.odds.progressives import envy_return, long_run_edge
from controller.odds.side_bets import odds_as_dealt
from controller.poker.money import Share, pay_text

NOTES = """\
Every deal is counted: nothing is sampled. The main game's edge is per Ante, under best play.
A hit is a round in which the wager is paid. Payout caps and rounding to a chip are left out."""


def print_sheet(game: Game, main: MainGame | None, sides: dict[str, SideBetOdds]) -> None:
    console.print(f"{game.title}: exact odds, by tablectl {__version__}", style="bold")
    options = (f"{name}: {value}".lower() for name, value in store.deciding_options(game).items())
    console.print(f"Options: {', '.join(options)}\n", soft_wrap=True)
    figures: list[tuple[str, MainGame | SideBetOdds]] = [("Main game", main)] if main else []
    figures += [(game.labels[name], odds) for name, odds in sides.items()]
    print_table(
        ["Wager", ">House edge", ">Hit rate"],
        ([label, _percent(each.house_edge), _percent(each.hit_rate)] for label, each in figures),
    )
    if main:
        plays = ([how, _percent(share)] for how, share in main.plays.items())
        print_table(["Best play", ">Share of deals"], plays)
    for name in filter(game.tables.__contains__, game.paid):
        print_table([game.labels[name], ">Pays"], game.posted(name))
        if name in sides:
            print_table([">Paid at", ">Chance", ">One in"], _chances(game, name, sides[name]))
        if name in game.progressives:
            console.print(*_of_meter(game, name, sides[name]), "", sep="\n", soft_wrap=True)
    console.print(NOTES, soft_wrap=True)
    for name in filter(game.depends_on_play, sides):
        console.print(_of_play(game, name, main), soft_wrap=True)
    print_warnings(paytable_warnings(game, {n: odds.house_edge for n, odds in sides.items()}))


def _percent(share: Fraction) -> str:
    return f"{float(share):.7%}"


def _chances(game: Game, name: str, odds: SideBetOdds) -> Iterator[list[str]]:
    """For each pay, as the table posts it. Lines that pay the same are counted together."""
    by_odds = odds.chances | {Fraction(0): odds.pushes}
    for pays in dict.fromkeys(row.pays for row in game.tables[name].rows):
        if chance := odds.shares.get(pays.part) if isinstance(pays, Share) else by_odds.get(pays):
            yield [pay_text(pays), _percent(chance), f"{float(1 / chance):,.1f}"]


def _of_meter(game: Game, name: str, odds: SideBetOdds) -> Iterator[str]:
    yield break_even_words(game, name, odds)
    yield f"The lines paid from the tray return {_percent(odds.tray_return)} of the stake."
    if (edge := long_run_edge(game, name, odds)) is not None:
        yield f"In the long run, with all that goes on the meter, the edge is {_percent(edge)}."
    if envy := envy_return(game, name):
        yield f"Envy takes {_percent(envy)} off the edge for each other seat that makes the bet."


def _of_play(game: Game, name: str, main: MainGame | None) -> str:
    dealt, opening = "the cards as dealt, with no winner folded", f"{game.labels[name]} depends on"
    if not (main and name in main.side_bets):
        return f"{opening} play. Its figure is for {dealt}."
    edge = _percent(odds_as_dealt(game, name).house_edge)
    return f"{opening} play. Its figure is for the main game's best play. On {dealt}, it is {edge}."
