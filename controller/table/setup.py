"""The part of a table's config that the state machine runs on. It is recorded with every round."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from controller.files.schema import Model, OneLine, matching, under
from controller.games.catalog import game_named
from controller.games.errata import REVISION
from controller.games.game import Game
from controller.poker.money import Currency, TypedAmount
from controller.table.values import Spot, SpotName

TableName = Annotated[
    str, matching(r"[A-Za-z0-9][\w.-]{0,31}", "use up to 32 letters, digits, dots and dashes")
]


def parse_table_name(typed: str) -> str:
    with under("table"):
        return TypeAdapter[str](TableName).validate_python(typed)


TimeOfDay = Annotated[
    str, matching(r"([01]?\d|2[0-3]):[0-5]\d", "write a time on the 24-hour clock, such as 06:00")
]


class GamingDay(Model):
    """The game never looks at this. It is recorded so that reports need nothing but the log."""

    starts: TimeOfDay = "06:00"
    zone: str | None = None  # the reader's own, if not given
    shifts: dict[Annotated[str, OneLine], TimeOfDay] = Field(
        {"day": "06:00", "swing": "14:00", "grave": "22:00"}, min_length=1
    )


class Setup(Model):
    table: str
    test: bool
    game: str
    rules: dict[str, Any]  # every option, defaults included
    seats: int
    currency: Currency
    grace_ms: int
    double_press_ms: int
    gaming_day: GamingDay = GamingDay()
    count_every: int | None = None
    without_sensor: tuple[SpotName, ...] = ()
    chips: tuple[TypedAmount, ...] = ()  # the house's values; if none are listed, any is taken
    revision: int = Field(REVISION, ge=1)  # of the rules: see games/errata.py

    @cached_property
    def house(self) -> Game:
        return game_named(self.game).of_revision(self.revision, self.rules, self.currency)

    @cached_property
    def chip_values(self) -> tuple[int, ...]:
        return tuple(sorted(set(map(self.currency.minor, self.chips)), reverse=True))

    @cached_property
    def spots(self) -> tuple[Spot, ...]:
        seats = range(1, self.seats + 1)
        return tuple(Spot(seat, wager) for seat in seats for wager in self.house.wagers)

    @cached_property
    def opening_spots(self) -> tuple[Spot, ...]:
        """Those that a round's first card locks."""
        return tuple(spot for spot in self.spots if self.house.wagers[spot.wager].opens)
