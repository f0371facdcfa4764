"""Audit format 1: chained JSON lines, and the seals that sign them."""

import hashlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

NO_HASH = "0" * 64
MAX_LINE_BYTES = 1 << 20
SEAL = "seal"

_compact = json.JSONEncoder(separators=(",", ":")).encode
_FIELDS = {"seq": int, "prev": str, "time": str, "type": str, "data": dict}


@dataclass(frozen=True)
class Record:
    seq: int
    prev: str
    time: str
    type: str
    data: dict[str, Any]
    line: bytes  # exactly as stored, without the line end

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.line).hexdigest()


def next_record(last: Record | None, time: str, type: str, data: dict[str, Any]) -> Record:
    seq, prev = next_link(last)
    line = _compact({"seq": seq, "prev": prev, "time": time, "type": type, "data": data})
    return Record(seq, prev, time, type, data, line.encode())


def next_link(last: Record | None) -> tuple[int, str]:
    """The `seq` and `prev` of the record that follows."""
    return (last.seq + 1, last.hash) if last else (1, NO_HASH)


def parse_record(line: bytes) -> Record:
    """Raises ValueError, with the reason, for a line that isn't a record."""
    try:
        fields = json.loads(line.decode())
    except (ValueError, RecursionError):
        raise ValueError("it is not a whole line of JSON") from None
    if not isinstance(fields, dict) or {k: type(v) for k, v in fields.items()} != _FIELDS:
        raise ValueError("it is not an audit record: those have seq, prev, time, type and data")
    return Record(**fields, line=line)


def is_type(line: bytes, type: str) -> bool:
    """Whether a stored line has this type, without parsing it. Its fields have a fixed order."""
    return b'Z","type":"%b","data":' % type.encode() in line[:200]


def signed_text(table: str, seq: int, time: str, prev: str) -> bytes:
    return f"tablectl-seal-1\n{table}\n{seq}\n{time}\n{prev}\n".encode()


def timestamp(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
