"""The staff of one table or one console: changes to the list, and the lock-out."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from controller.errors import BadInput, counted
from controller.files.durable import write_durably
from controller.files.schema import Model, under
from controller.files.text import read_text
from controller.staff.members import Member, StaffList
from controller.staff.secrets import NOBODY, matches

TABLE_STAFF = "staff.json"  # in a state directory's private/
MAX_TRIES = 5
LOCKED_SECONDS = 15 * 60


class Denied(Exception):
    """A sign-in failed. `id` is only ever a real one, as a PIN may be typed in its place."""

    def __init__(self, message: str, id: str | None, *, locked: bool = False) -> None:
        super().__init__(message)
        self.id, self.locked = id, locked


class StaffChange(Model):
    by: str
    add: tuple[Member, ...] = ()  # new, or in place of the member with that id
    remove: tuple[str, ...] = ()
    unlock: tuple[str, ...] = ()


def read_staff(path: str | Path) -> tuple[Member, ...]:
    text = read_text(path)
    try:
        with under():
            return StaffList.model_validate_json(text).staff
    except BadInput as error:
        raise BadInput(f"{path}: not a staff list: {error}") from None


class Roster:
    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path, self._clock = path, clock
        self.members: dict[str, Member] = {}
        self._version: object = None
        self.refresh()
        self._one_at_a_time = asyncio.Lock()  # or parallel guesses would outrun the lock-out

    def refresh(self) -> None:
        """Read the file, if it has changed."""
        if self.path.exists() and (version := self._stat()) != self._version:
            self.members, self._version = {m.id: m for m in read_staff(self.path)}, version

    async def sign_in(self, id: str, secret: str, called: str = "PIN") -> Member:
        async with self._one_at_a_time:
            stored = self.members[id].secret if id in self.members else NOBODY
            right = await asyncio.to_thread(matches, secret, stored)
            member = self.members.get(id)
            if member and self.is_locked(member):
                raise Denied(f"Too many wrong tries: {self._locked_for(member)}", id, locked=True)
            if member and right and member.secret == stored:
                self._count_failures(member, 0)
                return member
            if member:
                self._count_failures(member, member.failures + 1)
            locked = member is not None and self.is_locked(self.members[id])
            why = f"That id and {called} don't match"
            if locked:
                why += f": {self._locked_for(self.members[id])}"
            raise Denied(why, id if member else None, locked=locked)

    def is_locked(self, member: Member) -> bool:
        return self._clock() < member.locked_until

    def change(self, change: StaffChange, record: Callable[[list[dict[str, Any]]], None]) -> None:
        """`record` is told what will change, and must have it on disk before the list changes."""
        members = dict(self.members)
        for id in (*change.remove, *change.unlock):
            if id not in members:
                raise BadInput(f"nobody has the id {id}: see tablectl staff list")
        for id in change.unlock:
            members[id] = _unlocked(members[id])
        for id in change.remove:
            members.pop(id, None)
        members |= {member.id: _unlocked(member) for member in change.add}

        entries = []
        for id in self.members | members:
            old, new = self.members.get(id), members.get(id)
            if old != new:
                entries.append(
                    {
                        "by": change.by,
                        "old": old and old.public,
                        "new": new and new.public,
                        "new_secret": bool(new and (not old or old.secret != new.secret)),
                        "unlocked": bool(old and new and self.is_locked(old)),
                    }
                )
        record(entries)
        self._save(members)

    def export(self) -> str:
        staff = StaffList(staff=tuple(map(_unlocked, self.members.values())))
        lock_out = {"staff": {"__all__": {"failures", "locked_until"}}}
        return staff.model_dump_json(indent=2, exclude=lock_out)

    def _locked_for(self, member: Member) -> str:
        minutes = math.ceil((member.locked_until - self._clock()) / 60)
        return f"locked for {counted(minutes, 'minute')}"

    def _count_failures(self, member: Member, failures: int) -> None:
        update: dict[str, float] = {"failures": failures}
        if failures >= MAX_TRIES:
            update = {"failures": 0, "locked_until": self._clock() + LOCKED_SECONDS}
        if failures or member.failures:
            self.members[member.id] = member.model_copy(update=update)
            with suppress(OSError):  # on a full disk the count still holds in memory
                self._save(self.members)

    def _save(self, members: dict[str, Member]) -> None:
        staff = StaffList(staff=tuple(members.values()))
        write_durably(self.path, staff.model_dump_json(indent=2).encode())
        self.members, self._version = members, self._stat()

    def _stat(self) -> object:
        status = self.path.stat()
        return status.st_ino, status.st_mtime_ns


def _unlocked(member: Member) -> Member:
    return member.model_copy(update={"failures": 0, "locked_until": 0})
