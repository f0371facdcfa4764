"""A bank of inputs, polled and debounced. Edge detection is unreliable on a Pi."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeAlias

from drivers.debounce import Debouncer
from drivers.device import HICCUP_SECONDS, Device
from drivers.readings import CaughtUp

# After a stall the readers empty their ports first, so that a card drawn since isn't in doubt.
AFTER_STALL_SECONDS = 0.25

Sample: TypeAlias = Callable[[], Sequence[int]]
Bank: TypeAlias = Callable[[], AbstractContextManager[Sample]]
"""Opens the hardware, and gives a function that reads every input once or raises DeviceError."""


@dataclass(frozen=True)
class Pace:
    poll_seconds: float
    steady_seconds: float
    max_reversals: int


class Poller(Device):
    def __init__(self, bank: Bank, pace: Pace) -> None:
        super().__init__()
        self._bank, self._pace = bank, pace
        self._wake = threading.Event()
        self._asked = 0.0

    def catch_up(self, moment: float) -> None:
        """Poll now, and post CaughtUp when every change from before this moment is reported."""
        self._asked = moment
        self._wake.set()

    def stop(self) -> None:
        super().stop()
        self._wake.set()

    def serve(self) -> None:
        debouncer, answered = Debouncer(self._pace.steady_seconds, self._pace.max_reversals), 0.0
        with self._bank() as sample:
            while not self.stopping.is_set():
                self._wake.clear()
                began = time.monotonic()
                for reading in debouncer.feed(sample(), began, time.monotonic()):
                    self.post(reading)
                if debouncer.ready:
                    self.connected()
                if (asked := self._asked) > answered and debouncer.caught_up(asked):
                    answered = asked
                    self.post(CaughtUp(asked))
                now = time.monotonic()
                if now - self.looked_at >= self._pace.poll_seconds + HICCUP_SECONDS:
                    self.stopping.wait(AFTER_STALL_SECONDS)
                self.looked_at = now
                self._wake.wait(began + self._pace.poll_seconds - time.monotonic())
