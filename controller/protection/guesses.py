"""What a player may be seeing. The chance of a false alarm is shared among these by weight."""

from itertools import combinations
from typing import NamedTuple

from controller.errors import listed
from controller.games.holdem import Holdem
from controller.games.layout import BOARD, DEALER
from controller.games.stud import Stud

_ORDINALS = ("first", "second", "third", "fourth")


class Guess(NamedTuple):
    words: str
    hand: str  # DEALER or BOARD
    cards: tuple[int, ...]  # from 0, among that hand's cards that are dealt face down
    weight: float


class Fit(NamedTuple):
    """How one seat's decisions in one round fit a guess."""

    factor: float  # their chance given the real cards, over its average for all that might be
    oddness: float  # that average, over their chance for a player who sees nothing


def _stud_guesses(size: int, weight: float) -> list[Guess]:
    def words(cards: tuple[int, ...]) -> str:
        if size == len(_ORDINALS):
            return "all four of the dealer's hole cards"
        return f"the dealer's {listed(_ORDINALS[n] for n in cards)} hole card{'s' * (size > 1)}"

    sets = list(combinations(range(len(_ORDINALS)), size))
    return [Guess(words(cards), DEALER, cards, weight / len(sets)) for cards in sets]


GUESSES: dict[str, list[Guess]] = {
    Holdem.name: [
        Guess("the dealer's first card", DEALER, (0,), 0.35),
        Guess("the dealer's second card", DEALER, (1,), 0.35),
        Guess("both of the dealer's cards", DEALER, (0, 1), 0.1),
        *(Guess(f"the flop's {_ORDINALS[n]} card", BOARD, (n,), 0.04) for n in range(3)),
        Guess("the turn card", BOARD, (3,), 0.04),
        Guess("the river card", BOARD, (4,), 0.04),
    ],
    Stud.name: [
        *_stud_guesses(1, 0.5),
        *_stud_guesses(2, 0.2),
        *_stud_guesses(3, 0.25),
        *_stud_guesses(4, 0.05),
    ],
}
