"""What a game is made of: the wagers on its felt, the places for its cards, and its steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Final, Literal, NamedTuple, TypeAlias

from controller.poker.hands import Ranking

ANTE = "ante"
DEALER: Final = "dealer"
BOARD: Final = "board"
BEATEN: Final = "beaten"
BURN = "burn"
BETTING, SHOWDOWN = "betting", "showdown"

Source: TypeAlias = Literal["seat", "final", "flop", "board", "dealer", "up_card", "beaten"]
"""Cards that a wager is judged on. "seat" is the hand as first dealt, "final" as it ends up, and
"beaten" the lower of the seat's and the dealer's hands."""


class Place(NamedTuple):
    hand: int | str  # a seat's number, DEALER, BOARD or BURN
    number: int  # from 1

    def __str__(self) -> str:
        return f"{self.hand}.{self.number}"


def parse_place(name: str) -> Place:
    hand, _, number = name.partition(".")
    return Place(int(hand) if hand.isdecimal() else hand, int(number))


@dataclass(frozen=True)
class Size:
    """How many times the ante a wager must be."""

    low: int
    high: int
    between: bool = True

    def allows(self, stake: int, ante: int) -> bool:
        low, high = self.low * ante, self.high * ante
        return low <= stake <= high if self.between else stake in (low, high)

    @property
    def multiples(self) -> list[int]:
        return [n for n in range(self.low, self.high + 1) if self.allows(n, 1)]

    @property
    def fixed(self) -> int | None:
        return self.low if self.low == self.high else None

    def __str__(self) -> str:
        if self.fixed:
            return "equal the Ante" if self.fixed == 1 else f"be {self.fixed} times the Ante"
        return f"be {self.low} {'to' if self.between else 'or'} {self.high} times the Ante"


def times(multiple: int) -> Size:
    return Size(multiple, multiple)


class Role(Enum):
    OPENING = auto()  # the ante, and any wager that must go with it
    SIDE = auto()
    STAY = auto()  # made at a decision; a seat that leaves one of these unmade has folded
    FEE = auto()  # buys a new card, and is always lost


@dataclass(frozen=True)
class Wager:
    name: str
    label: str
    role: Role
    size: Size | None = None  # a STAY wager takes its size from the decision
    lines: tuple[str, ...] = ()  # what its paytable may list, best first; by default its ranking's
    judged_on: int = 0  # how many cards it looks at; the game counts those of `cards` itself
    short: str = ""  # for a narrow column, where the label is too long
    cards: tuple[Source, ...] = ()
    ranking: Ranking | None = None
    paytable: str = ""  # by default the one of its own name
    alone: bool = False  # a side bet that gets a seat dealt in with no Ante
    stays_on_fold: bool | None = None  # for a side bet; by default as `side_bets_on_fold` says
    stake: int | None = None  # the only one that it takes
    progressive: bool = False

    @property
    def opens(self) -> bool:
        """Whether the round's first card locks it."""
        return self.role in (Role.OPENING, Role.SIDE)

    @property
    def is_collected(self) -> bool:
        """Whether the dealer may take it off the felt as soon as it has locked."""
        return self.role is Role.FEE or self.progressive

    def __post_init__(self) -> None:
        if self.ranking and not (self.lines or self.paytable):
            object.__setattr__(self, "lines", self.ranking.lines)


@dataclass(frozen=True)
class Award:
    """What a seat that stayed in wins by a paytable, on another wager's stake, win or lose."""

    name: str
    label: str
    cards: tuple[Source, ...]
    ranking: Ranking
    on: str = ANTE
    short: str = ""

    @property
    def lines(self) -> tuple[str, ...]:
        return self.ranking.lines

    @property
    def paytable(self) -> str:
        return self.name


def envy_of(wager: str) -> str:
    """The award that a progressive pays for another seat's hand."""
    return f"{wager}_envy"


@dataclass(frozen=True)
class Deal:
    name: str
    prompt: str
    places: Callable[[Sequence[int]], list[Place]] = field(compare=False)  # given its seats
    payers_only: bool = False  # only for seats that paid the fee, and skipped if none did
    face_up: Place | None = None

    @property
    def kind(self) -> str:
        """Which of the machine's kinds of step follows it."""
        return "exchange_deal" if self.payers_only else "deal"


@dataclass(frozen=True)
class Decision:
    name: str
    prompt: str
    size: Size
    folds: bool = False  # no bet here is a fold, not a check
    offers_exchange: bool = False
    payers_only: bool = False
    spot: str = ""  # where the bet goes; a game with one STAY wager may leave it out

    @property
    def kind(self) -> str:
        if self.offers_exchange:
            return "exchange_offer"
        return "exchange_decision" if self.payers_only else "decision"


Step = Deal | Decision


def hands_of(
    seats: Sequence[int], cards: int, *, packets: bool, dealer: bool = True
) -> list[Place]:
    """The order of an opening deal: lowest seat first, dealer last."""
    hands: list[int | str] = [*seats, DEALER] if dealer else [*seats]
    places = [Place(hand, number) for hand in hands for number in range(1, cards + 1)]
    return places if packets else sorted(places, key=lambda place: place.number)


def board_cards(first: int, last: int) -> list[Place]:
    return [Place(BOARD, number) for number in range(first, last + 1)]
