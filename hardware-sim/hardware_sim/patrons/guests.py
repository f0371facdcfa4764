"""Who sits where at a simulated table. Most guests show a card, and most of those come back."""

import random
from collections.abc import Collection, Iterator

CARDS = [str(number) for number in range(10001, 10041)]
CARD_CHANCE = 0.8
USUAL_STAY = 45  # rounds


class Guests:
    def __init__(self, seats: int, kept: Collection[int], seed: int) -> None:
        """Each `kept` seat has one player throughout. The rest change by a chance of their own."""
        self._seats, self._kept = range(1, seats + 1), kept
        self._chance = random.Random(f"guests {seed}")
        self._cards: dict[int, str | None] = {}

    def arrivals(self) -> Iterator[tuple[int, str | None]]:
        """Before a round: each seat that has a new player, with their card if they show one."""
        for seat in self._seats:
            leaves = seat not in self._kept and self._chance.random() < 1 / USUAL_STAY
            if leaves or seat not in self._cards:
                self._cards[seat] = f"900{seat}" if seat in self._kept else self._next_card()
                yield seat, self._cards[seat]

    def _next_card(self) -> str | None:
        away = [card for card in CARDS if card not in self._cards.values()]
        return self._chance.choice(away) if self._chance.random() < CARD_CHANCE else None
