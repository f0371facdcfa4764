"""Everything that can happen to a table. These are what the journal records and replay applies."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from controller.files.schema import AnyCase
from controller.poker.cards import DECK, Card, TypedCard
from controller.table.day.entries import SeatPlayer, TrayInput
from controller.table.setup import Setup
from controller.table.timed import Action as Action  # released from here
from controller.table.timed import Reason, Supervised, Timed
from controller.table.values import Amount, Level, Person, SpotName

Word = Annotated[str, AnyCase]
POWER = "power"


# From the wires and the daemon


@dataclass(frozen=True, kw_only=True)
class Draw(Timed):
    do: Literal["card"] = "card"
    card: Card


@dataclass(frozen=True, kw_only=True)
class Chips(Timed):
    do: Literal["chips"] = "chips"
    spot: SpotName
    amount: Level
    since: int  # the last moment at which the sensor is known to have read otherwise


@dataclass(frozen=True, kw_only=True)
class Press(Timed):
    do: Literal["next"] = "next"
    by: str | None = None  # nobody, for the key on the table


@dataclass(frozen=True, kw_only=True)
class Settled(Timed):
    """Every change on the felt up to `covers` has been reported, or the wait for that is over."""

    do: Literal["settled"] = "settled"
    covers: int
    timed_out: bool = False


@dataclass(frozen=True, kw_only=True)
class Tick(Timed):
    do: Literal["tick"] = "tick"


@dataclass(frozen=True, kw_only=True)
class Close(Timed):
    """A card is about to be drawn at the showdown, and closes the round."""

    do: Literal["close"] = "close"


@dataclass(frozen=True, kw_only=True)
class Lost(Timed):
    do: Literal["lost"] = "lost"
    device: str
    role: Literal["reader", "sensors", "keys"]
    spots: tuple[SpotName, ...] = ()
    chattering: bool = False


@dataclass(frozen=True, kw_only=True)
class Found(Timed):
    do: Literal["found"] = "found"
    device: str


@dataclass(frozen=True, kw_only=True)
class Damaged(Timed):
    do: Literal["damaged"] = "damaged"
    device: str


@dataclass(frozen=True, kw_only=True)
class Stalled(Timed):
    """A card or key and some chips came while nothing was looking, in an order that isn't known."""

    do: Literal["stalled"] = "stalled"


@dataclass(frozen=True, kw_only=True)
class Restart(Timed):
    """The table is blind until Found(POWER) says that every device has reported."""

    do: Literal["restart"] = "restart"
    engine: str


@dataclass(frozen=True, kw_only=True)
class Fault(Timed):
    do: Literal["fault"] = "fault"


@dataclass(frozen=True, kw_only=True)
class Configure(Timed):
    do: Literal["configure"] = "configure"
    setup: Setup


@dataclass(frozen=True, kw_only=True)
class SignIn(Timed):
    do: Literal["sign_in"] = "sign_in"
    dealer: Person


@dataclass(frozen=True, kw_only=True)
class SignOut(Timed):
    do: Literal["sign_out"] = "sign_out"
    by: str


# From the floor, by way of the shipper


@dataclass(frozen=True, kw_only=True)
class FloorMeter(Timed):
    """What a linked meter stands at. With no amount the link is down."""

    do: Literal["meter"] = "meter"
    wager: str
    amount: Decimal | None
    contribution: Decimal = Decimal(0)  # the part of each stake that goes on the meter


@dataclass(frozen=True, kw_only=True)
class FloorAward(Timed):
    do: Literal["award"] = "award"
    wager: str
    round: int
    claim: int
    shares: dict[int, Amount]  # by seat


# The dealer's actions


@dataclass(frozen=True, kw_only=True)
class KeyStake(Action):
    do: Literal["stake"] = "stake"
    seat: int
    spot: Word
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Toke(Action):
    """This much of a spot's chips is a bet for the dealer."""

    do: Literal["toke"] = "toke"
    seat: int
    spot: Word
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class RepeatStakes(Action):
    do: Literal["same_stakes"] = "same_stakes"
    seat: int | None = None


@dataclass(frozen=True, kw_only=True)
class Fold(Action):
    do: Literal["fold"] = "fold"
    seat: int


@dataclass(frozen=True, kw_only=True)
class Discard(Action):
    do: Literal["discard"] = "discard"
    seat: int
    card: TypedCard | None = None
    index: int | None = None


@dataclass(frozen=True, kw_only=True)
class StartCount(Action):
    do: Literal["count"] = "count"
    what: Annotated[Literal["stub", "deck"], AnyCase]


