"""Audit format 1: chained JSON lines, and the seals that sign them."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from controller.stored.upgrades import upgraded

NO_HASH = "0" * 64
MAX_LINE_BYTES = 1 << 20  # as it is written. Release 0.1.0 had no limit, so readers take more
MAX_UNSEALED_BYTES = 256 << 20  # it bounds the memory that a forgery can take
FLOODED_RECORDS = 10_000  # a round has more only if a stuck shoe filled it, in release 0.1.0
SEAL = "seal"

_compact = json.JSONEncoder(separators=(",", ":")).encode
_parse: Callable[[str], tuple[dict[str, Any], int]] = json.JSONDecoder().raw_decode
_TEXT = rb'"([ !#-\[\]-~]{1,64})"'  # printable, with no quote or escape
_HEAD = re.compile(
    rb'{"seq":([1-9]\d{0,17}),"prev":"([0-9a-f]{64})","time":%b,"type":%b,"data":{' % (_TEXT, _TEXT)
)


class Record:
    """One line, exactly as stored. Few readers need all the data, so it is parsed on demand."""

    __slots__ = ("_data", "hash", "line", "prev", "seq", "time", "type")

    def __init__(self, seq: int, prev: str, time: str, type: str, line: bytes) -> None:
        self.seq, self.prev, self.time, self.type, self.line = seq, prev, time, type, line
        self.hash = hashlib.sha256(line).hexdigest()
        self._data: dict[str, Any] | None = None

    @property
    def data(self) -> dict[str, Any]:
        """In today's form, whichever release wrote it."""
        if self._data is None:
            self._data = upgraded(self.type, self.stored())
        return self._data

    def stored(self) -> dict[str, Any]:
        text = self.line[self.line.index(b'"data":') + 7 : -1].decode()
        data, end = _parse(text)
        if end < len(text):
            raise ValueError("the record goes on after its data")
        return data


def new_record(seq: int, prev: str, time: str, type: str, data: dict[str, Any]) -> Record:
    line = (
        f'{{"seq":{seq},"prev":"{prev}","time":"{time}","type":"{type}","data":{_compact(data)}}}'
    )
    return Record(seq, prev, time, type, line.encode())


def next_link(last: Record | None) -> tuple[int, str]:
    """The `seq` and `prev` of the record that follows."""
    return (last.seq + 1, last.hash) if last else (1, NO_HASH)


def parse_record(line: bytes) -> Record:
    """Raises ValueError, with the reason, for a line that isn't a record."""
    if not (head := _HEAD.match(line)):
        raise ValueError("is not an audit record: those are compact JSON, from seq to data")
    if not line.endswith(b"}}"):
        raise ValueError("is cut short")
    seq, prev, time, type = head.groups()
    return Record(int(seq), prev.decode(), time.decode(), type.decode(), line)


def begins_record(line: bytes) -> bool:
    return bool(_HEAD.match(line))


def is_type(line: bytes, type: str) -> bool:
    """Whether a stored line has this type, without parsing it. Its fields have a fixed order."""
    return b'Z","type":"%b","data":' % type.encode() in line[:200]


def signed_text(table: str, seq: int, time: str, prev: str) -> bytes:
    return f"tablectl-seal-1\n{table}\n{seq}\n{time}\n{prev}\n".encode()


def timestamp(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
