"""A barcode scanner in serial or USB CDC mode.

Any control character ends a code, so CR, LF, a tab, and STX and ETX around it need no setting.
A pause ends one too, unless the scanner has shown by its earlier codes that this one was cut short.
"""

from drivers.reader import STALL_SECONDS, Repeats
from drivers.readings import CodeRead, MessageDamaged, Reading

PAUSE_SECONDS = 0.1
_MAX_CODE = 64
_SPOILED = b"\xff"  # in place of what was thrown away, so that the rest can't pass for a code


class BarcodeParser:
    def __init__(self, pause: float = PAUSE_SECONDS) -> None:
        self._pause = pause
        self._line = bytearray()
        self._last_byte = 0.0
        self._longest = 0  # of the codes that a character has ended, since a pause last ended one
        self._paused: set[int] = set()  # the lengths of the codes that a pause has ended
        self._repeats = Repeats()

    def feed(self, data: bytes, now: float) -> list[Reading]:
        if not data:
            return self._wait(now)
        self._last_byte = now
        return [reading for byte in data for reading in self._take(byte, now)]

    def _take(self, byte: int, now: float) -> list[Reading]:
        if byte < 0x20 or byte == 0x7F:
            if code := self._code():
                self._longest = max(self._longest, len(code))
            return self._end(code, now)
        self._line.append(byte)
        if len(self._line) <= _MAX_CODE:
            return []
        self._line[:] = _SPOILED
        return [MessageDamaged()]

    def _wait(self, now: float) -> list[Reading]:
        code = self._code()
        cut = code and len(code) < self._longest and len(code) not in self._paused
        patience = max(self._pause, STALL_SECONDS) if cut else self._pause
        if not self._line or now - self._last_byte < patience:
            return []
        self._longest = 0
        if code and not cut:
            self._paused.add(len(code))
        return self._end(None if cut else code, now)

    def _code(self) -> str | None:
        """None if it is damaged."""
        return self._line.decode().strip(" ") if self._line.isascii() else None

    def _end(self, code: str | None, now: float) -> list[Reading]:
        self._line.clear()
        if code is None:
            return [MessageDamaged()]
        return [CodeRead(code)] if code and self._repeats.is_new(code, now) else []
