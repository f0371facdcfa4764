"""The console's own log: who came in, and what they searched for, viewed and took away."""

import fcntl
import json
import mmap
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from controller.audit.records import timestamp
from controller.audit.searching.calendar import Calendar
from controller.audit.searching.query import Search
from controller.errors import BadInput
from controller.files.durable import sync_folder
from controller.files.names import is_named
from controller.files.shown import as_text
from controller.pit.looking import within

FILE_NAME = "access.jsonl"

Did: TypeAlias = Literal[
    "signed_in",
    "sign_in_failed",
    "signed_out",
    "timed_out",
    "wall_monitor",
    "watched",
    "searched",
    "viewed",
    "took_away",
    "refused",
    "damaged",  # never written: it stands for a line that can't be read
]


class Access(TypedDict):
    time: str
    user: str | None  # an id that nobody has isn't kept, since it may be a password
    name: str | None
    did: Did
    what: str
    address: str | None  # of the browser
    console: str  # as the browser named it


_ACCESS = TypeAdapter(Access)


class NotLogged(Exception):
    """What can't be logged isn't handed over."""


@dataclass(frozen=True)
class AccessLog:
    """One line for each entry. It is only ever added to, and consoles may share it."""

    path: Path

    def check(self) -> None:
        """Raises OSError unless it can be added to."""
        os.close(self._open())

    def add(
        self, did: Did, what: str, user: str | None, name: str | None, peer: str | None, host: str
    ) -> None:
        """It is on disk when this returns."""
        entry: Access = {
            "time": timestamp(time.time()),
            "user": user,
            "name": name,
            "did": did,
            "what": as_text(what),
            "address": peer,
            "console": as_text(host),
        }
        line = json.dumps(entry, separators=(",", ":")).encode() + b"\n"
        try:
            with os.fdopen(self._open(), "ab") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                size = os.fstat(file.fileno()).st_size
                torn = size and os.pread(file.fileno(), 1, size - 1) != b"\n"  # by a power cut
                file.write(b"\n" + line if torn else line)
                file.flush()
                os.fsync(file.fileno())
            if not size:
                sync_folder(self.path.parent)
        except OSError as error:
            raise NotLogged(
                f"The console can't write its log ({error.strerror}), so it hands nothing over. "
                "Tell a technician"
            ) from None

    def newest(
        self, user: str | None, search: Search, calendar: Calendar, before: int | None = None
    ) -> Iterator[tuple[int, Access]]:
        """Each with its place in the file, which `before` takes. `user` is an id or in a name."""
        period, wanted, later = search.period(calendar), (user or "").lower(), ""
        for place, line in self._lines_backwards(before):
            entry = _read(line, later or timestamp(time.time()))
            later = entry["time"]
            named = wanted == entry["user"] or is_named(wanted, entry["name"] or "")
            if within(later, period) and (named or entry["did"] == "damaged"):
                yield place, entry

    def _lines_backwards(self, before: int | None) -> Iterator[tuple[int, bytes]]:
        try:
            file = self.path.open("rb")
        except OSError as error:
            raise BadInput(f"{self.path}: can't be read: {error.strerror}") from None
        with file:
            if not (size := os.fstat(file.fileno()).st_size):
                return
            with mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ) as content:
                end = size if before is None else min(before, size)
                while end > 0:
                    start = content.rfind(b"\n", 0, end - 1) + 1
                    yield start, content[start:end]
                    end = start

    def _open(self) -> int:
        return os.open(self.path, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600)


def default_path(users: Path) -> Path:
    """Beside the users, unless that folder is read-only and holds no log yet."""
    beside = users.parent / FILE_NAME
    folder = beside.parent
    if not os.access(folder, os.X_OK) or os.access(folder, os.W_OK) or beside.exists():
        return beside
    if service := os.environ.get("STATE_DIRECTORY"):
        return Path(service.partition(":")[0], FILE_NAME)
    with suppress(RuntimeError):  # a user may have no home
        home = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
        return Path(home, "tablectl", FILE_NAME)
    return beside


def _read(line: bytes, later: str) -> Access:
    try:
        entry = _ACCESS.validate_json(line)
        datetime.fromisoformat(entry["time"])
    except ValueError:
        what = "A line of this log can't be read"
        return Access(
            time=later, user=None, name=None, did="damaged", what=what, address=None, console=""
        )
    return entry