@dataclass(frozen=True, kw_only=True)
class CancelCount(Action):
    do: Literal["cancel_count"] = "cancel_count"


# A supervisor's rulings


@dataclass(frozen=True, kw_only=True)
class Ruling(Supervised):
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class OnRound(Ruling):
    round: int | None = None  # the one that the supervisor saw; it must still be the open one


@dataclass(frozen=True, kw_only=True)
class Resume(OnRound):
    do: Literal["resume"] = "resume"
    incidents: tuple[int, ...] | None = None  # the numbers of the only ones to lift


@dataclass(frozen=True, kw_only=True)
class SetStake(OnRound):
    do: Literal["set_stake"] = "set_stake"
    seat: int
    spot: Word
    amount: Amount
    toke: Amount | None = None  # by default it stands


@dataclass(frozen=True, kw_only=True)
class EnterCard(OnRound):
    do: Literal["enter_card"] = "enter_card"
    card: TypedCard
    seat: int | None = None
    hand: Annotated[Literal["dealer", "board"] | None, AnyCase] = None
    index: int | None = None


@dataclass(frozen=True, kw_only=True)
class SetDiscard(OnRound):
    do: Literal["set_discard"] = "set_discard"
    seat: int
    card: TypedCard | None = None
    index: int | None = None


@dataclass(frozen=True, kw_only=True)
class MissedCard(OnRound):
    do: Literal["missed_card"] = "missed_card"
    at: int | None = None
    cards: Annotated[int, Field(ge=1, le=len(DECK))] = 1  # in a row
    first: Annotated[Literal["chips", "card"], AnyCase] = "chips"  # if chips moved in the gap


@dataclass(frozen=True, kw_only=True)
class BurnCard(OnRound):
    do: Literal["burn_card"] = "burn_card"
    at: int | None = None


@dataclass(frozen=True, kw_only=True)
class SetSeats(OnRound):
    do: Literal["set_seats"] = "set_seats"
    seats: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class DeadHand(OnRound):
    do: Literal["dead_hand"] = "dead_hand"
    seat: int
    dead: bool = True


@dataclass(frozen=True, kw_only=True)
class Void(OnRound):
    do: Literal["void"] = "void"


@dataclass(frozen=True, kw_only=True)
class KeyShare(OnRound):
    """The amount of a share of a linked meter, while the floor can't give it."""

    do: Literal["key_share"] = "key_share"
    seat: int
    wager: Word | None = None  # a felt with one progressive needn't say
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class CloseSeat(Ruling):
    do: Literal["close_seat"] = "close_seat"
    seat: int
    closed: bool = True


@dataclass(frozen=True, kw_only=True)
class KeyByHand(Ruling):
    do: Literal["key_by_hand"] = "key_by_hand"
    seat: int
    spot: Word | None = None  # every spot of the seat
    by_hand: bool = True


@dataclass(frozen=True, kw_only=True)
class SetLimits(Ruling):
    do: Literal["set_limits"] = "set_limits"
    spot: Word
    min: Amount | None = None
    max: Amount | None = None


@dataclass(frozen=True, kw_only=True)
class SetMeter(Ruling):
    do: Literal["set_meter"] = "set_meter"
    wager: Word | None = None
    amount: Amount


@dataclass(frozen=True, kw_only=True)
class Amend(Ruling):
    """The reason is the note. An adjustment is money paid to a seat, or collected from it."""

    do: Literal["amend"] = "amend"
    round: int
    seat: int | None = None
    pay: Amount | None = None
    collect: Amount | None = None


AnyAction: TypeAlias = KeyStake | Toke | RepeatStakes | Fold | Discard | StartCount | CancelCount
RoundRuling: TypeAlias = (
    Resume
    | SetStake
    | EnterCard
    | SetDiscard
    | MissedCard
    | BurnCard
    | SetSeats
    | DeadHand
    | KeyShare
    | Void
)
TableRuling: TypeAlias = CloseSeat | KeyByHand | SetLimits | SetMeter | Amend
AnyRuling: TypeAlias = RoundRuling | TableRuling
Outage: TypeAlias = Lost | Found | Damaged | Restart
Waiting: TypeAlias = Draw | Press | Chips
Input: TypeAlias = (
    Waiting
    | Outage
    | Settled
    | Stalled
    | Tick
    | Close
    | Fault
    | Configure
    | SignIn
    | SignOut
    | FloorMeter
    | FloorAward
    | AnyAction
    | AnyRuling
    | SeatPlayer
    | TrayInput
)
