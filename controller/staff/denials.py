"""Why a sign-in fails, and how many failures are each worth a record."""

import math
import time
from collections.abc import Callable

LISTED_FAILURES, LISTED_IDS, SPELL_SECONDS = 20, 20, 5 * 60


class Denied(Exception):
    """A sign-in failed. `id` is only ever a real one, as a PIN may be typed in its place."""

    def __init__(self, message: str, id: str | None, *, locked: bool = False) -> None:
        super().__init__(message)
        self.id, self.locked = id, locked


class NowLocked(Denied):
    """This was the try that locked the id."""


class MustChoose(Denied):
    """The PIN is right, but it is a one-time PIN."""


class Busy(Denied):
    """The PIN wasn't looked at."""


class Failures:
    """In each spell the first few failures are listed, and the rest are only counted."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._ends, self._listed, self._more = -math.inf, 0, 0
        self._ids: set[str] = set()

    def is_listed(self, denied: Denied) -> bool:
        if isinstance(denied, NowLocked):  # once for each id in 15 minutes, at the most
            return True
        if self._clock() >= self._ends and not self._more:
            self._ends, self._listed = self._clock() + SPELL_SECONDS, 0
        if self._listed < LISTED_FAILURES:
            self._listed += 1
            return True
        self._more += 1
        if denied.id and len(self._ids) < LISTED_IDS:
            self._ids.add(denied.id)
        return False

    def are_due(self) -> bool:
        return self._clock() >= self._ends

    def take_unlisted(self) -> tuple[int, list[str]]:
        """How many weren't listed, and some of their ids."""
        unlisted = self._more, sorted(self._ids)
        self._more, self._ids = 0, set()
        return unlisted
