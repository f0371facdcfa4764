"""Mississippi Stud. The dealer has no hand, and the Ante's table pays every bet."""

from collections.abc import Sequence
from dataclasses import replace

from controller.games.board import BoardRules, with_board
from controller.games.game import Game
from controller.games.layout import (
    ANTE,
    Deal,
    Decision,
    Place,
    Role,
    Size,
    Step,
    Wager,
    board_cards,
)
from controller.poker.hands import FIVE_CARD

_STREETS = {"third": "3rd", "fourth": "4th", "fifth": "5th"}
_ANTE = Wager(ANTE, "Ante", Role.OPENING, cards=("seat", "board"), ranking=FIVE_CARD)


def _bet(street: str, short: str) -> Wager:
    name, label = f"{street}_street", f"{short} Street"
    return replace(
        _ANTE, name=name, label=label, short=short, role=Role.STAY, lines=(), paytable=ANTE
    )


def _street(street: str, card: int) -> tuple[Step, Step]:
    def place(seats: Sequence[int]) -> list[Place]:
        return board_cards(card, card)

    prompt = f"{_STREETS[street]} Street: bet 1x to 3x or fold"
    return (
        Decision(street, prompt, Size(1, 3), spot=f"{street}_street", folds=True),
        Deal(f"deal_{street}", f"Deal {street} street", place),
    )


class MississippiStud(Game):
    name = "mississippi-stud"
    title = "Mississippi Stud"
    rules_model = BoardRules
    rules: BoardRules
    deal_steps = ("deal", *(f"deal_{street}" for street in _STREETS))
    all_wagers = (*(_bet(*street) for street in reversed(_STREETS.items())), _ANTE)
    hand_size = 2
    board_size = 3
    dealer_plays = False

    def plan(self) -> tuple[Step, ...]:
        streets = (step for card, name in enumerate(_STREETS, 1) for step in _street(name, card))
        return with_board(self.rules, Deal("deal", "Deal two cards each", self.hands_of), *streets)
