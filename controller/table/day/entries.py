"""The inputs of the table's day."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from controller.errors import BadInput
from controller.files.schema import OneLine, Whole, matching
from controller.poker.money import TOO_MUCH
from controller.table.timed import Action, Reason, Supervised
from controller.table.values import Amount

MAX_CHIP_VALUES = 16
_SLIP_ADVICE = "write the slip's number, in up to 20 characters"


def _each_value_once(typed: object, info: ValidationInfo) -> object:
    """5 and 5.00 are one chip, and one of their counts would be lost."""
    assert info.context is not None
    if isinstance(typed, dict) and len(typed) > MAX_CHIP_VALUES:
        raise BadInput(f"lists more than {MAX_CHIP_VALUES} chip values")
    if isinstance(typed, dict) and len(set(map(info.context.minor, typed))) < len(typed):
        raise BadInput("lists a chip value twice: add its counts together")
    return typed


def _highest_first(chips: dict[int, int]) -> dict[int, int]:
    if 0 in chips:
        raise BadInput("lists a chip that is worth nothing")
    if total(chips) >= TOO_MUCH:
        raise BadInput("is more than any tray holds: check the counts")
    return {value: chips[value] for value in sorted(chips, reverse=True) if chips[value]}


def total(chips: dict[int, int]) -> int:
    return sum(value * count for value, count in chips.items())


def _card_number(typed: object) -> str | None:
    number = "".join(str(typed).split()).upper()
    if number == "NONE":
        return None
    if not re.fullmatch(r"(?=.*\d)[A-Z\d-]{1,24}", number, re.ASCII):
        raise BadInput("write the card's number, in up to 24 digits and letters, or none")
    return number


ChipCount = Annotated[
    dict[Amount, Annotated[int, Field(ge=0), Whole]],
    BeforeValidator(_each_value_once),
    AfterValidator(_highest_first),
]
CardNumber = Annotated[str | None, BeforeValidator(_card_number)]


@dataclass(frozen=True, kw_only=True)
class SeatPlayer(Action):
    do: Literal["seat_player"] = "seat_player"
    seat: int
    player: CardNumber


@dataclass(frozen=True, kw_only=True)
class BuyIn(Action):
    do: Literal["buy_in"] = "buy_in"
    amount: Amount
    seat: int | None = None
    gaming_day: str = ""  # from the daemon, which has the calendar


@dataclass(frozen=True, kw_only=True)
class Booked(Supervised):
    """Ordinary work, so unlike a ruling it needs no reason."""

    reason: Reason | None = None


@dataclass(frozen=True, kw_only=True)
class OpenTable(Booked):
    do: Literal["open_table"] = "open_table"
    tray: ChipCount


@dataclass(frozen=True, kw_only=True)
class CloseTable(Booked):
    do: Literal["close_table"] = "close_table"
    tray: ChipCount


@dataclass(frozen=True, kw_only=True)
class Slip(Booked):
    chips: ChipCount
    slip: Annotated[str, OneLine, matching(r"(?=.*\d).{1,20}", _SLIP_ADVICE)]


@dataclass(frozen=True, kw_only=True)
class Fill(Slip):
    do: Literal["fill"] = "fill"


@dataclass(frozen=True, kw_only=True)
class Credit(Slip):
    do: Literal["credit"] = "credit"


@dataclass(frozen=True, kw_only=True)
class CountDrop(Booked):
    do: Literal["count_drop"] = "count_drop"
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Recount(Supervised):
    """In place of the latest count: the opener of an open table, or the closer of a closed one."""

    do: Literal["recount"] = "recount"
    tray: ChipCount
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class Strike(Supervised):
    """Takes a buy-in, fill or credit that was keyed wrongly out of the totals."""

    do: Literal["strike"] = "strike"
    entry: int
    reason: Reason


TrayInput: TypeAlias = OpenTable | CloseTable | Recount | Fill | Credit | BuyIn | CountDrop | Strike
