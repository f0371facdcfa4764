"""A card reader that only talks: its bytes go through a parser that does no I/O."""

import time
from collections.abc import Callable
from typing import Protocol

from drivers.device import Device
from drivers.ports import open_port, read_some
from drivers.readings import MessageDamaged, Reading

IDLE_SECONDS = 0.2
DAMAGE_SECONDS = 2.0  # a noisy line is reported this often, at most


class Parser(Protocol):
    def feed(self, data: bytes, now: float) -> list[Reading]:
        """Called with no bytes too, as time passes."""


class SerialReader(Device):
    def __init__(self, url: str, baud: int, new_parser: Callable[[], Parser]) -> None:
        super().__init__()
        self._url, self._baud, self._new_parser = url, baud, new_parser

    def serve(self) -> None:
        parser, quiet_until = self._new_parser(), 0.0
        with open_port(self._url, self._baud, IDLE_SECONDS) as port:
            self.connected()
            while not self.stopping.is_set():
                data, now = read_some(port), time.monotonic()
                for reading in parser.feed(data, now):
                    damaged = isinstance(reading, MessageDamaged)
                    if not damaged or now >= quiet_until:
                        self.post(reading)
                        quiet_until = now + DAMAGE_SECONDS if damaged else 0.0
