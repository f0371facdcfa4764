"""The table's own clock, and what the machine's wall clock is doing."""

import math
import time
from collections.abc import Callable
from pathlib import Path

JUMP_SECONDS = 1.0


class TableClock:
    """Milliseconds that never run backwards, even on a Pi that lost the time with the power."""

    def __init__(self, after_ms: int, wall: Callable[[], float] = time.time) -> None:
        self._wall = wall
        self._drift = wall() - time.monotonic()
        self._offset = max(self._drift, (after_ms + 1) / 1000 - time.monotonic())

    def now(self) -> int:
        return self.ms(time.monotonic())

    def ms(self, monotonic: float) -> int:
        return math.floor((monotonic + self._offset) * 1000)

    def seconds_until(self, ms: int) -> float:
        return (ms + 1 - self.now()) / 1000

    def jump(self) -> float | None:
        """How far the wall clock has been stepped since this was last asked, if it has."""
        before, self._drift = self._drift, self._wall() - time.monotonic()
        step = self._drift - before
        return round(step, 3) if abs(step) >= JUMP_SECONDS else None


def is_synchronised() -> bool:
    # Not adjtimex: the unit's system call filter kills a process that calls it.
    return Path("/run/systemd/timesync/synchronized").exists()
