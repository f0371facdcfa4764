"""What a table's daemon and its shipper say to each other about linked meters, on loopback.

The shipper fetches a Question, puts it to the floor, and posts the Answers. None of it depends on a
card until a supervisor has confirmed a share, at the showdown.
"""

from decimal import Decimal

from pydantic import Field

from controller.files.schema import Model
from controller.poker.money import Currency, TypedAmount
from controller.table.events import ClaimEvent

ROUTE = "/api/link"
ASK_SECONDS = 1.0
MOST_DIGITS = 60
SILENT_SECONDS = 6.0  # with no answer for this long, the link is down


class Terms(Model):
    """What all the wagers on one meter must agree on."""

    stake: str
    currency: Currency
    shares: dict[str, str]  # the chance of each, as an exact fraction
    exchange: list[str]  # its cards, if an exchange can better those chances


class Offer(Model):
    wager: str
    meter: str
    terms: Terms
    break_even: Decimal | None  # the most that the seed may be, if the table sets a limit


class Question(Model):
    table: str
    closed: int  # the last round that has been sealed
    offers: list[Offer]
    claims: list[ClaimEvent]


class Value(Model):
    offer: Offer
    amount: Decimal | None = Field(None, gt=0, lt=10**15, max_digits=MOST_DIGITS)
    contribution: Decimal = Field(Decimal(0), ge=0, le=1, max_digits=MOST_DIGITS)
    refusal: str | None = None  # why there is no amount


class Award(Model):
    wager: str
    round: int
    claim: int
    shares: dict[int, TypedAmount] = Field(default_factory=dict)  # by seat
    refusal: str | None = None  # why there are none


class Answers(Model):
    """A wager that has no value here has no link."""

    closed: int = 0  # as in the question
    values: list[Value] = Field(default_factory=list)
    awards: list[Award] = Field(default_factory=list)
