"""The table's state.

`machine.apply` works on a copy, so the rules can be written as plain changes while the state that
a caller holds never changes. Containers hold only frozen values, which keeps the copy shallow.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field

from controller.games.game import Game
from controller.games.layout import BETTING, SHOWDOWN, Decision, Place, Size, Step
from controller.games.rules import IncidentKind
from controller.games.settlement import SeatResult
from controller.games.showing import Showing
from controller.poker.cards import Card
from controller.table.inputs import Input, Lost, Waiting
from controller.table.setup import Setup
from controller.table.values import Amount, Level, Person, Spot, SpotName

Drift = Literal["late_bet", "bet_reduced"]


class Refusal(Exception):
    """An input can't be taken now. The message tells the dealer or supervisor why."""


class Event(NamedTuple):
    """Something that an input caused, ready for the journal."""

    type: str
    data: dict[str, Any]


class _Copyable:
    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if type(value) in _MUTABLE else value
            for name, value in self.__dict__.items()
        }
        return twin


@dataclass
class Felt(_Copyable):
    """What is known of the spots and devices, whether or not a round is open."""

    sensed: dict[SpotName, Level] = field(default_factory=dict)
    keyed: dict[SpotName, Amount] = field(default_factory=dict)
    by_hand: tuple[SpotName, ...] = ()
    closed_seats: tuple[int, ...] = ()
    lost: dict[str, Lost] = field(default_factory=dict)
    starting: bool = False

    def level(self, spot: Spot) -> Level:
        """The sensor's last reading, unless a supervisor has set that sensor aside."""
        return 0 if spot in self.by_hand else self.sensed.get(spot, 0)

    def stake(self, spot: Spot) -> Level:
        """What a lock would take now."""
        if spot.seat in self.closed_seats:
            return 0
        return self.keyed[spot] if spot in self.keyed else self.level(spot)

    def is_used(self, spot: Spot) -> bool:
        return spot not in self.by_hand and spot.seat not in self.closed_seats

    def is_unknown(self, spot: Spot) -> bool:
        blind = self.starting or any(spot in device.spots for device in self.lost.values())
        return blind and self.is_used(spot) and spot not in self.keyed


@dataclass(frozen=True)
class Lock:
    stake: Level
    sensed: Level  # what the sensor read then; later changes are judged against both
    size: Size | None = None
    keyed_late: bool = False


@dataclass(frozen=True)
class Change:
    """Chips that moved on a locked spot, and become an incident unless they move back."""

    kind: Drift
    level: Level
    due: int
    entry: int


@dataclass(frozen=True)
class Incident:
    kind: IncidentKind
    text: str  # never names a card
    seat: int | None = None
    spot: str | None = None
    cause: int | str = 0  # tells it from others of its kind, also when a round is followed again
    applies: bool = True
    resumed: bool = False
    clashed: bool = False  # a duplicate whose twin has been in a hand or on the board with it

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.seat, self.spot, self.cause


@dataclass(frozen=True)
class Entry:
    """An input that the round took. Rulings edit these, and the round is then followed again."""

    id: int
    input: Input
    burned: bool = False
    entered: bool = False
    discarded: int | None = None  # the read that a discard named, wherever rulings move it


@dataclass(frozen=True)
class Read:
    entry: int
    card: Card
    use: Literal["dealt", "burn", "discard", "extra"]
    place: Place | None = None


@dataclass
class Script(_Copyable):
    """All that it takes to follow a round again from its opening."""

    felt: Felt
    seats: tuple[int, ...] | None = None  # as ruled; otherwise those with an ante
    fees: dict[int, int] = field(default_factory=dict)  # as ruled
    entries: list[Entry] = field(default_factory=list)
    last_id: int = 0

    def entry(self, input: Input) -> Entry:
        self.last_id += 1
        return Entry(self.last_id, input)


