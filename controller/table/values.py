"""Small values that inputs and state share, and how each is written in JSON.

Amounts are minor units in memory and decimal strings in JSON, so reading or writing one needs the
table's Currency as pydantic's context.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple, Self, TypeAlias

from pydantic import PlainSerializer, PlainValidator

from controller.errors import BadInput

MAX_SEATS = 7


class Spot(NamedTuple):
    seat: int
    wager: str

    def __str__(self) -> str:
        return f"{self.seat}.{self.wager}"


def parse_spot(typed: object) -> Spot:
    return _spot_named(str(typed))


@lru_cache(maxsize=256)
def _spot_named(typed: str) -> Spot:
    seat, _, wager = typed.strip().lower().partition(".")
    if not (seat.isdecimal() and wager):
        raise BadInput(
            f"{typed!r} is not a spot: write the seat, a dot and the wager, as in 3.ante"
        )
    return Spot(int(seat), wager)


SpotName = Annotated[Spot, PlainValidator(parse_spot), PlainSerializer(str)]
Amount = Annotated[
    int,
    PlainValidator(lambda typed, info: info.context.minor(typed)),
    PlainSerializer(lambda minor, info: info.context.text(minor)),
]

Level: TypeAlias = Amount | None
"""What lies on a spot: 0 is empty, and None is chips whose amount isn't known."""


@dataclass(frozen=True)
class Person:
    id: str
    name: str


class Draft:
    """State that the rules change in place, on a copy that `machine.apply` makes for them.

    Its containers hold only frozen values, which keeps that copy shallow.
    """

    def __init_subclass__(cls) -> None:
        _MUTABLE.add(cls)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = fields = self.__dict__.copy()
        for name, value in fields.items():
            if type(value) in _MUTABLE:
                fields[name] = value.copy()
        return twin


_MUTABLE: set[type] = {dict, list, set}
