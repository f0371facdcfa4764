"""A driver run in the caller's thread, where nothing swallows its exceptions, in made-up time."""

import io
import sys
from collections import deque
from contextlib import ExitStack, suppress
from unittest import mock

from drivers.device import RETRY_SECONDS, DeviceError
from drivers.readings import Disconnected
from hardware_sim.devices.wire import Cable
from tests.fuzz.spoiling import pieces, spoiled


class BadLine(Cable):
    """A twin's cable, which is the driver's port, its clock and its `stopping` as well."""

    port = "a bad line"

    def __init__(self, chance, tally):
        super().__init__()
        self.spoils = 0  # the share of messages
        self.heard = []
        self.after_read = lambda: None
        self._chance, self._tally = chance, tally
        self._coming = deque()  # each piece, after the silence before it
        self._now = self._due = 1000.0
        self._over = False

    def run(self, driver, story):
        """`story` acts at the far end, and yields the seconds that are to pass."""
        self.driver, self._story = driver, story
        driver.post, driver.stopping = self.heard.append, self
        with ExitStack() as stack:
            stack.enter_context(mock.patch("serial.serial_for_url", self._opened))
            stack.enter_context(mock.patch("minimalmodbus._latest_read_times", {}))
            for name, module in list(sys.modules.items()):
                if name.startswith(("drivers.", "minimalmodbus")) and hasattr(module, "time"):
                    stack.enter_context(mock.patch.object(module, "time", self))
            while not self._over:
                try:
                    driver.serve()
                except DeviceError as error:
                    self._tally["times that a driver gave its device up"] += 1
                    self.heard.append(Disconnected(str(error)))
                    self.sleep(RETRY_SECONDS)

    @property
    def idle(self):
        return not self._coming

    def send(self, data):
        bad = self._chance.random() < self.spoils
        if bad:
            data = spoiled(self._chance, data)
            self._tally["spoiled messages"] += 1
        self._tally["bytes"] += len(data)
        for piece in pieces(self._chance, data):
            late = bad and self._chance.random() < 0.01
            self._coming.append((self._chance.uniform(0, 0.7) * late, piece))

    # The port.

    def _opened(self, *_, timeout, **__):
        self.timeout = timeout
        return self

    def open(self):
        self._coming.clear()

    def close(self):
        pass

    def fileno(self):
        raise io.UnsupportedOperation

    def write(self, data):
        self.on_receive(data)

    @property
    def in_waiting(self):
        return len(self._coming[0][1]) if self._coming and not self._coming[0][0] else 0

    def read(self, size):
        self.after_read()
        silence, piece = self._coming.popleft() if self._coming else (self.timeout, b"")
        if silence >= self.timeout:
            if piece:
                self._coming.appendleft((silence - self.timeout, piece))
            self.sleep(self.timeout)
            return b""
        if piece[size:]:
            self._coming.appendleft((0, piece[size:]))
        self.sleep(silence + len(piece[:size]) / 11_520)
        return piece[:size]

    # The clock, and `stopping`.

    def monotonic(self):
        return self._now

    def sleep(self, seconds):
        self._now += seconds
        if self._now >= self._due and not self._over:
            self._over = True
            with suppress(StopIteration):
                self._due, self._over = self._now + next(self._story), False

    def wait(self, seconds):
        self.sleep(seconds)
        return self._over

    def is_set(self):
        return self._over
