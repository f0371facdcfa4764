"""An RS-485 line as minimalmodbus needs it: a port whose `read` gives one frame, and no more."""

import time
from dataclasses import dataclass

import serial

from drivers.ports import read_some

REPLY_SECONDS = 0.25  # for a unit to think, on top of the time that the bytes take
REQUEST_BYTES, EXCEPTION_BYTES, LONGEST_FRAME = 8, 5, 256
FRAME_GAP = 3.5  # characters
_LEAST_GAP_SECONDS = 0.00175
# A bus with no bias floats between frames, which reads as one of these. No unit has their numbers.
_STRAY = bytes([0, *range(248, 256)])


@dataclass(frozen=True)
class Framing:
    baud: int
    parity: str = "N"
    stop_bits: int = 1

    def __str__(self) -> str:
        return f"{self.baud} 8{self.parity}{self.stop_bits}"

    def seconds(self, characters: float) -> float:
        return characters * (9 + (self.parity != "N") + self.stop_bits) / self.baud


class Unchanged(Exception):
    """The frame is the one that was expected, so there is no need to decode it again."""


class Line:
    is_open = True

    def __init__(self, port: serial.Serial, framing: Framing) -> None:
        self.port, self.baudrate = port.port, framing.baud
        self.frame = b""  # the last that was read
        self.expected: bytes | None = None
        self._wire, self._framing = port, framing
        self._unread, self._free_at = b"", 0.0

    def open(self) -> None:
        """The port is its owner's to open."""

    def close(self) -> None:
        """And to close."""

    def write(self, request: bytes) -> None:
        if (rest := self._free_at - time.monotonic()) > 0:
            time.sleep(rest)
        # Not reset_input_buffer: on rfc2217:// that asks the server, and takes 50 ms.
        give_up = self._deadline(0)
        while self._wire.in_waiting and time.monotonic() < give_up:
            read_some(self._wire)
        self._unread = b""
        self._wire.write(request)

    def read(self, size: int) -> bytes:
        give_up = self._deadline(REQUEST_BYTES + size)
        while True:
            self._unread = self._unread.lstrip(_STRAY)
            if self._unread[1:2] >= b"\x80":
                size = EXCEPTION_BYTES
            if len(self._unread) >= size or self._is_over(give_up):
                break
            self._unread += read_some(self._wire)
        self.frame, self._unread = self._unread[:size], self._unread[size:]
        self._free_at = time.monotonic() + max(self._framing.seconds(FRAME_GAP), _LEAST_GAP_SECONDS)
        if self.frame == self.expected:
            raise Unchanged
        return self.frame

    def drain(self) -> None:
        """Wait for silence, or a late reply would pass for the answer to the next request."""
        silent, give_up = self._deadline(0), self._deadline(LONGEST_FRAME) + REPLY_SECONDS
        while time.monotonic() < min(silent, give_up):
            if read_some(self._wire):
                silent = self._deadline(0)

    def _is_over(self, give_up: float) -> bool:
        """If it was we who were held up, the rest of the reply is there to be read."""
        return time.monotonic() >= give_up and not (self._unread and self._wire.in_waiting)

    def _deadline(self, characters: int) -> float:
        return time.monotonic() + REPLY_SECONDS + self._framing.seconds(characters)
