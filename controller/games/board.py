"""The house option of a game with a board: its cards may all come in the opening deal."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from controller.files.schema import AnyCase
from controller.games.layout import Deal, Place, Step
from controller.games.rules import Rules


class BoardRules(Rules):
    board: Annotated[Literal["as_needed", "first", "after_hands"], AnyCase]


def with_board(rules: BoardRules, hands: Deal, *later: Step) -> tuple[Step, ...]:
    """The steps under that option. Each deal among `later` is of board cards."""
    if rules.board == "as_needed":
        return hands, *later
    board = [place for step in later if isinstance(step, Deal) for place in step.places(())]

    def places(seats: Sequence[int]) -> list[Place]:
        return (
            board + hands.places(seats) if rules.board == "first" else hands.places(seats) + board
        )

    return replace(hands, places=places), *(step for step in later if not isinstance(step, Deal))
