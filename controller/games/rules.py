"""The house options that every game has."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator
from typing_extensions import TypedDict

from controller.errors import BadInput
from controller.files.schema import AnyCase, Model
from controller.games.incidents import INCIDENT_KINDS, IncidentKind
from controller.games.side_bets import SideBet, SideBetName
from controller.poker.money import TypedAmount, TypedMultiple, TypedPay

__all__ = ["INCIDENT_KINDS", "IncidentKind", "Limit", "OptionalAmount", "Rules"]

_USUAL_AMOUNTS = tuple(map(Decimal, (1, 5, 10, 15, 20, 25, 50, 100)))


def _unless(word: str) -> BeforeValidator:
    return BeforeValidator(lambda typed: None if str(typed).lower() == word else typed)


OptionalAmount = Annotated[TypedAmount | None, _unless("none")]


# Not a Model, since `from` is a word of Python's.
ReportWin = TypedDict("ReportWin", {"from": TypedAmount, "times": TypedMultiple})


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
    paytables: dict[str, dict[str, TypedPay]]
    limits: dict[str, Limit]
    smallest_chip: OptionalAmount
    max_payout: OptionalAmount
    confirm_payout: OptionalAmount
    hold_on: tuple[Annotated[IncidentKind, AnyCase], ...]
    # Options that came later have defaults here too, for programs that state only the first ones.
    assume_stakes: bool = False
    quick_amounts: tuple[TypedAmount, ...] = Field(_USUAL_AMOUNTS, min_length=1, max_length=8)
    side_bets: dict[SideBetName, SideBet | None] = Field(default_factory=dict)
    capped: Annotated[tuple[Annotated[str, AnyCase], ...] | None, _unless("usual")] = None
    max_table_payout: OptionalAmount = None
    check_payouts: bool = False
    report_win: Annotated[ReportWin | None, _unless("none")] = None
    report_cash: OptionalAmount = None
