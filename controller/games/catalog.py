"""The games that a table can deal."""

from controller.errors import BadInput, suggest
from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.mississippi import MississippiStud
from controller.games.stud import Stud
from controller.games.three_card import ThreeCardPoker

GAMES: dict[str, type[Game]] = {
    game.name: game for game in (Holdem, Stud, ThreeCardPoker, MississippiStud)
}


def game_named(typed: object) -> type[Game]:
    name = str(typed).strip().lower()
    if name not in GAMES:
        raise BadInput(f"unknown game {name!r}; {suggest(name, GAMES)}")
    return GAMES[name]
