"""An open round, in parts: its script, its cards, its bets, its incidents and its results."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from controller.games.incidents import INCIDENTS, IncidentKind
from controller.games.layout import Decision, Place, Size, Step
from controller.games.meter import Hits
from controller.games.settlement import SeatResult
from controller.games.showing import Question, Showing
from controller.poker.cards import Card
from controller.table.chips.felt import Felt
from controller.table.inputs import Input
from controller.table.values import Draft, Level, Person, Spot

Drift = Literal["late_bet", "bet_reduced"]


class Entry(NamedTuple):
    """An input that the round took. Rulings edit these, and the round is then followed again."""

    id: int
    input: Input
    move: Callable[[Any, Any, "Entry"], None]  # what it does to a table: see script.Move
    blind: bool = False  # a card could have come out unseen just before it
    missed: Literal["chips", "card"] | None = None  # a missed card, with which came first
    burned: bool = False
    aside: bool = False  # an extra card that a supervisor has let lie
    entered: bool = False
    named: int | None = None  # the entry of the card that it named, wherever rulings move that


class Arrival(NamedTuple):
    """Where a card went when it came out, whatever rulings did with it later."""

    ms: int
    card: Card
    went: str


class Bought(NamedTuple):
    stake: int
    since: int  # before then it only corrects the amount, and is no reason to deal a card


@dataclass
class Script(Draft):
    """All that it takes to follow a round again from its opening."""

    felt: Felt
    closed: frozenset[str] = frozenset()  # side bets that took no stakes when it opened
    seats: tuple[int, ...] | None = None  # as ruled; otherwise those with an ante
    bought: dict[Spot, Bought] = field(default_factory=dict)  # stakes that buy a card, as ruled
    entries: list[Entry] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    held: list[int] = field(default_factory=list)  # when it came to be held and free, in turn
    shown: bool = False  # it is being followed again from the showdown
    last_id: int = 0
    resumed_after: int = 0  # the last entry before the latest resume

    def entry(
        self, input: Input, move: Callable[[Any, Any, Entry], None], *, blind: bool = False
    ) -> Entry:
        self.last_id += 1
        return Entry(self.last_id, input, move, blind)

    def position(self, id: int) -> int:
        return [entry.id for entry in self.entries].index(id)

    def drop(self, unwanted: Callable[[Input], bool]) -> None:
        self.entries = [entry for entry in self.entries if not unwanted(entry.input)]

    def set_aside(self, ids: Container[object], *, aside: bool = True) -> None:
        self.entries = [e._replace(aside=aside) if e.id in ids else e for e in self.entries]

    @property
    def is_held(self) -> bool:
        return len(self.held) % 2 == 1

    def free_ms(self, start: int, end: int) -> int:
        """The time between two moments in which the round wasn't held."""
        spells = zip(self.held[::2], [*self.held[1::2], end], strict=False)
        return end - start - sum(max(0, min(b, end) - max(a, start)) for a, b in spells)


class Read(NamedTuple):
    entry: int
    card: Card
    use: str  # "dealt", "burn", "extra", or a step's own word for it
    place: Place | None = None
    from_deck: bool = True  # or else it was out already, and was shown to a reader again
    ended_step: bool = False  # a decision, which it locked

    @property
    def went(self) -> str:
        return str(self.place or self.use)


@dataclass
class Progress(Draft):
    """How far the round has come."""

    step: Step | None = None  # None is the showdown
    seats: tuple[int, ...] = ()  # those that this step is for
    due: list[Place] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    cards: dict[Place, Card] = field(default_factory=dict)


class Lock(NamedTuple):
    stake: Level
    sensed: Level  # what the sensor read then; later changes are judged against both
    size: Size | None = None
    keyed_late: bool = False
    toke: int = 0


@dataclass
class Bets(Draft):
    seats: tuple[int, ...] = ()  # those that were dealt in
    locks: dict[Spot, Lock] = field(default_factory=dict)
    folded: set[int] = field(default_factory=set)
    dead: set[int] = field(default_factory=set)
    returned: set[int] = field(default_factory=set)  # dead hands, and wagers with no ante or hand

    def has(self, spot: Spot) -> bool:
        lock = self.locks.get(spot)
        return lock is not None and lock.stake != 0

    @property
    def playing(self) -> list[int]:
        """Every seat that needs a result: it was dealt, or has a wager to get back."""
        return sorted({*self.seats, *self.returned})


