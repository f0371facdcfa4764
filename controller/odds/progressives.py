"""What a progressive costs the house, which depends on where its meter stands.

Every figure is for a lone player: nobody shares a hit, and nobody is paid envy.
"""

from decimal import Decimal
from fractions import Fraction

from controller.games.game import Game
from controller.odds.figures import SideBetOdds, in_stakes, seed_in_stakes
from controller.odds.side_bets import odds_as_dealt


def share_chances(game: Game, wager: str) -> dict[Decimal, Fraction]:
    """The chance of winning each part of the meter, where 1 is all of it."""
    return odds_as_dealt(game, wager).shares


def house_edge_at(game: Game, wager: str, meter: Decimal) -> Fraction:
    odds = odds_as_dealt(game, wager)
    return 1 - odds.tray_return - odds.meter_return * in_stakes(game, wager, meter)


def break_even(game: Game, wager: str, odds: SideBetOdds) -> Decimal | None:
    """The meter at which the house has no edge. None if no share is ever won."""
    if not odds.shares:
        return None
    minor = (1 - odds.tray_return) / odds.meter_return * (game.wagers[wager].stake or 0)
    return Decimal(max(round(minor), 0)).scaleb(-game.currency.places)


def long_run_edge(game: Game, wager: str, odds: SideBetOdds) -> Fraction | None:
    """All that goes on a meter is won in the end: contributions, the reserve and each new seed.

    None for a linked meter, whose terms are the floor's, and for one that its lesser shares would
    keep pulling under the seed, since the top-ups then depend on the order of the hits.
    """
    meter, seed = game.progressives[wager], seed_in_stakes(game, wager)
    contribution, reserve = Fraction(meter.contribution or 0), Fraction(meter.reserve or 0)
    emptied = odds.shares.get(Decimal(1), Fraction(0))
    if meter.linked or (odds.meter_return - emptied) * seed > contribution:
        return None
    return 1 - odds.tray_return - contribution - reserve - emptied * seed
