"""Counting the five-card hands that share no card with another.

For any set of up to four cards and any up card, a running table holds how many swept hands contain
them all. Inclusion and exclusion over the cards of another hand then gives those that miss it.
"""

from math import comb

import numpy as np

from controller.odds.solving.hands import Array, row_of, subsets

# The dealer's hidden four, with five or with six of the player's cards and the up card known.
STANDING, DRAWING = comb(46, 4), comb(45, 4)
NEW_CARDS = 46
WAYS = NEW_CARDS * DRAWING  # a whole multiple of STANDING, and so the common measure
# The parts of a hand are its sets of up to four cards. A part's number has a bit for each card.
_HOLDS = np.arange(31)[:, None] >> np.arange(5) & 1  # [part, card]
_SIGNS = (-1) ** _HOLDS.sum(1, np.int32)
_SMALL = np.flatnonzero(_HOLDS.sum(1) < 4)  # the parts with room for a discard
_PART, _UP = np.nonzero(_HOLDS == 0)  # each part, with each card that it leaves out
KEPT = np.array([[n for n in range(5) if n != gone] for gone in range(5)])


class _Table:
    def __init__(self, kind: type[np.integer]) -> None:
        # grown[row, card] is the row of that set with one more card; the last row stays empty.
        starts = np.cumsum([0, *(comb(52, size) for size in range(5))])
        self._grown = np.full((starts[4], 52), starts[5])
        for size in range(1, 5):
            cards = subsets(size)
            for n in range(size):
                rest = starts[size - 1] + row_of(np.delete(cards, n, 1))
                self._grown[rest, cards[:, n]] = starts[size] + np.arange(len(cards))
        self.counts = np.zeros((starts[5] + 1, 52), kind)

    def rows(self, hands: Array) -> Array:
        """By [part, hand]."""
        rows = np.zeros((1, len(hands)), np.intp)
        for card in hands.T:
            # Each card doubles the parts, but for the last: the whole hand isn't one.
            rows = np.concatenate([rows, self._grown[rows[: len(_HOLDS) - len(rows)], card]])
        return rows


class Sweep(_Table):
    """Of the dealer's hands, each with any of its five as the up card."""

    def __init__(self) -> None:
        super().__init__(np.int32)

    def add(self, hands: Array) -> None:
        cells = 52 * self.rows(hands)[_PART] + hands.T[_UP]
        np.add.at(self.counts.ravel(), cells.ravel(), np.int32(1))

    def swept(self, counts: Array, hands: Array, *, discards: bool) -> tuple[Array, Array]:
        """Swept hands that miss each of these: by [hand, up] and by [hand, discard, up]."""
        rows = self.rows(hands)
        standing = np.einsum("p,phu->hu", _SIGNS, counts.take(rows, 0))
        holding = np.zeros((len(hands), 52 * discards, 52), np.int32)
        for part in _SMALL if discards else ():
            include = np.add if _SIGNS[part] > 0 else np.subtract
            include(holding, counts.take(self._grown[rows[part]], 0), out=holding)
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
        for part, rows in enumerate(self.rows(hands)):
            np.add.at(cells, (52 * rows[:, None] + np.arange(52)).ravel(), either.ravel())
            if part in _SMALL:
                np.add.at(cells, 52 * self._grown[rows[hand], discard] + up, weights)

    def facing(self, dealers: Array) -> int:
        """The weight of the swept seats that these hands of the dealer's can be dealt against."""
        by_part = self.counts[self.rows(dealers)[_PART], dealers.T[_UP]].sum(1)
        return sum((_SIGNS[_PART] * by_part).tolist())
