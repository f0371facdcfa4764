"""Counting the five-card hands that share no card with another.

For any set of up to four cards and any up card, a running table holds how many swept hands contain
them all. Inclusion and exclusion over the cards of another hand then gives those that miss it.
"""

from itertools import combinations
from math import comb

import numpy as np

from controller.odds.hands import Array, row_of, subsets

# The dealer's hidden four, with five or with six of the player's cards and the up card known.
STANDING, DRAWING = comb(46, 4), comb(45, 4)
NEW_CARDS = 46
WAYS = NEW_CARDS * DRAWING  # a whole multiple of STANDING, and so the common measure
PARTS = [part for size in range(5) for part in combinations(range(5), size)]
KEPT = np.array([[n for n in range(5) if n != gone] for gone in range(5)])


class _Table:
    def __init__(self, kind: type[np.integer]) -> None:
        # grown[row, card] is the row of that set with one more card; the last row stays empty.
        starts = np.cumsum([0, *(comb(52, size) for size in range(5))])
        self._grown = np.full((starts[4], 52), starts[5])
        for size in range(1, 5):
            cards = subsets(size)
            for n in range(size):
                rest = starts[size - 1] + (row_of(np.delete(cards, n, 1)) if size > 1 else 0)
                self._grown[rest, cards[:, n]] = starts[size] + np.arange(len(cards))
        self.counts = np.zeros((starts[5] + 1, 52), kind)

    def rows(self, hands: Array) -> dict[tuple[int, ...], Array]:
        rows: dict[tuple[int, ...], Array] = {(): np.zeros(len(hands), np.intp)}
        for part in PARTS[1:]:
            rows[part] = self._grown[rows[part[:-1]], hands[:, part[-1]]]
        return rows


class Sweep(_Table):
    """Of the dealer's hands, each with any of its five as the up card."""

    def __init__(self) -> None:
        super().__init__(np.int32)

    def add(self, hands: Array) -> None:
        rows = self.rows(hands)
        cells = [
            52 * rows[part] + hands[:, up] for part in PARTS for up in range(5) if up not in part
        ]
        np.add.at(self.counts.ravel(), np.concatenate(cells), np.int32(1))

    def swept(self, counts: Array, hands: Array, *, discards: bool) -> tuple[Array, Array]:
        """Swept hands that miss each of these: by [hand, up] and by [hand, discard, up]."""
        standing = np.zeros((len(hands), 52), np.int32)
        holding = np.zeros((len(hands), 52 * discards, 52), np.int32)
        for part, rows in self.rows(hands).items():
            include = np.subtract if len(part) % 2 else np.add
            include(standing, counts[rows], out=standing)
            if discards and len(part) < 4:
                include(holding, counts[self._grown[rows]], out=holding)
        return standing.astype(np.int64), standing[:, None].astype(np.int64) - holding


class SeatSweep(_Table):
    """The other way round: of seats, each with the up card that it saw, and with any discard."""

    def __init__(self) -> None:
        super().__init__(np.int64)

    def add_seats(self, hands: Array, stood: Array, drew: Array) -> None:
        """They are weighed by [hand, up] and by [hand, discard, up]."""
        cells, either = self.counts.ravel(), stood + drew.sum(1, np.int64)
        hand, discard, up = np.nonzero(drew)
        weights = drew[hand, discard, up].astype(np.int64)
        for part, rows in self.rows(hands).items():
            np.add.at(cells, (52 * rows[:, None] + np.arange(52)).ravel(), either.ravel())
            if len(part) < 4:
                np.add.at(cells, 52 * self._grown[rows[hand], discard] + up, weights)

    def facing(self, dealers: Array) -> int:
        """The weight of the swept seats that these hands of the dealer's can be dealt against."""
        return sum(
            (-1) ** len(part) * int(self.counts[rows, dealers[:, up]].sum())
            for part, rows in self.rows(dealers).items()
            for up in range(5)
            if up not in part
        )
