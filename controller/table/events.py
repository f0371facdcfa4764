"""What an input can cause. The journal records these after it, and people read nothing else."""

from typing import Any, Literal, NamedTuple, TypeAlias

from typing_extensions import TypedDict

from controller.games.summary import IncidentSummary, Money, ResultSummary, RoundSummary
from controller.poker.cards import Card
from controller.table.values import Person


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


class Staff(TypedDict):
    id: str
    name: str


def staff(person: Person | None) -> Staff | None:
    return Staff(id=person.id, name=person.name) if person else None


class DealtRound(RoundSummary):
    table: str
    test: bool
    dealt_by: Staff | None
    handled_by: list[str]
    flags: list[Literal["no_dealer"]]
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
