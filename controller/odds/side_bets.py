"""Side bets, counted at once: the game judges one hand of each class."""

from collections import Counter
from fractions import Fraction

from controller.games.game import LOSE, Game, Verdict
from controller.games.layout import Role
from controller.games.showing import Showing
from controller.odds.classes import Classes, classes_for
from controller.odds.figures import SideBetOdds, odds_from
from controller.odds.redraw import can_be_drawn_for, lowest_house_edge

__all__ = ["SideBetOdds", "odds_as_dealt", "odds_over", "side_bet_odds", "worst_case_edges"]


def side_bet_odds(game: Game) -> dict[str, SideBetOdds]:
    """On the cards as first dealt, for a player who never folds a winner."""
    sides = (wager for wager in game.wagers.values() if wager.role is Role.SIDE)
    return {wager.name: odds_as_dealt(game, wager.name) for wager in sides}


def worst_case_edges(game: Game) -> dict[str, Fraction]:
    """The least that the house keeps of each side bet, with any meter at its seed.

    One that takes in both the final hand and the dealer's cards is judged with no exchange.
    """
    return {
        name: lowest_house_edge(game, name) if can_be_drawn_for(game, name) else odds.house_edge
        for name, odds in side_bet_odds(game).items()
    }


def odds_as_dealt(game: Game, name: str) -> SideBetOdds:
    return odds_over(game, name, classes_for(game, game.wagers[name]))


def odds_over(game: Game, name: str, classes: Classes, folded: int = 0) -> SideBetOdds:
    """`folded` counts the deals, beyond those in `classes`, in which a fold has lost the bet."""
    places, verdicts = game.judged_places(game.wagers[name]), Counter[Verdict]({LOSE: folded})
    for cards, count in classes.items():
        verdicts[game.judge(name, Showing(dict(zip(places, cards, strict=False)), 1))] += count
    return odds_from(game, name, verdicts)
