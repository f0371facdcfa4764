"""A barcode scanner in serial or USB CDC mode: a code, and then CR, LF or both."""

from drivers.reader import STALL_SECONDS, Repeats
from drivers.readings import CodeRead, MessageDamaged, Reading

_MAX_CODE = 64


class BarcodeParser:
    def __init__(self) -> None:
        self._line = bytearray()
        self._last_byte = 0.0
        self._repeats = Repeats()

    def feed(self, data: bytes, now: float) -> list[Reading]:
        readings: list[Reading] = []
        if self._line and not data and now - self._last_byte >= STALL_SECONDS:
            self._line.clear()
            readings.append(MessageDamaged())
        for byte in data:
            self._last_byte = now
            if byte in b"\r\n":
                readings += self._end_line(now)
            elif len(self._line) <= _MAX_CODE:
                self._line.append(byte)
        return readings

    def _end_line(self, now: float) -> list[Reading]:
        code, self._line = self._line.decode("latin-1").strip(" "), bytearray()
        if len(code) > _MAX_CODE or not (code.isascii() and code.isprintable()):
            return [MessageDamaged()]
        return [CodeRead(code)] if code and self._repeats.is_new(code, now) else []
