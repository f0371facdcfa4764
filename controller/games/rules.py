"""The house options that every game has."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import BeforeValidator, model_validator

from controller.errors import BadInput
from controller.files.schema import AnyCase, Model
from controller.poker.money import TypedAmount, TypedOdds

IncidentKind: TypeAlias = Literal[
    "late_bet",
    "bet_reduced",
    "outside_limits",
    "invalid_bet",
    "unread_card",
    "duplicate_card",
    "extra_card",
    "gap",
    "fault",
    "large_payout",
    "suspect_deck",
]
INCIDENT_KINDS: tuple[IncidentKind, ...] = get_args(IncidentKind)

OptionalAmount = Annotated[
    TypedAmount | None,
    BeforeValidator(lambda typed: None if str(typed).lower() == "none" else typed),
]


class Limit(Model):
    min: OptionalAmount = None
    max: OptionalAmount = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise BadInput("min is above max: swap them")
        return self


class Rules(Model):
    """Defaults live in config/games, so that a recorded round always states every option."""

    deal: Annotated[Literal["singly", "packets"], AnyCase]
    burn: tuple[Annotated[str, AnyCase], ...]
    side_bets_on_fold: bool
    paytables: dict[str, dict[str, TypedOdds]]
    limits: dict[str, Limit]
    smallest_chip: OptionalAmount
    max_payout: OptionalAmount
    confirm_payout: OptionalAmount
    hold_on: tuple[Annotated[IncidentKind, AnyCase], ...]
