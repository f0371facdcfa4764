"""Whether a device is saying more than any real one does, and when it has calmed down.

It goes by counts more than by speed, so that one which repeats slowly for ever is caught too. It
never looks at which card was read: being set aside shows, and must tell nothing of the cards.
"""

from collections import deque

from drivers.debounce import CALM_SECONDS, CHATTER_WINDOW

MOST_CARDS = 64  # in one round or count: a deck, and discards that are shown to a reader again
MOST_IN_A_ROW = 24  # troubles that were recorded, with nothing good between them
MOST_IN_A_BURST = 150  # troubles of any kind, within CHATTER_WINDOW
ON_PROBATION = 3  # what is left of MOST_IN_A_ROW to one that has just come back
LONGEST_CALM_SECONDS = 300.0


class Temper:
    def __init__(self) -> None:
        self.is_aside = False
        self._calm, self._heard = CALM_SECONDS, 0.0
        self._cards = self._in_a_row = 0
        self._burst: deque[float] = deque(maxlen=MOST_IN_A_BURST)

    @property
    def calm_at(self) -> float:
        """When it may come back, if it says no more."""
        return self._heard + self._calm

    def begin_afresh(self) -> None:
        """A round or a count has begun or ended."""
        self._cards = 0
        if not self.is_aside:
            self._calm = CALM_SECONDS

    def card(self, now: float, *, unread: bool) -> None:
        self._cards += 1
        self.is_aside |= self._cards > MOST_CARDS
        self._hear(now)
        self.trouble(now) if unread else self.good()

    def good(self) -> None:
        """It puts off no return: players go on betting while their sensors are aside."""
        self._in_a_row = 0

    def trouble(self, now: float, *, repeated: bool = False) -> None:
        """A `repeated` one isn't recorded again."""
        self._hear(now)
        self._in_a_row += not repeated
        bursts = len(self._burst) == MOST_IN_A_BURST and now - self._burst[0] < CHATTER_WINDOW
        self._burst.append(now)
        self.is_aside |= bursts or self._in_a_row > MOST_IN_A_ROW

    def come_back(self) -> None:
        """If it relapses, it must stay calm for twice as long."""
        self.is_aside, self._calm = False, min(2 * self._calm, LONGEST_CALM_SECONDS)
        self._cards, self._in_a_row = 0, MOST_IN_A_ROW - ON_PROBATION
        self._burst.clear()

    def _hear(self, now: float) -> None:
        """An idle table has nothing good to put between the odd troubles of a whole night."""
        if now - self._heard > LONGEST_CALM_SECONDS:
            self._calm, self._in_a_row = CALM_SECONDS, 0
        self._heard = now
