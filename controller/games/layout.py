"""What a game is made of: the wagers on its felt, the places for its cards, and its steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

ANTE = "ante"
DEALER, BOARD, BURN = "dealer", "board", "burn"
BETTING, SHOWDOWN = "betting", "showdown"


class Place(NamedTuple):
    hand: int | str  # a seat's number, DEALER, BOARD or BURN
    number: int  # from 1

    def __str__(self) -> str:
        return f"{self.hand}.{self.number}"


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
    STAY = auto()  # made at a decision; a seat that never makes it has folded
    FEE = auto()  # buys a new card, and is always lost


@dataclass(frozen=True)
class Wager:
    name: str
    label: str
    role: Role
    size: Size | None = None  # a STAY wager takes its size from the decision
    lines: tuple[str, ...] = ()  # what its paytable may list, best first
    judged_on: int = 0  # for a side bet: how many cards it looks at
    short: str = ""  # for a narrow column, where the label is too long

    @property
    def opens(self) -> bool:
        """Whether the round's first card locks it."""
        return self.role in (Role.OPENING, Role.SIDE)


@dataclass(frozen=True)
class Deal:
    name: str
    prompt: str
    places: Callable[[Sequence[int]], list[Place]] = field(compare=False)  # given its seats
    payers_only: bool = False  # only for seats that paid the fee, and skipped if none did
    face_up: Place | None = None


@dataclass(frozen=True)
class Decision:
    name: str
    prompt: str
    size: Size
    folds: bool = False  # no bet here is a fold, not a check
    offers_exchange: bool = False
    payers_only: bool = False


Step = Deal | Decision


def hands_of(seats: Sequence[int], cards: int, *, packets: bool) -> list[Place]:
    """The order of an opening deal: lowest seat first, dealer last."""
    hands: list[int | str] = [*seats, DEALER]
    places = [Place(hand, number) for hand in hands for number in range(1, cards + 1)]
    return places if packets else sorted(places, key=lambda place: place.number)


def board_cards(first: int, last: int) -> list[Place]:
    return [Place(BOARD, number) for number in range(first, last + 1)]
