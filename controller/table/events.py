"""What an input can cause. The journal records these after it, and people read nothing else."""

from typing import Any, Literal, NamedTuple, NotRequired, TypeAlias

from typing_extensions import TypedDict

from controller.games.meter import Kind
from controller.games.summary import IncidentSummary, Money, ResultSummary, RoundSummary
from controller.poker.cards import Card
from controller.table.values import Person

Flag: TypeAlias = Literal["no_dealer", "table_closed"]


class Event(NamedTuple):
    """Ready for the journal. `data` has the shape that EVENTS gives for its type."""

    type: str
    data: dict[str, Any]


class StepEvent(TypedDict):
    round: int
    step: str


class LockedEvent(TypedDict):
    round: int
    stakes: dict[str, Money]


class IncidentEvent(IncidentSummary):
    number: int
    round: int | None


class RefusedEvent(TypedDict):
    do: str
    why: str


class WithdrawnEvent(TypedDict):
    round: int
    seat: int


class ResultEvent(WithdrawnEvent, ResultSummary):
    corrected: bool


class RulingEvent(TypedDict):
    round: int | None
    do: str
    by: str
    reason: str
    before: dict[str, Any]
    after: dict[str, Any]


class AmendmentEvent(TypedDict):
    round: int
    seat: int | None
    adjustment: Money
    note: str
    by: str


class CountEvent(TypedDict):
    what: Literal["stub", "deck"]
    right: bool
    twice: list[Card]
    missing: list[Card]
    unread: int


class BookingEntry(TypedDict):
    kind: Kind
    amount: str  # with any fraction of a cent
    seat: NotRequired[int]
    share: NotRequired[str]
    keyed: NotRequired[bool]  # by a supervisor, since the floor couldn't be reached


class MeterEvent(TypedDict):
    """What a round or a ruling did to a meter. A linked one's entries are only its shares."""

    round: int | None
    wager: str
    label: str
    linked: str | None
    stakes: int  # how many were in action
    entries: list[BookingEntry]
    shown: NotRequired[str]  # the meter as the round closed, unless its link was down
    account: NotRequired[dict[str, str]]  # of a table's own meter, afterwards
    claim: NotRequired[int]  # the one that a linked meter's shares were won under


class ClaimEvent(TypedDict):
    round: int
    wager: str
    linked: str
    claim: int  # from 1 in each round; a later one takes the place of those before
    stakes: int
    shares: dict[str, str]  # by seat


class Staff(TypedDict):
    id: str
    name: str


def staff(person: Person | None) -> Staff | None:
    return Staff(id=person.id, name=person.name) if person else None


class CurrencyFacts(TypedDict):
    symbol: str
    places: int


class TrayDetails(TypedDict, total=False):
    dealer: Staff  # the second signature, on all but a buy-in and the drop
    chips: dict[str, int]  # how many of each value, highest first
    slip: str
    of: Literal["opener", "closer"]  # what a recount replaces
    strikes: int  # an entry
    seat: int | None
    player: str | None
    gaming_day: str


class TrayEvent(TrayDetails):
    """One entry of the table's day."""

    entry: int  # among all of this log's
    day: int  # which opening it belongs to; 0 for a buy-in at a table that was never opened
    do: Literal[
        "open_table", "close_table", "recount", "fill", "credit", "buy_in", "count_drop", "strike"
    ]
    amount: str
    currency: CurrencyFacts
    by: str
    reason: str | None


class SeatedEvent(TypedDict):
    seat: int
    player: str | None
    by: str
    buy_ins: NotRequired[list[int]]  # the entries that were keyed just before the card


class DealtRound(RoundSummary):
    table: str
    test: bool
    dealt_by: Staff | None
    handled_by: list[str]
    flags: list[Flag]
    set_aside: list[Card]


class ClosedEvent(TypedDict):
    summary: DealtRound
    arrivals: list[list[Any]]  # as round.Arrival


EventData: TypeAlias = (
    StepEvent
    | LockedEvent
    | IncidentEvent
    | RefusedEvent
    | ResultEvent
    | WithdrawnEvent
    | RulingEvent
    | AmendmentEvent
    | CountEvent
    | MeterEvent
    | ClaimEvent
    | TrayEvent
    | SeatedEvent
    | ClosedEvent
)
EVENTS: dict[str, type] = {
    "step": StepEvent,
    "locked": LockedEvent,
    "incident": IncidentEvent,
    "refused": RefusedEvent,
    "result": ResultEvent,
    "result_withdrawn": WithdrawnEvent,
    "ruling": RulingEvent,
    "amendment": AmendmentEvent,
    "count": CountEvent,
    "meter": MeterEvent,
    "claim": ClaimEvent,
    "tray": TrayEvent,
    "seated": SeatedEvent,
    "round_closed": ClosedEvent,
}
# What a later version may word otherwise, by its path.
WORDING = frozenset(
    {
        "incident.text",
        "refused.why",
        "round_closed.summary.incidents.text",
        "round_closed.summary.dealer.call",
        "round_closed.summary.seats.call",
    }
)