class Change(NamedTuple):
    """Chips that moved on a locked spot, and become an incident unless they move back."""

    kind: Drift
    level: Level
    due: int
    entry: int


@dataclass
class Watch(Draft):
    changes: dict[Spot, Change] = field(default_factory=dict)
    reported: dict[Spot, Level] = field(default_factory=dict)


@dataclass(frozen=True)
class Incident:
    kind: IncidentKind
    code: str  # picks the words, among those of its kind
    facts: Mapping[str, object] = field(default_factory=dict, hash=False)  # they fill the words in
    seat: int | None = None
    spot: str | None = None
    cause: object = 0  # tells it from others of its kind, also when a round is followed again
    number: int = 0  # among all the table's incidents, once it is on record
    after: int = 0  # the script's last entry by then
    applies: bool = True
    resumed: bool = False
    clashed: bool = False  # a duplicate whose twin has been in a hand or on the board with it
    money: Mapping[str, str] = field(default_factory=dict, hash=False)  # recorded beside its words
    put_right: bool = False  # a wrong payout, as far as the sensors saw

    @property
    def key(self) -> tuple[object, ...]:
        return self.kind, self.seat, self.spot, self.cause

    @property
    def matter(self) -> tuple[object, ...]:
        """The same for two incidents that say the same thing."""
        return self.kind, self.code, self.seat, self.facts

    @property
    def text(self) -> str:
        return INCIDENTS[self.kind].words[self.code].format(seat=self.seat, **self.facts)


@dataclass(frozen=True)
class Claim:
    """A round's shares of a linked meter, as they were asked of the floor."""

    number: int
    hits: Hits
    stakes: int
    awarded: Mapping[int, int] | None = None
    keyed: Mapping[int, int] = field(default_factory=dict)

    @property
    def amounts(self) -> dict[int, int]:
        """What was keyed may have been paid by now, so it stands."""
        return {**(self.awarded or {}), **self.keyed}


class Track(NamedTuple):
    """The amounts that a spot has held at the showdown, for the payout check."""

    held: tuple[int, ...]
    emptied: int | None = None  # when

    @property
    def now(self) -> int:
        return self.held[-1] if self.emptied is None else 0


@dataclass
class Showdown(Draft):
    results: dict[int, SeatResult] = field(default_factory=dict)
    last_shown: dict[int, SeatResult] = field(default_factory=dict)  # withdrawn ones too
    corrected: set[int] = field(default_factory=set)
    unread: tuple[Place, ...] = ()  # those that a result is waiting for
    questions: dict[int, Question] = field(default_factory=dict)  # for the dealer, by seat
    hits: dict[str, Hits] = field(default_factory=dict)  # shares of meters, by wager
    claims: dict[str, Claim] = field(default_factory=dict)  # the latest, by wager
    tracks: dict[Spot, Track | None] = field(default_factory=dict)  # None if it can't be checked


@dataclass
class Memory(Draft):
    """What a kind of step keeps of a round, for itself. A game has at most one such kind."""

    def showing(self, cards: dict[Place, Card], seat: int) -> Showing:
        """A seat's cards, with whatever settlement must know of this step."""
        return Showing(cards, seat)

    def facts(self) -> dict[str, object]:
        """What a ruling can change in it."""
        return {}


@dataclass
class Round(Draft):
    number: int
    engine: str
    dealer: Person | None
    handled_by: tuple[str, ...]  # everyone who has been signed in to deal it
    script: Script
    progress: Progress = field(default_factory=Progress)
    bets: Bets = field(default_factory=Bets)
    watch: Watch = field(default_factory=Watch)
    incidents: list[Incident] = field(default_factory=list)
    showdown: Showdown = field(default_factory=Showdown)
    memory: Memory = field(default_factory=Memory)

    @property
    def cards(self) -> dict[Place, Card]:
        return self.progress.cards

    @property
    def reads(self) -> list[Read]:
        return self.progress.reads

    @property
    def at_showdown(self) -> bool:
        return self.progress.step is None

    @property
    def decision(self) -> Decision | None:
        return step if isinstance(step := self.progress.step, Decision) else None

    @property
    def is_settled(self) -> bool:
        return self.showdown.results.keys() >= {*self.bets.playing}

    def showing(self, seat: int) -> Showing:
        return self.memory.showing(self.progress.cards, seat)
