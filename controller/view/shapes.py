"""The JSON of the public view. Screens show its words, and decide by its codes."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, Required, TypeAlias, TypeGuard

from typing_extensions import TypedDict

from controller.games.summary import IncidentSummary, Json, Money, ResultSummary
from controller.poker.cards import Card
from controller.table.events import CurrencyFacts, IncidentEvent, Staff
from controller.words import KeyCode, NoteCode, PromptCode

Shown: TypeAlias = str | None
"""What lies on a spot: None if it is empty, and "?" for chips whose amount isn't known."""

SeatState: TypeAlias = Literal[
    "empty", "closed", "betting", "in", "deciding", "exchanging", "folded", "returned"
]


class Heading(TypedDict):
    name: str
    label: str
    short: str


class WagerHeading(Heading):
    role: str
    stake: NotRequired[str]  # the only one that it takes
    closed: NotRequired[bool]  # a stake on it is returned


class MeterView(TypedDict):
    wager: str
    label: str
    amount: Money  # None while its link is down
    linked: str | None


class SpotView(TypedDict, total=False):
    """A mark is there only when it is true."""

    sensed: Required[Shown]
    stake: Required[Shown]
    locked: bool
    keyed: bool
    by_hand: bool
    unknown: bool
    moved: bool
    ignored: bool
    stays: bool  # its seat has folded, and it is still in action
    paid: bool  # the payout check has seen it settled rightly
    problem: str
    assumed: str
    toke: str
    give_back: Shown  # a stake that was collected in a round that has just been voided


class AtCap(TypedDict):
    """Wins that are paid as one amount, the table's maximum."""

    wagers: list[str]
    paid: str


class ResultView(ResultSummary):
    paid: str
    corrected: bool
    call_supervisor: bool
    hand_over: NotRequired[dict[str, str]]  # by progressive: its net and its collected stake
    at_cap: NotRequired[AtCap]
    lines: NotRequired[dict[str, str]]  # by wager or award: the posted line that it won on


class HandView(TypedDict, total=False):
    """All but `dealt` comes with the showdown."""

    dealt: Required[int]
    cards: list[Card]
    hand: str | None
    best_five: list[Card] | None
    call: str | None
    draw: Card
    discard: Card | None


class HouseView(HandView):
    size: int
    qualifies: NotRequired[bool | None]


class SeatView(HandView):
    seat: int
    state: SeatState
    discard_known: bool
    spots: dict[str, SpotView]
    call_lines: NotRequired[list[str]]
    as_dealt: NotRequired[list[Card]]
    order: NotRequired[int]
    needs_discard: NotRequired[bool]
    needs_stake: NotRequired[bool]
    multiples: NotRequired[dict[str, list[int]]]  # of the Ante, that each bet may be
    dead: NotRequired[bool]
    player: NotRequired[str]  # a loyalty card's number
    result: NotRequired[ResultView]


class IncidentView(IncidentSummary):
    held: bool  # the hold's banner says this already
    mended: bool  # a ruling has dealt with it


class HoldView(IncidentSummary):
    index: int  # among the round's incidents
    number: int  # among the table's, as a resume names it
    at: int | None  # the number of its card, or of one that was missed in its gap
    rulings: list[str]  # best first


class Note(TypedDict):
    code: NoteCode
    text: str
    cards: NotRequired[list[Card]]  # that a count found missing
    number: NotRequired[int]  # of its incident


class NextCard(TypedDict):
    hand: int | str
    index: int
    words: str


class View(TypedDict):
    table: str
    test: bool
    game: str
    title: str
    currency: CurrencyFacts
    wagers: list[WagerHeading]
    awards: list[Heading]
    meters: list[MeterView]
    hand_size: int
    round: int
    step: str
    settling: bool
    lost: list[str]
    prompt: str
    prompt_code: PromptCode | None
    next_card: NextCard | None
    next_key: str | None
    next_key_code: KeyCode | None
    dealt_by: Staff | None
    held: bool
    holds: list[HoldView]
    incidents: list[IncidentView]
    notices: list[str]
    notes: list[Note]  # the notices, with codes
    counting: Literal["stub", "deck"] | None
    can_repeat: bool
    quick_amounts: list[str]
    reads: list[str]
    dealer: HouseView
    board: HouseView
    seats: list[SeatView]
    unread: NotRequired[list[str]]
    day: NotRequired[Literal["open", "closed"]]  # once the table has been opened


class Wire(TypedDict):
    """Counts by which a test rig knows that it has been heard."""

    cards: int
    damaged: int
    presses: int
    key_down: bool


class Refused(TypedDict):
    number: int
    text: str


class Recent(IncidentEvent):
    time: str


class Alerts(TypedDict):
    """All that the daemon can say while it has never been able to show the table."""

    alerts: list[str]
    stopped: bool
    void_only: bool  # the round can't be shown, or can't record any more


class Message(View, Alerts):
    """What the daemon sends to a display."""

    wire: Wire
    refusal: Refused | None  # the last press of the table's key that was refused
    recent: list[Recent]


def shows_table(message: Mapping[str, Any]) -> TypeGuard[Message]:
    return "seats" in message


def short_names(view: View) -> dict[str, str]:
    return {each["name"]: each["short"] for each in (*view["wagers"], *view["awards"])}


class Change(TypedDict):
    what: str
    before: str
    after: str
    cards: NotRequired[bool]  # the two are cards, with spaces between


class Preview(TypedDict):
    round: int | None
    changes: list[Change]
    warnings: list[str]
    order_matters: bool  # a missed card's `first` would change something
    seen: str  # sent with the ruling, which is refused unless it would still do just this


class Paytable(TypedDict):
    wager: str
    label: str
    lines: list[tuple[str, str]]
    judged_on: str  # its cards and when it pays, in whole sentences
    envy: list[tuple[str, str]]  # a hand, and the amount that each other seat gets for it


class PostedRules(TypedDict):
    setup: Json
    qualifier: str | None
    paytables: list[Paytable]
    limits: dict[str, list[Money]]
    max_payout: Money
    max_table_payout: Money
