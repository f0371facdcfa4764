"""The part of a table's config that the state machine runs on. It is recorded with every round."""

from functools import cached_property
from typing import Any

from controller.files.schema import Model
from controller.games.catalog import game_named
from controller.games.game import Game
from controller.poker.money import Currency
from controller.table.values import Spot


class Setup(Model):
    table: str
    test: bool
    game: str
    rules: dict[str, Any]  # every option, defaults included
    seats: int
    currency: Currency
    grace_ms: int
    double_press_ms: int
    count_every: int | None = None

    @cached_property
    def house(self) -> Game:
        return game_named(self.game)(self.rules, self.currency)

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        seats = range(1, self.seats + 1)
        return tuple(Spot(seat, wager) for seat in seats for wager in self.house.wagers)
