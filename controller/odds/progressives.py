"""What a progressive costs the house, which depends on where its meter stands.

Every edge is for a lone player: nobody shares a hit, and nobody is paid envy.
"""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import floor

from controller.games.game import Game
from controller.odds.classes import showings
from controller.odds.figures import SideBetOdds, in_stakes, seed_in_stakes
from controller.odds.redraw import can_be_drawn_for, lowest_house_edge
from controller.odds.side_bets import odds_as_dealt


def share_chances(game: Game, wager: str) -> dict[Decimal, Fraction]:
    """The chance of winning each part of the meter, where 1 is all of it."""
    return odds_as_dealt(game, wager).shares


def house_edge_at(game: Game, wager: str, meter: Decimal) -> Fraction:
    return odds_as_dealt(game, wager).edge_at(in_stakes(game, wager, meter))


def envy_return(game: Game, wager: str) -> Fraction:
    """What envy pays a bet for each other seat that makes it too, in stakes.

    0 where the cards that all seats share can make a hand alone: those hands pay no envy, and
    they aren't counted apart.
    """
    bet = game.wagers[wager]
    shared = sum(place.hand != 1 for place in game.judged_places(bet))
    if wager not in game.envy or (bet.ranking and shared in bet.ranking.sizes):
        return Fraction(0)
    rows = [(game.envy[wager].row(game.line(bet, each)), n) for each, n in showings(game, bet)]
    paid = sum(n * in_stakes(game, wager, row.pays) for row, n in rows if row)
    return Fraction(paid, sum(n for _, n in rows))


def break_even(game: Game, wager: str, odds: SideBetOdds) -> Decimal | None:
    """The meter at which the house has no edge. None if no share is ever won."""
    if not odds.shares:
        return None
    minor = (1 - odds.tray_return) / odds.meter_return * (game.wagers[wager].stake or 0)
    return Decimal(max(round(minor), 0)).scaleb(-game.currency.places)


def highest_fair_meter(game: Game, wager: str) -> Decimal | None:
    """The most that it may stand at without favouring the player, even one who draws for it."""
    if (meter := break_even(game, wager, odds_as_dealt(game, wager))) is None:
        return None
    cent = Decimal(game.currency.text(1))

    @cache
    def edge(at: Decimal) -> Fraction:
        if not can_be_drawn_for(game, wager):
            return house_edge_at(game, wager, at)
        return lowest_house_edge(
            game, wager, in_stakes(game, wager, at) - seed_in_stakes(game, wager)
        )

    # The higher the meter, the more that player draws for it. So the edge falls ever faster, and a
    # line through two meters that are too high never points to one that is too low.
    higher = meter + cent
    while meter > 0 and edge(meter) < 0:
        slope = (edge(meter) - edge(higher)) / Fraction((higher - meter) / cent)
        higher, meter = meter, max(meter + cent * floor(edge(meter) / slope), Decimal(0))
    return meter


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
