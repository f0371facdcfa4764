"""Card readers: a Bee-Tek shoe, a barcode scanner and a PN532."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, TypeAlias

from controller.poker.cards import DECK, UNREAD, Card
from hardware_sim.devices.wire import Cable

Ending: TypeAlias = Literal["crlf", "cr", "lf", "tab", "stx_etx", "eot", "pause"]
_ENDINGS: dict[Ending, str] = {
    "crlf": "{}\r\n",
    "cr": "{}\r",
    "lf": "{}\n",
    "tab": "{}\t",
    "stx_etx": "\x02{}\x03",
    "eot": "{}\x04",
    "pause": "{}",
}
_PAUSE_SECONDS = 0.25  # after a code that nothing else ends


class Reader(ABC):
    """A reader whose line can be made to split or lose bytes."""

    baud = 9600
    codes: Mapping[str, Card] = MappingProxyType({})  # what the controller must be taught
    reports_unread = False  # whether it notices a card that it can't read
    noise = b" [Game]<Ca\xd2d:\x004S> \r\n"

    def __init__(self, wire: Cable) -> None:
        self.wire = wire
        self.splits = self.loses_a_byte = False

    def draw(self, card: Card) -> None:
        self._send(self.message_for(card))

    def make_noise(self) -> None:
        self.wire.send(self.noise)

    @abstractmethod
    def message_for(self, card: Card) -> bytes: ...

    def _send(self, message: bytes) -> None:
        if self.loses_a_byte:
            self.loses_a_byte, message = False, message[:-6] + message[-5:]
        for chunk in [bytes([byte]) for byte in message] if self.splits else [message]:
            self.wire.send(chunk)
            time.sleep(0.001 * self.splits)


class Shoe(Reader):
    reports_unread = True

    def message_for(self, card: Card) -> bytes:
        return message_for(card)


def message_for(card: Card) -> bytes:
    if card == UNREAD:
        return b" [Game]<Game> \r\n [GameAlarm]<Alarm:E3 Card Not Read> \r\n"
    return f" [Manual Burn Cards]<Card:{card.upper().replace('T', '10')}> \r\n".encode()


class Scanner(Reader):
    # All digits, with leading zeros: the codes that YAML would spoil.
    codes = MappingProxyType({f"{1000 + 7 * n:07d}": card for n, card in enumerate(DECK)})

    def __init__(self, wire: Cable, ends: Ending = "crlf") -> None:
        super().__init__(wire)
        self.ends = ends

    def message_for(self, card: Card) -> bytes:
        return _ENDINGS[self.ends].format(list(self.codes)[DECK.index(card)]).encode()

    def draw(self, card: Card) -> None:
        rests = not self.loses_a_byte
        super().draw(card)
        if self.ends == "pause":
            time.sleep(_PAUSE_SECONDS)
        elif rests:  # on the glass, and so is read again at once
            super().draw(card)


class TagReader(Reader):
    """Answers a poll when a card is presented, and is silent until then."""

    baud = 115200
    codes = MappingProxyType({f"04{n:02X}3BD2286B85": card for n, card in enumerate(DECK)})
    noise = bytes.fromhex("00 00 FF 03 FD D5 4B 01 00 00")

    def __init__(self, wire: Cable) -> None:
        super().__init__(wire)
        self.ignores_polls = 0
        self._presented: deque[Card] = deque()
        self._received, self._polled = b"", False
        wire.on_receive = self._receive

    def message_for(self, card: Card) -> bytes:
        uid = bytes.fromhex(list(self.codes)[DECK.index(card)])
        return _reply(bytes([0x4B, 1, 1, 0x00, 0x44, 0x00, len(uid)]) + uid)

    def draw(self, card: Card) -> None:
        if self.wire.plugged:
            self._presented.append(card)
            self._answer_poll()

    def _answer_poll(self) -> None:
        with self.wire.lock:
            if self._polled and self._presented:
                self._polled = False
                self._send(self.message_for(self._presented.popleft()))

    def _receive(self, data: bytes) -> None:
        self._received += data
        while (
            len(rest := self._received.partition(b"\x00\xff")[2]) >= 3 and len(rest) > rest[0] + 2
        ):
            command, self._received = rest[3 : 2 + rest[0]], rest[3 + rest[0] :]
            self._polled = False  # an ACK, or any new command, ends a poll
            if command[:1] == b"\x4a" and self.ignores_polls:
                self.ignores_polls -= 1
            elif command:
                self.wire.send(bytes.fromhex("00 00 FF 00 FF 00"))
                self._polled = command[0] == 0x4A
                if not self._polled:
                    version = b"\x32\x01\x06\x07" * (command[0] == 0x02)
                    self.wire.send(_reply(bytes([command[0] + 1]) + version))
                self._answer_poll()


def _reply(body: bytes) -> bytes:
    data = b"\xd5" + body
    return bytes([0, 0, 0xFF, len(data), 256 - len(data), *data, -sum(data) % 256, 0])


READERS: dict[str, type[Reader]] = {"beetek": Shoe, "barcode": Scanner, "pn532": TagReader}


def new_reader(kind: str, wire: Cable, ends: Ending | None) -> Reader:
    return Scanner(wire, ends) if ends else READERS[kind](wire)
