"""The cards that one seat is judged on, some of which may not be known.

A game asks only for the cards that a verdict needs. So which unread card holds a round, and when a
discard must be tapped, follow from the settlement itself and can't drift apart from it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from controller.games.layout import Place
from controller.poker.cards import UNREAD, Card

Question: TypeAlias = Literal["discard", "stake"]
"""What only the dealer can say of a seat."""


class NotKnown(Exception):
    """A verdict depends on unread cards or, if there are no `places`, on the dealer's answer."""

    def __init__(self, places: Iterable[Place] = (), question: Question = "discard") -> None:
        super().__init__()
        self.places, self.question = tuple(places), question


@dataclass(frozen=True)
class Showing:
    cards: Mapping[Place, Card]
    seat: int = 0
    discard: int | None = None  # which of the seat's first cards went back, from 1
    _hands: dict[int | str, list[Place]] = field(default_factory=dict, init=False, compare=False)

    def __post_init__(self) -> None:
        for place in self.cards:
            self._hands.setdefault(place.hand, []).append(place)

    def places(self, hand: int | str) -> list[Place]:
        return self._hands.get(hand, [])

    def faces(self, places: Iterable[Place]) -> list[Card]:
        return [self.cards[place] for place in places]

    def read(self, places: list[Place], *, then_perhaps: Iterable[Place] = ()) -> tuple[Card, ...]:
        """The cards at these places. `then_perhaps` may matter too, once these are known."""
        cards = tuple(map(self.cards.__getitem__, places))
        if UNREAD in cards:
            raise NotKnown(p for p in (*places, *then_perhaps) if self.cards[p] == UNREAD)
        return cards
