"""The PN532 NFC reader on a serial line, for decks with a tag in each card."""

import time
from dataclasses import dataclass

import serial

from drivers.device import DeviceError
from drivers.ports import open_port
from drivers.reader import PortReader, Repeats
from drivers.readings import CodeRead, MessageDamaged

BAUD = 115200
WAKE = b"\x55\x55" + bytes(15)
ACK = bytes.fromhex("00 00 FF 00 FF 00")  # from us, it aborts a command
TO_READER, TO_HOST = 0xD4, 0xD5
FIRMWARE, SET_UP, POLL = b"\x02", b"\x14\x01\x14\x01", b"\x4a\x01\x00"

REPLY_SECONDS = 0.3  # a poll waits for a tag for ever, so it is begun again this often
REST_SECONDS = 0.02  # between polls, while a card lies on the reader
TRIES = 3


def frame(direction: int, body: bytes) -> bytes:
    data = bytes([direction]) + body
    return bytes([0, 0, 0xFF, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0])


@dataclass(frozen=True)
class Frame:
    data: bytes | None  # from the direction byte on; empty for an ACK, and None if damaged


class FrameParser:
    def __init__(self) -> None:
        self._buffer = b""

    @property
    def mid_frame(self) -> bool:
        return self._buffer.startswith(b"\x00\xff")

    def feed(self, data: bytes) -> list[Frame]:
        buffer, frames = self._buffer + data, []
        while (start := buffer.find(b"\x00\xff")) >= 0:
            buffer = buffer[start:]
            if len(buffer) < 4:
                break
            length, check = buffer[2:4]
            body = buffer[4 : 5 + length]
            if (length, check) == (0, 0xFF):
                found, used = Frame(b""), 4
            elif not length or (length + check) & 0xFF:
                found, used = Frame(None), 2
            elif len(body) <= length:
                break
            else:
                found, used = (
                    (Frame(None), 2) if sum(body) & 0xFF else (Frame(body[:-1]), 5 + length)
                )
            frames.append(found)
            buffer = buffer[used:]
        self._buffer = buffer if start >= 0 else buffer[-1:]
        return frames


def tag_in(reply: bytes) -> str | None:
    """The UID in a poll's reply, in hex."""
    match list(reply):
        case [0xD5, 0x4B, 1, _, _, _, _, length, *uid] if 4 <= length <= len(uid):
            return bytes(uid[:length]).hex().upper()
    return None


class Pn532(PortReader):
    def __init__(self, url: str, baud: int = BAUD) -> None:
        super().__init__()
        self._url, self._baud = url, baud

    def serve(self) -> None:
        self._parser, self._repeats = FrameParser(), Repeats()
        with open_port(self._url, self._baud, timeout=0.05) as port:
            port.write(WAKE)
            self._insist(port, SET_UP)
            self._insist(port, FIRMWARE)
            self.connected()
            while not self.stopping.wait(REST_SECONDS):
                self._insist(port, POLL)

    def _insist(self, port: serial.Serial, command: bytes) -> None:
        if not any(self._ask(port, command) for _ in range(TRIES)):
            raise DeviceError(f"the PN532 on {self._url} doesn't answer: check its power and mode")

    def _ask(self, port: serial.Serial, command: bytes) -> bool:
        """Whether the reader showed life. A tag counts whenever it comes, even after an abort."""
        port.write(frame(TO_READER, command))
        alive = answered = damaged = False
        give_up = time.monotonic() + REPLY_SECONDS
        while not answered and time.monotonic() < give_up + self._parser.mid_frame * REPLY_SECONDS:
            for found in self._parser.feed(self.read(port)):
                if found.data is None:
                    damaged = True
                    continue
                alive = True
                answered |= found.data[:2] == bytes([TO_HOST, command[0] + 1])
                if (tag := tag_in(found.data)) and self._repeats.is_new(tag, time.monotonic()):
                    self.post(CodeRead(tag))
        if not answered:
            port.write(ACK)
            if self._parser.mid_frame:
                self._parser, damaged = FrameParser(), True
        if damaged and command == POLL:
            self.post(MessageDamaged())
        return answered or (alive and command == POLL)
