"""Side bets that folds or exchanges change, as they end under the main game's best play."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from controller.games.game import Game
from controller.games.layout import BOARD, Role, Source
from controller.odds.classes import Classes
from controller.odds.figures import SideBetOdds
from controller.odds.side_bets import odds_over

Part: TypeAlias = Literal["seat", "board", "hand"]
"""The cards that every solver follows. "hand" is the seat's final cards together with the board."""

_SOURCES: dict[Part, tuple[Source, ...]] = {
    "seat": ("seat",),
    "board": (BOARD,),
    "hand": ("final", BOARD),
}


def followed(game: Game) -> dict[str, Part]:
    """The side bets that depend on play and that the solvers work out, with the cards of each."""
    parts: dict[str, Part] = {}
    for name, wager in game.wagers.items():
        if wager.role is Role.SIDE and game.depends_on_play(name):
            places = set(game.judged_places(wager))
            # Before an exchange, the final hand lies in the same places as the first.
            alike = [part for part in _SOURCES if places == set(game.places_of(_SOURCES[part]))]
            if alike:
                parts[name] = alike[-1 if game.is_redrawn(name) else 0]
    return parts


def played_odds(
    game: Game, deals: int, ending: Callable[[Part, bool], Classes]
) -> dict[str, SideBetOdds]:
    """`ending` gives those cards over all the deals or, if told to, over those not folded."""
    odds = {}
    for name, part in followed(game).items():
        classes = ending(part, not game.survives_fold(name))
        odds[name] = odds_over(game, name, classes, deals - sum(classes.values()))
    return odds
