"""The table's devices, run outside the daemon so that a technician can watch them."""

import queue
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from controller.daemon.wiring import Wired
from drivers.readings import Reading

Heard = tuple[Wired, Reading]


class Probe:
    def __init__(self) -> None:
        self._heard: queue.Queue[Heard] = queue.Queue()

    def post(self, wired: Wired, reading: Reading) -> None:
        self._heard.put((wired, reading))

    def listen(self, seconds: float | None = None) -> Iterator[Heard]:
        """Readings as they come, for so long."""
        end = seconds and time.monotonic() + seconds
        with suppress(queue.Empty):
            while True:
                yield self._heard.get(timeout=end and max(0, end - time.monotonic()))


@contextmanager
def probing(devices: Iterable[Wired]) -> Iterator[Probe]:
    probe, running = Probe(), list(devices)
    for wired in running:
        wired.device.start(partial(probe.post, wired))
    try:
        yield probe
    finally:
        for wired in running:
            wired.device.stop()
        for wired in running:
            wired.device.join()
