"""What drivers report. Times are `time.monotonic()`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True)
class Connected:
    """The device answers, and a sensor bank has reported every input."""


@dataclass(frozen=True)
class Disconnected:
    why: str  # never holds bytes from the wire


@dataclass(frozen=True)
class CardRead:
    card: str | None = field(repr=False)  # "As", "Td"; None for a card that couldn't be read


@dataclass(frozen=True)
class CodeRead:
    code: str = field(repr=False)  # a barcode or a tag's UID; which card it is has to be taught


@dataclass(frozen=True)
class MessageDamaged:
    """Something came that can't be understood, and may have been a card."""


@dataclass(frozen=True)
class Alarm:
    code: str


@dataclass(frozen=True)
class InputChanged:
    channel: int
    value: int
    since: float  # when the input was last seen to read otherwise


@dataclass(frozen=True)
class Chatter:
    channel: int
    chattering: bool


@dataclass(frozen=True)
class CaughtUp:
    """Every change that began before this moment has been reported."""

    moment: float


Reading: TypeAlias = (
    Connected
    | Disconnected
    | CardRead
    | CodeRead
    | MessageDamaged
    | Alarm
    | InputChanged
    | Chatter
    | CaughtUp
)
Post: TypeAlias = Callable[[Reading], None]
