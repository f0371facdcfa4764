"""The table's state. All of it but the open round is stored in a checkpoint."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

from controller import words
from controller.errors import listed
from controller.games.errata import LIFTED_STAYS_KEYED
from controller.games.game import Game
from controller.games.layout import BETTING, SHOWDOWN
from controller.games.meter import Account
from controller.poker.cards import Card
from controller.table.chips.felt import Felt
from controller.table.day.book import Day, Players
from controller.table.events import Event, EventData
from controller.table.inputs import Chips, Waiting
from controller.table.round import Incident, Round
from controller.table.setup import Setup
from controller.table.values import Amount, Draft, Person, Spot, SpotName

__all__ = ["Count", "Counted", "Deck", "Event", "Gap", "Linked", "Refusal", "Suspicion", "Table"]


class Refusal(Exception):
    """An input can't be taken now. The message tells the dealer or supervisor why."""


@dataclass(frozen=True)
class Gap:
    """Why something may have gone unseen."""

    code: str
    device: str | None = None

    def incident(self, cause: object = 0) -> Incident:
        return Incident("gap", self.code, {"device": self.device}, cause=cause)


@dataclass(frozen=True)
class Count:
    what: Literal["stub", "deck"]
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Counted:
    """How the last count came out."""

    what: Literal["stub", "deck"]
    counted: int
    due: int
    twice: int
    missing: tuple[Card, ...]  # only if they are few, and known for sure

    @property
    def right(self) -> bool:
        return self.counted == self.due and not self.twice


@dataclass(frozen=True)
class Suspicion:
    """A `suspect_deck` incident, which outlasts its round."""

    number: int
    code: str


@dataclass
class Deck(Draft):
    """What earlier rounds and counts say about the deck. All of it has been sealed already."""

    last_order: tuple[Card, ...] = ()
    unseen: dict[Card, int] = field(default_factory=dict)  # how unlikely each absence has become
    rounds_since_count: int = 0
    count: Count | None = None
    last_count: Counted | None = None
    suspicion: Suspicion | None = None

    def trust(self) -> None:
        self.suspicion = None
        self.clear_count()

    def clear_count(self) -> None:
        """A wrong one stays up for as long as the suspicion that it raised."""
        if not self.suspicion or (self.last_count and self.last_count.right):
            self.last_count = None


@dataclass(frozen=True)
class Linked:
    """A meter that the floor keeps, as it was last heard."""

    amount: Decimal
    contribution: Decimal


# A stored field that nothing here takes was renamed with no upgrade, and mustn't be lost quietly.
@with_config(ConfigDict(extra="forbid"))
@dataclass
class Table(Draft):
    setup: Annotated[Setup, Field(exclude=True)]  # stored beside the rest: see codec.snapshot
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
    doubt: Gap | None = None  # the next round will open with it
    sat_out: dict[int, int] = field(default_factory=dict)  # rounds running, by seat
    meters: dict[str, Account] = field(default_factory=dict)  # kept even if the wager is dropped
    linked: dict[str, Linked] = field(default_factory=dict)  # by wager, while its link is up
    give_back: dict[SpotName, Amount | None] = field(default_factory=dict)  # after a void
    day: Day = field(default_factory=Day)
    players: Players = field(default_factory=Players)

    def __post_init__(self) -> None:
        self.open_round: Round | None = None
        self.events: list[Event] = []

    @property
    def game(self) -> Game:
        return self.setup.house

    @property
    def round(self) -> Round:
        if self.open_round is None:
            raise Refusal(words.NO_ROUND)
        return self.open_round

    @property
    def step(self) -> str:
        if self.open_round is None:
            return BETTING
        return step.name if (step := self.open_round.progress.step) else SHOWDOWN

    @property
    def between_rounds(self) -> bool:
        """No round is open, and no card that may open one is waiting for the sensors."""
        return self.open_round is None and not self.waiting

    def emit(self, type: str, data: EventData) -> None:
        self.events.append(Event(type, dict(data)))

    def sense(self, chips: Chips) -> None:
        self.felt.sense(chips, self.setup.grace_ms if self.game.mends(LIFTED_STAYS_KEYED) else 0)

    def is_keyed_by_hand(self, spot: Spot) -> bool:
        return spot in self.felt.by_hand or spot in self.setup.without_sensor

    def spot(self, seat: int, wager: str) -> Spot:
        """A spot that a person named."""
        if wager not in self.game.wagers:
            raise Refusal(words.NO_SUCH_SPOT.format(game=self.game.title, spot=wager))
        return Spot(self.seat(seat), wager)

    def progressive(self, wager: str | None) -> str:
        """One that a person named, or else the felt's only one."""
        names = [name for name in self.game.progressives if wager in (None, name)]
        if len(names) != 1:
            known = listed(self.game.progressives, "or")
            raise Refusal(words.NO_SUCH_METER.format(names=known) if known else words.NO_METER)
        return names[0]

    def seat(self, seat: int) -> int:
        if not 1 <= seat <= self.setup.seats:
            raise Refusal(words.NO_SUCH_SEAT.format(seat=seat))
        return seat

    def dealt_seat(self, seat: int) -> int:
        if self.seat(seat) not in self.round.bets.seats:
            raise Refusal(words.NOT_DEALT_IN.format(seat=seat))
        return seat

    def label(self, spot: Spot) -> str:
        return self.game.wagers[spot.wager].label
