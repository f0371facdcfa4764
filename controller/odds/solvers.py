"""Each game's solver. They need NumPy, which nothing on a table's own path does."""

from collections.abc import Callable

from controller.games.game import Game
from controller.games.holdem import Holdem
from controller.games.mississippi import MississippiStud
from controller.games.stud import Stud
from controller.games.three_card import ThreeCardPoker
from controller.odds.figures import MainGame
from controller.odds.solving import holdem, mississippi, stud, three_card

SOLVERS: dict[str, Callable[[Game, Callable[[float], None]], MainGame]] = {
    Holdem.name: holdem.solve,
    Stud.name: stud.solve,
    ThreeCardPoker.name: three_card.solve,
    MississippiStud.name: mississippi.solve,
}
