"""The order of a seat's spots on the felt, which isn't the order in which they are paid."""

from controller.games.game import Game
from controller.games.layout import Role

_ROLES = (Role.OPENING, Role.STAY, Role.FEE, Role.SIDE)


def spot_order(game: Game) -> list[str]:
    """The main game's wagers as they are bet, and then the side bets."""
    names = dict.fromkeys([*(step.spot for step in game.decisions()), *game.wagers])
    return sorted(names, key=lambda name: _ROLES.index(game.wagers[name].role))
