"""A card reader that only talks: its bytes go through a parser that does no I/O."""

import time
from collections.abc import Callable
from typing import Protocol

import serial

from drivers.device import Device
from drivers.ports import open_port, read_some
from drivers.readings import Reading

IDLE_SECONDS = 0.05  # a pause that ends a barcode is noticed this soon
STALL_SECONDS = 0.5  # a message takes under 40 ms, so one that has paused this long was cut
REPEAT_SECONDS = 1.0


class Parser(Protocol):
    def feed(self, data: bytes, now: float) -> list[Reading]:
        """Called with no bytes too, as time passes."""


class PortReader(Device):
    def read(self, port: serial.Serial) -> bytes:
        """Bytes carry no time, so all that is known of them is when the port was last empty."""
        now = time.monotonic()
        if not port.in_waiting:
            self.looked_at = now
        return read_some(port)


class SerialReader(PortReader):
    def __init__(self, url: str, baud: int, new_parser: Callable[[], Parser]) -> None:
        super().__init__()
        self._url, self._baud, self._new_parser = url, baud, new_parser

    def serve(self) -> None:
        parser = self._new_parser()
        with open_port(self._url, self._baud, IDLE_SECONDS) as port:
            self.connected()
            while not self.stopping.is_set():
                for reading in parser.feed(self.read(port), time.monotonic()):
                    self.post(reading)


class Repeats:
    """A card that rests on a reader is read again and again, and is still one card."""

    def __init__(self) -> None:
        self._code, self._time = "", 0.0

    def is_new(self, code: str, now: float) -> bool:
        new = code != self._code or now - self._time > REPEAT_SECONDS
        self._code, self._time = code, now
        return new
