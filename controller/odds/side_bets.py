"""Side bets, counted at once: the game judges one hand of each class."""

from collections import Counter
from fractions import Fraction

from controller.games.game import Game, Verdict
from controller.games.layout import Role
from controller.odds.classes import showings
from controller.odds.figures import SideBetOdds, odds_from
from controller.odds.redraw import can_be_drawn_for, lowest_house_edge

__all__ = ["SideBetOdds", "odds_as_dealt", "side_bet_odds", "worst_case_edges"]


def side_bet_odds(game: Game) -> dict[str, SideBetOdds]:
    """On the cards as first dealt, for a player who never folds a winner."""
    sides = (wager for wager in game.wagers.values() if wager.role is Role.SIDE)
    return {wager.name: odds_as_dealt(game, wager.name) for wager in sides}


def worst_case_edges(game: Game) -> dict[str, Fraction]:
    """The least that the house keeps of each side bet, with any meter at its seed.

    One that takes in the final hand and the dealer's hidden cards is judged with no exchange.
    """
    return {
        name: lowest_house_edge(game, name) if can_be_drawn_for(game, name) else odds.house_edge
        for name, odds in side_bet_odds(game).items()
    }


def odds_as_dealt(game: Game, name: str) -> SideBetOdds:
    verdicts = Counter[Verdict]()
    for showing, count in showings(game, game.wagers[name]):
        verdicts[game.judge(name, showing)] += count
    return odds_from(game, name, verdicts)