@dataclass
class Round(_Copyable):
    number: int
    engine: str
    dealer: Person | None
    handled_by: tuple[str, ...]  # everyone who has been signed in to deal it
    script: Script
    seats: tuple[int, ...] = ()
    step: Step | None = None  # None is the showdown
    due: list[Place] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    cards: dict[Place, Card] = field(default_factory=dict)
    locks: dict[Spot, Lock] = field(default_factory=dict)
    folded: set[int] = field(default_factory=set)
    dead: set[int] = field(default_factory=set)
    returned: set[int] = field(default_factory=set)  # dead hands, and wagers with no ante or hand
    payers: tuple[int, ...] = ()
    lifted_fees: dict[int, tuple[Level, int | None]] = field(default_factory=dict)  # counts until
    discards: dict[int, int] = field(default_factory=dict)
    changes: dict[Spot, Change] = field(default_factory=dict)
    reported: dict[Spot, Level] = field(default_factory=dict)
    incidents: list[Incident] = field(default_factory=list)
    results: dict[int, SeatResult] = field(default_factory=dict)
    last_shown: dict[int, SeatResult] = field(default_factory=dict)  # withdrawn ones too
    corrected: set[int] = field(default_factory=set)
    unread_needed: tuple[Place, ...] = ()
    discards_needed: tuple[int, ...] = ()

    @property
    def at_showdown(self) -> bool:
        return self.step is None

    @property
    def decision(self) -> Decision | None:
        return self.step if isinstance(self.step, Decision) else None

    @property
    def playing(self) -> list[int]:
        """Every seat that needs a result: it was dealt, or has a wager to get back."""
        return sorted({*self.seats, *self.returned})

    def has_wager(self, spot: Spot) -> bool:
        return spot in self.locks and self.locks[spot].stake != 0

    def showing(self, seat: int) -> Showing:
        return Showing(self.cards, seat, self.discards.get(seat))


@dataclass(frozen=True)
class Count:
    what: Literal["stub", "deck"]
    cards: tuple[Card, ...] = ()


@dataclass
class Deck(_Copyable):
    """What earlier rounds and counts say about the deck. All of it has been sealed already."""

    last_order: tuple[Card, ...] = ()
    unseen: dict[Card, int] = field(default_factory=dict)  # how unlikely each absence has become
    rounds_since_count: int = 0
    count: Count | None = None
    verdict: str | None = None


@dataclass
class Table(_Copyable):
    # The excluded fields are recorded apart, or don't exist between rounds: see codec.snapshot.
    setup: Annotated[Setup, Field(exclude=True)]
    engine: str
    now: int = 0
    rounds: int = 0
    incidents: int = 0  # how many there have ever been
    dealer: Person | None = None
    felt: Felt = field(default_factory=Felt)
    deck: Deck = field(default_factory=Deck)
    limits: dict[str, tuple[Amount | None, Amount | None]] = field(default_factory=dict)
    last_stakes: dict[SpotName, Amount] = field(default_factory=dict)
    last_press: int | None = None
    waiting: list[Annotated[Waiting, Field(discriminator="do")]] = field(default_factory=list)
    strays: int = 0
    last_stray: int | None = None
    void_until: int | None = None
    doubt: str | None = None  # why the next round will open with a gap

    def __post_init__(self) -> None:
        self.open_round: Round | None = None
        self.events: list[Event] = []

    @property
    def game(self) -> Game:
        return self.setup.house

    @property
    def round(self) -> Round:
        if self.open_round is None:
            raise Refusal("No round is open")
        return self.open_round

    @property
    def step(self) -> str:
        if self.open_round is None:
            return BETTING
        return self.open_round.step.name if self.open_round.step else SHOWDOWN

    @property
    def between_rounds(self) -> bool:
        """No round is open, and no card that may open one is waiting for the sensors."""
        return self.open_round is None and not self.waiting

    def emit(self, type: str, **data: Any) -> None:
        self.events.append(Event(type, data))

    def spot(self, seat: int, wager: str) -> Spot:
        """A spot that a person named."""
        if wager not in self.game.wagers:
            raise Refusal(f"{self.game.title} has no spot called {wager}")
        return Spot(self.seat(seat), wager)

    def seat(self, seat: int) -> int:
        if not 1 <= seat <= self.setup.seats:
            raise Refusal(f"This table has no seat {seat}")
        return seat

    def dealt_seat(self, seat: int) -> int:
        if self.seat(seat) not in self.round.seats:
            raise Refusal(f"Seat {seat} wasn't dealt in")
        return seat


_MUTABLE = frozenset({dict, list, set, Felt, Script, Round, Deck})
