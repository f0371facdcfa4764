"""Where a round's cards really lie: where a dealer's hand put them, whatever the screen says."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from controller.games.game import Game
from controller.games.layout import BURN, Deal, Place
from controller.poker.cards import Card
from controller.table.values import Spot
from hardware_sim.patrons.habits import least_wanted

Aside: TypeAlias = Literal["exposed", "duplicate", "discard", "burned"]


@dataclass
class Drawn:
    """One pass through the shoe."""

    card: Card
    payers: frozenset[int] = frozenset()  # the seats that had paid for a new card by then
    aside: Aside | None = None
    seen: bool = True  # the controller heard of it
    read: bool = True  # and of its face


class Lying(NamedTuple):
    number: int  # in the order drawn, as a ruling's `at` counts
    drawn: Drawn
    step: Deal | None
    place: Place | None

    @property
    def is_burn(self) -> bool:
        """Whether it is the card that the house burns before a step."""
        return self.step is not None and self.place is None


@dataclass
class Spread:
    game: Game
    round: int = 0
    seats: tuple[int, ...] = ()
    opening: dict[Spot, int] = field(default_factory=dict)  # the chips, as the first card came
    drawn: list[Drawn] = field(default_factory=list)

    def lying(self) -> list[Lying]:
        return list(self._deal_out(self.drawn))

    def if_drawn(self, drawn: Drawn) -> Lying:
        *_, last = self._deal_out([*self.drawn, drawn])
        return last

    def places(self) -> list[Place]:
        """Where each card of the deck goes, in a round with no exchange and no mishap."""
        deals = (s for s in self.game.steps if isinstance(s, Deal) and not s.payers_only)
        return [place for deal in deals for place in self._places(deal, self.seats)]

    def hand(self, hand: int | str) -> list[Lying]:
        return [each for each in self.lying() if each.place and each.place.hand == hand]

    def cards(self, hand: int | str) -> list[Card]:
        return [each.drawn.card for each in self.hand(hand)]

    def has_new_card(self, seat: int) -> bool:
        return len(self.hand(seat)) > self.game.hand_size

    def discard(self, seat: int) -> Card | None:
        """The one passed over the reader, or else the player's own choice as the new card came."""
        first = self.cards(seat)[: self.game.hand_size]
        for each in self.drawn:
            if each.aside == "discard" and each.card in first:
                return each.card
        return least_wanted(first) if self.has_new_card(seat) else None

    def _places(self, deal: Deal, seats: Sequence[int]) -> list[Place]:
        return [Place(BURN, 1)] * (deal.name in self.game.rules.burn) + deal.places(seats)

    def _deal_out(self, cards: Iterable[Drawn]) -> Iterator[Lying]:
        deals = [step for step in self.game.steps if isinstance(step, Deal)]
        step, due, payers = None, list[Place](), set[int]()
        for number, drawn in enumerate(cards, 1):
            if deals and not due:
                if deals[0].payers_only:  # a fee stays paid, though its card was set aside
                    payers |= drawn.payers
                seats = sorted(payers) if deals[0].payers_only else self.seats
                if seats and not drawn.aside:
                    step = deals.pop(0)
                    due = self._places(step, seats)
            if due and not drawn.aside:
                place = due.pop(0)
                yield Lying(number, drawn, step, None if place.hand == BURN else place)
            else:
                yield Lying(number, drawn, None, None)
