"""The Bee-Tek shoe: one-way ASCII such as ` [Game]<Card:10H> `, with no checksum.

Line ends vary, so messages are found by their brackets. With no checksum, anything that isn't
exactly a known message is reported as damage, and never guessed at.
"""

import re

from drivers.reader import STALL_SECONDS
from drivers.readings import Alarm, CardRead, MessageDamaged, Reading

PAIR_SECONDS = 1.0  # <Game> and alarm E3 this close together are one unread card

_MAX_MESSAGE = 120
_MAX_JUNK = 7  # stray bytes between messages; a card, however garbled, takes more

_RANK, _SUIT = rb"(?P<rank>10|[2-9TJQKA])", rb"(?P<suit>[CDHS])"
_CARDS = [re.compile(b"CARD:" + a + b, re.IGNORECASE) for a, b in [(_RANK, _SUIT), (_SUIT, _RANK)]]
_ALARM = re.compile(rb"ALARM: ?(E\d{1,3})(?: [ -~]*)?|(W0x[0-9A-F]{2})", re.IGNORECASE)


class BeeTekParser:
    def __init__(self) -> None:
        self._body: bytearray | None = None  # inside < >
        self._before = bytearray()  # since the last message: normally just its [mode]
        self._last_byte = 0.0
        self._unread: tuple[str, float] | None = None

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        if not data and now - self._last_byte >= STALL_SECONDS:
            readings += self._abandon()
        for byte in data:
            readings += self._take(byte, now)
            self._last_byte = now
        return readings

    def _take(self, byte: int, now: float) -> list[Reading]:
        char = chr(byte)
        if char == "[":
            damage = self._abandon()
            self._before.append(byte)
            return damage
        if char == "<":
            self._before = bytearray(re.sub(rb"^\[[\w ]{1,30}\]", b"", self._before))
            # The tail of a mode is left when the port opens in mid-message; its card is whole.
            self._before = bytearray(re.sub(rb"^[\w ]{0,30}\]$", b"", self._before))
            damage = self._abandon()
            self._body = bytearray()
            return damage
        if char == ">":
            body, self._body, self._before = self._body, None, bytearray()
            return [MessageDamaged()] if body is None else self._message(bytes(body), now)
        if self._body is not None:
            self._body.append(byte)
        elif char not in " \t\r\n\0":
            self._before.append(byte)
        return self._abandon() if len(self._body or self._before) > _MAX_MESSAGE else []

    def _abandon(self) -> list[Reading]:
        """Drop what has come since the last whole message, and say if it could have been one."""
        begun = self._body is not None or b"]" in self._before or self._before.startswith(b"[")
        damaged = begun or len(self._before) > _MAX_JUNK
        self._body, self._before = None, bytearray()
        return [MessageDamaged()] if damaged else []

    def _message(self, body: bytes, now: float) -> list[Reading]:
        if card := _CARDS[0].fullmatch(body) or _CARDS[1].fullmatch(body):
            self._unread = None
            rank = card["rank"].decode().upper().replace("10", "T")
            return [CardRead(rank + card["suit"].decode().lower())]
        if body.upper() == b"GAME":
            return self._unread_card("message", now)
        if alarm := _ALARM.fullmatch(body):
            code = (alarm[1] or alarm[2]).decode()
            return self._unread_card("alarm", now) if code.upper() == "E3" else [Alarm(code)]
        return [MessageDamaged()]

    def _unread_card(self, form: str, now: float) -> list[Reading]:
        earlier, self._unread = self._unread, (form, now)
        if earlier and earlier[0] != form and now - earlier[1] <= PAIR_SECONDS:
            self._unread = None
            return []
        return [CardRead(None)]
